// The generated rows, and their lookup.
#include "RdnaDecoder/RdnaTable.hpp"

#include "RdnaDecoder/Format.hpp"

namespace wavelift {
namespace {

struct Layout {
    u64 traits;
    u8 slotCount;
    RdnaSlot slots[6];
};

constexpr u64 bitOf(RdnaTrait trait) { return u64{1} << static_cast<u8>(trait); }

constexpr Layout layouts[] = {
#define T(trait) bitOf(RdnaTrait::trait)
#define S(role, field, operandClass, type, dwords, dwordsInWave64)                                                     \
    {RdnaRole::role, RdnaField::field, RdnaOperandClass::operandClass, RdnaType::type, dwords, dwordsInWave64}
#define RDNA_LAYOUT(number, traits, slotCount, ...) {traits, slotCount, {__VA_ARGS__}},
#include "RdnaDecoder/Generated/Layouts.def"
#undef RDNA_LAYOUT
#undef S
#undef T
};

constexpr const char* spellings[] = {
#define RDNA_SPELLING(number, mnemonic) mnemonic,
#include "RdnaDecoder/Generated/Spellings.def"
#undef RDNA_SPELLING
};

/// Rows with the same encoding and code are adjacent.
constexpr RdnaRow rows[] = {
#define RDNA_ROW(opcode, encoding, code, sets, layout, spelling)                                                       \
    {RdnaOpcode::opcode, RdnaEncoding::encoding, code, sets, layout, spelling},
#include "RdnaDecoder/Generated/Rows.def"
#undef RDNA_ROW
};

constexpr size_t codeCount = 1024;

struct RowRange {
    u16 first : 13;
    u16 count : 3;
};
static_assert(std::size(rows) < 1 << 13);

constexpr auto rowRanges = [] {
    std::array<std::array<RowRange, codeCount>, encodingCount> result{};
    for (size_t index = 0; index < std::size(rows); ++index) {
        RowRange& range = result[static_cast<u8>(rows[index].encoding)][rows[index].code];
        if (range.count++ == 0) range.first = index;
    }
    return result;
}();

} // namespace

std::string_view RdnaRow::mnemonic() const { return spelling == 0 ? opcodeName(opcode) : spellings[spelling]; }

std::span<const RdnaSlot> RdnaRow::slots() const { return {layouts[layout].slots, layouts[layout].slotCount}; }

bool RdnaRow::has(RdnaTrait trait) const { return (layouts[layout].traits & bitOf(trait)) != 0; }

bool RdnaRow::allows(RdnaForm form) const {
    switch (form) {
    case RdnaForm::Dpp16: return has(RdnaTrait::Dpp16);
    case RdnaForm::Dpp8: return has(RdnaTrait::Dpp8);
    case RdnaForm::Sdwa: return has(RdnaTrait::Sdwa);
    default: return true;
    }
}

const RdnaRow* findRow(const RdnaTarget& target, RdnaEncoding encoding, unsigned code) {
    const RowRange range = rowRanges[static_cast<u8>(encoding)][code];
    for (const RdnaRow& row : std::span(rows).subspan(range.first, range.count))
        if (bitField(row.instructionSets, target.instructionSet, 1)) return &row;
    return nullptr;
}

std::vector<const RdnaRow*> rowsOf(const RdnaTarget& target) {
    std::vector<const RdnaRow*> result;
    for (size_t encoding = 0; encoding < encodingCount; ++encoding)
        for (unsigned code = 0; code < codeCount; ++code)
            if (const RdnaRow* row = findRow(target, static_cast<RdnaEncoding>(encoding), code)) result.push_back(row);
    return result;
}

} // namespace wavelift
