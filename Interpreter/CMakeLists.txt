wavelift_layer(Interpreter USES RdnaAbi RdnaDecoder Runtime)
target_compile_options(${layer} PRIVATE ${lane_options})
