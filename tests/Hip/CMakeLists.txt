# HIP programs, run on our runtime. They need HIP's headers and ROCm's device libraries, so they are built only on
# request: `make test` installs those and asks. Without the programs, the tests are skipped.
if(WAVELIFT_SANITIZE OR NOT TARGET wavelift-hip)
    return()
endif()

find_program(WAVELIFT_HIP_COMPILER clang++-22 HINTS ${LLVM_TOOLS_BINARY_DIR})
set(WAVELIFT_DEVICE_LIBRARIES ${PROJECT_BINARY_DIR}/hip-tools/lib/amdgcn/bitcode CACHE PATH "ROCm's ockl.bc and others")
set(programs ${CMAKE_CURRENT_SOURCE_DIR}/programs)
add_custom_target(hip-programs)
add_custom_target(hip-benchmarks)
add_dependencies(hip-benchmarks hip-programs)

# hip_program(group name source FLAGS flags... [LIBRARIES targets and flags...])
function(hip_program group name source)
    cmake_parse_arguments(arg "" "" "FLAGS;LIBRARIES" ${ARGN})
    add_custom_command(OUTPUT ${name}.o DEPENDS programs/${source}.hip programs/harness.h programs/compatibility.h
        COMMAND ${WAVELIFT_HIP_COMPILER} -std=c++17 -fPIE --rocm-path=/usr
                --rocm-device-lib-path=${WAVELIFT_DEVICE_LIBRARIES} -include ${programs}/compatibility.h ${arg_FLAGS}
                -c ${programs}/${source}.hip -o ${name}.o)
    add_executable(hip-${name} EXCLUDE_FROM_ALL ${name}.o)
    target_link_libraries(hip-${name} PRIVATE ${arg_LIBRARIES} Threads::Threads)
    # Like any other HIP program, it finds our runtime only because it is told to.
    set_target_properties(hip-${name} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX SKIP_BUILD_RPATH ON
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/hip)
    add_dependencies(${group} hip-${name})
endfunction()

set(targets --offload-arch=gfx1030,gfx1100,gfx1200)
hip_program(hip-programs workloads-O0 workloads FLAGS -O0 ${targets} LIBRARIES wavelift-hip5)
hip_program(hip-programs workloads-O3 workloads FLAGS -O3 ${targets} --offload-compress LIBRARIES wavelift-hip5)
hip_program(hip-programs calls calls FLAGS -O2 -g --offload-arch=gfx1030,gfx1100 LIBRARIES wavelift-hip5)
hip_program(hip-programs calls-hip6 calls FLAGS -O1 --offload-arch=gfx1030 -mcode-object-version=4
            LIBRARIES wavelift-hip6)
hip_program(hip-programs generators generators FLAGS -O3 --offload-arch=gfx1030 LIBRARIES wavelift-hip5 rocrand)
hip_program(hip-programs primitives primitives FLAGS -O3 -w --offload-arch=gfx1030 LIBRARIES wavelift-hip5)
hip_program(hip-benchmarks overhead overhead FLAGS -O3 --offload-arch=gfx1100 -I${PROJECT_BINARY_DIR}/include
            LIBRARIES wavelift-hip5 wavelift -Wl,-rpath,${PROJECT_BINARY_DIR}/lib)

wavelift_python_tests(Hip ${PROJECT_SOURCE_DIR}/tests/Cli)
set_tests_properties(${tests} PROPERTIES SKIP_REGULAR_EXPRESSION "Ran 0 tests")
