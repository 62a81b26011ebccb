add_custom_target(test-programs)

# wavelift_test(name targets...): one GoogleTest program from the current folder's sources.
function(wavelift_test name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
    target_compile_definitions(${name} PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    wavelift_precompile(${name} Tests)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    add_dependencies(test-programs ${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
