// The folder of entries, and the budget for code in memory.
#include "Backend/CodeBudget.hpp"
#include "Backend/DiskCache.hpp"
#include "Folder.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sys/resource.h>
#include <sys/stat.h>
#include <thread>

namespace wavelift {
namespace {

namespace fs = std::filesystem;

constexpr Digest key{1, 2};

class Disk : public testing::Test {
protected:
    Folder base;
    const fs::path folder = base.path / "new" / "cache";
    DiskCache cache{folder, 1 << 20};
};

TEST_F(Disk, AnEntryIsFoundByItsKeyAloneAndIsPrivate) {
    cache.store(key, "code");
    EXPECT_EQ(DiskCache(folder, 1 << 20).load(key), "code");
    EXPECT_EQ(cache.load({1, 3}), std::nullopt);
    EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
    EXPECT_EQ(fs::status(base.entries().at(0)).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Disk, EveryTruncationAndEveryChangedByteIsNoticed) {
    cache.store(key, "code");
    const fs::path file = base.entries().at(0);
    for (size_t place = 0, size = fs::file_size(file); place < size; ++place) {
        std::fstream stream(file);
        const int byte = stream.seekg(static_cast<long>(place)).get();
        stream.seekp(static_cast<long>(place)).put(static_cast<char>(byte ^ 1)).flush();
        EXPECT_EQ(cache.load(key), std::nullopt) << place;
        cache.store(key, "code");
        fs::resize_file(file, place);
        EXPECT_EQ(cache.load(key), std::nullopt) << place;
        cache.store(key, "code");
        ASSERT_EQ(cache.load(key), "code");
    }
}

TEST_F(Disk, AnotherKeysFileAPipeAndAFileThatOthersMayWriteAreNotEntries) {
    cache.store(key, "code");
    const fs::path file = base.entries().at(0);
    fs::permissions(file, fs::perms::others_write, fs::perm_options::add);
    EXPECT_EQ(cache.load(key), std::nullopt);
    fs::remove(file);
    cache.store({3, 4}, "other");
    fs::rename(base.entries().at(0), file);
    EXPECT_EQ(cache.load(key), std::nullopt);
    fs::remove(file);
    ASSERT_EQ(mkfifo(file.c_str(), S_IRWXU), 0);
    EXPECT_EQ(cache.load(key), std::nullopt);
}

TEST_F(Disk, WhatCannotBeWrittenIsDropped) {
    std::ofstream(base.path / "new") << "not a folder";
    cache.store(key, "code");
    EXPECT_EQ(cache.load(key), std::nullopt);
    fs::remove(base.path / "new");

    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit none{0, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &none);
    cache.store(key, "code");
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(base.entries(), testing::IsEmpty());
}

TEST_F(Disk, StaysUnderItsSizeAndLeavesOtherFiles) {
    cache.store(key, "code");
    std::ofstream(folder / "notes") << "mine";
    for (u64 index = 0; index < 40; ++index) cache.store({index, 0}, std::string(100 << 10, 'x'));
    u64 bytes = 0;
    for (const fs::path& file : base.entries()) bytes += fs::file_size(file);
    EXPECT_THAT(bytes, testing::AllOf(testing::Le(1 << 20), testing::Gt(1 << 19)));
    EXPECT_TRUE(fs::exists(folder / "notes"));
}

TEST_F(Disk, ReadersSeeAWholeEntryWhileOthersReplaceIt) {
    cache.store(key, std::string(5000, 'a'));
    const auto churn = [&](char letter) {
        DiskCache own(folder, 1 << 20);
        for (unsigned turn = 0; turn < 100; ++turn) {
            own.store(key, std::string(5000, letter));
            EXPECT_THAT(own.load(key), testing::AnyOf(std::string(5000, 'a'), std::string(5000, 'b')));
        }
    };
    const std::jthread other(churn, 'b');
    churn('a');
}

TEST(Budget, LetsGoOfWhatWasUsedLongestAgo) {
    CodeBudget budget(100);
    std::array<std::weak_ptr<int>, 4> pieces;
    const auto add = [&](size_t index, u64 bytes) {
        const auto piece = std::make_shared<int>();
        budget.keep(piece, bytes);
        pieces[index] = piece;
    };
    const auto kept = [&] {
        std::string text;
        for (const auto& piece : pieces) text += piece.expired() ? '-' : 'k';
        return text;
    };
    add(0, 40);
    add(1, 40);
    budget.keep(pieces[0].lock(), 40);
    add(2, 40);
    EXPECT_EQ(kept(), "k-k-");
    add(3, 500);
    EXPECT_EQ(kept(), "---k");
    budget.release(pieces[3].lock().get());
    EXPECT_EQ(kept(), "----");
}

} // namespace
} // namespace wavelift
