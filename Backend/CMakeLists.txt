wavelift_layer(Backend USES Ir Runtime PRIVATE wavelift_llvm wavelift_xxhash PRECOMPILE Llvm)
