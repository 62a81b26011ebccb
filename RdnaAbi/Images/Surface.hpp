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

    /// `index` counts from the view's base level, and must be in the view.
    Level level(Bits index) const;

    /// Other lanes' addresses mean nothing.
    Addresses locate(Mask lanes, const Level& level, const Coordinates& at);

    /// The element that holds each texel. Other lanes' values mean nothing.
    [[gnu::always_inline]] Element readElement(const Part& part, Mask lanes, const Level& level,
                                               const Coordinates& at) {
        if (!host) return memory.read(part, lanes, locate(lanes, level, at), format.bytes);
        const Bits offsets = offsetsOf(level, at) & asBits(lanes);
        return format.bytes == 4 ? Element{gather<u32>(offsets)} : gatherElement(offsets);
    }
    /// The same, laid out as the format's channels say.
    [[gnu::always_inline]] Element readTexel(const Part& part, Mask lanes, const Level& level, const Coordinates& at) {
        const Element element = readElement(part, lanes, level, at);
        return format.packing == Packing::None ? element : unpackTexel(format.packing, element, at.x, at.y);
    }

    const ImageAccess& access;
    const ImageDescriptor& image;
    const Format& format;
    const ImageHooks* const hooks;
    LaneMemory memory;

private:
    void findTexels();
    void refuse(DescriptorProblem problem, u32 value);

    Bits offsetsOf(const Level& level, const Coordinates& at) const {
        const Bits inRow = ((at.x >> widthShift << sampleShift) + at.sample) * u32{format.bytes};
        return level.offset + at.slice * static_cast<u32>(layout.sliceBytes) + (at.y >> heightShift) * level.rowBytes +
               inRow;
    }
    template <class T>
    Bits gather(Bits offsets) const {
        return eachLane<Bits>([&](u32 lane) {
            T value;
            std::memcpy(&value, host + offsets[lane], sizeof value);
            return value;
        });
    }
    Element gatherElement(Bits offsets) const;

    const LinearLayout layout;
    const u32 widthShift = format.widthShift();
    const u32 heightShift = format.heightShift();
    const u32 sampleShift = image.sampleShift();
    std::optional<u64> linearBase; // absent if the embedder locates each texel
    const u8* host = nullptr;      // of that base, if one region holds the whole image
};

} // namespace wavelift::images
