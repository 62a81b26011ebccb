# For `make bench-families`. It runs only on the processor that built it, so it is not built by default.
add_library(host-rates MODULE EXCLUDE_FROM_ALL Rates.cpp)
target_compile_options(host-rates PRIVATE -O3 -march=native -ffp-contract=fast)
set_target_properties(host-rates PROPERTIES CXX_VISIBILITY_PRESET default)
