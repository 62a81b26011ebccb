#include "Backend/JitSymbols.hpp"

#include "Support/Error.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/ELFObjectFile.h>

#include <fcntl.h>
#include <unistd.h>

namespace wavelift {
namespace {

// A name comes from the user's file, and ends up on many lines of a file whose lines perf trusts, then on a terminal.
std::string inertName(std::string_view name) {
    constexpr size_t maxLength = 200;
    std::string text(name.empty() ? "kernel" : name.substr(0, maxLength));
    std::ranges::replace_if(text, [](char c) { return !llvm::isAlnum(c) && c != '.'; }, '_');
    return text;
}

std::string placeOf(const llvm::DILineInfo& row) {
    if (row.Line == 0) return row.FunctionName;
    return fmt::format("{}{:+#x}", row.FunctionName, i64{row.Line} - row.StartLine);
}

std::string perfMapLines(std::string_view object, u64 address) {
    const auto file = llvm::cantFail(llvm::object::ObjectFile::createELFObjectFile({object, ""}));
    const auto text = llvm::find_if(file->sections(), [](const auto& section) { return section.isText(); });
    const llvm::DILineInfoTable rows = llvm::DWARFContext::create(*file)->getLineInfoForAddressRange(
        {0, text->getIndex()}, text->getSize(),
        {llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue, llvm::DINameKind::ShortName});
    std::string lines;
    for (size_t first = 0, next = 0; first < rows.size(); first = next) {
        while (next < rows.size() && rows[next].second.Line == rows[first].second.Line) ++next;
        const u64 start = rows[first].first;
        const u64 end = next < rows.size() ? rows[next].first : text->getSize();
        if (end != start)
            lines += fmt::format("{:x} {:x} {}\n", address + start, end - start, placeOf(rows[first].second));
    }
    return lines;
}

} // namespace

JitSymbols JitSymbols::fromEnvironment() {
    JitSymbols symbols;
    const char* list = std::getenv("WAVELIFT_JIT_SYMBOLS");
    for (const llvm::StringRef word : llvm::split(list ? list : "", ',')) {
        if (word == "perf")
            symbols.perf = true;
        else if (word == "gdb")
            symbols.gdb = true;
        else if (!word.empty())
            fail(ErrorCode::BadInput, "WAVELIFT_JIT_SYMBOLS takes perf, gdb or perf,gdb, not '{}'", word.str());
    }
    return symbols;
}

void describeFunction(llvm::Function& function, std::string_view name, u32 entryPc) {
    llvm::Module& module = *function.getParent();
    module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
    llvm::DIBuilder builder(module);
    const std::string label = inertName(name);
    llvm::DIFile* file = builder.createFile("guest-pc", "");
    builder.createCompileUnit(llvm::dwarf::DW_LANG_C, file, "wavelift", true, "", 0);
    function.setSubprogram(builder.createFunction(file, label, "", file, entryPc,
                                                  builder.createSubroutineType(builder.getOrCreateTypeArray({})), 0,
                                                  llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
    builder.finalize();
}

void setGuestPc(llvm::IRBuilderBase& builder, u32 pc) {
    if (llvm::DISubprogram* scope = builder.GetInsertBlock()->getParent()->getSubprogram())
        builder.SetCurrentDebugLocation(llvm::DILocation::get(builder.getContext(), pc, 0, scope));
}

// ORC's own perf support has one symbol per function, and needs `perf inject` before each report.
void addToPerfMap(std::string_view object, const void* function) {
    const std::string lines = perfMapLines(object, reinterpret_cast<std::uintptr_t>(function));
    // perf looks nowhere else. Other compilers in the process share the file, so this is one appending write.
    const std::string path = fmt::format("/tmp/perf-{}.map", getpid());
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    errno = file < 0 ? errno : ENOSPC; // a short write sets none
    const bool written = file >= 0 && write(file, lines.data(), lines.size()) == std::ssize(lines);
    const std::error_code problem(errno, std::generic_category());
    if (file >= 0) close(file);
    if (!written) fail(ErrorCode::BadInput, "cannot write {} for WAVELIFT_JIT_SYMBOLS: {}", path, problem.message());
}

} // namespace wavelift
