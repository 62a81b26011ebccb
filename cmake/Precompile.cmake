# Precompiled headers, which halve the time that a small source takes to compile and to lint. They are left out where a
# compiler cache is set, as it would not store their users.
if(PROJECT_IS_TOP_LEVEL)
    add_custom_target(precompiled-headers)
endif()

# wavelift_precompile(target name): the target's C++ sources start from precompiled/name.hpp.
function(wavelift_precompile target name)
    if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL Clang AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # At the folder's end, when the target and its sources have all their options.
        cmake_language(EVAL CODE "cmake_language(DEFER CALL wavelift_share_precompiled ${target} ${name})")
    endif()
endfunction()

# A precompiled header is valid only for the options that it was made with, so there is one for each set of them.
function(wavelift_share_precompiled target name)
    get_target_property(options ${target} COMPILE_OPTIONS)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
        list(APPEND options -fPIE)
    endif()
    string(MD5 key "${options}")
    set(maker precompiled-${name}-${key})
    if(NOT TARGET ${maker})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Empty.cpp CONTENT "")
        add_library(${maker} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/Empty.cpp)
        set_target_properties(${maker} PROPERTIES COMPILE_OPTIONS "${options}")
        target_link_libraries(${maker} PRIVATE wavelift_fmt wavelift_llvm $<$<STREQUAL:${name},Tests>:GTest::gmock>)
        target_precompile_headers(${maker} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/precompiled/${name}.hpp)
        add_dependencies(precompiled-headers ${maker})
    endif()
    target_precompile_headers(${target} REUSE_FROM ${maker})

    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        get_source_file_property(own_options ${source} COMPILE_OPTIONS)
        if(own_options OR NOT source MATCHES "\\.cpp$")
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()
endfunction()
