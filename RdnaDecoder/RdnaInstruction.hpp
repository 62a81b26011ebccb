// A decoded instruction. Implicit operands are explicit, so that an engine needs no code per encoding.
//
// Where each family's operands are:
//   ALU         dst[0] = D; src[0..2] = S0, S1, S2 in the manual's order (the *rev opcodes are not swapped).
//               SCC, and the EXEC of s_*_saveexec, are not listed. An opcode that also reads its destination (s_cmov,
//               s_bitset, v_writelane, v_swap, v_swmmac) reads dst[0].
//     carry     dst[1] = carry out, or the mask of v_div_scale and v_mad_co_*; src[2] = carry in, or v_cndmask's mask.
//     fmac      (mac, dot*acc, dot*c, s_fmac too) src[2] = the destination's register and half, without modifiers.
//     fmaak/mk  (madak/mk too) always src[0] * src[1] + src[2]; the literal is src[2] or src[1].
//     div_fmas  src[3] = VCC.
//     fma_mix   each source has type F32 or F16 (or BF16), as op_sel_hi says; mixlo and mixhi select their half of
//     dst[0].
//     *_iu8/iu4 the sources' types are signed or unsigned, as the neg bits say; `negate` is clear.
//     bitop     `truthTable`, indexed by S0 * 4 + S1 * 2 + S2. v_bitop2_b32, a VOPD3 half, has no src[2], which is 0.
//     cvt_scale src[1] = the scales, chosen by `scaleSelect`. cvt_scalef32: the last source is the scale.
//     movrel    the registers before M0 is added; the engine must bound the sum.
//   compare     vector: dst[0] = the lane mask (VCC, an SGPR or Null; EXEC for v_cmpx). Scalar: no destination.
//   SOPK        s_movk, s_cmovk, s_getreg, s_call: dst[0], src[0] = immediate. s_addk, s_mulk: dst[0], src[0] = the
//               same register, src[1] = immediate. s_cmpk, s_setreg, s_waitcnt_*: src[0] = the register (or the literal
//               of s_setreg_imm32), src[1] = immediate. The immediate is sign-extended if its type is I32.
//   SOPP        src[0] = the immediate, if there is one. Branches and s_call have `branchTarget`.
//   permlane    dst[0]; src[0] = data; src[1], src[2] = lane selects; dpp.fetchInactive and dpp.boundControl hold
//               the op_sel bits, with dpp.kind None.
//   WMMA        dst[0] = D; src[0..2] = A, B, C (v_swmmac: A, B, index, with `indexKey`), sized for the wave. A and B
//               have `negate` and `negateHigh`; C has `negate` and `absolute`. With a 16-bit result on gfx11, `select`
//               of D and C names the half of each register; on gfx12 they are packed.
//               gfx1250's formats and block scales are in `matrix`.
//   memory      what is loaded or returned goes to dst[0]; everything else is in `memory`; there is no src.
//               A d16 load of one value has `select` and `fill` on dst[0]; a d16_hi store has Word1 on memory.data.
//     SMEM      base (2 dwords, or a 4-dword descriptor) + scalarOffset + offset. Stores and atomics have data.
//     DS        address, data, data2, gds. `offset` is the 16-bit offset (ds_swizzle's pattern); the two-address
//               opcodes have the 8-bit `offset` and `offset2`, not yet scaled. ds_swizzle's input is `address`.
//     FLAT      address (2 dwords) + offset; on gfx1250, as GLOBAL.
//     GLOBAL    address (2 dwords) + offset, or base (2 dwords) + address (1 dword, unsigned) + offset.
//     SCRATCH   base (1 dword) + address (1 dword) + offset, where either or both may be absent.
//               With `scaleOffset`, a 1-dword address (SMEM: scalarOffset) counts units of the access's size.
//     async     as GLOBAL; `data` is the VGPR that holds the LDS address, for loads and for stores.
//     tensor    src[0..3] = the descriptor's groups, of 4, 8, 4 and 4 dwords; a group that is left out is Null.
//     buffer    base = the descriptor; address = index then offset, as idxen and offen say; scalarOffset; offset.
//     image     base = the descriptor; data; the rest is in `image`.
//               Outside DS, a compare-and-swap has the new value and then the comparand in `data`.
//   export      src[0..3], absent where disabled; the rest is in `graphics`, as for interpolation.
#pragma once

#include "RdnaDecoder/RdnaOpcode.hpp"
#include "RdnaDecoder/RdnaOperand.hpp"
#include "RdnaDecoder/RdnaTarget.hpp"

#include <array>
#include <optional>

namespace wavelift {

struct RdnaRow;

enum class RdnaEncoding : u8 {
    Sop1,
    Sop2,
    Sopc,
    Sopk,
    Sopp,
    Smem,
    Vop1,
    Vop2,
    Vopc,
    Vop3, // VOP3B and VOP3SD too
    Vop3p,
    ScaledMatrix,   // VOP3PX2, with blocks of 32
    ScaledMatrix16, // and of 16
    Vopd3,
    Vopd,
    Vintrp,    // gfx10
    Vinterp,   // gfx11 on
    LdsDirect, // LDSDIR, VDSDIR
    Ds,
    Flat,
    Global,
    Scratch,
    Buffer,      // MUBUF, VBUFFER
    TypedBuffer, // MTBUF, and VBUFFER's tbuffer_*
    Image,       // MIMG, VIMAGE
    Sample,      // VSAMPLE
    Tensor,      // VIMAGE's tensor_*
    Export,
};

constexpr bool isDualEncoding(RdnaEncoding encoding) {
    return encoding == RdnaEncoding::Vopd || encoding == RdnaEncoding::Vopd3;
}
constexpr bool isScaledMatrix(RdnaEncoding encoding) {
    return encoding == RdnaEncoding::ScaledMatrix || encoding == RdnaEncoding::ScaledMatrix16;
}

/// omod.
enum class RdnaOutputScale : u8 { None, Times2, Times4, Half };

enum class RdnaDppKind : u8 {
    None,
    QuadPermute,   // argument: four 2-bit lane selects
    RowShiftLeft,  // argument: 1 to 15; lane i reads i + argument
    RowShiftRight, // lane i reads i - argument
    RowRotateRight,
    RowMirror,
    RowHalfMirror,
    RowShare, // argument: 0 to 15
    RowXorMask,
    Dpp8, // argument: eight 3-bit lane selects; the masks are full and boundControl is set
};

/// Data-parallel lane movement of src[0], which is then a VGPR.
struct RdnaDpp {
    u32 argument = 0;
    RdnaDppKind kind = RdnaDppKind::None;
    u8 rowMask = 0xf;
    u8 bankMask = 0xf;
    bool boundControl = false;
    bool fetchInactive = false;
};

struct RdnaCachePolicy {
    bool glc = false; // these three before gfx12
    bool slc = false;
    bool dlc = false;
    u8 temporalHint = 0; // these two on gfx12
    u8 scope = 0;
    bool nonVolatile = false; // gfx1250
};

struct RdnaMemory {
    RdnaOperand address;      // VGPRs
    RdnaOperand data;         // what is stored, or an atomic's operand
    RdnaOperand data2;        // DS DATA1
    RdnaOperand base;         // scalar base address or descriptor
    RdnaOperand scalarOffset; // absent if NULL
    i32 offset = 0;           // sign-extended where the encoding's is signed
    i32 offset2 = 0;
    u8 format = 0; // typed buffer
    bool offen = false;
    bool idxen = false;
    bool scaleOffset = false;
    bool gds = false;
    bool lds = false;     // the load goes to LDS, and there is no dst[0]
    bool tfe = false;     // dst[0] has one more dword, for the status
    bool returns = false; // an atomic that writes the old value to dst[0]
    RdnaCachePolicy cache;
};

struct RdnaImage {
    struct Registers {
        u16 index = 0;
        u8 dwords = 0;
    };

    RdnaOperand sampler;
    std::array<Registers, 13> addresses{}; // runs of VGPRs which, joined, are the address
    u8 addressCount = 0;
    u8 dmask = 0;
    u8 dim = 0;
    bool unorm = false;
    bool r128 = false;
    bool a16 = false;
    bool d16 = false;
    bool lwe = false;
};

struct RdnaGraphics {
    u8 attribute = 0;
    u8 channel = 0;
    bool highHalf = false; // of the attribute
    u8 waitExport = 0;
    u8 waitVectorDst = 0;
    u8 waitMemorySource = 0;
    u8 exportTarget = 0;
    bool done = false;
    bool compressed = false;
    bool validMask = false;
    bool perRow = false;
};

enum class RdnaMatrixFormat : u8 { Fp8, Bf8, Fp6, Bf6, Fp4 };
enum class RdnaScaleFormat : u8 { E8M0, E5M3, E4M3 };

/// What gfx1250 adds to A or to B.
struct RdnaMatrixInput {
    RdnaOperand scale;         // absent without block scales; 2 dwords for blocks of 16
    RdnaMatrixFormat format{}; // of the *_f8f6f4 and *_f4 opcodes only; the source's `dwords` follows it
    RdnaScaleFormat scaleFormat{};
    bool scaleInHighLanes = false; // 16 to 31
    bool isReused = false;         // a hint
};

/// The second operation of a VOPD or VOPD3.
struct RdnaDualHalf {
    RdnaOpcode opcode{};
    const RdnaRow* row = nullptr;
    RdnaOperand dst;
    std::array<RdnaOperand, 3> src;
};

/// A plain value that points only at static tables.
struct RdnaInstruction {
    u64 pc = 0;
    const RdnaRow* row = nullptr;
    RdnaOpcode opcode{};
    RdnaEncoding encoding{};
    RdnaGeneration generation{};
    u8 waveSize = 32;
    u8 length = 0; // bytes, with any literal
    u8 dstCount = 0;
    u8 srcCount = 0;
    std::array<RdnaOperand, 2> dst;
    std::array<RdnaOperand, 4> src;

    RdnaOutputScale omod = RdnaOutputScale::None;
    bool clamp = false;
    bool sdwa = false; // for the text only: the operands say everything
    u8 indexKey = 0;
    u8 truthTable = 0; // in a VOPD3, Y's
    u8 scaleSelect = 0;
    RdnaDpp dpp;
    std::optional<u64> branchTarget;

    RdnaMemory memory;
    RdnaImage image;
    RdnaGraphics graphics;
    std::array<RdnaMatrixInput, 2> matrix; // A and B
    RdnaDualHalf dual;

    u64 nextPc() const { return pc + length; }

    /// The target's own spelling, without a suffix such as _e32.
    std::string_view mnemonic() const;

    /// For a VOPD, `opcode`, `dst` and `src` are only the X operation. Run both halves(), reading the sources of both
    /// before writing either destination.
    bool isDual() const { return dual.row != nullptr; }

    /// X and Y of a VOPD as ordinary instructions, with this pc and length, for which isDual() is false.
    std::array<RdnaInstruction, 2> halves() const;
};

} // namespace wavelift
