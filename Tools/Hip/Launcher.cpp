#include "Launcher.hpp"

#include "Failure.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <utility>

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
    // HIP's kernels assume whole workgroups, so AMD's runtime shrinks one that is larger than the grid.
    for (unsigned axis = 0; axis < 3; ++axis) launch.block[axis] = std::min(launch.block[axis], launch.global[axis]);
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

Launcher::Launcher(const Settings& settings, Memory& memory, Scheduler& scheduler)
    : inspection(settings), settings(settings), memory(memory), scheduler(scheduler) {
    reset();
}

Launcher::Dispatch Launcher::describe(wavelift_kernel* kernel, const LaunchRequest& request) const {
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
    return dispatch;
}

void Launcher::launch(wavelift_kernel* kernel, const LaunchRequest& request, const std::shared_ptr<Stream>& stream,
                      bool mayWait) {
    scheduler.requireHealthy();
    Dispatch dispatch = describe(kernel, request);
    const WorkKind kind = mayWait && !settings.repeatsLaunches() ? WorkKind::MayWait : WorkKind::Prompt;
    // A launch that cannot start is this call's error, also if it is put off.
    if (kind != WorkKind::Prompt || !scheduler.isIdle()) {
        wavelift_launch trial = dispatch.launch;
        trial.engine = WAVELIFT_ENGINE_AUTO;
        trial.arguments = dispatch.arguments.data();
        trial.arguments_size = dispatch.arguments.size();
        conclude(wavelift_prepare(kernel, &trial, nullptr), Status::Success);
    }
    scheduler.submit(stream, [this, dispatch = std::move(dispatch)]() mutable { run(dispatch); }, kind);
}

void Launcher::runKernelsFor(wavelift_kernel_role role, wavelift_module* module) {
    for (size_t index = 0; wavelift_kernel* kernel = wavelift_module_kernel(module, index); ++index) {
        if (wavelift_kernel_get_role(kernel) != role || scheduler.error() != Status::Success) continue;
        Dispatch dispatch = describe(kernel, {{1, 1, 1}, {1, 1, 1}});
        run(dispatch);
    }
}

void Launcher::addHiddenArguments(Dispatch& dispatch, Services& services) {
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
        std::unique_ptr<HostCalls>& hostCalls = services.hostCalls;
        if (!hostCalls || hostCalls->workgroups < atOnce) hostCalls = std::make_unique<HostCalls>(memory, heap, atOnce);
        launch.listener = hostCalls->listener();
        return *hostCalls;
    };
    give("hidden_hostcall_buffer", [&] { return calls().bufferAddress(); });
    give("hidden_heap_v1", [&] { return heap.records(); });
    if (!launch.cooperative) return;
    give("hidden_multigrid_sync_arg", [&] {
        void*& gridBarrier = services.gridBarrier;
        if (!gridBarrier) gridBarrier = memory.allocate(sizeof(GridBarrier), Allocation::Kind::Internal);
        return new (gridBarrier) GridBarrier{.threadsInAll = volumeOf(launch.global),
                                             .workgroups = static_cast<uint32_t>(workgroupsOf(launch))};
    });
}

void Launcher::run(Dispatch& dispatch) {
    scheduler.requireHealthy();
    std::list<Services> own;
    std::unique_lock lock(sparesMutex);
    if (spares.empty()) spares.emplace_back();
    own.splice(own.end(), spares, spares.begin());
    lock.unlock();

    addHiddenArguments(dispatch, own.front());
    dispatch.launch.arguments = dispatch.arguments.data();
    dispatch.launch.arguments_size = dispatch.arguments.size();
    dispatch.launch.cancel = afterFault.get();
    wavelift_error* error = start(dispatch);
    const auto& hostCalls = own.front().hostCalls;
    const Status verdict = hostCalls ? std::exchange(hostCalls->verdict, Status::Success) : Status::Success;

    lock.lock();
    spares.splice(spares.begin(), own);
    lock.unlock();
    heap.releaseFreed();
    conclude(error, verdict);
}

wavelift_error* Launcher::start(const Dispatch& dispatch) {
    const uint64_t number = ++launches;
    if (inspection.isOn()) return inspection.dispatch(dispatch.kernel, dispatch.launch);
    if (settings.recordFolder.empty()) return wavelift_dispatch(dispatch.kernel, &dispatch.launch);
    return wavelift_record_and_dispatch(dispatch.kernel, &dispatch.launch,
                                        (settings.recordFolder + recordingName(number)).c_str());
}

// As on a GPU, a launch that starts succeeds, and its fault is the error of the calls after it.
void Launcher::conclude(wavelift_error* error, Status verdict) {
    if (!error) return;
    const wavelift_error_code code = error->code;
    if (code != WAVELIFT_ERROR_FAULT && code != WAVELIFT_ERROR_MISMATCH)
        check(error, code == WAVELIFT_ERROR_UNSUPPORTED ? Status::NotSupported
                     : code == WAVELIFT_ERROR_INTERNAL  ? Status::LaunchFailure
                                                        : Status::InvalidConfiguration);
    const Owned<wavelift_error, wavelift_error_free> owned(error);
    if (scheduler.error() != Status::Success) return;
    std::fflush(stdout);
    say(error->message);
    if (code == WAVELIFT_ERROR_MISMATCH) {
        ++mismatches;
        return;
    }
    scheduler.setError(verdict != Status::Success ? verdict : statusOf(error->fault.kind));
    wavelift_cancel_trigger(afterFault.get());
}

void Launcher::reset() {
    spares.clear();
    heap.reset();
    afterFault = create<wavelift_cancel, wavelift_cancel_destroy>(wavelift_cancel_create);
    stackBytes = defaultStackBytes;
}

} // namespace wavelift::hip
