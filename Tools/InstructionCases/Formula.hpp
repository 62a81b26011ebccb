// The integer expressions in an instruction case: a subset of C's, on unsigned 64-bit numbers.
#pragma once

#include "Support/Bits.hpp"

#include <string_view>

namespace wavelift {

/// The value of `mem`: the guest address of a case's global memory, a little below a multiple of 4 GiB.
constexpr u64 caseMemoryAddress = 0x1'ffff'f000;

/// `lane` and `i` both stand for `index`. Fails with BadInput.
u64 evaluateFormula(std::string_view formula, u64 index = 0);

} // namespace wavelift
