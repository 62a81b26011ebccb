// wavelift run: launches a kernel and saves its outputs.
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Trace.hpp"

#include <deque>

namespace wavelift::cli {
namespace {

std::vector<std::string> outputPaths(const Launch& launch, const Options& options) {
    std::vector<std::string> paths;
    if (!options.record.empty()) paths.push_back(options.record);
    for (const Argument& argument : launch.arguments())
        if (!argument.outputPath.empty()) paths.push_back(argument.outputPath);
    return paths;
}

void saveOutputs(const Launch& launch) {
    std::deque<std::string> headers;
    std::vector<OutputFile> files;
    for (const auto& [index, argument, memory, address] : launch.buffers()) {
        if (argument.outputPath.empty()) continue;
        headers.push_back(hasExtension(argument.outputPath, ".npy") ? makeNpyHeader(argument.layout) : "");
        files.push_back({argument.outputPath, {headers.back(), {memory.data(), memory.size()}}});
    }
    writeFiles(files);
}

void checkViewOptions(const Options& options) {
    if (!options.trace && !options.dumpState) {
        if (!options.workgroup.empty() || !options.wave.empty())
            refuse("--workgroup and --wave choose what --trace or --dump-state shows; give one of those");
        return;
    }
    if (options.trace && options.engine == WAVELIFT_ENGINE_JIT)
        refuse("--trace runs the interpreter, not --engine jit");
    if (options.trace && options.json) refuse("--trace prints text, so it cannot go with --json");
    if (options.repeat > 1 || options.threads > 1) refuse("--trace and --dump-state run once, on one thread");
}

ExitStatus runAndShow(Launch& launch, const Options& options) {
    const bool isCompiled = options.engine == WAVELIFT_ENGINE_JIT;
    launch.prepare(WAVELIFT_ENGINE_INTERPRETER, 1);
    launch.fillBuffers();
    json::Array waves = runInView(launch, options, options.engine);
    saveOutputs(launch);
    if (options.json)
        printJson(json::Object{{"kernel", jsonText(launch.info().name)},
                               {"engine", isCompiled ? "jit" : "interp"},
                               {"waves", std::move(waves)}});
    return Success;
}

} // namespace

ExitStatus run(const Options& options) {
    checkViewOptions(options);
    Launch launch(options);
    checkOutputs(outputPaths(launch, options));
    if (!launch.isRecorded()) warnAboutTypes(launch.arguments(), launch.info());
    if (!options.record.empty()) {
        launch.fillBuffers();
        launch.record(options.record);
    }
    if (options.trace || options.dumpState) return runAndShow(launch, options);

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
