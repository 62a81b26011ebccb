#include "Launcher.hpp"

#include "Failure.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace wavelift::hip {
namespace {

/// What the device libraries' grid barrier reads.
struct GridBarrier {
    uint64_t otherDevices = 0;
    uint32_t device = 0;
    uint32_t deviceCount = 1;
    uint64_t threadsBefore = 0;
    uint64_t threadsInAll = 0;
    uint64_t arrivals = 0;
    uint32_t workgroups = 0;
};

uint64_t volumeOf(const uint32_t (&size)[3]) { return uint64_t{size[0]} * size[1] * size[2]; }

uint64_t workgroupsOf(const wavelift_launch& launch) { return volumeOf(launch.global) / volumeOf(launch.block); }

wavelift_launch shapeOf(const wavelift_kernel_info& kernel, const LaunchRequest& request) {
    wavelift_launch launch{.block = {request.block.x, request.block.y, request.block.z}, .dimensions = 3};
    const uint32_t grid[] = {request.grid.x, request.grid.y, request.grid.z};
    for (unsigned axis = 0; axis < 3; ++axis) {
        const uint64_t threads = uint64_t{grid[axis]} * (request.gridCountsThreads ? 1 : launch.block[axis]);
        require(threads != 0 && threads <= UINT32_MAX && launch.block[axis] - 1 < maxBlockSize,
                Status::InvalidConfiguration);
        launch.global[axis] = threads;
    }
    require(volumeOf(launch.block) <= maxBlockSize, Status::InvalidConfiguration);
    require(request.sharedBytes <= maxSharedBytes - std::min(kernel.lds_bytes, maxSharedBytes));
    launch.lds_bytes = request.sharedBytes;
    return launch;
}

std::vector<char> argumentsOf(const wavelift_kernel_info& kernel, const LaunchRequest& request) {
    const std::span list(kernel.arguments, kernel.argument_count);
    size_t explicitBytes = kernel.has_argument_list ? 0 : request.packed.size();
    for (const wavelift_argument& argument : list)
        explicitBytes = std::max<size_t>(explicitBytes, argument.offset + argument.size);
    std::vector<char> bytes;
    bytes.reserve(kernel.argument_bytes);
    bytes.resize(explicitBytes);
    if (!request.parameters) {
        require(request.packed.size() >= explicitBytes);
        std::copy_n(request.packed.begin(), explicitBytes, bytes.begin());
        return bytes;
    }
    if (!kernel.has_argument_list)
        fail(Status::InvalidValue,
             "kernel '" + std::string(kernel.name) + "' lists no arguments; pass them in `extra`");
    void** parameter = request.parameters;
    for (const wavelift_argument& argument : list)
        std::copy_n(&at(static_cast<const char*>(*parameter++)), argument.size, bytes.begin() + argument.offset);
    return bytes;
}

Status statusOf(wavelift_fault_kind kind) {
    switch (kind) {
    case WAVELIFT_FAULT_LOAD:
    case WAVELIFT_FAULT_STORE:
    case WAVELIFT_FAULT_MISALIGNED:
    case WAVELIFT_FAULT_BAD_JUMP: return Status::IllegalAddress;
    case WAVELIFT_FAULT_TIMED_OUT: return Status::LaunchTimeOut;
    default: return Status::LaunchFailure;
    }
}

/// The process's id keeps the files of a program's children apart.
std::string recordingName(uint64_t number) {
    char name[64];
    std::snprintf(name, sizeof name, "/launch-%d-%06llu.wlrec", getpid(), static_cast<unsigned long long>(number));
    return name;
}

} // namespace

uint32_t occupancyOf(const wavelift_kernel_info& kernel, uint64_t blockSize, size_t sharedBytes) {
    if (blockSize > kernel.max_block_size || sharedBytes > maxSharedBytes) return 0;
    const uint64_t threads = (blockSize + kernel.wave_size - 1) / kernel.wave_size * kernel.wave_size;
    return std::min<uint64_t>({maxBlocksPerProcessor, maxThreadsPerProcessor / threads,
                               maxSharedBytes / std::max<size_t>(kernel.lds_bytes + sharedBytes, 1)});
}

void Launcher::launch(wavelift_kernel* kernel, const LaunchRequest& request) {
    queue.requireHealthy();
    const wavelift_kernel_info& info = *wavelift_kernel_get_info(kernel);
    Dispatch dispatch{kernel, shapeOf(info, request), argumentsOf(info, request)};
    wavelift_launch& launch = dispatch.launch;
    launch.engine = settings.engine;
    launch.threads = settings.threads;
    launch.timeout_seconds = settings.timeoutSeconds;
    if (info.has_dynamic_stack) launch.stack_bytes = stackBytes;
    if (request.isCooperative) {
        const uint64_t room = uint64_t{settings.threads} * occupancyOf(info, volumeOf(launch.block), launch.lds_bytes);
        require(uint64_t{request.grid.x} * request.grid.y <= room && workgroupsOf(launch) <= room,
                Status::CooperativeLaunchTooLarge);
        launch.cooperative = true;
    }
    // A diff or a recording needs memory to stay as it is, so the host must not run on.
    const bool mayWaitForHost =
        !settings.diffs && settings.recordFolder.empty() && reachesHostMemory(dispatch.arguments);
    queue.submit([this, dispatch = std::move(dispatch)]() mutable { run(dispatch); }, mayWaitForHost);
}

bool Launcher::reachesHostMemory(const std::vector<char>& arguments) const {
    if (!memory.hasHostMemory()) return false;
    for (size_t offset = 0; offset + sizeof(uintptr_t) <= arguments.size(); offset += sizeof(uintptr_t)) {
        uintptr_t word = 0;
        std::memcpy(&word, &arguments[offset], sizeof word);
        if (const auto allocation = memory.find(word); allocation && allocation->isOnHost()) return true;
    }
    return false;
}

void Launcher::addHiddenArguments(Dispatch& dispatch) {
    wavelift_launch& launch = dispatch.launch;
    const auto give = [&](const char* kind, const auto& address) {
        uint32_t offset = 0;
        if (!wavelift_kernel_hidden_offset(dispatch.kernel, kind, &offset)) return;
        const void* pointer = address();
        dispatch.arguments.resize(std::max(dispatch.arguments.size(), offset + sizeof pointer));
        std::memcpy(&dispatch.arguments[offset], static_cast<const void*>(&pointer), sizeof pointer);
    };
    const auto calls = [&]() -> HostCalls& {
        const uint32_t atOnce = std::max<uint64_t>(launch.cooperative ? workgroupsOf(launch) : 0, settings.threads);
        if (!hostCalls || hostCalls->workgroups < atOnce) hostCalls = std::make_unique<HostCalls>(memory, heap, atOnce);
        launch.listener = hostCalls->listener();
        return *hostCalls;
    };
    give("hidden_hostcall_buffer", [&] { return calls().bufferAddress(); });
    give("hidden_heap_v1", [&] { return heap.records(); });
    if (!launch.cooperative) return;
    give("hidden_multigrid_sync_arg", [&] {
        if (!gridBarrier) gridBarrier = memory.allocate(sizeof(GridBarrier), Allocation::Kind::Internal);
        return new (gridBarrier) GridBarrier{.threadsInAll = volumeOf(launch.global),
                                             .workgroups = static_cast<uint32_t>(workgroupsOf(launch))};
    });
}

void Launcher::run(Dispatch& dispatch) {
    queue.requireHealthy();
    addHiddenArguments(dispatch);
    wavelift_launch& launch = dispatch.launch;
    launch.arguments = dispatch.arguments.data();
    launch.arguments_size = dispatch.arguments.size();
    if (hostCalls) hostCalls->verdict = Status::Success;
    const uint64_t number = ++launches;
    if (inspection.isOn()) return conclude(inspection.dispatch(dispatch.kernel, launch));
    conclude(settings.recordFolder.empty()
                 ? wavelift_dispatch(dispatch.kernel, &launch)
                 : wavelift_record_and_dispatch(dispatch.kernel, &launch,
                                                (settings.recordFolder + recordingName(number)).c_str()));
}

// As on a GPU, a launch that starts succeeds, and its fault is the error of the calls after it.
void Launcher::conclude(wavelift_error* error) {
    heap.releaseFreed();
    if (!error) return;
    const wavelift_error_code code = error->code;
    if (code != WAVELIFT_ERROR_FAULT && code != WAVELIFT_ERROR_MISMATCH)
        check(error, code == WAVELIFT_ERROR_UNSUPPORTED ? Status::NotSupported
                     : code == WAVELIFT_ERROR_INTERNAL  ? Status::LaunchFailure
                                                        : Status::InvalidConfiguration);
    const std::unique_ptr<wavelift_error, void (*)(wavelift_error*)> owned(error, wavelift_error_free);
    std::fflush(stdout);
    say(error->message);
    if (code == WAVELIFT_ERROR_MISMATCH)
        ++mismatches;
    else if (hostCalls && hostCalls->verdict != Status::Success)
        queue.setError(hostCalls->verdict);
    else
        queue.setError(statusOf(error->fault.kind));
}

void Launcher::reset() {
    hostCalls.reset();
    heap.reset();
    gridBarrier = nullptr;
    stackBytes = defaultStackBytes;
}

} // namespace wavelift::hip
