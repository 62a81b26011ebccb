# For `make bench-paths`.
add_executable(path-calls EXCLUDE_FROM_ALL Calls.cpp)
target_link_libraries(path-calls PRIVATE wavelift wavelift-hip6 Threads::Threads)
