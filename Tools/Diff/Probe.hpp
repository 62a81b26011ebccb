// One experiment: the JIT is built with some instructions watched, and what they write is compared with the
// interpreter's, execution by execution. Each such execution is an "event"; each of any instruction is a "step".
#pragma once

#include "Diff/Bench.hpp"
#include "Diff/Registers.hpp"

namespace wavelift::differ {

struct Finding {
    u64 step = 0; // counted from the start of the bench's workgroups
    Divergence divergence;
};

class Probe {
public:
    Probe(Bench& bench, const JitOptions& options, DiffWatch watch);
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;

    /// The first watched execution that leaves other registers or memory, or else the step at which one engine faults.
    std::optional<Finding> firstDivergence();
    /// Whether the engines end alike when they are watched.
    bool hidesBug() { return !bench.differs(*jit); }

private:
    struct Event {
        u64 index;
        const Workgroup& group;
        u32 wave;
        u64 pc;
        const WaveView& state;
        u64 lanes;                                    // whose values count
        const InstructionView* instruction = nullptr; // from the interpreter
    };

    struct Digests {
        std::vector<u64> values;
        u64 events = 0;
        std::optional<Fault> fault;
    };

    /// An event, with everything that it could have written.
    struct Capture {
        u64 step = 0;
        u64 pc = 0;
        u32 wave = 0;
        u64 lanes = 0;
        SavedWave state;
        std::vector<DiffOperand> results;
        bool showsEffectLater = false;
    };

    std::optional<Fault> run(Engine& engine, std::function<void(const Event&)> listener);
    u64 digestOf(const Event& event, u64 earlier);
    Digests digest(Engine& engine, u64 first, u64 stride, u64 maxCount);
    std::optional<Capture> capture(Engine& engine, u64 index);

    std::vector<Region> memoryOf(const Workgroup& group) const;
    bool memoryDiffersAt(u64 index);
    Finding explainMemory(u64 index);
    Finding explainEvent(u64 index, const std::optional<Fault>& jitFault);
    std::optional<DiffValue> compareSteering(const Capture& expected, const Capture& actual) const;
    u64 stepOfFault(u64 firstStep, u64 lastStep, const Fault& fault);
    Finding describeStep(u64 wanted, std::vector<DiffValue> results);

    Bench& bench;
    DiffWatch watch;
    const bool comparesScratch;
    std::shared_ptr<Engine> interpreter;
    std::shared_ptr<Engine> jit;

    // Of the run in progress.
    std::function<void(const Event&)> onEvent;
    DiffObserver::Callback onStep;
    u64 events = 0;
    u64 steps = 0; // begun
    u64 lanesBefore = 0;
    std::vector<u32> words;
};

} // namespace wavelift::differ
