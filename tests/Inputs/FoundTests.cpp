// Replays each input in Found/TARGET/, all of which once showed a bug.
#include "Targets/Targets.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace wavelift {
namespace {

TEST(FoundInputs, AreHandledOrRefused) {
    size_t count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(TEST_FOLDER "/Found")) {
        if (entry.is_directory()) continue;
        std::ifstream file(entry.path(), std::ios::binary);
        const std::vector<std::uint8_t> input(std::istreambuf_iterator<char>(file), {});
        EXPECT_NO_THROW(tryInput(entry.path().parent_path().filename().native(), input)) << entry.path();
        ++count;
    }
    EXPECT_GT(count, 0);
}

} // namespace
} // namespace wavelift
