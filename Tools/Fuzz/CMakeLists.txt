wavelift_layer(Fuzz USES Diff InstructionCases PRIVATE Interpreter Translation WaveInterpreter FOLDERS Rdna Wave)
