// Guest memory, read and written at a different address in each lane.
#pragma once

#include "RdnaAbi/AccessListener.hpp"
#include "RdnaAbi/Images/Gathers.hpp"

namespace wavelift::images {

struct Addresses {
    Bits low;
    Bits high;

    static Addresses after(u64 base, Bits offsets) {
        const Bits low = offsets + static_cast<u32>(base);
        return {low, static_cast<u32>(base >> 32) - asBits(low < offsets)};
    }
    u64 operator[](u32 lane) const { return u64{high[lane]} << 32 | low[lane]; }
};

/// A lane that faults reads zeros, so that a routine may finish its part before it looks at `fault`.
class LaneMemory {
public:
    explicit LaneMemory(const WorkgroupMemory& memory, const AccessListener* listener = nullptr)
        : memory(memory), listener(listener) {}

    /// Other lanes read zeros.
    void read(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes, Element& element) {
        Bits offsets;
        if (const u8* host = findAll(lanes, addresses, bytes, Access::Read, offsets))
            gatherElements(host, offsets, lanes, bytes, element);
        else
            element = readByLanes(part, lanes, addresses, bytes);
        ++reads;
    }
    /// In ascending order, up to the first lane that faults.
    void write(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes, const Element& element) {
        Bits offsets;
        if (u8* host = fault ? nullptr : findAll(lanes, addresses, bytes, Access::Write, offsets))
            scatterElements(host, offsets, lanes, bytes, element);
        else
            writeByLanes(part, lanes, addresses, bytes, element);
    }
    /// Of the reads that each part makes, the earliest to fault counts, as if the whole wave made them in step.
    void startPart() { reads = 0; }
    /// Keeps the fault of the earliest read, and of its lowest lane.
    void report(const Fault& found) {
        if (fault && reads >= readsBeforeFault) return;
        fault = found;
        readsBeforeFault = reads;
    }

    /// Null unless one region holds it all.
    u8* locate(u64 address, u32 bytes, Access access);

    /// The same for all these lanes, at `offsets` from the result. Also null if there is a listener.
    u8* findAll(Mask lanes, const Addresses& addresses, u32 bytes, Access access, Bits& offsets) {
        const auto fits = [&] {
            const Bits start = spread(static_cast<u32>(window.base));
            const Bits high = addresses.high + asBits(addresses.low < start);
            offsets = addresses.low - start;
            const Mask isOutside =
                (high != static_cast<u32>(window.base >> 32)) | (offsets > static_cast<u32>(window.size - bytes));
            return window.size >= bytes && window.allows(access) && !any(lanes & isOutside);
        };
        return fits() || (moveWindow(lanes, addresses, bytes, access) && fits()) ? window.host : nullptr;
    }

    const WorkgroupMemory& memory;
    const AccessListener* listener;
    std::optional<Fault> fault;

private:
    bool moveWindow(Mask lanes, const Addresses& addresses, u32 bytes, Access access);
    Element readByLanes(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes);
    void writeByLanes(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes, const Element& element);

    const Region* region = nullptr; // the last one reached
    Region window;                  // up to 4 GiB of one
    u32 reads = 0;
    u32 readsBeforeFault = 0;
};

} // namespace wavelift::images
