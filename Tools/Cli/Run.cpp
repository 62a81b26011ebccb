// wavelift run: launches a kernel and saves its outputs.
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Trace.hpp"

namespace wavelift::cli {
namespace {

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
    launch.saveOutputs({});
    if (options.json)
        printJson(json::Object{{"kernel", jsonText(launch.info().name)},
                               {"engine", isCompiled ? "jit" : "interp"},
                               {"waves", std::move(waves)}});
    return Success;
}

struct Timings {
    std::vector<double> runMs;
    double compileMs = 0;       // outside the runs
    double compileInRunsMs = 0; // mostly in the background
};

Timings timeRuns(Launch& launch, const Options& options, Progress& progress) {
    Timings timings;
    progress.update(fmt::format("compiling {}", launch.info().name));
    const double prepareMs = millisecondsOf([&] { launch.prepare(options.engine, options.threads); });
    launch.reportTo(progress, "running", options.repeat);
    const auto timedRun = [&] {
        launch.fillBuffers();
        timings.runMs.push_back(millisecondsOf([&] { launch.dispatch(); }));
    };
    double compiledBefore = launch.compileMs();
    timedRun();
    if (options.engine == WAVELIFT_ENGINE_JIT) {
        timings.compileMs = prepareMs;
        // Some code is compiled only when a wave needs it. Other threads work on meanwhile, so that time cannot be
        // subtracted; for a report, such a run is done again.
        constexpr double negligibleShare = 0.02;
        const double lateMs = std::min(launch.compileMs() - compiledBefore, timings.runMs.front());
        if (options.json && lateMs > negligibleShare * timings.runMs.front()) {
            timings.compileMs += lateMs;
            timings.runMs.clear();
            compiledBefore = launch.compileMs();
        }
    }
    while (timings.runMs.size() < options.repeat) timedRun();
    timings.compileInRunsMs = launch.compileMs() - compiledBefore;
    return timings;
}

void report(const Launch& launch, const Options& options, const Timings& timings) {
    constexpr std::array engineNames{"auto", "jit", "interp"};
    const std::vector<double>& runMs = timings.runMs;
    if (options.json)
        return printJson(json::Object{{"kernel", jsonText(launch.info().name)},
                                      {"engine", engineNames[options.engine]},
                                      {"compile_ms", timings.compileMs},
                                      {"compile_in_runs_ms", timings.compileInRunsMs},
                                      {"run_ms", json::Array(runMs)}});
    // Standard output may be one of the kernel's output files.
    fmt::print(stderr, "{}: {} in {:.3f} ms{}\n", launch.info().name,
               options.engine == WAVELIFT_ENGINE_JIT    ? fmt::format("compiled in {:.1f} ms, ran", timings.compileMs)
               : options.engine == WAVELIFT_ENGINE_AUTO ? "ran"
                                                        : "interpreted",
               std::ranges::min(runMs), runMs.size() > 1 ? fmt::format(" (the fastest of {})", runMs.size()) : "");
}

} // namespace

ExitStatus run(const Options& options) {
    checkViewOptions(options);
    Progress progress("loading " + options.files.front());
    Launch launch(options);
    launch.checkOutputs({options.record});
    if (!launch.isRecorded()) progress.aside([&] { warnAboutTypes(launch.arguments(), launch.info()); });
    if (!options.record.empty()) {
        launch.fillBuffers();
        launch.record(options.record);
    }
    if (options.trace || options.dumpState) {
        progress.end();
        return runAndShow(launch, options);
    }

    const Timings timings = timeRuns(launch, options, progress);
    progress.update("saving the outputs");
    launch.saveOutputs({});
    progress.end();
    report(launch, options, timings);
    // Nothing needs a compilation that is still going on, and destroying the context would wait for it to give up.
    if (options.engine == WAVELIFT_ENGINE_AUTO && std::fflush(nullptr) == 0) std::_Exit(Success);
    return Success;
}

} // namespace wavelift::cli
