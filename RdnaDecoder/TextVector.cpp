// The text of vector ALU and interpolation instructions, with each modifier spelt as its encoding spells it.
#include "RdnaDecoder/Text.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using Trait = RdnaTrait;
using Bits = std::vector<bool>;

std::string_view suffixOf(const RdnaInstruction& instruction) {
    const bool isLong = instruction.encoding == RdnaEncoding::Vop3 || instruction.encoding == RdnaEncoding::Vop3p;
    const bool isBare = instruction.encoding == RdnaEncoding::Vopc || instruction.srcCount == 0;
    if (instruction.sdwa) return "_sdwa";
    if (instruction.dpp.kind != RdnaDppKind::None) return isLong ? "_e64_dpp" : isBare ? "" : "_dpp";
    if (!instruction.row->has(Trait::Suffixed)) return "";
    return isLong ? "_e64" : "_e32";
}

bool isWritten(const RdnaInstruction& instruction, const RdnaSlot& slot) {
    if (slot.operandClass == RdnaOperandClass::Vcc)
        return instruction.encoding == RdnaEncoding::Vop2 || instruction.encoding == RdnaEncoding::Vopc;
    return slot.operandClass != RdnaOperandClass::Exec && slot.operandClass != RdnaOperandClass::Accumulator;
}

std::string operandText(const RdnaInstruction& instruction, const RdnaOperand& operand) {
    std::string text = sourceText(instruction, operand);
    const bool isVop3p = hasVop3pFields(instruction.encoding);
    const bool hasHalfNames =
        featuresOf(instruction.generation).hasTrue16 && !isVop3p && !instruction.mnemonic().starts_with("v_ashr_pk");
    if (isVop3p && !instruction.row->has(Trait::Mix)) return text;
    if (operand.isVector() && isHalf(operand.type) && hasHalfNames)
        text += operand.select == RdnaSelect::Word1 ? ".h" : ".l";
    if (operand.signExtend) return "sext(" + text + ")";
    if (operand.absolute) text = "|" + text + "|";
    if (!operand.negate) return text;
    return operand.isConstant() && !operand.absolute ? "neg(" + text + ")" : "-" + text;
}

void addOperands(Line& line, const RdnaInstruction& instruction) {
    const RdnaGraphics& graphics = instruction.graphics;
    bool attributeIsDue = instruction.row->has(Trait::Attribute);
    const auto addAttribute = [&] {
        if (attributeIsDue) line.operand(fmt::format("attr{}.{}", graphics.attribute, "xyzw"[graphics.channel]));
        attributeIsDue = false;
    };
    for (const RdnaSlot& slot : instruction.row->slots()) {
        const RdnaOperand& operand = operandIn(instruction, slot.role);
        if (slot.role >= RdnaRole::ScaleA) continue;
        if (slot.role == RdnaRole::Src1) addAttribute();
        if (instruction.opcode == RdnaOpcode::V_INTERP_MOV_F32 && operand.isConstant() && operand.value < 3)
            line.operand(std::array{"p10", "p20", "p0"}[operand.value]);
        else if (isWritten(instruction, slot))
            line.operand(operandText(instruction, operand));
    }
    addAttribute();
    for (const RdnaMatrixInput& input : instruction.matrix) line.operandIfPresent(input.scale);
}

/// Prints name:[0,1,...] unless every bit has its usual value.
void addBits(Line& line, std::string_view name, const Bits& bits, bool usual = false) {
    std::string list;
    for (const bool bit : bits) list.append(list.empty() ? "" : ",").append(bit ? "1" : "0");
    line.modifier(std::ranges::count(bits, !usual) != 0, "{}:[{}]", name, list);
}

Bits ofSources(const RdnaInstruction& instruction, bool (*property)(const RdnaOperand&)) {
    Bits bits;
    for (unsigned index = 0; index < instruction.srcCount; ++index) bits.push_back(property(instruction.src[index]));
    return bits;
}

bool selectsHighHalf(const RdnaOperand& operand) { return operand.select == RdnaSelect::Word1; }

void addVop3Selects(Line& line, const RdnaInstruction& instruction) {
    const RdnaRow& row = *instruction.row;
    if (instruction.opcode == RdnaOpcode::V_PERMLANE16_SWAP_B32) {
        line.modifier(instruction.dpp.boundControl, "bound_ctrl:1");
        line.modifier(instruction.dpp.fetchInactive, "fi:1");
    } else if (row.has(Trait::ScaleSelect)) {
        line.modifier(instruction.scaleSelect != 0, "scale_sel:{}", instruction.scaleSelect);
    } else if (row.has(Trait::Permlane)) {
        addBits(line, "op_sel", {instruction.dpp.fetchInactive, instruction.dpp.boundControl});
    } else if (row.has(Trait::SourceByte) || row.has(Trait::ResultByte)) {
        const RdnaOperand& operand = row.has(Trait::SourceByte) ? instruction.src[0] : instruction.dst[0];
        if (selectsHighHalf(instruction.src[0]) && !instruction.src[0].isVector())
            line.modifier(true, "op_sel:[1,0,0]");
        line.modifier(operand.select != RdnaSelect::Byte0, "byte_sel:{}", fieldShift(operand.select) / 8);
    } else if (row.has(Trait::OpSel)) {
        Bits bits = ofSources(instruction, selectsHighHalf);
        if (!instruction.mnemonic().starts_with("v_cmpx")) bits.push_back(selectsHighHalf(instruction.dst[0]));
        // LLVM has no op_sel for this opcode, so it is shown only where .h cannot say it.
        const auto isHighScalar = [](const RdnaOperand& x) { return selectsHighHalf(x) && !x.isVector(); };
        if (instruction.opcode != RdnaOpcode::V_CNDMASK_B16 || std::ranges::any_of(instruction.src, isHighScalar))
            addBits(line, "op_sel", bits);
    }
}

void addMatrixInputs(Line& line, const RdnaInstruction& instruction) {
    static constexpr const char* formats[] = {"FP8", "BF8", "FP6", "BF6", "FP4"};
    static constexpr const char* scaleFormats[] = {"E8", "E5M3", "E4M3"};
    const auto forBoth = [&](auto add) {
        add('a', instruction.matrix[0]);
        add('b', instruction.matrix[1]);
    };
    forBoth([&](char name, const RdnaMatrixInput& input) {
        line.modifier(instruction.row->has(Trait::MatrixFormats) && input.format != RdnaMatrixFormat::Fp8,
                      "matrix_{}_fmt:MATRIX_FMT_{}", name, formats[static_cast<u8>(input.format)]);
    });
    forBoth([&](char name, const RdnaMatrixInput& input) {
        line.modifier(input.scaleInHighLanes, "matrix_{}_scale:MATRIX_SCALE_ROW1", name);
    });
    forBoth([&](char name, const RdnaMatrixInput& input) {
        line.modifier(input.scaleFormat != RdnaScaleFormat::E8M0, "matrix_{}_scale_fmt:MATRIX_SCALE_FMT_{}", name,
                      scaleFormats[static_cast<u8>(input.scaleFormat)]);
    });
    forBoth([&](char name, const RdnaMatrixInput& input) { line.modifier(input.isReused, "matrix_{}_reuse", name); });
}

void addVop3pModifiers(Line& line, const RdnaInstruction& instruction) {
    const RdnaRow& row = *instruction.row;
    addBits(line, "op_sel", ofSources(instruction, selectsHighHalf));
    if (row.has(Trait::Mix)) {
        addBits(line, "op_sel_hi", ofSources(instruction, [](const RdnaOperand& x) { return isHalf(x.type); }));
        return;
    }
    const auto highFromHigh = [](const RdnaOperand& x) { return x.selectHigh == RdnaSelect::Word1; };
    addBits(line, "op_sel_hi", ofSources(instruction, highFromHigh), true);
    line.modifier(instruction.indexKey != 0, "index_key:{}", instruction.indexKey);
    addMatrixInputs(line, instruction);

    Bits low = ofSources(instruction, [](const RdnaOperand& x) { return x.negate; });
    Bits high = ofSources(instruction, [](const RdnaOperand& x) { return x.negateHigh || x.absolute; });
    if (row.has(Trait::Matrix)) high[2] = instruction.src[2].absolute;
    if (row.has(Trait::SignedByNeg))
        for (unsigned index = 0; index < 2; ++index)
            low[index] = numberOf(instruction.src[index].type) == RdnaNumber::Signed;
    addBits(line, "neg_lo", low);
    addBits(line, "neg_hi", high);
}

void addSdwa(Line& line, const RdnaInstruction& instruction) {
    static constexpr const char* selects[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"};
    static constexpr const char* fills[] = {"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"};
    const RdnaOperand& result = instruction.dst[0];
    line.modifier(result.isVector(), "dst_sel:{} dst_unused:{}", selects[static_cast<u8>(result.select)],
                  fills[static_cast<u8>(result.fill)]);
    for (unsigned index = 0; index < 2; ++index)
        line.modifier(index < instruction.srcCount, "src{}_sel:{}", index,
                      selects[static_cast<u8>(instruction.src[index].select)]);
}

std::string laneList(u32 selects, unsigned count, unsigned width) {
    std::string list;
    for (unsigned lane = 0; lane < count; ++lane)
        list.append(lane == 0 ? "" : ",").append(std::to_string(bitField(selects, lane * width, width)));
    return list;
}

std::string dppControlText(const RdnaDpp& dpp) {
    switch (dpp.kind) {
    case RdnaDppKind::QuadPermute: return fmt::format("quad_perm:[{}]", laneList(dpp.argument, 4, 2));
    case RdnaDppKind::RowShiftLeft: return fmt::format("row_shl:{}", dpp.argument);
    case RdnaDppKind::RowShiftRight: return fmt::format("row_shr:{}", dpp.argument);
    case RdnaDppKind::RowRotateRight: return fmt::format("row_ror:{}", dpp.argument);
    case RdnaDppKind::RowMirror: return "row_mirror";
    case RdnaDppKind::RowHalfMirror: return "row_half_mirror";
    case RdnaDppKind::RowShare: return fmt::format("row_share:{}", dpp.argument);
    case RdnaDppKind::RowXorMask: return fmt::format("row_xmask:{}", dpp.argument);
    default: return fmt::format("dpp8:[{}]", laneList(dpp.argument, 8, 3));
    }
}

void addDpp(Line& line, const RdnaDpp& dpp) {
    const bool hasMasks = dpp.kind != RdnaDppKind::Dpp8;
    line.modifier(true, "{}", dppControlText(dpp));
    line.modifier(hasMasks, "row_mask:{:#x} bank_mask:{:#x}", dpp.rowMask, dpp.bankMask);
    line.modifier(hasMasks && dpp.boundControl, "bound_ctrl:1");
    line.modifier(dpp.fetchInactive, "fi:1");
}

void addWaits(Line& line, const RdnaInstruction& instruction) {
    const RdnaGraphics& graphics = instruction.graphics;
    line.modifier(instruction.encoding == RdnaEncoding::Vinterp, "wait_exp:{}", graphics.waitExport);
    if (instruction.encoding != RdnaEncoding::LdsDirect) return;
    const bool isGfx12 = instruction.generation >= RdnaGeneration::Rdna4;
    line.modifier(!isGfx12, "wait_vdst:{}", graphics.waitVectorDst);
    line.modifier(isGfx12, "wait_va_vdst:{} wait_vm_vsrc:{}", graphics.waitVectorDst, graphics.waitMemorySource);
}

} // namespace

std::string vectorText(const RdnaInstruction& instruction) {
    static constexpr const char* scales[] = {"", "mul:2", "mul:4", "div:2"};
    Line line(instruction.mnemonic());
    line.text += suffixOf(instruction);
    addOperands(line, instruction);
    line.modifier(instruction.row->has(Trait::TruthTable) && instruction.truthTable != 0, "bitop3:{:#x}",
                  instruction.truthTable);
    if (instruction.encoding == RdnaEncoding::Vop3) addVop3Selects(line, instruction);
    if (hasVop3pFields(instruction.encoding)) addVop3pModifiers(line, instruction);
    line.modifier(instruction.graphics.highHalf, "high");
    line.modifier(instruction.clamp, "clamp");
    line.modifier(instruction.omod != RdnaOutputScale::None, "{}", scales[static_cast<u8>(instruction.omod)]);
    if (instruction.encoding == RdnaEncoding::Vinterp) addVop3Selects(line, instruction);
    if (instruction.sdwa) addSdwa(line, instruction);
    if (instruction.dpp.kind != RdnaDppKind::None) addDpp(line, instruction.dpp);
    addWaits(line, instruction);
    return line.text;
}

} // namespace wavelift
