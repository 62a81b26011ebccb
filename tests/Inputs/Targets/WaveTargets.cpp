#include "WaveTargets.hpp"

#include "Runtime/Dispatcher.hpp"
#include "Support/Error.hpp"
#include "WaveAbi/Launch.hpp"
#include "WaveDecoder/Text.hpp"
#include "WaveInterpreter/Interpreter.hpp"

namespace wavelift::wave {
namespace {

/// A name may hold anything, and a call's target depends on where the kernel lies, so neither is compared.
void checkDisassembly(Program program) {
    program.declared.name = "kernel";
    const std::string text = disassemble(program);
    try {
        const Program again = loadPrograms(writeContainer(assemble(text, program.encoding)), program.encoding).at(0);
        const auto isSame = [](const Instruction& a, const Instruction& b) {
            return a.opcode == b.opcode && a.partner == b.partner;
        };
        if (std::ranges::equal(again.instructions, program.instructions, isSame) &&
            (again.code == program.code || program.entryPc() != 0))
            return;
    } catch (const Error& error) {
        throw std::logic_error(text + "does not assemble: " + error.what());
    }
    throw std::logic_error(text + "assembles to other code");
}

/// One whole wave and part of another.
void interpretBriefly(const Program& program) {
    std::array<u32, 256> words{};
    for (u32 index = 0; index < words.size(); ++index) words[index] = index * index % sizeof words;
    AddressSpace space;
    space.map({0, sizeof words, reinterpret_cast<u8*>(words.data()), true});
    const Dim3 size{program.laneCount + 3, 1, 1};
    const KernelDispatch dispatch(program, {.globalSize = size, .groupSize = size});
    runDispatch(space, *createInterpreter(program), dispatch.get(), {.timeout = std::chrono::milliseconds(2)});
}

void tryFile(std::span<const u8> file, std::optional<Encoding> encoding, u32 laneCount) {
    for (const Program& program : loadPrograms(file, encoding, laneCount)) {
        checkDisassembly(program);
        interpretBriefly(program);
    }
}

u32 laneCountFor(std::span<const u8> input) { return 8 << input.size() % 4; }

} // namespace

void tryContainer(std::span<const u8> input) { tryFile(input, std::nullopt, laneCountFor(input)); }

void tryAssembly(std::span<const u8> input) {
    const Encoding encoding = input.size() / 4 % 2 == 0 ? Encoding::Wide : Encoding::Narrow;
    const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
    tryFile(writeContainer(assemble(text, encoding)), encoding, laneCountFor(input));
}

} // namespace wavelift::wave
