// The instructions of one program that have run so far, each decoded once and linked to its successors.
#pragma once

#include "Interpreter/Interpreter.hpp"
#include "Interpreter/Step.hpp"

#include <unordered_map>

namespace wavelift::interpreter {

/// For one thread at a time.
class CodeCache {
public:
    /// With `skipsIdle`, links pass over instructions that have no effect.
    CodeCache(const RdnaProgram& program, bool skipsIdle) : program(program), skipsIdle(skipsIdle) {}

    bool contains(u64 pc) const { return pc < program.code.size() && pc % 4 == 0; }

    /// The step at `pc`, which the code contains. It stays valid as long as the cache. On gfx1250 there is one for
    /// each setting of the VGPR bits in MODE.
    Step& at(u64 pc, u32 mode);
    /// The first step from `pc` on that is worth running.
    Step& firstBusyFrom(u64 pc, u32 mode);

    /// Of the decoded instructions that have an effect.
    const InstructionMix& counts() const { return decodedCounts; }
    /// No decoded instruction names a VGPR from here up.
    u32 namedVgprs() const { return vgprLimit; }

private:
    Step decodeAt(u64 pc, u32 mode);

    const RdnaProgram& program;
    bool skipsIdle;
    u32 vgprLimit = 0;
    InstructionMix decodedCounts;
    std::unordered_map<u64, Step> steps;
};

} // namespace wavelift::interpreter
