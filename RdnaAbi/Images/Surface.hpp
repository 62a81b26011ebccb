// One image as an instruction sees it: from coordinates in its view to elements in memory.
#pragma once

#include "RdnaAbi/Images/Blocks.hpp"
#include "RdnaAbi/Images/ImageHooks.hpp"
#include "RdnaAbi/Images/LaneMemory.hpp"
#include "RdnaAbi/Images/LinearLayout.hpp"

namespace wavelift::images {

/// Each lane's mip level.
struct Level {
    Bits number; // in the resource
    std::array<Ints, 3> size;
    Bits offset; // of its first slice in the view
    Bits rowBytes;
};

/// In the view, and inside the level.
struct Coordinates {
    Bits x{};
    Bits y{};
    Bits slice{};
    Bits sample{};
};

class Surface {
public:
    /// For a valid descriptor of a bound image. If its texels cannot be found, `memory.fault` says why.
    Surface(const ImageAccess& access, const ImageDescriptor& image, const ImageHooks* hooks,
            const WorkgroupMemory& guest);

    /// `index` counts from the view's base level, and must be in the view. Valid until the next call.
    const Level& level(Bits index) {
        if (hasLevels) findLevel(index);
        return latestLevel;
    }

    /// Other lanes' addresses mean nothing.
    Addresses locate(Mask lanes, const Level& level, const Coordinates& at) {
        return linearBase ? Addresses::after(*linearBase, offsetsOf(level, at)) : askEmbedder(lanes, level, at);
    }

    /// The element that holds each texel. Other lanes read zeros.
    [[gnu::always_inline]] void readElement(const Part& part, Mask lanes, const Level& level, const Coordinates& at,
                                            Element& element) {
        if (host) return gatherElements(host, offsetsOf(level, at), lanes, format.bytes, element);
        readFromGuest(part, lanes, level, at, element);
    }
    /// The same, laid out as the format's channels say.
    [[gnu::always_inline]] void readTexel(const Part& part, Mask lanes, const Level& level, const Coordinates& at,
                                          Element& texel) {
        if (isDwordArray) {
            texel[0] = gather<u32>(host, level.offset + rowOffsets(level, at.y, at.slice) + 4U * at.x, lanes);
            return;
        }
        readElement(part, lanes, level, at, texel);
        if (format.packing != Packing::None) texel = unpackTexel(format.packing, texel, at.x, at.y);
    }

    const ImageAccess& access;
    const ImageDescriptor& image;
    const Format& format;
    const ImageHooks* const hooks;
    LaneMemory memory;

private:
    Addresses askEmbedder(Mask lanes, const Level& level, const Coordinates& at);
    void readFromGuest(const Part& part, Mask lanes, const Level& level, const Coordinates& at, Element& element);
    void findTexels();
    void findLevel(Bits index);
    void refuse(DescriptorProblem problem, u32 value);

    Bits rowOffsets(const Level& level, Bits row, Bits slice) const {
        return slice * static_cast<u32>(layout.sliceBytes) + row * level.rowBytes;
    }
    Bits offsetsOf(const Level& level, const Coordinates& at) const {
        const Bits inRow = ((at.x >> widthShift << sampleShift) + at.sample) * u32{format.bytes};
        return level.offset + rowOffsets(level, at.y >> heightShift, at.slice) + inRow;
    }

    const LinearLayout layout;
    const u32 widthShift = format.widthShift();
    const u32 heightShift = format.heightShift();
    const u32 sampleShift = image.sampleShift();
    const bool hasLevels = image.viewedLevels() > 1;
    Level latestLevel;
    std::optional<u64> linearBase; // absent if the embedder locates each texel
    const u8* host = nullptr;      // of that base, if one region holds the whole image
    bool isDwordArray = false;     // it does, and each texel is a dword
};

} // namespace wavelift::images
