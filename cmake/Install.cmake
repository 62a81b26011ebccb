# What `cmake --install` copies, and the .deb and the Python wheel that are made of it.
set(python_package ${PROJECT_SOURCE_DIR}/Tools/python/wavelift/)
set(python_files FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN __pycache__ EXCLUDE)

# wavelift_install_llvm_licence(folder): the library holds parts of LLVM. Debian's text refers to a second file.
function(wavelift_install_llvm_licence folder)
    find_file(WAVELIFT_LLVM_LICENSE NAMES LICENSE.TXT copyright NO_DEFAULT_PATH
              PATHS ${llvm_headers}/llvm/Support /usr/share/doc/llvm-22-dev)
    if(NOT WAVELIFT_LLVM_LICENSE)
        message(WARNING "LLVM's licence was not found. Set WAVELIFT_LLVM_LICENSE before you distribute the library.")
        return()
    endif()
    install(FILES ${WAVELIFT_LLVM_LICENSE} DESTINATION ${folder} RENAME LICENSE.LLVM)
    install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${folder} OPTIONAL)
endfunction()

# The wheel has the library inside the package. It is a plain file there, as a wheel cannot hold links.
if(SKBUILD)
    install(DIRECTORY ${python_package} DESTINATION wavelift ${python_files})
    install(PROGRAMS $<TARGET_FILE:wavelift> DESTINATION wavelift RENAME libwavelift.so.${PROJECT_VERSION_MAJOR})
    wavelift_install_llvm_licence(${SKBUILD_METADATA_DIR}/licenses)
    return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# wavelift_relative(variable from to): the way between two installed folders, which holds wherever the prefix moves.
function(wavelift_relative variable from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE way)
    set(${variable} ${way} PARENT_SCOPE)
endfunction()

# Its dependencies may be in a folder that the loader does not search.
set_target_properties(wavelift PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS wavelift EXPORT wavelift INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/wavelift RENAME copyright)
wavelift_install_llvm_licence(${CMAKE_INSTALL_DATAROOTDIR}/doc/wavelift)

set(staged ${PROJECT_BINARY_DIR}/installed)
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wavelift)
install(EXPORT wavelift NAMESPACE wavelift:: FILE waveliftConfig.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(${staged}/waveliftConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${staged}/waveliftConfigVersion.cmake DESTINATION ${cmake_folder})

set(pkgconfig_folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
wavelift_relative(to_headers ${pkgconfig_folder} ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/wavelift.pc.in ${staged}/wavelift.pc @ONLY)
install(FILES ${staged}/wavelift.pc DESTINATION ${pkgconfig_folder})

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(WAVELIFT_INSTALL_PYTHONDIR lib/python3/dist-packages CACHE STRING "Where the Python package is installed")
set(python_folder ${WAVELIFT_INSTALL_PYTHONDIR}/wavelift)
set(soname libwavelift.so.${PROJECT_VERSION_MAJOR})
wavelift_relative(to_library ${python_folder} ${CMAKE_INSTALL_LIBDIR})
file(CREATE_LINK ${to_library}/${soname} ${staged}/${soname} SYMBOLIC)
install(DIRECTORY ${python_package} DESTINATION ${python_folder} ${python_files})
install(FILES ${staged}/${soname} DESTINATION ${python_folder})

if(WAVELIFT_TOOLS)
    set_target_properties(wavelift-cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS wavelift-cli)
    # Out of the loader's usual path, so that it replaces AMD's only when asked to.
    set_target_properties(wavelift-hip5 wavelift-hip6 PROPERTIES INSTALL_RPATH $ORIGIN/../..)
    install(TARGETS wavelift-hip5 wavelift-hip6 DESTINATION ${CMAKE_INSTALL_LIBDIR}/wavelift/hip)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The wavelift authors")
set(CPACK_PACKAGE_DESCRIPTION "A library, with its headers, Python package and tools, for running GPU kernels and\nshaders where there is no GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3 (>= 3.11), python3-numpy")
# With these, packages that link the library find their dependency on it, and the loader's cache is refreshed.
file(WRITE ${staged}/shlibs "libwavelift ${PROJECT_VERSION_MAJOR} wavelift (>= ${PROJECT_VERSION})\n")
file(WRITE ${staged}/triggers "activate-noawait ldconfig\n")
# Python's compiled files would keep the package's folder, and so its name, importable.
file(WRITE ${staged}/prerm "#!/bin/sh\nrm -rf /usr/${python_folder}/__pycache__\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${staged}/shlibs ${staged}/triggers ${staged}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
