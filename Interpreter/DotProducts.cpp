// Dot products of the elements packed in two dwords.
#include "Interpreter/FloatSums.hpp"
#include "Interpreter/LaneOperation.hpp"

namespace wavelift::interpreter {
namespace {

using enum RdnaOpcode;

/// MODE and the output modifiers are ignored. With `narrow`, the accumulator and result are 16-bit too.
template <SmallFloat left, SmallFloat right, bool narrow>
void floatDot(Wave& wave, const Step& step) {
    constexpr unsigned width = bitsIn(left);
    // RDNA3 manual, 7.2.4.
    static constexpr bool flushes = narrow && left == SmallFloat::BF16;
    const auto flushed = [](auto a) { return flushes ? a.flushed() : a; };
    forEachPass(wave, step, [&](Pass pass) {
        std::array<LaneValues, 3> storage;
        const Source<u32> a(wave, step, 0, pass, storage[0]);
        const Source<u32> b(wave, step, 1, pass, storage[1]);
        const Source<u32> c(wave, step, 2, pass, storage[2]);
        Lanes sums;
        for (u32 lane = 0; lane < passLanes; ++lane) sums[lane] = narrow ? flushed(widen<left>(c[lane])).bits : c[lane];
        addProducts(sums, 32 / width, [&](u32 k, u32 lane) {
            return std::pair(flushed(widen<left>(a[lane] >> (width * k))),
                             flushed(widen<right>(b[lane] >> (width * k))));
        });
        if constexpr (narrow)
            for (u32& sum : sums) sum = flushed(BF16{narrowSum<left>({sum})}).bits;
        writeResult(wave, step, 0, pass, sums);
    });
}

template <unsigned width>
i64 integerDot(u32 a, bool aIsSigned, u32 b, bool bIsSigned) {
    const auto element = [](u32 packed, unsigned index, bool isSigned) {
        const auto bits = static_cast<i32>(bitField(packed, width * index, width));
        const i32 signBit = isSigned ? 1 << (width - 1) : 0;
        return (bits ^ signBit) - signBit;
    };
    std::conditional_t<width == 16, i64, i32> sum = 0;
    for (unsigned index = 0; index < 32 / width; ++index)
        sum += static_cast<decltype(sum)>(element(a, index, aIsSigned)) * element(b, index, bIsSigned);
    return sum;
}

template <unsigned width, class T>
constexpr auto uniformDot = [](Saturation clamp, u32 a, u32 b, T c) {
    return clamp.to<T>(integerDot<width>(a, std::is_signed_v<T>, b, std::is_signed_v<T>) + c);
};

/// Each source is signed or not, as the instruction says.
template <unsigned width>
constexpr auto mixedDot = [](const Step& step, u32 a, u32 b, i32 c) {
    const auto isSigned = [&](unsigned index) { return numberOf(step.inst.src[index].type) == RdnaNumber::Signed; };
    return Saturation{step.inst.clamp}.to<i32>(integerDot<width>(a, isSigned(0), b, isSigned(1)) + c);
};

} // namespace

void addDotProducts(OpcodeTable& table) {
    const LaneRows row{table};
    using enum SmallFloat;
    table.add({V_DOT2_F32_F16, V_DOT2ACC_F32_F16}, floatDot<F16, F16, false>);
    table.add({V_DOT2_F32_BF16, V_DOT2ACC_F32_BF16}, floatDot<BF16, BF16, false>);
    table.add({V_DOT2_F16_F16}, floatDot<F16, F16, true>);
    table.add({V_DOT2_BF16_BF16}, floatDot<BF16, BF16, true>);
    table.add({V_DOT4_F32_FP8_FP8}, floatDot<FP8, FP8, false>);
    table.add({V_DOT4_F32_FP8_BF8}, floatDot<FP8, BF8, false>);
    table.add({V_DOT4_F32_BF8_FP8}, floatDot<BF8, FP8, false>);
    table.add({V_DOT4_F32_BF8_BF8}, floatDot<BF8, BF8, false>);

    row({V_DOT2_I32_I16}, uniformDot<16, i32>);
    row({V_DOT2_U32_U16}, uniformDot<16, u32>);
    row({V_DOT4C_I32_I8}, uniformDot<8, i32>);
    row({V_DOT4_U32_U8}, uniformDot<8, u32>);
    row({V_DOT8_U32_U4}, uniformDot<4, u32>);
    row({V_DOT4_I32_IU8}, mixedDot<8>);
    row({V_DOT8_I32_IU4}, mixedDot<4>);
}

} // namespace wavelift::interpreter
