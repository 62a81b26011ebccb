// wavelift profile and wavelift check: launches that the interpreter runs under an analysis.
#include "Tools/Cli/Files.hpp"
#include "Tools/Cli/Launch.hpp"

namespace wavelift::cli {
namespace {

void append(void* text, const char* bytes, size_t size) { static_cast<std::string*>(text)->append(bytes, size); }

void getReady(const Launch& launch, std::vector<std::string> reports) {
    launch.checkOutputs(std::move(reports));
    if (!launch.isRecorded()) warnAboutTypes(launch.arguments(), launch.info());
    launch.fillBuffers();
}

wavelift_report_format formatOf(const Options& options) {
    return options.json ? WAVELIFT_REPORT_JSON : WAVELIFT_REPORT_TEXT;
}

} // namespace

ExitStatus profile(const Options& options) {
    const Launch launch(options);
    getReady(launch, {options.html, options.perfetto});
    wavelift_profile* profile = nullptr;
    launch.check(wavelift_profile_create(&profile));
    const std::unique_ptr<wavelift_profile, void (*)(wavelift_profile*)> owner(profile, wavelift_profile_destroy);
    launch.check(wavelift_profile_dispatch(profile, launch.handle(), &launch.settings()));

    const auto report = [&](wavelift_report_format format) {
        std::string text;
        launch.check(wavelift_profile_write(profile, format, append, &text));
        return text;
    };
    std::string page, trace;
    std::vector<OutputFile> files;
    if (!options.html.empty()) files.push_back({options.html, {page = report(WAVELIFT_REPORT_HTML)}});
    if (!options.perfetto.empty()) files.push_back({options.perfetto, {trace = report(WAVELIFT_REPORT_PERFETTO)}});
    launch.saveOutputs(std::move(files));
    write(report(formatOf(options)));
    return Success;
}

ExitStatus check(const Options& options) {
    const Launch launch(options);
    getReady(launch, {});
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
    const bool hasFindings = wavelift_check_finding_count(check) != 0;
    std::string report;
    launch.check(wavelift_check_write(check, formatOf(options), append, &report));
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
