// Swaps, and moves whose registers are indexed by M0. Out of range, a source is register 0 and a destination is not
// written (RDNA4 manual, 3.3.1.3 and 3.3.2.2).
#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// The row's parameter: what M0 is added to.
enum Indexed : u32 { SourceOnly, DestinationOnly, Both, Separately };

struct Offsets {
    std::optional<u32> source;
    std::optional<u32> destination;
};

Offsets offsetsOf(const Wave& wave, const Step& step) {
    // A move of 64 bits ignores the lowest bit (RDNA3 manual, 3.3.1.3).
    const u32 m0 = step.inst.dst[0].dwords == 2 ? wave.m0() & ~1U : wave.m0();
    switch (step.parameter) {
    case SourceOnly: return {.source = m0};
    case DestinationOnly: return {.destination = m0};
    case Both: return {m0, m0};
    default: return {bitField(m0, 0, 10), bitField(m0, 16, 10)};
    }
}

/// Where the run of registers that holds the operand ends.
u32 limitOf(const Wave& wave, const RdnaOperand& operand) {
    if (operand.isVector()) return std::min(wave.program.vgprCount, maxVgprs(wave.generation));
    if (operand.index < ScalarIndex::ttmp0) return ScalarIndex::ttmp0;
    return operand.index < ScalarIndex::m0 ? ScalarIndex::m0 : operand.index + operand.dwords;
}

/// Adds the offset, if there is one. False if the registers would be out of range.
bool relocate(Wave& wave, RdnaOperand& operand, std::optional<u32> offset) {
    if (!offset) return true;
    if (!operand.isScalar() && !operand.isVector()) return *offset == 0;
    const u64 end = u64{operand.index} + *offset + operand.dwords;
    if (end > limitOf(wave, operand)) return false;
    operand.index += *offset;
    if (operand.isVector()) wave.touchedVgprs = std::max<u32>(wave.touchedVgprs, end);
    return true;
}

void moveScalar(Wave& wave, const Step& step) {
    const Offsets offsets = offsetsOf(wave, step);
    RdnaOperand source = step.inst.src[0];
    RdnaOperand destination = step.inst.dst[0];
    if (!relocate(wave, source, offsets.source)) {
        source.kind = RdnaOperandKind::Scalar;
        source.index = 0;
    }
    if (relocate(wave, destination, offsets.destination)) writeScalar(wave, destination, readScalar<u64>(wave, source));
}

void moveVector(Wave& wave, const Step& step) {
    const Offsets offsets = offsetsOf(wave, step);
    Step moved{.followsExec = step.followsExec, .inst = step.inst};
    if (!relocate(wave, moved.inst.src[0], offsets.source)) moved.inst.src[0].index = 0;
    if (!relocate(wave, moved.inst.dst[0], offsets.destination)) return;
    forEachPass(wave, moved, [&](Pass pass) {
        Lanes values;
        readSource(wave, moved, 0, pass.first, values);
        writeResult(wave, moved, 0, pass, values);
    });
}

void exchange(Wave& wave, RdnaOperand first, RdnaOperand second) {
    const auto fieldOf = [&](const RdnaOperand& operand) {
        LaneRow values = wave.row(operand);
        for (u32& value : values) value >>= fieldShift(operand.select);
        return values;
    };
    const LaneRow fromFirst = fieldOf(first);
    const LaneRow fromSecond = fieldOf(second);
    first.fill = second.fill = RdnaFill::Preserve;
    writeRow(wave, first, 0, wave.exec(), fromSecond);
    writeRow(wave, second, 0, wave.exec(), fromFirst);
}

void swapRelative(Wave& wave, const Step& step) {
    const Offsets offsets = offsetsOf(wave, step);
    RdnaOperand source = step.inst.src[0];
    RdnaOperand destination = step.inst.dst[0];
    if (relocate(wave, source, offsets.source) && relocate(wave, destination, offsets.destination))
        exchange(wave, destination, source);
}

} // namespace

void addRelativeMoves(OpcodeTable& table) {
    table.add({S_MOVRELS_B32, S_MOVRELS_B64}, moveScalar, SourceOnly);
    table.add({S_MOVRELD_B32, S_MOVRELD_B64}, moveScalar, DestinationOnly);
    table.add({S_MOVRELSD_2_B32}, moveScalar, Separately);
    table.add({V_MOVRELS_B32}, moveVector, SourceOnly);
    table.add({V_MOVRELD_B32}, moveVector, DestinationOnly);
    table.add({V_MOVRELSD_B32}, moveVector, Both);
    table.add({V_MOVRELSD_2_B32}, moveVector, Separately);
    table.add({V_SWAPREL_B32}, swapRelative, Separately);
    table.add({V_SWAP_B32, V_SWAP_B16},
              [](Wave& wave, const Step& step) { exchange(wave, step.inst.dst[0], step.inst.src[0]); });
}

} // namespace wavelift::interpreter
