#include "RdnaAbi/Rays/RayTests.hpp"

#include <utility>

namespace wavelift::rays {
namespace {

using namespace RayFlag;

Mask isCulled(Bits flags, Bits contents) {
    const Mask opaque = (hasAny(contents, Child::Opaque) | hasAny(flags, forceOpaque)) & ~hasAny(flags, forceNonOpaque);
    const Mask nonOpaque =
        (hasAny(contents, Child::NonOpaque) | hasAny(flags, forceNonOpaque)) & ~hasAny(flags, forceOpaque);
    return (opaque & hasAny(flags, cullOpaque)) | (nonOpaque & hasAny(flags, cullNonOpaque)) |
           (hasAny(contents, Child::Triangles) & hasAny(flags, skipTriangles)) |
           (hasAny(contents, Child::Procedural) & hasAny(flags, skipProcedural));
}

/// Pairs of triangles, other triangles, other nodes, misses.
Mask rankOf(Bits pointer, bool trianglesFirst) {
    const Bits type = pointer & NodeType::mask;
    const Bits byType = type == NodeType::secondTriangle ? spread(0U)
                        : type <= NodeType::lastTriangle ? spread(1U)
                                                         : spread(2U);
    return asInts(pointer == invalidNode ? spread(3U) : trianglesFirst ? byType : Bits{});
}

template <class T>
void swapWhere(Mask condition, T& a, T& b) {
    const T first = condition ? b : a;
    b = condition ? a : b;
    a = first;
}

/// The weight of each vertex and the distance, all times the determinant, by Woop, Benthin and Wald's method: the
/// vertices are sheared so that the ray runs along its longest axis.
struct ScaledWeights {
    ScaledWeights(const Ray& ray, const std::array<Point, 3>& vertices) {
        const Point size{abs(ray.direction[0]), abs(ray.direction[1]), abs(ray.direction[2])};
        const Mask alongX = (size[0] > size[1]) & (size[0] > size[2]);
        const Mask alongY = size[1] > size[2];
        const auto turned = [&](const Point& point) {
            Point result;
            for (u32 axis = 0; axis < 3; ++axis)
                result[axis] = alongX ? point[(axis + 1) % 3] : alongY ? point[(axis + 2) % 3] : point[axis];
            return result;
        };
        const Point direction = turned(ray.direction);
        const Floats shearX = direction[0] / direction[2], shearY = direction[1] / direction[2];
        std::array<Point, 3> sheared;
        for (u32 corner = 0; corner < 3; ++corner) {
            const Point& vertex = vertices[corner];
            const auto [x, y, z] =
                turned({vertex[0] - ray.origin[0], vertex[1] - ray.origin[1], vertex[2] - ray.origin[2]});
            sheared[corner] = {x - shearX * z, y - shearY * z, z};
        }
        for (u32 corner = 0; corner < 3; ++corner) {
            const Point &from = sheared[(corner + 1) % 3], &to = sheared[(corner + 2) % 3];
            const Floats area = to[0] * from[1] - to[1] * from[0];
            distance += area * sheared[corner][2];
            weights[corner] = area * direction[2];
        }
    }

    Floats pick(Bits source) const { return source == 1 ? weights[1] : source == 2 ? weights[2] : weights[0]; }

    Point weights{};
    Floats distance{};
};

} // namespace

void Ray::invertDirection() {
    for (u32 axis = 0; axis < 3; ++axis) inverse[axis] = 1.0F / direction[axis];
}

Ray Ray::transformed(const Matrix& matrix, const Point& translation) const {
    Ray ray = *this;
    for (u32 axis = 0; axis < 3; ++axis) {
        const Point& row = matrix[axis];
        ray.origin[axis] = row[0] * origin[0] + (row[1] * origin[1] + (row[2] * origin[2] + translation[axis]));
        ray.direction[axis] = row[0] * direction[0] + (row[1] * direction[1] + row[2] * direction[2]);
    }
    ray.invertDirection();
    return ray;
}

BoxHit testBox(const Ray& ray, const Child& child, const BoxRules& rules) {
    Point entries, exits;
    for (u32 axis = 0; axis < 3; ++axis) {
        const Floats lower = (child.lower[axis] - ray.origin[axis]) * ray.inverse[axis];
        const Floats upper = (child.upper[axis] - ray.origin[axis]) * ray.inverse[axis];
        const Mask ascends = ray.inverse[axis] >= 0;
        entries[axis] = ascends ? lower : upper;
        exits[axis] = ascends ? upper : lower;
    }
    // An axis that gives a NaN, as for a ray within one of the planes, does not count.
    const Floats entry = larger(larger(entries[0], entries[1]), entries[2]);
    const Floats exit = smaller(smaller(exits[0], exits[1]), exits[2]);
    const Floats near = entry < 0 ? Floats{} : entry;
    const Floats far = ray.extent < exit ? ray.extent : exit;
    Mask isHit = near <= far * rules.growth;
    if (any(ray.flags != 0)) isHit &= ~isCulled(ray.flags, child.contents);
    const Floats key = rules.order == BoxRules::Largest    ? near - far
                       : rules.order == BoxRules::Midpoint ? entry + exit
                                                           : near;
    return {isHit ? child.pointer : spread(invalidNode), key};
}

void sortHits(std::span<BoxHit> hits, const BoxRules& rules) {
    if (!rules.sorts) return;
    std::array<Mask, 8> ranks{};
    for (size_t index = 0; index < hits.size(); ++index)
        ranks[index] = rankOf(hits[index].pointer, rules.trianglesFirst);
    // Batcher's network, whose first five exchanges sort four.
    constexpr std::pair<u8, u8> exchanges[] = {{0, 2}, {1, 3}, {0, 1}, {2, 3}, {1, 2}, {4, 6}, {5, 7},
                                               {4, 5}, {6, 7}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                               {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
    for (const auto& [a, b] : exchanges) {
        if (b >= hits.size()) return;
        const Mask swaps = ranks[a] == ranks[b] ? hits[b].key < hits[a].key : ranks[b] < ranks[a];
        swapWhere(swaps, ranks[a], ranks[b]);
        swapWhere(swaps, hits[a].pointer, hits[b].pointer);
        swapWhere(swaps, hits[a].key, hits[b].key);
    }
}

TriangleHit testTriangle(const Ray& ray, const Triangle& triangle, TriangleRules rules) {
    const ScaledWeights scaled(ray, triangle.vertices);
    const auto& [u, v, w] = scaled.weights;
    TriangleHit hit{.distance = scaled.distance,
                    .denominator = u + v + w,
                    .i = scaled.pick(field(triangle.flags, 0, 2)),
                    .j = scaled.pick(field(triangle.flags, 2, 2))};
    const Mask front = (u >= 0) & (v >= 0) & (w >= 0) & (hit.distance >= 0) & (hit.denominator > 0);
    const Mask back = (u <= 0) & (v <= 0) & (w <= 0) & (hit.distance <= 0) & (hit.denominator < 0);
    hit.isHit = front | back;
    hit.isOpaque = hasAny(ray.flags, forceOpaque) |
                   (hasAny(triangle.flags, Triangle::Opaque) & ~hasAny(ray.flags, forceNonOpaque));
    if (rules.culls) {
        const Mask flips = hasAny(ray.flags, flipFaces) ^ hasAny(triangle.flags, Triangle::FlipsWinding);
        for (Floats* value : {&hit.distance, &hit.denominator, &hit.i, &hit.j}) *value = flips ? -*value : *value;
        const Mask hasFaces = ~hasAny(ray.flags, neverCullFaces) & ~hasAny(triangle.flags, Triangle::DoubleSided);
        const Mask facesAway = hit.denominator > 0 ? hasAny(ray.flags, cullFront) : hasAny(ray.flags, cullBack);
        hit.isHit &= ~(hasFaces & facesAway) & ~hasAny(ray.flags, skipTriangles);
    }
    if (rules.hasProcedural) {
        hit.isProcedural = hasAny(triangle.flags, Triangle::Procedural);
        hit.isHit = hit.isProcedural ? ~hasAny(ray.flags, skipProcedural) : hit.isHit;
        hit.distance = hit.isProcedural ? Floats{} : hit.distance;
        for (Floats* value : {&hit.denominator, &hit.i, &hit.j}) *value = hit.isProcedural ? spread(1.0F) : *value;
    }
    hit.isHit &= ~(hit.isOpaque ? hasAny(ray.flags, cullOpaque) : hasAny(ray.flags, cullNonOpaque));
    hit.distance = hit.isHit ? hit.distance : spread(infinity);
    hit.denominator = hit.isHit ? hit.denominator : spread(1.0F);
    return hit;
}

} // namespace wavelift::rays
