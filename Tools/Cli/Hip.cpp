// wavelift hip: becomes the given program, with our HIP runtime in place of AMD's.
#include "RdnaDecoder/RdnaTarget.hpp"
#include "Support/OutputFiles.hpp"
#include "Tools/Cli/Client.hpp"

#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace wavelift::cli {
namespace {

std::string runtimeFolder() {
    std::error_code error;
    const auto programs = std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
    for (const char* way : {"../lib/hip", WAVELIFT_INSTALLED_HIP})
        if (std::filesystem::exists(programs / way / "libamdhip64.so.6", error))
            return (programs / way).lexically_normal();
    refuse("cannot find wavelift's libamdhip64 in {} or {}", (programs / "../lib/hip").string(),
           (programs / WAVELIFT_INSTALLED_HIP).string());
}

/// An option that was not given leaves the variable as it is.
void pass(const std::string& name, bool isGiven, const std::string& value) {
    if (isGiven) setenv(("WAVELIFT_HIP_" + name).c_str(), value.c_str(), 1);
}

void passInspection(const Options& options) {
    const bool profiles = options.profilesLaunches, checks = options.checksLaunches;
    if ((profiles || checks) && (profiles == checks || options.diffsLaunches || !options.record.empty()))
        refuse("give only one of --profile, --check, --diff and --record");
    if (!profiles && !(options.html.empty() && options.perfetto.empty()))
        refuse("--html and --perfetto need --profile");
    if (!profiles && !checks && !options.jsonFile.empty()) refuse("--json needs --profile or --check");
    pass("PROFILE", profiles, "1");
    pass("CHECK", checks, "1");
    std::vector<std::string> paths;
    for (const auto& [name, path] :
         {std::pair{"JSON", options.jsonFile}, {"HTML", options.html}, {"PERFETTO", options.perfetto}})
        if (!path.empty()) pass(name, true, std::filesystem::absolute(paths.emplace_back(path)));
    checkOutputs(paths);
}

} // namespace

ExitStatus hip(const Options& options) {
    if (!options.target.empty()) pass("TARGET", true, std::string(targetNamed(options.target).name));
    pass("ENGINE", options.engine != WAVELIFT_ENGINE_AUTO, options.engine == WAVELIFT_ENGINE_JIT ? "jit" : "interp");
    pass("THREADS", options.threads != 0, std::to_string(options.threads));
    pass("TIMEOUT", options.timeout != 0, fmt::format("{}", options.timeout));
    pass("NO_CACHE", options.noCache, "1");
    pass("DIFF", options.diffsLaunches, "1");
    passInspection(options);
    if (!options.record.empty()) {
        std::error_code error;
        std::filesystem::create_directories(options.record, error);
        if (error) refuse("cannot make the folder {}: {}", options.record, error.message());
        pass("RECORD", true, std::filesystem::absolute(options.record));
    }

    std::string path = runtimeFolder();
    if (const char* rest = std::getenv("LD_LIBRARY_PATH"); rest && *rest != '\0') path += std::string(":") + rest;
    setenv("LD_LIBRARY_PATH", path.c_str(), 1);

    std::vector<std::string> words = options.files;
    std::vector<char*> arguments(words.size() + 1, nullptr);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    execvp(arguments.front(), arguments.data());
    refuse("cannot run {}: {}", words.front(), std::strerror(errno));
}

} // namespace wavelift::cli
