wavelift_layer(Analysis USES Interpreter WaveInterpreter FOLDERS Check Profile)
target_compile_options(${layer} PRIVATE ${lane_options})
