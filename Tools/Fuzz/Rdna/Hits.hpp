// Which instructions a case really tested.
#pragma once

#include "Fuzz/Rdna/Program.hpp"

namespace wavelift::fuzz {

/// The rows that ran with an active lane and whose effect is in what the engines are compared on: the final registers,
/// memory, the path taken, or the fault. The program's setup must observe registers.
std::vector<const RdnaRow*> findHits(const Program& program, const CaseState& initial);

} // namespace wavelift::fuzz
