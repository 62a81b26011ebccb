// Names generated code for profilers and debuggers. Guest pcs travel in the object file, as DWARF line numbers.
#pragma once

#include "Support/Bits.hpp"

#include <string>
#include <string_view>

namespace llvm {
class Function;
class IRBuilderBase;
} // namespace llvm

namespace wavelift {

/// The tools that are told about generated code.
struct JitSymbols {
    bool perf = false;
    bool gdb = false;

    bool any() const { return perf || gdb; }
    /// From WAVELIFT_JIT_SYMBOLS. Fails with BadInput on a word that names no tool.
    static JitSymbols fromEnvironment();
};

/// Gives a module's one function the scope that its lines need. `name` may be any text; offsets count from `entryPc`.
void describeFunction(llvm::Function& function, std::string_view name, u32 entryPc);
/// Of what is built next, if the builder's function is described. 0 stands for no guest instruction.
void setGuestPc(llvm::IRBuilderBase& builder, u32 pc);

/// Appends a line to this process's perf map for each stretch of a described function that has one guest pc.
void addToPerfMap(std::string_view object, const void* function);

} // namespace wavelift
