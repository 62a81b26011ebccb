cmake_minimum_required(VERSION 3.25)
project(wavelift VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

option(WAVELIFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WAVELIFT_SANITIZE "Build with ASan and UBSan, and build the libFuzzer targets" OFF)

# A contracted multiply-add would round once where the guest rounds twice. Square roots that set errno do not vectorise.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)

include(third_party/Dependencies.cmake)
include(cmake/Layer.cmake)
if(WAVELIFT_SANITIZE)
    include(cmake/Sanitize.cmake)
endif()

foreach(layer Support RdnaDecoder Ir Runtime RdnaAbi Translation Backend Interpreter Api Tools examples benchmarks/native)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${layer}/CMakeLists.txt)
        add_subdirectory(${layer})
    endif()
endforeach()

if(WAVELIFT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
