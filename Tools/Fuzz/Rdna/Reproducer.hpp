// Writes a failing case as an instruction test.
#pragma once

#include "Fuzz/Rdna/Shrinker.hpp"

namespace wavelift::fuzz {

/// It expects what the interpreter gives, if `interpreterEnds`. Comments at its end say what the JIT does instead,
/// and which instruction and stage the differ blames.
std::string writeReproducer(const FailingCase& failing, const std::string& title, const JitFactory& createJit,
                            bool interpreterEnds);

} // namespace wavelift::fuzz
