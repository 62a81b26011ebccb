// Every row of every instruction set, in every form and with random fields, against LLVM's disassembler.
#include "LlvmMc.hpp"
#include "RandomFields.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

namespace wavelift {
namespace {

struct Case {
    const RdnaRow* row;
    RdnaForm form;
    Bytes bytes;
    std::string ours;
    std::string theirs;
};

std::string hex(const Bytes& bytes) {
    std::string text;
    for (const u8 byte : bytes) text += fmt::format("{:#04x} ", byte);
    return text;
}

/// LLVM shows the first half of a VOP3PX2 on its own if it rejects the second.
bool isFragment(const std::string& text) { return text.starts_with("v_wmma_ld_scale"); }

/// LLVM takes the bytes as exactly one instruction, and has no remark to make on it.
bool isValid(const std::string& text) {
    return !text.empty() && !isFragment(text) && text.find_first_of("\n*;") == std::string::npos &&
           text.find("invalid") == std::string::npos;
}

std::string mnemonicIn(const std::string& text) { return text.substr(0, text.find(' ')); }

class Agreement : public testing::TestWithParam<std::tuple<const char*, unsigned>> {
protected:
    static constexpr unsigned casesPerRound = 16;
    static constexpr unsigned maxRounds = 12;

    RdnaTarget target = targetNamed(std::get<0>(GetParam()));
    unsigned waveSize = std::get<1>(GetParam());
    LlvmMc llvm{target, waveSize};
    std::mt19937 random{target.elfMach * waveSize};
    std::set<std::pair<const RdnaRow*, RdnaForm>> unconfirmed;

    /// New cases for what is still unconfirmed; only those that LLVM finds valid.
    std::vector<Case> drawCases() {
        std::vector<Case> cases;
        std::vector<Bytes> inputs;
        for (const auto& [row, form] : unconfirmed)
            for (unsigned index = 0; index < casesPerRound; ++index) {
                inputs.push_back(randomInstruction(target, waveSize, *row, form, random));
                cases.push_back({row, form, inputs.back()});
            }
        const std::vector<std::string> texts = llvm.disassemble(inputs);
        for (size_t index = 0; index < cases.size(); ++index) cases[index].theirs = texts[index];
        std::erase_if(cases, [](const Case& each) { return !isValid(each.theirs); });
        return cases;
    }

    /// Two texts that differ must be spellings of one instruction, which the assembler decides. A case confirms its
    /// row only if our text also assembles; many random ones break a rule, such as the limit on scalar sources.
    void compare(std::vector<Case> cases) {
        std::vector<std::string> lines;
        for (Case& each : cases) {
            const RdnaDecodeResult result = decode(target, waveSize, each.bytes, 0);
            each.ours = result.ok() ? toText(result.instruction) : std::string(describe(result.status));
            if (result.ok()) {
                EXPECT_EQ(result.instruction.length, each.bytes.size()) << each.theirs;
                EXPECT_EQ(mnemonicIn(each.ours), mnemonicIn(each.theirs));
            }
            lines.insert(lines.end(), {each.ours, each.ours == each.theirs ? "" : each.theirs});
        }
        const std::vector<Bytes> assembled = llvm.assemble(lines);
        for (size_t index = 0; index < cases.size(); ++index) {
            const Case& each = cases[index];
            const Bytes& ours = assembled[2 * index];
            const Bytes& theirs = assembled[2 * index + 1];
            if (!ours.empty() && (each.ours == each.theirs || ours == each.bytes || ours == theirs))
                unconfirmed.erase({each.row, each.form});
            else if (!theirs.empty())
                ADD_FAILURE() << hex(each.bytes) << "\n  ours:   " << each.ours << "\n  LLVM's: " << each.theirs;
        }
    }
};

TEST_P(Agreement, OnLengthMnemonicAndOperands) {
    for (const RdnaRow* row : rowsOf(target))
        for (const RdnaForm form : {RdnaForm::Plain, RdnaForm::Dpp16, RdnaForm::Dpp8, RdnaForm::Sdwa})
            if (row->allows(form) && (waveSize == 32 || row->encoding != RdnaEncoding::Vopd))
                unconfirmed.emplace(row, form);
    ASSERT_GT(unconfirmed.size(), 1000U);
    for (unsigned round = 0; round < maxRounds && !unconfirmed.empty(); ++round) compare(drawCases());
    for (const auto& [row, form] : unconfirmed)
        ADD_FAILURE() << "no case agreed for " << row->mnemonic() << " in form " << static_cast<int>(form);
}

/// Other rows of the encoding lend their operands to every code that the table lacks.
TEST_P(Agreement, OnWhichOpcodesDoNotExist) {
    const std::vector<const RdnaRow*> rows = rowsOf(target);
    std::map<RdnaEncoding, std::vector<const RdnaRow*>> byEncoding;
    for (const RdnaRow* row : rows)
        if (!isDualEncoding(row->encoding)) byEncoding[row->encoding].push_back(row);

    std::vector<Bytes> inputs;
    for (const auto& [encoding, known] : byEncoding) {
        const unsigned bits = std::max(fieldBits(target, encoding, RdnaForm::Plain, RdnaField::Op),
                                       fieldBits(target, encoding, RdnaForm::Plain, RdnaField::OpHigh));
        for (unsigned code = 0; code < 1U << bits; ++code) {
            if (std::ranges::count(known, code, &RdnaRow::code) != 0) continue;
            for (unsigned attempt = 0; attempt < casesPerRound; ++attempt) {
                RdnaRow absent = *known[random() % known.size()];
                absent.code = code;
                Bytes bytes = randomInstruction(target, waveSize, absent, RdnaForm::Plain, random);
                if (decode(target, waveSize, bytes, 0).status == RdnaDecodeStatus::UnknownOpcode)
                    inputs.push_back(std::move(bytes));
            }
        }
    }
    ASSERT_GT(inputs.size(), 1000U);
    const std::vector<std::string> texts = llvm.disassemble(inputs);
    for (size_t index = 0; index < inputs.size(); ++index) {
        const bool isGfx9Encoding = texts[index].starts_with("v_fma_mix"); // which LLVM tries on later targets too
        EXPECT_TRUE(texts[index].empty() || isGfx9Encoding || isFragment(texts[index]))
            << hex(inputs[index]) << texts[index];
    }
}

std::string nameOf(const testing::TestParamInfo<Agreement::ParamType>& info) {
    return fmt::format("{}_wave{}", std::get<0>(info.param), std::get<1>(info.param));
}

/// The first target of each, in each wave size that it has.
std::vector<Agreement::ParamType> instructionSets() {
    std::vector<Agreement::ParamType> chosen;
    std::set<u8> seen;
    for (const RdnaTarget& target : allTargets()) {
        if (!seen.insert(target.instructionSet).second) continue;
        chosen.emplace_back(target.name.data(), 32);
        if (target.hasWave64()) chosen.emplace_back(target.name.data(), 64);
    }
    return chosen;
}

INSTANTIATE_TEST_SUITE_P(EachInstructionSet, Agreement, testing::ValuesIn(instructionSets()), nameOf);

} // namespace
} // namespace wavelift
