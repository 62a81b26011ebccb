// The file format of instruction tests, which docs/instruction-tests.md describes.
#pragma once

#include "InstructionCases/CaseSetup.hpp"

namespace wavelift {

struct CaseTarget {
    RdnaTarget target;
    u32 waveSize = 32;

    /// "gfx1100", or "gfx1100/64".
    std::string name() const;
};

struct InstructionCase {
    std::string title;
    u32 line = 0; // of the title, counted from 1
    std::vector<CaseTarget> targets;
    std::string source; // of the expected values
    CaseSetup setup;
    std::vector<std::string> given;
    std::string assembly;
    std::vector<std::string> expect;

    CaseState initialState(u32 waveSize) const;
    CaseState expectedState(u32 waveSize) const;
};

/// Checks everything but the assembly. An error starts with `fileName` and a line.
std::vector<InstructionCase> parseCases(std::string_view text, std::string_view fileName);

/// Text that parses back to this case.
std::string toText(const InstructionCase& testCase);

} // namespace wavelift
