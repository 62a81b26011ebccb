if(WAVELIFT_JIT)
    set(jit PRIVATE Translation WaveTranslation Backend)
else()
    set(jit EXCLUDE ${jit_sources})
endif()
wavelift_layer(Api USES RdnaAbi WaveAbi PRIVATE Analysis Interpreter WaveInterpreter wavelift_llvm wavelift_xxhash FOLDERS Assembler Loader Reports ${jit})
target_compile_definitions(${layer} PRIVATE WAVELIFT_VERSION="${PROJECT_VERSION}")

if(WAVELIFT_JIT)
    set(patterns Support/* RdnaDecoder/* Ir/* Runtime/* RdnaAbi/* Translation/* WaveDecoder/* WaveAbi/*
                 WaveTranslation/* Backend/* Api/Jit*)
    list(TRANSFORM patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1pp;${PROJECT_SOURCE_DIR}/\\1.def")
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${patterns})
    list(JOIN inputs "\n" lines)
    file(CONFIGURE OUTPUT digested-sources.txt CONTENT "${lines}\n" @ONLY)
    add_custom_command(OUTPUT JitSourceDigest.cpp VERBATIM
        COMMAND ${CMAKE_COMMAND} -DINPUTS=digested-sources.txt -DOUTPUT=JitSourceDigest.cpp
                -DCOMPILER=${CMAKE_CXX_COMPILER_ID}${CMAKE_CXX_COMPILER_VERSION}
                -P ${PROJECT_SOURCE_DIR}/cmake/SourceDigest.cmake
        DEPENDS ${inputs} ${CMAKE_CURRENT_BINARY_DIR}/digested-sources.txt)
    target_sources(${layer} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/JitSourceDigest.cpp)
endif()

# The profile's page, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Reports/ProfilePage.html)
file(READ Reports/ProfilePage.html page)
file(CONFIGURE OUTPUT page/ProfilePage.inc CONTENT [[R"page(@page@)page"]] @ONLY)
target_include_directories(${layer} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page)

wavelift_library(wavelift ${WAVELIFT_JIT})
add_library(wavelift::wavelift ALIAS wavelift)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wavelift.h* wavelift/*)
foreach(header ${headers})
    configure_file(${header} ${PROJECT_BINARY_DIR}/include/${header} COPYONLY)
endforeach()
