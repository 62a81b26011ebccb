// Between a cube's faces and directions from its centre, as v_cubeid, v_cubesc and v_cubetc relate them.
#pragma once

#include "RdnaAbi/Images/Lanes.hpp"

namespace wavelift::images {

/// Measured from the centre of a face, and then out to it.
struct FacePoint {
    Floats s;
    Floats t;
    Floats distance;
};

struct Direction {
    Floats x;
    Floats y;
    Floats z;
};

inline Floats signOfFace(Ints face) { return (face & 1) != 0 ? spread(-1.0F) : spread(1.0F); }

inline Direction directionOf(Ints face, const FacePoint& point) {
    const Floats sign = signOfFace(face);
    const Floats out = sign * point.distance;
    const Mask isX = face < 2;
    const Mask isY = face >> 1 == 1;
    return {isX   ? out
            : isY ? point.s
                  : sign * point.s,
            isY ? out : -point.t,
            isX   ? -sign * point.s
            : isY ? sign * point.t
                  : out};
}

/// The direction need not pass through this face.
inline FacePoint pointOn(Ints face, const Direction& direction) {
    const auto [x, y, z] = direction;
    const Floats sign = signOfFace(face);
    const Mask isX = face < 2;
    const Mask isY = face >> 1 == 1;
    return {isX ? -sign * z : isY ? x : sign * x, isY ? sign * z : -y, sign * (isX ? x : isY ? y : z)};
}

inline Ints faceOf(const Direction& direction) {
    const auto [x, y, z] = direction;
    const Mask isZ = (abs(z) >= abs(x)) & (abs(z) >= abs(y));
    const Mask isY = abs(y) >= abs(x);
    const Mask isNegative = (isZ ? z : isY ? y : x) < 0.0F;
    return (isZ ? spread(4) : isY & 2) + (isNegative & 1);
}

/// Moves texels that are one step off their face to the face that they lie on. Gives the lanes whose texel is off a
/// corner, and so on no face; those get one of its neighbours.
inline Mask crossSeams(Ints& face, Ints& x, Ints& y, Ints size) {
    const Mask isBeside = (x < 0) | (x >= size);
    const Mask isAboveOrBelow = (y < 0) | (y >= size);
    y = isBeside ? clamp(y, Ints{}, size - 1) : y;
    // In half texels, with the texel folded down over the edge.
    const Ints distance = isBeside | isAboveOrBelow ? size - 1 : size;
    const Direction direction =
        directionOf(face, {toFloats(2 * x + 1 - size), toFloats(2 * y + 1 - size), toFloats(distance)});
    face = faceOf(direction);
    const FacePoint point = pointOn(face, direction);
    x = (toInts(point.s) + size - 1) >> 1;
    y = (toInts(point.t) + size - 1) >> 1;
    return isBeside & isAboveOrBelow;
}

} // namespace wavelift::images
