// The engines under test, and two ways to run assembly on them over many waves.
#pragma once

#include "InstructionCases/CaseRunner.hpp"

#include <ostream>

namespace wavelift {

class HostCompiler;

struct TestEngine {
    std::string name;
    EngineFactory create;
    bool runsEveryTarget = true;            // of a case; if not, only the last, to save compile time
    std::shared_ptr<HostCompiler> compiler; // of a JIT

    /// Like `create`, with the JIT options that the setup asks for.
    EngineFactory createFor(const CaseSetup& setup) const;

    friend void PrintTo(const TestEngine& engine, std::ostream* out) { *out << engine.name; }
};

/// The interpreter, the JIT, and the JIT held to AVX2.
const std::vector<TestEngine>& testEngines();

/// A wave32 kernel. It starts with its memory's address in s[0:1], the workgroup's number in s2, the wave's number in
/// s3 and the work-item's in v0, and has 1 KiB each of LDS and scratch.
struct TestKernel {
    std::string_view target;
    std::string assembly;
    u32 workgroups = 1;
    u32 wavesPerGroup = 1;
    u32 mode = RdnaProgram{}.mode;
    u32 threads = 1;
};

/// Throws if the guest faults or does not finish.
void runKernel(const TestEngine& engine, const TestKernel& kernel, std::span<std::byte> memory);

using Operands = std::array<u64, 3>;

/// Runs each snippet on each set of operands, in one kernel, and gives the results by snippet. A snippet finds its
/// operands in v[2:3], v[4:5] and v[6:7], and its result in v[10:11], zeroed. It may change s10 and v12 upward.
std::vector<std::vector<u64>> sweep(const TestEngine& engine, std::string_view target, u32 mode,
                                    const std::vector<std::string>& snippets, const std::vector<Operands>& inputs);

} // namespace wavelift
