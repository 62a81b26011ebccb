# The library beside another LLVM, and beside the version that it is built from, loaded before it and after it.
if(WAVELIFT_SANITIZE)
    return()
endif()
add_executable(llvm-host Host.c)
target_include_directories(llvm-host PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(llvm-host PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(llvm-host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

foreach(llvm libLLVM-15.so.1 libLLVM.so.22.1)
    add_test(NAME Neighbours.after-${llvm} COMMAND llvm-host ${llvm} $<TARGET_FILE:wavelift>)
    add_test(NAME Neighbours.before-${llvm} COMMAND llvm-host $<TARGET_FILE:wavelift> ${llvm})
    # An empty cache, so that the kernel is compiled.
    set_tests_properties(Neighbours.after-${llvm} Neighbours.before-${llvm}
                         PROPERTIES PASS_REGULAR_EXPRESSION "^it works\n$" ENVIRONMENT XDG_CACHE_HOME=/dev/null)
endforeach()
