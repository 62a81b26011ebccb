// wavelift profile and wavelift check: launches that the interpreter runs under an analysis.
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Launch.hpp"

namespace wavelift::cli {
namespace {

void getReady(Launch& launch, std::vector<std::string> reports, Progress& progress, std::string_view activity) {
    launch.checkOutputs(std::move(reports));
    if (!launch.isRecorded()) progress.aside([&] { warnAboutTypes(launch.arguments(), launch.info()); });
    launch.fillBuffers();
    launch.reportTo(progress, activity);
}

wavelift_report_format formatOf(const Options& options) {
    return options.json ? WAVELIFT_REPORT_JSON : WAVELIFT_REPORT_TEXT;
}

} // namespace

ExitStatus profile(const Options& options) {
    Progress progress("loading " + options.files.front());
    Launch launch(options);
    getReady(launch, {options.html, options.perfetto}, progress, "profiling");
    wavelift_profile* profile = nullptr;
    launch.check(wavelift_profile_create(&profile));
    const std::unique_ptr<wavelift_profile, void (*)(wavelift_profile*)> owner(profile, wavelift_profile_destroy);
    launch.check(wavelift_profile_dispatch(profile, launch.handle(), &launch.settings()));

    const auto report = [&](wavelift_report_format format) {
        std::string text;
        launch.check(wavelift_profile_write(profile, format, appendToString, &text));
        return text;
    };
    std::string page, trace;
    std::vector<OutputFile> files;
    if (!options.html.empty()) files.push_back({options.html, {page = report(WAVELIFT_REPORT_HTML)}});
    if (!options.perfetto.empty()) files.push_back({options.perfetto, {trace = report(WAVELIFT_REPORT_PERFETTO)}});
    launch.saveOutputs(std::move(files));
    const std::string summary = report(formatOf(options));
    progress.end();
    write(summary);
    return Success;
}

ExitStatus check(const Options& options) {
    Progress progress("loading " + options.files.front());
    Launch launch(options);
    getReady(launch, {}, progress, "checking");
    wavelift_check* check = nullptr;
    launch.check(wavelift_check_create(&check));
    const std::unique_ptr<wavelift_check, void (*)(wavelift_check*)> owner(check, wavelift_check_destroy);

    std::optional<Failure> stop;
    try {
        launch.check(wavelift_check_dispatch(check, launch.handle(), &launch.settings()));
        launch.saveOutputs({});
    } catch (const Failure& failure) {
        if (!failure.fault) throw;
        stop = failure;
    }
    progress.end();
    const bool hasFindings = wavelift_check_finding_count(check) != 0;
    std::string report;
    launch.check(wavelift_check_write(check, formatOf(options), appendToString, &report));
    if (stop && options.json) {
        json::Object object = std::move(*llvm::cantFail(json::parse(report)).getAsObject());
        for (auto& [key, value] : stop->toJson()) object[key] = std::move(value);
        printJson(std::move(object));
    } else if (hasFindings || !stop) {
        write(report);
    }
    // A deadlock is among the findings already.
    if (stop && stop->fault->kind != WAVELIFT_FAULT_DEADLOCK) printFailure(*stop);
    return hasFindings ? Mismatch : stop ? GuestFault : Success;
}

} // namespace wavelift::cli
