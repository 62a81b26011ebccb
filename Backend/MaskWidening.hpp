// A machine pass that keeps LLVM 22 from losing the widening of an AVX-512 mask.
#pragma once

namespace llvm {
class Pass;
}

namespace wavelift {

/// It must run between instruction selection and register allocation.
llvm::Pass* createMaskWideningPass();

} // namespace wavelift
