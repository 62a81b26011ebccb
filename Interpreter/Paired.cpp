// Instructions that are two operations side by side: VOPD, and packed arithmetic.
#include "Interpreter/Operands.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

void runInTurn(Wave& wave, const Step& step) {
    for (const Step& part : *step.parts) part.run(wave, part);
}

/// The second operation must see the registers as they were, so the first one's result is held back.
void runTogether(Wave& wave, const Step& step) {
    const auto& [first, second] = *step.parts;
    const RdnaOperand& destination = first.inst.dst[0];
    std::array<LaneRow, 2> held;
    for (u32 dword = 0; dword < destination.dwords; ++dword) held[dword] = wave.row(destination, dword);
    first.run(wave, first);
    for (u32 dword = 0; dword < destination.dwords; ++dword) std::swap(held[dword], wave.row(destination, dword));
    second.run(wave, second);
    for (u32 dword = 0; dword < destination.dwords; ++dword)
        writeRow(wave, destination, dword, wave.allLanes, held[dword]);
}

void pair(Step& step, Step first, Step second) {
    const RdnaOperand written = first.inst.dst[0];
    const bool secondReadsIt = std::ranges::any_of(second.inst.src, [&](const RdnaOperand& source) {
        const bool isOtherHalf = written.select == RdnaSelect::Word0 && source.select == RdnaSelect::Word1;
        const bool overlaps =
            source.index < written.index + written.dwords && written.index < source.index + source.dwords;
        return source.isVector() && overlaps && !isOtherHalf;
    });
    step.run = secondReadsIt ? runTogether : runInTurn;
    step.parts = std::make_unique<std::array<Step, 2>>(std::array{std::move(first), std::move(second)});
}

/// The halves of a packed f32 are whole registers, and only a VGPR has two different ones.
void selectDword(RdnaOperand& operand) {
    if (operand.isVector() && operand.select == RdnaSelect::Word1) ++operand.index;
    operand.type = RdnaType::F32;
    operand.select = RdnaSelect::Whole;
    operand.dwords = 1;
}

/// One half of a packed instruction, as an unpacked one.
RdnaInstruction halfOf(RdnaInstruction inst, RdnaSelect half) {
    const bool isWide = inst.dst[0].type == RdnaType::PackedF32;
    inst.omod = RdnaOutputScale::None;
    inst.dst[0].select = half;
    inst.dst[0].fill = RdnaFill::Preserve;
    if (isWide) selectDword(inst.dst[0]);
    for (RdnaOperand& source : std::span(inst.src.data(), inst.srcCount)) {
        source.type = RdnaType::B16;
        if (half == RdnaSelect::Word1) {
            source.select = source.selectHigh;
            source.negate = source.negateHigh;
        }
        source.negateHigh = false;
        if (isWide) selectDword(source);
    }
    return inst;
}

void splitInto(Step& step, const OpcodeRow& element) {
    pair(step, makeStep(halfOf(step.inst, RdnaSelect::Word0), element),
         makeStep(halfOf(step.inst, RdnaSelect::Word1), element));
}

/// The row's parameter is the opcode of each half.
void preparePacked(Step& step) { splitInto(step, OpcodeTable::instance()[static_cast<RdnaOpcode>(step.parameter)]); }

} // namespace

void prepareDual(Step& step) {
    const auto [x, y] = step.inst.halves();
    pair(step, makeStep(x), makeStep(y));
}

void splitPacked(Step& step) { splitInto(step, {step.run, step.parameter}); }

void addPacked(OpcodeTable& table) {
    const auto row = [&](Opcodes packed, RdnaOpcode element) {
        table.add(packed, runTogether, static_cast<u32>(element), preparePacked);
    };
    row({V_PK_ADD_F16}, V_ADD_F16);
    row({V_PK_MUL_F16}, V_MUL_F16);
    row({V_PK_FMA_F16, V_PK_FMAC_F16}, V_FMA_F16);
    row({V_PK_MIN_F16}, V_MIN_F16);
    row({V_PK_MAX_F16}, V_MAX_F16);
    row({V_PK_MIN_NUM_F16}, V_MIN_NUM_F16);
    row({V_PK_MAX_NUM_F16}, V_MAX_NUM_F16);
    row({V_PK_MINIMUM_F16}, V_MINIMUM_F16);
    row({V_PK_MAXIMUM_F16}, V_MAXIMUM_F16);
    row({V_PK_MIN3_NUM_F16}, V_MIN3_NUM_F16);
    row({V_PK_MAX3_NUM_F16}, V_MAX3_NUM_F16);
    row({V_PK_MINIMUM3_F16}, V_MINIMUM3_F16);
    row({V_PK_MAXIMUM3_F16}, V_MAXIMUM3_F16);
    row({V_PK_ADD_F32}, V_ADD_F32);
    row({V_PK_MUL_F32}, V_MUL_F32);
    row({V_PK_FMA_F32}, V_FMA_F32);
    row({V_PK_MIN3_U16}, V_MIN3_U16);
    row({V_PK_MAX3_U16}, V_MAX3_U16);
    row({V_PK_ADD_I16}, V_ADD_NC_I16);
    row({V_PK_ADD_U16}, V_ADD_NC_U16);
    row({V_PK_SUB_I16}, V_SUB_NC_I16);
    row({V_PK_SUB_U16}, V_SUB_NC_U16);
    row({V_PK_MUL_LO_U16}, V_MUL_LO_U16);
    row({V_PK_MAD_I16}, V_MAD_I16);
    row({V_PK_MAD_U16}, V_MAD_U16);
    row({V_PK_MIN_I16}, V_MIN_I16);
    row({V_PK_MIN_U16}, V_MIN_U16);
    row({V_PK_MAX_I16}, V_MAX_I16);
    row({V_PK_MAX_U16}, V_MAX_U16);
    row({V_PK_LSHLREV_B16}, V_LSHLREV_B16);
    row({V_PK_LSHRREV_B16}, V_LSHRREV_B16);
    row({V_PK_ASHRREV_I16}, V_ASHRREV_I16);
}

} // namespace wavelift::interpreter
