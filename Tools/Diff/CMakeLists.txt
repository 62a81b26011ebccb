wavelift_layer(Diff USES Api PRIVATE Interpreter Translation wavelift_llvm)
