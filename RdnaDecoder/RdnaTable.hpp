// The instruction tables: which opcodes a target has, where their fields lie, and how to encode one.
#pragma once

#include "RdnaDecoder/RdnaInstruction.hpp"

#include <vector>

namespace wavelift {

/// A named run of bits in an encoding. A register field's value is a source code: scalar codes as the target numbers
/// them, 255 for the literal, 256 + n for VGPR n. A 16-bit VGPR in VOP1, VOP2 or VOPC has bit 7 set for .h on gfx11 on.
enum class RdnaField : u8 {
#define RDNA_FIELD(name) name,
#include "RdnaDecoder/Generated/Fields.def"
#undef RDNA_FIELD
    Count
};

struct RdnaFieldValues {
    std::array<u32, static_cast<size_t>(RdnaField::Count)> values{};

    u32& operator[](RdnaField field) { return values[static_cast<size_t>(field)]; }
    u32 operator[](RdnaField field) const { return values[static_cast<size_t>(field)]; }
};

/// The extra dword that a vector ALU instruction may carry.
enum class RdnaForm : u8 { Plain, Dpp16, Dpp8, Sdwa };

/// Where in RdnaInstruction an operand goes.
enum class RdnaRole : u8 {
    Dst0,
    Dst1,
    Src0,
    Src1,
    Src2,
    Src3,
    Address,
    Data,
    Data2,
    Base,
    ScalarOffset,
    Sampler,
    ScaleA,
    ScaleB
};

/// What an operand's field may name.
enum class RdnaOperandClass : u8 {
    Vector,           // a VGPR
    ScalarRegister,   // a scalar register or NULL
    Scalar,           // any source but a VGPR
    VectorOrConstant, // a VGPR or an inline constant
    Any,
    Immediate, // the field is the value
    Vcc,       // these three have no field of their own
    Exec,
    Accumulator,
};

struct RdnaSlot {
    RdnaRole role;
    RdnaField field;
    RdnaOperandClass operandClass;
    RdnaType type;
    u8 dwords; // in wave32; addresses, tfe and image data depend on other fields too
    u8 dwordsInWave64;
};

/// The modifiers a row allows, and what sets it apart from the rest of its encoding.
enum class RdnaTrait : u8 {
#define RDNA_TRAIT(name) name,
#include "RdnaDecoder/Generated/Traits.def"
#undef RDNA_TRAIT
};

/// One opcode in one encoding, shared by the targets that agree on it. A VOPD row is one half.
struct RdnaRow {
    RdnaOpcode opcode;
    RdnaEncoding encoding;
    u16 code;            // the encoding's opcode number
    u16 instructionSets; // a bit for each RdnaTarget::instructionSet
    u16 layout;          // these two are read through the functions below
    u16 spelling;

    std::string_view mnemonic() const;
    std::span<const RdnaSlot> slots() const;
    bool has(RdnaTrait trait) const;
    bool allows(RdnaForm form) const;
};

/// The target's rows, by encoding and then by code.
std::vector<const RdnaRow*> rowsOf(const RdnaTarget& target);

/// How many bits the field has in this encoding and form; 0 if it has no such field.
unsigned fieldBits(const RdnaTarget& target, RdnaEncoding encoding, RdnaForm form, RdnaField field);

/// Packs the values, each cut to its field, and appends Literal (and LiteralHigh) if the instruction reads one. Values
/// are not checked: decode the result to learn whether it is valid.
std::vector<u8> encode(const RdnaTarget& target, const RdnaRow& row, RdnaFieldValues values,
                       RdnaForm form = RdnaForm::Plain);

/// A VOPD or VOPD3. `x` must have RdnaTrait::DualX and `y` DualY; y's operands are in the fields that end in Y.
std::vector<u8> encodeDual(const RdnaTarget& target, const RdnaRow& x, const RdnaRow& y, RdnaFieldValues values);

} // namespace wavelift
