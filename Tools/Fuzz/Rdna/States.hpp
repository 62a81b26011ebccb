// The states that a program starts from.
#pragma once

#include "Fuzz/Rdna/Program.hpp"

namespace wavelift::fuzz {

/// A buffer descriptor for part of a case's memory.
std::array<u32, 4> randomDescriptor(Random& random, RdnaGeneration generation, bool isAligned);

class StateMaker {
public:
    explicit StateMaker(u64 seed) : pool(seed) {}

    /// Overwrites what matters to the program. `state` is its blank state, or one that was filled for it.
    void fill(CaseState& state, const Program& program, Random random) const;

private:
    void fillVectors(CaseState& state, const StateHints& hints, Random& random, Temper temper) const;

    ValuePool pool;
};

} // namespace wavelift::fuzz
