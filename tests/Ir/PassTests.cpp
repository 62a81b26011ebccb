// Runs the cases in the .ir files beside this one. A case is
//
//     ; pass: NAME[, NAME...]
//     func @what_it_shows ... { ... }
//     ; expect:
//     func @any_name ... { ... }
//
// or ends in `; expect: unchanged`. Values may have any names, and the two computed arguments of a commutative op any
// order. The verifier runs after each pass.
#include "Ir/IrPipeline.hpp"
#include "Ir/IrText.hpp"
#include "Ir/IrVerifier.hpp"
#include "Ir/Passes/Passes.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

namespace wavelift {
namespace {

// Narrow and quick to cut, so that cases stay short.
constexpr IrHost host{.vectorLanes = 8, .vectorRegisters = 4, .cutInterval = 4};

template <void (*Run)(IrFunction&, IrVariant), IrVariant Variant>
void forVariant(IrFunction& function, const IrHost& /*host*/) {
    Run(function, Variant);
}

std::map<std::string_view, IrPass> allPasses() {
    const IrPass outsidePipeline[] = {
        {"clean-blocks", [](IrFunction& function, const IrHost&) { cleanBlocks(function); }},
        {"remove-dead-code", [](IrFunction& function, const IrHost&) { removeDeadCode(function); }},
        {"lower-suspends-fast", forVariant<lowerSuspends, IrVariant::Fast>},
        {"lower-suspends-careful", forVariant<lowerSuspends, IrVariant::Careful>},
        {"resolve-speculation-fast", forVariant<resolveSpeculation, IrVariant::Fast>},
        {"resolve-speculation-careful", forVariant<resolveSpeculation, IrVariant::Careful>},
    };
    std::map<std::string_view, IrPass> passes;
    for (const IrPass& pass : irPipeline()) passes[pass.name] = pass;
    for (const IrPass& pass : outsidePipeline) passes[pass.name] = pass;
    return passes;
}

struct Case {
    std::string name; // the file's and the function's
    std::string place;
    std::vector<std::string> passes;
    // Blank lines come first, so that the parser's line numbers are the file's.
    std::string input;
    std::string expected;
    bool isUnchanged = false;

    friend std::ostream& operator<<(std::ostream& out, const Case& shown) { return out << shown.place; }
};

void readCases(const std::filesystem::path& path, std::vector<Case>& cases) {
    std::ifstream file(path);
    std::string* text = nullptr;
    std::string line;
    for (size_t number = 1; std::getline(file, line); ++number) {
        std::ranges::replace(line, ',', ' ');
        std::istringstream stream(line);
        const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
        if (line.starts_with("; pass:")) {
            cases.push_back(
                {.place = path.string() + ":" + std::to_string(number), .passes = {words.begin() + 2, words.end()}});
            text = &cases.back().input.assign(number, '\n');
        } else if (text && line.starts_with("; expect:")) {
            cases.back().isUnchanged = words.back() == "unchanged";
            text = &cases.back().expected.assign(number, '\n');
        } else if (text) {
            if (cases.back().name.empty() && line.starts_with("func @"))
                cases.back().name = path.stem().string() + "_" + words[1].substr(1);
            *text += line + "\n";
        }
    }
}

std::vector<Case> allCases() {
    std::vector<Case> cases;
    for (const auto& path : std::set<std::filesystem::path>(std::filesystem::directory_iterator(TEST_FOLDER), {}))
        if (path.extension() == ".ir") readCases(path, cases);
    return cases;
}

std::string normalForm(IrFunction function) {
    using enum IrOpcode;
    const std::set commutative{Add, Mul, And, Or, Xor, UMin, UMax, SMin, SMax, Eq};
    std::map<IrValue, size_t> places;
    function.forEachValue([&](IrValue value) {
        std::vector<IrValue>& args = function[value].args;
        if (commutative.contains(function[value].op) && places.contains(args[0]) && places.contains(args[1]))
            std::ranges::sort(args, {}, [&](IrValue argument) { return places[argument]; });
        places.emplace(value, places.size());
    });
    function.name.clear();
    return printFunction(function);
}

class Pass : public testing::TestWithParam<Case> {};

TEST_P(Pass, Gives) {
    const Case& given = GetParam();
    const std::map<std::string_view, IrPass> passes = allPasses();
    IrFunction function = parseFunction(given.input);
    for (const std::string& name : given.passes) {
        ASSERT_TRUE(passes.contains(name)) << "no pass is called " << name;
        passes.at(name).run(function, host);
        ASSERT_THAT(verify(function), testing::IsEmpty()) << "after " << name << ":\n" << printFunction(function);
    }
    const std::string result = normalForm(function);
    const std::string expected = normalForm(parseFunction(given.isUnchanged ? given.input : given.expected));
    EXPECT_TRUE(result == expected) << given.place << " expects\n" << expected << "but the passes give\n" << result;
    EXPECT_EQ(normalForm(parseFunction(result)), result) << "the result does not parse back";
}

INSTANTIATE_TEST_SUITE_P(Cases, Pass, testing::ValuesIn(allCases()), [](const auto& test) {
    std::string name = test.param.name;
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Passes, EachHasACaseThatChangesAndOneThatDoesNot) {
    std::set<std::pair<std::string, bool>> covered;
    for (const Case& given : allCases()) covered.emplace(given.passes.at(0), given.isUnchanged);
    for (const auto& [name, pass] : allPasses())
        for (const bool isUnchanged : {false, true})
            EXPECT_TRUE(covered.contains({std::string(name), isUnchanged}))
                << "no case starts with " << name << (isUnchanged ? " and expects no change" : " and expects a change");
}

TEST(Passes, AGuardIgnoresTheLanesOutsideABranchHoweverLongItIs) {
    std::string text = "func @f {\nb0:\n%exec = load_slot_lanes bool\n%old = load_slot_lanes i32 offset=128\n"
                       "%any = any_lane bool %exec\nbranch %any -> b1, b2\nb1 <- b0:\n";
    for (int index = 0; index < 100; ++index)
        text += fmt::format("%c{0} = eq bool %old, i32({0})\n%s{0} = select i32 %c{0}, i32(0), %old\n", index);
    text += "%x = bit_cast f32 %old\n%sum = fadd f32 %x, %x\n%bits = bit_cast i32 %sum\n"
            "%new = select i32 %exec, %bits, %old\nstore_state_lanes %new\njump -> b2\nb2 <- b0, b1:\nexit\n}\n";
    IrFunction function = parseFunction(text);
    placeGuards(function);
    std::vector<IrValue> guardedMasks;
    function.forEachValue([&](IrValue value) {
        if (function[value].op == IrOpcode::Guard) guardedMasks.push_back(function[function[value].args[0]].args[1]);
    });
    EXPECT_THAT(guardedMasks, testing::ElementsAre(function.blocks[0].insts[0]));
}

} // namespace
} // namespace wavelift
