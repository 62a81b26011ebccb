// Stands between LLVM's generic parser and its AMDGPU one, and so sees each statement after macro expansion. It keeps
// untrusted text from reading files, printing, or taking unbounded time, memory or stack.
#pragma once

#include <llvm/MC/MCParser/MCTargetAsmParser.h>

namespace wavelift {

constexpr size_t maxAssemblyBytes = 64 << 20; // of the text with its expansions, and of the data that it reserves

/// An instruction goes to `halves`, if there is one, when it names half a register (v1.l), and otherwise to `plain`.
std::unique_ptr<llvm::MCTargetAsmParser>
createGuardedParser(llvm::MCAsmParser& parser, const llvm::MCInstrInfo& info, const llvm::MCTargetOptions& options,
                    llvm::MCTargetAsmParser& plain, llvm::MCTargetAsmParser* halves, const unsigned& errorCount);

/// Calls `visit` with the first two tokens of each statement, until it returns false.
void forEachStatement(const llvm::MCAsmInfo& syntax, llvm::StringRef text,
                      llvm::function_ref<bool(const llvm::AsmToken& first, const llvm::AsmToken& second)> visit);

} // namespace wavelift
