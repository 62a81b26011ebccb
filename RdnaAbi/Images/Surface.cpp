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

Addresses Surface::askEmbedder(Mask lanes, const Level& level, const Coordinates& at) {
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
    std::array<u64, vectorLanes> addresses{};
    if (!hooks->locateTexels(access.descriptor, places, addresses.data()))
        refuse(DescriptorProblem::Tiled, image.swizzleMode);
    const auto half = [&](u32 shift) {
        return eachLane<Bits>([&](u32 lane) { return static_cast<u32>(addresses[lane] >> shift); });
    };
    return {half(0), half(32)};
}

void Surface::readFromGuest(const Part& part, Mask lanes, const Level& level, const Coordinates& at, Element& element) {
    const Addresses addresses = locate(lanes, level, at);
    const bool isRefused = memory.fault && memory.fault->kind == FaultKind::BadDescriptor;
    memory.read(part, isRefused ? Mask{} : lanes, addresses, format.bytes, element);
}

} // namespace wavelift::images
