wavelift_test(DiffTests Tools Fuzz InstructionCases)
