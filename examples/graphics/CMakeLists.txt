find_package(PNG QUIET)
find_program(WAVELIFT_OBJCOPY NAMES llvm-objcopy-22 llvm-objcopy HINTS ${LLVM_TOOLS_BINARY_DIR})
if(NOT PNG_FOUND OR NOT WAVELIFT_OBJCOPY)
    message(STATUS "The graphics examples need libpng and llvm-objcopy, and are left out")
    return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(compile ${WAVELIFT_GPU_CLANG} -O3 -mcpu=gfx1013 -nogpulib)
add_custom_command(
    OUTPUT vertex.bin pixel.bin
    COMMAND ${compile} --target=amdgcn-- -mwavefrontsize64
            -c -emit-llvm ${here}/raster.cl -o bodies.bc
    COMMAND ${compile} --target=amdgcn-- -mwavefrontsize64 -Xclang -mlink-builtin-bitcode -Xclang bodies.bc
            -c ${here}/raster.ll -o raster.o
    COMMAND ${WAVELIFT_OBJCOPY} --dump-section .vertex=vertex.bin --dump-section .pixel=pixel.bin raster.o
    DEPENDS raster.cl raster.ll shading.clh)
add_custom_command(
    OUTPUT raytrace.hsaco
    COMMAND ${compile} --target=amdgcn-amd-amdhsa ${here}/raytrace.cl -o raytrace.hsaco
    DEPENDS raytrace.cl shading.clh)
add_custom_target(example-shaders DEPENDS vertex.bin pixel.bin raytrace.hsaco)

foreach(example raster raytrace)
    add_executable(${example} ${example}.c scene.c)
    target_link_libraries(${example} PRIVATE wavelift PNG::PNG m)
    target_compile_definitions(${example} PRIVATE SHADER_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(${example} example-shaders)
endforeach()
