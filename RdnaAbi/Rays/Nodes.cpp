#include "RdnaAbi/Rays/Nodes.hpp"

#include <cmath>
#include <cstring>
#include <numbers>

namespace wavelift::rays {
namespace {

constexpr u32 planesPerBox = 6;

void transpose(Bits* rows) {
    std::array<Bits, vectorLanes> pairs;
    std::array<Bits, vectorLanes> quads;
    for (u32 row = 0; row < vectorLanes; row += 2) {
        pairs[row] = __builtin_shufflevector(rows[row], rows[row + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[row + 1] = __builtin_shufflevector(rows[row], rows[row + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    for (u32 row = 0; row < vectorLanes; row += 2) {
        const u32 from = row / 4 * 4 + row % 4 / 2;
        quads[row] = __builtin_shufflevector(pairs[from], pairs[from + 2], 0, 1, 8, 9, 4, 5, 12, 13);
        quads[row + 1] = __builtin_shufflevector(pairs[from], pairs[from + 2], 2, 3, 10, 11, 6, 7, 14, 15);
    }
    for (u32 row = 0; row < vectorLanes / 2; ++row) {
        rows[row] = __builtin_shufflevector(quads[row], quads[row + 4], 0, 1, 2, 3, 8, 9, 10, 11);
        rows[row + 4] = __builtin_shufflevector(quads[row], quads[row + 4], 4, 5, 6, 7, 12, 13, 14, 15);
    }
}

/// A field that may span two dwords.
Bits bitsAt(const NodeWords& node, u32 first, u32 count) {
    const u32 dword = first / 32, shift = first % 32;
    if (shift + count <= 32) return field(node[dword], shift, count);
    return field(node[dword] >> shift | node[dword + 1] << (32 - shift), 0, count);
}

/// A sign and 17 bits, the highest of which weighs 2^(exponent - 127). What was cut off counts outwards.
Floats precisePlane(Bits bits, Bits exponent, bool isUpper) {
    const Bits sign = field(bits, 17, 1), mantissa = field(bits, 0, 17);
    const Floats unit = asFloats((exponent > 2 ? exponent - 1 : spread(1U)) << 23);
    const Floats truncated = toFloats(mantissa) * 0x1p-15F * unit;
    const Bits belowNext = asBits(toFloats(mantissa + 1) * 0x1p-15F * unit) - 1;
    const Mask grows = (sign == (isUpper ? 0U : 1U)) & (truncated < infinity);
    return asFloats((grows ? belowNext : asBits(truncated)) | sign << 31);
}

using HostMatrix = std::array<std::array<float, 3>, 3>;

/// Rodrigues' formula.
HostMatrix rotation(const std::array<int, 3>& axis, double angle) {
    const double length = std::hypot(axis[0], axis[1], axis[2]);
    HostMatrix matrix{};
    for (u32 row = 0; row < 3; ++row)
        for (u32 column = 0; column < 3; ++column) {
            double entry = axis[row] * axis[column] * (1 - std::cos(angle)) / (length * length);
            if (row == column)
                entry += std::cos(angle);
            else
                entry += (column == (row + 1) % 3 ? -1 : 1) * axis[3 - row - column] * std::sin(angle) / length;
            matrix[row][column] = std::abs(entry) < 1e-9 ? 0 : static_cast<float>(entry);
        }
    return matrix;
}

/// Turns of 22.5 to 90 degrees, each way, about the 13 axes of a cube. The identity comes last.
std::array<HostMatrix, orientationCount + 1> allOrientations() {
    constexpr std::array<int, 3> axes[] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},  {0, 1, 1},  {0, -1, 1},
                                           {1, 0, 1},  {1, 0, -1}, {1, 1, 0},  {-1, 1, 0}, {1, 1, 1},
                                           {-1, 1, 1}, {1, -1, 1}, {-1, -1, 1}};
    std::array<HostMatrix, orientationCount + 1> matrices{};
    for (u32 index = 0; index < orientationCount; ++index) {
        const u32 steps = index % 8 / 2 + 1;
        matrices[index] = rotation(axes[index / 8], (index % 2 == 0 ? 1 : -1) * std::numbers::pi / 8 * steps);
    }
    matrices.back() = rotation(axes[0], 0);
    return matrices;
}

/// A compressed primitive node: a header, the vertices' shared high bits, the vertices, indices on both sides of a
/// midpoint, and a record for each pair from the end backwards. Bits outside the node read as zero.
class PrimitiveNode {
public:
    explicit PrimitiveNode(const u8* node) {
        std::memcpy(bytes.data(), node, 4 * nodeDwords);
        trailingZeros = read(15, 5);
        for (u32 axis = 0; axis < 3; ++axis) {
            widths[axis] = read(5 * axis, 5) + 1;
            const u32 shared = 32 - std::min(32U, widths[axis] + trailingZeros);
            prefixes[axis] = static_cast<u32>(u64{read(firstVertex, shared)} << (32 - shared));
            firstVertex += shared;
        }
    }

    u32 pairCount() const { return read(28, 3) + 1; }
    u32 pairRecord(u32 pair) const { return read(nodeBits - pairBits * (pair + 1), pairBits); }

    float coordinate(u32 vertex, u32 axis) const {
        u32 first = firstVertex + vertex * (widths[0] + widths[1] + widths[2]);
        for (u32 lower = 0; lower < axis; ++lower) first += widths[lower];
        return std::bit_cast<float>(prefixes[axis] | read(first, widths[axis]) << trailingZeros);
    }

    u32 primitiveIndex(u32 triangle) const {
        const u32 anchorBits = read(32, 5), bits = read(37, 5);
        const u32 anchor = read(midpoint(), anchorBits);
        if (triangle == 0) return anchor;
        return withAnchor(anchor, bits, read(midpoint() + anchorBits + (triangle - 1) * bits, bits));
    }

    u32 geometryIndex(u32 triangle) const {
        const u32 anchorBits = 2 * read(20, 4), bits = 2 * read(24, 4);
        const u32 anchor = read(midpoint() - anchorBits, anchorBits);
        if (triangle == 0) return anchor;
        return withAnchor(anchor, bits, read(midpoint() - anchorBits - triangle * bits, bits));
    }

private:
    static constexpr u32 nodeBits = 32 * nodeDwords, headerBits = 52, pairBits = 29;

    static u32 withAnchor(u32 anchor, u32 bits, u32 low) { return anchor >> bits << bits | low; }
    u32 midpoint() const { return read(42, 10); }

    u32 read(u32 first, u32 count) const {
        if (first >= nodeBits) return 0;
        u64 window = 0;
        std::memcpy(&window, &bytes[first / 8], sizeof window);
        return bitField(window, first % 8, count);
    }

    std::array<u8, 4 * nodeDwords + sizeof(u64)> bytes{};
    std::array<u32, 3> widths{};
    std::array<u32, 3> prefixes{};
    u32 trailingZeros = 0;
    u32 firstVertex = headerBits;
};

/// `record` has a double-sided bit, an opaque bit and three vertex numbers.
void unpackTriangle(const PrimitiveNode& node, u32 record, u32 lane, Triangle& triangle) {
    constexpr u32 usualWeights = 1 | 2 << 2, proceduralMark = 0xff;
    for (u32 corner = 0; corner < 3; ++corner)
        for (u32 axis = 0; axis < 3; ++axis)
            triangle.vertices[corner][axis][lane] = node.coordinate(bitField(record, 2 + 4 * corner, 4), axis);
    triangle.flags[lane] = usualWeights | ((record & 1) != 0 ? Triangle::DoubleSided : 0U) |
                           ((record & 2) != 0 ? Triangle::Opaque : 0U) |
                           (bitField(record, 2, 8) == proceduralMark ? Triangle::Procedural : 0U);
}

} // namespace

void loadHalf(const NodePointers& nodes, u32 first, NodeWords& words) {
    for (u32 block = first; block < first + nodeDwords / 2; block += vectorLanes) {
        for (u32 lane = 0; lane < vectorLanes; ++lane)
            std::memcpy(&words[block + lane], nodes[lane] + 4 * block, sizeof(Bits));
        transpose(&words[block]);
    }
}

Child childOfFloatBox(const NodeWords& node, u32 index) {
    constexpr u32 firstPlane = 4, contents = 28;
    Child child{.pointer = node[index], .contents = field(node[contents], 8 * index, 4)};
    for (u32 axis = 0; axis < 3; ++axis) {
        child.lower[axis] = asFloats(node[firstPlane + planesPerBox * index + axis]);
        child.upper[axis] = asFloats(node[firstPlane + planesPerBox * index + 3 + axis]);
    }
    return child;
}

Child childOfHalfBox(const NodeWords& node, u32 index) {
    const auto plane = [&](u32 which) {
        return fromHalves(bitsAt(node, 128 + 16 * (planesPerBox * index + which), 16));
    };
    return {node[index], {plane(0), plane(1), plane(2)}, {plane(3), plane(4), plane(5)}, Bits{}};
}

Child childOfPreciseBox(const NodeWords& node, u32 index) {
    constexpr u32 types = 29, contents = 41, exponents = 56, planes = 80, planeBits = 18, absent = 2;
    // Children lie one after another.
    Bits place = field(node[0], 0, types);
    for (u32 earlier = 0; earlier < index; ++earlier) {
        const Bits type = bitsAt(node, types + 3 * earlier, 3);
        place += ((type == NodeType::instance) | (type == NodeType::twoSmallBoxes)) ? spread(2U) : spread(1U);
    }
    const Bits type = bitsAt(node, types + 3 * index, 3);
    Child child{.pointer = type == absent ? spread(invalidNode) : place << 3 | type,
                .contents = bitsAt(node, contents + 4 * index, index == 3 ? 3 : 4)};
    for (u32 axis = 0; axis < 3; ++axis) {
        const Bits exponent = bitsAt(node, exponents + 8 * axis, 8);
        const u32 first = planes + planeBits * (planesPerBox * index + axis);
        child.lower[axis] = precisePlane(bitsAt(node, first, planeBits), exponent, false);
        child.upper[axis] = precisePlane(bitsAt(node, first + 3 * planeBits, planeBits), exponent, true);
    }
    return child;
}

QuantisedChildren QuantisedChildren::ofBox(const NodeWords& node) {
    QuantisedChildren children;
    for (u32 axis = 0; axis < 3; ++axis) {
        children.origin[axis] = asFloats(node[3 + axis]);
        children.step[axis] = asFloats(field(node[6], 8 * axis, 8) << 23);
    }
    children.count = field(node[6], 28, 3) + 1;
    children.nextBox = node[0] >> 4;
    children.nextLeaf = node[1] >> 4;
    children.record = &node[8];
    return children;
}

QuantisedChildren QuantisedChildren::ofInstance(const NodeWords& node) {
    QuantisedChildren children;
    for (u32 axis = 0; axis < 3; ++axis) {
        children.origin[axis] = asFloats(node[16 + axis]);
        children.step[axis] = asFloats(field(node[19], 8 * axis, 8) << 23);
    }
    children.count = field(node[19], 28, 2) + 1;
    children.record = &node[20];
    return children;
}

Child QuantisedChildren::next(Bits instanceMask) {
    const auto plane = [&](u32 which) {
        const u32 axis = which % 3;
        const Bits steps = field(record[which / 2], which % 2 * 12, 12) + which / 3;
        return steps == 0 ? origin[axis] : origin[axis] + toFloats(steps) * 0x1p-12F * step[axis];
    };
    const Bits type = field(record[2], 24, 4), size = field(record[2], 28, 4);
    const Mask isBox = type == NodeType::largeBox;
    const Mask exists = (count > index) & ((field(record[1], 24, 8) & instanceMask) != 0);
    const Child child{exists ? (isBox ? nextBox : nextLeaf) << 4 | type : spread(invalidNode),
                      {plane(0), plane(1), plane(2)},
                      {plane(3), plane(4), plane(5)},
                      field(record[0], 24, 4)};
    nextBox += isBox ? size : Bits{};
    nextLeaf += isBox ? Bits{} : size;
    record += 3;
    ++index;
    return child;
}

Matrix orientations(Bits index) {
    static const auto table = allOrientations();
    Matrix matrix{};
    for (u32 lane = 0; lane < vectorLanes; ++lane)
        for (u32 entry = 0; entry < 9; ++entry)
            matrix[entry / 3][entry % 3][lane] = table[std::min(+index[lane], +orientationCount)][entry / 3][entry % 3];
    return matrix;
}

Triangle triangleOf(const NodeWords& node, Bits type) {
    // The node holds a fan of five vertices. The last shares its place with the words that name the primitives.
    constexpr std::array<u32, 3> corners[] = {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}, {2, 4, 0}};
    constexpr u32 flags = 15;
    const Mask isOdd = hasAny(type, 1), isLate = hasAny(type, 2);
    Triangle triangle{.flags = field(node[flags] >> (field(type, 0, 2) * 8), 0, 8)};
    for (u32 corner = 0; corner < 3; ++corner)
        for (u32 axis = 0; axis < 3; ++axis) {
            const auto of = [&](u32 which) { return node[3 * corners[which][corner] + axis]; };
            triangle.vertices[corner][axis] = asFloats(isLate ? (isOdd ? of(3) : of(2)) : (isOdd ? of(1) : of(0)));
        }
    return triangle;
}

TrianglePair pairOf(const NodePointers& nodes, Bits type, Mask lanes) {
    constexpr u32 triangleBits = 14, nextNode = 1, endOfRange = 3;
    TrianglePair result{};
    for (u32 lane = 0; lane < vectorLanes; ++lane) {
        if (lanes[lane] == 0) continue;
        const PrimitiveNode node(nodes[lane]);
        const u32 pair = (type[lane] & 3) | (type[lane] & 8) >> 1;
        const u32 record = node.pairRecord(pair);
        for (u32 which = 0; which < 2; ++which) {
            unpackTriangle(node, record >> (which == 0 ? 1 + triangleBits : 1), lane, result.triangles[which]);
            result.primitive[which][lane] = node.primitiveIndex(2 * pair + which);
            result.geometry[which][lane] = node.geometryIndex(2 * pair + which);
        }
        result.hasSecond[lane] = bitField(record, 3, 12) != 0 ? -1 : 0;
        result.navigation[lane] = (record & 1) != 0 ? endOfRange : pair + 1 == node.pairCount() ? nextNode : 0;
    }
    return result;
}

} // namespace wavelift::rays
