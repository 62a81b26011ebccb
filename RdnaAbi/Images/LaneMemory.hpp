// Guest memory, read and written at a different address in each lane.
#pragma once

#include "RdnaAbi/AccessListener.hpp"
#include "RdnaAbi/Images/Lanes.hpp"

namespace wavelift::images {

using Addresses = std::array<u64, vectorLanes>;

/// A lane that faults reads zeros, so that a routine may finish its part before it looks at `fault`.
class LaneMemory {
public:
    explicit LaneMemory(const WorkgroupMemory& memory, const AccessListener* listener = nullptr)
        : memory(memory), listener(listener) {}

    /// Other lanes read zeros.
    Element read(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes);
    /// In ascending order, up to the first lane that faults.
    void write(const Part& part, Mask lanes, const Addresses& addresses, u32 bytes, const Element& element);
    /// Of the reads that each part makes, the earliest to fault counts, as if the whole wave made them in step.
    void startPart() { reads = 0; }
    /// Keeps the fault of the earliest read, and of its lowest lane.
    void report(const Fault& found) {
        if (fault && reads >= readsBeforeFault) return;
        fault = found;
        readsBeforeFault = reads;
    }

    const WorkgroupMemory& memory;
    const AccessListener* listener;
    std::optional<Fault> fault;

private:
    /// Null unless one region holds it all.
    u8* locate(u64 address, u32 bytes, Access access);

    /// The usual case: sets each lane's host address, and `spare` for the others, if one region holds them all.
    bool locateAll(Mask lanes, const Addresses& addresses, u32 bytes, Access access, u8* spare, Addresses& hosts);

    const Region* region = nullptr; // the last one reached
    u32 reads = 0;
    u32 readsBeforeFault = 0;
};

} // namespace wavelift::images
