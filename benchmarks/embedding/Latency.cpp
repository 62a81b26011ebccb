// What small things cost through the C API. Each benchmark also counts its calls of operator new.
#include <wavelift.hpp>

#include <benchmark/benchmark.h>

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <vector>

namespace {

std::atomic<uint64_t> allocations = 0;

/// A gfx1100 kernel that adds a number to each work-item's dword, after some arithmetic that has no bearing on it.
std::vector<uint32_t> kernelAdding(uint32_t number, size_t instructions) {
    const std::vector<uint32_t> arithmetic[] = {
        {0xd6130002, 0x040a0701}, // v_fma_f32 v2, v1, v3, v2
        {0x10040701},             // v_mul_f32 v2, v1, v3
        {0x3a040701},             // v_xor_b32 v2, v1, v3
        {0x80040504},             // s_add_u32 s4, s4, s5
        {0x7c220701},             // v_cmp_lt_f32 vcc_lo, v1, v3
        {0x02040701},             // v_cndmask_b32 v2, v1, v3, vcc_lo
        {0xd6460002, 0x040d0701}, // v_lshl_add_u32 v2, v1, 3, v3
        {0x20040701},             // v_max_f32 v2, v1, v3
    };
    std::vector<uint32_t> code{
        0x30000082, // v_lshlrev_b32 v0, 2, v0
        0xdc520000,
        0x01000000, // global_load_b32 v1, v0, s[0:1]
        0xbf8903f7, // s_waitcnt vmcnt(0)
    };
    for (size_t index = 6; index < instructions; ++index) {
        const std::vector<uint32_t>& words = arithmetic[index % std::size(arithmetic)];
        code.insert(code.end(), words.begin(), words.end());
    }
    code.insert(code.end(), {
                                0x4a0202ff,
                                number, // v_add_nc_u32 v1, number, v1
                                0xdc6a0000,
                                0x00000100, // global_store_b32 v0, v1, s[0:1]
                                0xbfb00000, // s_endpgm
                            });
    return code;
}

class Guest {
public:
    Guest(benchmark::State& state, wavelift_engine engine) : state(state) {
        check(context.map(userSgprs[0], words.data(), sizeof words));
        launch.setUserSgprs(userSgprs);
        launch.engine = engine;
    }

    wavelift::Module load(const std::vector<uint32_t>& code) {
        constexpr uint32_t keepDenormals = 0xf0 << 12, twoUserSgprs = 2 << 1;
        auto loaded = context.loadRaw({.target = "gfx1100",
                                       .code = code.data(),
                                       .size = 4 * code.size(),
                                       .rsrc1 = keepDenormals,
                                       .rsrc2 = twoUserSgprs});
        check(loaded);
        return *std::move(loaded);
    }

    void check(const wavelift::Status& status) {
        if (!status) state.SkipWithError(status.message());
    }

    /// Times `step`, each of which adds 1 to the words.
    template <class Step>
    void measure(Step step) {
        const uint32_t first = words.back();
        const uint64_t allocatedBefore = allocations;
        for ([[maybe_unused]] const auto iteration : state) step();
        const auto allocated = static_cast<double>(allocations - allocatedBefore);
        state.counters["allocations"] = {allocated, benchmark::Counter::kAvgIterations};
        if (words.back() - first != static_cast<uint32_t>(state.iterations())) state.SkipWithError("wrong result");
    }

    wavelift::Context context = *wavelift::Context::create({.no_disk_cache = true});
    wavelift::Launch launch{{32, 1, 1}, {32, 1, 1}};

private:
    benchmark::State& state;
    std::array<uint32_t, 32> words{};
    const std::array<uint32_t, 2> userSgprs{0x10000, 0};
};

void warmDispatch(benchmark::State& state, wavelift_engine engine) {
    Guest guest(state, engine);
    const wavelift::Module module = guest.load(kernelAdding(1, 6));
    const wavelift::Kernel kernel = module.kernel();
    guest.check(kernel.dispatch(guest.launch));
    guest.measure([&] { guest.check(kernel.dispatch(guest.launch)); });
}

/// Loads 200 instructions and runs one wave of them. The modules stay, so each needs memory that is new to the process.
void firstResult(benchmark::State& state, wavelift_engine engine) {
    Guest guest(state, engine);
    std::vector<uint32_t> code = kernelAdding(1, 200);
    code.push_back(0);
    std::vector<wavelift::Module> modules;
    malloc_trim(0);
    guest.measure([&] {
        ++code.back(); // so that the code is new
        guest.check(modules.emplace_back(guest.load(code)).kernel().dispatch(guest.launch));
    });
}

void job(benchmark::State& state) {
    Guest guest(state, WAVELIFT_ENGINE_INTERPRETER);
    const wavelift::Module module = guest.load(kernelAdding(1, 6));
    guest.measure([&] { guest.check(module.kernel().dispatchAsync(guest.launch)->wait()); });
}

BENCHMARK_CAPTURE(warmDispatch, interpreter, WAVELIFT_ENGINE_INTERPRETER);
BENCHMARK_CAPTURE(warmDispatch, jit, WAVELIFT_ENGINE_JIT);
BENCHMARK_CAPTURE(warmDispatch, auto, WAVELIFT_ENGINE_AUTO);
BENCHMARK_CAPTURE(firstResult, interpreter, WAVELIFT_ENGINE_INTERPRETER)->Iterations(200);
BENCHMARK_CAPTURE(firstResult, auto, WAVELIFT_ENGINE_AUTO) -> Iterations(200);
BENCHMARK(job)->UseRealTime();

} // namespace

__attribute__((visibility("default"))) void* operator new(size_t size) {
    allocations.fetch_add(1, std::memory_order_relaxed);
    void* memory = std::malloc(size);
    if (!memory) throw std::bad_alloc();
    return memory;
}
__attribute__((visibility("default"))) void operator delete(void* memory) noexcept { std::free(memory); }
__attribute__((visibility("default"))) void operator delete(void* memory, size_t) noexcept { std::free(memory); }

BENCHMARK_MAIN();
