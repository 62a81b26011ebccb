// wavelift diff: compares the engines on one launch, or on every recording in a folder.
#include "Tools/Cli/Diff.hpp"

#include "Fuzz/Isolation.hpp"
#include "Tools/Cli/Comparison.hpp"
#include "Tools/Cli/Files.hpp"

#include <filesystem>

namespace wavelift::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> recordingsIn(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (hasExtension(entry->path().native(), recordingExtension)) paths.push_back(entry->path());
    if (error) refuse("cannot list {}: {}", folder, error.message());
    if (paths.empty()) refuse("{} holds no recordings (*{})", folder, recordingExtension);
    std::ranges::sort(paths);
    return paths;
}

/// In the order of their weight for the exit status.
struct Verdict {
    const char* key;
    const char* words;
    ExitStatus status;
};
constexpr Verdict differing{"differing", "differ", Mismatch}, failed{"failed", "could not be compared", BadInput},
    timedOut{"timed_out", "timed out", GuestFault}, faulting{"faulting", "fault alike", GuestFault},
    agreeing{"agreeing", "identical", Success};
constexpr std::array verdicts{&differing, &failed, &timedOut, &faulting, &agreeing};

struct Result {
    const Verdict* verdict;
    std::string text;
    json::Object object;
};

Result resultOf(const Failure& cause) {
    return {cause.fault ? &timedOut : &failed, fmt::format("error: {}\n", cause.what()), cause.toJson()};
}

Result compareRecording(Options options, const std::string& path, const JitFactories& jits) {
    options.files = {path};
    try {
        const Comparison comparison(options, jits);
        const std::optional<Failure> fault = comparison.sharedFault();
        return {fault                 ? &faulting
                : comparison.agrees() ? &agreeing
                                      : &differing,
                fault ? fmt::format("both engines fault: {}\n", fault->what()) : path + ": " + comparison.text(),
                comparison.toJson()};
    } catch (const Failure& cause) {
        return resultOf(cause);
    } catch (const std::bad_alloc&) {
        return resultOf(Failure(path + ": the host is out of memory"));
    } catch (const std::exception& error) {
        return resultOf(Failure(fmt::format("{}: {}", path, error.what())));
    }
}

/// In a child process, so that a crash costs only this recording.
Result compareApart(const Options& options, const std::string& path, const JitFactories& jits) {
    const fuzz::Isolated child = fuzz::runIsolated([&] {
        Result result = compareRecording(options, path, jits);
        const auto verdict = std::ranges::find(verdicts, result.verdict) - verdicts.begin();
        std::string message;
        llvm::raw_string_ostream(message) << json::Value{verdict, jsonText(result.text), std::move(result.object)};
        return message;
    });
    if (!child.abnormalEnd.empty())
        return resultOf(Failure(fmt::format("{}: the comparison crashed: {}", path, child.abnormalEnd)));
    json::Value message = llvm::cantFail(json::parse(child.output));
    json::Array& parts = *message.getAsArray();
    return {verdicts[*parts[0].getAsInteger()], parts[1].getAsString()->str(), std::move(*parts[2].getAsObject())};
}

ExitStatus diffFolder(const Options& options, const JitFactories& jits) {
    refuseLaunchOptions(options);
    const std::vector<std::string> paths = recordingsIn(options.files.front());
    std::map<const Verdict*, size_t> counts;
    json::Array results;
    Progress progress("");
    for (size_t index = 0; index < paths.size(); ++index) {
        progress.update("comparing " + paths[index], index, paths.size());
        Result result = compareApart(options, paths[index], jits);
        ++counts[result.verdict];
        if (!options.json && result.verdict != &agreeing) progress.aside([&] { print("{}\n", result.text); });
        result.object["file"] = jsonText(paths[index]);
        results.push_back(std::move(result.object));
    }
    progress.end();

    json::Object object{{"identical", counts[&agreeing] + counts[&faulting] == paths.size()},
                        {"recordings", paths.size()},
                        {"results", std::move(results)}};
    std::string summary;
    for (const Verdict* verdict : llvm::reverse(verdicts)) {
        object[verdict->key] = counts[verdict];
        if (counts[verdict] != 0)
            summary += fmt::format("{} {} {}", summary.empty() ? "" : ",", counts[verdict], verdict->words);
    }
    if (options.json)
        printJson(std::move(object));
    else
        print("{} recording{}:{}\n", paths.size(), paths.size() == 1 ? "" : "s", summary);
    return (*std::ranges::find_if(verdicts, [&](const Verdict* verdict) { return counts[verdict] != 0; }))->status;
}

} // namespace

ExitStatus diffUsing(const Options& options, const JitFactories& jits) {
    if (std::error_code absent; fs::is_directory(options.files.front(), absent)) return diffFolder(options, jits);
    Progress progress("loading " + options.files.front());
    const Comparison comparison(options, jits, &progress);
    progress.end();
    if (options.json)
        printJson(comparison.toJson());
    else
        write(comparison.text());
    if (const std::optional<Failure> fault = comparison.sharedFault()) fmt::print(stderr, "error: {}\n", fault->what());
    return comparison.status();
}

ExitStatus diff(const Options& options) { return diffUsing(options, {}); }

} // namespace wavelift::cli
