// A failing case as a recording, which `wavelift diff` replays, and as a listing for people.
#pragma once

#include "Fuzz/Subject.hpp"
#include "Fuzz/Wave/Shrinker.hpp"

namespace wavelift::wave::fuzzing {

fuzz::Reproducer writeReproducer(const FailingCase& failing, const std::string& title, const WaveJitFactory& createJit,
                                 bool interpreterEnds);

} // namespace wavelift::wave::fuzzing
