# The native side of `make bench`. It runs only on the processor that built it, so it is not built by default.
add_library(native-loops MODULE EXCLUDE_FROM_ALL Loops.cpp)
target_compile_options(native-loops PRIVATE -O3 -march=native -mprefer-vector-width=512 -ffp-contract=fast -fopenmp-simd)
set_target_properties(native-loops PROPERTIES CXX_VISIBILITY_PRESET default)
