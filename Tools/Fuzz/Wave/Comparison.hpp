// One program on the interpreter, and on both engines.
#pragma once

#include "Diff/Wave/WaveDiffGuest.hpp"
#include "Fuzz/Wave/States.hpp"
#include "Runtime/Dispatcher.hpp"
#include "WaveAbi/Launch.hpp"
#include "WaveInterpreter/Interpreter.hpp"

namespace wavelift::wave::fuzzing {

/// A program with its memory.
class Machine {
public:
    /// Fails if the program is not valid.
    explicit Machine(const RandomProgram& source);

    /// Fills the memory. The launch points into `input`.
    Launch load(const Input& input);
    std::optional<Fault> run(Engine& engine, const Input& input, const DispatchOptions& options = {});
    /// Runs the interpreter, and tells whether it ended without a fault. `onStep` is called before each instruction,
    /// and may give false to stop it.
    bool watch(const Input& input, const std::function<bool(const Instruction&, const State&)>& onStep);

    const Setup setup;
    std::vector<std::optional<u32>> places; // as from RandomProgram::link
    const Program program;
    AddressSpace space;
    /// The regions lie apart here, so that running from one into the next is seen.
    std::vector<u32> host;
};

/// Adds the options that the program is compiled with, and the move from the interpreter.
WaveJitFactory jitFor(const Setup& setup, WaveJitFactory createJit);

class Comparison {
public:
    Comparison(Machine& machine, const WaveJitFactory& createJit);

    bool agreesOn(const Input& input);
    bool faulted() const { return expected.fault.has_value(); }

private:
    struct Outcome {
        std::optional<Fault> fault;
        std::vector<u32> memory;
        u64 digest = 0; // of local memory and registers

        bool operator==(const Outcome&) const = default;
    };

    Hooks hooksFor(Outcome& outcome) const;
    void run(Engine& engine, const Input& input, Outcome& outcome);

    Machine& machine;
    Outcome expected;
    Outcome actual;
    std::unique_ptr<Engine> interpreter;
    std::unique_ptr<Engine> jit;
};

} // namespace wavelift::wave::fuzzing
