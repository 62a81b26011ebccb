// What a case exercises, found by watching the interpreter.
#pragma once

#include "Fuzz/Wave/Comparison.hpp"

#include <set>

namespace wavelift::wave::fuzzing {

/// The mnemonics that run in some lane and, if they have a result, leave it in a register to the end.
std::set<std::string_view> findHits(Machine& machine, const Input& input);

/// Whether some lanes work while others of their wave rest in each of two `if`s or loops, one inside the other.
bool hasNestedDivergence(Machine& machine, const Input& input);

} // namespace wavelift::wave::fuzzing
