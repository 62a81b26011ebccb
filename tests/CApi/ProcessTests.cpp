// The library as a guest in its process: signals, floating-point state, output, threads and memory.
// `make stress` runs these under ThreadSanitizer, and the disabled one too.
#include "Embedding.hpp"

#include <fenv.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <functional>

namespace wavelift {
namespace {

/// Every signal's handler and flags, whether this thread blocks it, and the thread's alternate stack.
std::vector<uintptr_t> signalState() {
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    std::vector<uintptr_t> state{reinterpret_cast<uintptr_t>(stack.ss_sp)};
    for (int number = 1; number < NSIG; ++number) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        state.insert(state.end(), {reinterpret_cast<uintptr_t>(action.sa_handler), uintptr_t(action.sa_flags),
                                   uintptr_t(sigismember(&blocked, number))});
    }
    return state;
}

// Before any test has used the library.
const std::vector<uintptr_t> signalsAtStart = signalState();

void discard(void*, const char*, size_t) {}

class Process : public Embedding {
protected:
    /// Calls `check` after each way into the library.
    template <class Check>
    void takeEveryPath(Check check) {
        const auto succeeds = [&](const Status& status) {
            check();
            EXPECT_OK(status);
        };
        const auto fails = [&](const Status& status) {
            check();
            EXPECT_FALSE(status);
        };
        const std::string folder = testing::TempDir() + "wavelift-process-" + std::to_string(getpid());
        std::filesystem::create_directory(folder);
        context = makeContext({.cache_folder = folder.c_str(), .disk_cache_bytes = 1});
        const Allocation buffer = valueOf(context.allocate(64));
        address = buffer.address;
        fails(context.assemble("v_add_f32 v0, 1e99, nonsense\n.warning \"\"", "gfx1100"));
        fails(context.load("\177ELF\2\1\1 and no more", 19));
        const Kernel kernel = kernelOf("v_rcp_f32 v5, 0\n v_mul_f32 v5, 0.1, v5\n v_sqrt_f32 v6, -1.0\n" + countItems);
        Launch launch = launchOf(4096);
        launch.timeout_seconds = 100.1;
        succeeds(kernel.prepare(launch));
        succeeds(kernel.dispatch(launch));
        succeeds(kernel.dispatchRange(launch, 1, 1));
        const Job job = valueOf(kernel.dispatchAsync(launch));
        EXPECT_TRUE(job.poll(100.1));
        succeeds(job.wait());
        succeeds(valueOf(kernel.createWave({.launch = &launch})).step());
        succeeds(valueOf(kernel.createWave({.launch = &launch, .engine = GetParam()})).run());
        succeeds(Status(wavelift_module_disassemble(modules.back().get(), discard, nullptr)));
        for (const wavelift_emit form : {WAVELIFT_EMIT_IR, WAVELIFT_EMIT_ASSEMBLY})
            succeeds(Status(wavelift_kernel_compile(kernel.get(), nullptr, form, discard, nullptr, nullptr)));
        succeeds(kernel.record(launch, (folder + "/launch.wlrec").c_str()));
        observe(kernel, launch, succeeds);
        shade(succeeds);
        ringQueues(kernel, succeeds);
        const Kernel endless = kernelOf(countForever);
        const Job running = valueOf(endless.dispatchAsync(launch));
        awaitCompiling(endless, launch);
        running.cancel();
        fails(running.wait());
        succeeds(context.diffDispatches());
        succeeds(kernel.dispatch(launch));
        succeeds(context.unmap(buffer.address));
        fails(kernel.dispatch(launch));
        modules.clear();
        context = {};
        check();
        std::filesystem::remove_all(folder);
    }

    using Step = std::function<void(const Status&)>;

    void observe(const Kernel& kernel, Launch launch, const Step& succeeds) {
        wavelift_profile* profile = nullptr;
        succeeds(Status(wavelift_profile_create(&profile)));
        succeeds(Status(wavelift_profile_dispatch(profile, kernel.get(), &launch)));
        succeeds(Status(wavelift_profile_write(profile, WAVELIFT_REPORT_TEXT, discard, nullptr)));
        wavelift_profile_destroy(profile);
        wavelift_check* check = nullptr;
        succeeds(Status(wavelift_check_create(&check)));
        succeeds(Status(wavelift_check_dispatch(check, kernel.get(), &launch)));
        succeeds(Status(wavelift_check_write(check, WAVELIFT_REPORT_JSON, discard, nullptr)));
        wavelift_check_destroy(check);

        std::atomic<uint32_t> heard = 0;
        const auto hear = [](void* count, wavelift_message*) { return ++*static_cast<decltype(heard)*>(count) != 0; };
        succeeds(Status(wavelift_listener_create(hear, &heard, &launch.listener)));
        succeeds(kernelOf("s_sendmsg sendmsg(MSG_INTERRUPT)").dispatch(launch));
        wavelift_listener_destroy(launch.listener);
        EXPECT_EQ(heard, launch.global[0] / 32);
    }

    /// A vertex shader samples a linear 2D image of one RGBA8 texel, and exports it.
    void shade(const Step& succeeds) {
        const uint64_t texel = valueOf(context.allocate(256)).address;
        const uint32_t descriptors[12] = {uint32_t(texel >> 8), uint32_t(texel >> 40) | 56 << 20, 0, 0x90000fac};
        const wavelift_image_hooks hooks{};
        succeeds(Status(wavelift_set_image_hooks(context.get(), &hooks)));
        wavelift_image_level level{};
        succeeds(Status(wavelift_describe_image_level("gfx1030", descriptors, 0, &level)));
        const Module module = valueOf(context.assemble("image_sample_lz v[0:3], v[4:5], s[0:7], s[8:11] dmask:0xf "
                                                       "dim:SQ_RSRC_IMG_2D\n exp pos0 v0, v1, v2, v3 done",
                                                       "gfx1030"));
        const wavelift_shader_options options{.stage = WAVELIFT_STAGE_VERTEX, .user_sgpr_count = 12};
        wavelift_shader* shader = nullptr;
        succeeds(Status(wavelift_shader_create(module.kernel().get(), &options, &shader)));
        const wavelift_launch launch{.user_sgprs = descriptors, .user_sgpr_count = 12, .engine = GetParam()};
        const wavelift_vertices vertices{.count = 100};
        uint32_t count = 0;
        const auto add = [](void* sum, const wavelift_shaded* wave) { *static_cast<uint32_t*>(sum) += wave->count; };
        succeeds(Status(wavelift_shade_vertices(shader, &launch, &vertices, add, &count)));
        wavelift_shader_destroy(shader);
        EXPECT_EQ(count, 100U);
    }

    /// An AQL dispatch of one wave, whose arguments follow it, and then an SDMA timestamp.
    void ringQueues(const Kernel& kernel, const Step& succeeds) {
        const Allocation ring = valueOf(context.allocate(128));
        auto* words = static_cast<uint64_t*>(ring.host);
        for (const wavelift_queue_kind kind : {WAVELIFT_QUEUE_AQL, WAVELIFT_QUEUE_SDMA}) {
            const wavelift_queue_options options{kind, "gfx1100", ring.address, 64, 0, GetParam()};
            wavelift_queue* queue = nullptr;
            succeeds(Status(wavelift_queue_create(context.get(), &options, &queue)));
            if (kind == WAVELIFT_QUEUE_AQL) {
                std::ranges::copy(std::array<uint64_t, 9>{0x1'0020'0001'0002, 0x20'0000'0001, 0x1'0000'0001, 0, 0,
                                                          ring.address + 64, 0, 0, address},
                                  words);
                succeeds(Status(wavelift_queue_add_kernel(queue, kernel.get(), &words[4])));
            } else {
                words[0] = uint64_t{0x20d} << 32;
                words[1] = address + 8;
            }
            wavelift_queue_status status{};
            succeeds(Status(wavelift_queue_ring_doorbell(queue, kind == WAVELIFT_QUEUE_AQL ? 0 : 16, &status)));
            EXPECT_EQ(status.state, WAVELIFT_QUEUE_IDLE);
            wavelift_queue_destroy(queue);
        }
    }

    static void awaitCompiling(const Kernel& kernel, const Launch& launch) {
        wavelift_engine engine = WAVELIFT_ENGINE_INTERPRETER;
        while (GetParam() == WAVELIFT_ENGINE_AUTO && engine != WAVELIFT_ENGINE_JIT) {
            ASSERT_OK(Status(wavelift_prepare(kernel.get(), &launch, &engine)));
            usleep(1000);
        }
    }

    /// Each has other code, so that no cache holds it.
    void loadRunAndUnload(uint32_t first, uint32_t end) {
        for (uint32_t cycle = first; cycle < end; ++cycle) {
            const Allocation buffer = valueOf(context.allocate(4));
            Launch launch = launchOf(1);
            launch.setArguments(buffer.address);
            const Module module =
                moduleOf("v_mov_b32 v1, " + std::to_string(cycle) + "\n global_store_b32 v0, v1, s[0:1]");
            ASSERT_OK(module.kernel().dispatch(launch));
            ASSERT_EQ(*static_cast<uint32_t*>(buffer.host), cycle);
            ASSERT_OK(context.unmap(buffer.address));
        }
    }

    struct Usage {
        int64_t heap;
        int64_t addressSpace = 0;
    };

    static Usage usage() {
        const auto heap = mallinfo2();
        Usage now{static_cast<int64_t>(heap.uordblks + heap.hblkhd)};
        std::ifstream("/proc/self/statm") >> now.addressSpace;
        now.addressSpace *= getpagesize();
        return now;
    }

    Usage growthOver(uint32_t cycles) {
        constexpr uint32_t warmUp = 50;
        loadRunAndUnload(0, warmUp);
        const Usage before = usage();
        loadRunAndUnload(warmUp, warmUp + cycles);
        const Usage after = usage();
        return {after.heap - before.heap, after.addressSpace - before.addressSpace};
    }
};

TEST_P(Process, NoPathChangesASignalOrPrints) {
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    takeEveryPath([] { EXPECT_EQ(signalState(), signalsAtStart); });
    const std::string printed = testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr();
    EXPECT_EQ(printed, "");
}

TEST_P(Process, NoPathTrapsOnOrChangesTheCallersFloatState) {
    // Flushing, rounding toward zero, and traps for all but inexact results.
    constexpr unsigned hostile = 0xf040;
    const unsigned usual = _mm_getcsr();
    fesetround(FE_TOWARDZERO);
    _mm_setcsr(hostile);
    takeEveryPath([=] {
        EXPECT_EQ(_mm_getcsr(), hostile);
        EXPECT_EQ(fegetround(), FE_TOWARDZERO);
    });
    fesetround(FE_TONEAREST);
    _mm_setcsr(usual);
}

TEST_P(Process, TheLibrarysThreadsTakeOnlyTheirOwnSignals) {
    const auto onEnd = [](void*, const wavelift_error*) {
        sigset_t blocked;
        pthread_sigmask(SIG_SETMASK, nullptr, &blocked);
        EXPECT_TRUE(sigismember(&blocked, SIGINT));
        EXPECT_FALSE(sigismember(&blocked, SIGSEGV));
    };
    EXPECT_OK(valueOf(kernelOf("s_nop 0").dispatchAsync(launchOf(1), onEnd)).wait());
}

TEST_P(Process, TheHostsFaultHandlerCanTrackGuestPages) {
    static std::atomic<void*> page;
    page = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct sigaction tracking{}, usual{};
    tracking.sa_handler = [](int) { mprotect(page, 4096, PROT_READ | PROT_WRITE); };
    sigaction(SIGSEGV, &tracking, &usual);
    EXPECT_OK(context.map(address, page, 4096));
    EXPECT_OK(valueOf(kernelOf("v_mov_b32 v1, 7\n global_store_b32 v0, v1, s[0:1]").dispatchAsync(launchOf(1))).wait());
    sigaction(SIGSEGV, &usual, nullptr);
    EXPECT_EQ(*static_cast<uint32_t*>(page.load()), 7U);
    munmap(page, 4096);
}

TEST_P(Process, ThreadsLoadDispatchCancelAndUnloadAtOnce) {
    constexpr uint32_t threadCount = 4, rounds = 8, items = 2048;
    std::array<uint32_t, 2> counts{};
    ASSERT_OK(context.map(address, counts.data(), sizeof counts));
    const Kernel shared = kernelOf(countItems);
    const auto work = [&](uint32_t thread) {
        for (uint32_t round = 0; round < rounds; ++round) {
            Launch launch = launchOf(items, round % 2 != 0 ? 32 : 64);
            launch.threads = 1 + round % 3;
            Module endless = moduleOf("s_add_u32 s0, s0, 4\n" + countForever);
            const Job job = valueOf(endless.kernel().dispatchAsync(launch));
            EXPECT_OK(shared.dispatch(launch));
            loadRunAndUnload(thread * rounds + round, thread * rounds + round + 1);
            uint32_t lent = 0;
            const uint64_t place = 0x20000 + 4 * thread;
            launch.setArguments(place);
            EXPECT_OK(context.map(place, &lent, sizeof lent));
            EXPECT_OK(shared.dispatch(launch));
            EXPECT_OK(context.unmap(place));
            EXPECT_EQ(lent, items);
            // `auto` is then compiling it, or has done so.
            if (round % 4 == 0) job.poll(0.001 * (5 + 2 * thread));
            if (round == 1) awaitCompiling(endless.kernel(), launch);
            endless = {};
            job.cancel();
            EXPECT_EQ(faultKindOf(job.wait()), WAVELIFT_FAULT_CANCELLED);
        }
    };
    {
        std::vector<std::jthread> threads(threadCount);
        for (uint32_t thread = 0; thread < threadCount; ++thread) threads[thread] = std::jthread(work, thread);
    }
    EXPECT_EQ(counts[0], threadCount * rounds * items);
}

TEST_P(Process, AForkedChildCanUseAndDestroyAContextThatHasThreads) {
    uint32_t count = 0;
    ASSERT_OK(context.map(address, &count, sizeof count));
    const Kernel kernel = kernelOf(countItems);
    Launch launch = launchOf(64);
    launch.threads = 2;
    ASSERT_OK(valueOf(kernel.dispatchAsync(launch)).wait());
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        const bool ran = bool(valueOf(kernel.dispatchAsync(launch)).wait());
        modules.clear();
        context = {};
        _exit(ran && count == 128 ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
}

TEST_P(Process, UnloadingGivesMemoryBack) { EXPECT_LT(growthOver(100).heap, 16 << 10); }

TEST_P(Process, DISABLED_MemoryIsFlatOverTenThousandCycles) {
    const Usage growth = growthOver(10'000);
    std::printf("heap: %+lld bytes, address space: %+lld bytes\n", static_cast<long long>(growth.heap),
                static_cast<long long>(growth.addressSpace));
    EXPECT_LT(growth.heap, 64 << 10);
    EXPECT_LT(growth.addressSpace, 1 << 20);
}

ON_EACH_ENGINE(Process);

} // namespace
} // namespace wavelift
