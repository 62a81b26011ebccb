// The accuracy of fsin, fcos, fexp2 and flog2 on both engines, against the C library's double functions.
#include "Harness.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace wavelift::wave::test {
namespace {

std::vector<float> sampleInputs() {
    // The floats that come nearest to a multiple of pi/2 for their size, and those around a change of method.
    std::vector<float> inputs{0x1.f37c8ap+95F, 0x1.47d0fep+34F, 0x1.f9cbe2p+7F,   0x1.f37c8ap+96F,  0x1.47d0fep+35F,
                              0x1.fffffep+39F, 0x1p40F,         0x1.fffffep+127F, 0x1.fffffcp-127F, 0x1p-126F};
    constexpr u32 count = 1 << 16, spread = 0x9e3779b9;
    for (u32 index = 0; inputs.size() < count; ++index) {
        inputs.push_back(std::bit_cast<float>(index * spread));
        inputs.push_back(std::ldexp(static_cast<float>(static_cast<i32>(index * spread)), -23)); // up to 256
    }
    return inputs;
}

std::vector<u32> resultsOf(EngineChoice choice, const std::string& mnemonic, std::vector<float> inputs) {
    const Program program = programOf("mov r0, sr_workgroup_id_x\nmov r1, sr_thread_id_x\nmov_imm r2, 256\n"
                                      "imad r0, r0, r2, r1\nmov_imm r2, 4\nimul r0, r0, r2\ndevice_load_u32 r1, r0\n" +
                                      mnemonic + " r1, r1\ndevice_store_u32 r0, r1");
    AddressSpace space;
    space.map({0, 4 * inputs.size(), reinterpret_cast<u8*>(inputs.data()), true});
    const KernelDispatch dispatch(program,
                                  {.globalSize = {static_cast<u32>(inputs.size()), 1, 1}, .groupSize = {256, 1, 1}});
    EXPECT_FALSE(runDispatch(space, *createEngine(choice, program), dispatch.get()));
    std::vector<u32> results(inputs.size());
    std::ranges::transform(inputs, results.begin(), [](float result) { return std::bit_cast<u32>(result); });
    return results;
}

void check(const std::string& mnemonic, double (*reference)(double)) {
    const std::vector<float> inputs = sampleInputs();
    const std::vector<u32> results = resultsOf(EngineChoice::Interpreter, mnemonic, inputs);
    for (size_t index = 0; index < inputs.size(); ++index) {
        const double exact = reference(inputs[index]);
        const auto result = std::bit_cast<float>(results[index]), rounded = static_cast<float>(exact);
        const double ulp = std::ldexp(1.0, std::clamp(std::ilogb(exact), -126, 127) - 23);
        const bool isRight =
            std::isnan(exact) ? std::isnan(result) : result == rounded || std::abs(result - exact) <= ulp;
        ASSERT_TRUE(isRight) << std::hexfloat << inputs[index] << " gives " << result << ", not " << exact;
    }
    EXPECT_TRUE(resultsOf(EngineChoice::Jit, mnemonic, inputs) == results);
}

TEST(WaveTranscendentals, SinIsWithinOneUlp) {
    check("fsin", [](double x) { return std::sin(x); });
}
TEST(WaveTranscendentals, CosIsWithinOneUlp) {
    check("fcos", [](double x) { return std::cos(x); });
}
TEST(WaveTranscendentals, Exp2IsWithinOneUlp) {
    check("fexp2", [](double x) { return std::exp2(x); });
}
TEST(WaveTranscendentals, Log2IsWithinOneUlp) {
    check("flog2", [](double x) { return std::log2(x); });
}

} // namespace
} // namespace wavelift::wave::test
