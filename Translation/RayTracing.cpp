// Ray tests and BVH stacks: registers on their way to and from the built-in routines.
#include "RdnaAbi/Rays/Rays.hpp"
#include "Translation/MemoryAccess.hpp"
#include "Translation/RoutineCall.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

void intersectRays(Context& context) {
    constexpr unsigned rayDwords = 6, firstRayDword = 4;
    const RdnaInstruction& inst = context.inst();
    const auto form = rays::RayForm::of(inst);
    RoutineCall call(context, form);
    call.addWords(inst.memory.base, 4, 4);
    call.addImageAddress();
    call.run(WaveRoutine::IntersectRays);

    const unsigned hitDwords = form.resultRows() - (form.returnsRay() ? rayDwords : 0);
    const Dwords ray = call.results(hitDwords, form.resultRows() - hitDwords);
    for (unsigned dword = 0; dword < ray.size(); ++dword)
        context.put(imageAddressRegister(inst.image, firstRayDword + dword), 0, ray[dword]);
    putDwords(context, call.results(0, hitDwords));
}

void stepStacks(Context& context) {
    const RdnaInstruction& inst = context.inst();
    const std::optional<rays::StackForm> form = rays::StackForm::of(inst);
    if (!form) return context.reject();
    RoutineCall call(context, *form);
    for (const RdnaOperand& operand : {inst.memory.address, inst.memory.data, inst.memory.data2})
        call.addRows(operand.index, operand.dwords);
    call.run(WaveRoutine::StepStacks);
    context.put(inst.memory.address, 0, call.results(0, 1)[0]);
    putDwords(context, call.results(1, inst.dst[0].dwords));
}

} // namespace

void addRayTracingRules(Rules& rules) {
    rules.add(
        {IMAGE_BVH_INTERSECT_RAY, IMAGE_BVH64_INTERSECT_RAY, IMAGE_BVH_DUAL_INTERSECT_RAY, IMAGE_BVH8_INTERSECT_RAY},
        intersectRays);
    rules.add({DS_BVH_STACK_PUSH4_POP1_RTN_B32, DS_BVH_STACK_PUSH8_POP1_RTN_B32, DS_BVH_STACK_PUSH8_POP2_RTN_B64},
              stepStacks);
}

} // namespace wavelift
