# wavelift_layer(Name [USES targets...] [PRIVATE targets...] [FOLDERS subfolders...])
#
# A static library of the current folder's sources. Its headers are reachable, as "Name/File.hpp", only through a
# link in the build tree that its users inherit, so a wrong-way include fails to build.
function(wavelift_layer name)
    cmake_parse_arguments(arg "" "" "USES;PRIVATE;FOLDERS" ${ARGN})
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${headers})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()
