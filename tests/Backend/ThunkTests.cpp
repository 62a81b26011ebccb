// Generated code keeps values in every register across a slow access, those that hold its arguments too.
#include "Backend/HostCompiler.hpp"
#include "Backend/WaveContext.hpp"
#include "Ir/IrText.hpp"

#include <gtest/gtest.h>

namespace wavelift {
namespace {

bool clobberArguments(WaveContext* context, u32 site, u32 lanes) {
    context->wave = site + lanes;
    asm volatile("xor %%edi, %%edi; xor %%esi, %%esi; xor %%edx, %%edx" ::: "rdi", "rsi", "rdx", "cc");
    return true;
}

TEST(SlowAccessThunk, KeepsTheArgumentRegistersWhole) {
    for (const bool limitToAvx2 : {false, true}) {
        HostCompiler compiler(limitToAvx2);
        HostCode code = compiler.generate(parseFunction("func @f lanes=8 {\nb0:\nexit\n}"));
        compiler.load(code);
        WaveContext context{.slowAccess = clobberArguments};
        WaveContext* first = &context;
        u64 second = 0x1111'1111'0000'0002;
        u64 third = 0x2222'2222'0000'0003;
        void* result = code.slowAccessThunk;
        // This function makes calls of its own, so its stack is aligned and has no red zone.
        asm volatile("call *%%rax" : "+D"(first), "+S"(second), "+d"(third), "+a"(result) : : "memory", "cc");
        EXPECT_EQ(context.wave, 5);
        EXPECT_EQ(first, &context);
        EXPECT_EQ(second, 0x1111'1111'0000'0002);
        EXPECT_EQ(third, 0x2222'2222'0000'0003);
    }
}

} // namespace
} // namespace wavelift
