// The differ and the fuzzer on WAVE, against a JIT that is handed changed code, which stands in for a bug.
#include "../Common/Sanitized.hpp"
#include "Api/Module.hpp"
#include "Diff/DiffText.hpp"
#include "Diff/EveryDispatch.hpp"
#include "Fuzz/Campaign.hpp"
#include "Fuzz/Wave/Comparison.hpp"
#include "Fuzz/Wave/Generator.hpp"
#include "Fuzz/Wave/WaveSubject.hpp"
#include "Tools/Cli/Diff.hpp"
#include "WaveDecoder/Text.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <list>

namespace wavelift::wave {
namespace {

using testing::HasSubstr;

class WaveDiffer : public testing::Test {
protected:
    /// r1 is the thread's number in the grid, and r2 is four times that.
    static Program programOf(std::string_view body, std::string_view filler) {
        const std::string text = fmt::format(".kernel k\n.workgroup_size 32, 1, 1\nmov r1, sr_workgroup_id_x\n"
                                             "mov_imm r2, 32\nmov r3, sr_thread_id_x\nimad r1, r1, r2, r3\n"
                                             "mov_imm r2, 4\nimul r2, r1, r2\n{}\nhalt\n.end\n",
                                             fmt::format(fmt::runtime(body), filler));
        return loadPrograms(writeContainer(assemble(text, Encoding::Wide)), Encoding::Wide, 16).at(0);
    }

    static WaveJitFactory compiling(const Program& changed) {
        return [&changed](const Program&, const Hooks& hooks, const JitOptions& options) {
            return createJitEngine(compiler, changed, hooks, options);
        };
    }

    /// `body` has one "{}", which each engine gets its own text for.
    std::string diff(std::string_view body, std::string_view right, std::string_view wrong) {
        const Program good = programOf(body, right), bad = programOf(body, wrong);
        const WaveDiffGuest guest(good, compiling(bad));
        const KernelDispatch dispatch(good, {.globalSize = {128, 1, 1}});
        return describe(diffEngines({context.space, guest, dispatch.get()}), guest);
    }

    void SetUp() override { context.space.map({0, sizeof memory, reinterpret_cast<u8*>(memory.data()), true}); }

    static inline const std::shared_ptr<HostCompiler> compiler = createHostCompiler();
    std::array<u32, 128> memory{};
    Context context;
};

// The two first give other results for thread 85 = 2 * 32 + 16 + 5.
TEST_F(WaveDiffer, NamesTheWorkgroupWaveLaneAndValues) {
    const std::string text = diff("mov_imm r4, 84\n{}\ndevice_store_u32 r2, r5", "imin r5, r1, r4", "imin r5, r1, r1");
    EXPECT_THAT(text, HasSubstr("43 of 128 elements differ, first [85]"));
    EXPECT_THAT(text, HasSubstr("imin r5, r1, r4\n  workgroup (2,0,0), wave 1, lane 5, execution 1, active 0xffff\n"));
    EXPECT_THAT(text, HasSubstr("  r5, lane 5\n    interp: 0x00000054 (84"));
}

TEST_F(WaveDiffer, BlamesWhatSteersTheWrongLanes) {
    constexpr std::string_view body =
        "mov_imm r4, 3\nicmp_lt p1, r3, r4\nicmp_le p2, r3, r4\n{}\ndevice_store_u32 r2, r4\nendif";
    EXPECT_THAT(
        diff(body, "if p1", "if p2"),
        AllOf(HasSubstr(": if p1\n"), HasSubstr("  active, lane 3\n    interp: 0x0007 (7)\n    jit:    0x000f")));
    EXPECT_THAT(diff(body, "if p1", "if p3"), AllOf(HasSubstr(": if p1\n"), HasSubstr("  next pc\n")));
}

TEST_F(WaveDiffer, ComparesPredicatesAndLocalMemoryThatNothingReads) {
    EXPECT_THAT(diff("{}", "icmp_lt p3, r1, r2", "icmp_le p3, r1, r2"), HasSubstr("  p3, lane 0\n"));
    EXPECT_THAT(diff("{}", "local_store_u32 r2, r1", "local_store_u32 r2, r2"), HasSubstr("local memory offset 0x4"));
}

TEST_F(WaveDiffer, ALiveDispatchThatDiffersIsRecordedForTheCommand) {
    constexpr std::string_view body = "mov_imm r4, {}\ndevice_store_u32 r2, r4";
    const Program bad = programOf(body, "2");
    const Module module = Module::of(context, std::vector{programOf(body, "1")});
    const std::string folder = fmt::format("{}wavelift-wave-{}", testing::TempDir(), getpid());
    std::filesystem::create_directory(folder);
    diffEveryDispatch(context, {.record_folder = folder.c_str()}, {.forWave = compiling(bad)});
    EXPECT_THAT([&] { module.guestKernel(0).dispatch({}, EngineKind::Jit); },
                testing::ThrowsMessage<EngineMismatch>(AllOf(HasSubstr("mov_imm r4, 1"), HasSubstr("recorded as"))));
    EXPECT_EQ(memory[0], 1);

    testing::internal::CaptureStdout();
    EXPECT_EQ(cli::diffUsing({.files = {folder}}, {.forWave = compiling(bad)}), cli::Mismatch);
    EXPECT_THAT(testing::internal::GetCapturedStdout(),
                testing::ContainsRegex("first diverging instruction: k\\+0x[0-9a-f]+: mov_imm r4, 1"));
    std::filesystem::remove_all(folder);
}

// Each program gets one more instruction, which is wrong on the JIT. All that comes before it is watched, and is right.
TEST_F(WaveDiffer, WatchingClearsRandomPrograms) {
    using namespace fuzzing;
    constexpr u32 count = sampled(12);
    const fuzz::ValuePool pool(0);
    u32 found = 0;
    for (u32 number = 0; number < count; ++number) {
        RandomProgram source = generateProgram(Encoding::Wide, 0, number);
        source.setup.grid = {1, 1, 1};
        source.statements.push_back({{.opcode = Opcode::MovImm, .immediate = 1}});
        Machine machine(source);
        source.statements.back().instruction.immediate = 2;
        const Program changed = source.link();
        Input input;
        chooseInput(input, source, pool, {number});
        const KernelDispatch dispatch(machine.program, machine.load(input));
        const WaveDiffGuest guest(machine.program, compiling(changed));
        const DiffReport report = diffEngines({machine.space, guest, dispatch.get()});
        if (report.agrees()) continue; // every lane ends earlier
        ++found;
        EXPECT_EQ(report.divergence.value().pc, changed.instructions[machine.places.back().value()].pc)
            << disassemble(changed) << describe(report, guest);
    }
    EXPECT_GT(found, count / 2);
}

TEST_F(WaveDiffer, TheEvaluatorAgreesOnRandomPrograms) {
    const auto evaluate = [](const Program& program, const Hooks& hooks, const JitOptions&) {
        return createIrEvaluator(program, hooks);
    };
    const fuzz::CampaignResult result =
        fuzz::runCampaign(*fuzz::waveSubject(Encoding::Wide, 0, evaluate),
                          {.cases = sampled(6) * fuzz::statesPerProgram,
                           .onFailure = [](const auto& failure) { ADD_FAILURE() << failure.reproducer.text; }});
    EXPECT_EQ(result.totals.programs, sampled(6));
}

fuzz::Reproducer firstFailure(const WaveJitFactory& createJit) {
    fuzz::Reproducer first;
    const fuzz::CampaignOptions options{.cases = 100 * fuzz::statesPerProgram,
                                        .onFailure = [&](const auto& failure) { first = failure.reproducer; }};
    EXPECT_EQ(runCampaign(*fuzz::waveSubject(Encoding::Narrow, 0, createJit), options).totals.mismatches, 1);
    return first;
}

// The wrong engine is the interpreter, so that shrinking compiles nothing.
TEST_F(WaveDiffer, TheFuzzerShrinksAWrongMaskToARecordingThatReplays) {
    const auto breaking =
        [kept = std::make_shared<std::list<Program>>()](const Program& program, const Hooks& hooks,
                                                        const JitOptions& options) -> std::unique_ptr<Engine> {
        Program& changed = kept->emplace_back(program);
        for (Instruction& instruction : changed.instructions)
            if (instruction.opcode == Opcode::Continue) instruction.opcode = Opcode::Break;
        if (options.waveWatch) return createJitEngine(compiler, changed, hooks, options);
        return createInterpreter(changed, hooks);
    };
    const fuzz::Reproducer failure = firstFailure(breaking);
    EXPECT_LE(failure.instructions, 16) << failure.text;
    EXPECT_THAT(failure.text, AllOf(HasSubstr("continue p"), HasSubstr("; > first diverging instruction")));
    EXPECT_NO_THROW(assemble(failure.text, Encoding::Narrow));

    const std::string path = fmt::format("{}wavelift-wave-{}.wlrec", testing::TempDir(), getpid());
    failure.record(path);
    testing::internal::CaptureStdout();
    EXPECT_EQ(cli::diffUsing({.files = {path}}, {.forWave = breaking}), cli::Mismatch);
    EXPECT_EQ(cli::diffUsing({.files = {path}}, {}), cli::Success);
    testing::internal::GetCapturedStdout();
    std::filesystem::remove(path);
}

TEST_F(WaveDiffer, TheFuzzerSurvivesAndShrinksACrash) {
    const fuzz::Reproducer failure = firstFailure([](const Program& program, const Hooks& hooks, const JitOptions&) {
        if (std::ranges::count(program.instructions, Opcode::Imad, &Instruction::opcode) != 0) std::raise(SIGKILL);
        return createInterpreter(program, hooks);
    });
    EXPECT_EQ(failure.instructions, 2) << failure.text; // with the last `halt`
    EXPECT_THAT(failure.text, AllOf(HasSubstr("imad"), HasSubstr("Killed")));
}

} // namespace
} // namespace wavelift::wave
