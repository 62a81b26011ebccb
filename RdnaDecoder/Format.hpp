// Where an encoding's fields lie, and the numbers with a fixed meaning in them. Private to the decoder.
#pragma once

#include "RdnaDecoder/RdnaTable.hpp"

namespace wavelift {

inline constexpr size_t encodingCount = static_cast<size_t>(RdnaEncoding::Export) + 1;
inline constexpr size_t formCount = static_cast<size_t>(RdnaForm::Sdwa) + 1;

struct FieldPosition {
    RdnaField field;
    u8 first; // no field crosses a dword boundary
    u8 width;
    u8 shift; // low bits of the value that the encoding leaves out
};

struct Format {
    u8 family; // 10, 11 or 12
    RdnaEncoding encoding;
    RdnaForm form;
    u32 mask; // the bits of the first dword that identify the encoding
    u32 match;
    u8 dwords; // without a literal or extra image addresses
    std::array<FieldPosition, 22> positions;

    /// The used part of `positions`.
    std::span<const FieldPosition> fields() const;
    unsigned bitsOf(RdnaField field) const;
};

/// The plain format of the instruction that starts with this dword, or null.
const Format* identifyFormat(RdnaGeneration generation, u32 firstDword);

/// Null if the generation has no such format.
const Format* findFormat(RdnaGeneration generation, RdnaEncoding encoding, RdnaForm form);

/// Null if the target has no such opcode.
const RdnaRow* findRow(const RdnaTarget& target, RdnaEncoding encoding, unsigned code);

/// "VALU Instruction Operands" in the manuals.
namespace SourceCode {
inline constexpr u32 firstSpecial = 124; // M0 and NULL, in an order that depends on the generation
inline constexpr u32 zero = 128;
inline constexpr u32 lastPositive = 192;
inline constexpr u32 lastNegative = 208;
inline constexpr u32 flatScratchBase = 230;
inline constexpr u32 flatScratchBaseHigh = 231;
inline constexpr u32 dpp8 = 233;
inline constexpr u32 dpp8FetchInactive = 234;
inline constexpr u32 sharedBase = 235;
inline constexpr u32 sharedLimit = 236;
inline constexpr u32 privateBase = 237;
inline constexpr u32 privateLimit = 238;
inline constexpr u32 popsExitingWaveId = 239;
inline constexpr u32 firstFloat = 240;
inline constexpr u32 lastFloat = 248;
inline constexpr u32 sdwa = 249;
inline constexpr u32 dpp16 = 250;
inline constexpr u32 vccz = 251;
inline constexpr u32 execz = 252;
inline constexpr u32 scc = 253;
inline constexpr u32 ldsDirect = 254; // on gfx10
inline constexpr u32 literal64 = 254; // on gfx1250
inline constexpr u32 literal = 255;
inline constexpr u32 firstVgpr = 256;

constexpr u32 null(RdnaGeneration generation) { return firstSpecial + (generation < RdnaGeneration::Rdna3 ? 1 : 0); }
} // namespace SourceCode

/// The field `distance` places after `first`, among fields that are numbered, such as Src0 to Src3.
constexpr RdnaField operator+(RdnaField first, unsigned distance) {
    return static_cast<RdnaField>(static_cast<unsigned>(first) + distance);
}

static_assert(RdnaField::Src0 + 3 == RdnaField::Src3 && RdnaField::Address1 + 11 == RdnaField::Address12);

/// 0 to 2 for the fields Src0 to Src2, which is also their bit in neg, abs and op_sel.
constexpr std::optional<unsigned> sourceNumber(RdnaField field) {
    if (field < RdnaField::Src0 || field > RdnaField::Src2) return std::nullopt;
    return static_cast<unsigned>(field) - static_cast<unsigned>(RdnaField::Src0);
}

/// The source code in a slot's field, with the bit that a short field leaves implied.
u32 sourceCode(const Format& format, const RdnaSlot& slot, const RdnaFieldValues& values);

/// The size of the literal that follows: 0, 1 or 2.
unsigned literalDwords(RdnaGeneration generation, const Format& format, const RdnaRow& row,
                       const RdnaFieldValues& values);

/// What a scaled WMMA has in the place of its second half's encoding.
inline constexpr u32 vop3pEncoding = 0xcc;

/// The values with a VOPD's Y operands moved to the fields that a row's slots name.
RdnaFieldValues dualYValues(const Format& format, RdnaFieldValues values);

} // namespace wavelift
