wavelift_test(BuiltinTests RdnaAbi)

# Too slow for every test run: `cmake --build build --target check-transcendentals`.
add_executable(CheckTranscendentals EXCLUDE_FROM_ALL Exhaustive/CheckTranscendentals.cpp)
target_link_libraries(CheckTranscendentals PRIVATE RdnaAbi)
target_compile_options(CheckTranscendentals PRIVATE -O3 -march=native)
set_target_properties(CheckTranscendentals PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_custom_target(check-transcendentals CheckTranscendentals USES_TERMINAL)
