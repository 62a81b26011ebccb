/* The sanitizers' options. LLVM's headers poison memory that its library, built without them, then hands out.
   With the usual quarantine of 256 MB, a third of the tests' time goes on faulting in new pages. */
__attribute__((visibility("default"))) const char* __asan_default_options(void) {
    return "allow_user_poisoning=0:allocator_may_return_null=1:quarantine_size_mb=32";
}

__attribute__((visibility("default"))) const char* __ubsan_default_options(void) { return "print_stacktrace=1"; }
