#include "Diff/Snapshot.hpp"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <cstring>

namespace wavelift::differ {
namespace {

RegionDifference compareRegion(const Region& region, const u8* interpreted, u32 elementBytes) {
    RegionDifference difference{region.base, region.size, elementBytes};
    for (u64 offset = 0; offset < region.size; offset += elementBytes) {
        const size_t size = std::min<u64>(elementBytes, region.size - offset);
        if (std::memcmp(interpreted + offset, region.host + offset, size) == 0 || difference.elements++ != 0) continue;
        difference.firstElement = offset / elementBytes;
        std::memcpy(&difference.interpreted, interpreted + offset, size);
        std::memcpy(&difference.compiled, region.host + offset, size);
    }
    return difference;
}

} // namespace

u64 digestOfBytes(std::span<const std::byte> bytes, u64 earlier) {
    constexpr u64 odd = 0x9e37'79b9'7f4a'7c15;
    return std::rotl(earlier, 29) * odd +
           llvm::xxh3_64bits(llvm::ArrayRef(reinterpret_cast<const u8*>(bytes.data()), bytes.size()));
}

Snapshot::Snapshot(std::span<const Region> regions) {
    for (const Region& region : regions) std::copy_n(region.host, region.size, copies.emplace_back(region.size).data());
}

void Snapshot::restore(std::span<const Region> regions) const {
    for (size_t index = 0; index < regions.size(); ++index)
        std::copy_n(copies[index].data(), copies[index].size(), regions[index].host);
}

std::vector<RegionDifference> Snapshot::compare(std::span<const Region> regions,
                                                const std::function<u32(u64)>& elementBytes) const {
    std::vector<RegionDifference> differences;
    for (size_t index = 0; index < regions.size(); ++index) {
        const Region& region = regions[index];
        if (std::equal(region.host, region.host + region.size, copies[index].data())) continue;
        differences.push_back(
            compareRegion(region, copies[index].data(), elementBytes ? elementBytes(region.base) : 4));
    }
    return differences;
}

} // namespace wavelift::differ
