wavelift_test(BackendTests BRIEF Backend wavelift_llvm)
