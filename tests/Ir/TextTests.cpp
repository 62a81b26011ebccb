// The printer, the parser and the verifier.
#include "Ir/IrFields.hpp"
#include "Ir/IrText.hpp"
#include "Ir/IrVerifier.hpp"
#include "Support/Error.hpp"

#include <gmock/gmock.h>

namespace wavelift {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view printed = R"(func @sample lanes=8 local=64 constants=16 frame=32 known=4:1 known=5:255 {
b0:
  %0 = param i32 which=wave_index max=7
  %1 = add varying i32 %0, i32(-3:2) pc=0x1900
  jump -> b1
b1 <- b0, b1:
  %2 = phi varying i32 %1, %4
  %3 = load varying tuple %2, bool(1 1 0 1 0 0 0 1) space=local bytes=8 first_lane=8 scattered=merged
  %4 = extract varying i32 %3 index=1
  %5 = bit_cast varying f32 %4
  %6 = fma varying f32 %5, f32(0x3f800000), f32(0x0) round=zero inputs=flush results=either nans=unchanged
  %7 = fcmp varying bool %5, %6 if=nge
  %8 = any_lane bool %7
  branch %8 rare=1 -> b2, b1
b2 <- b1:
  %9 = atomic varying i64 i64(0x8000000000000000), bool(0:1), i64(-1), i64(4096) bytes=8 op=compare_swap
  fault i32(0xfffff000), i64(0x1001) kind=bad_jump pc=0xffffffff
}
)";

/// The message with which a text is refused.
std::string refusalOf(const std::string& text) {
    try {
        parseFunction(text);
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::BadInput);
        return error.what();
    }
    return "accepted";
}

/// The body starts on line 3.
std::string refusalOfBody(const std::string& body) { return refusalOf("func @f lanes=8 {\nb0:\n" + body + "\n}\n"); }

TEST(Text, PrintsAsItWasParsed) { EXPECT_EQ(printFunction(parseFunction(printed)), printed); }

TEST(Text, MeansWhatItSays) {
    const IrFunction function = parseFunction(printed);
    EXPECT_EQ(std::tuple(function.laneCount, function.localBytes, function.constantBytes, function.frameBytes),
              std::tuple(8, 64, 16, 32));
    EXPECT_EQ(function.knownConstants, (std::map<u32, u8>{{4, 1}, {5, 255}}));
    const IrInst& sum = function[function.blocks[0].insts[1]];
    EXPECT_EQ(sum.pc, 0x1900);
    EXPECT_EQ(function.laneBits(sum.args[1], 0), 0xfffffffd);
    EXPECT_EQ(function.laneBits(sum.args[1], 7), 11);
    const std::vector<IrValue>& loop = function.blocks[1].insts;
    EXPECT_EQ(
        function[loop[0]].immediate,
        (IrAccess{.space = IrSpace::Local, .bytes = 8, .firstLane = 8, .cause = IrScatterCause::Merged}).encode());
    EXPECT_EQ(function[loop[3]].rule,
              (IrFloatRule{IrRounding::TowardZero, IrDenormals::Flush, IrDenormals::Either, IrNans::Unchanged}));
    EXPECT_EQ(function[loop[4]].immediate, orderLess | orderUnordered);
    EXPECT_THAT(function.blocks[1].successors, ElementsAre(2, 1));
}

TEST(Text, LayoutAndNamesAreFree) {
    const IrFunction function = parseFunction("\r\n; a note\r\nfunc @f lanes=8 {\r\n\r\nb0: ; another\r\n"
                                              "\t%sum = add varying i32 i32(0x10) i32(2 2 2 2 2 2 2 2)\r\nexit\r\n}");
    EXPECT_EQ(printFunction(function), "func @f lanes=8 {\nb0:\n  %0 = add i32 i32(16), i32(2)\n  exit\n}\n");
}

TEST(Text, AnyFunctionNameParsesBack) {
    IrFunction function = parseFunction(printed);
    function.name = "a b;{\n}";
    EXPECT_EQ(parseFunction(printFunction(function)).name, "a_b____");
}

TEST(Text, FieldsOfAnOpDoNotOverlap) {
    for (unsigned op = 0; op < std::size(irOpInfos); ++op) {
        const std::vector<IrField> fields = fieldsOf(static_cast<IrOpcode>(op));
        for (const IrField& written : fields) {
            IrInst inst;
            written.write(inst, lowBits(written.width));
            EXPECT_LE(written.names.size(), lowBits(written.width) + 1) << written.key;
            for (const IrField& field : fields)
                EXPECT_EQ(field.read(inst), &field == &written ? lowBits(field.width) : 0) << field.key;
        }
    }
}

TEST(Parser, NamesTheLine) {
    const std::pair<const char*, const char*> bodies[] = {
        {"exit\nexit", "line 4: expected b1 or }, found 'exit'"},
        {"\n; a note\nfrobnicate", "line 5: expected an instruction, found 'frobnicate'"},
        {"acquire", "line 4: expected an instruction, found '}'"},
        {"%a = add\nexit", "line 3: expected a type, found 'the end of the line'"},
        {"acquire\nstore_state %b\nexit", "line 4: %b is not defined"},
        {"%a = load_state i32\n%a = load_state i32\nexit", "line 4: %a is defined twice"},
        {"%a = const i32\nexit", "line 3: constants are written in place, as in i32(5)"},
        {"store_state i32(1 2 3)\nexit", "line 3: expected a number for each lane, found ')'"},
        {"store_state i32(x)\nexit", "line 3: expected a number in range, found 'x'"},
        {"exit colour=1", "line 3: expected an argument or a key, found 'colour'"},
        {"exit reason=bored", "line 3: expected a value for reason, found 'bored'"},
        {"exit pc=0x100000000", "line 3: expected a number in range, found '0x100000000'"},
        {"jump -> bx", "line 3: expected a block, found 'bx'"},
        {"exit\n}\nfunc", "line 4: expected the end of the text, found 'the end of the line'"},
    };
    for (const auto& [body, message] : bodies) EXPECT_EQ(refusalOfBody(body), message);
    EXPECT_EQ(refusalOf("; a note\n\nfunction"), "line 3: expected func, found 'function'");
    EXPECT_EQ(refusalOf("\nfunc f {"), "line 2: expected @name, found 'f'");
    EXPECT_EQ(refusalOf("func @f lanes=12 {\n"), "line 1: a function cannot have lanes=12");
}

TEST(Parser, RefusesEveryTruncation) {
    for (size_t length = 0; length <= printed.rfind('}'); ++length)
        EXPECT_THAT(refusalOf(std::string(printed.substr(0, length))), testing::StartsWith("line ")) << length;
}

TEST(Verifier, ChecksTheGraph) {
    EXPECT_EQ(refusalOf("func @f {\n}"), "the function has no blocks");
    const std::pair<const char*, const char*> bodies[] = {
        {"jump -> b7", "b0 disagrees with a neighbour about an edge"},
        {"jump -> b1\nb1:\nexit", "b0 disagrees with a neighbour about an edge"},
        {"branch bool(1) -> b1, b1\nb1 <- b0, b0:\nexit", "b0 disagrees with a neighbour about an edge"},
        {"exit\nb1:\nexit", "b1 is not in reverse post-order"},
        {"jump -> b2\nb1 <- b2:\nexit\nb2 <- b0:\njump -> b1", "b1 is not in reverse post-order"},
        {"jump", "b0 has the wrong number of successors"},
        {"branch bool(1) -> b1\nb1 <- b0:\nexit", "b0 has the wrong number of successors"},
        {"jump -> b1\nb1 <- b0:\n%a = phi i32 i32(1), i32(2)\nexit", "does not have one argument per predecessor"},
    };
    for (const auto& [body, message] : bodies) EXPECT_THAT(refusalOfBody(body), HasSubstr(message)) << body;
    EXPECT_EQ(refusalOf("func @f {\nb0 <- b0:\njump -> b0\n}"), "b0 is not in reverse post-order");
}

TEST(Verifier, ChecksThatDefinitionsDominateUses) {
    const std::string diamond = "branch bool(1) -> b1, b2\nb1 <- b0:\n%a = load_state i32\njump -> b2\nb2 <- b0, b1:\n";
    for (const std::string& body :
         {std::string("store_state %a\n%a = load_state i32\nexit"), std::string("%a = add i32 %a, i32(1)\nexit"),
          diamond + "store_state %a\nexit", diamond + "%b = phi i32 %a, i32(0)\nexit"})
        EXPECT_THAT(refusalOfBody(body), HasSubstr("where it is not defined")) << body;
    EXPECT_EQ(refusalOfBody(diamond + "%b = phi i32 i32(0), %a\nexit"), "accepted");
}

TEST(Verifier, ChecksTypes) {
    EXPECT_EQ(refusalOfBody("%a = add i32 i32(1), i64(1) pc=8\nexit"),
              "b0: `%2 = add i32 i32(1), i64(1) pc=0x8` has the wrong types");
    for (const std::string inst :
         {"%a = add f32 f32(0), f32(0)", "%a = add bool bool(0), bool(0)", "%a = fadd i32 i32(0), i32(0)",
          "%a = add i32 i32(1)", "%a = add i32 i32(1), i32(1), i32(1)", "%a = eq i32 i32(1), i32(1)",
          "%a = shl i64 i64(1), i64(1)", "%a = bit_cast f64 i32(0)", "%a = bit_cast i32 i32(0)",
          "%a = load tuple i32(0), bool(1) bytes=4", "%a = load tuple i64(0), bool(1) space=local bytes=4",
          "store i64(0), bool(1), i32(0) bytes=8", "%a = shuffle i32 i32(0), i32(0), f32(0)",
          "%a = load tuple i64(0), bool(1) bytes=8\n%b = extract i32 %a index=2"})
        EXPECT_THAT(refusalOfBody(inst + "\nexit"), HasSubstr("has the wrong types")) << inst;
}

TEST(Verifier, ChecksWhatMustBeUniform) {
    for (const std::string body :
         {"branch bool(0:1) -> b1, b2\nb1 <- b0:\nexit\nb2 <- b0:\nexit", "fault i32(0:1), i64(0)",
          "fault i32(0), i64(0:1)", "leave i32(0:1)", "%a = suspend i32 i32(0:1)\nexit", "store_state i32(0:1)\nexit",
          "store_slot i32(0:1)\nexit", "%a = unballot bool i32(0:1)\nexit", "%a = read_lane i32 i32(0:1), i32(0)\nexit",
          "%a = load_shaped tuple i64(0:1), bool(1), i32(0:4), bool(1), i64(0), i64(0) bytes=4\nexit",
          "%a = load_shaped tuple i64(0), bool(1), i32(0:4), bool(0:1), i64(0), i64(0) bytes=4\nexit",
          "%a = load_shaped tuple i64(0), bool(1), i32(0:4), bool(1), i64(0), i64(0:1) bytes=4\nexit",
          "%p = load_state i32\n%a = load_shaped tuple i64(0), bool(1), %p, bool(1), i64(0), i64(0) bytes=4\nexit"})
        EXPECT_THAT(refusalOfBody(body), HasSubstr("needs a uniform value")) << body;
}

TEST(Verifier, ChecksWhatTextCannotSay) {
    const auto problemsAfter = [](auto damage) {
        IrFunction function = parseFunction(printed);
        damage(function, function.blocks[0].insts);
        return verify(function);
    };
    using Insts = std::vector<IrValue>;
    EXPECT_THAT(problemsAfter([](IrFunction&, Insts& insts) { insts.clear(); }), ElementsAre("b0 is empty"));
    EXPECT_THAT(problemsAfter([](IrFunction& function, Insts& insts) { function[insts[0]].block = 1; }),
                ElementsAre(HasSubstr("is out of place")));
    EXPECT_THAT(problemsAfter([](IrFunction&, Insts& insts) { insts.pop_back(); }),
                ElementsAre(HasSubstr("is out of place"), "b0 has the wrong number of successors"));
    EXPECT_THAT(problemsAfter([](IrFunction&, Insts& insts) { insts.erase(insts.begin()); }),
                ElementsAre(HasSubstr("where it is not defined")));
    EXPECT_THAT(problemsAfter([](IrFunction& function, Insts& insts) { function[insts[1]].varying = false; }),
                ElementsAre(HasSubstr("needs a uniform value")));
}

} // namespace
} // namespace wavelift
