#include "Interpreter/SmallFloats.hpp"

#include "Interpreter/SoftFloat.hpp"

namespace wavelift::interpreter {
namespace {

/// The magnitudes that a format gives for each case.
struct Extremes {
    u32 largest;
    u32 overflow;
    u32 nan;
};

Extremes extremesOf(SmallFloat format) {
    const u32 ones = fieldsOf(format).signMask() - 1;
    switch (format) {
    case SmallFloat::FP8:
    case SmallFloat::E5M3: return {ones - 1, ones, ones};
    case SmallFloat::BF8: return {0x7b, 0x7c, 0x7e};
    default: return {ones, ones, ones};
    }
}

} // namespace

u32 narrowToTiny(SmallFloat format, F32 a, Rounding rounding, bool saturates, int scale) {
    const FloatFormat fields = fieldsOf(format);
    const auto [largest, overflow, nan] = extremesOf(format);
    const u32 sign = a.isNegative() && hasSign(format) ? fields.signMask() : 0;
    if (a.isNan()) return sign | nan;
    // With a wider exponent and the same denormals, the bits are the same and an overflow shows as a larger number.
    const FloatFormat unbounded{6, fields.fractionBits};
    const u64 magnitude = soft::convert(unbounded, F32::format, {.rounding = rounding}, a.magnitude(),
                                        scale + fields.bias() - unbounded.bias());
    return sign | (magnitude <= largest ? magnitude : (saturates ? largest : overflow));
}

} // namespace wavelift::interpreter
