#include "Fuzz/Rdna/RdnaSubject.hpp"

#include "Fuzz/Rdna/Comparison.hpp"
#include "Fuzz/Rdna/Generator.hpp"
#include "Fuzz/Rdna/Hits.hpp"
#include "Fuzz/Rdna/Reproducer.hpp"
#include "Fuzz/Remarks.hpp"

namespace wavelift::fuzz {
namespace {

void addMnemonics(std::set<std::string_view>& mnemonics, const Rows& rows) {
    for (const RdnaRow* row : rows) mnemonics.insert(row->mnemonic());
}

class RdnaTrial final : public Trial {
public:
    RdnaTrial(Program generated, const StateMaker& states, const JitFactory& createJit)
        : program(std::move(generated)), initial(program.setup.blankState(program.target.waveSize)), states(states),
          createJit(createJit) {}

    void chooseState(Random random) override { states.fill(initial, program, random); }

    Verdict compare() override {
        if (!comparison) comparison.emplace(program, createJit);
        if (!comparison->agreesOn(initial)) return Verdict::Differ;
        return comparison->expected.fault ? Verdict::FaultAlike : Verdict::Agree;
    }

    std::set<std::string_view> opcodes() const override {
        std::set<std::string_view> mnemonics;
        if (!program.setup.observesRegisters()) return mnemonics;
        for (const RdnaInstruction& instruction : program.instructions()) {
            mnemonics.insert(instruction.row->mnemonic());
            if (instruction.isDual()) mnemonics.insert(instruction.dual.row->mnemonic());
        }
        return mnemonics;
    }

    std::set<std::string_view> hits() const override {
        std::set<std::string_view> mnemonics;
        addMnemonics(mnemonics, findHits(program, initial));
        return mnemonics;
    }

    Reproducer reproduce(const std::string& title) const override {
        FailingCase failing{program, initial};
        const bool ends = hasReference([this] { return interpret(program, initial).has_value(); });
        if (ends) failing = shrink(std::move(failing), createJit, states);
        return {static_cast<u32>(failing.program.instructions().size()),
                writeReproducer(failing, title, createJit, ends)};
    }

private:
    const Program program;
    CaseState initial;
    const StateMaker& states;
    const JitFactory& createJit;
    std::optional<Comparison> comparison;
};

class RdnaSubject final : public Subject {
public:
    RdnaSubject(std::span<const RdnaTarget> targets, u64 seed, JitFactory createJit)
        : seed(seed), states(seed), createJit(std::move(createJit)) {
        std::map<u8, std::vector<RdnaTarget>> bySet;
        for (const RdnaTarget& target : targets) bySet[target.instructionSet].push_back(target);
        for (auto& [set, chips] : bySet) instructionSets.push_back(std::move(chips));
    }

    std::set<std::string_view> opcodes() const override {
        std::set<std::string_view> mnemonics;
        for (const std::vector<RdnaTarget>& chips : instructionSets) addMnemonics(mnemonics, Catalog::of(chips[0]).all);
        return mnemonics;
    }

    std::unique_ptr<Trial> generate(u64 program) const override {
        const RdnaTarget target = Random{seed, program}.among(instructionSets[program % instructionSets.size()]);
        return std::make_unique<RdnaTrial>(generateProgram(target, seed, program / instructionSets.size()), states,
                                           createJit);
    }

private:
    const u64 seed;
    const StateMaker states;
    const JitFactory createJit;
    std::vector<std::vector<RdnaTarget>> instructionSets;
};

} // namespace

std::unique_ptr<Subject> rdnaSubject(std::span<const RdnaTarget> targets, u64 seed, JitFactory createJit) {
    return std::make_unique<RdnaSubject>(targets, seed, std::move(createJit));
}

} // namespace wavelift::fuzz
