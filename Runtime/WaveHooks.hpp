// Lets a caller set and see whole waves, on any engine.
#pragma once

#include "Runtime/Workgroup.hpp"

#include <functional>

namespace wavelift {

/// Either may be empty. They are called on the thread that runs the wave.
template <class State>
struct WaveHooks {
    using Hook = std::function<void(const Workgroup& group, u32 wave, State& state)>;
    Hook onStart; // once the state is initialised; may change anything
    Hook onEnd;   // at the instruction that ends the wave
};

} // namespace wavelift
