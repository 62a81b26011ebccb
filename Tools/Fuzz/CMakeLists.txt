wavelift_layer(Fuzz USES Diff InstructionCases PRIVATE Interpreter Translation FOLDERS Rdna)
