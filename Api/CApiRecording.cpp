// The C API: recordings.
#include "Api/CApi.hpp"
#include "Runtime/Messages.hpp"

using namespace wavelift;

wavelift_error* wavelift_record(wavelift_kernel* kernel, const wavelift_launch* launch, const char* path) {
    return guarded([&] {
        saveRecording(required(kernel, "kernel").kernel, launchOf(required(launch, "launch")), &required(path, "path"));
    });
}

wavelift_error* wavelift_record_and_dispatch(wavelift_kernel* kernel, const wavelift_launch* launch, const char* path) {
    if (wavelift_error* error = wavelift_record(kernel, launch, path)) return error;
    MessageLog log(handlerOf(launch->listener));
    wavelift_launch logged = *launch;
    if (launch->listener) logged.listener = handleOf(&log);
    wavelift_error* outcome = wavelift_dispatch(kernel, &logged);
    if (log.entries.empty()) return outcome;
    wavelift_error* error = guarded([&] { addReplies(path, log, kernel->kernel.context.space); });
    if (error) wavelift_error_free(outcome);
    return error ? error : outcome;
}

wavelift_error* wavelift_module_load_recording(wavelift_context* context, const void* file, size_t size,
                                               wavelift_module** module, wavelift_launch* launch) {
    return guarded([&] {
        required(module, "module") = nullptr;
        wavelift_context& into = required(context, "context");
        auto recording = std::make_unique<Recording>(into.context, spanOf<u8>(file, size, "file"));
        const RdnaLaunch& recorded = recording->launch();
        required(launch, "launch") = {.dimensions = recorded.dimensions,
                                      .arguments = recorded.arguments.data(),
                                      .arguments_size = recorded.arguments.size(),
                                      .user_sgprs = recorded.userSgprs.data(),
                                      .user_sgpr_count = static_cast<u32>(recorded.userSgprs.size()),
                                      .lds_bytes = recorded.dynamicLdsBytes,
                                      .stack_bytes = recorded.stackBytes,
                                      .listener = handleOf(recorded.messages)};
        launch->cooperative = recorded.isCooperative;
        std::ranges::copy(recorded.globalSize, launch->global);
        std::ranges::copy(recorded.groupSize, launch->block);
        std::ranges::copy(recorded.clusterSize, launch->cluster);
        launch->lds_barrier_width = recorded.ldsBarrierWidth;
        *module = adoptModule(into, recording->createModule());
        (*module)->recording = std::move(recording);
    });
}
