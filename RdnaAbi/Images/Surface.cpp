#include "RdnaAbi/Images/Surface.hpp"

namespace wavelift::images {

Surface::Surface(const ImageAccess& access, const ImageDescriptor& image, const ImageHooks* hooks,
                 const WorkgroupMemory& guest)
    : access(access), image(image), format(formatOf(access.form.generation, image.format)), hooks(hooks),
      memory(guest, access.listener), layout(access.form.generation, image) {
    if (!hasLevels) findLevel(Bits{});
    if (access.form.kind != ImageForm::Lod) findTexels();
}

void Surface::refuse(DescriptorProblem problem, u32 value) {
    memory.report(descriptorFault(problem, value, std::countr_zero(access.lanes)));
}

void Surface::findTexels() {
    const bool writes = access.form.kind == ImageForm::Store || access.form.kind == ImageForm::Atomic;
    if (image.swizzleMode == 0 && image.isCompressed == 0)
        linearBase = image.base;
    else if (hooks && hooks->findLinearCopy)
        linearBase = hooks->findLinearCopy(access.descriptor, writes);

    if (!linearBase && image.isCompressed != 0)
        refuse(DescriptorProblem::Compressed, 0);
    else if (!linearBase && !(hooks && hooks->locateTexels))
        refuse(DescriptorProblem::Tiled, image.swizzleMode);
    else if (linearBase && layout.bytes >= LinearLayout::byteLimit)
        refuse(DescriptorProblem::TooLarge, layout.bytes >> 30);
    else if (linearBase && !writes && !access.listener)
        host = memory.memory.pointer(*linearBase, layout.bytes, Access::Read);
    isDwordArray = host && format.bytes == 4 && format.packing == Packing::None && sampleShift == 0;
}

void Surface::findLevel(Bits index) {
    const u32 first = image.viewedBaseLevel();
    const Bits number = index + first;
    const auto halved = [&](u32 size) { return max(asInts(spread(size) >> number), spread(1)); };
    const auto ofLevel = [&](const auto& table) { return hasLevels ? lookUp(table, number) : spread(table[first]); };
    const Ints slices = image.isVolume() ? halved(image.depth) : asInts(spread(image.viewedSlices()));
    latestLevel = {number,
                   {halved(image.width), halved(image.viewedHeight()), slices},
                   ofLevel(layout.levelOffsets) + static_cast<u32>(layout.sliceBytes * image.viewedFirstSlice()),
                   ofLevel(layout.rowBytes)};
}

Addresses Surface::locate(Mask lanes, const Level& level, const Coordinates& at) {
    Addresses addresses{};
    if (linearBase) {
        const Bits offsets = offsetsOf(level, at);
        for (u32 lane = 0; lane < vectorLanes; ++lane) addresses[lane] = *linearBase + offsets[lane];
        return addresses;
    }
    // The embedder is asked only about texels that exist.
    const auto asked = [&](Bits values, u32 otherwise = 0) {
        return std::bit_cast<std::array<u32, vectorLanes>>(lanes ? values : spread(otherwise));
    };
    const auto x = asked(at.x >> widthShift);
    const auto y = asked(at.y >> heightShift);
    const auto slice = asked(at.slice + image.viewedFirstSlice(), image.viewedFirstSlice());
    const auto number = asked(level.number, image.viewedBaseLevel());
    const auto sample = asked(at.sample);
    const TexelPlaces places{vectorLanes, x.data(), y.data(), slice.data(), number.data(), sample.data()};
    if (!hooks->locateTexels(access.descriptor, places, addresses.data()))
        refuse(DescriptorProblem::Tiled, image.swizzleMode);
    return addresses;
}

Bits Surface::offsetsOf(const Level& level, const Coordinates& at) const {
    const Bits inRow = ((at.x >> widthShift << sampleShift) + at.sample) * u32{format.bytes};
    return level.offset + rowOffsets(level, at.y >> heightShift, at.slice) + inRow;
}

Element Surface::readElement(const Part& part, Mask lanes, const Level& level, const Coordinates& at) {
    if (!host) {
        const Addresses addresses = locate(lanes, level, at);
        const bool isRefused = memory.fault && memory.fault->kind == FaultKind::BadDescriptor;
        return memory.read(part, isRefused ? Mask{} : lanes, addresses, format.bytes);
    }
    const Bits offsets = offsetsOf(level, at);
    if (format.bytes == 1) return {gather<u8>(offsets, lanes)};
    if (format.bytes == 2) return {gather<u16>(offsets, lanes)};
    Element element{};
    for (u32 dword = 0; 4 * dword < format.bytes; ++dword) element[dword] = gather<u32>(offsets + 4 * dword, lanes);
    return element;
}

} // namespace wavelift::images
