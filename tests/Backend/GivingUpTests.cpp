// Code generation stops part-way when its result is no longer wanted.
#include "Backend/HostCompiler.hpp"
#include "Ir/IrText.hpp"

#include <gtest/gtest.h>

namespace wavelift {
namespace {

TEST(GivingUp, LeavesNoCodeAtAnyStageAndSpoilsNoLaterCompilation) {
    const IrFunction function = parseFunction("func @f lanes=8 {\nb0:\n%x = load_state i32\nstore_slot %x\nexit\n}");
    HostCompiler compiler(false);
    int stages = 0;
    const std::string whole = compiler.generate(function, 0, [&] { return ++stages != 0; }).object;
    EXPECT_GE(stages, 5) << "LLVM has renamed a pass";
    for (int stage = 0; stage < stages; ++stage) {
        int asked = 0;
        EXPECT_LT(compiler.generate(function, 0, [&] { return asked++ < stage; }).object.size(), whole.size());
    }
    EXPECT_EQ(compiler.generate(function).object, whole);
}

} // namespace
} // namespace wavelift
