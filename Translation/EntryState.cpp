// The registers with which a wave starts.
#include "Translation/TranslationContext.hpp"

namespace wavelift {
namespace {

class EntryState {
public:
    explicit EntryState(TranslationContext& context)
        : context(context), builder(context.builder), holdsItem(context.occupiedLanes()) {}

    IrU64 exec() { return holdsItem ? context.laneBits(*holdsItem) : context.constant(lowBits(context.waveSize())); }

    IrU32 valueOf(const RdnaEntryTerm& term) {
        using enum RdnaEntrySource;
        switch (term.source) {
        case ConstantWord: return builder.constantWord(term.argument);
        case ConstantsAddressLow: return low(offsetBy(builder.constantsAddress(), term.argument));
        case ConstantsAddressHigh: return high(offsetBy(builder.constantsAddress(), term.argument));
        case ScratchAddressLow: return low(context.scratchAddress());
        case ScratchAddressHigh: return high(context.scratchAddress());
        case GroupId: return context.groupId(term.argument);
        case ClusterId: return term.argument == 1 ? context.clusterId(1) & 0xffff : context.clusterId(term.argument);
        case IdInCluster: return context.idInCluster(term.argument);
        case WorkItemId:
            return holdsItem ? select(*holdsItem, context.workItemId(term.argument), 0)
                             : context.workItemId(term.argument);
        case WaveIndex: return context.waveIndex();
        case WaveCount: return context.waveCount();
        case IsFirstWave: return convert<u32>(context.waveIndex() == 0);
        case Immediate: break;
        }
        return context.constant(term.argument);
    }

private:
    TranslationContext& context;
    IrBuilder& builder;
    std::optional<IrBool> holdsItem; // absent if every lane does
};

} // namespace

void emitEntryState(TranslationContext& context) {
    using enum GuestRegisters::Special;
    GuestRegisters& registers = context.registers;
    EntryState entry(context);
    const IrU64 exec = entry.exec();
    if (const auto bits = context.builder.function.constantBits(exec.value)) {
        registers.setScalar(ScalarIndex::execLo, context.constant(static_cast<u32>(*bits)));
        registers.setScalar(ScalarIndex::execHi, context.constant(static_cast<u32>(*bits >> 32)));
    } else {
        registers.setScalarPair(ScalarIndex::execLo, exec);
    }
    registers.setSpecial(BackEdgesLeft, context.constant(yieldInterval));
    const IrU64 scratch = context.scratchAddress();
    registers.setSpecial(FlatScratchLow, low(scratch));
    registers.setSpecial(FlatScratchHigh, high(scratch));

    for (const RdnaEntryTerm& term : context.program.entryTerms) {
        IrU32 value = entry.valueOf(term);
        if (term.shift != 0) value = value << term.shift;
        const IrU32 before = term.isVector ? registers.vector(term.index) : registers.scalar(term.index);
        if (context.known(before) != 0U) value = before | value;
        if (term.isVector)
            registers.setVector(term.index, value);
        else
            registers.setScalar(term.index, value);
    }
}

} // namespace wavelift
