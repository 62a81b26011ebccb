// Scalar memory addressing.
#pragma once

#include "Interpreter/Step.hpp"

namespace wavelift::interpreter {

/// The guest address of the byte `skipped` into an access of `bytes`. A buffer has none where it is out of range.
std::optional<u64> scalarAddress(const Wave& wave, const RdnaInstruction& inst, u32 bytes, u32 skipped = 0);

} // namespace wavelift::interpreter
