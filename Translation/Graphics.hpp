// What other families of instructions need from the graphics ones.
#pragma once

#include "Translation/TranslationContext.hpp"

namespace wavelift {

/// The value in LDS that M0 names. The wave faults if M0 gives a reserved type.
IrU32 readLdsDirect(TranslationContext& context);

/// Hands the current export, or message to the pipeline, to the workgroup's port.
void sendToPipeline(TranslationContext& context);

} // namespace wavelift
