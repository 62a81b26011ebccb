// Scalar integer and bit instructions.
//
// A formula's parameters say how to read the sources; after them may come `bool` for SCC and Old for the destination.
// It returns the result, or Flagged to set SCC too, or `bool` to set only SCC.
#include "Interpreter/IntegerBits.hpp"
#include "Interpreter/Operands.hpp"

#include <utility>

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

struct Old {
    u64 value;
};

template <class T>
T readArgument(const Wave& wave, const RdnaInstruction& inst, size_t index) {
    if constexpr (std::is_same_v<T, bool>)
        return wave.state.scc != 0;
    else if constexpr (std::is_same_v<T, Old>)
        return {readScalar<u64>(wave, inst.dst[0])};
    else
        return readScalar<T>(wave, inst.src[index]);
}

template <class Formula, class Result, class... Arguments>
Handler handlerOf(Result (Formula::*)(Arguments...) const) {
    return [](Wave& wave, const Step& step) {
        const Result result = [&]<size_t... index>(std::index_sequence<index...>) {
            return Formula{}(readArgument<Arguments>(wave, step.inst, index)...);
        }(std::index_sequence_for<Arguments...>{});

        if constexpr (std::is_same_v<Result, bool>) {
            wave.state.scc = result;
        } else if constexpr (std::integral<Result>) {
            writeScalar(wave, step.inst.dst[0], result);
        } else {
            writeScalar(wave, step.inst.dst[0], result.value);
            wave.state.scc = result.flag;
        }
    };
}

struct ScalarRows {
    OpcodeTable& table;

    template <class Formula>
    void operator()(Opcodes opcodes, Formula, u32 parameter = 0) const {
        table.add(opcodes, handlerOf(&Formula::operator()), parameter);
    }
};

template <class T>
Flagged<T> nonZero(T value) {
    return {value, value != 0};
}

Flagged<u32> withCarry(u64 exact) { return {static_cast<u32>(exact), exact >> 32 != 0}; }

Flagged<i32> withOverflow(i64 exact) { return {static_cast<i32>(exact), exact != static_cast<i32>(exact)}; }

Flagged<u32> absolute(u32 a) { return nonZero(static_cast<i32>(a) < 0 ? -a : a); }

/// The lowest bit of each group of four says whether any bit of the group is set.
u64 quadsInUse(u64 a) { return (a | a >> 1 | a >> 2 | a >> 3) & 0x1111'1111'1111'1111; }

template <class T>
void maximum(Wave& wave, const Step& step) {
    const T a = readScalar<T>(wave, step.inst.src[0]);
    const T b = readScalar<T>(wave, step.inst.src[1]);
    writeScalar(wave, step.inst.dst[0], std::max(a, b));
    // The manuals differ on a tie.
    wave.state.scc = wave.generation >= RdnaGeneration::Rdna3 ? a >= b : a > b;
}

enum class Saved : u32 { OldExec, NewExec };

template <class T, class Formula>
void changeExec(Wave& wave, const Step& step) {
    const RdnaOperand exec{.index = ScalarIndex::execLo, .kind = RdnaOperandKind::Scalar, .dwords = sizeof(T) / 4};
    const T old = readScalar<T>(wave, exec);
    const T changed = Formula{}(readScalar<T>(wave, step.inst.src[0]), old);
    writeScalar(wave, exec, changed);
    writeScalar(wave, step.inst.dst[0], static_cast<Saved>(step.parameter) == Saved::OldExec ? old : changed);
    wave.state.scc = changed != 0;
}

void addArithmetic(ScalarRows row) {
    row({S_ADD_CO_U32}, [](u32 a, u32 b) { return withCarry(u64{a} + b); });
    row({S_SUB_CO_U32}, [](u32 a, u32 b) { return withCarry(u64{a} - b); });
    row({S_ADD_CO_CI_U32}, [](u32 a, u32 b, bool carry) { return withCarry(u64{a} + b + carry); });
    row({S_SUB_CO_CI_U32}, [](u32 a, u32 b, bool borrow) { return withCarry(u64{a} - b - borrow); });
    row({S_ADD_CO_I32, S_ADDK_CO_I32}, [](i32 a, i32 b) { return withOverflow(i64{a} + b); });
    row({S_SUB_CO_I32}, [](i32 a, i32 b) { return withOverflow(i64{a} - b); });
    row({S_ADD_NC_U64}, [](u64 a, u64 b) { return a + b; });
    row({S_SUB_NC_U64}, [](u64 a, u64 b) { return a - b; });
    row({S_LSHL1_ADD_U32}, [](u32 a, u32 b) { return withCarry((u64{a} << 1) + b); });
    row({S_LSHL2_ADD_U32}, [](u32 a, u32 b) { return withCarry((u64{a} << 2) + b); });
    row({S_LSHL3_ADD_U32}, [](u32 a, u32 b) { return withCarry((u64{a} << 3) + b); });
    row({S_LSHL4_ADD_U32}, [](u32 a, u32 b) { return withCarry((u64{a} << 4) + b); });
    row({S_MUL_I32, S_MULK_I32}, [](u32 a, u32 b) { return a * b; });
    row({S_MUL_U64}, [](u64 a, u64 b) { return a * b; });
    row({S_MUL_HI_U32}, [](u32 a, u32 b) { return u64{a} * b >> 32; });
    row({S_MUL_HI_I32}, [](i32 a, i32 b) { return i64{a} * b >> 32; });
    row({S_ABS_I32}, [](u32 a) { return absolute(a); });
    row({S_ABSDIFF_I32}, [](u32 a, u32 b) { return absolute(a - b); });
    row({S_MIN_I32}, [](i32 a, i32 b) { return Flagged<i32>{std::min(a, b), a < b}; });
    row({S_MIN_U32}, [](u32 a, u32 b) { return Flagged<u32>{std::min(a, b), a < b}; });
    row.table.add({S_MAX_I32}, maximum<i32>);
    row.table.add({S_MAX_U32}, maximum<u32>);
}

void addFields(ScalarRows row) {
    row({S_MOVK_I32}, [](i16 a) { return i32{a}; });
    row({S_CMOVK_I32}, [](i16 a, bool scc, Old old) { return scc ? i32{a} : static_cast<i32>(old.value); });
    row({S_SEXT_I32_I8}, [](i8 a) { return i32{a}; });
    row({S_SEXT_I32_I16}, [](i16 a) { return i32{a}; });
    row({S_PACK_LL_B32_B16}, [](u32 a, u32 b) { return packHalves(a, b); });
    row({S_PACK_LH_B32_B16}, [](u32 a, u32 b) { return packHalves(a, b >> 16); });
    row({S_PACK_HL_B32_B16}, [](u32 a, u32 b) { return packHalves(a >> 16, b); });
    row({S_PACK_HH_B32_B16}, [](u32 a, u32 b) { return packHalves(a >> 16, b >> 16); });
    row({S_BITREPLICATE_B64_B32}, [](u32 a) {
        u64 doubled = 0;
        forEachLane(a, [&](u32 bit) { doubled |= u64{3} << (2 * bit); });
        return doubled;
    });
}

/// The opcodes that come in 32 and 64 bits.
template <class T>
void addBitwise(ScalarRows row) {
    using Signed = std::make_signed_t<T>;
    const auto sized = [&](RdnaOpcode narrow, RdnaOpcode wide, auto formula) {
        row({sizeof(T) == 4 ? narrow : wide}, formula);
    };
    sized(S_MOV_B32, S_MOV_B64, [](T a) { return a; });
    sized(S_CMOV_B32, S_CMOV_B64, [](T a, bool scc, Old old) { return scc ? a : static_cast<T>(old.value); });
    sized(S_CSELECT_B32, S_CSELECT_B64, [](T a, T b, bool scc) { return scc ? a : b; });
    sized(S_NOT_B32, S_NOT_B64, [](T a) { return nonZero(~a); });
    sized(S_AND_B32, S_AND_B64, [](T a, T b) { return nonZero(a & b); });
    sized(S_OR_B32, S_OR_B64, [](T a, T b) { return nonZero(a | b); });
    sized(S_XOR_B32, S_XOR_B64, [](T a, T b) { return nonZero(a ^ b); });
    sized(S_NAND_B32, S_NAND_B64, [](T a, T b) { return nonZero(~(a & b)); });
    sized(S_NOR_B32, S_NOR_B64, [](T a, T b) { return nonZero(~(a | b)); });
    sized(S_XNOR_B32, S_XNOR_B64, [](T a, T b) { return nonZero(~(a ^ b)); });
    sized(S_AND_NOT1_B32, S_AND_NOT1_B64, [](T a, T b) { return nonZero(a & ~b); });
    sized(S_OR_NOT1_B32, S_OR_NOT1_B64, [](T a, T b) { return nonZero(a | ~b); });

    sized(S_LSHL_B32, S_LSHL_B64, [](T a, u32 distance) { return nonZero(shiftLeft(a, distance)); });
    sized(S_LSHR_B32, S_LSHR_B64, [](T a, u32 distance) { return nonZero(shiftRight(a, distance)); });
    sized(S_ASHR_I32, S_ASHR_I64, [](Signed a, u32 distance) { return nonZero(shiftRight(a, distance)); });
    sized(S_BFE_U32, S_BFE_U64, [](T a, u32 b) { return nonZero(extractField(a, b, bitField(b, 16, 7))); });
    sized(S_BFE_I32, S_BFE_I64, [](Signed a, u32 b) { return nonZero(extractField(a, b, bitField(b, 16, 7))); });
    sized(S_BFM_B32, S_BFM_B64, [](u32 width, u32 offset) { return fieldMask<T>(width, offset); });
    sized(S_BREV_B32, S_BREV_B64, [](T a) { return reverseBits(a); });

    sized(S_BITSET0_B32, S_BITSET0_B64, [](u32 bit, Old old) { return old.value & ~shiftLeft<T>(1, bit); });
    sized(S_BITSET1_B32, S_BITSET1_B64, [](u32 bit, Old old) { return old.value | shiftLeft<T>(1, bit); });
    sized(S_BITCMP0_B32, S_BITCMP0_B64, [](T a, u32 bit) { return (shiftRight(a, bit) & 1) == 0; });
    sized(S_BITCMP1_B32, S_BITCMP1_B64, [](T a, u32 bit) { return (shiftRight(a, bit) & 1) != 0; });
    sized(S_BCNT0_I32_B32, S_BCNT0_I32_B64, [](T a) { return nonZero(std::popcount(~a)); });
    sized(S_BCNT1_I32_B32, S_BCNT1_I32_B64, [](T a) { return nonZero(std::popcount(a)); });
    sized(S_FF0_I32_B32, S_FF0_I32_B64, [](T a) { return trailingZeros(~a); });
    sized(S_CTZ_I32_B32, S_CTZ_I32_B64, [](T a) { return trailingZeros(a); });
    sized(S_CLZ_I32_U32, S_CLZ_I32_U64, [](T a) { return leadingZeros(a); });
    sized(S_CLS_I32, S_CLS_I32_I64, [](Signed a) { return leadingSignBits(a); });

    sized(S_WQM_B32, S_WQM_B64, [](T a) { return nonZero(quadsInUse(a) * 0xf); });
    sized(S_QUADMASK_B32, S_QUADMASK_B64, [](T a) {
        u64 quads = 0;
        forEachLane(quadsInUse(a), [&](u32 bit) { quads |= u64{1} << (bit / 4); });
        return nonZero(quads);
    });
}

void addExecChanges(OpcodeTable& table) {
    const auto row = [&]<class Formula>(RdnaOpcode narrow, RdnaOpcode wide, Formula, Saved saved = Saved::OldExec) {
        table.add({narrow}, changeExec<u32, Formula>, static_cast<u32>(saved));
        table.add({wide}, changeExec<u64, Formula>, static_cast<u32>(saved));
    };
    const auto andNot0 = [](u64 a, u64 exec) { return ~a & exec; };
    const auto andNot1 = [](u64 a, u64 exec) { return a & ~exec; };
    row(S_AND_SAVEEXEC_B32, S_AND_SAVEEXEC_B64, [](u64 a, u64 exec) { return a & exec; });
    row(S_OR_SAVEEXEC_B32, S_OR_SAVEEXEC_B64, [](u64 a, u64 exec) { return a | exec; });
    row(S_XOR_SAVEEXEC_B32, S_XOR_SAVEEXEC_B64, [](u64 a, u64 exec) { return a ^ exec; });
    row(S_NAND_SAVEEXEC_B32, S_NAND_SAVEEXEC_B64, [](u64 a, u64 exec) { return ~(a & exec); });
    row(S_NOR_SAVEEXEC_B32, S_NOR_SAVEEXEC_B64, [](u64 a, u64 exec) { return ~(a | exec); });
    row(S_XNOR_SAVEEXEC_B32, S_XNOR_SAVEEXEC_B64, [](u64 a, u64 exec) { return ~(a ^ exec); });
    row(S_OR_NOT0_SAVEEXEC_B32, S_OR_NOT0_SAVEEXEC_B64, [](u64 a, u64 exec) { return ~a | exec; });
    row(S_OR_NOT1_SAVEEXEC_B32, S_OR_NOT1_SAVEEXEC_B64, [](u64 a, u64 exec) { return a | ~exec; });
    row(S_AND_NOT0_SAVEEXEC_B32, S_AND_NOT0_SAVEEXEC_B64, andNot0);
    row(S_AND_NOT1_SAVEEXEC_B32, S_AND_NOT1_SAVEEXEC_B64, andNot1);
    row(S_AND_NOT0_WREXEC_B32, S_AND_NOT0_WREXEC_B64, andNot0, Saved::NewExec);
    row(S_AND_NOT1_WREXEC_B32, S_AND_NOT1_WREXEC_B64, andNot1, Saved::NewExec);
}

} // namespace

void addScalarInteger(OpcodeTable& table) {
    addArithmetic({table});
    addFields({table});
    addBitwise<u32>({table});
    addBitwise<u64>({table});
    addExecChanges(table);
}

} // namespace wavelift::interpreter
