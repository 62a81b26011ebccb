// Parses and prints files of instruction cases.
#include "InstructionCases/InstructionCase.hpp"

#include "Support/Error.hpp"

#include <algorithm>
#include <sstream>

namespace wavelift {
namespace {

std::string lowerCase(std::string text) {
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    return text;
}

CaseTarget parseTarget(std::string_view word) {
    const bool isWave64 = word.ends_with("/64");
    return {targetNamed(word.substr(0, word.size() - (isWave64 ? 3 : 0))), isWave64 ? 64U : 32U};
}

void addWord(std::string& sentence, const std::string& word) { sentence += sentence.empty() ? word : " " + word; }

/// A list that ends in a comma goes on in the next word.
void addAssignment(std::vector<std::string>& assignments, const std::string& word) {
    if (!assignments.empty() && assignments.back().ends_with(','))
        assignments.back() += lowerCase(word);
    else
        assignments.push_back(lowerCase(word));
}

void addField(InstructionCase& testCase, const std::string& key, const std::string& word) {
    if (key == "case:")
        addWord(testCase.title, word);
    else if (key == "targets:")
        testCase.targets.push_back(parseTarget(word));
    else if (key == "source:")
        addWord(testCase.source, word);
    else if (key == "setup:")
        testCase.setup.assign(lowerCase(word));
    else if (key == "given:")
        addAssignment(testCase.given, word);
    else if (key == "expect:")
        addAssignment(testCase.expect, word);
    else
        fail(ErrorCode::BadInput, "'{}' is not case, targets, source, setup, given or expect", key);
}

void addLine(std::vector<InstructionCase>& cases, const std::string& line, u32 number) {
    std::istringstream words(line);
    char first = 0;
    if (!(words >> first)) return;
    std::string key;
    words >> key;
    const bool isField = first == ';';
    if (isField && !key.ends_with(':')) return;

    key = lowerCase(key);
    if (isField && key == "case:") cases.push_back({.line = number});
    if (cases.empty()) fail(ErrorCode::BadInput, "expected '; case:' first");
    if (isField)
        for (std::string word; words >> word;) addField(cases.back(), key, word);
    else
        cases.back().assembly += line.substr(0, line.find_last_not_of(" \t\r") + 1) + "\n";
}

void validate(const InstructionCase& testCase) {
    if (testCase.title.empty()) fail(ErrorCode::BadInput, "the case has no title");
    if (testCase.targets.empty()) fail(ErrorCode::BadInput, "the case has no targets");
    if (testCase.source.empty()) fail(ErrorCode::BadInput, "the case has no source for its expected values");
    if (testCase.assembly.empty()) fail(ErrorCode::BadInput, "the case has no instructions");
    for (const u32 waveSize : {32U, 64U}) {
        if (std::ranges::count(testCase.targets, waveSize, &CaseTarget::waveSize) == 0) continue;
        if (testCase.initialState(waveSize).fault) fail(ErrorCode::BadInput, "a fault cannot be given");
        testCase.expectedState(waveSize);
    }
}

std::string field(std::string_view key, std::string_view text) { return fmt::format("; {:<9}{}\n", key, text); }

} // namespace

std::string CaseTarget::name() const { return fmt::format("{}{}", target.name, waveSize == 64 ? "/64" : ""); }

CaseState InstructionCase::initialState(u32 waveSize) const {
    CaseState state = setup.blankState(waveSize);
    for (const std::string& assignment : given) state.assign(assignment);
    return state;
}

CaseState InstructionCase::expectedState(u32 waveSize) const {
    CaseState state = initialState(waveSize);
    for (const std::string& assignment : expect) state.assign(assignment);
    return state;
}

std::vector<InstructionCase> parseCases(std::string_view text, std::string_view fileName) {
    std::vector<InstructionCase> cases;
    u32 number = 0;
    try {
        std::istringstream lines{std::string(text)};
        for (std::string line; std::getline(lines, line);) addLine(cases, line, ++number);
        for (const InstructionCase& testCase : cases) {
            number = testCase.line;
            validate(testCase);
        }
    } catch (const Error& error) {
        fail(error.code(), "{}:{}: {}", fileName, number, error.what());
    }
    return cases;
}

std::string toText(const InstructionCase& testCase) {
    std::string targets;
    for (const CaseTarget& target : testCase.targets) addWord(targets, target.name());
    std::string text = field("case:", testCase.title) + field("targets:", targets) + field("source:", testCase.source);
    for (const std::string& assignment : testCase.setup.assignments()) text += field("setup:", assignment);
    for (const std::string& assignment : testCase.given) text += field("given:", assignment);
    text += testCase.assembly;
    if (!text.ends_with('\n')) text += '\n';
    for (const std::string& assignment : testCase.expect) text += field("expect:", assignment);
    return text;
}

} // namespace wavelift
