#include "Runtime/Dispatcher.hpp"

#include "Runtime/FloatState.hpp"
#include "Runtime/Messages.hpp"
#include "Runtime/Workspace.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <exception>

namespace wavelift {
namespace {

using Clock = std::chrono::steady_clock;

/// Waking a thread and waiting for it takes about this long.
constexpr std::chrono::microseconds helpWorthwhile{20};
constexpr size_t maxKeptWorkspaces = 256;
constexpr u64 maxKeptBytes = 64 << 20;
constexpr u64 usesUntilStale = 4096;

/// Hands out workgroups in order, so one that waits for an earlier one always finds it started.
class GridRun final : WorkerPool::Task {
public:
    GridRun(const AddressSpace& space, WorkerPool& helpers, Workspace& workspace, const Dispatch& dispatch,
            const DispatchOptions& options, u32 wantedThreads)
        : space(space), helpers(helpers), workspace(workspace), options(options), count(dispatch.clusterCount()),
          total(std::min(u64{count[0]} * count[1] * count[2], options.endGroup)), next(options.firstGroup), end(total) {
        threads = std::min<u64>(wantedThreads, total - std::min(total, options.firstGroup));
        workspace.prepare(dispatch, threads);
        if (threads > 1 || options.timeout) started = Clock::now();
    }

    std::optional<Fault> runAll(std::atomic<u32>& busyThreads) {
        if (threads == 0) return std::nullopt;
        const auto groups = static_cast<double>(total - options.firstGroup);
        isHelpPutOff = threads > 1 && workspace.timePerGroup && *workspace.timePerGroup * groups < helpWorthwhile;
        if (threads > 1 && !isHelpPutOff) helpers.post(*this, threads - 1);
        busyThreads += threads;
        const u64 done = work(0);
        if (threads > 1) {
            if (done != 0) workspace.timePerGroup = (Clock::now() - started) / static_cast<double>(done);
            if (!isHelpPutOff) helpers.finish(*this);
        }
        busyThreads -= threads;
        if (error) std::rethrow_exception(error);
        return fault;
    }

private:
    /// One thread's part.
    struct Worker {
        AddressSpace::Visitor visitor;
        bool isCaller;
        u64 index = 0; // of its workgroup
    };

    void run() noexcept override {
        if (next.load(std::memory_order_relaxed) < total) work(seatsTaken++);
    }

    /// Returns how many workgroups it took on.
    u64 work(u32 seat) noexcept {
        const DefaultFloatState floatState;
        u64 taken = 0;
        try {
            Worker worker{AddressSpace::Visitor(space), seat == 0};
            ClusterScheduler& scheduler = workspace.sit(seat, [this, &worker] {
                reconsiderHelp(worker);
                return stopReason(worker);
            });
            while (true) {
                // Chunks are long enough to stream through memory, and shrink so that threads end together.
                const u64 left = total - std::min(total, next.load(std::memory_order_relaxed));
                if (left == 0) break;
                if (taken != 0) reconsiderHelp(worker);
                const u64 chunk = std::clamp<u64>(left / (u64{threads} * 8), 1, 64);
                worker.index = next.fetch_add(chunk, std::memory_order_relaxed);
                if (worker.index >= end.load(std::memory_order_relaxed)) break;
                const u64 first = worker.index;
                runChunk(scheduler, worker, first + chunk);
                if (options.groupsDone)
                    std::atomic_ref(*options.groupsDone) +=
                        (worker.index - first) * workspace.dispatch.groupsPerCluster();
                taken += chunk;
            }
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (!error) error = std::current_exception();
            end = 0;
        }
        return taken;
    }

    void runChunk(ClusterScheduler& scheduler, Worker& worker, u64 chunkEnd) {
        u64& index = worker.index;
        const u64 row = index / count[0];
        Dim3 id{static_cast<u32>(index % count[0]), static_cast<u32>(row % count[1]), static_cast<u32>(row / count[1])};
        for (; index < std::min(chunkEnd, end.load(std::memory_order_relaxed)); ++index) {
            const auto reason = stopReason(worker);
            if (const auto result = reason ? stoppedAtEntry(*reason, id) : scheduler.run(id))
                return report(index, *result);
            if (options.onWorkgroupEnd) scheduler.forEachWorkgroup(options.onWorkgroupEnd);
            for (unsigned axis = 0; axis < 3 && ++id[axis] == count[axis]; ++axis) id[axis] = 0;
        }
    }

    Fault stoppedAtEntry(FaultKind reason, Dim3 id) const {
        for (unsigned axis = 0; axis < 3; ++axis) id[axis] *= workspace.dispatch.clusterSize[axis];
        return {.kind = reason, .pc = workspace.dispatch.entryPc, .workgroup = id};
    }

    /// A dispatch that was short last time starts on the caller's thread alone.
    void reconsiderHelp(const Worker& worker) {
        if (!worker.isCaller || !isHelpPutOff || Clock::now() - started < helpWorthwhile) return;
        isHelpPutOff = false;
        helpers.post(*this, threads - 1);
    }

    /// Called between turns, which is also where regions may go.
    std::optional<FaultKind> stopReason(Worker& worker) const {
        worker.visitor.catchUp();
        if (worker.index >= end.load(std::memory_order_relaxed)) return FaultKind::Cancelled;
        for (const std::atomic<bool>* flag : {options.cancel, options.jobCancel})
            if (flag && flag->load(std::memory_order_relaxed)) return FaultKind::Cancelled;
        if (options.timeout && Clock::now() - started > *options.timeout) return FaultKind::TimedOut;
        return std::nullopt;
    }

    // Earlier workgroups run on, so the fault that is kept does not depend on the number of threads.
    void report(u64 index, const Fault& found) {
        const std::lock_guard lock(mutex);
        if (index >= end) return;
        end = index;
        fault = found;
    }

    const AddressSpace& space;
    WorkerPool& helpers;
    Workspace& workspace;
    const DispatchOptions& options;
    const Dim3 count;
    const u64 total;
    Clock::time_point started;
    u32 threads = 0;
    bool isHelpPutOff = false;
    std::atomic<u32> seatsTaken = 1;

    alignas(64) std::atomic<u64> next;
    alignas(64) std::atomic<u64> end; // workgroups from here on need not run
    std::mutex mutex;
    std::optional<Fault> fault;
    std::exception_ptr error;
};

} // namespace

Dispatcher::Dispatcher(const AddressSpace& space) : space(space) {}

Dispatcher::~Dispatcher() = default;

u32 Dispatcher::threadsFor(const Dispatch& dispatch, const DispatchOptions& options) {
    if (options.threads > DispatchOptions::maxThreads)
        fail(ErrorCode::OverLimit, "{} threads are over the limit of {}", options.threads, DispatchOptions::maxThreads);
    if (dispatch.messages && dispatch.messages->needsOneThread()) return 1;
    return options.threads != 0 ? options.threads : coreCount();
}

u32 Dispatcher::coreCount() {
    if (cores == 0) cores = std::clamp(std::thread::hardware_concurrency(), 1U, DispatchOptions::maxThreads);
    return cores;
}

std::optional<Fault> Dispatcher::run(Engine& engine, const Dispatch& dispatch, const DispatchOptions& options,
                                     const void* owner) {
    dispatch.validate();
    const u32 threads = threadsFor(dispatch, options);
    const bool keeps = owner && !options.shared && !dispatch.cooperativeCounter;
    std::unique_ptr<Workspace> workspace =
        keeps ? take(engine, dispatch) : std::make_unique<Workspace>(space, engine, dispatch, options.shared, false);
    std::optional<Fault> fault = GridRun(space, helpers, *workspace, dispatch, options, threads).runAll(busyThreads);
    // A fault leaves its runner in the middle of a workgroup.
    if (keeps && !fault) keep({owner, &engine, workspace->bytes(), std::move(workspace)});
    return fault;
}

std::unique_ptr<Workspace> Dispatcher::take(Engine& engine, const Dispatch& dispatch) {
    std::unique_lock lock(mutex);
    const auto found = std::find_if(kept.rbegin(), kept.rend(), [&](const Kept& each) {
        return each.engine == &engine && each.workspace->suits(dispatch);
    });
    if (found == kept.rend()) {
        std::unique_ptr<SharedWindow> window = std::move(spareWindow);
        lock.unlock();
        return std::make_unique<Workspace>(space, engine, dispatch, nullptr, true, std::move(window));
    }
    std::unique_ptr<Workspace> workspace = std::move(found->workspace);
    keptBytes -= found->bytes;
    kept.erase(std::next(found).base());
    return workspace;
}

// Runners are destroyed under the lock, so that `forget` does not return while one still uses its engine.
void Dispatcher::keep(Kept entry) {
    if (entry.bytes > maxKeptBytes) return;
    const std::lock_guard lock(mutex);
    entry.lastUse = ++uses;
    while (keptBytes + entry.bytes > maxKeptBytes || kept.size() == maxKeptWorkspaces) {
        // A program that goes round more kernels than fit would otherwise lose each just before it is needed.
        if (uses - kept.front().lastUse < usesUntilStale) {
            spareWindow = entry.workspace->giveUpWindow();
            return;
        }
        keptBytes -= kept.front().bytes;
        kept.erase(kept.begin());
    }
    keptBytes += kept.emplace_back(std::move(entry)).bytes;
}

void Dispatcher::forget(const void* owner) {
    const std::lock_guard lock(mutex);
    for (const Kept& each : kept) keptBytes -= each.owner == owner ? each.bytes : 0;
    std::erase_if(kept, [&](const Kept& each) { return each.owner == owner; });
}

std::optional<Fault> runDispatch(const AddressSpace& space, Engine& engine, const Dispatch& dispatch,
                                 const DispatchOptions& options) {
    return Dispatcher(space).run(engine, dispatch, options);
}

} // namespace wavelift
