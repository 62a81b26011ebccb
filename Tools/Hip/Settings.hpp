// What the environment asks of the runtime. `wavelift hip` sets it from its options.
#pragma once

#include <wavelift.h>

#include <map>
#include <string>

namespace wavelift::hip {

struct Settings {
    /// Fails, naming the variable, if one is not valid.
    Settings();

    /// If so, memory must stay as it is while a kernel runs.
    bool repeatsLaunches() const { return diffs || !recordFolder.empty(); }

    std::string target; // empty to choose
    wavelift_engine engine = WAVELIFT_ENGINE_AUTO;
    uint32_t threads = 1;
    double timeoutSeconds = 0; // of each launch
    bool caches = true;
    bool diffs = false;
    std::string recordFolder; // absolute, or empty not to record
    bool profiles = false;
    bool checks = false;
    std::map<wavelift_report_format, std::string> reportFiles; // absolute
};

} // namespace wavelift::hip
