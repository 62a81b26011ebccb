// Profiling or checking every launch of a program, and reporting when it ends.
#pragma once

#include "Settings.hpp"

#include <memory>

namespace wavelift::hip {

class Inspection {
public:
    explicit Inspection(const Settings& settings);

    bool isOn() const { return profile || hazards; }
    wavelift_error* dispatch(wavelift_kernel* kernel, const wavelift_launch& launch);
    /// To stderr and the files that were asked for. Gives the exit status that this calls for, or 0.
    int report() const;

private:
    const Settings& settings;
    std::unique_ptr<wavelift_profile, void (*)(wavelift_profile*)> profile{nullptr, wavelift_profile_destroy};
    std::unique_ptr<wavelift_check, void (*)(wavelift_check*)> hazards{nullptr, wavelift_check_destroy};
};

} // namespace wavelift::hip
