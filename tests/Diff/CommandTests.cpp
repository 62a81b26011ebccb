// What `wavelift diff` prints on a mismatch. The JIT gets the stored saxpy with its multiply-add made a multiplication.
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "Tools/Cli/Client.hpp"
#include "Tools/Cli/Diff.hpp"

#include <gmock/gmock.h>

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

namespace wavelift::cli {
namespace {

using testing::HasSubstr;

class Command : public testing::Test {
protected:
    std::string mismatchOf(const std::string& path, bool asJson) {
        const auto createJit = [this](RdnaProgram program, const RdnaWaveHooks& hooks, const JitOptions& options) {
            if (code.empty()) change(program);
            program.code = code;
            return createJitEngine(compiler, program, hooks, options);
        };
        testing::internal::CaptureStdout();
        const ExitStatus status = diffUsing({.files = {path}, .json = asJson}, {createJit});
        std::string output = testing::internal::GetCapturedStdout();
        EXPECT_EQ(status, Mismatch);
        return output;
    }

    void change(const RdnaProgram& program) {
        for (pc = program.entryPc;;) {
            const RdnaInstruction inst = decode(program.target, 32, program.code.subspan(pc), pc).instruction;
            if (inst.opcode == RdnaOpcode::V_FMAC_F32) break;
            pc = inst.nextPc();
        }
        // A VOP2 opcode is bits 30 to 25, and v_mul_f32 is number 8 (RDNA3 manual, 15.3.1).
        code.assign(program.code.begin(), program.code.end());
        code[pc + 3] = (code[pc + 3] & 1) | 8 << 1;
    }

    const std::string folder = TEST_FOLDER "/../Cli/recordings";
    const std::shared_ptr<HostCompiler> compiler = createHostCompiler();
    std::vector<u8> code;
    u64 pc = 0;
};

// x[i] = i, y[i] = 1 and a = 2, for 100 elements.
TEST_F(Command, SpeaksOfTheKernelAndItsArguments) {
    const std::string text = mismatchOf(folder + "/version1.wlrec", false);
    EXPECT_THAT(text, HasSubstr("argument 4 (float*): 100 of 100 elements differ, first [0]\n"
                                "  interp: 0x3f800000 (1)\n"
                                "  jit:    0x00000000 (0)\n"));
    EXPECT_THAT(text, testing::ContainsRegex("first diverging instruction: saxpy\\+0x[0-9a-f]+: v_fmac_f32"));
    EXPECT_THAT(text, HasSubstr("= 0x40000000 (2)\n"));
}

TEST_F(Command, GivesTheSameAsJson) {
    json::Value parsed = llvm::cantFail(json::parse(mismatchOf(folder + "/version1.wlrec", true)));
    const json::Object& report = *parsed.getAsObject();
    EXPECT_EQ(report.getBoolean("identical"), false);
    EXPECT_EQ(report.getArray("differences")->front().getAsObject()->getInteger("argument"), 4);
    EXPECT_EQ(report.getObject("divergence")->getInteger("pc"), pc);
    EXPECT_EQ(report.getObject("divergence")->getArray("results")->front().getAsObject()->getInteger("interp"),
              0x3f800000);
}

TEST_F(Command, CountsMismatchesInAFolder) {
    const std::string text = mismatchOf(folder, false);
    EXPECT_THAT(text, HasSubstr("version1.wlrec: the engines differ\n"));
    EXPECT_THAT(text, testing::EndsWith("1 recording: 1 differ\n"));
}

// The recordings sort as crashing, damaged and good.
TEST_F(Command, KeepsTheOtherResultsOfAFolderAfterACrashOrDamage) {
    namespace fs = std::filesystem;
    const fs::path own = fmt::format("{}wavelift-folder-{}", testing::TempDir(), getpid());
    fs::create_directory(own);
    for (const char* name : {"a.wlrec", "b.wlrec", "c.wlrec"}) fs::copy(folder + "/version1.wlrec", own / name);
    fs::resize_file(own / "b.wlrec", fs::file_size(own / "b.wlrec") / 2);
    std::ofstream(own / "armed").put(0);
    const auto crashOnce = [&](const RdnaProgram& program, const RdnaWaveHooks& hooks, const JitOptions& options) {
        if (fs::remove(own / "armed")) std::raise(SIGKILL);
        return createJitEngine(compiler, program, hooks, options);
    };
    testing::internal::CaptureStdout();
    EXPECT_EQ(diffUsing({.files = {own}}, {crashOnce}), BadInput);
    EXPECT_THAT(testing::internal::GetCapturedStdout(),
                AllOf(HasSubstr("a.wlrec: the comparison crashed: Killed"),
                      testing::ContainsRegex("b.wlrec: .*damaged"),
                      testing::EndsWith("3 recordings: 1 identical, 2 could not be compared\n")));
    fs::remove_all(own);
}

} // namespace
} // namespace wavelift::cli
