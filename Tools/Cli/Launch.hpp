// One launch as the command line describes it, with its buffers in guest memory.
#pragma once

#include "Tools/Cli/Arguments.hpp"
#include "Tools/Cli/Client.hpp"

#include <span>

namespace wavelift::cli {

class Launch {
public:
    struct Buffer {
        size_t index; // of its argument
        const Argument& argument;
        std::span<char> memory;
    };

    /// A twin, made from the same options, lends its arguments. Both then have the same guest addresses.
    explicit Launch(const Options& options, const Launch* twin = nullptr);
    Launch(const Launch&) = delete;
    Launch& operator=(const Launch&) = delete;

    /// Compiles what running needs. Returns the engine that will run.
    wavelift_engine prepare(wavelift_engine engine, u32 threads);
    /// Gives every buffer, and the module's variables, their first contents.
    void fillBuffers() const;
    void dispatch() const;

    const wavelift_kernel_info& info() const { return *wavelift_kernel_get_info(kernel); }
    double compileMs() const { return wavelift_kernel_compile_ms(kernel); }
    const std::vector<Argument>& arguments() const { return given; }
    const std::vector<Buffer>& buffers() const { return allocated; }

private:
    void setGrid(const Options& options);
    std::string bind(size_t index);
    void packArguments();

    Input input;
    wavelift_kernel* kernel;
    std::vector<Argument> parsed;
    const std::vector<Argument>& given;
    std::vector<Buffer> allocated;
    std::string packed;
    wavelift_launch launch{};
};

} // namespace wavelift::cli
