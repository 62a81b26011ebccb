// The part of an interpreter's runner that is the same for every guest.
#pragma once

#include "Runtime/InterpretingEngine.hpp"

#include <vector>

namespace wavelift {

/// A wave holds a `Wave` only from its first turn to its last, so waves that never wait all run in the same, cached,
/// memory. `Runner` is the final class, which supplies `runTurn`.
template <class Runner, class Wave>
class TurnRunner : public InterpreterRunner {
public:
    void start() final {
        for (u32 index = 0; index < waves.size(); ++index)
            if (waves[index]) release(index);
    }

    bool restart() final { return true; }

    void runRound() final {
        for (u32 index = 0; index < group.waveCount; ++index)
            if (!static_cast<Runner*>(this)->runTurn(index)) return;
    }

protected:
    /// As an earlier wave left it, or null.
    std::unique_ptr<Wave> takeSpare() {
        if (spares.empty()) return nullptr;
        std::unique_ptr<Wave> wave = std::move(spares.back());
        spares.pop_back();
        return wave;
    }

    void release(u32 index) { spares.push_back(std::move(waves[index])); }

    const Dispatch& dispatch;
    Workgroup& group;
    std::vector<std::unique_ptr<Wave>> waves; // null before a wave's first turn and after its last

private:
    friend Runner;
    TurnRunner(const Dispatch& dispatch, Workgroup& group)
        : dispatch(dispatch), group(group), waves(dispatch.wavesPerGroup()) {}

    std::vector<std::unique_ptr<Wave>> spares;
};

} // namespace wavelift
