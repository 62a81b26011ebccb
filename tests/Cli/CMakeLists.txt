# End-to-end tests of the built product, one CTest test per file. Debian's own Python is the one that has its NumPy.
find_program(WAVELIFT_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
    cmake_path(GET script STEM name)
    add_test(NAME Cli.${name} COMMAND ${WAVELIFT_PYTHON} -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(Cli.${name} PROPERTIES
        ENVIRONMENT "WAVELIFT_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
