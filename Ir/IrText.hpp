// The IR as text, which parses back to the same function:
//
//     func @saxpy lanes=32 local=0 constants=0 frame=0 {
//     b0:
//       %0 = param i32 which=wave_index max=7
//       %1 = add varying i32 %0, i32(0:1) pc=0x1900     ; lanes 0, 1, 2, ...; a full list also works
//       jump -> b1
//     b1 <- b0, b1:
//       %2 = phi varying i32 %1, %3
//       ...
//     }
//
// A `key=value` is left out when it has its default. `varying` is only a note: the parser works it out.
#pragma once

#include "Ir/IrFunction.hpp"

namespace wavelift {

std::string printFunction(const IrFunction& function);
/// With values under their own numbers, for messages.
std::string printInst(const IrFunction& function, IrValue value);
/// Fails with BadInput on text that is malformed, naming the line, or does not verify, naming the block.
IrFunction parseFunction(std::string_view text);

} // namespace wavelift
