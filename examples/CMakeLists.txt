add_executable(squares squares.c)
target_link_libraries(squares PRIVATE wavelift)
add_executable(emulator emulator.cpp)
target_link_libraries(emulator PRIVATE wavelift Threads::Threads)
target_compile_options(emulator PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(emulator PROPERTIES CXX_STANDARD 17)
set_target_properties(squares emulator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_program(WAVELIFT_GPU_CLANG NAMES clang-22 clang HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
foreach(kernel julia saxpy)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/${kernel}.cl)
    add_custom_command(
        OUTPUT ${kernel}.hsaco
        COMMAND ${WAVELIFT_GPU_CLANG} -O3 --target=amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib ${source} -o ${kernel}.hsaco
        DEPENDS ${source})
    list(APPEND kernels ${kernel}.hsaco)
endforeach()
add_custom_target(example-kernels ALL DEPENDS ${kernels})

add_subdirectory(graphics)
