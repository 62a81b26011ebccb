wavelift_layer(Diff USES Api Ir PRIVATE Backend Interpreter Translation wavelift_llvm FOLDERS Rdna)
# The evaluator changes the host's rounding mode.
set_source_files_properties(IrArithmetic.cpp PROPERTIES COMPILE_OPTIONS -frounding-math)
