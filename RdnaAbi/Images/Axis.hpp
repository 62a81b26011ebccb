// From one coordinate of a sample to the texels on either side of it, by the sampler's address mode.
#pragma once

#include "RdnaAbi/Images/Detail.hpp"

namespace wavelift::images {

struct AxisRule {
    u32 mode = Wrap;
    bool isNormalised = true;
    bool truncates = false;    // a point filter does not round the coordinate first
    bool crossesSeams = false; // texels may lie one step off the face of a cube
    i32 fractionMask = fixedOne - 1;
};

struct Axis {
    /// `offset` is in texels. A lane that is not `linear` takes the first texel alone.
    [[gnu::always_inline]] Axis(const AxisRule& rule, Floats coordinate, Ints size, Ints offset, Mask linear) {
        const Ints fixed = fixedPosition(rule, coordinate, size, offset, linear) - (linear & fixedOne / 2);
        weight = toFloats(fixed & rule.fractionMask & linear) * (1.0F / fixedOne);
        texels = {fixed >> fractionShift, (fixed >> fractionShift) + 1};
        if (rule.crossesSeams) return;
        if (rule.mode <= Mirror) {
            repeat(size, rule.mode == Mirror);
            return;
        }
        for (u32 side = 0; side < 2; ++side) {
            const Ints texel = rule.mode % 2 != 0 ? max(texels[side], ~texels[side]) : texels[side];
            texels[side] = clamp(texel, Ints{}, size - 1);
            if (rule.mode >= ClampToHalfBorder) isBorder[side] = texels[side] != texel;
        }
    }
    /// Of a coordinate that the image does not have.
    Axis() : texels{}, weight{} {}

    std::array<Ints, 2> texels;
    std::array<Mask, 2> isBorder{};
    Floats weight; // of the second

private:
    [[gnu::always_inline]] static Ints fixedPosition(const AxisRule& rule, Floats coordinate, Ints size, Ints offset,
                                                     Mask linear) {
        // Whole periods go first, exactly, so that a large coordinate keeps its place in the last.
        if (rule.isNormalised && rule.mode <= Mirror) coordinate -= 2.0F * trunc(coordinate * 0.5F);
        if (rule.isNormalised) coordinate *= toFloats(size);
        if (rule.truncates) coordinate = linear ? coordinate : floor(coordinate);
        const Ints fixed = toFixed(coordinate) + offset * fixedOne;
        if (rule.mode != ClampToHalfBorder && rule.mode != MirrorOnceToHalfBorder) return fixed;
        const Ints end = size * fixedOne;
        return clamp(fixed, rule.mode == ClampToHalfBorder ? Ints{} : -end, linear ? end : end - 1);
    }

    void repeat(Ints size, bool mirrors) {
        const Ints period = mirrors ? 2 * size : size;
        // Half a texel keeps the quotient clear of whole numbers.
        texels[0] -= toInts(floor((toFloats(texels[0]) + 0.5F) / toFloats(period))) * period;
        texels[1] = texels[0] + 1 == period ? Ints{} : texels[0] + 1;
        for (Ints& texel : texels) texel = clamp(mirrors ? min(texel, period - 1 - texel) : texel, Ints{}, size - 1);
    }
};

} // namespace wavelift::images
