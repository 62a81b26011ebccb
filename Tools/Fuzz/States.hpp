// The states that a program starts from.
#pragma once

#include "Fuzz/Program.hpp"

namespace wavelift::fuzz {

/// A buffer descriptor for part of a case's memory.
std::array<u32, 4> randomDescriptor(Random& random, RdnaGeneration generation, bool isAligned);

/// Drawing each value afresh would cost more than running a case, so states are cut from long rows of values.
class StateMaker {
public:
    explicit StateMaker(u64 seed);

    /// Overwrites what matters to the program. `state` is its blank state, or one that was filled for it.
    void fill(CaseState& state, const Program& program, Random random) const;

private:
    void copyValues(std::span<u32> place, Random& random, Flavour flavour, Temper temper) const;
    void fillVectors(CaseState& state, const StateHints& hints, Random& random, Temper temper) const;

    std::array<std::array<std::vector<u32>, static_cast<size_t>(Temper::Count)>, static_cast<size_t>(Flavour::Count)>
        rows;
};

} // namespace wavelift::fuzz
