# The command line links the static layers, which start faster than the shared library.
wavelift_layer(Tools USES Api wavelift_llvm PRIVATE Interpreter Translation FOLDERS Cli)

add_executable(wavelift-cli Main/Main.cpp)
target_link_libraries(wavelift-cli PRIVATE Tools CLI11::CLI11)
set_target_properties(wavelift-cli PROPERTIES OUTPUT_NAME wavelift)

add_subdirectory(InstructionCases)
