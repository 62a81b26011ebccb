// Random WAVE programs, of every width, as the subject of a campaign.
#pragma once

#include "Diff/Wave/WaveDiffGuest.hpp"
#include "Fuzz/Subject.hpp"

namespace wavelift::fuzz {

std::unique_ptr<Subject> waveSubject(wave::Encoding encoding, u64 seed, WaveJitFactory createJit);

} // namespace wavelift::fuzz
