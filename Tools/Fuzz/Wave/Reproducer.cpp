#include "Fuzz/Wave/Reproducer.hpp"

#include "Api/Recording.hpp"
#include "Api/WaveKernel.hpp"
#include "Diff/DiffText.hpp"
#include "Fuzz/Remarks.hpp"
#include "WaveDecoder/Text.hpp"

#include <fmt/core.h>

namespace wavelift::wave::fuzzing {
namespace {

std::string describeLaunch(const FailingCase& failing) {
    const Setup& setup = failing.program.setup;
    std::string text = fmt::format("; {}, {} lanes, a grid of {}x{}x{}\n", targetName(setup.encoding), setup.laneCount,
                                   setup.grid[0], setup.grid[1], setup.grid[2]);
    for (u32 reg = 0; const u32 value : failing.input.arguments) {
        if (value != 0) text += fmt::format("; r{} starts as {:#x}\n", reg, value);
        ++reg;
    }
    if (setup.cutInterval != 0)
        text += fmt::format("; It needs a cut interval of {}, which a recording does not hold.\n", setup.cutInterval);
    if (setup.handOver != 0)
        text += fmt::format("; It needs a move to the JIT after round {}, which a recording does not hold.\n",
                            setup.handOver);
    return text;
}

std::string localise(const FailingCase& failing, const WaveJitFactory& createJit) {
    Machine machine(failing.program);
    const KernelDispatch dispatch(machine.program, machine.load(failing.input));
    const WaveDiffGuest guest(machine.program, jitFor(machine.setup, createJit));
    const DiffReport report = diffEngines({machine.space, guest, dispatch.get()});
    const std::string text = report.differs ? describe(report, guest) : "no difference";
    // The rounds that the interpreter runs before a move cannot be watched.
    return machine.setup.handOver == 0 ? text : text.substr(0, text.find("\n\n"));
}

void record(const FailingCase& failing, const std::string& path) {
    Machine machine(failing.program);
    const Launch launch = machine.load(failing.input);
    Context context;
    saveRecording(WaveKernel(context, machine.program),
                  {.globalSize = launch.globalSize, .groupSize = launch.groupSize, .arguments = launch.arguments}, path,
                  &machine.space);
}

} // namespace

fuzz::Reproducer writeReproducer(const FailingCase& failing, const std::string& title, const WaveJitFactory& createJit,
                                 bool interpreterEnds) {
    const Program program = failing.program.link();
    const std::string remarks = interpreterEnds
                                    ? fuzz::asComments("The differ finds", [&] { return localise(failing, createJit); })
                                    : std::string(fuzz::noReference);
    return {.instructions = static_cast<u32>(program.instructions.size()),
            .text = fmt::format("; {}\n{}{}{}", title, describeLaunch(failing), disassemble(program), remarks),
            .extension = ".wave",
            .record = std::bind_front(record, failing)};
}

} // namespace wavelift::wave::fuzzing
