// Finds an instruction's format, row and length, and hands it to its family.
#include "RdnaDecoder/Decoding.hpp"

#include <algorithm>

namespace wavelift {
namespace {

using enum RdnaField;
using enum RdnaDecodeStatus;

u32 dwordAt(std::span<const u8> bytes, size_t index) {
    const u8* at = &bytes[4 * index];
    return at[0] | at[1] << 8 | at[2] << 16 | u32{at[3]} << 24;
}

/// False if the bytes end too soon.
bool unpack(const Format& format, std::span<const u8> bytes, RdnaFieldValues& values) {
    if (bytes.size() < 4 * size_t{format.dwords}) return false;
    for (const FieldPosition& position : format.fields())
        values[position.field] = bitField(dwordAt(bytes, position.first / 32), position.first % 32, position.width)
                                 << position.shift;
    return true;
}

RdnaForm formNamedBy(u32 source0) {
    switch (source0) {
    case SourceCode::dpp16: return RdnaForm::Dpp16;
    case SourceCode::dpp8:
    case SourceCode::dpp8FetchInactive: return RdnaForm::Dpp8;
    case SourceCode::sdwa: return RdnaForm::Sdwa;
    default: return RdnaForm::Plain;
    }
}

RdnaDecodeStatus decodeOperation(const Format& format, const RdnaRow& row, const RdnaFieldValues& values,
                                 RdnaInstruction& instruction) {
    instruction.row = &row;
    instruction.opcode = row.opcode;
    Decoding decoding{format, row, values, instruction};
    switch (row.encoding) {
    case RdnaEncoding::Smem:
    case RdnaEncoding::Ds:
    case RdnaEncoding::Flat:
    case RdnaEncoding::Global:
    case RdnaEncoding::Scratch:
    case RdnaEncoding::Buffer:
    case RdnaEncoding::Tensor:
    case RdnaEncoding::TypedBuffer: decodeMemory(decoding); break;
    case RdnaEncoding::Image:
    case RdnaEncoding::Sample: decodeImage(decoding); break;
    case RdnaEncoding::Export: decodeExport(decoding); break;
    default: decodeAlu(decoding); break;
    }
    instruction.dstCount = std::ranges::count_if(instruction.dst, &RdnaOperand::isPresent);
    instruction.srcCount = row.encoding == RdnaEncoding::Export
                               ? instruction.src.size()
                               : std::ranges::count_if(instruction.src, &RdnaOperand::isPresent);
    return decoding.status;
}

/// False if the bytes end too soon.
bool takeLiteral(std::span<const u8> bytes, unsigned dwords, RdnaFieldValues& values, RdnaInstruction& instruction) {
    if (bytes.size() < instruction.length + size_t{4} * dwords) return false;
    for (unsigned index = 0; index < dwords; ++index, instruction.length += 4)
        values[Literal + index] = dwordAt(bytes, instruction.length / 4);
    return true;
}

RdnaDecodeStatus decodeDual(const RdnaTarget& target, const Format& format, std::span<const u8> bytes,
                            RdnaFieldValues& values, RdnaInstruction& instruction) {
    const RdnaRow* x = findRow(target, format.encoding, values[OpX]);
    const RdnaRow* y = findRow(target, format.encoding, values[Op]);
    if (!x || !y || !x->has(RdnaTrait::DualX) || !y->has(RdnaTrait::DualY) || instruction.waveSize != 32)
        return UnknownOpcode;
    const unsigned dwords = literalDwords(target.generation, format, *x, values) |
                            literalDwords(target.generation, format, *y, dualYValues(format, values));
    if (!takeLiteral(bytes, dwords, values, instruction)) return Truncated;

    RdnaInstruction second = instruction;
    if (const auto status = decodeOperation(format, *y, dualYValues(format, values), second); status != Ok)
        return status;
    instruction.dual = {second.opcode, y, second.dst[0], {second.src[0], second.src[1], second.src[2]}};
    instruction.truthTable = second.truthTable;
    if (const auto status = decodeOperation(format, *x, values, instruction); status != Ok) return status;
    const RdnaOperand& result = instruction.dst[0];
    const bool overlap = second.dst[0].index >= result.index && second.dst[0].index < result.index + result.dwords;
    return overlap ? InvalidOperand : Ok;
}

RdnaDecodeStatus decodeInto(const RdnaTarget& target, std::span<const u8> bytes, RdnaInstruction& instruction) {
    if (bytes.size() < 4) return Truncated;
    const Format* format = identifyFormat(target.generation, dwordAt(bytes, 0));
    if (!format || (instruction.waveSize == 64 && !target.hasWave64())) return UnknownOpcode;
    RdnaFieldValues values;
    if (!unpack(*format, bytes, values)) return Truncated;
    instruction.encoding = format->encoding;
    instruction.length = 4 * format->dwords;
    if (isDualEncoding(format->encoding)) return decodeDual(target, *format, bytes, values, instruction);

    const RdnaRow* row = findRow(target, format->encoding, values[Op] | values[OpHigh]);
    if (!row || (isScaledMatrix(format->encoding) && values[InnerEncoding] != vop3pEncoding)) return UnknownOpcode;
    const RdnaForm form = formNamedBy(values[Src0]);
    if (const Format* extended = findFormat(target.generation, format->encoding, form);
        extended && extended != format) {
        if (!row->allows(form)) return InvalidModifier;
        format = extended;
        if (!unpack(*format, bytes, values)) return Truncated;
    }

    const unsigned addressBytes = 4 * values[Nsa];
    instruction.length = 4 * format->dwords + addressBytes;
    if (bytes.size() < instruction.length) return Truncated;
    for (unsigned index = 0; index < addressBytes; ++index)
        values[Address1 + index] = bytes[4 * format->dwords + index];
    if (!takeLiteral(bytes, literalDwords(target.generation, *format, *row, values), values, instruction))
        return Truncated;
    return decodeOperation(*format, *row, values, instruction);
}

} // namespace

RdnaDecodeResult decode(const RdnaTarget& target, unsigned waveSize, std::span<const u8> bytes, u64 pc) {
    RdnaDecodeResult result;
    result.instruction.pc = pc;
    result.instruction.generation = target.generation;
    result.instruction.waveSize = waveSize;
    result.status = decodeInto(target, bytes, result.instruction);
    return result;
}

std::string_view describe(RdnaDecodeStatus status) {
    switch (status) {
    case Truncated: return "truncated instruction";
    case UnknownOpcode: return "unknown opcode";
    case InvalidOperand: return "invalid operand";
    case InvalidModifier: return "invalid modifier";
    default: return "valid instruction";
    }
}

} // namespace wavelift
