wavelift_layer(Api USES RdnaAbi PRIVATE Interpreter Translation Backend wavelift_llvm FOLDERS Assembler Loader)
target_compile_definitions(Api PRIVATE WAVELIFT_VERSION="${PROJECT_VERSION}")

# libwavelift.so: the static layers, with only the C API visible.
add_library(wavelift SHARED $<TARGET_OBJECTS:Api>)
target_link_libraries(wavelift PRIVATE Api)
target_link_options(wavelift PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# The sanitizers' runtime comes with the program.
if(NOT WAVELIFT_SANITIZE)
    target_link_options(wavelift PRIVATE LINKER:-z,defs)
endif()
set_target_properties(wavelift PROPERTIES SOVERSION 0 LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wavelift.h* wavelift/*.h)
foreach(header ${public_headers})
    configure_file(${header} ${PROJECT_BINARY_DIR}/include/${header} COPYONLY)
endforeach()
target_include_directories(wavelift INTERFACE ${PROJECT_BINARY_DIR}/include)
