/* A program that has an LLVM of its own. It loads the libraries that it is given, in that order and into the global
 * scope. Then it sets that LLVM's options, some of which print or change code, and uses wavelift's assembler and JIT.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wavelift.h>

static void* find(void* library, const char* name) {
    void* symbol = dlsym(library, name);
    if (!symbol) exit(fprintf(stderr, "%s\n", dlerror()) != 0);
    return symbol;
}

#define CALL(name) ((__typeof__(name)*)find(wavelift, #name))

static void setLlvmOptions(void* llvm) {
    const char* options[] = {"host", "-print-after-all", "-time-passes", "-stop-after=finalize-isel"};
    ((void (*)(void))find(llvm, "LLVMInitializeX86TargetInfo"))();
    ((void (*)(int, const char**, const char*))find(llvm, "LLVMParseCommandLineOptions"))(4, options, "");
}

static int shaderWorks(void* wavelift) {
    static const char shader[] = "s_load_b64 s[0:1], s[0:1]\n v_mov_b32 v1, 42\n global_store_b32 v0, v1, s[0:1]";
    uint32_t word = 0;
    uint64_t address = 0x10000;
    wavelift_launch launch = {.global = {1, 1, 1}, .block = {1, 1, 1}, .arguments = &address, .arguments_size = 8};
    launch.engine = WAVELIFT_ENGINE_JIT;
    wavelift_context* context = NULL;
    wavelift_module* module = NULL;
    wavelift_error* error = CALL(wavelift_context_create)(NULL, &context);
    if (!error) error = CALL(wavelift_map)(context, address, &word, sizeof word, true);
    if (!error) error = CALL(wavelift_module_assemble)(context, shader, strlen(shader), "gfx1100", 32, &module);
    if (!error) error = CALL(wavelift_dispatch)(CALL(wavelift_module_kernel)(module, 0), &launch);
    if (error) fprintf(stderr, "error: %s\n", error->message);
    CALL(wavelift_module_destroy)(module);
    CALL(wavelift_context_destroy)(context);
    return word == 42;
}

int main(int count, char** paths) {
    void* llvm = NULL;
    void* wavelift = NULL;
    for (int index = 1; index < count; ++index) {
        void* library = dlopen(paths[index], RTLD_NOW | RTLD_GLOBAL);
        if (!library) return fprintf(stderr, "%s\n", dlerror()) != 0;
        *(strstr(paths[index], "libLLVM") ? &llvm : &wavelift) = library;
    }
    setLlvmOptions(llvm);
    if (!shaderWorks(wavelift)) return 1;
    puts("it works");
    return 0;
}
