# For `make bench-embedding`, which installs Google Benchmark.
add_executable(embedding-latency EXCLUDE_FROM_ALL Latency.cpp)
target_link_libraries(embedding-latency PRIVATE wavelift benchmark)
set_target_properties(embedding-latency PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
