wavelift_test(FuzzTests Fuzz Interpreter)
