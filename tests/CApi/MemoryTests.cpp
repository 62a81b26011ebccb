// Guest memory that appears on demand, and that changes while kernels run.
#include "Embedding.hpp"

#include <sys/mman.h>
#include <xmmintrin.h>

#include <functional>

namespace wavelift {
namespace {

using testing::ElementsAre;
using testing::Pair;

class Memory : public Embedding {
protected:
    Memory() {
        const auto ask = [](void* user, wavelift_context*, uint64_t at, bool isWrite) {
            static_cast<Memory*>(user)->asked.emplace_back(at, isWrite);
            static_cast<Memory*>(user)->answer(at);
        };
        context = makeContext({.on_unmapped = ask, .user = this});
    }

    std::vector<std::pair<uint64_t, bool>> asked;
    std::function<void(uint64_t)> answer = [](uint64_t) {};
    std::array<uint32_t, 64> words{};
};

TEST_P(Memory, TheCallbackMapsForEachKindOfAccess) {
    const std::string buffer = "s_mov_b32 s2, 64\n s_mov_b32 s3, 0x31016fac\n";
    const std::string flat = "v_mov_b32 v2, s0\n v_mov_b32 v3, s1\n";
    const std::string keep = "\n v_add_nc_u32 v1, 1, v1\n global_store_b32 v0, v1, s[0:1]";
    // Each leaves 8 where there was 7.
    const std::pair<std::string, bool> accesses[] = {
        {"s_load_b32 s2, s[0:1]\n v_mov_b32 v1, s2" + keep, false},
        {buffer + "s_buffer_load_b32 s4, s[0:3]\n v_mov_b32 v1, s4" + keep, false},
        {"global_load_b32 v1, v0, s[0:1]" + keep, false},
        {flat + "flat_load_b32 v1, v[2:3]" + keep, false},
        {buffer + "buffer_load_b32 v1, off, s[0:3], 0" + keep, false},
        {"v_mov_b32 v1, 8\n global_store_b32 v0, v1, s[0:1]", true},
        {flat + "v_mov_b32 v1, 8\n flat_store_b32 v[2:3], v1", true},
        {buffer + "v_mov_b32 v1, 8\n buffer_store_b32 v1, off, s[0:3], 0", true},
        {buffer + "v_mov_b32 v1, 1\n buffer_atomic_add_u32 v1, off, s[0:3], 0", true},
        {countItems, true},
    };
    answer = [&](uint64_t) { EXPECT_OK(context.map(address, words.data(), sizeof words)); };
    for (const auto& [text, isWrite] : accesses) {
        SCOPED_TRACE(text);
        words[0] = 7;
        asked.clear();
        EXPECT_OK(kernelOf(text).dispatch(launchOf(1)));
        EXPECT_EQ(words[0], 8U);
        EXPECT_THAT(asked, ElementsAre(Pair(address, isWrite)));
        EXPECT_OK(context.unmap(address));
    }
}

TEST_P(Memory, OneAccessMayTakeSeveralAnswersAndADeclinedOneFaults) {
    answer = [&](uint64_t at) {
        const uint64_t offset = (at - address) / 6 * 6;
        if (offset < 126) EXPECT_OK(context.map(address + offset, reinterpret_cast<char*>(words.data()) + offset, 6));
    };
    const Kernel kernel = kernelOf("v_lshlrev_b32 v1, 2, v0\n v_not_b32 v0, v0\n global_store_b32 v1, v0, s[0:1]");
    EXPECT_OK(kernel.dispatch(launchOf(31)));
    for (uint32_t lane = 0; lane < 31; ++lane) EXPECT_EQ(words[lane], ~lane);
    const Status status = kernel.dispatch(launchOf(32));
    ASSERT_EQ(faultKindOf(status), WAVELIFT_FAULT_STORE);
    EXPECT_EQ(status.fault()->lane, 31U);
}

TEST_P(Memory, TheCallbackHasTheDefaultFloatModeAndTheWaveKeepsItsOwn) {
    answer = [&](uint64_t) {
        EXPECT_EQ(_mm_getcsr() & ~0x3fU, 0x1f80U);
        _mm_setcsr(0x3f80); // rounds down
        EXPECT_OK(context.map(address, words.data(), sizeof words));
    };
    words[0] = 0x30800000; // 2^-30, which is lost beside 1 unless rounding is upward
    EXPECT_OK(kernelOf("s_round_mode 1\n s_denorm_mode 0\n global_load_b32 v1, v0, s[0:1]\n v_add_f32 v1, 1.0, v1\n"
                       "global_store_b32 v0, v1, s[0:1]")
                  .dispatch(launchOf(1)));
    EXPECT_EQ(words[0], 0x3f800001U);
}

TEST_P(Memory, TheCallbackMayFreeAndUnloadButNotTakeLentMemoryBack) {
    const Allocation allocation = valueOf(context.allocate(4));
    Module other = moduleOf("s_nop 0");
    answer = [&](uint64_t) {
        EXPECT_OK(context.map(address, words.data(), sizeof words));
        EXPECT_ERROR(context.unmap(address), "from a callback");
        EXPECT_ERROR(context.unmapRange(address, 4), "from a callback");
        EXPECT_OK(context.unmap(allocation.address));
        other = {};
    };
    EXPECT_OK(kernelOf(countItems).dispatch(launchOf(5)));
    EXPECT_EQ(words[0], 5U);
}

TEST_P(Memory, UnmappingARangeKeepsWhatIsAroundIt) {
    ASSERT_OK(context.map(0x1000, &words[0], 16));
    ASSERT_OK(context.map(0x1010, &words[4], 4));
    ASSERT_OK(context.map(0x1014, &words[5], 12));
    ASSERT_OK(context.unmapRange(0x1004, 4));
    ASSERT_OK(context.unmapRange(0x100c, 12));
    ASSERT_OK(context.unmapRange(0x9000, 12));
    const Kernel kernel = kernelOf(countItems);
    for (address = 0x1000; address < 0x1020; address += 4) std::ignore = kernel.dispatch(launchOf(1));
    EXPECT_THAT(std::vector(&words[0], &words[8]), ElementsAre(1, 0, 1, 0, 0, 0, 1, 1));
    EXPECT_ERROR(context.unmapRange(valueOf(context.allocate(8)).address + 4, 1), "allocation");
}

TEST_P(Memory, ALaterDispatchSeesTheNewMappingOfAnAddress) {
    const Kernel kernel = kernelOf(countItems);
    for (const uint32_t index : {0, 1}) {
        ASSERT_OK(context.map(address, &words[index], 4));
        EXPECT_OK(kernel.dispatch(launchOf(3 + index)));
        ASSERT_OK(context.unmap(address));
    }
    EXPECT_THAT(std::vector(&words[0], &words[2]), ElementsAre(3, 4));
}

TEST_P(Memory, LentMemoryMayVanishOnceUnmappedFromUnderAKernel) {
    const Kernel kernel = kernelOf(countForever);
    for (int round = 0; round < 10; ++round) {
        void* page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        ASSERT_OK(context.map(address, page, 4096));
        const Job job = valueOf(kernel.dispatchAsync(launchOf(128)));
        awaitChange(*static_cast<uint32_t*>(page));
        ASSERT_OK(context.unmap(address));
        mprotect(page, 4096, PROT_NONE);
        EXPECT_EQ(faultKindOf(job.wait()), WAVELIFT_FAULT_STORE);
        munmap(page, 4096);
    }
}

TEST_P(Memory, ThousandsOfAllocationsComeAndGoWhileAKernelRuns) {
    const Allocation counter = valueOf(context.allocate(4));
    address = counter.address;
    const Job job = valueOf(kernelOf(countForever).dispatchAsync(launchOf(32)));
    awaitChange(*static_cast<uint32_t*>(counter.host));
    std::vector<Allocation> allocations(5000);
    for (Allocation& each : allocations) each = valueOf(context.allocate(256));
    for (const Allocation& each : allocations) EXPECT_OK(context.unmap(each.address));
    EXPECT_FALSE(job.poll());
    EXPECT_OK(context.unmap(counter.address));
    EXPECT_EQ(faultKindOf(job.wait()), WAVELIFT_FAULT_STORE);
}

TEST_P(Memory, AllocationsAndModulesStayInTheirRange) {
    constexpr uint64_t start = uint64_t{1} << 44, end = start + (100 << 20);
    context = makeContext({.own_addresses_start = start, .own_addresses_end = end});
    for (int round = 0; round < 20; ++round) {
        const Module module = moduleOf("s_nop 0");
        const uint64_t found = valueOf(context.allocate(4)).address;
        EXPECT_TRUE(found >= start && found < end);
        EXPECT_OK(context.unmap(found));
    }
    EXPECT_ERROR(context.allocate(101 << 20), "no free range");
    EXPECT_ERROR(Context::create({.own_addresses_start = end, .own_addresses_end = start}), "empty range");
}

TEST_P(Memory, DiffingCopiesOnlyWhatADispatchReaches) {
    // The rest cannot even be read.
    constexpr uint64_t size = uint64_t{64} << 30, used = 1 << 20;
    auto* huge = static_cast<char*>(mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    ASSERT_NE(huge, MAP_FAILED);
    mprotect(huge + size / 2, used, PROT_READ | PROT_WRITE);
    answer = [&](uint64_t at) {
        if (at > size) EXPECT_OK(context.map(size, huge, size));
    };
    address = size + size / 2;
    const auto onSkipped = [](void*, const char* text, size_t length) { ADD_FAILURE() << std::string(text, length); };
    ASSERT_OK(context.diffDispatches({.on_skipped = onSkipped}));
    const Kernel kernel = kernelOf("v_lshl_add_u32 v0, s2, 5, v0\n v_lshlrev_b32 v0, 12, v0\n"
                                   "v_mov_b32 v1, 1\n global_atomic_add_u32 v0, v1, s[0:1]");
    EXPECT_OK(kernel.dispatch(launchOf(used / 4096)));
    EXPECT_OK(kernel.dispatchRange(launchOf(used / 4096), 4, 4));
    for (uint64_t offset = 0; offset < used; offset += 4096)
        EXPECT_EQ(huge[size / 2 + offset], offset < used / 2 ? 1 : 2);
    address = 0;
    EXPECT_EQ(faultKindOf(kernel.dispatch(launchOf(1))), WAVELIFT_FAULT_STORE);
    EXPECT_OK(context.unmap(size));
    munmap(huge, size);
}

ON_EACH_ENGINE(Memory);

} // namespace
} // namespace wavelift
