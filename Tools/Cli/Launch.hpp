// One launch as the command line or a recording describes it, with its buffers in guest memory.
#pragma once

#include "Api/Handles.hpp"
#include "Support/OutputFiles.hpp"
#include "Tools/Cli/Arguments.hpp"
#include "Tools/Cli/Client.hpp"
#include "Tools/Cli/DeviceMemory.hpp"
#include "Tools/Cli/Progress.hpp"

#include <span>

namespace wavelift::cli {

/// For when recordings take their place.
void refuseLaunchOptions(const Options& options);

class Launch {
public:
    struct Buffer {
        size_t index; // of its argument
        const Argument& argument;
        std::span<char> memory;
        u64 address;
    };

    explicit Launch(const Options& options);
    Launch(const Launch&) = delete;
    Launch& operator=(const Launch&) = delete;

    /// Compiles what running needs. Returns the engine that will run.
    wavelift_engine prepare(wavelift_engine engine, u32 threads);
    /// Gives every buffer, and the module's variables, their first contents.
    void fillBuffers() const;
    /// Counts the workgroups of the next dispatches there.
    void reportTo(Progress& progress, std::string_view activity, u32 dispatches = 1);
    void dispatch() const;
    void record(const std::string& path) const;

    /// These take the command's other output files, to go with the buffers'. An empty path is no file.
    void checkOutputs(std::vector<std::string> paths) const;
    void saveOutputs(std::vector<OutputFile> files) const;

    /// For another call of the C API, whose error `check` throws.
    wavelift_kernel* handle() const { return kernel; }
    const wavelift_launch& settings() const { return launch; }
    void check(wavelift_error* error) const { input.check(error); }

    /// For running it on an engine of one's own.
    const GuestKernel& guest() const { return guestOf(*kernel); }
    const Kernel& loaded() const { return kernelOf(*kernel); }
    RdnaLaunch shape() const { return launchOf(launch); }
    std::optional<std::chrono::duration<double>> timeout() const;
    Failure failureOf(const Fault& fault) const;

    const wavelift_kernel_info& info() const { return *wavelift_kernel_get_info(kernel); }
    double compileMs() const { return wavelift_kernel_compile_ms(kernel); }
    bool isRecorded() const { return input.recordedLaunch().has_value(); }
    const std::vector<Argument>& arguments() const { return given; }
    const std::vector<Buffer>& buffers() const { return allocated; }

private:
    bool isForWave() const { return info().guest == WAVELIFT_GUEST_WAVE; }
    void setGrid(const Options& options);
    std::string bind(size_t index);
    void packArguments();
    void findRecordedBuffers(const std::vector<std::string>& saves);
    void addRecordedBuffer(size_t index, u64 address, std::string_view typeName);

    DeviceMemory deviceMemory;
    Input input;
    wavelift_kernel* kernel;
    std::vector<Argument> given;
    std::vector<Buffer> allocated;
    std::string packed;
    wavelift_launch launch{};
};

} // namespace wavelift::cli
