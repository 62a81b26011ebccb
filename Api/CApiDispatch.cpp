// The C API: dispatches that the caller waits for.
#include "Api/CApi.hpp"

using namespace wavelift;

static_assert(sizeof(wavelift_launch) == 256, "a new field takes its place from `reserved`");
static_assert(WAVELIFT_ENGINE_INTERPRETER == static_cast<int>(EngineKind::Interpreter));

EngineKind wavelift::engineOf(const wavelift_engine& engine) {
    return checkedEnum<EngineKind>(engine, WAVELIFT_ENGINE_INTERPRETER, "engine");
}

std::optional<std::chrono::duration<double>> wavelift::timeoutOf(double seconds) {
    if (!(seconds >= 0)) fail(ErrorCode::BadInput, "a timeout cannot be {} seconds", seconds);
    return seconds > 0 ? std::optional(std::chrono::duration<double>(seconds)) : std::nullopt;
}

RdnaLaunch wavelift::launchOf(const wavelift_launch& launch) {
    checkedStruct(&launch, "launch");
    return {.globalSize = std::to_array(launch.global),
            .groupSize = std::to_array(launch.block),
            .dimensions = launch.dimensions,
            .arguments = spanOf<u8>(launch.arguments, launch.arguments_size, "arguments"),
            .userSgprs = spanOf<u32>(launch.user_sgprs, launch.user_sgpr_count, "user_sgprs"),
            .dynamicLdsBytes = launch.lds_bytes,
            .stackBytes = launch.stack_bytes,
            .messages = handlerOf(launch.listener),
            .clusterSize = std::to_array(launch.cluster),
            .ldsBarrierWidth = launch.lds_barrier_width,
            .isCooperative = launch.cooperative};
}

DispatchOptions wavelift::optionsOf(const wavelift_launch& launch) {
    return {.threads = launch.threads,
            .cancel = launch.cancel ? &launch.cancel->triggered : nullptr,
            .timeout = timeoutOf(launch.timeout_seconds),
            .groupsDone = launch.workgroups_done};
}

wavelift_error* wavelift::runLaunch(wavelift_kernel& kernel, const wavelift_launch& launch,
                                    const DispatchOptions& options) {
    const RdnaLaunch shape = launchOf(launch);
    return faultError(kernel.kernel, kernel.kernel.dispatch(shape, engineOf(launch.engine), options), &shape);
}

wavelift_error* wavelift_cancel_create(wavelift_cancel** cancel) {
    return guarded([&] {
        required(cancel, "cancel") = nullptr;
        *cancel = new wavelift_cancel;
    });
}

void wavelift_cancel_trigger(wavelift_cancel* cancel) {
    if (cancel) cancel->triggered = true;
}

void wavelift_cancel_destroy(wavelift_cancel* cancel) { delete cancel; }

wavelift_error* wavelift_prepare(wavelift_kernel* kernel, const wavelift_launch* launch, wavelift_engine* engine) {
    return guarded([&] {
        const RdnaLaunch shape = launchOf(required(launch, "launch"));
        const EngineKind chosen = required(kernel, "kernel").kernel.prepare(shape, engineOf(launch->engine));
        if (engine) *engine = static_cast<wavelift_engine>(chosen);
    });
}

wavelift_error* wavelift_dispatch(wavelift_kernel* kernel, const wavelift_launch* launch) {
    return guarded([&] {
        const DispatchOptions options = optionsOf(required(launch, "launch"));
        return runLaunch(required(kernel, "kernel"), *launch, options);
    });
}

wavelift_error* wavelift_dispatch_range(wavelift_kernel* kernel, const wavelift_launch* launch, uint64_t first,
                                        uint64_t count) {
    return guarded([&] {
        DispatchOptions options = optionsOf(required(launch, "launch"));
        const u64 total = required(kernel, "kernel").kernel.check(launchOf(*launch));
        if (first > total || count > total - first)
            fail(ErrorCode::BadInput, "{} workgroups from number {} pass the end of a grid of {}", count, first, total);
        options.threads = 1;
        options.firstGroup = first;
        options.endGroup = first + count;
        return runLaunch(*kernel, *launch, options);
    });
}
