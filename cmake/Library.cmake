# The sources of Api that need the JIT's layers, or their objects.
set(jit_sources "/Jit[A-Za-z]*\\.cpp(\\.o)?$")

# wavelift_library(name jit): a libwavelift.so of the static layers, with only the C API visible.
function(wavelift_library name jit)
    set(api ${layer_prefix}Api)
    set(exports ${PROJECT_SOURCE_DIR}/Api/exports.map)
    if(jit)
        add_library(${name} SHARED $<TARGET_OBJECTS:${api}> $<TARGET_OBJECTS:${layer_prefix}Diff>)
        target_link_libraries(${name} PRIVATE ${layer_prefix}Diff)
        # The linker would mix instrumented copies of LLVM's inline functions into code that is not.
        if(NOT WAVELIFT_SANITIZE)
            set_target_properties(${name} PROPERTIES WAVELIFT_OWN_LLVM ON)
        endif()
    else()
        add_library(${name} SHARED $<FILTER:$<TARGET_OBJECTS:${api}>,EXCLUDE,${jit_sources}>
                                   ${PROJECT_SOURCE_DIR}/Api/NoJit/NoJit.cpp)
        target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${api},INTERFACE_INCLUDE_DIRECTORIES>)
        target_link_libraries(${name} PRIVATE ${layer_prefix}Analysis wavelift_llvm_static)
    endif()
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports},--gc-sections,--as-needed)
    # A sanitizer's runtime comes with the program, and a parent project may have turned one on.
    if(PROJECT_IS_TOP_LEVEL AND NOT WAVELIFT_SANITIZE AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
        target_link_options(${name} PRIVATE LINKER:-z,defs)
    endif()
    set_target_properties(${name} PROPERTIES OUTPUT_NAME wavelift VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
    target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
endfunction()
