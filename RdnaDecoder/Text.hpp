// A line of assembly under construction, shared by the files that each print one family. Private to the decoder.
#pragma once

#include "RdnaDecoder/Decoding.hpp"

#include <fmt/core.h>

namespace wavelift {

class Line {
public:
    explicit Line(std::string_view mnemonic) : text(mnemonic) {}

    void operand(std::string_view spelling) {
        text.append(hasOperand ? ", " : " ").append(spelling);
        hasOperand = true;
    }

    void operandIfPresent(const RdnaOperand& value) {
        if (value.isPresent()) operand(toText(value));
    }

    /// Appends a modifier if `condition` holds.
    template <class... Args>
    void modifier(bool condition, fmt::format_string<const Args&...> format, const Args&... args) {
        if (condition) text.append(" ").append(fmt::vformat(format, fmt::make_format_args(args...)));
    }

    std::string text;

private:
    bool hasOperand = false;
};

/// "v7" or "v[4:7]".
std::string registerRange(std::string_view file, unsigned first, unsigned count);

/// An ALU operand, spelt so that the assembler keeps the size of its literal.
std::string sourceText(const RdnaInstruction& instruction, const RdnaOperand& operand);

std::string scalarText(const RdnaInstruction& instruction);
std::string vectorText(const RdnaInstruction& instruction);
std::string scalarMemoryText(const RdnaInstruction& instruction);
std::string ldsText(const RdnaInstruction& instruction);
std::string flatText(const RdnaInstruction& instruction);
std::string bufferText(const RdnaInstruction& instruction);
std::string tensorText(const RdnaInstruction& instruction);
std::string imageText(const RdnaInstruction& instruction);
std::string exportText(const RdnaInstruction& instruction);

} // namespace wavelift
