# Everything under AddressSanitizer and UndefinedBehaviorSanitizer, with the coverage counters that libFuzzer needs.
# The check on indirect calls reads in front of the callee, which generated code does not allow for.
add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=function -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)

add_library(SanitizerDefaults OBJECT ${CMAKE_CURRENT_LIST_DIR}/SanitizerDefaults.c)
link_libraries(SanitizerDefaults)
