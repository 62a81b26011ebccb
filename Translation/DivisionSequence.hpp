// Recognises the sequence into which compilers expand an exact division, so that it can be one host division.
#pragma once

#include "Translation/TranslationContext.hpp"

namespace wavelift {

/// Whether the operands of a v_div_fixup end such a sequence, all of it under the present EXEC and in modes for which
/// it gives the correctly rounded quotient.
bool endsDivisionSequence(TranslationContext& context, IrValue quotient, IrValue denominator, IrValue numerator);

} // namespace wavelift
