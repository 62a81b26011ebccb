#include "Fuzz/Reproducer.hpp"

#include "Fuzz/Comparison.hpp"
#include "Fuzz/Isolation.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Support/Error.hpp"

#include <algorithm>
#include <cstring>

namespace wavelift::fuzz {
namespace {

bool assemblesBack(const std::string& text, const RdnaInstruction& instruction, const CaseTarget& target) {
    try {
        const RdnaDecodeResult again =
            decode(target.target, target.waveSize, assembleCase(text, target), instruction.pc);
        return again.ok() && again.instruction.length == instruction.length &&
               again.instruction.src == instruction.src && toText(again.instruction) == text;
    } catch (const Error&) {
        return false;
    }
}

/// LLVM refuses some instructions that the decoder accepts, such as those with many scalar sources.
std::string assemblyOf(const Program& program) {
    const std::vector<u8> code = program.link();
    std::string assembly;
    for (const RdnaInstruction& instruction : program.instructions()) {
        const std::string text = toText(instruction);
        if (!assemblesBack(text, instruction, program.target)) {
            for (u64 pc = instruction.pc; pc < instruction.nextPc(); pc += 4) {
                u32 dword = 0;
                std::memcpy(&dword, &code[pc], sizeof dword);
                assembly += fmt::format("{} {:#010x}", pc == instruction.pc ? ".long" : ",", dword);
            }
            assembly += " ; ";
        }
        assembly += text + "\n";
    }
    return assembly.empty() ? "s_endpgm\n" : assembly;
}

std::string asComments(std::string_view text) {
    std::string comments = "; The JIT gives\n;   > ";
    for (const char letter : text) comments += letter == '\n' ? std::string("\n;   > ") : std::string(1, letter);
    return comments + "\n";
}

std::string describeActual(const FailingCase& failing, const EngineFactory& createSubject) {
    limitProcessorTime(2);
    Comparison comparison(failing.program, createSubject);
    if (comparison.agreesOn(failing.initial)) return "the same, this time";
    if (comparison.expected.fault && !comparison.actual.fault) return "no fault";
    std::string text;
    for (const std::string& change : comparison.actual.changesFrom(comparison.expected))
        text += (text.empty() ? "" : "\n") + change;
    if (const auto& fault = comparison.actual.fault)
        text += fmt::format("\nin wave {} of workgroup ({},{})", fault->wave, fault->workgroup[0], fault->workgroup[1]);
    return text;
}

} // namespace

std::string writeReproducer(const FailingCase& failing, const std::string& title, const EngineFactory& createSubject,
                            bool hasReference) {
    const auto& [program, initial] = failing;
    InstructionCase testCase{.title = title,
                             .targets = {program.target},
                             .source =
                                 "UNCHECKED, the interpreter's result; replace this with a manual or a derivation",
                             .setup = program.setup,
                             .given = initial.changesFrom(program.setup.blankState(initial.waveSize)),
                             .assembly = assemblyOf(program)};
    if (!hasReference) return toText(testCase) + "; The interpreter crashes or does not end.\n";
    testCase.expect = interpret(program, initial).value().changesFrom(initial);
    const Isolated actual = runIsolated([&] { return describeActual(failing, createSubject); });
    return toText(testCase) +
           asComments(actual.abnormalEnd.empty() ? actual.output : "no result (" + actual.abnormalEnd + ")");
}

} // namespace wavelift::fuzz
