// wavelift compile: recompiles kernels without running them.
#include "Tools/Cli/Client.hpp"
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Numbers.hpp"
#include "Tools/Cli/Progress.hpp"

#include <unistd.h>

namespace wavelift::cli {
namespace {

class Compilation {
public:
    explicit Compilation(const Options& options) : options(options) {
        if (!options.block.empty()) block = padSizes(parseSizes(options.block, "--block"));
        if (!options.output.empty()) checkOutputs({options.output});
        if (!options.output.empty() && !emits()) refuse("--output needs --emit");
        if (isObject() && options.output.empty() && (options.json || isatty(STDOUT_FILENO) != 0))
            refuse("--emit obj writes binary; name a file with --output");
    }

    void add(const std::string& path) {
        attempt([&] {
            progress.update("loading " + path);
            const Input input(path, options);
            const auto chosen = input.kernels(options.kernel);
            if (chosen.empty()) refuse("{}: it has no kernels", path);
            if (isObject() && kernels + chosen.size() > 1) refuse("--emit obj takes one kernel; name it with --kernel");
            for (size_t index = 0; index < chosen.size(); ++index) {
                progress.update(fmt::format("compiling {}: {}", path, wavelift_kernel_get_info(chosen[index])->name),
                                index, chosen.size() > 1 ? chosen.size() : 0);
                attempt([&] { compileKernel(input, chosen[index]); });
            }
        });
    }

    ExitStatus finish() {
        progress.end();
        if (!options.output.empty() && errors.empty()) writeFiles({{options.output, {output}}});
        const bool printsOutput = emits() && options.output.empty();
        const size_t failed = errors.size();
        if (options.json) {
            json::Object summary{{"kernels", kernels},
                                 {"failed", failed},
                                 {"instructions", instructions},
                                 {"compile_ms", compileMs},
                                 {"errors", std::move(errors)}};
            if (printsOutput) summary["output"] = jsonText(output);
            printJson(std::move(summary));
        } else if (printsOutput) {
            write(output);
        } else if (options.keepGoing || failed == 0) {
            print("compiled {} kernel{} of {} instructions in {:.1f} ms{}\n", compiled, compiled == 1 ? "" : "s",
                  instructions, compileMs, failed != 0 ? fmt::format("; {} failed", failed) : "");
        }
        return failed == 0 ? Success : BadInput;
    }

private:
    bool emits() const { return options.emit != WAVELIFT_EMIT_NOTHING; }
    bool isObject() const { return options.emit == WAVELIFT_EMIT_OBJECT; }

    void attempt(llvm::function_ref<void()> step) {
        if (!errors.empty() && !options.keepGoing) return;
        try {
            step();
        } catch (const Failure& failure) {
            progress.aside([&] { printFailure(failure); });
            errors.push_back(jsonText(failure.what()));
        }
    }

    void compileKernel(const Input& input, wavelift_kernel* kernel) {
        ++kernels;
        u64 count = 0;
        compileMs += millisecondsOf([&] {
            input.check(wavelift_kernel_compile(kernel, block ? block->data() : nullptr, options.emit, appendToString,
                                                &output, &count));
        });
        instructions += count;
        ++compiled;
    }

    const Options& options;
    Progress progress{""};
    std::optional<std::array<u32, 3>> block;
    std::string output;
    json::Array errors;
    u64 kernels = 0; // that were tried
    u64 compiled = 0;
    u64 instructions = 0;
    double compileMs = 0;
};

} // namespace

ExitStatus compile(const Options& options) {
    Compilation compilation(options);
    for (const std::string& path : options.files) compilation.add(path);
    return compilation.finish();
}

} // namespace wavelift::cli
