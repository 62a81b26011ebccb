#include "BvhBuilder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace wavelift {
namespace {

using enum BoxFormat;

struct Orientation {
    u32 index;
    Vec3 (*turn)(const Vec3&);
};

constexpr double half = std::numbers::sqrt2 / 2, third = 1.0 / 3, twist = std::numbers::inv_sqrt3;

// None; 90 degrees about x; -45 about z; 90 about (1, 1, 1).
constexpr Orientation orientations[] = {
    {0x7f, [](const Vec3& p) { return p; }},
    {6, [](const Vec3& p) { return Vec3{p[0], -p[2], p[1]}; }},
    {19, [](const Vec3& p) { return Vec3{half * (p[0] + p[1]), half * (p[1] - p[0]), p[2]}; }},
    {78, [](const Vec3& p) {
         const double along = third * (p[0] + p[1] + p[2]);
         return Vec3{along + twist * (p[2] - p[1]), along + twist * (p[0] - p[2]), along + twist * (p[1] - p[0])};
     }}};

u32 bitsOf(double value) { return std::bit_cast<u32>(static_cast<float>(value)); }

} // namespace

BvhBuilder::BvhBuilder(BoxFormat format, std::vector<SceneTriangle> triangles) : format(format) {
    root = writeInner(allocate(256), triangles);
}

u32 BvhBuilder::allocate(u32 bytes) {
    words.resize(words.size() + alignUp(bytes, 128) / 4);
    return 4 * words.size() - alignUp(bytes, 128);
}

void BvhBuilder::put(u32 offset, u32 firstBit, u32 bits, u32 value) {
    for (u32 bit = 0; bit < bits; ++bit)
        words[offset / 4 + (firstBit + bit) / 32] |= (value >> bit & 1) << (firstBit + bit) % 32;
}

void BvhBuilder::putFloat(u32 offset, u32 dword, double value) { put(offset, 32 * dword, 32, bitsOf(value)); }

u32 BvhBuilder::writeInner(u32 offset, std::span<SceneTriangle> triangles) {
    const size_t width = format >= TwoFloat ? 8 : 4, leafSize = isCompressed() ? 3 : 1;
    const Orientation& frame = orientations[format == Oriented ? offset / 128 % std::size(orientations) : 0];
    std::ranges::sort(triangles, {}, [&](const SceneTriangle& each) { return each.vertices[0][offset / 128 % 3]; });

    // Children lie one after another, and the leaves, which are the smaller parts, first.
    const size_t count = std::min<size_t>(width, divideRoundingUp(triangles.size(), leafSize));
    const u32 innerBytes = format == TwoFloat ? 256 : format == Half || format == Precise ? 64 : 128;
    u32 place = allocate(count * innerBytes);
    std::vector<Child> children(width);
    for (size_t index = 0; index < count; ++index) {
        const std::span part = triangles.first(triangles.size() / (count - index));
        triangles = triangles.subspan(part.size());
        Child& child = children[index];
        for (const SceneTriangle& triangle : part)
            for (const Vec3& vertex : triangle.vertices)
                for (u32 axis = 0; axis < 3; ++axis) {
                    child.box.lower[axis] = std::min(child.box.lower[axis], frame.turn(vertex)[axis]);
                    child.box.upper[axis] = std::max(child.box.upper[axis], frame.turn(vertex)[axis]);
                }
        const bool isLeaf = part.size() <= leafSize;
        child.pointer = !isLeaf          ? writeInner(place, part)
                        : isCompressed() ? writePrimitives(place, part)
                                         : writeTriangle(place, part[0]);
        place += isLeaf && !isCompressed() ? 64 : innerBytes;
    }

    const std::span low = std::span(children).first(4), high = std::span(children).subspan(4);
    switch (format) {
    case Float: return writeFloatBoxes(offset, low), offset / 8 + 5;
    case Half: return writeHalfBoxes(offset, low), offset / 8 + 4;
    case Precise: return writePreciseBoxes(offset, low), offset / 8 + 4;
    case TwoFloat: return writeFloatBoxes(offset, low), writeFloatBoxes(offset + 128, high), offset / 8 + 2;
    case TwoPrecise: return writePreciseBoxes(offset, low), writePreciseBoxes(offset + 64, high), offset / 8 + 3;
    default: break;
    }
    const auto firstBox = std::ranges::find(children, 5, [](const Child& child) { return child.pointer % 8; });
    put(offset, 0, 32, firstBox != children.end() ? firstBox->pointer - 5 : 0);
    put(offset, 32, 32, children[0].pointer & ~15U);
    put(offset, 7 * 32, 7, frame.index);
    writeQuantised(offset, 3, 8, std::span(children).first(count));
    return offset / 8 + 5;
}

u32 BvhBuilder::writeTriangle(u32 offset, const SceneTriangle& triangle) {
    // As GPURT's CalcTriangleCompressionVertexIndices reads them, and its WriteTriangleIdField rotates them.
    constexpr std::array<u32, 3> slots[] = {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {2, 4, 0}};
    const u32 type = triangle.id % (format <= Half ? 4 : format == Precise ? 2 : 1);
    // The vertices are rotated, and the flags say where those of I and J went.
    const u32 rotation = triangle.id % 3;
    for (u32 corner = 0; corner < 3; ++corner)
        for (u32 axis = 0; axis < 3; ++axis)
            putFloat(offset, 3 * slots[type][(corner + rotation) % 3] + axis, triangle.vertices[corner][axis]);
    constexpr u32 opaque = 0x80;
    put(offset, 15 * 32 + 8 * type, 8, (1 + rotation) % 3 | (2 + rotation) % 3 << 2 | opaque);
    triangleAt[offset / 8 + type] = triangle.id;
    return offset / 8 + type;
}

u32 BvhBuilder::writePrimitives(u32 offset, std::span<const SceneTriangle> triangles) {
    constexpr u32 prefixBits = 9, payloadBits = 15, trailingZeros = 8, idBits = 16, midpoint = 800;
    const u32 pairs = divideRoundingUp(triangles.size(), 2);
    for (u32 axis = 0; axis < 3; ++axis) {
        put(offset, 5 * axis, 5, payloadBits - 1);
        put(offset, 52 + prefixBits * axis, prefixBits, bitsOf(1) >> (32 - prefixBits));
    }
    put(offset, 15, 5, trailingZeros);
    put(offset, 28, 3, pairs - 1);
    put(offset, 32, 20, idBits | idBits << 5 | midpoint << 10);
    for (u32 index = 0; index < triangles.size(); ++index) {
        const u32 record = 1024 - 29 * (index / 2 + 1) + (index % 2 == 0 ? 15 : 1);
        put(offset, record + 1, 1, 1); // opaque
        put(offset, midpoint + idBits * index, idBits, triangles[index].id);
        for (u32 corner = 0; corner < 3; ++corner) {
            const u32 vertex = 3 * index + corner;
            put(offset, record + 2 + 4 * corner, 4, vertex);
            for (u32 axis = 0; axis < 3; ++axis)
                put(offset, 52 + 3 * prefixBits + payloadBits * (3 * vertex + axis), payloadBits,
                    bitsOf(triangles[index].vertices[corner][axis]) >> trailingZeros);
        }
    }
    put(offset, 1024 - 29 * pairs, 1, 1); // the range ends
    return offset / 8;
}

void BvhBuilder::writeFloatBoxes(u32 offset, std::span<const Child> children) {
    for (u32 index = 0; index < 4; ++index) {
        put(offset, 32 * index, 32, children[index].pointer);
        for (u32 axis = 0; axis < 3; ++axis) {
            putFloat(offset, 4 + 6 * index + axis, children[index].box.lower[axis]);
            putFloat(offset, 7 + 6 * index + axis, children[index].box.upper[axis]);
        }
    }
}

void BvhBuilder::writeHalfBoxes(u32 offset, std::span<const Child> children) {
    constexpr u32 one = 0x3c00;
    for (u32 index = 0; index < 4; ++index) {
        const auto& [pointer, box] = children[index];
        put(offset, 32 * index, 32, pointer);
        for (u32 axis = 0; axis < 3 && pointer != ~0U; ++axis) {
            put(offset, 128 + 96 * index + 16 * axis, 16,
                one + static_cast<u32>(std::floor((box.lower[axis] - 1) * 1024)));
            put(offset, 176 + 96 * index + 16 * axis, 16,
                one + static_cast<u32>(std::ceil((box.upper[axis] - 1) * 1024)));
        }
    }
}

// The exponent is 4 more than it need be, so that planes lose bits and must be rounded outwards when read.
void BvhBuilder::writePreciseBoxes(u32 offset, std::span<const Child> children) {
    constexpr u32 exponent = 127 + 4, absent = 2;
    put(offset, 0, 29, children[0].pointer >> 3);
    for (u32 axis = 0; axis < 3; ++axis) put(offset, 56 + 8 * axis, 8, exponent);
    for (u32 index = 0; index < 4; ++index) {
        const auto& [pointer, box] = children[index];
        put(offset, 29 + 3 * index, 3, pointer == ~0U ? absent : pointer);
        for (u32 axis = 0; axis < 3 && pointer != ~0U; ++axis) {
            put(offset, 80 + 18 * (6 * index + axis), 18, static_cast<u32>(box.lower[axis] * 0x1p12));
            put(offset, 80 + 18 * (6 * index + 3 + axis), 18, static_cast<u32>(box.upper[axis] * 0x1p12));
        }
    }
}

void BvhBuilder::writeQuantised(u32 offset, u32 originDword, u32 firstRecord, std::span<const Child> children) {
    for (u32 axis = 0; axis < 3; ++axis) {
        double lowest = 9, highest = -9;
        for (const Child& child : children) {
            lowest = std::min(lowest, child.box.lower[axis]);
            highest = std::max(highest, child.box.upper[axis]);
        }
        const double origin = static_cast<float>(lowest - 1e-5);
        const int exponent = std::ilogb(highest - origin) + 1;
        putFloat(offset, originDword + axis, origin);
        put(offset, 32 * (originDword + 3) + 8 * axis, 8, exponent + 127);
        for (u32 index = 0; index < children.size(); ++index)
            for (const u32 plane : {axis, axis + 3}) {
                const Box& box = children[index].box;
                const double steps = std::ldexp((plane < 3 ? box.lower : box.upper)[axis] - origin, 12 - exponent);
                put(offset, 32 * (firstRecord + 3 * index + plane / 2) + plane % 2 * 12, 12, static_cast<u32>(steps));
            }
    }
    put(offset, 32 * (originDword + 3) + 28, 3, children.size() - 1);
    for (u32 index = 0; index < children.size(); ++index) {
        put(offset, 32 * (firstRecord + 3 * index + 1) + 24, 8, 0xff);
        put(offset, 32 * (firstRecord + 3 * index + 2) + 24, 8, children[index].pointer % 16 | 1 << 4);
    }
}

u32 BvhBuilder::addInstance(const std::array<std::array<float, 4>, 3>& toObject) {
    const u32 offset = allocate(128);
    for (u32 entry = 0; entry < 12; ++entry) putFloat(offset, entry, toObject[entry / 4][entry % 4]);
    put(offset, 14 * 32, 32, root);
    put(offset, 15 * 32 + 24, 8, 0xff);
    const Child whole{root, {{1, 1, 1}, {2, 2, 2}}};
    if (isCompressed()) writeQuantised(offset, 16, 20, {&whole, 1});
    return offset / 8 + 6;
}

} // namespace wavelift
