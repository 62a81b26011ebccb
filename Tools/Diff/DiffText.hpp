// A differ's report as text for people.
#pragma once

#include "Diff/Differ.hpp"

namespace wavelift {

/// Whoever knows the kernel's symbols and arguments can name things better. Any of these may be empty.
struct DiffNames {
    std::function<std::string(u64 pc)> instruction;
    std::function<std::string(const Fault&)> fault;
    std::function<std::string(u64 base)> region;
    std::function<DiffType(u64 base)> elementType;
};

/// As in "0x3fc00000 (1.5)".
std::string describe(u64 bits, DiffType type);

/// Whole lines, for a report that differs.
std::string describe(const DiffReport& report, const DiffGuest& guest, DiffNames names = {});

} // namespace wavelift
