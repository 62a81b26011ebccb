wavelift_layer(WaveInterpreter USES WaveAbi)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${layer} PRIVATE -march=x86-64-v3)
endif()
