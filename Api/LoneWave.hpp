// One wave of a kernel outside any dispatch, whose registers can be seen and set whenever it stands still.
#pragma once

#include "Api/Kernel.hpp"
#include "RdnaDecoder/RdnaOpcode.hpp"

namespace wavelift {

struct LoneWaveOptions {
    /// If given, the wave starts as wave `index` of this launch's `workgroup` would.
    const RdnaLaunch* launch = nullptr;
    Dim3 workgroup{};
    u32 index = 0;
    /// Copied to the start of the LDS before each run, and back after it.
    std::span<u8> lds;
    EngineKind engine = EngineKind::Auto;
    std::optional<std::chrono::duration<double>> timeout; // of each run
};

/// For one thread at a time. The kernel must outlive it.
class LoneWave {
public:
    enum class Stop { AtEnd, AfterBarrier, AfterInstruction };

    LoneWave(Kernel& kernel, const LoneWaveOptions& options);
    LoneWave(const LoneWave&) = delete;
    LoneWave& operator=(const LoneWave&) = delete;
    ~LoneWave() { leaveSeat(); }

    /// Valid until the next run.
    RdnaWaveState& state() const { return *current; }
    std::optional<Fault> run(Stop stop);
    bool hasEnded() const { return isOver; }

private:
    void enterAsPartOfLaunch(const RdnaProgram& program);
    std::unique_ptr<Engine> createEngine(const LoneEngines::Seat& served) const;
    void takeSeat();
    void leaveSeat();
    bool pausesBefore(RdnaOpcode opcode);
    std::optional<Fault> takeTurns();

    Kernel& kernel;
    const LoneWaveOptions options;
    const RdnaDispatch launched;
    Dispatch dispatch; // of this wave alone
    RdnaWaveState own;
    RdnaWaveState* current = &own;     // the engine's, while the wave has a seat
    LoneEngines::Seat* seat = nullptr; // while it runs or is paused
    Scheduler* scheduler = nullptr;    // the seat's
    bool isOver = false;

    // Of the run in progress.
    Stop stop = Stop::AtEnd;
    bool hasReachedStop = false;
    bool isPaused = false;
};

} // namespace wavelift
