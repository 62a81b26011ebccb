// Diffs each dispatch of a context as it runs; see wavelift_diff_dispatches.
#pragma once

#include "Api/Context.hpp"
#include "Api/wavelift.h"
#include "Diff/KernelGuest.hpp"

namespace wavelift {

/// Dispatches then throw EngineMismatch where the engines differ.
void diffEveryDispatch(Context& context, const wavelift_diff_options& options, JitFactories jits = {});

} // namespace wavelift
