// Vector integer and bit instructions.
#include "Interpreter/IntegerBits.hpp"
#include "Interpreter/LaneOperation.hpp"
#include "Interpreter/PackedFields.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

u32 unsigned24(u32 a) { return a & 0xffffff; }
i32 signed24(u32 a) { return static_cast<i32>(a << 8) >> 8; }

Flagged<u32> addWithCarry(Saturation clamp, u32 a, u32 b, bool carryIn) {
    const u32 partial = a + b;
    const u32 sum = partial + u32{carryIn};
    const bool carry = (partial < a) | (sum < partial);
    return {clamp.enabled && carry ? ~0U : sum, carry};
}

Flagged<u32> subtractWithBorrow(Saturation clamp, u32 a, u32 b, bool borrowIn) {
    const u32 partial = a - b;
    const bool borrow = (a < b) | (partial < u32{borrowIn});
    return {clamp.enabled && borrow ? 0 : partial - u32{borrowIn}, borrow};
}

// The flag is bit 64 of the 65-bit sum.
Flagged<u64> addWide(Saturation clamp, u64 a, u64 b) {
    const u64 sum = a + b;
    return {clamp.enabled && sum < b ? ~u64{0} : sum, sum < b};
}

Flagged<i64> addWide(Saturation clamp, i64 a, i64 b) {
    const auto sum = static_cast<i64>(static_cast<u64>(a) + b);
    const bool overflows = ((sum ^ a) & (sum ^ b)) < 0;
    const i64 limit = b < 0 ? INT64_MIN : INT64_MAX;
    return {clamp.enabled && overflows ? limit : sum, (sum < 0) != overflows};
}

/// Where gfx1250's instructions take the clamp bit to mean this.
template <class T>
T rectified(Saturation clamp, T a) {
    return clamp.enabled ? std::max<T>(a, 0) : a;
}

template <class T, bool greatest>
constexpr auto addThenPick = [](Saturation clamp, T a, T b, T c) {
    const T sum = Saturation{true}.to<T>(i64{a} + b);
    return rectified(clamp, greatest ? std::max(sum, c) : std::min(sum, c));
};

template <class T>
T median(T a, T b, T c) {
    return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

u32 byteOf(u64 value, unsigned index) { return (value >> (8 * index)) & 0xff; }

u32 distance(u32 a, u32 b) { return std::max(a, b) - std::min(a, b); }

/// When masked, reference bytes of zero do not count.
template <bool masked>
u64 byteDistances(u32 a, u32 reference) {
    u32 sum = 0;
    for (unsigned index = 0; index < 4; ++index)
        if (!masked || byteOf(reference, index) != 0) sum += distance(byteOf(a, index), byteOf(reference, index));
    return sum;
}

template <bool masked>
u64 quadDistances(Saturation clamp, u64 a, u32 reference, u64 sums) {
    u64 result = 0;
    for (unsigned index = 0; index < 4; ++index) {
        const u64 sum = byteDistances<masked>(a >> (8 * index), reference) + bitField(sums, 16 * index, 16);
        result |= u64{clamp.to<u16>(sum)} << (16 * index);
    }
    return result;
}

/// The one lane-wise instruction with 128-bit operands.
void wideQuadDistances(Wave& wave, const Step& step) {
    const RdnaOperand& sums = step.inst.src[2];
    forEachPass(wave, step, [&](Pass pass) {
        std::array<LaneValues, 2> storage;
        const Source<u64> a(wave, step, 0, pass, storage[0]);
        const Source<u32> reference(wave, step, 1, pass, storage[1]);
        std::array<Lanes, 4> results;
        for (u32 index = 0; index < 4; ++index)
            for (u32 lane = 0; lane < passLanes; ++lane)
                results[index][lane] =
                    Saturation{step.inst.clamp}.to<u32>(byteDistances<true>(a[lane] >> (8 * index), reference[lane]) +
                                                        wave.row(sums, index)[pass.first + lane]);
        for (u32 index = 0; index < 4; ++index) writeResult(wave, step, index, pass, results[index]);
    });
}

u32 permuteBytes(u32 high, u32 low, u32 selectors) {
    u32 result = 0;
    for (unsigned index = 0; index < 4; ++index) {
        const u32 selector = byteOf(selectors, index);
        const u32 copied = ((selector < 4 ? low : high) >> (8 * (selector % 4))) & 0xff;
        const u32 sign = ((selector < 10 ? low : high) >> (16 * (selector % 2) + 15)) & 1;
        const u32 filled = selector < 12 ? sign * 0xff : (selector == 12 ? 0 : 0xff);
        result |= (selector < 8 ? copied : filled) << (8 * index);
    }
    return result;
}

u32 lookUpBits(u32 table, u32 a, u32 b, u32 c) {
    u32 result = 0;
    for (u32 row = 0; row < 8; ++row) {
        const u32 matches = ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
        result |= hasLane(table, row) ? matches : 0;
    }
    return result;
}

/// Sixteen indices into a table of sixteen fields, whose width is the row's parameter.
void lookUpFields(Wave& wave, const Step& step) {
    const RdnaInstruction& inst = step.inst;
    forEachPass(wave, step, [&](Pass pass) {
        PackedFields table = fieldsOf(wave, inst.src[1], pass);
        table.append(wave, inst.src[0], pass);
        std::array<Lanes, 16> entries;
        for (u32 index = 0; index < entries.size(); ++index) entries[index] = table.get(index, step.parameter);
        const PackedFields indices = fieldsOf(wave, inst.src[2], pass);
        PackedFields result;
        for (u32 index = 0; index < entries.size(); ++index) {
            const Lanes chosen = indices.get(index, 4);
            result.set(index, step.parameter, eachLane([&](u32 lane) { return entries[chosen[lane]][lane]; }));
        }
        result.write(wave, inst.dst[0], pass);
    });
}

u32 funnelRight(u32 high, u32 low, u32 distance) { return low >> distance | high << 1 << (31 - distance); }

void addSums(LaneRows row) {
    row({V_ADD_NC_U32}, [](Saturation clamp, u32 a, u32 b) { return addWithCarry(clamp, a, b, false).value; });
    row({V_SUB_NC_U32}, [](Saturation clamp, u32 a, u32 b) { return subtractWithBorrow(clamp, a, b, false).value; });
    row({V_SUBREV_NC_U32}, [](Saturation clamp, u32 a, u32 b) { return subtractWithBorrow(clamp, b, a, false).value; });
    row({V_ADD_NC_I32}, [](Saturation clamp, i32 a, i32 b) { return clamp.to<i32>(i64{a} + b); });
    row({V_SUB_NC_I32}, [](Saturation clamp, i32 a, i32 b) { return clamp.to<i32>(i64{a} - b); });
    row({V_ADD_NC_U16}, [](Saturation clamp, u16 a, u16 b) { return clamp.to<u16>(a + b); });
    row({V_SUB_NC_U16}, [](Saturation clamp, u16 a, u16 b) { return clamp.to<u16>(a - b); });
    row({V_ADD_NC_I16}, [](Saturation clamp, i16 a, i16 b) { return clamp.to<i16>(a + b); });
    row({V_SUB_NC_I16}, [](Saturation clamp, i16 a, i16 b) { return clamp.to<i16>(a - b); });

    row({V_ADD_CO_U32}, [](Saturation clamp, u32 a, u32 b) { return addWithCarry(clamp, a, b, false); });
    row({V_SUB_CO_U32}, [](Saturation clamp, u32 a, u32 b) { return subtractWithBorrow(clamp, a, b, false); });
    row({V_SUBREV_CO_U32}, [](Saturation clamp, u32 a, u32 b) { return subtractWithBorrow(clamp, b, a, false); });
    row({V_ADD_CO_CI_U32}, [](Saturation clamp, u32 a, u32 b, bool c) { return addWithCarry(clamp, a, b, c); });
    row({V_SUB_CO_CI_U32}, [](Saturation clamp, u32 a, u32 b, bool c) { return subtractWithBorrow(clamp, a, b, c); });
    row({V_SUBREV_CO_CI_U32},
        [](Saturation clamp, u32 a, u32 b, bool c) { return subtractWithBorrow(clamp, b, a, c); });

    row({V_ADD3_U32}, [](u32 a, u32 b, u32 c) { return a + b + c; });
    row({V_XAD_U32}, [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
    row({V_LSHL_ADD_U32}, [](u32 a, u32 b, u32 c) { return shiftLeft(a, b) + c; });
    row({V_ADD_LSHL_U32}, [](u32 a, u32 b, u32 c) { return shiftLeft(a + b, c); });

    row({V_ADD_NC_U64}, [](Saturation clamp, u64 a, u64 b) { return addWide(clamp, a, b).value; });
    row({V_SUB_NC_U64}, [](Saturation clamp, u64 a, u64 b) { return clamp.enabled && a < b ? 0 : a - b; });
    // A distance above 4 counts as none.
    row({V_LSHL_ADD_U64}, [](u64 a, u32 b, u64 c) { return (a << (b % 8 > 4 ? 0 : b % 8)) + c; });
}

void addProducts(LaneRows row) {
    row({V_MUL_LO_U16}, [](u16 a, u16 b) { return static_cast<u16>(u32{a} * b); });
    row({V_MUL_LO_U32, V_MUL_LO_I32}, [](u32 a, u32 b) { return a * b; });
    row({V_MUL_HI_U32}, [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); });
    row({V_MUL_HI_I32}, [](i32 a, i32 b) { return static_cast<i32>(i64{a} * b >> 32); });
    row({V_MUL_HI_U32_U24}, [](u32 a, u32 b) { return static_cast<u32>(u64{unsigned24(a)} * unsigned24(b) >> 32); });
    row({V_MUL_HI_I32_I24}, [](u32 a, u32 b) { return static_cast<i32>(i64{signed24(a)} * signed24(b) >> 32); });
    row({V_MUL_U32_U24},
        [](Saturation clamp, u32 a, u32 b) { return clamp.to<u32>(i64{unsigned24(a)} * unsigned24(b)); });
    row({V_MUL_I32_I24}, [](Saturation clamp, u32 a, u32 b) { return clamp.to<i32>(i64{signed24(a)} * signed24(b)); });

    row({V_MAD_U16}, [](Saturation clamp, u16 a, u16 b, u16 c) { return clamp.to<u16>(u32{a} * b + c); });
    row({V_MAD_I16}, [](Saturation clamp, i16 a, i16 b, i16 c) { return clamp.to<i16>(a * b + c); });
    row({V_MAD_U32_U16}, [](Saturation clamp, u16 a, u16 b, u32 c) { return clamp.to<u32>(i64{a} * b + c); });
    row({V_MAD_I32_I16}, [](Saturation clamp, i16 a, i16 b, i32 c) { return clamp.to<i32>(i64{a} * b + c); });
    row({V_MAD_U32_U24},
        [](Saturation clamp, u32 a, u32 b, u32 c) { return clamp.to<u32>(i64{unsigned24(a)} * unsigned24(b) + c); });
    row({V_MAD_I32_I24},
        [](Saturation clamp, u32 a, u32 b, i32 c) { return clamp.to<i32>(i64{signed24(a)} * signed24(b) + c); });

    row({V_MAD_U32}, [](u32 a, u32 b, u32 c) { return a * b + c; });
    row({V_MUL_U64}, [](u64 a, u64 b) { return a * b; });
    row({V_MAD_CO_U64_U32}, [](Saturation clamp, u32 a, u32 b, u64 c) { return addWide(clamp, u64{a} * b, c); });
    row({V_MAD_CO_I64_I32}, [](Saturation clamp, i32 a, i32 b, i64 c) { return addWide(clamp, i64{a} * b, c); });
    row({V_MAD_NC_U64_U32}, [](Saturation clamp, u32 a, u32 b, u64 c) { return addWide(clamp, u64{a} * b, c).value; });
    row({V_MAD_NC_I64_I32}, [](Saturation clamp, i32 a, i32 b, i64 c) { return addWide(clamp, i64{a} * b, c).value; });
}

template <class T>
void addOrdering(LaneRows row, RdnaOpcode min, RdnaOpcode max, RdnaOpcode min3, RdnaOpcode max3, RdnaOpcode med3) {
    row({min}, [](T a, T b) { return std::min(a, b); });
    row({max}, [](T a, T b) { return std::max(a, b); });
    row({min3}, [](T a, T b, T c) { return std::min(std::min(a, b), c); });
    row({max3}, [](T a, T b, T c) { return std::max(std::max(a, b), c); });
    row({med3}, [](T a, T b, T c) { return median(a, b, c); });
}

void addOrderings(LaneRows row) {
    addOrdering<u16>(row, V_MIN_U16, V_MAX_U16, V_MIN3_U16, V_MAX3_U16, V_MED3_U16);
    addOrdering<i16>(row, V_MIN_I16, V_MAX_I16, V_MIN3_I16, V_MAX3_I16, V_MED3_I16);
    addOrdering<u32>(row, V_MIN_U32, V_MAX_U32, V_MIN3_U32, V_MAX3_U32, V_MED3_U32);
    addOrdering<i32>(row, V_MIN_I32, V_MAX_I32, V_MIN3_I32, V_MAX3_I32, V_MED3_I32);
    row({V_MINMAX_U32}, [](u32 a, u32 b, u32 c) { return std::max(std::min(a, b), c); });
    row({V_MINMAX_I32}, [](i32 a, i32 b, i32 c) { return std::max(std::min(a, b), c); });
    row({V_MAXMIN_U32}, [](u32 a, u32 b, u32 c) { return std::min(std::max(a, b), c); });
    row({V_MAXMIN_I32}, [](i32 a, i32 b, i32 c) { return std::min(std::max(a, b), c); });
    row({V_MIN_U64}, [](u64 a, u64 b) { return std::min(a, b); });
    row({V_MAX_U64}, [](u64 a, u64 b) { return std::max(a, b); });
    row({V_MIN_I64}, [](i64 a, i64 b) { return std::min(a, b); });
    row({V_MAX_I64}, [](i64 a, i64 b) { return std::max(a, b); });

    row({V_ADD_MIN_U32}, addThenPick<u32, false>);
    row({V_ADD_MAX_U32}, addThenPick<u32, true>);
    row({V_ADD_MIN_I32}, addThenPick<i32, false>);
    row({V_ADD_MAX_I32}, addThenPick<i32, true>);
    row.packed({V_PK_ADD_MIN_U16}, addThenPick<u16, false>);
    row.packed({V_PK_ADD_MAX_U16}, addThenPick<u16, true>);
    row.packed({V_PK_ADD_MIN_I16}, addThenPick<i16, false>);
    row.packed({V_PK_ADD_MAX_I16}, addThenPick<i16, true>);
    row.packed({V_PK_MIN3_I16},
               [](Saturation clamp, i16 a, i16 b, i16 c) { return rectified(clamp, std::min(std::min(a, b), c)); });
    row.packed({V_PK_MAX3_I16},
               [](Saturation clamp, i16 a, i16 b, i16 c) { return rectified(clamp, std::max(std::max(a, b), c)); });
}

// The 16-bit forms share a row where the destination's field drops the high half.
void addBitwise(LaneRows row) {
    row({V_MOV_B32, V_MOV_B16}, [](u32 a) { return a; });
    row({V_MOV_B64}, [](u64 a) { return a; });
    row({V_CNDMASK_B32, V_CNDMASK_B16}, [](u32 a, u32 b, bool second) { return second ? b : a; });
    row({V_NOT_B32, V_NOT_B16}, [](u32 a) { return ~a; });
    row({V_AND_B32, V_AND_B16}, [](u32 a, u32 b) { return a & b; });
    row({V_OR_B32, V_OR_B16}, [](u32 a, u32 b) { return a | b; });
    row({V_XOR_B32, V_XOR_B16}, [](u32 a, u32 b) { return a ^ b; });
    row({V_XNOR_B32}, [](u32 a, u32 b) { return ~(a ^ b); });
    row({V_OR3_B32}, [](u32 a, u32 b, u32 c) { return a | b | c; });
    row({V_XOR3_B32}, [](u32 a, u32 b, u32 c) { return a ^ b ^ c; });
    row({V_AND_OR_B32}, [](u32 a, u32 b, u32 c) { return (a & b) | c; });
    row({V_BITOP3_B32, V_BITOP3_B16, V_BITOP2_B32},
        [](const Step& step, u32 a, u32 b, u32 c) { return lookUpBits(step.inst.truthTable, a, b, c); });
    row({V_LSHL_OR_B32}, [](u32 a, u32 b, u32 c) { return shiftLeft(a, b) | c; });

    row({V_LSHLREV_B16}, [](u16 distance, u16 a) { return shiftLeft(a, distance); });
    row({V_LSHLREV_B32}, [](u32 distance, u32 a) { return shiftLeft(a, distance); });
    row({V_LSHLREV_B64}, [](u32 distance, u64 a) { return shiftLeft(a, distance); });
    row({V_LSHRREV_B16}, [](u16 distance, u16 a) { return shiftRight(a, distance); });
    row({V_LSHRREV_B32}, [](u32 distance, u32 a) { return shiftRight(a, distance); });
    row({V_LSHRREV_B64}, [](u32 distance, u64 a) { return shiftRight(a, distance); });
    row({V_ASHRREV_I16}, [](u16 distance, i16 a) { return shiftRight(a, distance); });
    row({V_ASHRREV_I32}, [](u32 distance, i32 a) { return shiftRight(a, distance); });
    row({V_ASHRREV_I64}, [](u32 distance, i64 a) { return shiftRight(a, distance); });
    row({V_ALIGNBIT_B32}, [](u32 high, u32 low, u32 bits) { return funnelRight(high, low, bits % 32); });
    row({V_ALIGNBYTE_B32}, [](u32 high, u32 low, u32 bytes) { return funnelRight(high, low, 8 * (bytes % 4)); });

    row({V_BFE_U32}, [](u32 a, u32 offset, u32 width) { return extractField(a, offset, width % 32); });
    row({V_BFE_I32}, [](i32 a, u32 offset, u32 width) { return extractField(a, offset, width % 32); });
    row({V_BFI_B32}, [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
    row({V_BFM_B32}, [](u32 width, u32 offset) { return fieldMask<u32>(width, offset); });
    row({V_BFREV_B32}, [](u32 a) { return reverseBits(a); });
    row({V_BCNT_U32_B32}, [](u32 a, u32 b) { return std::popcount(a) + b; });
    row({V_CLZ_I32_U32}, [](u32 a) { return leadingZeros(a); });
    row({V_CTZ_I32_B32}, [](u32 a) { return trailingZeros(a); });
    row({V_CLS_I32}, [](i32 a) { return leadingSignBits(a); });
    row({V_PERM_B32}, [](u32 high, u32 low, u32 selectors) { return permuteBytes(high, low, selectors); });
    row.table.add({V_PERM_PK16_B4_U4}, lookUpFields, 4);
    row.table.add({V_PERM_PK16_B6_U4}, lookUpFields, 6);
    row.table.add({V_PERM_PK16_B8_U4}, lookUpFields, 8);
}

void addPixelSums(LaneRows row) {
    row({V_SAD_U8},
        [](Saturation clamp, u32 a, u32 b, u32 c) { return clamp.to<u32>(byteDistances<false>(a, b) + c); });
    row({V_MSAD_U8},
        [](Saturation clamp, u32 a, u32 b, u32 c) { return clamp.to<u32>(byteDistances<true>(a, b) + c); });
    row({V_SAD_HI_U8},
        [](Saturation clamp, u32 a, u32 b, u32 c) { return clamp.to<u32>((byteDistances<false>(a, b) << 16) + c); });
    row({V_SAD_U16}, [](Saturation clamp, u32 a, u32 b, u32 c) {
        return clamp.to<u32>(u64{c} + distance(a & 0xffff, b & 0xffff) + distance(a >> 16, b >> 16));
    });
    row({V_SAD_U32}, [](Saturation clamp, u32 a, u32 b, u32 c) { return clamp.to<u32>(u64{c} + distance(a, b)); });
    row({V_QSAD_PK_U16_U8}, [](Saturation clamp, u64 a, u32 b, u64 c) { return quadDistances<false>(clamp, a, b, c); });
    row({V_MQSAD_PK_U16_U8}, [](Saturation clamp, u64 a, u32 b, u64 c) { return quadDistances<true>(clamp, a, b, c); });
    row.table.add({V_MQSAD_U32_U8}, wideQuadDistances);
    row({V_LERP_U8}, [](u32 a, u32 b, u32 roundUp) {
        u32 result = 0;
        for (unsigned index = 0; index < 4; ++index)
            result |= (byteOf(a, index) + byteOf(b, index) + (byteOf(roundUp, index) & 1)) / 2 << (8 * index);
        return result;
    });
}

} // namespace

void addVectorInteger(OpcodeTable& table) {
    addSums({table});
    addProducts({table});
    addOrderings({table});
    addBitwise({table});
    addPixelSums({table});
}

} // namespace wavelift::interpreter
