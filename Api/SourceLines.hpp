// From code back to what its author wrote: source lines and C++ names.
#pragma once

#include "Support/Bits.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace wavelift {

struct SourceLine {
    std::string file;
    u32 line = 0;
    u32 column = 0; // 0 if unknown

    /// As in "saxpy.hip:12:5".
    std::string text() const;
};

/// The DWARF of one code object, which is not parsed until it is asked for. Thread-safe.
class DebugInfo {
public:
    /// Where an ELF section's code lies.
    struct CodeSection {
        u64 pc = 0;
        u64 size = 0;
        u64 index = 0;
        u64 address = 0; // as the DWARF counts
    };

    /// The file is copied.
    DebugInfo(std::span<const u8> elf, std::vector<CodeSection> sections);
    ~DebugInfo();

    /// The instruction's own line, then each call that it was inlined at. Empty if there is none.
    std::vector<SourceLine> linesAt(u64 pc) const;

private:
    struct State;
    std::unique_ptr<State> state;
};

/// A name that is not a mangled C++ one stays as it is.
std::string demangled(std::string_view name, bool withParameters = true);

} // namespace wavelift
