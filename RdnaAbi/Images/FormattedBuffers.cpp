// Buffer loads and stores with format conversion: RDNA3 and RDNA4 manuals, 9.3. The engines work out the addresses.
#include "RdnaAbi/Images/Conversion.hpp"
#include "RdnaAbi/Images/LaneMemory.hpp"

namespace wavelift::images {
namespace {

/// A typed instruction has each channel of its format in its place, and zeros after them.
u32 typedSelectors(const Format& format) {
    u32 channels = 0;
    while (channels < 4 && format.channels[channels].numeric != Numeric::Absent) ++channels;
    return plainSelectors & lowBits(3 * channels);
}

} // namespace

std::optional<Fault> accessFormattedBuffer(const WorkgroupMemory& memory, const BufferAccess& access) {
    if (access.lanes == 0) return std::nullopt;
    const BufferForm& form = access.form;
    const u32 firstLane = std::countr_zero(access.lanes);
    // An image's descriptor makes the instruction do nothing.
    const bool isBuffer = bitField(access.descriptorFlags, 30, 2) == 0;
    const u32 number = isBuffer ? form.format(access.descriptorFlags) : 0;
    const Format& format = formatOf(form.generation, number);
    if (number != 0 && !format.isForBuffers) return descriptorFault(DescriptorProblem::Format, number, firstLane);

    const u32 selectors = form.isTyped || !isBuffer ? typedSelectors(format) : bitField(access.descriptorFlags, 0, 12);
    if (const auto reserved = reservedSelector(selectors))
        return descriptorFault(DescriptorProblem::Selector, *reserved, firstLane);

    const DataMapping mapping(format, selectors, lowBits(form.components), form.d16);
    LaneMemory lanes(memory);
    const auto locate = [&](const Part& part, Mask& inRange) {
        inRange = number == 0 ? Mask{} : part.active & (part.read(access.address[2]) != 0);
        return Addresses{part.read(access.address[0]), part.read(access.address[1])};
    };
    if (!form.isStore) {
        mapping.load(access.lanes, access.results, [&](const Part& part, Element& element, Mask& inRange) {
            const Addresses addresses = locate(part, inRange);
            lanes.read(part, inRange, addresses, format.bytes, element);
            return !lanes.fault;
        });
        return lanes.fault;
    }
    const StoredRows rows{access.data, form.highHalf, form.generation >= RdnaGeneration::Rdna4};
    mapping.store(access.lanes, rows, [&](const Part& part, const Element& element) {
        Mask inRange;
        const Addresses addresses = locate(part, inRange);
        lanes.write(part, inRange, addresses, format.bytes, element);
        return !lanes.fault;
    });
    return lanes.fault;
}

} // namespace wavelift::images
