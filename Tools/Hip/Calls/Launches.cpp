// Every form of launch.
#include "Device.hpp"

#include <algorithm>
#include <utility>

namespace wavelift::hip {
namespace {

/// What is between <<< and >>>, and the arguments of hipSetupArgument.
struct Configuration {
    Dim3 grid, block;
    size_t sharedBytes;
    Stream* stream;
    std::vector<char> arguments;
};

/// hipLaunchParams.
struct DeviceLaunch {
    const void* function;
    Dim3 grid, block;
    void** parameters;
    size_t sharedBytes;
    Stream* stream;
};

/// hipFunctionLaunchParams.
struct ModuleDeviceLaunch {
    const void* function;
    Dim3 grid, block;
    unsigned sharedBytes;
    Stream* stream;
    void** parameters;
};

/// A stack, since working out a launch's arguments may launch too. The main thread launches from exit handlers, after
/// its thread-local objects have been destroyed, so the top is a plain pointer.
struct PendingLaunch {
    Configuration configuration;
    PendingLaunch* below;
};
thread_local PendingLaunch* pending = nullptr;

Configuration& topConfiguration() {
    require(pending != nullptr, Status::MissingConfiguration);
    return pending->configuration;
}

Configuration popConfiguration() {
    Configuration top = std::move(topConfiguration());
    delete std::exchange(pending, pending->below);
    return top;
}

/// From a list of HIP_LAUNCH_PARAM_* keys, each with its value.
std::span<const char> packedArguments(void** extra) {
    enum Key : uintptr_t { Pointer = 1, Size, End };
    const char* start = nullptr;
    size_t size = 0;
    for (; extra && reinterpret_cast<uintptr_t>(*extra) != End; extra += 2) {
        const auto key = reinterpret_cast<uintptr_t>(*extra);
        require(key == Pointer || key == Size);
        if (key == Pointer)
            start = static_cast<const char*>(extra[1]);
        else
            size = at(static_cast<const size_t*>(extra[1]));
    }
    require(start != nullptr || size == 0);
    return {start, size};
}

struct Timing {
    Event* start = nullptr;
    Event* stop = nullptr;
};

Status launch(const void* function, LaunchRequest request, Stream* stream, void** extra = nullptr, Timing timing = {}) {
    return call([&] {
        Device& gpu = device();
        const std::shared_ptr<Stream> queue = gpu.stream(stream);
        require(!request.parameters || !extra);
        if (extra) request.packed = packedArguments(extra);
        wavelift_kernel* kernel = gpu.programs.kernel(function);
        if (timing.start) gpu.record(timing.start, queue);
        gpu.launcher.launch(kernel, request, queue, gpu.mayKernelsWait());
        if (timing.stop) gpu.record(timing.stop, queue);
    });
}

template <class Description>
Status launchOnEachDevice(const Description* list, int devices, bool isCooperative) {
    if (!list || devices != 1) return accept(false);
    return launch(list->function,
                  {list->grid, list->block, list->sharedBytes, list->parameters, {}, false, isCooperative},
                  list->stream);
}

} // namespace

extern "C" {

Status __hipPushCallConfiguration(Dim3 grid, Dim3 block, size_t sharedBytes, Stream* stream) {
    return call([&] { pending = new PendingLaunch{{grid, block, sharedBytes, stream}, pending}; });
}

Status __hipPopCallConfiguration(Dim3* grid, Dim3* block, size_t* sharedBytes, Stream** stream) {
    return call([&] {
        const Configuration top = popConfiguration();
        at(grid) = top.grid;
        at(block) = top.block;
        at(sharedBytes) = top.sharedBytes;
        at(stream) = top.stream;
    });
}

Status hipConfigureCall(Dim3 grid, Dim3 block, size_t sharedBytes, Stream* stream) {
    return __hipPushCallConfiguration(grid, block, sharedBytes, stream);
}

Status hipSetupArgument(const char* argument, size_t size, size_t offset) {
    return call([&] {
        constexpr size_t maxBytes = 1 << 20;
        require(size <= maxBytes && offset <= maxBytes - size);
        std::vector<char>& arguments = topConfiguration().arguments;
        arguments.resize(std::max(arguments.size(), offset + size));
        std::copy_n(&at(argument), size, arguments.data() + offset);
    });
}

Status hipLaunchByPtr(const void* stub) {
    Configuration top{};
    if (const Status status = call([&] { top = popConfiguration(); }); status != Status::Success) return status;
    return launch(stub, {top.grid, top.block, top.sharedBytes, nullptr, top.arguments}, top.stream);
}

Status hipLaunchKernel(const void* stub, Dim3 grid, Dim3 block, void** parameters, size_t sharedBytes, Stream* stream) {
    return launch(stub, {grid, block, sharedBytes, parameters}, stream);
}

Status hipExtLaunchKernel(const void* stub, Dim3 grid, Dim3 block, void** parameters, size_t sharedBytes,
                          Stream* stream, Event* start, Event* stop) {
    return launch(stub, {grid, block, sharedBytes, parameters}, stream, nullptr, {start, stop});
}

Status hipLaunchCooperativeKernel(const void* stub, Dim3 grid, Dim3 block, void** parameters, unsigned sharedBytes,
                                  Stream* stream) {
    return launch(stub, {grid, block, sharedBytes, parameters, {}, false, true}, stream);
}

Status hipModuleLaunchKernel(const void* function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                             unsigned blockY, unsigned blockZ, unsigned sharedBytes, Stream* stream, void** parameters,
                             void** extra) {
    return launch(function, {{gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, parameters}, stream, extra);
}

Status hipModuleLaunchCooperativeKernel(const void* function, unsigned gridX, unsigned gridY, unsigned gridZ,
                                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                                        Stream* stream, void** parameters) {
    return hipLaunchCooperativeKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, parameters,
                                      sharedBytes, stream);
}

Status hipExtModuleLaunchKernel(const void* function, unsigned threadsX, unsigned threadsY, unsigned threadsZ,
                                unsigned blockX, unsigned blockY, unsigned blockZ, size_t sharedBytes, Stream* stream,
                                void** parameters, void** extra, Event* start, Event* stop) {
    return launch(function,
                  {{threadsX, threadsY, threadsZ}, {blockX, blockY, blockZ}, sharedBytes, parameters, {}, true}, stream,
                  extra, {start, stop});
}

// Its older name, and both as HIP 5 declares them, with C++ linkage.
#define SAME_CALL(name) [[gnu::alias("hipExtModuleLaunchKernel")]] decltype(hipExtModuleLaunchKernel) name
SAME_CALL(hipHccModuleLaunchKernel);
SAME_CALL(_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_j);
SAME_CALL(_Z24hipHccModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_P11ihipEvent_tS6_);

// hip_impl::hipLaunchKernelGGLImpl, which the first compilers called.
Status _ZN8hip_impl22hipLaunchKernelGGLImplEmRK4dim3S2_jP12ihipStream_tPPv(const void* stub, const Dim3& grid,
                                                                           const Dim3& block, unsigned sharedBytes,
                                                                           Stream* stream, void** extra) {
    return launch(stub, {grid, block, sharedBytes}, stream, extra);
}

Status hipExtLaunchMultiKernelMultiDevice(const DeviceLaunch* list, int devices) {
    return launchOnEachDevice(list, devices, false);
}

Status hipLaunchCooperativeKernelMultiDevice(const DeviceLaunch* list, int devices) {
    return launchOnEachDevice(list, devices, true);
}

Status hipModuleLaunchCooperativeKernelMultiDevice(const ModuleDeviceLaunch* list, int devices) {
    return launchOnEachDevice(list, devices, true);
}

} // extern "C"
} // namespace wavelift::hip
