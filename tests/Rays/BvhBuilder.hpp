// Writes a BVH over some triangles in each of the node formats. It shares no code with the routines that read them.
#pragma once

#include "Support/Bits.hpp"

#include <array>
#include <map>
#include <span>
#include <vector>

namespace wavelift {

using Vec3 = std::array<double, 3>;

/// Coordinates are from 1 to below 2 and are multiples of 2^-15, so that compressed nodes hold them exactly.
struct SceneTriangle {
    std::array<Vec3, 3> vertices;
    u32 id = 0;
};

enum class BoxFormat { Float, Half, Precise, TwoFloat, TwoPrecise, Quantised, Oriented };

class BvhBuilder {
public:
    BvhBuilder(BoxFormat format, std::vector<SceneTriangle> triangles);

    /// Adds a node that stands for the tree, as rays see it after `toObject`. Returns its pointer.
    u32 addInstance(const std::array<std::array<float, 4>, 3>& toObject);

    std::vector<u32> words;
    u32 root = 0;
    std::map<u32, u32> triangleAt; // by pointer, in the formats whose results do not name it

private:
    struct Box {
        Vec3 lower{9, 9, 9};
        Vec3 upper{-9, -9, -9};
    };
    struct Child {
        u32 pointer = ~0U;
        Box box;
    };

    bool isCompressed() const { return format >= BoxFormat::Quantised; }
    u32 allocate(u32 bytes);
    void put(u32 offset, u32 firstBit, u32 bits, u32 value);
    void putFloat(u32 offset, u32 dword, double value);

    u32 writeInner(u32 offset, std::span<SceneTriangle> triangles);
    u32 writeTriangle(u32 offset, const SceneTriangle& triangle);
    u32 writePrimitives(u32 offset, std::span<const SceneTriangle> triangles);
    void writeFloatBoxes(u32 offset, std::span<const Child> children);
    void writeHalfBoxes(u32 offset, std::span<const Child> children);
    void writePreciseBoxes(u32 offset, std::span<const Child> children);
    void writeQuantised(u32 offset, u32 originDword, u32 firstRecord, std::span<const Child> children);

    BoxFormat format;
};

} // namespace wavelift
