// The registers with which a wave starts.
#include "Translation/TranslationContext.hpp"

namespace wavelift {
namespace {

class EntryState {
public:
    explicit EntryState(TranslationContext& context) : context(context), builder(context.builder) {
        const IrU32 firstItem = context.waveIndex() * context.waveSize();
        item = firstItem + builder.laneId();
        const std::optional<Dim3>& size = context.options.groupSize;
        if (size && (*size)[0] * (*size)[1] * (*size)[2] % context.waveSize() == 0) return;
        holdsItem = item < context.workItemCount();
    }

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
        case ClusterId: return context.clusterId(term.argument);
        case IdInCluster: return context.idInCluster(term.argument);
        case WorkItemId:
            return holdsItem ? select(*holdsItem, workItemId(term.argument), 0) : workItemId(term.argument);
        case WaveIndex: return context.waveIndex();
        case WaveCount: return context.waveCount();
        case IsFirstWave: return convert<u32>(context.waveIndex() == 0);
        case Immediate: break;
        }
        return context.constant(term.argument);
    }

private:
    bool isFlat(unsigned axis) const { return context.options.groupSize && (*context.options.groupSize)[axis] == 1; }

    IrU32 workItemId(unsigned axis) {
        if (isFlat(axis)) return context.constant(0U);
        IrU32 id = item;
        for (unsigned lower = 0; lower < axis; ++lower) id = id / context.groupSize(lower);
        const bool isOutermost = axis == 2 || (isFlat(2) && (axis == 1 || isFlat(1)));
        if (isOutermost) return id;
        const IrU32 size = context.groupSize(axis);
        return id - id / size * size;
    }

    TranslationContext& context;
    IrBuilder& builder;
    IrU32 item;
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
