wavelift_layer(Backend USES Ir Runtime PRIVATE wavelift_llvm PRECOMPILE Llvm)
