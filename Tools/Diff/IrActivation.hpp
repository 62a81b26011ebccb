// One wave in one IR function, run one op and one lane at a time.
#pragma once

#include "Ir/IrFunction.hpp"
#include "Runtime/BuiltinCall.hpp"

namespace wavelift::differ {

/// Given the function as translation makes it, and the wave's state block. All arguments must outlive the result,
/// which takes a turn each time it is called. Ready means that the wave goes on in the function that its state calls
/// for.
std::function<WaveStatus()> activate(const IrFunction& function, std::span<const Builtin> builtins,
                                     const Dispatch& dispatch, Workgroup& group, u32 wave, void* state);

} // namespace wavelift::differ
