# The interpreter-only library, linked from the objects that this build has already.
wavelift_library(wavelift-interpreter OFF)
set_target_properties(wavelift-interpreter PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lib)
