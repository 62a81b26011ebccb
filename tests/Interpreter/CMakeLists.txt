wavelift_test(InterpreterTests Interpreter Api)
# The host's arithmetic is the reference in each rounding mode.
set_source_files_properties(ArithmeticTests.cpp PROPERTIES COMPILE_OPTIONS -frounding-math)
