// Keeping and comparing memory.
#pragma once

#include "Diff/DiffReport.hpp"
#include "Runtime/AddressSpace.hpp"

#include <span>

namespace wavelift::differ {

u64 digestOfBytes(std::span<const std::byte> bytes, u64 earlier);

/// Of a contiguous range of plain values.
u64 digestOf(const auto& values, u64 earlier = 0) { return digestOfBytes(std::as_bytes(std::span(values)), earlier); }

/// A copy of some regions' bytes.
class Snapshot {
public:
    explicit Snapshot(std::span<const Region> regions);

    /// These take regions of the same sizes. In a comparison, the copy is the interpreter's side.
    void restore(std::span<const Region> regions) const;
    std::vector<RegionDifference> compare(std::span<const Region> regions,
                                          const std::function<u32(u64)>& elementBytes = {}) const;

private:
    std::vector<HostBuffer> copies;
};

} // namespace wavelift::differ
