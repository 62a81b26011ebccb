// The text of an operand, and the choice of printer for an instruction.
#include "RdnaDecoder/Text.hpp"

namespace wavelift {
namespace {

std::string scalarRegisterText(unsigned index, unsigned dwords) {
    const auto pair = [&](std::string_view name, unsigned low) {
        return std::string(name) + (dwords == 2 ? "" : index == low ? "_lo" : "_hi");
    };
    if (index < ScalarIndex::vccLo) return registerRange("s", index, dwords);
    if (index < ScalarIndex::ttmp0) return pair("vcc", ScalarIndex::vccLo);
    if (index < ScalarIndex::m0) return registerRange("ttmp", index - ScalarIndex::ttmp0, dwords);
    return index == ScalarIndex::m0 ? "m0" : pair("exec", ScalarIndex::execLo);
}

std::string constantText(const RdnaOperand& operand) {
    static constexpr const char* floats[] = {"0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", "0.15915494"};
    const u32 code = operand.index;
    if (code == SourceCode::lastFloat && operand.dwords > 1 && operand.type != RdnaType::PackedF32)
        return "0.15915494309189532";
    if (code >= SourceCode::firstFloat && code <= SourceCode::lastFloat) return floats[code - SourceCode::firstFloat];
    if (code >= SourceCode::zero && code <= SourceCode::lastPositive) return std::to_string(code - SourceCode::zero);
    if (code > SourceCode::lastPositive && code <= SourceCode::lastNegative)
        return "-" + std::to_string(code - SourceCode::lastPositive);
    if (code == SourceCode::literal64 && operand.dwords == 2) return fmt::format("lit64({:#x})", operand.value);
    // A 64-bit operand's literal is written as the 32 bits that are encoded.
    const u64 bits = operand.type == RdnaType::F64 ? operand.value >> 32 : operand.value;
    const unsigned width = operand.select == RdnaSelect::Word0 && isHalf(operand.type) ? 16 : 32;
    std::string text = fmt::format("{:#x}", bitField(bits, 0, width));
    // Without lit(), the assembler would choose an inline constant and shorten the instruction.
    const i64 number = signExtend(bits, width);
    const bool isAmbiguous =
        (number >= -16 && number <= 64) || (operand.type == RdnaType::F16 && bitField(bits, 0, 10) == 0);
    return code == SourceCode::literal && isAmbiguous ? "lit(" + text + ")" : text;
}

} // namespace

std::string registerRange(std::string_view file, unsigned first, unsigned count) {
    if (count == 1) return fmt::format("{}{}", file, first);
    return fmt::format("{}[{}:{}]", file, first, first + count - 1);
}

std::string toText(const RdnaOperand& operand) {
    switch (operand.kind) {
    case RdnaOperandKind::None: break;
    case RdnaOperandKind::Scalar: return scalarRegisterText(operand.index, operand.dwords);
    case RdnaOperandKind::Vector: return registerRange("v", operand.index, operand.dwords);
    case RdnaOperandKind::Constant: return constantText(operand);
    case RdnaOperandKind::Null: return "null";
    case RdnaOperandKind::Scc: return "src_scc";
    case RdnaOperandKind::Vccz: return "src_vccz";
    case RdnaOperandKind::Execz: return "src_execz";
    case RdnaOperandKind::SharedBase: return "src_shared_base";
    case RdnaOperandKind::SharedLimit: return "src_shared_limit";
    case RdnaOperandKind::PrivateBase: return "src_private_base";
    case RdnaOperandKind::PrivateLimit: return "src_private_limit";
    case RdnaOperandKind::FlatScratchBase: return "src_flat_scratch_base_lo";
    case RdnaOperandKind::FlatScratchBaseHigh: return "src_flat_scratch_base_hi";
    case RdnaOperandKind::PopsExitingWaveId: return "src_pops_exiting_wave_id";
    case RdnaOperandKind::LdsDirect: return "src_lds_direct";
    }
    return "off";
}

std::string sourceText(const RdnaInstruction& instruction, const RdnaOperand& operand) {
    const bool impliesLiteral64 =
        instruction.opcode == RdnaOpcode::V_FMAMK_F64 || instruction.opcode == RdnaOpcode::V_FMAAK_F64;
    if (impliesLiteral64 && operand.isConstant() && operand.index == SourceCode::literal64)
        return fmt::format("{:#x}", operand.value);
    std::string text = toText(operand);
    // Where it can, the assembler makes a 64-bit literal of a number whose bit 31 is set.
    const bool wouldGrow = featuresOf(instruction.generation).hasLiteral64 &&
                           instruction.encoding <= RdnaEncoding::Vopc && operand.isConstant() &&
                           operand.index == SourceCode::literal && operand.dwords == 2 && !isFloat(operand.type) &&
                           bitField(operand.value, 31, 1) != 0;
    return wouldGrow && !text.starts_with("lit") ? "lit(" + text + ")" : text;
}

std::string toText(const RdnaInstruction& instruction) {
    switch (instruction.encoding) {
    case RdnaEncoding::Sop1:
    case RdnaEncoding::Sop2:
    case RdnaEncoding::Sopc:
    case RdnaEncoding::Sopk:
    case RdnaEncoding::Sopp: return scalarText(instruction);
    case RdnaEncoding::Smem: return scalarMemoryText(instruction);
    case RdnaEncoding::Ds: return ldsText(instruction);
    case RdnaEncoding::Flat:
    case RdnaEncoding::Global:
    case RdnaEncoding::Scratch: return flatText(instruction);
    case RdnaEncoding::Buffer:
    case RdnaEncoding::TypedBuffer: return bufferText(instruction);
    case RdnaEncoding::Image:
    case RdnaEncoding::Sample: return imageText(instruction);
    case RdnaEncoding::Tensor: return tensorText(instruction);
    case RdnaEncoding::Export: return exportText(instruction);
    default: break;
    }
    if (!instruction.isDual()) return vectorText(instruction);
    const auto [x, y] = instruction.halves();
    return vectorText(x) + " :: " + vectorText(y);
}

} // namespace wavelift
