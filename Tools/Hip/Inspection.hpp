// Profiling or checking every launch of a program, and reporting when it ends.
#pragma once

#include "Owned.hpp"
#include "Settings.hpp"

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
    Owned<wavelift_profile, wavelift_profile_destroy> profile;
    Owned<wavelift_check, wavelift_check_destroy> hazards;
};

} // namespace wavelift::hip
