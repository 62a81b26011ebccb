// Runs one dispatch on both engines and compares them. On a mismatch it finds the instruction and the stage at fault.
//
//     const RdnaDiffGuest guest(program, jitOn(createHostCompiler()));
//     const DiffReport report = diffEngines({context.space, guest, dispatch});
//     if (!report.agrees()) std::cout << describe(report, guest);
#pragma once

#include "Diff/DiffGuest.hpp"

#include <chrono>

namespace wavelift {

/// The two JITs that a comparison needs if it finds nothing, for further dispatches of one program. For one thread.
struct KeptJits {
    DiffGuest::EndHook onEnd; // of the comparison in progress
    std::shared_ptr<Engine> plain;
    std::shared_ptr<Engine> keepingRegisters;
};

struct DiffCase {
    const AddressSpace& space; // its contents are the input, and are put back afterwards
    const DiffGuest& guest;
    const Dispatch& dispatch;

    /// These bound the interpreter. The JIT is stopped soon after it has taken more rounds of turns than that did.
    std::optional<std::chrono::duration<double>> timeout;
    std::optional<u64> maxRounds;
    bool verifiesIr = false;
    /// The size of the elements, up to 8 bytes, in which to count a region's differences. 4 by default.
    std::function<u32(u64 base)> elementBytes;
    /// As in DispatchOptions.
    u64 firstGroup = 0;
    u64 endGroup = ~u64{0};
    KeptJits* kept = nullptr;
    u64* groupsDone = nullptr; // as in DispatchOptions, over all runs
};

/// If the interpreter times out, the JIT is not run, and the report has only that fault. Fails if compiling does.
DiffReport diffEngines(const DiffCase& diffCase);

} // namespace wavelift
