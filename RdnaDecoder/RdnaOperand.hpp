// One operand of a decoded instruction, the same in every generation and encoding.
//
// To read a source:
//   1. Fetch `dwords` registers from `index`, or take `value` for a Constant. (DPP then moves src[0] between lanes.)
//   2. Unless `select` is Whole, take that field and extend it to 32 bits: by its sign if `signExtend`, else by zeros.
//   3. Keep the low bitWidth(type) bits.
//   4. Apply `absolute`, then `negate`. Both act on the top bit of that width, also where the type is B16, B32 or B64
//      (v_cndmask, v_mov). Of the signed and unsigned types, only the packed sources of v_pk_* can have them.
// A Packed*16 source does steps 2 to 4 twice: the low element with `select` and `negate`, the high element with
// `selectHigh` and `negateHigh`; each selector is Word0 or Word1. For 4- and 8-bit elements, and for a packed
// destination, `select` is Whole. In a PackedF32 source, Word0 and Word1 mean its first and second dword; unless it
// is a VGPR, both elements are its first dword (CDNA5 manual 7.7.1).
//
// To write a destination: put the result's low bits into the `select` field and treat the rest as `fill` says. A
// 16-bit result is zero-extended first if the field is Whole, which only SDWA can ask for.
#pragma once

#include "Support/Bits.hpp"

namespace wavelift {

/// The one index space of scalar registers: 0-105 are the SGPRs. No operand covers index 125.
namespace ScalarIndex {
inline constexpr u16 sgprCount = 106;
inline constexpr u16 vccLo = 106;
inline constexpr u16 vccHi = 107;
inline constexpr u16 ttmp0 = 108;
inline constexpr u16 m0 = 124;
inline constexpr u16 execLo = 126;
inline constexpr u16 execHi = 127;
inline constexpr u16 count = 128;
} // namespace ScalarIndex

/// The VGPRs that an operand's field can name. `index + dwords` of a Vector operand never exceeds maxVgprs().
inline constexpr unsigned rdnaVgprCount = 256;

enum class RdnaOperandKind : u8 {
    None,     // absent, or "off"
    Scalar,   // `index` is a ScalarIndex
    Vector,   // `index` is a VGPR number
    Constant, // inline constant, literal or immediate, in `value`
    Null,     // reads 0, discards writes
    Scc,      // these three read 0 or 1
    Vccz,
    Execz,
    SharedBase, // the apertures are 64-bit values; a 32-bit read takes the low dword
    SharedLimit,
    PrivateBase,
    PrivateLimit,
    FlatScratchBase,     // gfx1250; 64 bits, like the apertures
    FlatScratchBaseHigh, // its high dword; a 64-bit read gives all of it
    PopsExitingWaveId,   // gfx10 graphics
    LdsDirect,           // gfx10 graphics
};

enum class RdnaNumber : u8 { Bits, Unsigned, Signed, Float, BFloat, LaneMask };

// name, number, bits of one element, packed
#define RDNA_TYPES(X)                                                                                                  \
    X(None, Bits, 0, false)                                                                                            \
    X(B16, Bits, 16, false)                                                                                            \
    X(U16, Unsigned, 16, false)                                                                                        \
    X(I16, Signed, 16, false)                                                                                          \
    X(F16, Float, 16, false)                                                                                           \
    X(BF16, BFloat, 16, false)                                                                                         \
    X(B32, Bits, 32, false)                                                                                            \
    X(U32, Unsigned, 32, false)                                                                                        \
    X(I32, Signed, 32, false)                                                                                          \
    X(F32, Float, 32, false)                                                                                           \
    X(B64, Bits, 64, false)                                                                                            \
    X(U64, Unsigned, 64, false)                                                                                        \
    X(I64, Signed, 64, false)                                                                                          \
    X(F64, Float, 64, false)                                                                                           \
    X(PackedU16, Unsigned, 16, true)                                                                                   \
    X(PackedI16, Signed, 16, true)                                                                                     \
    X(PackedF16, Float, 16, true)                                                                                      \
    X(PackedBF16, BFloat, 16, true)                                                                                    \
    X(PackedF32, Float, 32, true)                                                                                      \
    X(PackedU8, Unsigned, 8, true)                                                                                     \
    X(PackedI8, Signed, 8, true)                                                                                       \
    X(PackedF8, Float, 8, true) /* or narrower, as the opcode says */                                                  \
    X(PackedU4, Unsigned, 4, true)                                                                                     \
    X(PackedI4, Signed, 4, true)                                                                                       \
    X(LaneMask, LaneMask, 1, true) /* one dword in wave32, two in wave64 */

/// What an operand holds. An operand wider than its type (memory data, a descriptor, a matrix) is a run of them.
enum class RdnaType : u8 {
#define RDNA_TYPE(name, number, bits, packed) name,
    RDNA_TYPES(RDNA_TYPE)
#undef RDNA_TYPE
};

struct RdnaTypeInfo {
    RdnaNumber number;
    u8 bits;
    bool packed;
};

inline constexpr RdnaTypeInfo rdnaTypeInfo[] = {
#define RDNA_TYPE(name, number, bits, packed) {RdnaNumber::number, bits, packed},
    RDNA_TYPES(RDNA_TYPE)
#undef RDNA_TYPE
};

constexpr RdnaNumber numberOf(RdnaType type) { return rdnaTypeInfo[static_cast<u8>(type)].number; }
/// Of one element.
constexpr unsigned bitWidth(RdnaType type) { return rdnaTypeInfo[static_cast<u8>(type)].bits; }
constexpr bool isPacked(RdnaType type) { return rdnaTypeInfo[static_cast<u8>(type)].packed; }
constexpr bool isFloat(RdnaType type) {
    return numberOf(type) == RdnaNumber::Float || numberOf(type) == RdnaNumber::BFloat;
}

/// A field of a dword: SDWA's selects, op_sel, byte_sel and true16's .l and .h.
enum class RdnaSelect : u8 { Byte0, Byte1, Byte2, Byte3, Word0, Word1, Whole };

constexpr unsigned fieldWidth(RdnaSelect select) {
    if (select == RdnaSelect::Whole) return 32;
    return select >= RdnaSelect::Word0 ? 16 : 8;
}

constexpr unsigned fieldShift(RdnaSelect select) {
    if (select == RdnaSelect::Whole || select == RdnaSelect::Word0) return 0;
    return select == RdnaSelect::Word1 ? 16 : 8 * static_cast<unsigned>(select);
}

/// What a write does to the bits outside its field. Without SDWA, a 16-bit result preserves the other half of a VGPR
/// in every generation and zeroes the high half of an SGPR.
enum class RdnaFill : u8 {
    Zero,
    SignExtend, // above the field; zero below it
    Preserve,
};

struct RdnaOperand {
    /// A Constant's bits, as a register would hold them: `select` and the modifiers still apply.
    ///  - Inline integers are sign-extended to 64 bits for a 64-bit type and to 32 bits otherwise, packed or not.
    ///  - Inline floats take the format of an F64, F16 or BF16 operand (a 16-bit one in the low half, zero above,
    ///    packed or not), f64 for other 64-bit types, and f32 for everything else, 16-bit integers included.
    ///    Where the hardware copies an inline constant to both halves (dot products, WMMA), `value` has both.
    ///    On gfx1250 a BF16 operand with op_sel gets the whole f32, of which it must select the high half.
    ///  - A 32-bit literal is the high half of an F64, sign-extended for I64, and zero-extended otherwise.
    ///    A 64-bit literal is cut to 32 bits for a narrower type.
    u64 value = 0;
    u16 index = 0; // the first register; for a Constant, the source code that named it, or 0 if none did
    RdnaOperandKind kind = RdnaOperandKind::None;
    RdnaType type = RdnaType::None;
    u8 dwords = 0;
    RdnaSelect select = RdnaSelect::Whole;     // without SDWA, always Word0 or Word1 for a 16-bit type
    RdnaSelect selectHigh = RdnaSelect::Word1; // Packed*16 sources
    RdnaFill fill = RdnaFill::Zero;            // destinations
    bool negate = false;
    bool negateHigh = false;
    bool absolute = false;
    bool signExtend = false;

    bool isPresent() const { return kind != RdnaOperandKind::None; }
    bool isScalar() const { return kind == RdnaOperandKind::Scalar; }
    bool isVector() const { return kind == RdnaOperandKind::Vector; }
    bool isConstant() const { return kind == RdnaOperandKind::Constant; }
    bool operator==(const RdnaOperand&) const = default;
};

} // namespace wavelift
