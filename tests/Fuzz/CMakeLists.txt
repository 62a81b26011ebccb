wavelift_test(FuzzTests Fuzz Interpreter)
wavelift_start_early(FuzzTests)
