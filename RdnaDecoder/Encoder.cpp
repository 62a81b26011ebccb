// Field values to bytes, by the formats that the decoder reads.
#include "RdnaDecoder/Format.hpp"

#include "Support/Error.hpp"

namespace wavelift {
namespace {

using enum RdnaField;

void append(std::vector<u8>& bytes, u32 dword) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<u8>(dword >> shift));
}

const Format& formatOf(const RdnaTarget& target, const RdnaRow& row, RdnaForm form) {
    const Format* format = findFormat(target.generation, row.encoding, form);
    if (!format) fail(ErrorCode::BadInput, "{} has no such form on {}", row.mnemonic(), target.name);
    return *format;
}

void appendLiteral(std::vector<u8>& bytes, unsigned dwords, const RdnaFieldValues& values) {
    for (unsigned index = 0; index < dwords; ++index) append(bytes, values[Literal + index]);
}

/// Fields that must hold one value.
void setFixedFields(const RdnaTarget& target, RdnaEncoding encoding, RdnaFieldValues& values) {
    values[ScaleUnused] = SourceCode::firstVgpr;
    values[InnerEncoding] = vop3pEncoding;
    if (encoding != RdnaEncoding::Tensor) return;
    values[Dim] = values[Dmask] = 1;
    values[Address4] = SourceCode::null(target.generation);
}

std::vector<u8> pack(const Format& format, const RdnaFieldValues& values) {
    std::array<u32, 4> dwords{format.match};
    for (const FieldPosition& position : format.fields())
        dwords[position.first / 32] |= bitField(values[position.field], position.shift, position.width)
                                       << position.first % 32;
    std::vector<u8> bytes;
    for (unsigned index = 0; index < format.dwords; ++index) append(bytes, dwords[index]);
    return bytes;
}

u32 formCode(RdnaForm form, bool fetchInactive) {
    if (form == RdnaForm::Dpp8) return fetchInactive ? SourceCode::dpp8FetchInactive : SourceCode::dpp8;
    return form == RdnaForm::Sdwa ? SourceCode::sdwa : SourceCode::dpp16;
}

} // namespace

unsigned fieldBits(const RdnaTarget& target, RdnaEncoding encoding, RdnaForm form, RdnaField field) {
    const Format* format = findFormat(target.generation, encoding, form);
    return format ? format->bitsOf(field) : 0;
}

std::vector<u8> encode(const RdnaTarget& target, const RdnaRow& row, RdnaFieldValues values, RdnaForm form) {
    const Format& format = formatOf(target, row, form);
    values[Op] = values[OpHigh] = row.code;
    values[FormCode] = formCode(form, values[FetchInactive] != 0);
    setFixedFields(target, row.encoding, values);
    std::vector<u8> bytes = pack(format, values);
    const u64 addressDwords = bitField(values[Nsa], 0, format.bitsOf(Nsa));
    for (unsigned index = 0; index < 4 * addressDwords; ++index)
        bytes.push_back(static_cast<u8>(values[Address1 + index]));
    appendLiteral(bytes, literalDwords(target.generation, format, row, values), values);
    return bytes;
}

std::vector<u8> encodeDual(const RdnaTarget& target, const RdnaRow& x, const RdnaRow& y, RdnaFieldValues values) {
    if (!x.has(RdnaTrait::DualX) || !y.has(RdnaTrait::DualY) || x.encoding != y.encoding)
        fail(ErrorCode::BadInput, "{} and {} are not the halves of a VOPD", x.mnemonic(), y.mnemonic());
    const Format& format = formatOf(target, x, RdnaForm::Plain);
    values[OpX] = x.code;
    values[Op] = y.code;
    std::vector<u8> bytes = pack(format, values);
    appendLiteral(bytes,
                  literalDwords(target.generation, format, x, values) |
                      literalDwords(target.generation, format, y, dualYValues(format, values)),
                  values);
    return bytes;
}

} // namespace wavelift
