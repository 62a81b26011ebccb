wavelift_test(EngineTests Fuzz Interpreter Backend)
