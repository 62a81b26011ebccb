// The memory map, and accesses through it.
#include "Fails.hpp"
#include "Runtime/Workgroup.hpp"

#include <numeric>

namespace wavelift {
namespace {

using testing::Each;
using testing::ElementsAre;

class Memory : public testing::Test {
protected:
    Memory() { std::iota(host.begin(), host.end(), 1); }

    /// Host byte i holds i + 1.
    void map(u64 base, u64 size, size_t hostOffset = 0, bool writable = true) {
        space.map({base, size, &host[hostOffset], writable});
    }

    std::optional<std::vector<u8>> read(u64 address, u32 size, bool padded = false) const {
        std::vector<u8> bytes(size, 0xee);
        if (padded ? memory.readPadded(address, bytes.data(), size) : memory.read(address, bytes.data(), size))
            return bytes;
        return std::nullopt;
    }

    std::array<u8, 128> host{};
    AddressSpace space;
    WorkgroupMemory memory{space, {}};
};

TEST_F(Memory, FindsARegionFromItsFirstByteToItsLast) {
    map(0x1000, 16, 4);
    EXPECT_EQ(space.find(0xfff), nullptr);
    EXPECT_EQ(space.find(0x1000)->at(0x1000), &host[4]);
    EXPECT_EQ(space.find(0x100f)->at(0x100f), &host[19]);
    EXPECT_EQ(space.find(0x1010), nullptr);
    EXPECT_EQ(space.findBelow(0x9000)->base, 0x1000);
    EXPECT_EQ(space.findBelow(0xfff), nullptr);
}

TEST_F(Memory, RefusesExactlyTheMappingsThatOverlap) {
    map(8, 4);
    for (u64 base = 0; base < 16; ++base) {
        for (u64 size = 1; size < 16; ++size) {
            SCOPED_TRACE(fmt::format("{} bytes at {}", size, base));
            if (base < 12 && base + size > 8) {
                EXPECT_THAT([&] { map(base, size); }, fails(ErrorCode::BadInput, "overlap the 4 bytes mapped at 0x8"));
            } else {
                map(base, size);
                space.unmap(base);
            }
            ASSERT_EQ(space.regions().size(), 1);
        }
    }
}

TEST_F(Memory, RefusesMappingsThatAreEmptyOrPassTheLimit) {
    EXPECT_THAT([&] { map(0x1000, 0); }, fails(ErrorCode::BadInput, "needs host memory and a size"));
    EXPECT_THAT([&] { space.map({0x1000, 4, nullptr}); }, fails(ErrorCode::BadInput, "needs host memory"));
    EXPECT_THAT([&] { map(AddressSpace::limit - 4, 5); }, fails(ErrorCode::BadInput, "last guest address"));
    EXPECT_THAT([&] { map(AddressSpace::limit, 1); }, fails(ErrorCode::BadInput, "last guest address"));
    EXPECT_THAT([&] { map(16, ~u64{0} - 8); }, fails(ErrorCode::BadInput, "last guest address"));
    map(AddressSpace::limit - 4, 4);
    EXPECT_TRUE(read(AddressSpace::limit - 4, 4));
}

TEST_F(Memory, UnmapsOnlyByARegionsBase) {
    map(0x1000, 16);
    EXPECT_THAT([&] { space.unmap(0x1004); }, fails(ErrorCode::BadInput, "no region starts at 0x1004"));
    space.unmap(0x1000);
    EXPECT_EQ(space.find(0x1000), nullptr);
    EXPECT_THAT([&] { space.unmap(0x1000); }, fails(ErrorCode::BadInput, "no region starts at 0x1000"));
}

TEST_F(Memory, AllocationsAreZeroedAlignedAndApart) {
    map(u64{1} << 32, 16);
    for (const u64 size : {5000, 0, 1}) {
        const Region region = space.allocate(size);
        EXPECT_EQ(region.base % 4096, 0);
        EXPECT_THAT(std::vector(region.host, region.host + size), Each(0));
        EXPECT_THAT([&] { map(region.base, 1); }, fails(ErrorCode::BadInput, "overlap"));
    }
    const std::vector<Region> regions = space.regions();
    ASSERT_EQ(regions.size(), 4);
    for (size_t index = 1; index < regions.size(); ++index)
        EXPECT_GE(regions[index].base, regions[index - 1].base + regions[index - 1].size + 4096);
    EXPECT_THAT([&] { space.allocate(AddressSpace::maxAllocation + 1); }, fails(ErrorCode::OverLimit, "limit"));
}

TEST_F(Memory, AFreedAddressIsNotHandedOutNext) {
    const u64 stale = space.allocate(64).base;
    space.unmap(stale);
    space.allocate(64);
    EXPECT_EQ(space.find(stale), nullptr);
}

TEST_F(Memory, AccessesSpanAdjacentRegions) {
    map(0x1000, 4, 64);
    map(0x1004, 1, 32);
    map(0x1005, 4, 0);
    EXPECT_THAT(read(0x1002, 5).value(), ElementsAre(67, 68, 33, 1, 2));
    EXPECT_TRUE(memory.write(0x1003, "abc", 3));
    EXPECT_THAT((std::array{host[66], host[67], host[32], host[0], host[1]}), ElementsAre(67, 'a', 'b', 'c', 2));
    EXPECT_EQ(memory.pointer(0x1002, 2, Access::Write), &host[66]);
    EXPECT_EQ(memory.pointer(0x1002, 3, Access::Read), nullptr);
    EXPECT_EQ(memory.pointer(0x1002, ~u64{0}, Access::Read), nullptr);
}

TEST_F(Memory, AccessesFailIfAnyByteIsOutOfReach) {
    map(0, 4);
    map(5, 4, 8);
    map(9, 4, 16, false);
    EXPECT_FALSE(read(2, 4));
    EXPECT_FALSE(read(~u64{0}, 4));
    EXPECT_TRUE(read(7, 4));
    EXPECT_FALSE(memory.write(7, "abcd", 4));
    EXPECT_EQ(host[16], 17);
    EXPECT_EQ(memory.pointer(9, 4, Access::Write), nullptr);
    EXPECT_EQ(memory.pointer(9, 4, Access::Read), &host[16]);
}

TEST_F(Memory, PaddedReadsGiveZerosUpToTheirNaturalAlignment) {
    map(0x1000, 20);
    EXPECT_THAT(read(0x1010, 8, true).value(), ElementsAre(17, 18, 19, 20, 0, 0, 0, 0));
    EXPECT_TRUE(read(0x1000, 32, true));
    EXPECT_TRUE(read(0x1010, 16, true));
    EXPECT_TRUE(read(0x1010, 12, true)); // aligned as 16 bytes are
    EXPECT_FALSE(read(0x1010, 8));
    EXPECT_FALSE(read(0x1004, 32, true)); // passes 0x1020
    EXPECT_FALSE(read(0x1014, 4, true));  // starts outside
    EXPECT_FALSE(read(0xffc, 8, true));
}

TEST_F(Memory, ARegionThatEndsAlignedHasNoPadding) {
    map(0x1000, 16);
    EXPECT_FALSE(read(0x100c, 8, true));
    map(0x1010, 2, 32);
    EXPECT_THAT(read(0x100c, 8, true).value(), ElementsAre(13, 14, 15, 16, 33, 34, 0, 0));
}

} // namespace
} // namespace wavelift
