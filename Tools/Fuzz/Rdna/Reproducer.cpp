#include "Fuzz/Rdna/Reproducer.hpp"

#include "Diff/DiffText.hpp"
#include "Fuzz/Rdna/Comparison.hpp"
#include "Fuzz/Remarks.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Support/Error.hpp"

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

std::string localise(const FailingCase& failing, const JitFactory& createJit) {
    const Program& program = failing.program;
    const std::vector<u8> code = program.link();
    CaseMachine machine(code, program.target, program.mode, program.setup);
    const RdnaDispatch dispatch = machine.load(failing.initial);
    const RdnaDiffGuest guest(machine.program, jitFor(program, createJit), machine.onStart);
    const DiffReport report = diffEngines({machine.space, guest, dispatch.get()});
    return report.differs ? describe(report, guest) : "no difference";
}

std::string describeActual(const FailingCase& failing, const JitFactory& createJit) {
    Comparison comparison(failing.program, createJit);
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

std::string writeReproducer(const FailingCase& failing, const std::string& title, const JitFactory& createJit,
                            bool interpreterEnds) {
    const auto& [program, initial] = failing;
    InstructionCase testCase{.title = title,
                             .targets = {program.target},
                             .source = std::string(uncheckedSource),
                             .setup = program.setup,
                             .given = initial.changesFrom(program.setup.blankState(initial.waveSize)),
                             .assembly = assemblyOf(program)};
    if (!interpreterEnds) return toText(testCase) + std::string(noReference);
    testCase.expect = interpret(program, initial).value().changesFrom(initial);
    return toText(testCase) + asComments("The JIT instead gives", [&] { return describeActual(failing, createJit); }) +
           asComments("The differ finds", [&] { return localise(failing, createJit); });
}

} // namespace wavelift::fuzz
