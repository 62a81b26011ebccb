// Clearing scratch leaves zeros, wherever and whenever it was written.
#include "Runtime/Scratch.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wavelift {
namespace {

TEST(Scratch, IsZeroAfterEachClearHoweverDeepItWasUsed) {
    for (const u64 bytesPerWave : {512, 64 << 10, (300 << 10) + 512}) {
        Scratch scratch(3, bytesPerWave);
        const u64 depths[] = {0, 0, 100, 5, bytesPerWave - 1, bytesPerWave / 2, 7, bytesPerWave - 1, 0, 300};
        for (const u64 depth : depths) {
            for (u64 wave = 0; wave < 3; ++wave) scratch.data()[wave * bytesPerWave + depth] = 1;
            scratch.clear();
            // Reading it all would make every page count as used.
            for (u64 wave = 0; wave < 3; ++wave) ASSERT_EQ(scratch.data()[wave * bytesPerWave + depth], 0);
        }
        EXPECT_EQ(std::count(scratch.data(), scratch.data() + scratch.size(), 0), 3 * bytesPerWave);
    }
}

} // namespace
} // namespace wavelift
