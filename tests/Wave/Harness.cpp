#include "Harness.hpp"

#include "Api/JitEngine.hpp"
#include "WaveInterpreter/Interpreter.hpp"

namespace wavelift::wave::test {

std::unique_ptr<Engine> createEngine(EngineChoice choice, const Program& program, const Hooks& hooks) {
    if (choice == EngineChoice::Interpreter) return createInterpreter(program, hooks);
    static const auto usual = createHostCompiler(), forAvx2 = createHostCompiler(/*limitToAvx2=*/true);
    return createJitEngine(choice == EngineChoice::Jit ? usual : forAvx2, program, hooks, {.verify = true});
}

std::vector<u8> fileOf(const std::string& body, Encoding encoding) {
    const std::string text = ".kernel test\n" + body + (body.ends_with(".end\n") ? "" : "\nhalt\n.end\n");
    return writeContainer(assemble(text, encoding));
}

Program programOf(const std::string& body, Encoding encoding, u32 laneCount) {
    return loadPrograms(fileOf(body, encoding), std::nullopt, laneCount).back();
}

Memory::Memory() {
    auto* const host = reinterpret_cast<u8*>(words.data());
    for (u32 base = 0; base < sizeof words; base += regionBytes)
        space.map({base, regionBytes, host + base, base < 2 * regionBytes});
    space.map({(u64{1} << 32) - across.size() / 2, across.size(), across.data(), true});
}

} // namespace wavelift::wave::test
