# The command line links the static layers, which start faster than the shared library.
wavelift_layer(Tools USES Api Diff wavelift_llvm PRIVATE Fuzz Interpreter WaveInterpreter Translation FOLDERS Cli)

include(GNUInstallDirs)
file(RELATIVE_PATH to_hip ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/wavelift/hip)
set_source_files_properties(Cli/Hip.cpp PROPERTIES COMPILE_DEFINITIONS WAVELIFT_INSTALLED_HIP="${to_hip}")

add_executable(wavelift-cli Main/Main.cpp)
target_link_libraries(wavelift-cli PRIVATE Tools CLI11::CLI11)
set_target_properties(wavelift-cli PROPERTIES OUTPUT_NAME wavelift)
# Loading the shared LLVM would be three quarters of the time that a short command takes.
if(NOT WAVELIFT_SANITIZE)
    set_target_properties(wavelift-cli PROPERTIES WAVELIFT_OWN_LLVM ON)
    target_link_options(wavelift-cli PRIVATE LINKER:--gc-sections,--as-needed)
endif()

add_subdirectory(InstructionCases)
add_subdirectory(Fuzz)
add_subdirectory(Hip)

# The Python package, as links to its sources and to the library.
file(GLOB package CONFIGURE_DEPENDS python/wavelift/*.py python/wavelift/py.typed)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/wavelift)
foreach(file ${package} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libwavelift.so.${PROJECT_VERSION_MAJOR})
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${PROJECT_BINARY_DIR}/python/wavelift/${name} SYMBOLIC)
endforeach()
