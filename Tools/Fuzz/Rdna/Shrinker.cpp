// What remains after a removal usually needs the removed results, so each is also tried with those results moved into
// the starting state, and with fresh states.
#include "Fuzz/Rdna/Shrinker.hpp"

#include "Fuzz/Rdna/Catalog.hpp"
#include "Fuzz/Rdna/Comparison.hpp"
#include "Fuzz/Shrinker.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace wavelift::fuzz {
namespace {

constexpr u32 freshStates = 40;

bool isVectorSource(const Statement& statement, const RdnaSlot& slot) {
    constexpr u32 firstVgprCode = 256;
    return slot.role > RdnaRole::Dst1 && slot.operandClass < RdnaOperandClass::Immediate &&
           statement.values[slot.field] >= firstVgprCode;
}

/// Makes the statements from `first` on read another VGPR. False if none read the old one.
bool redirect(Program& program, size_t first, u32 from, u32 to) {
    bool changed = false;
    for (Statement& statement : std::span(program.statements).subspan(first)) {
        if (!statement.row) continue;
        for (const RdnaSlot& slot : statement.row->slots()) {
            if (!isVectorSource(statement, slot) || statement.values[slot.field] != from) continue;
            statement.values[slot.field] = to;
            statement.bytes = encode(program.target.target, *statement.row, statement.values);
            changed = true;
        }
    }
    return changed;
}

class RdnaShrinker final : Shrinker {
public:
    RdnaShrinker(FailingCase failing, const JitFactory& createJit, const StateMaker& states)
        : best(std::move(failing)), createJit(createJit), states(states) {}

    FailingCase run() && {
        if (best.program.setup.isLaunch()) leaveLaunch();
        shrinkProgram();
        simplifyState();
        return std::move(best);
    }

private:
    size_t instructionCount() const override {
        return std::ranges::count_if(best.program.statements, [](const auto& each) { return !each.bytes.empty(); });
    }
    size_t statementCount() const override { return best.program.statements.size(); }

    /// Keeps the program and the first of these states on which it fails, if there is one.
    bool attempt(const Program& program, const std::vector<CaseState>& candidates) {
        if (candidates.empty()) return false;
        const std::optional<size_t> found = findFailure([&](volatile size_t& reached) {
            Comparison comparison(program, createJit);
            for (size_t index = 0; index < candidates.size(); ++index) {
                reached = index;
                if (!interpret(program, candidates[index])) return false;
                if (!comparison.agreesOn(candidates[index])) return true;
            }
            return false;
        });
        if (found) best = {program, candidates[*found]};
        return found.has_value();
    }

    /// Tries each wave by itself, from the registers that it has once it has loaded its arguments.
    void leaveLaunch() {
        Program program = best.program;
        program.setup.groupSize = program.setup.globalSize = std::nullopt;
        program.setup.repeat = 2;
        program.setup.observesOnlyMemory = true;
        program.statements.erase(program.statements.begin(), program.statements.begin() + launchPrologueLength);
        const u64 start = best.program.pcOf(launchPrologueLength);
        std::vector<CaseState> waves;
        interpret(best.program, best.initial,
                  {.before = [&](const Workgroup&, u32, const RdnaInstruction& instruction, const RdnaWaveState& wave) {
                      if (instruction.pc == start) waves.emplace_back(best.initial).copyFrom(wave);
                  }});
        attempt(program, waves);
    }

    void simplifySetup() override {
        if (Program program = best.program; std::exchange(program.setup.cutInterval, 0) != 0)
            attempt(program, {best.initial});
        if (Program program = best.program; std::exchange(program.setup.observesOnlyMemory, false))
            attempt(program, {best.initial});
        if (Program program = best.program; std::exchange(program.setup.repeat, 1) != 1)
            attempt(program, {best.initial});
    }

    /// The starting state, with the registers that these statements write as they first, or last, leave them.
    CaseState withResultsOf(size_t first, size_t end, bool takesLastRun) const {
        const u64 from = best.program.pcOf(first), to = best.program.pcOf(end);
        CaseState result = best.initial, old = result, now = result;
        std::set<u64> seen;
        const auto isWanted = [&](u64 pc) { return pc >= from && pc < to && !seen.contains(pc); };
        const auto before = [&](const Workgroup&, u32, const RdnaInstruction& instruction, const RdnaWaveState& wave) {
            if (isWanted(instruction.pc)) old.copyFrom(wave);
        };
        u32 runs = 0;
        const auto after = [&](const Workgroup&, u32, const RdnaInstruction& instruction, const RdnaWaveState& wave) {
            if (!isWanted(instruction.pc)) return;
            if (!takesLastRun || ++runs > 100) seen.insert(instruction.pc);
            now.copyFrom(wave);
            for (const auto registers : {&CaseState::scalars, &CaseState::vectors})
                for (size_t index = 0; index < (now.*registers).size(); ++index)
                    if ((now.*registers)[index] != (old.*registers)[index])
                        (result.*registers)[index] = (now.*registers)[index];
        };
        interpret(best.program, best.initial, {before, after});
        return result;
    }

    void remove(size_t first, size_t end) override {
        Program program = best.program;
        auto& statements = program.statements;
        const auto isInstruction = [](const Statement& each) { return !each.bytes.empty(); };
        const auto kept = std::remove_if(statements.begin() + first, statements.begin() + end, isInstruction);
        if (kept == statements.begin() + end) return;
        statements.erase(kept, statements.begin() + end);

        std::vector<CaseState> candidates{best.initial};
        if (!program.setup.isLaunch()) {
            candidates.push_back(withResultsOf(first, end, false));
            candidates.push_back(withResultsOf(first, end, true));
            program.mode = candidates[1].scalars[CaseState::modeIndex];
        }
        attemptAfresh(program, std::move(candidates));
    }

    bool attemptAfresh(const Program& program, std::vector<CaseState> candidates) {
        for (u32 count = 0; count < freshStates; ++count)
            states.fill(candidates.emplace_back(best.initial), program, Random{++stateCount});
        for (CaseState& candidate : candidates) candidate.scalars[CaseState::modeIndex] = program.mode;
        return attempt(program, candidates);
    }

    /// Removes an instruction, and has those that read its result read one of its sources instead.
    void bypass(size_t index) override {
        const Statement removed = best.program.statements[index];
        const RdnaSlot* result = removed.row ? findSlot(*removed.row, RdnaRole::Dst0) : nullptr;
        if (!result || result->operandClass != RdnaOperandClass::Vector) return;
        for (const RdnaSlot& source : removed.row->slots()) {
            if (!isVectorSource(removed, source)) continue;
            Program program = best.program;
            program.statements.erase(program.statements.begin() + index);
            if (redirect(program, index, removed.values[result->field], removed.values[source.field]) &&
                attemptAfresh(program, {best.initial}))
                return;
        }
    }

    /// Blanks as much of the first `size` dwords of a part of the state as it can, in pieces of at least `unit`.
    void blank(std::vector<u32> CaseState::* part, size_t size, size_t unit) {
        blankPieces(0, size, unit, [&](size_t first, size_t count) {
            CaseState candidate = best.initial;
            std::copy_n((blankState.*part).begin() + first, count, (candidate.*part).begin() + first);
            return candidate == best.initial || attempt(best.program, {candidate});
        });
    }

    /// Tries to leave one lane that matters, the others inactive or blank.
    void keepOneLane() {
        const u32 lanes = best.initial.waveSize;
        std::vector<CaseState> alone;
        for (u32 lane = 0; lane < lanes; ++lane) {
            CaseState& state = alone.emplace_back(best.initial);
            for (size_t index = 0; index < state.vectors.size(); ++index)
                if (index % lanes != lane) state.vectors[index] = CaseState::background;
            for (u32 half = 0; half < lanes / 32; ++half)
                state.scalars[ScalarIndex::execLo + half] = u64{1} << lane >> 32 * half;
        }
        attempt(best.program, alone);
    }

    void simplifyState() {
        blankState = best.program.setup.blankState(best.initial.waveSize);
        blank(&CaseState::vectors, blankState.vectors.size(), blankState.waveSize);
        blank(&CaseState::scalars, CaseState::modeIndex, 1);
        if (!best.program.setup.isLaunch()) keepOneLane();
        for (const auto part : {&CaseState::lds, &CaseState::memory}) blank(part, (blankState.*part).size(), 16);
        Program program = best.program;
        CaseState state = best.initial;
        state.scalars[CaseState::modeIndex] = program.mode = blankState.scalars[CaseState::modeIndex];
        attempt(program, {state});
    }

    FailingCase best;
    const JitFactory& createJit;
    const StateMaker& states;
    CaseState blankState{32};
    u64 stateCount = 0;
};

} // namespace

FailingCase shrink(FailingCase failing, const JitFactory& createJit, const StateMaker& states) {
    return RdnaShrinker(std::move(failing), createJit, states).run();
}

} // namespace wavelift::fuzz
