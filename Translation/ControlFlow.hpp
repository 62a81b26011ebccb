// Control-flow recovery: the blocks that a wave can reach, each with one MODE and one chain of callers.
#pragma once

#include "RdnaAbi/RdnaProgram.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

namespace wavelift {

/// The instruction at a pc inside the code, with the VGPRs that it names in that MODE; nothing if it is invalid.
std::optional<RdnaInstruction> fetchInstruction(const RdnaProgram& program, u64 pc, u32 mode);

/// A jump drops the two low bits of its target (RDNA4 manual 3.2.1).
constexpr u64 pcMask = ~u64{3};

/// Whether control may go there.
inline bool isCodeOffset(const RdnaProgram& program, u64 pc) { return pc < program.code.size() && pc % 4 == 0; }

/// llvm.debugtrap, from which the HSA trap handler returns unless there is a debugger.
inline bool isDebugTrap(const RdnaInstruction& trap) { return bitField(trap.src[0].value, 0, 8) == 3; }

struct GuestBlock {
    /// How control leaves the last instruction.
    enum class Exit : u8 {
        Stop,        // it does not: the instruction faults or is invalid
        End,         // of the program
        Next,        // for successor 0, whose MODE may differ
        Jump,        // to successor 0
        Branch,      // to successor 0 if taken, otherwise for successor 1
        Indirect,    // to a run-time address; the successors are the likely ones
        Dispatch,    // to a run-time address, through the Dispatcher that is successor 0
        Dispatcher,  // this block has no instructions, and is otherwise like Indirect
        RunTimeMode, // for the next instruction, in a MODE that only the running wave knows
    };

    u64 pc = 0; // a block outside the code is empty, and a fault for whoever goes there
    u32 mode = 0;
    u32 instructionCount = 0;
    Exit exit = Exit::Stop;
    std::vector<u32> successors;
};

/// The first block is the entry; some others may be unreachable. Calls are expanded in place, so that returns are
/// direct jumps, unless that would recurse or multiply the code. Fails if there is too much code.
std::vector<GuestBlock> recoverControlFlow(const RdnaProgram& program, u64 entryPc, u32 entryMode);

} // namespace wavelift
