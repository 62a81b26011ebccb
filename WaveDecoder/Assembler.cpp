// WAVE's assembly language to a container. Only the names of labels and kernels have a case.
#include "Support/Error.hpp"
#include "Support/PlainText.hpp"
#include "WaveDecoder/Text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <map>

namespace wavelift::wave {
namespace {

using Words = std::span<const std::string_view>;

std::vector<std::string_view> wordsOf(std::string_view line) {
    constexpr std::string_view separators = " \t,";
    line = line.substr(0, line.find_first_of(";#"));
    std::vector<std::string_view> words;
    for (size_t start = line.find_first_not_of(separators); start != line.npos;) {
        const size_t end = line.find_first_of(separators, start);
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(separators, end);
    }
    return words;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return lower;
}

template <class T, class... Base>
T parse(std::string_view digits, std::string_view word, Base... base) {
    T value{};
    const char* const last = std::to_address(digits.end());
    const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value, base...);
    if (error != std::errc{} || end != last) fail(ErrorCode::BadInput, "'{}' is not a number in range", word);
    return value;
}

u32 parseUnsigned(std::string_view word) {
    const bool isHex = word.starts_with("0x");
    std::string digits(word.substr(isHex ? 2 : 0));
    std::erase(digits, '_');
    return parse<u32>(digits, word, isHex ? 16 : 10);
}

u32 parseConstant(std::string_view word) {
    if (!word.starts_with("0x") && word.find_first_of(".e") != word.npos)
        return std::bit_cast<u32>(parse<float>(word, word));
    return word.starts_with('-') ? parse<i32>(word, word) : parseUnsigned(word);
}

u8 parseNumbered(char letter, std::string_view word) {
    if (!word.starts_with(letter) || word.size() == 1 || word.find_first_not_of("0123456789", 1) != word.npos)
        fail(ErrorCode::BadInput, "'{}' is not a {}", word, letter == 'p' ? "predicate" : "register");
    return parse<u8>(word.substr(1), word);
}

u8 parseName(Words names, std::string_view word, std::string_view what) {
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) fail(ErrorCode::BadInput, "'{}' is not a {}", word, what);
    return found - names.begin();
}

Guard parseGuard(std::string_view word) {
    const bool negated = word.starts_with("@!");
    const Guard guard{parseNumbered('p', word.substr(negated ? 2 : 1)), negated};
    if (!guard.isPresent()) fail(ErrorCode::BadInput, "@p0 cannot be encoded; use another predicate");
    return guard;
}

Opcode parseOpcode(std::string_view mnemonic, Words operands) {
    if (mnemonic == "mov_sr" || (mnemonic == "mov" && !operands.empty() && operands.back().starts_with("sr_")))
        return Opcode::MovSr;
    const auto* row = std::ranges::find(opcodeInfos, mnemonic, &OpcodeInfo::mnemonic);
    if (row == std::end(opcodeInfos)) fail(ErrorCode::BadInput, "'{}' is not an instruction", mnemonic);
    return row->opcode;
}

/// All but a call's target.
void parseOperands(Instruction& instruction, Words words) {
    const OpcodeInfo& row = instruction.info();
    // WAVE's assembler gives a local atomic no scope, but the encoding has one.
    const bool endsInScope = !words.empty() && std::ranges::count(scopeNames, words.back()) != 0;
    const bool hasScope = row.hasScope() && (!row.isLocal() || endsInScope);
    const size_t wanted =
        row.operands.size() - (row.has(OperandType::None) ? 1 : 0) + (hasScope || row.hasImmediate() ? 1 : 0);
    const bool discardsResult = row.family == Family::Atomic && words.size() + 1 == wanted;
    if (words.size() != wanted && !discardsResult)
        fail(ErrorCode::BadInput, "{} takes {} operands, not {}", row.mnemonic, wanted, words.size());

    auto word = words.begin();
    for (unsigned field = discardsResult ? Rs1 : Rd; field < fieldCount; ++field) {
        const OperandType type = row.type(field);
        if (type == OperandType::Special)
            instruction.operands[field] = parseName(specialRegisterNames, *word++, "special register");
        else if (type != OperandType::None)
            instruction.operands[field] = parseNumbered(type == OperandType::Predicate ? 'p' : 'r', *word++);
    }
    if (row.opcode == Opcode::MovImm) instruction.immediate = parseConstant(*word);
    if (hasScope)
        instruction.scope =
            static_cast<Scope>(parseName(scopeNames, word->substr(word->starts_with('.') ? 1 : 0), "scope"));
}

Instruction parseInstruction(Words words) {
    Instruction instruction;
    if (words.size() > 1 && words[0].starts_with('@')) {
        instruction.guard = parseGuard(words[0]);
        words = words.subspan(1);
    }
    const size_t dot = words[0].find('.');
    if (dot != std::string_view::npos)
        instruction.hint = static_cast<CacheHint>(parseName(cacheHintNames, words[0].substr(dot + 1), "cache hint"));
    instruction.opcode = parseOpcode(words[0].substr(0, dot), words.subspan(1));
    parseOperands(instruction, words.subspan(1));
    return instruction;
}

class Assembler {
public:
    explicit Assembler(Encoding encoding) : encoding(encoding) {}

    void addLine(std::string_view line, u32 number) {
        const std::string lower = lowerCase(line);
        const std::vector<std::string_view> written = wordsOf(line), lowered = wordsOf(lower);
        Words words = lowered;
        if (!words.empty() && words[0].ends_with(':')) {
            const std::string_view label = written[0].substr(0, written[0].size() - 1);
            if (!labels.emplace(label, container.code.size()).second)
                fail(ErrorCode::BadInput, "the label '{}' is defined twice", label);
            words = words.subspan(1);
        }
        if (words.empty()) return;
        if (isInKernel == (words[0] == ".kernel"))
            fail(ErrorCode::BadInput, "'{}' is {} a kernel", words[0], isInKernel ? "inside" : "outside");
        if (words[0].starts_with('.')) return addDirective(words, written.back());
        const Instruction instruction = parseInstruction(words);
        encode(instruction, encoding, container.code);
        if (instruction.opcode == Opcode::Call)
            calls.push_back({container.code.size() - sizeof(u32), written.back(), number});
    }

    Container finish() {
        if (isInKernel) fail(ErrorCode::BadInput, "kernel '{}' has no .end", container.kernels.back().name);
        for (const auto& [targetOffset, label, line] : calls) {
            const auto found = labels.find(label);
            if (found == labels.end()) fail(ErrorCode::BadInput, "line {}: there is no label '{}'", line, label);
            std::memcpy(&container.code[targetOffset], &found->second, sizeof(u32));
        }
        return std::move(container);
    }

private:
    struct Call {
        size_t targetOffset;
        std::string_view label;
        u32 line;
    };

    void addDirective(Words words, std::string_view kernelName) {
        const auto is = [words](std::string_view name, size_t operands) {
            return words[0] == name && words.size() == operands + 1;
        };
        const auto pc = static_cast<u32>(container.code.size());
        if (is(".kernel", 1)) {
            container.kernels.push_back(
                {.name = std::string(kernelName), .registerCount = usualRegisterCount, .codeOffset = pc});
            isInKernel = true;
        } else if (is(".end", 0)) {
            container.kernels.back().codeSize = pc - container.kernels.back().codeOffset;
            isInKernel = false;
        } else if (is(".registers", 1)) {
            container.kernels.back().registerCount = parseUnsigned(words[1]);
        } else if (is(".local_memory", 1)) {
            container.kernels.back().localBytes = parseUnsigned(words[1]);
        } else if (is(".workgroup_size", 3)) {
            std::ranges::transform(words.subspan(1), container.kernels.back().groupSize.begin(), parseUnsigned);
        } else {
            fail(ErrorCode::BadInput, "there is no directive {} with {} operands", words[0], words.size() - 1);
        }
    }

    const Encoding encoding;
    Container container;
    bool isInKernel = false;
    std::map<std::string_view, u32> labels;
    std::vector<Call> calls;
};

} // namespace

Container assemble(std::string_view text, Encoding encoding) {
    Assembler assembler(encoding);
    text = plainText(text);
    for (u32 number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
        try {
            assembler.addLine(line, number);
        } catch (const Error& error) {
            fail(error.code(), "line {}: {}", number, error.what());
        }
    }
    return assembler.finish();
}

} // namespace wavelift::wave
