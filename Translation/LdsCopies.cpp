// gfx1250's copies between global memory and LDS, by lane and by tensor: CDNA5 manual 10.7, 10.8 and 10.11. Each is
// complete before the next instruction starts.
#include "RdnaAbi/TensorDma.hpp"
#include "Translation/Addressing.hpp"
#include "Translation/RoutineCall.hpp"
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

Place placeInLds(Context& context, IrBool active) {
    const RdnaMemory& memory = context.inst().memory;
    return {offsetBy(context.fetch(memory.data), memory.offset), active};
}

/// M0 has a bit for each rank. A workgroup that a mask leaves out gets nothing.
IrBool isAmongReceivers(Context& context) {
    const auto [x, y, z] = context.options.clusterSize;
    const IrU32 ranks = field(context.registers.scalar(ScalarIndex::m0), 0, x * y * z);
    const IrBool isEmpty = ranks == 0;
    return isEmpty | testBit(ranks >> context.rankInCluster(), 0);
}

Rule copyIn(unsigned bytes, bool isMulticast) {
    return [=](Context& context) {
        IrBool active = context.exec();
        if (isMulticast && context.isInCluster()) active = active & isAmongReceivers(context);
        const Dwords data = flatAddressing(context, bytes)->load(active, 0, bytes);
        placeInLds(context, active).store(bytes, data);
    };
}

Rule copyOut(unsigned bytes) {
    return [=](Context& context) {
        const IrBool active = context.exec();
        const Dwords data = placeInLds(context, active).load(bytes);
        flatAddressing(context, bytes)->store(active, 0, bytes, data);
    };
}

template <TensorDirection direction>
void copyTensor(Context& context) {
    RoutineCall call(context, static_cast<u32>(direction));
    for (const RdnaOperand& group : context.inst().src) call.addWords(group, group.dwords, group.dwords);
    call.run(WaveRoutine::MoveTensor);
}

} // namespace

void addLdsCopyRules(Rules& rules) {
    for (const Transfer& transfer : transfers) {
        rules.named({"global_load_async_to_lds", transfer.name}, copyIn(transfer.bytes, false));
        rules.named({"cluster_load_async_to_lds", transfer.name}, copyIn(transfer.bytes, true));
        rules.named({"global_store_async_from_lds", transfer.name}, copyOut(transfer.bytes));
    }
    rules.add({TENSOR_LOAD_TO_LDS}, copyTensor<TensorDirection::Load>);
    rules.add({TENSOR_STORE_FROM_LDS}, copyTensor<TensorDirection::Store>);
    // These are for a trap handler that interrupts a copy.
    rules.ignore({TENSOR_SAVE, TENSOR_STOP});
}

} // namespace wavelift
