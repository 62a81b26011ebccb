wavelift_layer(InstructionCases USES Api)
