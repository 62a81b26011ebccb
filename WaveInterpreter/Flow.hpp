// Takes a wave through its program: guards, structured control flow, calls and the ends of its turns.
#pragma once

#include "WaveInterpreter/Wave.hpp"

namespace wavelift::wave::interpreter {

struct Step {
    Operation run = nullptr; // null for control flow and barriers
    Instruction instruction;
    /// The guard passes the lanes in `(predicate ^ flipped) | unguarded`.
    u64 flipped = 0;
    u64 unguarded = 0;
    /// Where to go if this leaves no lane active: the next `else`, `endif` or `endloop` that may wake one. Null outside
    /// any `if` or loop, where the function is then over.
    const Step* ifIdle = nullptr;
};

/// A step for each instruction, and one more for running off the end. It can be shared between threads.
class Code {
public:
    explicit Code(const Program& program);
    Code(const Code&) = delete;
    Code& operator=(const Code&) = delete;

    const Step* at(u32 index) const { return &steps[index]; }
    const Step* end() const { return &steps.back(); }

private:
    std::vector<Step> steps;
};

class Flow {
public:
    Flow(const Code& code, Wave& wave) : code(code), wave(wave), state(wave.state) {}

    /// Goes to the kernel's entry.
    void start();
    /// Runs until the wave ends, waits or yields. `control` gets the place, and `fault` any fault.
    WaveStatus takeTurn(WaveControl& control, Fault& fault);
    /// Where the wave goes on, if its State alone says all there is to know.
    std::optional<u32> restingPc() const;

private:
    struct Caller {
        const Step* step;
        Level* levels; // the caller's
        u64 finished;  // lanes that have returned, or never entered
    };

    template <bool observed>
    WaveStatus run();
    /// Moves `next` on. The answer is Ready if the turn goes on.
    WaveStatus steer(const Step& step, u64 lanes);
    WaveStatus goRound(const Instruction& endloop, Level& level);
    /// With no lane active after `step`, finds where some wake. False if none ever will.
    bool skipFrom(const Step* step);

    const Code& code;
    Wave& wave;
    State& state;
    const Step* current = nullptr;
    const Step* next = nullptr;
    Level* levels = nullptr; // this function's
    std::array<Caller, maxCallDepth> calls{};
    u32 callDepth = 0;
};

} // namespace wavelift::wave::interpreter
