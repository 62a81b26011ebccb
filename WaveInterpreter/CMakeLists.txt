wavelift_layer(WaveInterpreter USES WaveAbi)
target_compile_options(${layer} PRIVATE ${lane_options})
