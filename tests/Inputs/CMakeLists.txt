wavelift_test(InputTests InputTargets)

add_library(InputTargets STATIC Targets/Targets.cpp Targets/WaveTargets.cpp)
target_link_libraries(InputTargets PRIVATE Tools Ir WaveInterpreter)

if(WAVELIFT_SANITIZE)
    add_executable(FuzzInputs Targets/Main.cpp)
    target_link_libraries(FuzzInputs PRIVATE InputTargets Support)
    target_link_options(FuzzInputs PRIVATE -fsanitize=fuzzer)
    set_target_properties(FuzzInputs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()
