#include "Fuzz/Wave/WaveSubject.hpp"

#include "Fuzz/Remarks.hpp"
#include "Fuzz/Wave/Coverage.hpp"
#include "Fuzz/Wave/Generator.hpp"
#include "Fuzz/Wave/Reproducer.hpp"

namespace wavelift::fuzz {
namespace {

using namespace wave::fuzzing;

class WaveTrial final : public Trial {
public:
    WaveTrial(RandomProgram generated, const ValuePool& pool, const WaveJitFactory& createJit)
        : program(std::move(generated)), machine(program), pool(pool), createJit(createJit) {}

    void chooseState(Random random) override { chooseInput(input, program, pool, random); }

    Verdict compare() override {
        if (!comparison) comparison.emplace(machine, createJit);
        if (!comparison->agreesOn(input)) return Verdict::Differ;
        return comparison->faulted() ? Verdict::FaultAlike : Verdict::Agree;
    }

    std::set<std::string_view> opcodes() const override {
        std::set<std::string_view> mnemonics;
        if (program.setup.observesOnlyMemory) return mnemonics;
        for (const wave::Instruction& instruction : machine.program.instructions)
            mnemonics.insert(instruction.info().mnemonic);
        return mnemonics;
    }

    std::set<std::string_view> hits() const override { return findHits(machine, input); }
    bool divergesTwice() const override { return hasNestedDivergence(machine, input); }

    Reproducer reproduce(const std::string& title) const override {
        FailingCase failing{program, input};
        const bool ends = hasReference([this] {
            machine.run(*wave::createInterpreter(machine.program), input);
            return true;
        });
        if (ends) failing = shrink(std::move(failing), createJit, pool);
        return writeReproducer(failing, title, createJit, ends);
    }

private:
    const RandomProgram program;
    mutable Machine machine; // every run fills its memory afresh
    Input input;
    const ValuePool& pool;
    const WaveJitFactory& createJit;
    std::optional<Comparison> comparison;
};

class WaveSubject final : public Subject {
public:
    WaveSubject(wave::Encoding encoding, u64 seed, WaveJitFactory createJit)
        : encoding(encoding), seed(seed), pool(seed), createJit(std::move(createJit)) {}

    std::set<std::string_view> opcodes() const override {
        std::set<std::string_view> mnemonics;
        for (const wave::OpcodeInfo& row : wave::opcodeInfos)
            if (row.isIn(encoding)) mnemonics.insert(row.mnemonic);
        return mnemonics;
    }

    std::unique_ptr<Trial> generate(u64 program) const override {
        return std::make_unique<WaveTrial>(generateProgram(encoding, seed, program), pool, createJit);
    }

private:
    const wave::Encoding encoding;
    const u64 seed;
    const ValuePool pool;
    const WaveJitFactory createJit;
};

} // namespace

std::unique_ptr<Subject> waveSubject(wave::Encoding encoding, u64 seed, WaveJitFactory createJit) {
    return std::make_unique<WaveSubject>(encoding, seed, std::move(createJit));
}

} // namespace wavelift::fuzz
