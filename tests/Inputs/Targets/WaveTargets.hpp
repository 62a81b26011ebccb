// WAVE's two targets. They need only its decoder and interpreter.
#pragma once

#include "Support/Bits.hpp"

#include <span>

namespace wavelift::wave {

void tryContainer(std::span<const u8> input);
void tryAssembly(std::span<const u8> input);

} // namespace wavelift::wave
