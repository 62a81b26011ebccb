// The case format itself: what it means, that a wrong expectation fails, and how it refuses bad text.
#include "Guest.hpp"

#include "InstructionCases/Formula.hpp"
#include "Support/Error.hpp"

#include <gmock/gmock.h>

namespace wavelift {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::ThrowsMessage;

constexpr std::string_view header = "; case: a title\n; targets: gfx1030\n; source: derived\n";

InstructionCase parseOne(std::string_view body) { return parseCases(std::string(header) += body, "a.s").at(0); }

std::vector<std::string> changesBy(std::string_view assignment, u32 waveSize = 32) {
    CaseState state(waveSize);
    state.assign(assignment);
    return state.changesFrom(CaseState(waveSize));
}

TEST(CaseFormat, FormulasHaveThePrecedenceOfC) {
    EXPECT_EQ(evaluateFormula("1+2*3<<1"), 14U);
    EXPECT_EQ(evaluateFormula("10-3-2"), 5U);
    EXPECT_EQ(evaluateFormula("1|6^3&2"), 5U);
    EXPECT_EQ(evaluateFormula("lane%4<2==1?~i:0x10", 5), ~u64{5});
    EXPECT_EQ(evaluateFormula("-(mem>>32)"), ~u64{0});
}

TEST(CaseFormat, AssignmentsReachTheRightPlaces) {
    EXPECT_THAT(changesBy("s4=1,-1"), ElementsAre("s4=0x1", "s5=0xffffffff"));
    EXPECT_THAT(changesBy("s[4:5]=1.0"), ElementsAre("s4=0x0", "s5=0x3ff00000"));
    EXPECT_THAT(changesBy("ttmp1=1.0"), ElementsAre("ttmp1=0x3f800000"));
    EXPECT_THAT(changesBy("exec=1"), ElementsAre("exec_lo=0x1"));
    EXPECT_THAT(changesBy("exec=1", 64), ElementsAre("exec_lo=0x1", "exec_hi=0x0"));
    EXPECT_THAT(changesBy("v2[3]=7,lane"), ElementsAre("v2[3]=0x7,0x4"));
    EXPECT_THAT(changesBy("v2[1..3]=7,8"), ElementsAre("v2[1]=0x7,0x8,0x7"));
    EXPECT_THAT(changesBy("v[2:3][63]=1<<32", 64), ElementsAre("v2[63]=0x0", "v3[63]=0x1"));
    EXPECT_THAT(changesBy("lds[8..19]=i+1"), ElementsAre("lds[8]=0x1,0x2,0x3"));
    EXPECT_THAT(changesBy("mem64[8]=5"), ElementsAre("mem[8]=0x5,0x0"));
}

TEST(CaseFormat, BadAssignmentsAreRefusedWithTheirCause) {
    const std::pair<const char*, const char*> causes[] = {
        {"s1", "expected '='"},
        {"x1=0", "not a register"},
        {"s106=0", "not within 0 to 105"},
        {"s105=1,2", "room for only 1"},
        {"v[255:256]=0", "not within 0 to 255"},
        {"v[0:2]=0", "not a pair"},
        {"v0[32]=0", "not within 0 to 31"},
        {"v0[0..1]=1,2,3", "3 values for 2 places"},
        {"mem[2]=0", "start at a dword"},
        {"mem64[8188]=0", "room for only 0"},
        {"s0=1<<32", "does not fit"},
        {"s0=1.x", "not a 32-bit float"},
        {"s0=1/0", "divides by zero"},
        {"s0=(1", "expected ')'"},
        {"s0=1,", "expected a number"},
        {"scc=2", "0 or 1"},
        {"fault=oops", "not a kind of fault"},
        {"fault.pc=4", "kind of fault first"},
    };
    for (const auto& cause : causes)
        EXPECT_THAT([&] { changesBy(cause.first); }, ThrowsMessage<Error>(HasSubstr(cause.second))) << cause.first;
}

TEST(CaseFormat, BadFilesAreRefusedWithTheirLine) {
    EXPECT_THAT([] { parseOne("; expct: s0=1\n"); }, ThrowsMessage<Error>(HasSubstr("a.s:4: 'expct:' is not")));
    EXPECT_THAT([] { parseCases("\ns_nop 0", "a.s"); }, ThrowsMessage<Error>(HasSubstr("a.s:2: expected '; case:'")));
    EXPECT_THAT([] { parseCases("; case: t\n; targets: gfx1030\ns_nop 0", "a.s"); },
                ThrowsMessage<Error>(HasSubstr("a.s:1: the case has no source")));
}

TEST(CaseFormat, SpellingDoesNotMatterAndTextParsesBack) {
    const std::string plain = toText(parseOne("; given: v0=0xa,2\ns_nop 0\n; expect: s0=1\n"));
    EXPECT_EQ(toText(parseOne("\r\n;GIVEN: V0=0XA,\r\n; a remark\r\n; given: 2\r\ns_nop 0\r\n; Expect: S0=1")), plain);
    EXPECT_EQ(toText(parseCases(plain, "a.s").at(0)), plain);
}

TEST(CaseFormat, AnyDifferenceFailsTheCase) {
    const auto check = [](std::string_view body) {
        const InstructionCase testCase = parseOne(body);
        return checkCase(testCase, testCase.targets[0], testEngines()[0].create);
    };
    EXPECT_EQ(check("s_mov_b32 s1, 2\n; expect: s1=2"), std::nullopt);
    EXPECT_EQ(check("s_mov_b32 s1, 2\n; expect: s1=3"), "expected:\n  s1=0x3\nbut got:\n  s1=0x2\n");
    EXPECT_THAT(check("v_writelane_b32 v9, 0, 5"), Optional(HasSubstr("v9[5]=0x0")));
    EXPECT_THAT(check("; given: v0=8\nds_write_b32 v0, v0"), Optional(HasSubstr("lds[8]=0x8")));
    EXPECT_THAT(check("s_trap 2"), Optional(HasSubstr("expected no fault")));
    EXPECT_THAT(check("s_trap 2\n; expect: fault=trap fault.address=3"), Optional(HasSubstr("fault.address=0x2")));
    EXPECT_THAT(check("s_nop 0\n; expect: fault=trap"), Optional(HasSubstr("ended normally")));
}

} // namespace
} // namespace wavelift
