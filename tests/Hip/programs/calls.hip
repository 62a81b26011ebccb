// The runtime's calls, as HIP's own headers declare them.
#include "harness.h"

#include <hip/hip_cooperative_groups.h>
#include <hip/hip_ext.h>

#include <fstream>
#include <thread>

extern "C" {
void** __hipRegisterFatBinary(const void*);
void __hipRegisterFunction(void**, const void*, const char*, const char*, unsigned, void*, void*, void*, void*, int*);
void __hipUnregisterFatBinary(void**);
hipError_t hipGetDevicePropertiesR0600(void*, int);
}

struct Padded {
    char small;
    double large;
};

extern "C" __global__ void fill(int* out, char step, Padded start) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = start.small + start.large + i * step;
}

struct FillArguments {
    int* out;
    char step = 3;
    Padded start{1, 6};

    std::vector<void*> pointers() { return {&out, &step, &start}; }
};

/// `launch` must run `fill` on the first `count` of 64 elements.
template <class Launch>
void checkFill(Launch launch, int count = 64) {
    Buffer<int> out(64);
    OK(hipMemset(out.data, 0, 64 * sizeof(int)));
    FillArguments arguments{out.data};
    OK(launch(arguments));
    const std::vector<int> values = out.read();
    for (int i = 0; i < 64; ++i) EXPECT(values[i] == (i < count ? 7 + 3 * i : 0));
}

extern "C" __device__ int table[4] = {1, 2, 3, 4};
__managed__ int managedTotal = 5;
__global__ void addTable() { atomicAdd(&managedTotal, table[threadIdx.x]); }

__global__ __launch_bounds__(128) void bounded(int* out) {
    __shared__ int shared[4096];
    shared[threadIdx.x] = *out;
    __syncthreads();
    *out = shared[*out];
}

void launches() {
    const auto* stub = reinterpret_cast<const void*>(fill);
    hipEvent_t start, stop;
    OK(hipEventCreate(&start));
    OK(hipEventCreate(&stop));
    checkFill([](FillArguments& given) {
        hipLaunchKernelGGL(fill, 2, 32, 0, hipStreamPerThread, given.out, given.step, given.start);
        return hipGetLastError();
    });
    checkFill([&](FillArguments& given) { return hipLaunchKernel(stub, 1, 64, given.pointers().data(), 0, nullptr); });
    checkFill([&](FillArguments& given) {
        return hipExtLaunchKernel(stub, 4, 16, given.pointers().data(), 0, nullptr, start, stop, 0);
    });
    float elapsed = -1;
    OK(hipEventElapsedTime(&elapsed, start, stop));
    EXPECT(elapsed >= 0);
    checkFill([&](FillArguments& given) {
        OK(hipConfigureCall(2, 32));
        OK(hipSetupArgument(&given.start, sizeof given.start, offsetof(FillArguments, start)));
        OK(hipSetupArgument(&given, offsetof(FillArguments, start), 0));
        return hipLaunchByPtr(stub);
    });
    checkFill([&](FillArguments& given) {
        auto pointers = given.pointers();
        hipLaunchParams one{const_cast<void*>(stub), 2, 32, pointers.data(), 0, nullptr};
        return hipExtLaunchMultiKernelMultiDevice(&one, 1, 0);
    });

    FillArguments unused{};
    auto pointers = unused.pointers();
    FAILS(hipLaunchKernel(stub, 0, 32, pointers.data(), 0, nullptr), hipErrorInvalidConfiguration);
    FAILS(hipLaunchKernel(stub, 1, dim3(32, 33), pointers.data(), 0, nullptr), hipErrorInvalidConfiguration);
    FAILS(hipLaunchKernel(stub, 1 << 30, 32, pointers.data(), 0, nullptr), hipErrorInvalidConfiguration);
    FAILS(hipLaunchKernel(stub, 1, 32, pointers.data(), 1 << 20, nullptr), hipErrorInvalidValue);
    FAILS(hipLaunchKernel(stub, 1, 32, nullptr, 0, nullptr), hipErrorInvalidValue);
    FAILS(hipLaunchKernel(&unused, 1, 32, pointers.data(), 0, nullptr), hipErrorInvalidDeviceFunction);
    FAILS(hipLaunchKernel(reinterpret_cast<const void*>(bounded), 1, 256, pointers.data(), 0, nullptr),
          hipErrorInvalidConfiguration);
    FAILS(hipLaunchByPtr(stub), hipErrorMissingConfiguration);
    OK(hipDeviceSynchronize());
}

// In each step every workgroup reads what the next one wrote in the step before.
__global__ void rotate(int* values, int steps) {
    for (int step = 0; step < steps; ++step) {
        const int next = values[(blockIdx.x + 1) % gridDim.x];
        cooperative_groups::this_grid().sync();
        if (threadIdx.x == 0) values[blockIdx.x] = next;
        cooperative_groups::this_grid().sync();
    }
}

void cooperative() {
    Buffer<int> values(std::vector{0, 1, 2, 3, 4});
    int steps = 3;
    void* parameters[] = {&values.data, &steps};
    OK(hipLaunchCooperativeKernel(reinterpret_cast<const void*>(rotate), 5, 64, parameters, 0, nullptr));
    EXPECT(values.read() == std::vector({3, 4, 0, 1, 2}));
    FAILS(hipLaunchCooperativeKernel(reinterpret_cast<const void*>(rotate), 1 << 20, 64, parameters, 0, nullptr),
          hipErrorCooperativeLaunchTooLarge);
}

extern "C" __global__ void shapeOf(int* out) { out[0] = gridDim.x, out[1] = blockDim.x; }

// This program holds a bundle, so it is a module too.
void modules() {
    hipModule_t module;
    hipFunction_t function, again;
    OK(hipModuleLoad(&module, "/proc/self/exe"));
    OK(hipModuleGetFunction(&function, module, "fill"));
    OK(hipModuleGetFunction(&again, module, "fill"));
    EXPECT(again == function && std::strcmp(hipKernelNameRef(function), "fill") == 0);
    FAILS(hipModuleGetFunction(&again, module, "absent"), hipErrorNotFound);
    checkFill([&](FillArguments& given) {
        return hipModuleLaunchKernel(function, 2, 1, 1, 32, 1, 1, 0, nullptr, given.pointers().data(), nullptr);
    });
    checkFill(
        [&](FillArguments& given) {
            size_t size = sizeof given;
            void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &given, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                             HIP_LAUNCH_PARAM_END};
            return hipExtModuleLaunchKernel(function, 20, 1, 1, 32, 1, 1, 0, nullptr, nullptr, extra);
        },
        20);
    Buffer<int> shape(2);
    void* parameters[] = {&shape.data};
    OK(hipModuleGetFunction(&again, module, "shapeOf"));
    OK(hipExtModuleLaunchKernel(again, 20, 1, 1, 32, 1, 1, 0, nullptr, parameters, nullptr));
    EXPECT(shape.read() == std::vector({1, 20}));

    hipDeviceptr_t address;
    size_t size;
    int last = 0;
    OK(hipModuleGetGlobal(&address, &size, module, "table"));
    OK(hipMemcpyDtoH(&last, static_cast<int*>(address) + 3, sizeof last));
    EXPECT(size == 16 && last == 4);
    FAILS(hipModuleGetGlobal(&address, &size, module, "absent"), hipErrorNotFound);
    OK(hipModuleUnload(module));
    FAILS(hipModuleUnload(module), hipErrorInvalidHandle);
    FAILS(hipModuleLoad(&module, "/no/such/file"), hipErrorFileNotFound);
    FAILS(hipModuleLoadData(&module, "not a code object"), hipErrorInvalidImage);
}

void expectAnswer(hipModule_t module, Buffer<int>& out) {
    hipFunction_t function;
    OK(hipModuleGetFunction(&function, module, "answer"));
    void* parameters[] = {&out.data};
    OK(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr));
    EXPECT(out.read()[0] == 42);
}

// The file named "image" has a kernel, "answer", that stores 42.
void image() {
    std::ifstream file("image", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    hipModule_t module;
    Buffer<int> out(1);
    OK(hipModuleLoadData(&module, bytes.data()));
    expectAnswer(module, out);
}

// Reading this image would be a segmentation fault.
void lazy() {
    static const struct {
        unsigned magic = 0x48495046, version = 1;
        const void* image = reinterpret_cast<const void*>(8);
    } unreadable;
    static char stubs[10'000];
    void** binary = __hipRegisterFatBinary(&unreadable);
    for (const char& stub : stubs)
        __hipRegisterFunction(binary, &stub, "k", "k", -1, nullptr, nullptr, nullptr, nullptr, nullptr);
    checkFill([](FillArguments& given) {
        fill<<<2, 32>>>(given.out, given.step, given.start);
        return hipGetLastError();
    });
    __hipUnregisterFatBinary(binary);
    FAILS(hipLaunchKernel(stubs, 1, 1, nullptr, 0, nullptr), hipErrorInvalidDeviceFunction);
}

void symbols() {
    const int ten = 10;
    int values[4];
    size_t size;
    void* address;
    OK(hipMemcpyToSymbol(table, &ten, sizeof ten, 2 * sizeof(int)));
    OK(hipGetSymbolAddress(&address, table));
    OK(hipGetSymbolSize(&size, table));
    OK(hipMemsetD32(address, 7, 1));
    OK(hipMemcpyFromSymbolAsync(values, table, size, 0, hipMemcpyDeviceToHost, nullptr));
    EXPECT(size == 16 && values[0] == 7 && values[1] == 2 && values[2] == 10);
    managedTotal += 100;
    addTable<<<1, 4>>>();
    OK(hipDeviceSynchronize());
    EXPECT(managedTotal == 105 + 7 + 2 + 10 + 4);
    FAILS(hipMemcpyToSymbol(table, values, 8, 12), hipErrorInvalidValue);
    FAILS(hipMemcpyToSymbol(values, values, 4), hipErrorInvalidSymbol);

    hipStream_t stream;
    OK(hipStreamCreate(&stream));
    OK(hipDeviceReset());
    FAILS(hipStreamQuery(stream), hipErrorInvalidHandle);
    OK(hipMemcpyFromSymbol(values, table, sizeof values));
    EXPECT(values[0] == 1 && values[2] == 3);
}

void memory() {
    int *pinned, *managed, *alias;
    static int own[64];
    OK(hipHostMalloc(&pinned, sizeof own, hipHostMallocMapped));
    OK(hipMallocManaged(&managed, sizeof own));
    OK(hipHostRegister(own, sizeof own, 0));
    FAILS(hipHostRegister(own + 1, 4, 0), hipErrorHostMemoryAlreadyRegistered);
    OK(hipHostGetDevicePointer(reinterpret_cast<void**>(&alias), own, 0));
    OK(hipMemPrefetchAsync(managed, sizeof own, hipCpuDeviceId));
    for (int* each : {pinned, managed, alias}) fill<<<1, 64>>>(each, 1, {});
    OK(hipDeviceSynchronize());
    EXPECT(pinned[63] == 63 && managed[63] == 63 && own[63] == 63);

    hipPointerAttribute_t attributes;
    unsigned flags;
    OK(hipPointerGetAttributes(&attributes, pinned + 1));
    OK(hipHostGetFlags(&flags, pinned));
    EXPECT(attributes.memoryType == hipMemoryTypeHost && attributes.hostPointer == pinned + 1 &&
           flags == hipHostMallocMapped);
    OK(hipPointerGetAttributes(&attributes, managed));
    EXPECT(attributes.isManaged && attributes.memoryType == hipMemoryTypeHost);
    struct {
        bool isManaged = false, untouched = true;
        unsigned size = 0, alsoUntouched = 7;
    } narrow;
    hipPointer_attribute which[] = {HIP_POINTER_ATTRIBUTE_IS_MANAGED, HIP_POINTER_ATTRIBUTE_RANGE_SIZE};
    void* places[] = {&narrow.isManaged, &narrow.size};
    OK(hipDrvPointerGetAttributes(2, which, places, managed));
    EXPECT(narrow.isManaged && narrow.untouched && narrow.size == sizeof own && narrow.alsoUntouched == 7);
    OK(hipDrvPointerGetAttributes(2, which, places, &flags));
    EXPECT(!narrow.isManaged && narrow.size == 0);
    OK(hipMemAdvise(managed, sizeof own, hipMemAdviseSetReadMostly, 99));
    FAILS(hipMemAdvise(managed, sizeof own, hipMemoryAdvise(7), 0), hipErrorInvalidValue);
    OK(hipStreamAttachMemAsync(nullptr, managed, 0, hipMemAttachSingle));
    FAILS(hipStreamAttachMemAsync(nullptr, managed, 0, 3), hipErrorInvalidValue);
    FAILS(hipMemPrefetchAsync(managed, 0, 0), hipErrorInvalidValue);
    FAILS(hipHostRegister(&flags, sizeof flags, 16), hipErrorInvalidValue);
    FAILS(hipPointerGetAttributes(&attributes, &flags), hipErrorInvalidValue);
    FAILS(hipHostFree(managed), hipErrorInvalidValue);
    FAILS(hipFree(managed + 1), hipErrorInvalidValue);
    OK(hipHostUnregister(own));
    FAILS(hipHostUnregister(own), hipErrorHostMemoryNotRegistered);
    OK(hipHostFree(pinned));
    OK(hipFree(managed));
    FAILS(hipFree(managed), hipErrorInvalidValue);
    FAILS(hipMemcpy(own, managed, 4, hipMemcpyDeviceToHost), hipErrorInvalidValue);
    OK(hipFree(nullptr));

    size_t before, after, total, size;
    void *pointer, *start;
    OK(hipMemGetInfo(&before, &total));
    OK(hipMallocAsync(&pointer, 1000, nullptr));
    OK(hipMemGetInfo(&after, &total));
    OK(hipMemGetAddressRange(&start, &size, static_cast<char*>(pointer) + 999));
    OK(hipPointerGetAttribute(&flags, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, pointer));
    EXPECT(after == before - 1000 && start == pointer && size == 1000 && flags == hipMemoryTypeDevice);
    FAILS(hipMemset(pointer, 0, 1001), hipErrorInvalidValue);
    FAILS(hipMemcpy(pointer, own, 4, static_cast<hipMemcpyKind>(7)), hipErrorInvalidMemcpyDirection);
    OK(hipFreeAsync(pointer, nullptr));
    FAILS(hipMalloc(&pointer, ~size_t{0}), hipErrorOutOfMemory);
    OK(hipMalloc(&pointer, 0));
    EXPECT(pointer == nullptr);
}

void boxes() {
    char *rows, text[] = "abcdefghijkl";
    size_t pitch;
    OK(hipMallocPitch(reinterpret_cast<void**>(&rows), &pitch, 4, 3));
    EXPECT(pitch >= 4 && pitch % 256 == 0);
    OK(hipMemcpy2D(rows, pitch, text, 4, 4, 3, hipMemcpyHostToDevice));
    OK(hipMemset2DAsync(rows + pitch + 1, pitch, '-', 2, 2));
    OK(hipMemsetD16(rows, 'x' | 'y' << 8, 1));
    OK(hipMemcpy2DAsync(text, 4, rows, pitch, 4, 3, hipMemcpyDefault));
    EXPECT(std::strcmp(text, "xycde--hi--l") == 0);
    FAILS(hipMemcpy2D(text, 3, rows, pitch, 4, 3, hipMemcpyDeviceToHost), hipErrorInvalidPitchValue);
    FAILS(hipMemset2D(rows, pitch, 0, 4, 4), hipErrorInvalidValue);

    hip_Memcpy2D corner{2, 1, hipMemoryTypeDevice, nullptr, rows,    nullptr, pitch,
                        0, 0, hipMemoryTypeHost,   text,    nullptr, nullptr, 2,
                        2, 2};
    OK(hipMemcpyParam2D(&corner));
    EXPECT(std::strcmp(text, "-h-le--hi--l") == 0);
    OK(hipFree(rows));

    hipPitchedPtr cube;
    OK(hipMalloc3D(&cube, {3, 2, 2}));
    OK(hipMemset3D(cube, '.', {3, 2, 2}));
    char digits[] = "1234";
    hipMemcpy3DParms in{nullptr, {}, {digits, 2, 2, 1}, nullptr, {1, 1, 0}, cube, {2, 1, 2}, hipMemcpyHostToDevice};
    hipMemcpy3DParms out{nullptr, {}, cube, nullptr, {}, {text, 3, 3, 2}, {3, 2, 2}, hipMemcpyDeviceToHost};
    OK(hipMemcpy3D(&in));
    OK(hipMemcpy3D(&out));
    EXPECT(std::strcmp(text, "....12....34") == 0);
    OK(hipFree(cube.ptr));
}

__global__ void awaitHost(int* flag, int* out) {
    while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) == 0) __builtin_amdgcn_s_sleep(1);
    *out = *flag;
}

void streams() {
    hipStream_t first, second;
    hipEvent_t start, stop, untimed;
    OK(hipStreamCreate(&first));
    OK(hipStreamCreateWithPriority(&second, hipStreamNonBlocking, -5));
    OK(hipEventCreate(&start));
    OK(hipEventCreate(&stop));
    OK(hipEventCreateWithFlags(&untimed, hipEventDisableTiming));
    unsigned flags;
    int priority, least, greatest;
    OK(hipStreamGetFlags(second, &flags));
    OK(hipStreamGetPriority(second, &priority));
    OK(hipDeviceGetStreamPriorityRange(&least, &greatest));
    EXPECT(flags == hipStreamNonBlocking && priority == greatest);

    // The kernel waits for the host, so all that comes after it is put off.
    int* pinned;
    Buffer<int> out(1);
    float elapsed;
    OK(hipHostMalloc(&pinned, 3 * sizeof(int)));
    pinned[0] = 0;
    OK(hipEventRecord(start, first));
    awaitHost<<<1, 1, 0, first>>>(pinned, out.data);
    OK(hipEventRecord(stop, first));
    OK(hipStreamWaitEvent(second, stop, 0));
    OK(hipMemcpyAsync(pinned + 1, out.data, sizeof(int), hipMemcpyDeviceToHost, second));
    const auto callback = [](hipStream_t, hipError_t error, void* user) {
        static_cast<int*>(user)[2] = static_cast<int*>(user)[1] + error + 1;
    };
    OK(hipStreamAddCallback(second, callback, pinned, 0));
    OK(hipEventSynchronize(start));
    EXPECT(hipEventQuery(stop) == hipErrorNotReady && hipStreamQuery(first) == hipErrorNotReady);
    EXPECT(hipEventElapsedTime(&elapsed, start, stop) == hipErrorNotReady && hipGetLastError() == hipSuccess);
    __atomic_store_n(pinned, 9, __ATOMIC_RELEASE);
    OK(hipStreamSynchronize(second));
    EXPECT(pinned[1] == 9 && pinned[2] == 10);
    OK(hipStreamQuery(first));
    OK(hipEventElapsedTime(&elapsed, start, stop));
    EXPECT(elapsed > 0);

    OK(hipEventRecord(untimed));
    FAILS(hipEventCreateWithFlags(&untimed, hipEventInterprocess), hipErrorInvalidValue);
    FAILS(hipEventCreateWithFlags(&untimed, hipEventReleaseToDevice | hipEventReleaseToSystem), hipErrorInvalidValue);
    FAILS(hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield), hipErrorInvalidValue);
    FAILS(hipEventElapsedTime(&elapsed, start, untimed), hipErrorInvalidHandle);
    OK(hipEventDestroy(start));
    FAILS(hipEventRecord(start), hipErrorInvalidHandle);
    OK(hipStreamDestroy(first));
    FAILS(hipStreamSynchronize(first), hipErrorInvalidHandle);
    OK(hipHostFree(pinned));
}

void independent() {
    hipStream_t first, second, apart;
    OK(hipStreamCreate(&first));
    OK(hipStreamCreate(&second));
    OK(hipStreamCreateWithFlags(&apart, hipStreamNonBlocking));
    Buffer<int> words(std::vector(4, 0));
    int* const word = words.data;

    // Each kernel waits for something that is asked later, of another stream.
    awaitHost<<<1, 1, 0, first>>>(word, word + 1);
    OK(hipStreamQuery(second));
    awaitHost<<<1, 1, 0, second>>>(word + 2, word);
    OK(hipMemsetD32Async(word + 3, 1, 1, nullptr));
    int seen = -1;
    OK(hipMemcpyWithStream(&seen, word + 3, sizeof seen, hipMemcpyDeviceToHost, apart));
    EXPECT(seen == 0 && hipStreamQuery(nullptr) == hipErrorNotReady);
    OK(hipMemsetD32Async(word + 2, 5, 1, apart));
    EXPECT(words.read() == std::vector({5, 5, 5, 1}));

    OK(hipStreamWaitValue32(nullptr, word, 6, hipStreamWaitValueGte, 0xff));
    OK(hipMemcpyAsync(word + 1, word, sizeof(int), hipMemcpyDeviceToDevice, first));
    OK(hipStreamDestroy(first));
    OK(hipStreamSynchronize(apart));
    EXPECT(hipStreamQuery(nullptr) == hipErrorNotReady);
    OK(hipStreamWriteValue32(apart, word, 0x107, 0));
    EXPECT(words.read()[1] == 0x107);

    // A launch that cannot start fails at once, and a fault stops the other streams' kernels.
    int* flag;
    OK(hipMalloc(&flag, sizeof(int)));
    awaitHost<<<1, 1, 0, second>>>(flag, flag);
    bounded<<<1, 256, 0, second>>>(flag);
    EXPECT(hipGetLastError() == hipErrorInvalidConfiguration);
    awaitHost<<<1, 1, 0, apart>>>(nullptr, nullptr);
    FAILS(hipDeviceSynchronize(), hipErrorIllegalAddress);
}

// The file named "image" has a constructor that makes 42, and a destructor that clears what "answer" stored.
void constructors() {
    hipModule_t module;
    Buffer<int> out(1);
    OK(hipModuleLoad(&module, "image"));
    expectAnswer(module, out);
    OK(hipModuleUnload(module));
    EXPECT(out.read()[0] == 0);
}

void threads() {
    std::vector<std::thread> all;
    for (int index = 0; index < 4; ++index)
        all.emplace_back([] {
            for (int repeat = 0; repeat < 50; ++repeat)
                checkFill([](FillArguments& given) {
                    fill<<<2, 32>>>(given.out, given.step, given.start);
                    return hipGetLastError();
                });
            EXPECT(hipSetDevice(1) == hipErrorInvalidDevice);
        });
    for (std::thread& each : all) each.join();
    OK(hipGetLastError());
}

int attribute(hipDeviceAttribute_t which) {
    int value = -1;
    OK(hipDeviceGetAttribute(&value, which, 0));
    return value;
}

void properties() {
    hipDeviceProp_t all;
    int count;
    size_t total;
    OK(hipGetDeviceCount(&count));
    OK(hipGetDeviceProperties(&all, 0));
    OK(hipDeviceTotalMem(&total, 0));
    FAILS(hipGetDeviceProperties(&all, count), hipErrorInvalidDevice);
#define BOTH(field, name, value) EXPECT(all.field == (value) && attribute(hipDeviceAttribute##name) == (value))
    BOTH(warpSize, WarpSize, 32);
    BOTH(maxThreadsPerBlock, MaxThreadsPerBlock, 1024);
    BOTH(maxThreadsDim[2], MaxBlockDimZ, 1024);
    BOTH(maxGridSize[0], MaxGridDimX, 0x7fffffff);
    BOTH(maxGridSize[2], MaxGridDimZ, 65536);
    BOTH(sharedMemPerBlock, MaxSharedMemoryPerBlock, 65536);
    BOTH(maxSharedMemoryPerMultiProcessor, MaxSharedMemoryPerMultiprocessor, 65536);
    BOTH(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, 2048);
    BOTH(regsPerBlock, MaxRegistersPerBlock, 65536);
    BOTH(managedMemory, ManagedMemory, 1);
    BOTH(canMapHostMemory, CanMapHostMemory, 1);
    BOTH(cooperativeLaunch, CooperativeLaunch, 1);
    BOTH(pageableMemoryAccess, PageableMemoryAccess, 0);
    BOTH(multiProcessorCount, MultiprocessorCount, all.multiProcessorCount);
    BOTH(major, ComputeCapabilityMajor, all.gcnArch / 100);
    EXPECT(all.totalGlobalMem == total && all.arch.hasDoubles && all.arch.has3dGrid && !all.arch.hasSurfaceFuncs);
    std::printf("%s %d.%d %d\n", all.gcnArchName, all.major, all.minor, all.multiProcessorCount);

    // HIP 6's layout has 1472 bytes, with warpSize at 308 and gcnArchName at 1160.
    std::vector<char> later(1473, '?');
    OK(hipGetDevicePropertiesR0600(later.data(), 0));
    EXPECT(later[308] == 32 && std::strcmp(&later[1160], all.gcnArchName) == 0 && later[1471] == 0 &&
           later[1472] == '?');

    hipFuncAttributes kernel;
    int blocks, grid, block;
    OK(hipFuncGetAttributes(&kernel, reinterpret_cast<const void*>(bounded)));
    OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 128, 0));
    EXPECT(kernel.maxThreadsPerBlock == 128 && kernel.sharedSizeBytes == 16384 && blocks == 65536 / 16384);
    OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, fill, 0, 300));
    EXPECT(block == 256 && grid == all.multiProcessorCount * 2048 / 256);
}

// HIP 5.2's header lacks it.
extern "C" hipError_t hipDeviceSetLimit(hipLimit_t, size_t);

void errors() {
    const auto stackSize = hipLimit_t(0);
    size_t limit = 0;
    OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 1 << 24));
    OK(hipDeviceGetLimit(&limit, hipLimitMallocHeapSize));
    EXPECT(limit == 1 << 24);
    OK(hipDeviceSetLimit(stackSize, (128 << 10) - 16));
    FAILS(hipDeviceSetLimit(stackSize, 128 << 10), hipErrorInvalidValue);
    FAILS(hipDeviceSetLimit(hipLimitPrintfFifoSize, 1 << 20), hipErrorUnsupportedLimit);
    FAILS(hipDeviceGetLimit(&limit, hipLimitPrintfFifoSize), hipErrorUnsupportedLimit);

    hipGraph_t graph;
    EXPECT(hipGraphCreate(&graph, 0) == hipErrorNotSupported && hipPeekAtLastError() == hipErrorNotSupported);
    EXPECT(hipSetDevice(0) == hipSuccess && hipPeekAtLastError() == hipSuccess);
    FAILS(hipGraphCreate(&graph, 0), hipErrorNotSupported);
    OK(hipGetLastError());
    EXPECT(std::strcmp(hipGetErrorName(hipErrorIllegalAddress), "hipErrorIllegalAddress") == 0);
    EXPECT(std::strcmp(hipGetErrorString(hipErrorOutOfMemory), "out of memory") == 0);
    EXPECT(std::strcmp(hipGetErrorName(static_cast<hipError_t>(777)), "hipErrorUnknown") == 0);
}

namespace tests {

template <class T>
__global__ void overrun(T* out) {
    out[threadIdx.x] = 1; // the store at fault
}

} // namespace tests

__global__ void asserting(int limit) { assert(threadIdx.x < limit); }
__global__ void endless(volatile int* flag) {
    while (*flag == 0) {
    }
}

__device__ __attribute__((noinline)) int descend(int depth) {
    volatile int frame[64];
    frame[depth % 64] = depth;
    return depth == 0 ? 0 : descend(depth - 1) + frame[depth % 64];
}

// Only the first wave goes deep, so that the stacks of the others lie beyond its own.
__global__ void recursing(int* out, int depth) { out[threadIdx.x] = descend(threadIdx.x < 32 ? depth : 0); }

/// Prints the error, which lasts until the device is reset.
template <class Launch>
void checkFault(Launch launch) {
    int* out;
    OK(hipMalloc(&out, 1024));
    launch(out);
    OK(hipGetLastError());
    const hipError_t error = hipDeviceSynchronize();
    std::puts(hipGetErrorName(error));
    FAILS(hipMemset(out, 0, 4), error);
    OK(hipDeviceReset());
    OK(hipDeviceSynchronize());
}

void overrunning() {
    checkFault([](int* out) { tests::overrun<<<1, 300>>>(out); });
}
void failedAssert() {
    checkFault([](int*) { asserting<<<1, 8>>>(7); });
}
void hanging() {
    checkFault([](int* out) { endless<<<1, 1>>>(out); });
}
void stackOverflow() {
    checkFault([](int* out) { recursing<<<1, 256>>>(out, 100); });
}

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};

// The larger is too large for a slab.
template <int words>
struct Square : Shape {
    __device__ explicit Square(int side) { sides[words - 1] = side; }
    __device__ int area() const override { return sides[words - 1] * sides[words - 1]; }
    int sides[words];
};

__global__ void making(Shape** shapes) {
    const int i = threadIdx.x;
    shapes[i] = i % 8 != 0 ? static_cast<Shape*>(new Square<1>(i)) : new Square<2000>(i);
}

__global__ void measuring(Shape** shapes, int* areas) {
    areas[threadIdx.x] = shapes[threadIdx.x]->area();
    delete shapes[threadIdx.x];
}

void deviceMalloc() {
    Buffer<Shape*> shapes(40);
    Buffer<int> areas(40);
    making<<<1, 40>>>(shapes.data);
    measuring<<<1, 40>>>(shapes.data, areas.data);
    const std::vector<int> values = areas.read();
    for (int i = 0; i < 40; ++i) EXPECT(values[i] == i * i);
}

void exiting() {
    OK(hipStreamAddCallback(nullptr, [](hipStream_t, hipError_t, void*) { std::exit(9); }, nullptr, 0));
    OK(hipDeviceSynchronize());
}

__global__ void counting(int* total) {
    atomicAdd(total, printf("thread %d\n", int(blockIdx.x * blockDim.x + threadIdx.x)));
}

void crowd() {
    Buffer<int> total(std::vector{0});
    counting<<<8, 100>>>(total.data);
    std::printf("%d bytes\n", total.read()[0]);
}

__global__ void reversing(int* out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = tile[63 - threadIdx.x]; // races
}

void racing() {
    Buffer<int> out(std::vector(64, 0));
    for (int launch = 0; launch < 3; ++launch) reversing<<<1, 64>>>(out.data);
    OK(hipDeviceSynchronize());
}

int main(int argc, char** argv) {
    return runCases(argc, argv,
                    {CASE(launches),    CASE(cooperative),   CASE(modules),     CASE(image),        CASE(lazy),
                     CASE(symbols),     CASE(memory),        CASE(boxes),       CASE(streams),      CASE(threads),
                     CASE(properties),  CASE(errors),        CASE(overrunning), CASE(failedAssert), CASE(deviceMalloc),
                     CASE(hanging),     CASE(stackOverflow), CASE(crowd),       CASE(exiting),      CASE(racing),
                     CASE(independent), CASE(constructors)});
}
