// One program on the interpreter, and on both engines.
#pragma once

#include "Diff/Rdna/RdnaDiffGuest.hpp"
#include "Fuzz/Rdna/Program.hpp"
#include "InstructionCases/CaseRunner.hpp"
#include "Interpreter/Interpreter.hpp"

namespace wavelift::fuzz {

/// The interpreter, watched. Nothing if it runs for far longer than any generated program does.
std::optional<CaseState> interpret(const Program& program, const CaseState& initial, InstructionObserver observer = {});

/// Adds the options that the program is compiled with.
JitFactory jitFor(const Program& program, JitFactory createJit);

class Comparison {
public:
    Comparison(const Program& program, const JitFactory& createJit);

    /// Runs both engines, and leaves their final states below.
    bool agreesOn(const CaseState& initial);

    CaseState expected;
    CaseState actual;

private:
    std::vector<u8> code;
    CaseRunner reference;
    CaseRunner subject;
};

} // namespace wavelift::fuzz
