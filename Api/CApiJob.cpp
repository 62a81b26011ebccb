// The C API: dispatches that run while the caller goes on.
#include "Api/CApi.hpp"

#include <condition_variable>

using namespace wavelift;

struct wavelift_job final : WorkerPool::Task {
    wavelift_job(wavelift_kernel& kernel, const wavelift_launch& given, wavelift_job_callback onEnd, void* user)
        : module(kernel.module.shared_from_this()), kernel(kernel), launch(given), options(optionsOf(given)),
          onEnd(onEnd), user(user) {
        const RdnaLaunch shape = launchOf(given);
        kernel.kernel.check(shape);
        engineOf(given.engine);
        arguments.assign(shape.arguments.begin(), shape.arguments.end());
        userSgprs.assign(shape.userSgprs.begin(), shape.userSgprs.end());
        launch.arguments = arguments.data();
        launch.user_sgprs = userSgprs.data();
        options.jobCancel = &isCancelled;
    }
    wavelift_job(const wavelift_job&) = delete;
    wavelift_job& operator=(const wavelift_job&) = delete;
    ~wavelift_job() {
        pool().finish(*this);
        wavelift_error_free(error);
    }

    WorkerPool& pool() const { return kernel.kernel.context.jobThreads; }

    void run() noexcept override {
        error = guarded([&] { return runLaunch(kernel, launch, options); });
        if (onEnd) onEnd(user, error);
        const std::lock_guard lock(mutex);
        isDone = true;
        ended.notify_all();
    }

    /// For ever without a limit.
    bool wait(std::optional<std::chrono::duration<double>> limit) {
        // A cancelled job need not wait for its turn behind others, which may be endless.
        if (isCancelled && pool().withdraw(*this)) run();
        std::unique_lock lock(mutex);
        const auto hasEnded = [this] { return isDone; };
        if (!limit) ended.wait(lock, hasEnded);
        if (limit && limit->count() > 0) ended.wait_for(lock, *limit, hasEnded);
        return isDone;
    }

    const std::shared_ptr<wavelift_module> module;
    wavelift_kernel& kernel;
    wavelift_launch launch;
    DispatchOptions options;
    std::vector<u8> arguments;
    std::vector<u32> userSgprs;
    const wavelift_job_callback onEnd;
    void* const user;

    std::atomic<bool> isCancelled = false;
    wavelift_error* error = nullptr;
    std::mutex mutex;
    std::condition_variable ended;
    bool isDone = false;
};

wavelift_error* wavelift_dispatch_async(wavelift_kernel* kernel, const wavelift_launch* launch,
                                        wavelift_job_callback on_end, void* user, wavelift_job** job) {
    return guarded([&] {
        required(job, "job") = nullptr;
        auto made =
            std::make_unique<wavelift_job>(required(kernel, "kernel"), required(launch, "launch"), on_end, user);
        if (!made->pool().post(*made, 1)) fail(ErrorCode::OverLimit, "the host is out of threads");
        *job = made.release();
    });
}

bool wavelift_job_poll(wavelift_job* job, double seconds) {
    const DefaultFloatState floatState;
    constexpr double century = 3e9; // much more would overflow the clock
    return !job || job->wait(std::chrono::duration<double>(std::min(seconds, century)));
}

wavelift_error* wavelift_job_wait(wavelift_job* job) {
    return guarded([&] {
        required(job, "job").wait(std::nullopt);
        return job->error ? makeError(job->error->code, job->error->message, job->error->fault) : nullptr;
    });
}

void wavelift_job_cancel(wavelift_job* job) {
    if (job) job->isCancelled = true;
}

void wavelift_job_destroy(wavelift_job* job) {
    if (!job) return;
    wavelift_job_cancel(job);
    job->wait(std::nullopt);
    delete job;
}
