// Instructions on the bytes of a dword: permutes, averages and sums of absolute differences.
#include "Translation/Rules.hpp"

namespace wavelift {
namespace {

using enum RdnaOpcode;
using Context = TranslationContext;

IrU32 byteOf(IrU32 value, unsigned index) { return field(value, 8 * index, 8); }

IrU32 fromBytes(const std::function<IrU32(unsigned)>& byteAt) {
    IrU32 result = byteAt(0);
    for (unsigned index = 1; index < 4; ++index) result = result | (byteAt(index) << (8 * index));
    return result;
}

/// Selectors 0 to 7 pick a byte, 8 to 11 spread the sign of a half, 12 gives zeros and the rest give ones.
IrU32 permutedByte(IrU32 upper, IrU32 lower, IrU32 selector) {
    const IrU32 dword = select(testBit(selector, 2), upper, lower);
    const IrU32 picked = dword >> (selector << 3);
    const IrU32 signDword = select(testBit(selector, 1), upper, lower);
    const IrU32 signAtTop = signDword << select(testBit(selector, 0), 0U, 16U);
    const IrU32 sign = bitCast<u32>(bitCast<i32>(signAtTop) >> 31);
    const IrU32 fixed = select(selector == 12, 0U, ~0U);
    const IrU32 special = select(selector < 12, sign, fixed);
    return select(selector < 8, picked, special) & 0xff;
}

IrU32 distance(IrU32 a, IrU32 b) {
    const IrU32 larger = max(a, b);
    return larger - min(a, b);
}

/// If `masked`, bytes whose reference is zero do not count.
IrU32 sumOfDistances(IrU32 a, IrU32 reference, unsigned width, bool masked = false) {
    IrU32 sum = a.builder->constant(0U);
    for (unsigned first = 0; first < 32; first += width) {
        const IrU32 part = field(reference, first, width);
        const IrU32 term = distance(field(a, first, width), part);
        sum = sum + (masked ? select(part == 0, 0, term) : term);
    }
    return sum;
}

IrU32 accumulate(Context& context, IrU32 sum, IrU32 accumulator, unsigned width = 32) {
    if (!context.inst().clamp) return sum + accumulator;
    const IrI64 wide = convert<i64>(sum);
    return context.saturate(wide + convert<i64>(accumulator), width, false);
}

/// Four sums, with the window on src[0] a byte further each time, into accumulators of `width` bits.
Rule quadSums(bool masked, unsigned width) {
    return [=](Context& context) {
        const RdnaInstruction& inst = context.inst();
        const IrU64 window = context.source<IrU64>(0);
        const IrU32 reference = context.fetch(inst.src[1]);
        std::array<IrU32, 4> sums;
        for (unsigned index = 0; index < sums.size(); ++index) {
            const IrU32 accumulator = field(context.fetch(inst.src[2], index * width / 32), index * width % 32, width);
            const IrU32 sum = sumOfDistances(low(window >> (8 * index)), reference, 8, masked);
            sums[index] = accumulate(context, sum, accumulator, width);
        }
        for (unsigned dword = 0; dword < width / 8; ++dword)
            context.put(inst.dst[0], dword,
                        width == 32 ? sums[dword] : packHalves(sums[2 * dword], sums[2 * dword + 1]));
    };
}

} // namespace

void addByteArithmeticRules(Rules& rules) {
    rules.add({V_PERM_B32}, [](IrU32 upper, IrU32 lower, IrU32 selectors) {
        return fromBytes([&](unsigned index) { return permutedByte(upper, lower, byteOf(selectors, index)); });
    });
    rules.add({V_LERP_U8}, [](IrU32 a, IrU32 b, IrU32 roundUp) {
        return fromBytes([&](unsigned index) {
            IrU32 sum = byteOf(a, index);
            sum = sum + byteOf(b, index);
            return (sum + field(roundUp, 8 * index, 1)) >> 1;
        });
    });

    rules.add({V_SAD_U32},
              [](Context& context, IrU32 a, IrU32 b, IrU32 c) { return accumulate(context, distance(a, b), c); });
    rules.add({V_SAD_U16}, [](Context& context, IrU32 a, IrU32 b, IrU32 c) {
        return accumulate(context, sumOfDistances(a, b, 16), c);
    });
    rules.add({V_SAD_U8}, [](Context& context, IrU32 a, IrU32 b, IrU32 c) {
        return accumulate(context, sumOfDistances(a, b, 8), c);
    });
    rules.add({V_SAD_HI_U8}, [](Context& context, IrU32 a, IrU32 b, IrU32 c) {
        return accumulate(context, sumOfDistances(a, b, 8) << 16, c);
    });
    rules.add({V_MSAD_U8}, [](Context& context, IrU32 a, IrU32 b, IrU32 c) {
        return accumulate(context, sumOfDistances(a, b, 8, true), c);
    });
    rules.custom({V_QSAD_PK_U16_U8}, quadSums(false, 16));
    rules.custom({V_MQSAD_PK_U16_U8}, quadSums(true, 16));
    rules.custom({V_MQSAD_U32_U8}, quadSums(true, 32));
}

} // namespace wavelift
