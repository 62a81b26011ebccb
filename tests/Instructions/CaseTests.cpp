// Runs every case in Cases/ on both engines, and checks that the cases cover the instruction set.
#include "../Common/Sanitized.hpp"
#include "Guest.hpp"

#include "Interpreter/Interpreter.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"
#include "RdnaDecoder/RdnaTable.hpp"
#include "Translation/Translation.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

namespace wavelift {
namespace {

struct FiledCase {
    std::filesystem::path file;
    InstructionCase testCase;

    friend void PrintTo(const FiledCase& filed, std::ostream* out) { *out << filed.testCase.title; }
};

const std::vector<FiledCase>& allCases() {
    static const std::vector<FiledCase> cases = [] {
        std::set<std::filesystem::path> files;
        for (const auto& entry : std::filesystem::directory_iterator(TEST_FOLDER "/Cases")) files.insert(entry.path());
        std::vector<FiledCase> found;
        for (const auto& file : files) {
            std::ostringstream text;
            text << std::ifstream(file).rdbuf();
            for (InstructionCase& testCase : parseCases(text.str(), file.string()))
                found.push_back({file, std::move(testCase)});
        }
        return found;
    }();
    return cases;
}

class Case : public testing::TestWithParam<std::tuple<TestEngine, FiledCase>> {};

void expectToPass(const FiledCase& filed, const CaseTarget& target, const TestEngine& engine) {
    if (const auto difference = checkCase(filed.testCase, target, engine.createFor(filed.testCase.setup)))
        ADD_FAILURE_AT(filed.file.c_str(), static_cast<int>(filed.testCase.line))
            << filed.testCase.title << " (" << target.name() << ", " << engine.name << ")\n"
            << *difference;
}

/// Under the sanitizers each case is compiled once: by the JITs in turn, and with its inputs in the code if it has any.
bool isLeftOut(const TestEngine& engine, const InstructionCase& testCase, bool hasInputsInTheCode) {
    if (!isSanitized || engine.name == "interpreter") return false;
    return engine.runsEveryTarget != (testCase.line % 2 == 0) || hasInputsInTheCode == testCase.setup.isLaunch();
}

TEST_P(Case, Passes) {
    const auto& [engine, filed] = GetParam();
    if (isLeftOut(engine, filed.testCase, false)) return;
    const std::span targets(filed.testCase.targets);
    for (const CaseTarget& target : engine.runsEveryTarget ? targets : targets.last(1))
        expectToPass(filed, target, engine);
}

/// Instructions that set again what `state` already holds: EXEC, SCC, and the given registers that are scalar or linear
/// in the lane number.
std::string restate(const CaseState& state) {
    std::string text = "s_mov_b64 exec, -1\n";
    for (u32 index = 0; index < RdnaWaveState::vectorCount; ++index) {
        const auto lanes = std::span(state.vectors).subspan(index * state.waveSize, state.waveSize);
        const u32 step = lanes[1] - lanes[0];
        const bool isLinear =
            std::ranges::adjacent_find(lanes, [&](u32 a, u32 b) { return b - a != step; }) == lanes.end();
        if (!isLinear || lanes[0] == CaseState::background) continue;
        text += fmt::format("v_mbcnt_lo_u32_b32 v{0}, -1, 0\nv_mbcnt_hi_u32_b32 v{0}, -1, v{0}\n"
                            "v_mul_lo_u32 v{0}, {1}, v{0}\nv_add_nc_u32 v{0}, {2}, v{0}\n",
                            index, step, lanes[0]);
    }
    for (u16 index = 0; index < ScalarIndex::count; ++index) {
        const bool isRegister = index <= ScalarIndex::m0 || index >= ScalarIndex::execLo;
        if (!isRegister || state.scalars[index] == CaseState::background) continue;
        text += fmt::format("s_mov_b32 {}, {}\n", CaseState::scalarName(index), state.scalars[index]);
    }
    return text + fmt::format("s_cmp_eq_u32 1, {}\n", state.scalars[CaseState::sccIndex]);
}

// A compiler cannot see the given state. Here it can, so its folding and its uniform and linear forms are what run.
TEST_P(Case, PassesWithInputsInTheCode) {
    auto [engine, filed] = GetParam();
    InstructionCase& testCase = filed.testCase;
    if (testCase.setup.isLaunch()) return; // it has no given registers
    if (isLeftOut(engine, testCase, true)) return;
    const CaseTarget target = testCase.targets[testCase.line % testCase.targets.size()];
    const std::string prelude = restate(testCase.initialState(target.waveSize));
    if (const auto fault = testCase.expectedState(target.waveSize).fault) {
        const size_t preludeBytes = assembleCase(prelude, target).size() - assembleCase("", target).size();
        testCase.expect.push_back(fmt::format("fault.pc={}", fault->pc + preludeBytes));
    }
    testCase.assembly.insert(0, prelude);
    expectToPass(filed, target, engine);
}

std::string caseName(const testing::TestParamInfo<Case::ParamType>& info) {
    const auto& [engine, filed] = info.param;
    return fmt::format("{}_{}_{}", engine.name, filed.file.stem().string(), filed.testCase.line);
}

INSTANTIATE_TEST_SUITE_P(, Case, testing::Combine(testing::ValuesIn(testEngines()), testing::ValuesIn(allCases())),
                         caseName);

void observeAllCases(const InstructionObserver& observer) {
    const auto createEngine = [&](const RdnaProgram& program, RdnaWaveHooks hooks) {
        return createInterpreter(program, std::move(hooks), observer);
    };
    for (const FiledCase& filed : allCases())
        for (const CaseTarget& target : filed.testCase.targets) checkCase(filed.testCase, target, createEngine);
}

std::vector<RdnaInstruction> operationsOf(const RdnaInstruction& instruction) {
    if (!instruction.isDual()) return {instruction};
    const auto halves = instruction.halves();
    return {halves.begin(), halves.end()};
}

TEST(Cases, RunEveryOpcodeThatBothEnginesImplement) {
    std::set<RdnaOpcode> run;
    observeAllCases({.before = [&](const Workgroup&, u32, const RdnaInstruction& instruction, const RdnaWaveState&) {
        for (const RdnaInstruction& operation : operationsOf(instruction)) run.insert(operation.opcode);
    }});

    std::set<RdnaOpcode> implemented;
    for (const RdnaTarget& target : allTargets())
        for (const RdnaRow* row : rowsOf(target))
            if (interpreterImplements(target, row->opcode) && translationImplements(target, row->opcode))
                implemented.insert(row->opcode);
    ASSERT_FALSE(implemented.empty());
    for (const RdnaOpcode opcode : implemented)
        if (!run.contains(opcode)) ADD_FAILURE() << opcodeName(opcode) << " has no case";
}

/// The scalar opcodes that change EXEC do not list it; swaps and relative moves write more than their destination.
bool mayWrite(const RdnaInstruction& instruction, RdnaOperandKind kind, u32 index) {
    for (const RdnaInstruction& operation : operationsOf(instruction)) {
        const auto named = [&](std::string_view part) {
            return opcodeName(operation.opcode).find(part) != std::string_view::npos;
        };
        const bool isExec = kind == RdnaOperandKind::Scalar && index >= ScalarIndex::execLo;
        if ((isExec && (named("exec_b") || named("subvector"))) || named("movrel") || named("_swap")) return true;
        // Ray tests and stacks write some of their address back.
        if (named("bvh_stack") && kind == RdnaOperandKind::Vector && index == operation.memory.address.index)
            return true;
        for (const auto [first, dwords] : operation.image.addresses)
            if (named("intersect_ray") && kind == RdnaOperandKind::Vector && index - first < dwords) return true;
        for (const RdnaOperand& dst : operation.dst)
            if (dst.kind == kind && index - dst.index < dst.dwords) return true;
    }
    return false;
}

TEST(Cases, WriteOnlyTheRegistersThatTheDecoderDeclares) {
    const auto old = std::make_unique<RdnaWaveState>();
    const auto before = [&](const Workgroup&, u32, const RdnaInstruction&, const RdnaWaveState& state) {
        *old = state;
    };
    const auto after = [&](const Workgroup&, u32, const RdnaInstruction& instruction, const RdnaWaveState& state) {
        for (u32 index = 0; index < RdnaWaveState::scalarCount; ++index)
            if (state.scalars[index] != old->scalars[index] && !mayWrite(instruction, RdnaOperandKind::Scalar, index))
                ADD_FAILURE() << toText(instruction) << " wrote scalar register " << index;
        for (u32 index = 0; index < state.vectors.size(); ++index)
            if (state.vectors[index] != old->vectors[index] && !mayWrite(instruction, RdnaOperandKind::Vector, index))
                ADD_FAILURE() << toText(instruction) << " wrote v" << index;
    };
    observeAllCases({before, after});
}

} // namespace
} // namespace wavelift
