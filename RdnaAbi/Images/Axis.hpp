// The arithmetic of a filter: from one coordinate to the texels on either side of it, by the sampler's address mode,
// and the blend between them. F and I are host vectors, or IR values when generated code has a sample in line.
#pragma once

#include "RdnaAbi/Images/Descriptors.hpp"
#include "RdnaAbi/Images/Lanes.hpp"

namespace wavelift::images {

/// Levels of detail and filter weights have eight fraction bits.
constexpr i32 fractionShift = 8;
constexpr i32 fixedOne = 1 << fractionShift;

/// Rounded to the nearest. A NaN counts as zero, and a huge value saturates.
template <class F>
auto toFixed(F value) {
    return toInts(roundEven(limit(value * float{fixedOne}, -0x1p30F, 0x1p30F)));
}

template <class F>
F interpolate(F first, F second, F weight) {
    return fma(second - first, weight, first);
}

struct AxisRule {
    u32 mode = Wrap;
    bool isNormalised = true;
    bool truncates = false; // a point filter does not round the coordinate first
    bool hasOffset = false;
    bool crossesSeams = false; // texels may lie one step off the face of a cube
    i32 fractionMask = fixedOne - 1;
};

template <class F, class I>
struct AxisOf {
    /// `offset` is in texels. `linear` is all ones, or zero in a lane that takes the first texel alone.
    [[gnu::always_inline]] AxisOf(const AxisRule& rule, F coordinate, I size, I offset, I linear) {
        I fixed = fixedPosition(rule, coordinate, size, offset, linear);
        fixed = fixed - (linear & fixedOne / 2);
        weight = toFloats(fixed & rule.fractionMask & linear) * (1.0F / fixedOne);
        texels[0] = fixed >> fractionShift;
        texels[1] = texels[0] + 1;
        if (rule.crossesSeams) return;
        if (rule.mode <= Mirror) repeat(rule, size);
        for (u32 side = 0; side < 2 && rule.mode > Mirror; ++side) {
            const I texel = rule.mode % 2 != 0 ? max(texels[side], ~texels[side]) : texels[side];
            const I last = size - 1;
            texels[side] = min(max(texel, 0), last);
            if (rule.mode >= ClampToHalfBorder) isBorder[side] = texels[side] != texel;
        }
    }
    /// Of a coordinate that the image does not have.
    AxisOf() : texels{}, weight{} {}

    std::array<I, 2> texels;
    std::array<decltype(I{} < I{}), 2> isBorder{};
    F weight; // of the second

private:
    /// Whole periods go first, so that a large coordinate keeps its place in the last.
    [[gnu::always_inline]] static F withinPeriod(const AxisRule& rule, F coordinate) {
        constexpr float belowOne = 0x1.fffffep-1F;
        const F periods = rule.mode == Mirror ? coordinate * 0.5F : coordinate;
        F fraction = periods - floor(periods);
        // Just below a whole number the difference rounds to 1, which is the wrong side for a truncating filter.
        if (rule.truncates) fraction = limit(fraction, 0, belowOne);
        return rule.mode == Mirror ? fraction + fraction : fraction;
    }

    [[gnu::always_inline]] static I fixedPosition(const AxisRule& rule, F coordinate, I size, I offset, I linear) {
        if (rule.isNormalised && rule.mode <= Mirror) coordinate = withinPeriod(rule, coordinate);
        if (rule.isNormalised) coordinate = coordinate * toFloats(size);
        if (rule.truncates) coordinate = select(linear != 0, coordinate, floor(coordinate));
        I fixed = toFixed(coordinate);
        fixed = fixed + offset * fixedOne;
        if (rule.mode != ClampToHalfBorder && rule.mode != MirrorOnceToHalfBorder) return fixed;
        const I end = size * fixedOne;
        fixed = rule.mode == ClampToHalfBorder ? max(fixed, 0) : max(fixed, -end);
        return min(fixed, end + ~linear); // a point filter stops just short of the end
    }

    [[gnu::always_inline]] void repeat(const AxisRule& rule, I size) {
        const I period = rule.mode == Mirror ? 2 * size : size;
        I first = texels[0];
        if (rule.isNormalised && !rule.hasOffset) {
            // It is at most one step outside the period.
            first = first + (first >> 31 & period);
            first = select(first == period, 0, first);
        } else {
            // It is within 2^22 + 33 of zero, so with half a texel added no quotient rounds to a whole number.
            const F centre = toFloats(first) + 0.5F;
            first = first - toInts(floor(centre / toFloats(period))) * period;
        }
        const I next = first + 1;
        texels = {first, select(next == period, 0, next)};
        if (rule.mode == Mirror)
            for (I& texel : texels) texel = min(texel, period - 1 - texel);
    }
};

using Axis = AxisOf<Floats, Ints>;

} // namespace wavelift::images
