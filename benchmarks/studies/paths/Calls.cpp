// path-calls NAME COUNT: does one thing COUNT times through the C API, through HIP or, as a floor, in plain C++. Prints
// the seconds that this took, by the wall clock and on the processor, without what led up to it.
#include <wavelift.hpp>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <string>
#include <vector>

// So that this builds without HIP's headers.
extern "C" {
int hipMalloc(void** memory, size_t bytes);
int hipFree(void* memory);
int hipMemcpy(void* to, const void* from, size_t bytes, int kind);
int hipDeviceSynchronize();
int hipModuleLoad(void** module, const char* path);
int hipModuleGetFunction(void** function, void* module, const char* name);
int hipModuleLaunchKernel(void* function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                          unsigned blockY, unsigned blockZ, unsigned sharedBytes, void* stream, void** parameters,
                          void** extra);
}

namespace {

using namespace wavelift;

constexpr size_t page = 4096, mebibyte = 1 << 20;
constexpr uint64_t mapped = 0x10000000;
constexpr const char* target = "gfx1100";

void require(bool holds, const char* message = "a call failed, or gave a wrong result") {
    if (holds) return;
    std::fprintf(stderr, "%s\n", message);
    std::exit(EXIT_FAILURE);
}

void check(const Status& status) { require(bool(status), status.message()); }
void check(wavelift_error* error) { check(Status(error)); }
void check(int hipStatus) { require(hipStatus == 0); }

template <class Value>
Value take(Result<Value> result) {
    check(result);
    return *std::move(result);
}

/// Keeps the compiler from dropping the work of a floor.
void use(const void* pointer) { asm volatile("" : : "r"(pointer) : "memory"); }

template <class Work>
void timed(Work work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t ticks = std::clock();
    work();
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    std::printf("%.9f %.9f\n", wall.count(), static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC);
}

template <class Step>
void timed(size_t count, Step step) {
    timed([&] {
        for (size_t index = 0; index < count; ++index) step(index);
    });
}

Context newContext() { return take(Context::create({.no_disk_cache = true})); }

struct Guest {
    explicit Guest(const std::string& text = "v_add_nc_u32 v1, 1, v0", const char* chip = target)
        : module(take(context.assemble(text, chip))) {}

    Context context = newContext();
    Module module;
    Kernel kernel = module.kernel();
    Launch launch{{32, 1, 1}, {32, 1, 1}};
};

/// Of one wave.
std::vector<uint32_t> additions(size_t count) {
    std::vector<uint32_t> code(count, 0x4a020281); // v_add_nc_u32 v1, 1, v1
    code.push_back(0xbfb00000);                    // s_endpgm
    return code;
}

Module loadRaw(const Context& context, const std::vector<uint32_t>& code) {
    return take(context.loadRaw({.target = target, .code = code.data(), .size = 4 * code.size()}));
}

void firstKernel(size_t instructions) {
    const Context context = newContext();
    const std::vector<uint32_t> code = additions(instructions);
    timed([&] { check(loadRaw(context, code).kernel().dispatch(Launch({32, 1, 1}, {32, 1, 1}))); });
}

void manyKernels(size_t count) {
    const Context context = newContext();
    std::vector<Module> modules;
    modules.reserve(count);
    for (size_t index = 0; index < count; ++index) modules.push_back(loadRaw(context, additions(8)));
    const Launch launch({32, 1, 1}, {32, 1, 1});
    timed(10 * count, [&](size_t index) { check(modules[index % count].kernel().dispatch(launch)); });
}

/// Finds each kernel of every.hsaco by name, and runs it once.
void everyKernel(size_t count) {
    const Context context = newContext();
    std::ifstream stream("every.hsaco", std::ios::binary);
    const std::vector<char> file(std::istreambuf_iterator<char>(stream), {});
    const Module module = take(context.load(file.data(), file.size()));
    const uint64_t argument = 0;
    Launch launch({32, 1, 1}, {32, 1, 1});
    launch.arguments = &argument;
    launch.arguments_size = sizeof argument;
    timed(count, [&](size_t index) {
        check(take(module.findKernel(("k" + std::to_string(index)).c_str())).dispatch(launch));
    });
}

void dispatches(size_t count, const Guest& guest) {
    timed(count, [&](size_t) { check(guest.kernel.dispatch(guest.launch)); });
}

void allocations(size_t count) {
    const Context context = newContext();
    std::vector<uint64_t> addresses(count);
    timed([&] {
        for (uint64_t& address : addresses) address = take(context.allocate(page)).address;
        for (const uint64_t address : addresses) check(context.unmap(address));
    });
}

void mappings(size_t count) {
    const Context context = newContext();
    std::vector<char> memory(page);
    timed([&] {
        for (size_t index = 0; index < count; ++index)
            check(context.map(mapped + 2 * page * index, memory.data(), page));
        for (size_t index = 0; index < count; ++index) check(context.unmap(mapped + 2 * page * index));
    });
}

/// One load reads from each region in turn.
void regions(size_t count) {
    Guest guest("s_mov_b64 s[4:5], " + std::to_string(mapped) + "\ns_mov_b32 s6, " + std::to_string(count) + R"(
        v_lshlrev_b32 v0, 2, v0
        next: global_load_b32 v1, v0, s[4:5]
        s_add_u32 s4, s4, 8192
        s_sub_u32 s6, s6, 1
        s_cmp_eq_u32 s6, 0
        s_cbranch_scc0 next)");
    std::vector<char> memory(page);
    for (size_t index = 0; index < count; ++index)
        check(guest.context.map(mapped + 2 * page * index, memory.data(), page));
    guest.launch.engine = WAVELIFT_ENGINE_JIT;
    check(guest.kernel.prepare(guest.launch));
    timed([&] { check(guest.kernel.dispatch(guest.launch)); });
}

void jobs(size_t count) {
    const Guest guest;
    std::vector<Job> started(count);
    timed([&] {
        for (Job& job : started) job = take(guest.kernel.dispatchAsync(guest.launch));
        for (const Job& job : started) check(job.wait());
    });
}

template <wavelift_engine engine>
void loneWaves(size_t count) {
    const Guest guest;
    const auto runOne = [&](size_t) {
        const Wave wave = take(guest.kernel.createWave({.engine = engine}));
        check(wave.run());
        require(take(wave.vector(1))[0] == 1);
    };
    runOne(0);
    timed(count, runOne);
}

void steps(size_t count) {
    const Guest guest("again: s_add_u32 s1, s1, 1\ns_branch again");
    const Wave wave = take(guest.kernel.createWave());
    timed(count, [&](size_t) { check(wave.step()); });
    require(take(wave.scalar(1)) == (count + 1) / 2);
}

class Ring {
public:
    Ring(const Context& context, wavelift_queue_kind kind)
        : memory(take(context.allocate(page))),
          queue(take(context.createQueue(
              {.kind = kind, .target = target, .ring_address = memory.address, .ring_bytes = page}))),
          isAql(kind == WAVELIFT_QUEUE_AQL) {}

    /// The packet's size must divide the ring's.
    template <size_t dwords>
    void submit(const std::array<uint32_t, dwords>& packet) {
        std::memcpy(static_cast<char*>(memory.host) + written % page, packet.data(), sizeof packet);
        written += sizeof packet;
        wavelift_queue_status status;
        check(queue.ringDoorbell(isAql ? written / sizeof packet - 1 : written, &status));
        require(status.state == WAVELIFT_QUEUE_IDLE, status.reason);
    }

    const Allocation memory;
    const Queue queue;

private:
    const bool isAql;
    uint64_t written = 0;
};

uint32_t low(uint64_t value) { return static_cast<uint32_t>(value); }
uint32_t high(uint64_t value) { return value >> 32; }

void aqlPackets(size_t count) {
    const Guest guest;
    Ring ring(guest.context, WAVELIFT_QUEUE_AQL);
    const uint64_t kernel = take(ring.queue.addKernel(guest.kernel));
    const uint64_t arguments = take(guest.context.allocate(page)).address;
    const std::array<uint32_t, 16> packet{0x10002,        0x10020,        1, 32, 1, 1, 0, 0, low(kernel), high(kernel),
                                          low(arguments), high(arguments)};
    timed(count, [&](size_t) { ring.submit(packet); });
}

template <size_t bytes>
void sdmaCopies(size_t count) {
    const Context context = newContext();
    Ring ring(context, WAVELIFT_QUEUE_SDMA);
    const Allocation buffer = take(context.allocate(2 * bytes));
    std::memset(buffer.host, 1, 2 * bytes);
    const uint64_t from = buffer.address, to = from + bytes;
    // A linear copy, and a no-op.
    const std::array<uint32_t, 8> packet{1, bytes - 1, 0, low(from), high(from), low(to), high(to), 0};
    timed(count, [&](size_t) { ring.submit(packet); });
}

/// A wave holds up to 32 vertices, or 8 quads.
template <wavelift_stage stage>
void shading(size_t count) {
    constexpr bool isPixel = stage == WAVELIFT_STAGE_PIXEL;
    const Guest guest(isPixel ? "exp mrt0 v0, v1, v0, v1 done" : "exp pos0 v5, v5, v5, v5 done");
    const wavelift_shader_options options{.stage = stage, .pixel_inputs = isPixel ? WAVELIFT_PIXEL_LINEAR_CENTER : 0};
    const auto shader = take(
        make<Owner<wavelift_shader, wavelift_shader_destroy>>(wavelift_shader_create, guest.kernel.get(), &options));
    const std::vector<wavelift_quad> quads(isPixel ? count / 4 : 0, {.coverage = 15});
    const std::vector<float> inputs(8 * quads.size());
    const wavelift_pixels pixels{quads.data(), quads.size(), inputs.data(), nullptr, 1};
    const wavelift_vertices vertices{.count = count};
    size_t shaded = 0;
    const auto add = [](void* sum, const wavelift_shaded* wave) { *static_cast<size_t*>(sum) += wave->count; };
    const wavelift_launch launch{.engine = WAVELIFT_ENGINE_JIT, .threads = 1};
    const auto shade = [&] {
        check(isPixel ? wavelift_shade_pixels(shader.get(), &launch, &pixels, add, &shaded)
                      : wavelift_shade_vertices(shader.get(), &launch, &vertices, add, &shaded));
    };
    shade();
    timed(shade);
    require(shaded == 2 * (isPixel ? quads.size() : count));
}

/// The kernel is k0 of hip.hsaco, in the current folder.
std::function<void(size_t)> hipLauncher() {
    void* module = nullptr;
    void* function = nullptr;
    void* buffer = nullptr;
    check(hipModuleLoad(&module, "hip.hsaco"));
    check(hipModuleGetFunction(&function, module, "k0"));
    check(hipMalloc(&buffer, page));
    return [function, buffer](size_t) mutable {
        void* argument = static_cast<void*>(&buffer);
        check(hipModuleLaunchKernel(function, 1, 1, 1, 32, 1, 1, 0, nullptr, &argument, nullptr));
        check(hipDeviceSynchronize());
    };
}

template <size_t bytes>
void hipCopies(size_t count) {
    constexpr int toDevice = 1;
    const std::vector<char> host(bytes, 1);
    void* device = nullptr;
    check(hipMalloc(&device, bytes));
    check(hipMemcpy(device, host.data(), bytes, toDevice));
    timed(count, [&](size_t) { check(hipMemcpy(device, host.data(), bytes, toDevice)); });
}

void hipAllocations(size_t count) {
    std::vector<void*> buffers(count);
    check(hipDeviceSynchronize());
    timed([&] {
        for (void*& buffer : buffers) check(hipMalloc(&buffer, page));
        for (void* buffer : buffers) check(hipFree(buffer));
    });
}

template <size_t bytes>
void plainCopies(size_t count) {
    std::vector<char> from(bytes, 1), to(bytes, 2);
    timed(count, [&](size_t) { use(std::memcpy(to.data(), from.data(), bytes)); });
}

void plainAllocations(size_t count) {
    std::vector<void*> buffers(count);
    timed([&] {
        for (void*& buffer : buffers) use(buffer = std::calloc(page, 1));
        for (void* buffer : buffers) std::free(buffer);
    });
}

void plainMap(size_t count) {
    std::map<uint64_t, uint64_t> map;
    timed([&] {
        for (size_t index = 0; index < count; ++index) map[index] = index;
        for (size_t index = 0; index < count; ++index) map.erase(index);
    });
}

void plainTasks(size_t count) {
    std::vector<std::future<void>> tasks(count);
    timed([&] {
        for (std::future<void>& task : tasks) task = std::async(std::launch::async, [] {});
        for (const std::future<void>& task : tasks) task.wait();
    });
}

const std::map<std::string_view, void (*)(size_t)> paths{
    {"context", [](size_t count) { timed(count, [](size_t) { newContext(); }); }},
    {"first-kernel", firstKernel},
    {"dispatch", [](size_t count) { dispatches(count, Guest()); }},
    {"wave-dispatch",
     [](size_t count) { dispatches(count, Guest(".kernel k\nmov_imm r1, 1\nhalt\n.end", "wave-wide")); }},
    {"every-kernel", everyKernel},
    {"many-kernels", manyKernels},
    {"allocate", allocations},
    {"map", mappings},
    {"regions", regions},
    {"jobs", jobs},
    {"lone-interp", loneWaves<WAVELIFT_ENGINE_INTERPRETER>},
    {"lone-jit", loneWaves<WAVELIFT_ENGINE_JIT>},
    {"step", steps},
    {"aql", aqlPackets},
    {"sdma-4k", sdmaCopies<page>},
    {"sdma-1m", sdmaCopies<mebibyte>},
    {"pixels", shading<WAVELIFT_STAGE_PIXEL>},
    {"vertices", shading<WAVELIFT_STAGE_PRIMITIVE>},
    {"hip-launch", [](size_t count) { timed(count, hipLauncher()); }},
    {"hip-copy-4k", hipCopies<page>},
    {"hip-copy-1m", hipCopies<mebibyte>},
    {"hip-allocate", hipAllocations},
    {"memcpy-16", plainCopies<16>},
    {"memcpy-4k", plainCopies<page>},
    {"memcpy-1m", plainCopies<mebibyte>},
    {"calloc", plainAllocations},
    {"std-map", plainMap},
    {"std-async", plainTasks},
};

} // namespace

int main(int argc, char** argv) {
    require(argc == 3 && paths.contains(argv[1]), "usage: path-calls NAME COUNT");
    paths.at(argv[1])(std::stoull(argv[2]));
}
