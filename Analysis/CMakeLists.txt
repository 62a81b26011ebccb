wavelift_layer(Analysis USES Interpreter WaveInterpreter FOLDERS Check Profile)
get_target_property(host_options ${layer_prefix}Interpreter COMPILE_OPTIONS)
list(FILTER host_options INCLUDE REGEX ^-march)
target_compile_options(${layer} PRIVATE ${host_options})
