#include "Api/Reports/Reports.hpp"

#include "Api/Listing.hpp"
#include "WaveDecoder/Text.hpp"

#include <fmt/core.h>

namespace wavelift::reports {

using namespace analysis;

std::string CodePlace::name() const { return fmt::format("{}+{:#x}", function, offset); }

KernelCode::KernelCode(const Kernel& kernel)
    : name(demangled(kernel.info.name)), target(kernel.object.target.name), waveSize(kernel.info.abi.waveSize) {}

KernelCode::KernelCode(const wave::Program& program)
    : name(program.name()), target(wave::targetName(program.encoding)), waveSize(program.laneCount) {
    for (const wave::Instruction& inst : program.instructions)
        places[inst.pc] = {name, inst.pc - program.entryPc(), inst.size, wave::toText(inst)};
}

void KernelCode::addPlace(const Kernel& kernel, u64 pc) {
    if (places.contains(pc)) return;
    const CodeObject& object = kernel.object;
    const CodeSymbol* function = object.functionAt(pc);
    const RdnaDecodeResult decoded = decode(object.target, waveSize, object.code().subspan(pc), pc);
    places[pc] = {.function = function ? demangled(function->name, false) : ".text",
                  .offset = function ? pc - function->pc : pc,
                  .size = decoded.instruction.length,
                  .text = decoded.ok() ? toText(decoded.instruction) : std::string(describe(decoded.status)),
                  .lines = object.linesAt(pc)};
}

std::optional<Fault> KernelProfile::add(const Kernel& kernel, const Subject& subject) {
    const std::optional<Fault> fault = runProfiled(subject, profile);
    for (const auto& [pc, instruction] : profile.instructions) addPlace(kernel, pc);
    return fault;
}

std::optional<Fault> KernelProfile::add(const wave::Program& program,
                                        const std::function<std::optional<Fault>(wave::Observer)>& run) {
    return runProfiled(program, run, profile);
}

std::optional<Fault> KernelFindings::add(const Kernel& kernel, const Subject& subject) {
    ++launches;
    Findings grown = findings; // so that an error leaves no finding without its places
    const std::optional<Fault> fault = runChecked(subject, grown);
    for (const Finding& finding : grown.list) {
        addPlace(kernel, finding.at.pc);
        if (finding.other) addPlace(kernel, finding.other->pc);
    }
    findings = std::move(grown);
    return fault;
}

ProfileTotals::ProfileTotals(const Profile& profile) {
    for (const auto& [pc, instruction] : profile.instructions) {
        *this += instruction;
        byClass[static_cast<size_t>(instruction.kind)] += instruction.count;
        for (size_t activity = 0; activity < cycles.size(); ++activity)
            cycles[activity] += instruction.cycles[activity];
    }
    for (const auto& byKind : profile.traffic) atomics += byKind[static_cast<size_t>(AccessKind::Atomic)].instructions;
}

std::string printable(std::string_view text) {
    std::string result(text);
    for (char& each : result)
        if (static_cast<u8>(each) < ' ' || each == '\x7f') each = '?';
    return result;
}

std::string counted(u64 count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with("ch") ? "es" : "s");
}

} // namespace wavelift::reports
