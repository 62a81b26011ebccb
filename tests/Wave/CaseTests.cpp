// Runs the cases in Cases/ on both engines. A case is WAVE assembly, with these comments:
//
//   ; case: NAME
//   ; only: narrow | wide      otherwise both encodings
//   ; widths: N...             otherwise all four
//   ; group: X [Y Z]           otherwise one wave
//   ; grid: X [Y Z]
//   ; given: PLACE=VALUES...   rN, pN, mem[BYTE] (see Memory), or args
//   ; expect: PLACE=VALUES...  all other memory must be unchanged
//   ; fault: KIND instruction=INDEX lane=N address=N size=N
//
// A register's or predicate's values repeat over the workgroup's threads, and N*lane is N times the thread's number.
// A value with a point, or `inf`, is an f32.
#include "Harness.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

namespace wavelift::wave::test {
namespace {

struct Setting {
    std::string place;
    u32 number = 0; // of the register or predicate, or the byte in memory
    std::vector<u32> values;
    bool isPerLane = false;

    explicit Setting(const std::string& text) : place(text.substr(0, text.find('='))) {
        if (place != "args") number = std::stoul(place.substr(place.find_first_of("0123456789")));
        isPerLane = text.ends_with("*lane");
        std::istringstream list(text.substr(place.size() + 1));
        for (std::string item; std::getline(list, item, ',');) {
            const bool isFloat = item.find('.') != std::string::npos || item.ends_with("inf");
            values.push_back(isFloat ? std::bit_cast<u32>(std::stof(item)) : std::stoll(item, nullptr, 0));
        }
    }

    bool isInWave() const { return place[0] == 'r' || place[0] == 'p'; }
    u32 of(u32 thread) const { return isPerLane ? values[0] * thread : values[thread % values.size()]; }
};

struct Case {
    std::string name, body;
    std::vector<Encoding> encodings{Encoding::Narrow, Encoding::Wide};
    std::vector<u32> widths;
    Dim3 group{}, grid{1, 1, 1};
    std::vector<Setting> given, expected;
    std::optional<Fault> fault; // its pc is an instruction's index

    void addComment(const std::string& key, const std::vector<std::string>& words) {
        const auto number = [&](size_t index) -> u64 {
            return index < words.size() ? std::stoull(words[index].substr(words[index].find('=') + 1), nullptr, 0) : 1;
        };
        const auto dword = [&](size_t index) { return static_cast<u32>(number(index)); };
        static const std::map<std::string, FaultKind> faultKinds{{"Load", FaultKind::Load},
                                                                 {"Store", FaultKind::Store},
                                                                 {"Misaligned", FaultKind::Misaligned},
                                                                 {"BadJump", FaultKind::BadJump},
                                                                 {"TimedOut", FaultKind::TimedOut}};
        if (key == "only:") {
            encodings = {words.at(0) == "wide" ? Encoding::Wide : Encoding::Narrow};
        } else if (key == "widths:") {
            for (size_t index = 0; index < words.size(); ++index) widths.push_back(dword(index));
        } else if (key == "group:" || key == "grid:") {
            (key == "grid:" ? grid : group) = {dword(0), dword(1), dword(2)};
        } else if (key == "given:" || key == "expect:") {
            for (const std::string& word : words) (key == "given:" ? given : expected).emplace_back(word);
        } else if (key == "fault:") {
            fault = {.kind = faultKinds.at(words.at(0)),
                     .pc = number(1),
                     .lane = dword(2),
                     .address = number(3),
                     .size = dword(4)};
        } else if (key.ends_with(':')) {
            throw std::invalid_argument(fmt::format("case '{}' has an unknown key {}", name, key));
        }
    }
};

std::vector<Case> readCases() {
    std::vector<Case> cases;
    const std::filesystem::directory_iterator folder(TEST_FOLDER "/Cases");
    for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        std::ifstream file(path);
        for (std::string line; std::getline(file, line);) {
            std::istringstream stream(line);
            const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
            if (line.starts_with("; case: "))
                cases.push_back({.name = line.substr(line.find(':') + 2)});
            else if (line.starts_with("; ") && !cases.empty())
                cases.back().addComment(words[1], {words.begin() + 2, words.end()});
            else if (!words.empty() && !cases.empty())
                cases.back().body += line + "\n";
        }
    }
    return cases;
}

class Trial {
public:
    Trial(const Case& test, Encoding encoding, u32 laneCount)
        : test(test), program(programOf(test.body, encoding, laneCount)), group(groupSizeOf(program, test.group)) {}

    void check(EngineChoice choice) {
        std::vector<u32> arguments;
        for (const Setting& setting : test.given)
            if (setting.place == "args") arguments = setting.values;
        setMemory(test.given, memory.words);
        auto expectedWords = memory.words;
        setMemory(test.expected, expectedWords);

        const KernelDispatch dispatch(
            program, {.globalSize = {test.grid[0] * group[0], test.grid[1] * group[1], test.grid[2] * group[2]},
                      .groupSize = group,
                      .arguments = {reinterpret_cast<const u8*>(arguments.data()), 4 * arguments.size()}});
        DispatchOptions options;
        if (test.fault && test.fault->kind == FaultKind::TimedOut) options.timeout = std::chrono::milliseconds(1);
        const Hooks hooks = makeHooks();
        const auto fault = runDispatch(memory.space, *createEngine(choice, program, hooks), dispatch.get(), options);

        EXPECT_EQ(describe(fault), describe(expectedFault()));
        if (fault) return;
        EXPECT_EQ(wavesChecked, hooks.onEnd ? dispatch.get().wavesPerGroup() : 0);
        for (u32 index = 0; index < expectedWords.size(); ++index)
            ASSERT_EQ(memory.words[index], expectedWords[index]) << "at byte " << 4 * index;
    }

private:
    static void setMemory(const std::vector<Setting>& settings, std::span<u32> words) {
        for (const Setting& setting : settings)
            if (setting.place.starts_with("mem")) std::ranges::copy(setting.values, &words[setting.number / 4]);
    }

    static std::string describe(const std::optional<Fault>& fault) {
        if (!fault) return "no fault";
        return fmt::format("kind {} at pc {} in lane {}: {} bytes at {:#x}", static_cast<u32>(fault->kind), fault->pc,
                           fault->lane, fault->size, fault->address);
    }

    std::optional<Fault> expectedFault() const {
        std::optional<Fault> fault = test.fault;
        if (fault) fault->pc = program.instructions.at(fault->pc).pc;
        return fault;
    }

    /// A case that names no register runs without hooks, as a user's launch does.
    Hooks makeHooks() {
        Hooks hooks;
        if (std::ranges::any_of(test.given, &Setting::isInWave))
            hooks.onStart = [this](const Workgroup&, u32 wave, State& state) { setWave(wave, state); };
        if (std::ranges::any_of(test.expected, &Setting::isInWave))
            hooks.onEnd = [this](const Workgroup&, u32 wave, State& state) { checkWave(wave, state); };
        return hooks;
    }

    void setWave(u32 wave, State& state) const {
        for (const Setting& setting : test.given)
            for (u32 lane = 0; lane < program.laneCount; ++lane) {
                const u32 value = setting.of(wave * program.laneCount + lane);
                if (setting.place[0] == 'r') state.rows[setting.number][lane] = value;
                if (setting.place[0] == 'p') state.predicates.at(setting.number) |= u64{value} << lane;
            }
    }

    void checkWave(u32 wave, const State& state) {
        ++wavesChecked;
        const u32 first = wave * program.laneCount;
        const u32 count = std::min(program.laneCount, group[0] * group[1] * group[2] - first);
        for (const Setting& setting : test.expected)
            for (u32 lane = 0; setting.isInWave() && lane < count; ++lane) {
                const u32 value = setting.place[0] == 'r' ? state.rows[setting.number][lane]
                                                          : bitField(state.predicates.at(setting.number), lane, 1);
                if (value == setting.of(first + lane)) continue;
                ADD_FAILURE() << fmt::format("{} is {:#x} in thread {}, not {:#x}", setting.place, value, first + lane,
                                             setting.of(first + lane));
                break;
            }
    }

    const Case& test;
    const Program program;
    const Dim3 group;
    Memory memory;
    u32 wavesChecked = 0;
};

void check(const Case& test, EngineChoice choice, Encoding encoding, u32 laneCount) {
    SCOPED_TRACE(fmt::format("'{}' as {} with {} lanes", test.name, targetName(encoding), laneCount));
    EXPECT_TRUE(test.fault || !test.expected.empty());
    EXPECT_NO_THROW(Trial(test, encoding, laneCount).check(choice));
}

const std::vector<u32> allWidths{8, 16, 32, 64};

TEST(WaveCases, PassOnTheInterpreter) {
    for (const Case& test : readCases())
        for (const Encoding encoding : test.encodings)
            for (const u32 laneCount : test.widths.empty() ? allWidths : test.widths)
                check(test, EngineChoice::Interpreter, encoding, laneCount);
}

// Compiling takes the time, so a case's widths take turns at the encodings and the hosts.
TEST(WaveCases, PassOnTheJit) {
    u32 firstTurn = 0;
    for (const Case& test : readCases()) {
        u32 turn = firstTurn++;
        for (const u32 laneCount : test.widths.empty() ? allWidths : test.widths) {
            const EngineChoice choice = turn / 2 % 2 == 0 ? EngineChoice::Jit : EngineChoice::JitForAvx2;
            check(test, choice, test.encodings[turn++ % test.encodings.size()], laneCount);
        }
    }
}

// Each of 8 functions opens two loops and two `if`s. Lane n gets inside n of them, and counts in r3 on its way out.
TEST(WaveCases, ReconvergeFromTheDeepestNesting) {
    const std::string enter = "loop\nicmp_ge p0, r2, r0\nbreak p0\niadd r2, r2, r1\n"
                              "icmp_lt p0, r2, r0\nif p0\niadd r2, r2, r1\n";
    const std::string leave = "iadd r3, r3, r1\nendif\niadd r3, r3, r1\nbreak p1\nendloop\n";
    Case test{.name = "deepest nesting",
              .body = "call f1\nhalt\n",
              .group = {maxNesting + 1, 1, 1},
              .given = {Setting("r0=1*lane"), Setting("r1=1"), Setting("p1=1")},
              .expected = {Setting("r2=1*lane"), Setting("r3=1*lane")}};
    for (u32 depth = 1; depth <= maxCallDepth; ++depth)
        test.body += fmt::format("f{0}:\n{1}{1}{2}{3}{3}return\n", depth, enter,
                                 depth < maxCallDepth ? fmt::format("call f{}\n", depth + 1) : "", leave);
    for (const EngineChoice choice : {EngineChoice::Interpreter, EngineChoice::Jit})
        for (const u32 laneCount : {8, 64}) check(test, choice, Encoding::Narrow, laneCount);
}

TEST(WaveCases, UseEveryOperation) {
    std::set<Opcode> used;
    for (const Case& test : readCases()) {
        const Program program = programOf(test.body, test.encodings.back());
        for (const Instruction& instruction : program.instructions) used.insert(instruction.opcode);
    }
    for (const OpcodeInfo& row : opcodeInfos) EXPECT_TRUE(used.contains(row.opcode)) << row.mnemonic;
}

} // namespace
} // namespace wavelift::wave::test
