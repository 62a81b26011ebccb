// Writes a failing case as an instruction test.
#pragma once

#include "Fuzz/Shrinker.hpp"

namespace wavelift::fuzz {

/// It expects what the interpreter gives, if `hasReference`. Comments at its end say what the subject does instead.
std::string writeReproducer(const FailingCase& failing, const std::string& title, const EngineFactory& createSubject,
                            bool hasReference);

} // namespace wavelift::fuzz
