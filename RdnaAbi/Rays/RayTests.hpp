// Eight rays against a box or a triangle each, and the order in which hit boxes are returned.
#pragma once

#include "RdnaAbi/Rays/Nodes.hpp"

#include <span>

namespace wavelift::rays {

/// The top ten bits of a 64-bit node pointer.
namespace RayFlag {
constexpr u32 shift = 22; // in the pointer's high dword
constexpr u32 forceOpaque = 1, forceNonOpaque = 2, neverCullFaces = 4, flipFaces = 8, cullBack = 0x10, cullFront = 0x20;
constexpr u32 cullOpaque = 0x40, cullNonOpaque = 0x80, skipTriangles = 0x100, skipProcedural = 0x200;
} // namespace RayFlag

struct Ray {
    Point origin;
    Point direction;
    Point inverse; // of the direction
    Floats extent;
    Bits flags;

    /// With the direction's inverse computed afresh.
    Ray transformed(const Matrix& matrix, const Point& translation) const;
    void invertDirection();
};

struct BoxRules {
    enum Order : u32 { Closest, Largest, Midpoint };

    float growth = 1; // of the far distance
    Order order = Closest;
    bool sorts = false;
    bool trianglesFirst = false;
};

/// A child's pointer, or `invalidNode` if the ray misses it.
struct BoxHit {
    Bits pointer;
    Floats key; // for sorting
};

BoxHit testBox(const Ray& ray, const Child& child, const BoxRules& rules);

/// Of four or eight. Misses go last.
void sortHits(std::span<BoxHit> hits, const BoxRules& rules);

/// The distance and the weights I and J are these numerators over `denominator`. A miss is infinity over one.
struct TriangleHit {
    Floats distance;
    Floats denominator; // negative for a back face
    Floats i;
    Floats j;
    Mask isHit;
    Mask isProcedural;
    Mask isOpaque;
};

struct TriangleRules {
    bool culls = false;         // the flags of rays and triangles count
    bool hasProcedural = false; // a triangle may stand for a procedural primitive, which every ray hits at 0
};

/// Watertight: a ray through an edge or a vertex that triangles share hits at least one of them.
TriangleHit testTriangle(const Ray& ray, const Triangle& triangle, TriangleRules rules);

} // namespace wavelift::rays
