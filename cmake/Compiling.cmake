# How every source is compiled. All of it is scoped to this project's folders, so none of it reaches a parent project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
else()
    # Undo what a parent may have set for its own code. Its include folders may hold another LLVM or fmt.
    set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
    add_compile_options(-w -fexceptions -frtti -fno-fast-math)
endif()

# With no build type, the compiler would not optimise at all.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    add_compile_options(-O2)
endif()

# A contracted multiply-add would round once where the guest rounds twice. Square roots that set errno do not vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno)

# For the sources that loop over lanes. `checkHost` refuses a processor without these before any of them runs.
set(lane_options "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(lane_options -march=x86-64-v3)
endif()
