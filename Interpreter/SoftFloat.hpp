// Float arithmetic in integers, for every format and mode. It says what is right; the host's own arithmetic is only
// used where it is known to agree. Inputs are taken as they are: flushing them is the caller's job.
#pragma once

#include "Interpreter/Float.hpp"

namespace wavelift::interpreter::soft {

__extension__ using u128 = unsigned __int128;

/// The number `significand` * 2^`exponent`, rounded once.
u64 round(FloatFormat format, FloatRules rules, bool negative, u128 significand, int exponent);

/// What a result too large for the format becomes.
u64 overflow(FloatFormat format, FloatRules rules, bool negative);

/// (a * b + c) * 2^`scale`, rounded once.
u64 fma(FloatFormat format, FloatRules rules, u64 a, u64 b, u64 c, int scale);

/// a * 2^`scale` in another format, or the same. A NaN keeps its sign and the top of its payload, and is always
/// quieted when it loses payload bits.
u64 convert(FloatFormat to, FloatFormat from, FloatRules rules, u64 a, int scale);

} // namespace wavelift::interpreter::soft
