// The sanitizers see our own code, not what it generates, and slow it severalfold. So under them a test that only takes
// more values down the same paths takes fewer.
#pragma once

namespace wavelift {

#ifdef WAVELIFT_SANITIZE
constexpr bool isSanitized = true;
#else
constexpr bool isSanitized = false;
#endif

/// How many of a test's random programs or inputs to take.
constexpr unsigned sampled(unsigned count) { return isSanitized ? count / 3 : count; }

} // namespace wavelift
