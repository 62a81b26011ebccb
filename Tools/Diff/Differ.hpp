// Runs one dispatch on both engines and compares them. On a mismatch it finds the instruction and the stage at fault.
//
//     const DiffReport report = diffEngines({context.space, program, dispatch, jitOn(createHostCompiler())});
//     if (!report.agrees()) std::cout << describe(report, program);
#pragma once

#include "Api/JitEngine.hpp"
#include "RdnaDecoder/RdnaInstruction.hpp"

#include <chrono>

namespace wavelift {

using JitFactory = std::function<std::unique_ptr<Engine>(const RdnaProgram&, const RdnaWaveHooks&, const JitOptions&)>;

JitFactory jitOn(std::shared_ptr<HostCompiler> compiler);

struct DiffCase {
    const AddressSpace& space; // its contents are the input, and are put back afterwards
    const RdnaProgram& program;
    const Dispatch& dispatch;
    JitFactory createJit;
    /// Sets up each wave. It must do the same every time.
    RdnaWaveHooks::Hook onStart;

    /// These bound the interpreter. The JIT is stopped soon after it has taken more rounds of turns than that did.
    std::optional<std::chrono::duration<double>> timeout;
    std::optional<u64> maxRounds;
    /// Whether to go on, after the code that users run, to code that keeps every register until s_endpgm.
    bool comparesRegisters = true;
    bool localises = true;
    bool verifiesIr = false;
    /// The size of the elements, up to 8 bytes, in which to count a region's differences. 4 by default.
    std::function<u32(u64 base)> elementBytes;
    /// Stands in for createIrEvaluator.
    std::function<std::unique_ptr<Engine>(const RdnaProgram&, const RdnaWaveHooks&)> createEvaluator;
    /// As in DispatchOptions.
    u64 firstGroup = 0;
    u64 endGroup = ~u64{0};
};

/// A value in a register, an operand or memory.
struct DiffValue {
    std::string place; // "v3", "scc", "LDS offset 0x40"
    RdnaType type = RdnaType::B32;
    u64 interpreted = 0;
    u64 compiled = 0;        // not for an input
    std::optional<u32> lane; // the lowest that differs, in a VGPR
};

struct RegionDifference {
    u64 base = 0;
    u64 size = 0;
    u32 elementBytes = 4;
    u64 elements = 0; // that differ
    u64 firstElement = 0;
    u64 interpreted = 0;
    u64 compiled = 0;
};

/// What the first workgroup that differs has left in its LDS and its waves' registers, and has exported.
struct WorkgroupDifference {
    Dim3 id{};
    std::optional<DiffValue> lds;
    std::optional<DiffValue> output; // the first thing that differs in its exports and pipeline messages
    u32 wave = 0;                    // the first whose registers differ
    std::vector<DiffValue> registers;
};

struct JitStage {
    enum class Kind { Translation, Pass, Backend };

    Kind kind = Kind::Translation;
    std::string name; // "translation", "backend" or the pass's
    /// The fewest optional passes with which the engines differ, for JitOptions.
    u32 passLimit = 0;
};

/// One execution of one instruction.
struct Divergence {
    u64 pc = 0;
    Dim3 workgroup{};
    u32 wave = 0;
    u32 lane = 0;      // the lowest whose result differs; otherwise the lowest active one
    u64 execution = 1; // of this pc by this wave
    u64 exec = 0;
    std::vector<DiffValue> inputs;  // in that lane
    std::vector<DiffValue> results; // empty if an engine faults here, or the JIT does not get here
};

struct DiffReport {
    bool differs = false;
    std::optional<Fault> interpreterFault;
    std::optional<Fault> jitFault;
    u64 bytesCompared = 0;
    /// These two stay empty after a fault.
    std::vector<RegionDifference> memory;
    std::optional<WorkgroupDifference> workgroup;

    std::optional<JitStage> stage;
    /// The earliest that was seen to differ.
    std::optional<Divergence> divergence;
    /// Earlier instructions that could not be cleared, because watching them hides the bug; by ascending pc.
    std::vector<u64> suspects;
    u32 compilations = 0;

    bool agrees() const { return !differs; }
};

/// If the interpreter times out, the JIT is not run, and the report has only that fault. Fails if compiling does.
DiffReport diffEngines(const DiffCase& diffCase);

} // namespace wavelift
