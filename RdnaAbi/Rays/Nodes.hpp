// The BVH node formats, each turned into plain boxes or triangles for eight lanes at once.
#pragma once

#include "RdnaAbi/Rays/RayLanes.hpp"

namespace wavelift::rays {

/// The low bits of a node pointer. The rest count 64 bytes. Types 0 to 3 are triangles unless said otherwise.
namespace NodeType {
constexpr u32 mask = 7;
constexpr u32 secondTriangle = 1, lastTriangle = 3;
constexpr u32 twoLargeBoxes = 2, twoSmallBoxes = 3; // for image_bvh8 without compression
constexpr u32 smallBox = 4, largeBox = 5, instance = 6, user = 7;
} // namespace NodeType

constexpr u32 invalidNode = ~0U;
constexpr u32 nodeDwords = 32; // of the largest

/// Dword i of each lane's node.
using NodeWords = std::array<Bits, nodeDwords>;
using NodePointers = std::array<const u8*, vectorLanes>;

/// Reads the 16 dwords from `first` on.
void loadHalf(const NodePointers& nodes, u32 first, NodeWords& words);

struct Child {
    /// What all of the subtree is known to be.
    enum Contents : u32 { Opaque = 1, NonOpaque = 2, Triangles = 4, Procedural = 8 };

    Bits pointer;
    Point lower;
    Point upper;
    Bits contents;
};

Child childOfFloatBox(const NodeWords& node, u32 index);
Child childOfHalfBox(const NodeWords& node, u32 index);
/// RDNA4's 64-byte node of 18-bit planes that share an exponent on each axis.
Child childOfPreciseBox(const NodeWords& node, u32 index);

/// The children of a compressed box node, or of a compressed instance node, one after another.
class QuantisedChildren {
public:
    static QuantisedChildren ofBox(const NodeWords& node);
    static QuantisedChildren ofInstance(const NodeWords& node);

    /// A child that the node lacks, or that shares no bit with `instanceMask`, is invalid.
    Child next(Bits instanceMask);

private:
    Point origin{};
    Point step{};
    Bits count{};
    Bits nextBox{};
    Bits nextLeaf{};
    const Bits* record = nullptr;
    u32 index = 0;
};

using Matrix = std::array<Point, 3>;

/// The rotations into the frames of compressed box nodes. Where `index` names none, that is the identity.
Matrix orientations(Bits index);
constexpr u32 orientationCount = 104;

struct Triangle {
    /// The vertex whose weight is I, and that of J, come first with two bits each.
    enum Flags : u32 { DoubleSided = 1 << 4, FlipsWinding = 1 << 5, Procedural = 1 << 6, Opaque = 1 << 7 };

    std::array<Point, 3> vertices;
    Bits flags;
};

/// The one of a 64-byte triangle node's four that the node's `type` picks.
Triangle triangleOf(const NodeWords& node, Bits type);

/// Two triangles of a compressed primitive node.
struct TrianglePair {
    std::array<Triangle, 2> triangles;
    std::array<Bits, 2> primitive;
    std::array<Bits, 2> geometry;
    Mask hasSecond;
    /// What follows the pair: 0 the node's next pair, 1 the next node, 3 nothing.
    Bits navigation;
};

/// `type` has four bits here, of which three pick the pair.
TrianglePair pairOf(const NodePointers& nodes, Bits type, Mask lanes);

} // namespace wavelift::rays
