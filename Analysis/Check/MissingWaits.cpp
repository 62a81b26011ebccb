#include "Analysis/Check/MissingWaits.hpp"

#include <fmt/core.h>

namespace wavelift::analysis {

MissingWaits::MissingWaits(const Subject& subject, u32 places, Findings& findings)
    : generation(subject.program.target.generation), findings(findings), loads(places) {}

bool MissingWaits::isPending(const CheckedWave& wave, const Load& load) const {
    return wave.inFlight.isPending(countedAs(*load.instruction->stream, generation), load.number) ||
           wave.inFlight.isPending(Stream::Lds, load.ldsNumber);
}

/// Whether the second may load over the first without a wait. For vector memory, this follows LLVM.
bool MissingWaits::landsInOrder(const InstructionFacts& first, const InstructionFacts& second) const {
    if (first.stream != second.stream || first.isFlat || second.isFlat) return false;
    return *first.stream <= Stream::Ray ? generation < RdnaGeneration::Rdna4 : first.stream != Stream::Scalar;
}

void MissingWaits::check(const CheckedWave& wave, const InstructionFacts& facts) {
    std::vector<Load>& registers = loads[wave.place];
    if (registers.size() < facts.registerEnd) registers.resize(facts.registerEnd);
    const u64 lanes = facts.crossesLanes || !facts.followsExec ? ~u64{0} : wave.exec;
    const auto checkUses = [&](const std::vector<RegisterUse>& uses, bool areWrites) {
        for (const RegisterUse& use : uses) {
            Load& load = registers[use.index];
            if (load.instruction == nullptr) continue;
            if (isPending(wave, load)) {
                if ((load.bytes & use.bytes) == 0 || (use.isVector() && (load.lanes & lanes) == 0)) continue;
                if (areWrites && landsInOrder(*load.instruction, facts)) continue;
                report(wave, load, use.index, areWrites ? "overwritten" : "read");
            }
            load.instruction = nullptr;
        }
    };
    checkUses(facts.reads, false);
    checkUses(facts.writes, true);
}

void MissingWaits::noteLoad(const CheckedWave& wave, const InstructionFacts& facts) {
    for (const RegisterUse& use : facts.writes) {
        Load& load = loads[wave.place][use.index];
        // A wait for this load covers an earlier one to other lanes or bytes only if they are in one stream.
        if (load.instruction == nullptr || load.instruction->stream != facts.stream) load = {};
        load = {wave.running, wave.inFlight.lastIssued(countedAs(*facts.stream, generation)),
                facts.isFlat ? wave.inFlight.lastIssued(Stream::Lds) : 0, load.lanes | wave.exec,
                static_cast<u8>(load.bytes | use.bytes)};
    }
}

void MissingWaits::report(const CheckedWave& wave, const Load& load, u16 index, const char* deed) {
    findings.add(FindingKind::MissingWait, wave.running->inst.pc, load.instruction->inst.pc, [&] {
        Stream stream = countedAs(*load.instruction->stream, generation);
        u64 number = load.number;
        if (!wave.inFlight.isPending(stream, number)) {
            stream = Stream::Lds;
            number = load.ldsNumber;
        }
        const u64 later = stream == Stream::Scalar ? 0 : wave.inFlight.lastIssued(stream) - number;
        return Finding{.message = fmt::format("{} is {} before a wait covers its load; {} must be at most {}",
                                              registerName(index), deed, counterName(stream, generation), later),
                       .at = wave.party(*wave.running, fmt::format("{} by", deed)),
                       .other = wave.party(*load.instruction, "loaded by")};
    });
}

} // namespace wavelift::analysis
