// Arbitrary bytes: the decoder and the printer survive them, and what decodes is safe for an engine to index with.
#include "RandomFields.hpp"
#include "RdnaDecoder/RdnaDecoder.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace wavelift {
namespace {

bool isInBounds(const RdnaOperand& operand, unsigned vgprs) {
    constexpr unsigned unusedScalarIndex = 125;
    const unsigned end = operand.index + operand.dwords;
    if (operand.isVector()) return operand.dwords != 0 && end <= vgprs;
    if (!operand.isScalar()) return true;
    return operand.dwords != 0 && end <= ScalarIndex::count &&
           (operand.index > unusedScalarIndex || end <= unusedScalarIndex);
}

bool isInBounds(const RdnaInstruction& instruction) {
    const RdnaMemory& memory = instruction.memory;
    const auto all = [&](const auto& operands) {
        return std::ranges::all_of(operands, [&](const RdnaOperand& operand) {
            return isInBounds(operand, maxVgprs(instruction.generation));
        });
    };
    return all(instruction.dst) && all(instruction.src) && all(instruction.dual.src) &&
           all(std::array{memory.address, memory.data, memory.data2, memory.base, memory.scalarOffset,
                          instruction.image.sampler, instruction.dual.dst}) &&
           std::ranges::all_of(instruction.image.addresses,
                               [](const auto& part) { return part.index + part.dwords <= rdnaVgprCount; });
}

class Robustness : public testing::TestWithParam<const char*> {
protected:
    RdnaTarget target = targetNamed(GetParam());
    std::mt19937 random{target.elfMach};
};

TEST_P(Robustness, AMillionRandomWords) {
    constexpr size_t words = 1'000'000;
    std::vector<u8> bytes(4 * words);
    std::ranges::generate(bytes, std::ref(random));
    size_t valid = 0;
    for (size_t pc = 0; pc < bytes.size(); pc += 4) {
        const RdnaDecodeResult result =
            decode(target, pc % 8 == 0 || !target.hasWave64() ? 32 : 64, std::span(bytes).subspan(pc), pc);
        if (!result.ok()) continue;
        ++valid;
        const std::string text = toText(result.instruction);
        ASSERT_TRUE(text.starts_with(result.instruction.mnemonic())) << text;
        ASSERT_TRUE(isInBounds(result.instruction)) << text;
        ASSERT_LE(result.instruction.nextPc(), bytes.size()) << text;
    }
    EXPECT_GT(valid, words / 4);
}

/// Random words seldom reach the long encodings, so these start from each row.
TEST_P(Robustness, FlippedBitsInEveryRow) {
    for (const RdnaRow* row : rowsOf(target))
        for (unsigned attempt = 0; attempt < 16; ++attempt) {
            std::vector<u8> bytes = randomInstruction(target, 32, *row, RdnaForm::Plain, random);
            for (unsigned flip = 0; flip < 4; ++flip) bytes[random() % bytes.size()] ^= 1 << random() % 8;
            const RdnaDecodeResult result = decode(target, 32, bytes, 0);
            if (result.ok()) {
                ASSERT_TRUE(isInBounds(result.instruction)) << toText(result.instruction);
                ASSERT_LE(result.instruction.length, bytes.size()) << toText(result.instruction);
            }
        }
}

TEST_P(Robustness, EveryPrefixOfAnInstructionIsTruncated) {
    for (const RdnaRow* row : rowsOf(target))
        for (const RdnaForm form : {RdnaForm::Plain, RdnaForm::Dpp16, RdnaForm::Dpp8, RdnaForm::Sdwa}) {
            if (!row->allows(form)) continue;
            const std::vector<u8> bytes = randomInstruction(target, 32, *row, form, random);
            for (size_t size = 0; size < bytes.size(); ++size)
                ASSERT_EQ(decode(target, 32, std::span(bytes).first(size), 0).status, RdnaDecodeStatus::Truncated)
                    << row->mnemonic() << " cut to " << size;
        }
}

INSTANTIATE_TEST_SUITE_P(EachGeneration, Robustness,
                         testing::Values("gfx1013", "gfx1030", "gfx1150", "gfx1200", "gfx1250"),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace wavelift
