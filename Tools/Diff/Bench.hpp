// Runs some workgroups of a case again and again from the same memory, on one thread.
#pragma once

#include "Diff/Differ.hpp"
#include "Interpreter/Interpreter.hpp"
#include "RdnaAbi/Stages/StagePort.hpp"

namespace wavelift::differ {

u64 digestOf(std::span<const u8> bytes, u64 earlier = 0);

/// A copy of some regions' bytes.
class Snapshot {
public:
    explicit Snapshot(std::span<const Region> regions);

    /// These take regions of the same sizes. In a comparison, the copy is the interpreter's side.
    void restore(std::span<const Region> regions) const;
    std::vector<RegionDifference> compare(std::span<const Region> regions,
                                          const std::function<u32(u64)>& elementBytes = {}) const;

private:
    std::vector<std::vector<u8>> copies;
};

/// How a run ended, apart from global memory.
struct Ending {
    struct Group {
        u64 lds = 0; // digests
        u64 registers = 0;
        u64 outputs = 0;
    };

    std::optional<Fault> fault;
    std::vector<Group> groups;
};

class Bench {
public:
    explicit Bench(const DiffCase& subject);
    Bench(const Bench&) = delete;
    Bench& operator=(const Bench&) = delete;
    ~Bench() { original->restore(regions); }

    std::unique_ptr<Engine> createInterpreter(InstructionObserver observer = {});
    std::unique_ptr<Engine> createJit(JitOptions options = {});
    std::unique_ptr<Engine> createEvaluator();

    /// From the start of the chosen workgroups. Memory then holds what the engine left.
    Ending run(Engine& engine);
    const Ending& expected();
    /// Runs it, and tells whether it ends otherwise than the interpreter.
    bool differs(Engine& engine);
    /// Likewise, but fills in how.
    void compare(Engine& engine, DiffReport& report);
    /// Chooses as few workgroups as still make the engine differ.
    void narrow(Engine& engine);

    const DiffCase& subject;
    /// What the guest can write: the case's regions and the shared window.
    std::vector<Region> regions;
    /// Whether JITs made from now on keep registers to the end, and those are compared.
    bool keepsRegisters = false;
    u32 compilations = 0;

private:
    /// What the workgroup with this place among the chosen ones leaves.
    struct Remains {
        size_t index = 0;
        Dim3 id{};
        std::vector<u8> lds;
        std::vector<RdnaOutput> outputs;
        std::map<u32, RdnaWaveState> waves;
    };

    void choose(u64 first, u64 end, std::shared_ptr<const Snapshot> memory);
    RdnaWaveHooks hooks(bool seesRegisters);
    std::optional<size_t> firstDifferingGroup(const Ending& ending);
    Remains remainsOf(Engine& engine, size_t index);
    WorkgroupDifference compareGroup(Engine& engine, size_t index);

    HostBuffer shared{sharedWindowBytes};
    std::shared_ptr<const Snapshot> original;
    std::unique_ptr<Engine> interpreter;

    u64 firstGroup = 0;
    u64 endGroup = 0;
    std::shared_ptr<const Snapshot> start;
    std::optional<Ending> expectedEnding;
    std::shared_ptr<const Snapshot> expectedMemory;
    std::optional<u64> roundLimit;

    // Of the run in progress.
    Ending ending;
    u64 rounds = 0;
    std::array<u64, maxGroupsPerCluster> registerDigests{};
    Remains* wanted = nullptr;
};

} // namespace wavelift::differ
