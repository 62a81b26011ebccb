// A machine pass that keeps LLVM 22 from miscompiling AVX-512 masks.
#pragma once

namespace llvm {
class Pass;
}

namespace wavelift {

/// It must run right after instruction selection.
llvm::Pass* createMaskFixesPass();

} // namespace wavelift
