// The commonest sample, as vector code in line: a bilinear one from a linear 2D image of RGBA8 texels with one level,
// which repeats or is clamped to its edges. It takes a quarter of the time of a call, and gives the same bits.
#pragma once

#include "RdnaAbi/Images/Images.hpp"
#include "Translation/MemoryAccess.hpp"

namespace wavelift {

/// The result of the current instruction. `general` emits the call that serves other forms and descriptors.
Dwords sampleInLineOr(TranslationContext& context, const images::ImageForm& form,
                      const std::function<Dwords()>& general);

} // namespace wavelift
