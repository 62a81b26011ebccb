add_custom_target(test-programs)
if(WAVELIFT_SANITIZE)
    add_compile_options(-fno-sanitize=fuzzer-no-link)
    add_compile_definitions(WAVELIFT_SANITIZE)
endif()

# wavelift_test(name [BRIEF] targets...): one GoogleTest program from the current folder's sources.
# A BRIEF one runs in less time than it compiles, so under the sanitizers its own code is not optimised.
function(wavelift_test name)
    cmake_parse_arguments(arg BRIEF "" "" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main ${arg_UNPARSED_ARGUMENTS})
    if(arg_BRIEF AND WAVELIFT_SANITIZE)
        target_compile_options(${name} PRIVATE -O0)
    endif()
    target_compile_definitions(${name} PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    wavelift_precompile(${name} Tests)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
    add_dependencies(test-programs ${name})
endfunction()

# wavelift_python_tests(prefix python-path): a test for each test_*.py in the current folder. Sets `tests` to their names.
function(wavelift_python_tests prefix path)
    # Debian's own Python is the one that has its NumPy.
    find_program(WAVELIFT_PYTHON python3 HINTS /usr/bin REQUIRED)
    file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
    set(tests "")
    foreach(script ${scripts})
        cmake_path(GET script STEM name)
        add_test(NAME ${prefix}.${name} COMMAND ${WAVELIFT_PYTHON} -B -m unittest ${name}
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        list(APPEND tests ${prefix}.${name})
    endforeach()
    set_tests_properties(${tests} PROPERTIES ENVIRONMENT "WAVELIFT_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${path}")
    set(tests ${tests} PARENT_SCOPE)
endfunction()

# wavelift_start_early(tests...): for the longest, so that no core ends up waiting for one.
function(wavelift_start_early)
    set_tests_properties(${ARGN} PROPERTIES COST 100)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
