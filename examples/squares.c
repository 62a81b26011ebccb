/* Runs a shader over the host's own array through the C API. */
#include <stdio.h>
#include <string.h>
#include <wavelift.h>

static const char shader[] = "s_load_b64 s[0:1], s[0:1]\n" /* the one argument: the array's address */
                             "v_mul_u32_u24 v1, v0, v0\n"  /* v0 is the work-item's id */
                             "v_lshlrev_b32 v0, 2, v0\n"
                             "s_waitcnt lgkmcnt(0)\n"
                             "global_store_b32 v0, v1, s[0:1]\n";

int main(void) {
    uint32_t squares[64] = {0};
    uint64_t address = 0x10000; /* where the guest sees the array */
    wavelift_launch launch = {.global = {64, 1, 1}, .block = {64, 1, 1}, .arguments = &address, .arguments_size = 8};
    wavelift_context* context = NULL;
    wavelift_module* module = NULL;

    wavelift_error* error = wavelift_context_create(NULL, &context);
    if (!error) error = wavelift_map(context, address, squares, sizeof squares, true);
    if (!error) error = wavelift_module_assemble(context, shader, strlen(shader), "gfx1100", 32, &module);
    if (!error) error = wavelift_dispatch(wavelift_module_kernel(module, 0), &launch);
    if (error) fprintf(stderr, "error: %s\n", error->message);
    if (!error) printf("63 squared is %u\n", squares[63]);
    int status = error ? 1 : 0;
    wavelift_error_free(error);
    wavelift_module_destroy(module);
    wavelift_context_destroy(context);
    return status;
}
