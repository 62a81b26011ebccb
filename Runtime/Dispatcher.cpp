#include "Runtime/Dispatcher.hpp"

#include "Runtime/ClusterScheduler.hpp"
#include "Runtime/Messages.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <cfenv>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace wavelift {
namespace {

using Clock = std::chrono::steady_clock;

class DefaultFloatState {
public:
    DefaultFloatState() {
        std::fegetenv(&saved);
        std::fesetenv(FE_DFL_ENV);
    }
    DefaultFloatState(const DefaultFloatState&) = delete;
    DefaultFloatState& operator=(const DefaultFloatState&) = delete;
    ~DefaultFloatState() { std::fesetenv(&saved); }

private:
    std::fenv_t saved{};
};

/// Hands out workgroups in order, so one that waits for an earlier one always finds it started.
class GridRun {
public:
    GridRun(const AddressSpace& space, Engine& engine, const Dispatch& dispatch, const DispatchOptions& options)
        : space(space), engine(engine), dispatch(dispatch), options(options), count(dispatch.clusterCount()),
          total(std::min(u64{count[0]} * count[1] * count[2], options.endGroup)), next(options.firstGroup), end(total) {
        const u32 wanted = options.threads != 0 ? options.threads : std::max(1U, std::thread::hardware_concurrency());
        threads = std::min<u64>(dispatch.messages && dispatch.messages->needsOneThread() ? 1 : wanted, total);
    }

    std::optional<Fault> run() {
        {
            std::vector<std::jthread> workers;
            try {
                for (u32 index = 1; index < threads; ++index) workers.emplace_back([this] { work(); });
            } catch (const std::system_error&) {
                // The host is out of threads; those that started share the work.
                workers.shrink_to_fit();
            }
            if (total != 0) work();
        }
        if (error) std::rethrow_exception(error);
        return fault;
    }

private:
    void work() {
        const DefaultFloatState floatState;
        u64 index = 0;
        try {
            ClusterScheduler scheduler(space, engine, dispatch, options.shared ? options.shared : shared.data(),
                                       [&] { return stopReason(index); });
            while (true) {
                // Chunks are long enough to stream through memory, and shrink so that threads end together.
                const u64 left = total - std::min(total, next.load(std::memory_order_relaxed));
                const u64 chunk = std::clamp<u64>(left / (u64{threads} * 8), 1, 64);
                index = next.fetch_add(chunk, std::memory_order_relaxed);
                if (index >= end.load(std::memory_order_relaxed)) return;
                runChunk(scheduler, index, index + chunk);
            }
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (!error) error = std::current_exception();
            end = 0;
        }
    }

    void runChunk(ClusterScheduler& scheduler, u64& index, u64 chunkEnd) {
        const u64 row = index / count[0];
        Dim3 id{static_cast<u32>(index % count[0]), static_cast<u32>(row % count[1]), static_cast<u32>(row / count[1])};
        for (; index < std::min(chunkEnd, end.load(std::memory_order_relaxed)); ++index) {
            const auto reason = stopReason(index);
            if (const auto result =
                    reason ? Fault{.kind = *reason, .pc = dispatch.entryPc, .workgroup = id} : scheduler.run(id))
                return report(index, *result);
            if (options.onWorkgroupEnd) scheduler.forEachWorkgroup(options.onWorkgroupEnd);
            for (unsigned axis = 0; axis < 3 && ++id[axis] == count[axis]; ++axis) id[axis] = 0;
        }
    }

    std::optional<FaultKind> stopReason(u64 index) const {
        if (index >= end.load(std::memory_order_relaxed)) return FaultKind::Cancelled;
        if (options.cancel && options.cancel->load(std::memory_order_relaxed)) return FaultKind::Cancelled;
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
    Engine& engine;
    const Dispatch& dispatch;
    const DispatchOptions& options;
    const Dim3 count;
    const u64 total;
    const Clock::time_point started = Clock::now();
    const HostBuffer shared{sharedWindowBytes};
    u32 threads = 0;

    alignas(64) std::atomic<u64> next;
    alignas(64) std::atomic<u64> end; // workgroups from here on need not run
    std::mutex mutex;
    std::optional<Fault> fault;
    std::exception_ptr error;
};

} // namespace

std::optional<Fault> runDispatch(const AddressSpace& space, Engine& engine, const Dispatch& dispatch,
                                 const DispatchOptions& options) {
    dispatch.validate();
    if (options.threads > DispatchOptions::maxThreads)
        fail(ErrorCode::OverLimit, "{} threads are over the limit of {}", options.threads, DispatchOptions::maxThreads);
    const auto held = space.hold();
    return GridRun(space, engine, dispatch, options).run();
}

} // namespace wavelift
