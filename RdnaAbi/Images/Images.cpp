// The way in for every image instruction, and those that have no sampler.
#include "RdnaAbi/Images/ImageAddress.hpp"
#include "RdnaAbi/Images/Sampling.hpp"

namespace wavelift::images {
namespace {

/// The texel that each lane names.
struct Target {
    [[gnu::always_inline]] Target(Surface& surface, const Part& part, u32 laterSample = 0)
        : Target(surface, part, ImageAddress(surface.access, part), laterSample) {}

    [[gnu::always_inline]] Target(Surface& surface, const Part& part, const ImageAddress& address, u32 laterSample)
        : at{address.position[0], address.position[1], address.position[2], address.sample + laterSample},
          inRange(address.level < surface.image.viewedLevels()),
          level(surface.level(inRange ? address.level : Bits{})) {
        inRange &= part.active & (at.sample < 1U << surface.image.sampleShift());
        for (u32 axis = 0; axis < 3; ++axis) inRange &= address.position[axis] < asBits(level.size[axis]);
    }

    Element read(Surface& surface, const Part& part) const {
        Element texel{};
        surface.readTexel(part, inRange, level, at, texel);
        return texel;
    }

    Coordinates at;
    Mask inRange;
    const Level& level;
};

void writeChosen(const ImageAccess& access, const Part& part, const Texel& values) {
    Row* row = access.results;
    for (u32 index = 0; index < 4; ++index)
        if (bitField(access.form.dmask, index, 1) != 0) part.write(*row++, values[index]);
}

void describe(const ImageAccess& access, const ImageDescriptor& image) {
    const u32 levels = image.viewedLevels(), baseLevel = image.viewedBaseLevel();
    const u32 viewedHeight = image.viewedHeight(), viewedSlices = image.viewedSlices();
    forEachPart(access.lanes, [&](const Part& part) {
        const Bits index = ImageAddress(access, part).level;
        const Mask exists = index < levels;
        const Bits level = (exists ? index : Bits{}) + baseLevel;
        const auto halved = [&](u32 size) { return exists ? max(spread(size) >> level, spread(1U)) : Bits{}; };
        const Bits slices = image.isVolume() ? halved(image.depth) : asBits(exists) & viewedSlices;
        const Bits height = image.dimension() == Dimension::LineArray ? slices : halved(viewedHeight);
        writeChosen(access, part, {halved(image.width), height, slices, spread(levels)});
        return true;
    });
}

void load(Surface& surface, const DataMapping& mapping) {
    mapping.load(surface.access.lanes, surface.access.results, [&](const Part& part, Element& element, Mask& inRange) {
        const Target target(surface, part);
        surface.readTexel(part, inRange = target.inRange, target.level, target.at, element);
        return !surface.memory.fault;
    });
}

void loadPacked(Surface& surface, const Part& part) {
    const Target target(surface, part);
    Element element;
    surface.readElement(part, target.inRange, target.level, target.at, element);
    if (surface.access.form.has(ImageForm::SignExtended) && surface.format.bytes < 4)
        element[0] = asBits(signedField(element[0], 0, 8 * surface.format.bytes));
    writeChosen(surface.access, part, element);
}

/// One channel of up to four samples. Before RDNA3, that is the first channel, and dmask picks the samples.
void loadSamples(Surface& surface, const DataMapping& mapping, const Part& part) {
    const ImageForm& form = surface.access.form;
    Texel values;
    u32 count = 0;
    for (u32 later = 0; later < 4; ++later) {
        if (!form.has(ImageForm::FourValues) && bitField(form.dmask, later, 1) == 0) continue;
        const Target target(surface, part, later);
        const Texel texel = mapping.decode(target.read(surface, part));
        values[count++] = mapping.select(texel, 0, target.inRange);
    }
    mapping.writeValues(part, std::span(values).first(count), surface.access.results);
}

[[gnu::always_inline]] inline bool store(Surface& surface, const Part& part, const Element& element) {
    const Target target(surface, part);
    const Addresses addresses = surface.locate(target.inRange, target.level, target.at);
    surface.memory.write(part, target.inRange, addresses, surface.format.bytes, element);
    return !surface.memory.fault;
}

void storePacked(Surface& surface, const Part& part) {
    Element element{};
    const Row* row = surface.access.data;
    forEachBit(surface.access.form.dmask, [&](u32 dword) { element[dword] = part.read(*row++); });
    store(surface, part, element);
}

void locateAtomics(Surface& surface, const Part& part) {
    const Target target(surface, part);
    const Addresses addresses = surface.locate(target.inRange, target.level, target.at);
    Row* results = surface.access.results;
    part.write(results[0], addresses.low);
    part.write(results[1], addresses.high);
    part.write(results[2], asBits(target.inRange) & 1U);
}

/// What keeps this instruction from using an image that is itself valid.
std::optional<Fault> findMisuse(const ImageForm& form, const ImageDescriptor& image, const Format& format) {
    using enum DescriptorProblem;
    const bool sharesBytes = format.packing != Packing::None;
    if (form.kind == ImageForm::Store && sharesBytes && !form.has(ImageForm::Packed))
        return descriptorFault(NotStored, image.format);
    if (form.kind == ImageForm::Atomic && (sharesBytes || format.bytes != form.atomicBytes))
        return descriptorFault(NotAtomic, image.format);
    if (!form.usesSampler()) return std::nullopt;
    if (hasSamples(image.dimension())) return descriptorFault(NotSampled, 0);
    if (image.isCornerSampled != 0) return descriptorFault(CornerSampled, 0);
    if (form.has(ImageForm::LodWarning) && image.lodWarning != 0) return descriptorFault(LodWarning, image.lodWarning);
    return std::nullopt;
}

std::optional<Fault> accessTexels(Surface& surface) {
    const ImageForm& form = surface.access.form;
    if (form.usesSampler()) return sampleImage(surface);
    const DataMapping mapping(surface.format, surface.image.selectors, form.components(), form.has(ImageForm::D16));
    if (form.kind == ImageForm::Load && !form.has(ImageForm::Packed)) {
        load(surface, mapping);
        return surface.memory.fault;
    }
    if (form.kind == ImageForm::Store && !form.has(ImageForm::Packed)) {
        mapping.store(surface.access.lanes, {surface.access.data, false, form.generation >= RdnaGeneration::Rdna4},
                      [&](const Part& part, const Element& element) { return store(surface, part, element); });
        return surface.memory.fault;
    }
    forEachPart(surface.access.lanes, [&](const Part& part) {
        switch (form.kind) {
        case ImageForm::Load: loadPacked(surface, part); break;
        case ImageForm::LoadSamples: loadSamples(surface, mapping, part); break;
        case ImageForm::Store: storePacked(surface, part); break;
        default: locateAtomics(surface, part);
        }
        return !surface.memory.fault;
    });
    return surface.memory.fault;
}

void clearResults(const ImageAccess& access) {
    const ImageForm& form = access.form;
    const u32 rows = form.kind == ImageForm::Store ? 0 : form.kind == ImageForm::Atomic ? 3 : form.dataRows();
    for (Row& row : std::span(access.results, rows)) row.fill(0);
}

} // namespace

std::optional<Fault> accessImage(const Dispatch& dispatch, const WorkgroupMemory& memory, const ImageAccess& access) {
    const ImageForm& form = access.form;
    const auto image = ImageDescriptor::decode(form.generation, access.descriptor);
    if (access.lanes == 0 || form.dmask == 0 || image.isUnbound()) {
        clearResults(access);
        return std::nullopt;
    }
    std::optional<Fault> problem = image.findProblem(form.generation);
    if (!problem) problem = findMisuse(form, image, formatOf(form.generation, image.format));
    if (problem) {
        problem->lane = std::countr_zero(access.lanes);
        return problem;
    }
    if (form.kind == ImageForm::ResourceInfo) {
        describe(access, image);
        return std::nullopt;
    }
    Surface surface(access, image, static_cast<const ImageHooks*>(dispatch.builtinHooks), memory);
    return surface.memory.fault ? surface.memory.fault : accessTexels(surface);
}

} // namespace wavelift::images
