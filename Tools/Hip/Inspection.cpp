#include "Inspection.hpp"

#include "Failure.hpp"

#include <cstdio>

namespace wavelift::hip {

Inspection::Inspection(const Settings& settings) : settings(settings) {
    if (settings.profiles) profile = create<wavelift_profile, wavelift_profile_destroy>(wavelift_profile_create);
    if (settings.checks) hazards = create<wavelift_check, wavelift_check_destroy>(wavelift_check_create);
}

wavelift_error* Inspection::dispatch(wavelift_kernel* kernel, const wavelift_launch& launch) {
    return profile ? wavelift_profile_dispatch(profile.get(), kernel, &launch)
                   : wavelift_check_dispatch(hazards.get(), kernel, &launch);
}

int Inspection::report() const {
    constexpr int foundSomething = 1, cannotSave = 2;
    if (!isOn()) return 0;
    int status = wavelift_check_finding_count(hazards.get()) != 0 ? foundSomething : 0;
    const auto complain = [&](wavelift_error* error) {
        if (attempt([&] { check(error, Status::InvalidValue); }) != Status::Success) status = cannotSave;
    };
    const auto print = [](void*, const char* bytes, size_t size) { std::fwrite(bytes, 1, size, stderr); };
    std::fflush(stdout);
    complain(profile ? wavelift_profile_write(profile.get(), WAVELIFT_REPORT_TEXT, print, nullptr)
                     : wavelift_check_write(hazards.get(), WAVELIFT_REPORT_TEXT, print, nullptr));
    for (const auto& [format, path] : settings.reportFiles)
        complain(profile ? wavelift_profile_save(profile.get(), format, path.c_str())
                         : wavelift_check_save(hazards.get(), format, path.c_str()));
    return status;
}

} // namespace wavelift::hip
