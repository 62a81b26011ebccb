// Runs some workgroups of a case again and again from the same memory, on one thread.
#pragma once

#include "Diff/Differ.hpp"
#include "Diff/Snapshot.hpp"

namespace wavelift::differ {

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

    std::shared_ptr<Engine> createInterpreter(const DiffObserver& observer = {});
    std::shared_ptr<Engine> createJit(const JitOptions& options, const DiffWatch* watch = nullptr);
    /// With the default options.
    Engine& usualJit();
    std::shared_ptr<Engine> createEvaluator();

    /// From the start of the chosen workgroups. Memory then holds what the engine left.
    Ending run(Engine& engine);
    const Ending& expected();
    /// Runs it, and tells whether it ends otherwise than the interpreter.
    bool differs(Engine& engine);
    /// Likewise, but fills in how.
    void compare(Engine& engine, DiffReport& report);
    /// Chooses as few workgroups as still make the engine differ.
    void narrow(Engine& engine);
    DiffValue firstValueOf(const RegionDifference& difference) const;

    const DiffCase& subject;
    /// What the guest can write: the case's regions and the shared window.
    std::vector<Region> regions;
    /// Whether JITs made from now on keep registers to the end, and those are compared.
    bool keepsRegisters = false;
    u32 compilations = 0;

private:
    /// Sees what the workgroup with this place among the chosen ones leaves.
    struct GroupVisitor {
        size_t index = 0;
        std::function<void(u32 wave, const WaveView&)> onWaveEnd;
        std::function<void(const Workgroup&)> onEnd;
    };

    void choose(u64 first, u64 end, std::shared_ptr<const Snapshot> memory);
    DiffGuest::EndHook endHook(bool seesRegisters);
    std::shared_ptr<Engine> compile(const DiffGuest::EndHook& onEnd, JitOptions options, const DiffWatch* watch);
    std::optional<size_t> firstDifferingGroup(const Ending& ending);
    void visit(Engine& engine, const GroupVisitor& visitor);
    WorkgroupDifference compareGroup(Engine& engine, size_t index);

    HostBuffer shared{sharedWindowBytes};
    std::shared_ptr<const Snapshot> original;
    std::shared_ptr<Engine> interpreter;
    KeptJits ownJits;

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
    const GroupVisitor* wanted = nullptr;
};

} // namespace wavelift::differ
