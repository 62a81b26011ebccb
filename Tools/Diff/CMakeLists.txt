wavelift_layer(Diff USES Api Ir PRIVATE Backend Interpreter Translation WaveInterpreter WaveTranslation wavelift_llvm FOLDERS Rdna Wave)
# The evaluator changes the host's rounding mode.
set_source_files_properties(IrArithmetic.cpp PROPERTIES COMPILE_OPTIONS -frounding-math)
