# Targets' names are global, so in a parent project those of the layers get a prefix.
set(layer_prefix "")
if(NOT PROJECT_IS_TOP_LEVEL)
    set(layer_prefix wavelift_)
endif()

# wavelift_layer(Name [USES targets...] [PRIVATE targets...] [FOLDERS subfolders...] [EXCLUDE regex] [PRECOMPILE name])
#
# A static library of the current folder's sources. Its headers are reachable, as "Name/File.hpp", only through a
# link in the build tree that its users inherit, so a wrong-way include fails to build. Sets `layer` to the target.
function(wavelift_layer name)
    cmake_parse_arguments(arg "" "EXCLUDE;PRECOMPILE" "USES;PRIVATE;FOLDERS" PRECOMPILE Standard ${ARGN})
    list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_FOLDERS})
    if(arg_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCLUDE})
    endif()
    foreach(targets arg_USES arg_PRIVATE)
        list(TRANSFORM ${targets} PREPEND "${layer_prefix}" REGEX "^[A-Z][A-Za-z]*$")
    endforeach()

    set(headers ${PROJECT_BINARY_DIR}/layers/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    set(layer ${layer_prefix}${name})
    add_library(${layer} STATIC ${sources})
    target_include_directories(${layer} PUBLIC ${headers})
    target_link_libraries(${layer} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
    wavelift_precompile(${layer} ${arg_PRECOMPILE})
    set(layer ${layer} PARENT_SCOPE)
endfunction()
