// wavelift run: launches a kernel and saves its outputs.
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Launch.hpp"

#include <deque>

namespace wavelift::cli {
namespace {

std::vector<std::string> outputPaths(const Launch& launch) {
    std::vector<std::string> paths;
    for (const Argument& argument : launch.arguments())
        if (!argument.outputPath.empty()) paths.push_back(argument.outputPath);
    return paths;
}

void saveOutputs(const Launch& launch) {
    std::deque<std::string> headers;
    std::vector<OutputFile> files;
    for (const auto& [index, argument, memory] : launch.buffers()) {
        if (argument.outputPath.empty()) continue;
        headers.push_back(hasExtension(argument.outputPath, ".npy") ? makeNpyHeader(argument.layout) : "");
        files.push_back({argument.outputPath, {headers.back(), {memory.data(), memory.size()}}});
    }
    writeFiles(files);
}

} // namespace

ExitStatus run(const Options& options) {
    Launch launch(options);
    checkOutputs(outputPaths(launch));
    warnAboutTypes(launch.arguments(), launch.info());
    wavelift_engine engine{};
    double compileMs = millisecondsOf([&] { engine = launch.prepare(options.engine, options.threads); });
    const auto timedRun = [&] {
        launch.fillBuffers();
        return millisecondsOf([&] { launch.dispatch(); });
    };
    const double compiledBefore = launch.compileMs();
    std::vector<double> runMs{timedRun()};
    // Some code is compiled only when a wave needs it. Other threads work on meanwhile, so that time cannot be
    // subtracted; for a report, such a run is done again.
    constexpr double negligibleShare = 0.02;
    const double lateCompileMs = std::min(launch.compileMs() - compiledBefore, runMs.front());
    if (options.json && lateCompileMs > negligibleShare * runMs.front()) {
        compileMs += lateCompileMs;
        runMs.clear();
    }
    while (runMs.size() < options.repeat) runMs.push_back(timedRun());
    saveOutputs(launch);

    const bool isCompiled = engine == WAVELIFT_ENGINE_JIT;
    if (!isCompiled) compileMs = 0;
    if (options.json) {
        printJson(json::Object{{"kernel", jsonText(launch.info().name)},
                               {"engine", isCompiled ? "jit" : "interp"},
                               {"compile_ms", compileMs},
                               {"run_ms", json::Array(runMs)}});
    } else {
        // Standard output may be one of the kernel's output files.
        fmt::print(stderr, "{}: {} in {:.3f} ms{}\n", launch.info().name,
                   isCompiled ? fmt::format("compiled in {:.1f} ms, ran", compileMs) : "interpreted",
                   std::ranges::min(runMs), runMs.size() > 1 ? fmt::format(" (the fastest of {})", runMs.size()) : "");
    }
    return Success;
}

} // namespace wavelift::cli
