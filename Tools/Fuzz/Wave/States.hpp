// What a program starts from.
#pragma once

#include "Fuzz/Wave/RandomProgram.hpp"

namespace wavelift::wave::fuzzing {

struct Input {
    std::vector<u32> arguments; // one for each register
    std::vector<u32> memory;    // of the setup's regions, one after another
};

/// Gives `input` contents that suit the program.
void chooseInput(Input& input, const RandomProgram& program, const fuzz::ValuePool& pool, Random random);

} // namespace wavelift::wave::fuzzing
