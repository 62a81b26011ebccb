#include "Settings.hpp"

#include "Failure.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <thread>

namespace wavelift::hip {
namespace {

class Variable {
public:
    explicit Variable(const char* suffix) : name(std::string("WAVELIFT_HIP_") + suffix) {
        if (const char* given = std::getenv(name.c_str())) value = given;
    }

    [[noreturn]] void reject(const std::string& expected) const {
        fail(Status::NotInitialized, name + " is '" + value + "'; expected " + expected);
    }

    template <class T>
    T positiveNumber(T absent, T most, const std::string& expected) const {
        if (value.empty()) return absent;
        T number{};
        const char* end = value.data() + value.size();
        if (std::from_chars(value.data(), end, number).ptr != end || !(number > 0 && number <= most)) reject(expected);
        return number;
    }

    /// Which of the words it is; the first if it is not set.
    size_t choice(std::initializer_list<std::string_view> words, const std::string& expected) const {
        const auto isSame = [this](std::string_view word) {
            return std::ranges::equal(value, word, {}, [](unsigned char letter) { return std::tolower(letter); });
        };
        const auto* found = value.empty() ? words.begin() : std::ranges::find_if(words, isSame);
        if (found == words.end()) reject(expected);
        return found - words.begin();
    }

    std::string name;
    std::string value;
};

} // namespace

Settings::Settings() : target(Variable("TARGET").value) {
    constexpr uint32_t maxThreads = 1024;
    std::ranges::transform(target, target.begin(), [](unsigned char letter) { return std::tolower(letter); });
    engine = static_cast<wavelift_engine>(Variable("ENGINE").choice({"auto", "jit", "interp"}, "auto, jit or interp"));
    threads = Variable("THREADS").positiveNumber(std::clamp(std::thread::hardware_concurrency(), 1U, maxThreads),
                                                 maxThreads, "a number from 1 to 1024");
    timeoutSeconds = Variable("TIMEOUT").positiveNumber(0.0, 1e9, "a number of seconds above 0");
    caches = Variable("NO_CACHE").choice({"0", "1"}, "0 or 1") == 0;
    diffs = Variable("DIFF").choice({"0", "1"}, "0 or 1") != 0;
    if (const Variable folder("RECORD"); !folder.value.empty()) {
        std::error_code error;
        std::filesystem::create_directories(folder.value, error);
        if (error) folder.reject("a folder (" + error.message() + ")");
        recordFolder = std::filesystem::absolute(folder.value);
    }
    profiles = Variable("PROFILE").choice({"0", "1"}, "0 or 1") != 0;
    checks = Variable("CHECK").choice({"0", "1"}, "0 or 1") != 0;
    if ((profiles || checks) && (profiles == checks || repeatsLaunches()))
        Variable(checks ? "CHECK" : "PROFILE").reject("only one of PROFILE, CHECK, DIFF and RECORD to be set");
    for (const auto& [suffix, format] : {std::pair{"JSON", WAVELIFT_REPORT_JSON},
                                         {"HTML", WAVELIFT_REPORT_HTML},
                                         {"PERFETTO", WAVELIFT_REPORT_PERFETTO}}) {
        const Variable file(suffix);
        if (file.value.empty()) continue;
        if (!profiles && !(checks && format == WAVELIFT_REPORT_JSON)) file.reject("WAVELIFT_HIP_PROFILE=1 with it");
        reportFiles[format] = std::filesystem::absolute(file.value);
    }
}

} // namespace wavelift::hip
