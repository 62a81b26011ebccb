# A user's project. It gets wavelift from the git repository WAVELIFT_URL, the folder WAVELIFT_FOLDER, or an installation.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)
enable_testing()

# An emulator's settings and names, which wavelift has to live with.
add_compile_options(-Wall -Wconversion -Werror -ffast-math "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
foreach(name Api Backend Interpreter Ir Runtime Support LLVM fmt)
    add_library(${name} INTERFACE)
endforeach()
add_library(fmt::fmt ALIAS fmt)

if(WAVELIFT_URL)
    include(FetchContent)
    FetchContent_Declare(wavelift GIT_REPOSITORY ${WAVELIFT_URL} GIT_TAG ${WAVELIFT_TAG})
    FetchContent_MakeAvailable(wavelift)
elseif(WAVELIFT_FOLDER)
    add_subdirectory(${WAVELIFT_FOLDER} wavelift)
else()
    find_package(wavelift 0.1 REQUIRED)
endif()

add_executable(squares squares.c)
target_link_libraries(squares PRIVATE wavelift::wavelift)
