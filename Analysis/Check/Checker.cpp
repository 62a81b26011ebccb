// Follows each wave, and shows what it does to the four checks.
#include "Analysis/Check/Deadlocks.hpp"
#include "Analysis/Check/MissingWaits.hpp"
#include "Analysis/Check/Races.hpp"
#include "Analysis/Check/UndefinedValues.hpp"
#include "Analysis/Sites.hpp"

namespace wavelift::analysis {
namespace {

constexpr u64 interruptMessage = 1;

/// Whether a load or store is how compilers write an atomic one. Before gfx12, nothing marks such a store.
bool isCoherent(const InstructionFacts& facts) {
    const RdnaCachePolicy& cache = facts.inst.memory.cache;
    switch (facts.inst.generation) {
    case RdnaGeneration::Rdna4: return cache.scope >= 1;
    case RdnaGeneration::Gfx1250: return cache.scope >= 2; // its compilers mark ordinary flat stores with 1
    default: return cache.glc && !facts.writes.empty();
    }
}

bool mixesWholeFloats(const InstructionFacts& facts) {
    const RdnaInstruction& inst = facts.inst;
    const auto isWholeFloat = [](const RdnaOperand& each) {
        return each.type == RdnaType::F32 || each.type == RdnaType::F64;
    };
    return !facts.crossesLanes && facts.destinationOperands == 1 && inst.dst[0].isVector() && !inst.sdwa &&
           isWholeFloat(inst.dst[0]) && std::all_of(inst.src.begin(), inst.src.begin() + inst.srcCount, isWholeFloat);
}

/// Thrown to stop a launch that would never end.
struct Stuck : std::exception {
    explicit Stuck(const Fault& fault) : fault(fault) {}
    Fault fault;
};

class Checker {
public:
    Checker(const Subject& subject, Findings& findings)
        : subject(subject), wavesPerGroup(subject.dispatch.wavesPerGroup()), waves(wavesPerGroup * subject.seats()),
          sites(subject.program), missingWaits(subject, waves.size(), findings), ordering(subject, waves.size()),
          races(subject, ordering, findings), undefinedValues(subject, waves.size(), findings),
          deadlocks(waves, findings) {}

    std::optional<Fault> run() {
        try {
            const std::optional<Fault> fault = subject.run(
                {.before = [this](const Workgroup&, u32, const auto& inst, const auto& state) { before(inst, state); },
                 .onAccess = [this](const Workgroup&, u32, const MemoryAccess& made) { access(made); },
                 .onWave = [this](auto&&... arguments) { switchWave(arguments...); }});
            if (fault && fault->kind == FaultKind::Deadlock) deadlocks.explain(*fault);
            return fault;
        } catch (const Stuck& stuck) {
            return stuck.fault;
        }
    }

private:
    void switchWave(const Workgroup& group, u32 index, WaveEvent event, const RdnaWaveState& state) {
        wave = &waves[subject.seatOf(group) * wavesPerGroup + index];
        if (event == WaveEvent::Start) {
            start(group, index);
        } else if (event == WaveEvent::End) {
            wave->hasEnded = true;
            ordering.end(*wave);
            deadlocks.noteProgress();
        } else if (event == WaveEvent::Pause && wave->running->kind != InstructionClass::Barrier) {
            if (const auto fault = deadlocks.checkSpin(*wave, state)) throw Stuck(*fault);
        }
    }

    void start(const Workgroup& group, u32 index) {
        // A workgroup at the grid's edge has fewer waves than the last.
        if (index == 0) {
            for (CheckedWave& each : std::span(wave, wavesPerGroup)) each.running = nullptr;
            races.startGroup(subject.seatOf(group));
        }
        wave->place = wave - waves.data();
        wave->seat = subject.seatOf(group);
        wave->index = index;
        wave->group = &group;
        wave->hasEnded = false;
        ordering.start(*wave);
        undefinedValues.start(*wave);
    }

    void before(const RdnaInstruction& inst, const RdnaWaveState& state) {
        if (wave->running != nullptr && wave->running->barrier.waits) ordering.pass(*wave, wave->running->barrier.kind);
        const CheckedInstruction& instruction = sites.at(inst, state.mode);
        wave->running = &instruction;
        if (instruction.isInert) return;
        wave->exec = execOf(state.scalars, subject.dispatch.laneCount);
        for (const Wait& wait : instruction.waits) wave->inFlight.wait(wait);
        if (instruction.isRelative) [[unlikely]]
            check(instruction.indexedBy(state.scalars[ScalarIndex::m0], firstVgpr + state.vectors.size()), state);
        else
            check(instruction, state);
        if (instruction.stream) issue(instruction);
        if (instruction.barrier.signals) ordering.signal(*wave, instruction.barrier.kind);
        // On gfx11 and later, the same instruction also frees a wave's VGPRs.
        const bool callsHost = inst.opcode == RdnaOpcode::S_SENDMSG && inst.src[0].value == interruptMessage;
        if (callsHost) ordering.signalHost();
        if (instruction.kind == InstructionClass::Barrier || callsHost) deadlocks.noteProgress();
    }

    void check(const InstructionFacts& facts, const RdnaWaveState& state) {
        missingWaits.check(*wave, facts);
        undefinedValues.before(*wave, facts, state);
    }

    void issue(const CheckedInstruction& instruction) {
        const u64 time = ordering.tick();
        wave->inFlight.issue(countedAs(*instruction.stream, instruction.inst.generation), time);
        if (instruction.isFlat) wave->inFlight.issue(Stream::Lds, time);
        missingWaits.noteLoad(*wave, instruction);
    }

    void access(const MemoryAccess& made) {
        races.check(*wave, made);
        undefinedValues.access(*wave, made);
        // An exchange that takes no lock changes nothing, and one that does changes the wave.
        const bool isPolling = made.kind == AccessKind::Atomic && wave->running->synchronises;
        if (made.kind != AccessKind::Load && !isPolling)
            deadlocks.noteProgress();
        else if (made.space == MemorySpace::Global)
            deadlocks.noteGlobalRead();
    }

    const Subject& subject;
    const u32 wavesPerGroup;
    std::vector<CheckedWave> waves;
    CheckedWave* wave = nullptr; // the running one
    Sites<CheckedInstruction> sites;
    MissingWaits missingWaits;
    Ordering ordering;
    Races races;
    UndefinedValues undefinedValues;
    Deadlocks deadlocks;
};

} // namespace

CheckedInstruction::CheckedInstruction(const RdnaInstruction& inst, u32)
    : InstructionFacts(inst), barrier(inst),
      isAtomic(mentions({"atomic"}) || (kind == InstructionClass::Lds && !startsWith({"ds_load", "ds_store_"}))),
      synchronises(isAtomic ? mentions({"swap", "xchg", "cmpst", "barrier_arrive"}) : stream && isCoherent(*this)),
      isCompare(startsWith({"v_cmp", "s_cmp"})), isFloatArithmetic(mixesWholeFloats(*this)),
      isInert(reads.empty() && writes.empty() && waits.empty() && !stream && kind != InstructionClass::Barrier) {}

std::optional<Fault> runChecked(const Subject& subject, Findings& findings) {
    return std::make_unique<Checker>(subject, findings)->run();
}

} // namespace wavelift::analysis
