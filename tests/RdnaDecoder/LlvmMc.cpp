// Runs llvm-mc-22 once for a whole batch, with a separating instruction after each question.
#include "LlvmMc.hpp"

#include "Support/Error.hpp"

#include <cstdio>
#include <memory>
#include <sstream>

namespace wavelift {
namespace {

constexpr std::string_view separatorText = "s_nop 0x7654";
constexpr std::string_view separatorBytes = "[0x54,0x76,0x80,0xbf]";

/// The output between the separators.
std::vector<std::string> run(const LlvmMc& mc, std::string_view action, const std::string& input, size_t expected) {
    // The child inherits the descriptor of this nameless file.
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
    if (!file || std::fputs(input.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0)
        fail(ErrorCode::Internal, "cannot write a temporary file");
    const std::string command = fmt::format(
        "llvm-mc-22 {} -triple=amdgcn -mcpu={} -mattr=+wavefrontsize{}{} /dev/fd/{} 2>/dev/null", action,
        mc.target.name, mc.waveSize, mc.target.features().hasTrue16 ? ",+real-true16" : "", fileno(file.get()));
    // NOLINTNEXTLINE(bugprone-command-processor): the command holds no outside text
    const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
    std::vector<std::string> answers(1);
    char buffer[1024];
    while (output && std::fgets(buffer, sizeof buffer, output.get())) {
        const std::string_view line = buffer;
        const size_t first = line.find_first_not_of(" \t\n");
        if (first == std::string_view::npos || line[first] == '.') continue;
        const std::string_view text = line.substr(first, line.find_last_not_of(" \n") + 1 - first);
        if (text.starts_with(separatorText))
            answers.emplace_back();
        else
            answers.back().append(answers.back().empty() ? "" : "\n").append(text);
    }
    answers.pop_back();
    if (answers.size() != expected)
        fail(ErrorCode::Internal, "'{}' stopped after {} of {} answers", command, answers.size(), expected);
    return answers;
}

Bytes encodingIn(const std::string& answer) {
    constexpr std::string_view label = "encoding: [";
    Bytes bytes;
    const size_t start = answer.find(label);
    if (start == std::string::npos) return bytes;
    std::istringstream list(answer.substr(start + label.size()));
    for (unsigned byte = 0; list >> std::hex >> byte; list.ignore()) bytes.push_back(byte);
    return bytes;
}

} // namespace

std::vector<std::string> LlvmMc::disassemble(const std::vector<Bytes>& inputs) const {
    std::string input;
    for (const Bytes& bytes : inputs) {
        input += '[';
        for (const u8 byte : bytes) input += std::to_string(byte) + ' ';
        input += fmt::format("]\n{}\n", separatorBytes);
    }
    return run(*this, "-disassemble -no-warn", input, inputs.size());
}

std::vector<Bytes> LlvmMc::assemble(const std::vector<std::string>& lines) const {
    std::string input;
    for (const std::string& line : lines) input += fmt::format("{}\n{}\n", line, separatorText);
    std::vector<Bytes> result;
    for (const std::string& answer : run(*this, "-show-encoding", input, lines.size()))
        result.push_back(encodingIn(answer));
    return result;
}

} // namespace wavelift
