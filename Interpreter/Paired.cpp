// Instructions that are two operations side by side: VOPD, and packed 16-bit arithmetic.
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
    LaneRow held = wave.row(destination);
    first.run(wave, first);
    std::swap(held, wave.row(destination));
    second.run(wave, second);
    writeRow(wave, destination, 0, wave.allLanes, held);
}

void pair(Step& step, const RdnaInstruction& first, const RdnaInstruction& second) {
    step.parts = std::make_unique<std::array<Step, 2>>(std::array{makeStep(first), makeStep(second)});
    const RdnaOperand& written = first.dst[0];
    const bool secondReadsIt = std::ranges::any_of(second.src, [&](const RdnaOperand& source) {
        const bool isOtherHalf = written.select == RdnaSelect::Word0 && source.select == RdnaSelect::Word1;
        return source.isVector() && source.index == written.index && !isOtherHalf;
    });
    step.run = secondReadsIt ? runTogether : runInTurn;
}

/// One half of a packed instruction, as the 16-bit instruction that the row's parameter names.
RdnaInstruction halfOf(const Step& step, RdnaSelect half) {
    RdnaInstruction inst = step.inst;
    inst.opcode = static_cast<RdnaOpcode>(step.parameter);
    inst.omod = RdnaOutputScale::None;
    inst.dst[0].select = half;
    inst.dst[0].fill = RdnaFill::Preserve;
    for (RdnaOperand& source : std::span(inst.src.data(), inst.srcCount)) {
        source.type = RdnaType::B16;
        if (half == RdnaSelect::Word1) {
            source.select = source.selectHigh;
            source.negate = source.negateHigh;
        }
        source.negateHigh = false;
    }
    return inst;
}

void preparePacked(Step& step) { pair(step, halfOf(step, RdnaSelect::Word0), halfOf(step, RdnaSelect::Word1)); }

} // namespace

void prepareDual(Step& step) {
    const auto [x, y] = step.inst.halves();
    pair(step, x, y);
}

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
