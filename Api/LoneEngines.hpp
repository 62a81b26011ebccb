// The engines of one kernel's lone waves, kept so that a later wave decodes, compiles and allocates little.
#pragma once

#include "Runtime/Workspace.hpp"

#include <algorithm>
#include <list>

namespace wavelift {

class LoneWave;

struct LoneEngines {
    struct Seat {
        bool isJit = false;
        std::atomic<LoneWave*> wave = nullptr; // that the engine's hooks serve; null while the seat is free
        std::unique_ptr<Engine> engine;
        std::optional<Workspace> workspace;
    };

    /// The seat may have no engine or workspace yet.
    Seat& take(LoneWave& wave, bool isJit) {
        const std::lock_guard lock(mutex);
        const auto free =
            std::ranges::find_if(seats, [&](const Seat& seat) { return !seat.wave && seat.isJit == isJit; });
        Seat& seat = free != seats.end() ? *free : seats.emplace_back(isJit);
        seat.wave = &wave;
        return seat;
    }

private:
    std::mutex mutex;
    std::list<Seat> seats;
};

} // namespace wavelift
