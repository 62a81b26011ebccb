#include "Api/SourceLines.hpp"

#include <fmt/core.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ObjectFile.h>

#include <mutex>

namespace wavelift {

struct DebugInfo::State {
    std::vector<u8> elf;
    std::vector<CodeSection> sections;
    std::mutex mutex;
    std::unique_ptr<llvm::object::ObjectFile> file;
    std::unique_ptr<llvm::DWARFContext> dwarf;

    /// Damaged debug information only costs the lines. LLVM's own handlers would print.
    bool open() {
        if (dwarf) return true;
        auto opened = llvm::expectedToOptional(llvm::object::ObjectFile::createELFObjectFile(
            {llvm::StringRef(reinterpret_cast<const char*>(elf.data()), elf.size()), ""}));
        if (!opened) return false;
        file = std::move(*opened);
        dwarf = llvm::DWARFContext::create(*file, llvm::DWARFContext::ProcessDebugRelocations::Process, nullptr, "",
                                           llvm::consumeError, llvm::consumeError);
        return true;
    }
};

std::string SourceLine::text() const {
    return column != 0 ? fmt::format("{}:{}:{}", file, line, column) : fmt::format("{}:{}", file, line);
}

DebugInfo::DebugInfo(std::span<const u8> elf, std::vector<CodeSection> sections)
    : state(new State{{elf.begin(), elf.end()}, std::move(sections)}) {}

DebugInfo::~DebugInfo() = default;

std::vector<SourceLine> DebugInfo::linesAt(u64 pc) const {
    const std::lock_guard lock(state->mutex);
    const auto section =
        llvm::find_if(state->sections, [pc](const CodeSection& each) { return pc - each.pc < each.size; });
    if (section == state->sections.end() || !state->open()) return {};
    const llvm::DIInliningInfo frames =
        state->dwarf->getInliningInfoForAddress({section->address + (pc - section->pc), section->index},
                                                {llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath});
    std::vector<SourceLine> lines;
    for (u32 index = 0; index < frames.getNumberOfFrames(); ++index)
        if (const llvm::DILineInfo& frame = frames.getFrame(index); frame.Line != 0)
            lines.push_back({frame.FileName, frame.Line, frame.Column});
    return lines;
}

std::string demangled(std::string_view name, bool withParameters) {
    std::string result;
    // Without the prefix, a kernel named "f" would be read as the type float.
    return name.starts_with("_Z") && llvm::nonMicrosoftDemangle(name, result, false, withParameters)
               ? result
               : std::string(name);
}

} // namespace wavelift
