// The generated formats, and what the decoder and the encoder both need to know about fields.
#include "RdnaDecoder/Format.hpp"

#include <algorithm>

namespace wavelift {
namespace {

constexpr Format formats[] = {
#define F(field, first, width, shift) {RdnaField::field, first, width, shift}
#define RDNA_FORMAT(family, encoding, form, mask, match, dwords, ...)                                                  \
    {family, RdnaEncoding::encoding, RdnaForm::form, mask, match, dwords, {{__VA_ARGS__}}},
#include "RdnaDecoder/Generated/Formats.def"
#undef RDNA_FORMAT
#undef F
};

constexpr unsigned firstFamily = 10;
constexpr unsigned familyCount = 3;

struct FamilyFormats {
    std::array<const Format*, encodingCount> plain{}; // in the order they are tried, then nulls
    std::array<std::array<const Format*, formCount>, encodingCount> byEncoding{};
};

constexpr auto families = [] {
    std::array<FamilyFormats, familyCount> result;
    std::array<size_t, familyCount> plainCount{};
    for (const Format& format : formats) {
        const unsigned family = format.family - firstFamily;
        result[family].byEncoding[static_cast<u8>(format.encoding)][static_cast<u8>(format.form)] = &format;
        if (format.form == RdnaForm::Plain) result[family].plain[plainCount[family]++] = &format;
    }
    return result;
}();

const FamilyFormats& familyOf(RdnaGeneration generation) {
    if (generation < RdnaGeneration::Rdna3) return families[0];
    return families[generation == RdnaGeneration::Rdna3 ? 1 : 2];
}

} // namespace

std::span<const FieldPosition> Format::fields() const {
    return {positions.begin(), std::ranges::find(positions, 0, &FieldPosition::width)};
}

unsigned Format::bitsOf(RdnaField field) const {
    const auto* position = std::ranges::find(positions, field, &FieldPosition::field);
    return position == positions.end() ? 0 : position->width + position->shift;
}

const Format* identifyFormat(RdnaGeneration generation, u32 firstDword) {
    for (const Format* format : familyOf(generation).plain)
        if (!format || (firstDword & format->mask) == format->match) return format;
    return nullptr;
}

const Format* findFormat(RdnaGeneration generation, RdnaEncoding encoding, RdnaForm form) {
    return familyOf(generation).byEncoding[static_cast<u8>(encoding)][static_cast<u8>(form)];
}

u32 sourceCode(const Format& format, const RdnaSlot& slot, const RdnaFieldValues& values) {
    const unsigned bits = format.bitsOf(slot.field);
    const auto code = static_cast<u32>(values[slot.field] & lowBits(bits));
    const auto source = sourceNumber(slot.field);
    if (format.form == RdnaForm::Sdwa && source)
        return values[RdnaField::IsScalar0 + *source] ? code : SourceCode::firstVgpr + code;
    const bool isShort = bits <= 8;
    const bool movesLanes = format.form != RdnaForm::Plain && slot.field == RdnaField::Src0;
    return isShort && (movesLanes || slot.operandClass == RdnaOperandClass::Vector) ? SourceCode::firstVgpr + code
                                                                                    : code;
}

unsigned literalDwords(RdnaGeneration generation, const Format& format, const RdnaRow& row,
                       const RdnaFieldValues& values) {
    const bool takes64 = featuresOf(generation).hasLiteral64 && format.dwords == 1;
    unsigned dwords = 0;
    for (const RdnaSlot& slot : row.slots()) {
        if (slot.field == RdnaField::Literal) return slot.type == RdnaType::F64 ? 2 : 1;
        const bool takesConstants =
            slot.operandClass == RdnaOperandClass::Scalar || slot.operandClass == RdnaOperandClass::Any;
        if (!takesConstants || format.form != RdnaForm::Plain || format.dwords > 2 || !sourceNumber(slot.field))
            continue;
        const u32 code = sourceCode(format, slot, values);
        if (code == SourceCode::literal) dwords = std::max(dwords, 1U);
        if (code == SourceCode::literal64 && takes64) dwords = 2;
    }
    return dwords;
}

RdnaFieldValues dualYValues(const Format& format, RdnaFieldValues values) {
    using enum RdnaField;
    // In a VOPD one destination is even and the other odd, so Y's low bit is not encoded.
    values[Dst] = format.encoding == RdnaEncoding::Vopd ? (values[DstY] & ~1U) | (~values[Dst] & 1) : values[DstY];
    values[Src0] = values[Src0Y];
    values[Src1] = values[Src1Y];
    values[Src2] = values[Src2Y];
    values[Neg] = values[NegY];
    return values;
}

} // namespace wavelift
