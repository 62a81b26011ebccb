# libamdhip64.so.5 and .so.6, over libwavelift.so's public header alone.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${exports})

# A call for the per-thread stream is the plain call. Every other gets a weak definition that refuses it.
file(READ ${exports} text)
string(REGEX MATCHALL "[ ](_|hip)[A-Za-z0-9_]+;" names "${text}")
set(refusals "")
set(aliases "")
foreach(name ${names})
    string(STRIP ${name} name)
    if(name MATCHES "(.*)_spt$")
        list(APPEND aliases LINKER:--defsym=${name}=${CMAKE_MATCH_1})
    else()
        string(APPEND refusals "REFUSE(${name})\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT Refusals.inc CONTENT "${refusals}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp Calls/*.cpp)
list(FILTER sources EXCLUDE REGEX /Release.cpp$)
add_library(wavelift-hip-objects OBJECT ${sources})
target_include_directories(wavelift-hip-objects PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wavelift-hip-objects PUBLIC wavelift Threads::Threads)
set_target_properties(wavelift-hip-objects PROPERTIES CXX_VISIBILITY_PRESET default)

add_custom_target(wavelift-hip)
foreach(major 5 6)
    set(library wavelift-hip${major})
    add_library(${library} SHARED Release.cpp)
    target_compile_definitions(${library} PRIVATE HIP_MAJOR=${major})
    target_link_libraries(${library} PRIVATE wavelift-hip-objects)
    # It has threads and exit handlers, so it stays loaded.
    target_link_options(${library} PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete ${aliases})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME amdhip64 SUFFIX .so.${major} LINK_DEPENDS ${exports}
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/hip)
    add_dependencies(wavelift-hip ${library})
endforeach()
