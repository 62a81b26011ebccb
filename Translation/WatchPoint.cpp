#include "Translation/WatchPoint.hpp"

#include "Translation/ControlFlow.hpp"
#include "Translation/Rules.hpp"

#include <algorithm>

namespace wavelift {

WatchPoint::WatchPoint(TranslationContext& context, u64 pc) : context(context) {
    const RdnaWatch* watch = context.options.watch;
    if (watch == nullptr || !watch->points.contains(pc)) return;
    shown = &watch->points.at(pc);
    if (watch->activeLanesOnly) lanes = context.exec();
}

IrU32 WatchPoint::nextPc(const RdnaInstruction& inst) const {
    const Outcome& outcome = context.outcome;
    if (outcome.target) return low((*outcome.target - context.codeAddress(0)) & pcMask);
    const IrU32 target = context.constant(static_cast<u32>(inst.branchTarget.value_or(inst.nextPc())));
    return outcome.taken ? select(*outcome.taken, target, static_cast<u32>(inst.nextPc())) : target;
}

// These are writes, and fast code never redoes a write, so the host hears of each execution once.
void WatchPoint::emit(const RdnaInstruction& inst) const {
    if (shown == nullptr) return;
    IrBuilder& builder = context.builder;
    GuestRegisters& registers = context.registers;
    for (const u16 index : shown->scalars)
        builder.storeState(GuestRegisters::scalarOffset(index), registers.scalar(index));
    for (const u16 index : shown->vectors) {
        const IrU32 value = registers.vector(index);
        // The state block loses its inactive lanes, so every exit must store it again.
        registers.setVector(index, value);
        builder.storeStateLanes(GuestRegisters::vectorOffset(index), lanes ? select(*lanes, value, 0) : value);
    }
    if (shown->scc) builder.storeState(offsetof(RdnaWaveState, scc), convert<u32>(registers.scc()));
    if (shown->mode)
        builder.storeState(offsetof(RdnaWaveState, mode),
                           context.outcome.mode.value_or(context.constant(context.mode.bits)));
    if (shown->pc) builder.storeState(offsetof(RdnaWaveState, pc), nextPc(inst));
    builder.emit(IrOpcode::Notify, IrType::Void, {});
}

std::optional<RdnaRegisterSet> registersWritten(const RdnaProgram& program, const RdnaInstruction& instruction) {
    IrFunction function;
    function.laneCount = program.waveSize;
    IrBuilder builder(function);
    // In the entry block, every register would be a known zero.
    builder.block = function.addBlock();
    const TranslationOptions options;
    TranslationContext context(builder, program, options);
    const auto translates = [&](const RdnaInstruction& inst) {
        const Rule* rule = Rules::find(inst.opcode);
        if (rule == nullptr) return false;
        context.begin(inst, program.mode);
        (*rule)(context);
        return !context.outcome.rejectedLane && !context.outcome.fault;
    };
    if (instruction.isDual() ? !std::ranges::all_of(instruction.halves(), translates) : !translates(instruction))
        return std::nullopt;
    if (std::ranges::count(function.values, IrOpcode::Suspend, &IrInst::op) != 0) return std::nullopt;

    RdnaRegisterSet written = context.registers.written();
    written.mode = context.outcome.mode.has_value();
    written.pc = context.outcome.taken || context.outcome.target;
    return written;
}

} // namespace wavelift
