// An engine whose workgroups move from the interpreter to the JIT between two rounds, as under `auto`.
#pragma once

#include "Api/JitEngine.hpp"

namespace wavelift::fuzz {

/// Each workgroup moves after `roundsBefore()` rounds, or as soon afterwards as its waves can. For one thread.
std::unique_ptr<Engine> handOver(std::unique_ptr<InterpretingEngine> interpreter, std::unique_ptr<JitEngine> jit,
                                 std::function<u32()> roundsBefore);

} // namespace wavelift::fuzz
