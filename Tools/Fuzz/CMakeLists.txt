wavelift_layer(Fuzz USES InstructionCases PRIVATE Interpreter Translation)
