/* The names that the C and C++ fragments in the docs use without declaring them. */
#include <stdio.h>
#include <string.h>
#include <wavelift.h>

#ifdef __cplusplus
#include <wavelift.hpp>
#endif

extern wavelift_context* context;
extern wavelift_module* module;
extern wavelift_kernel* kernel;
extern wavelift_launch launch;
extern wavelift_error* error;
extern wavelift_wave* wave;
extern wavelift_shader* shader;
extern uint64_t arguments, ring, read_index, value, table;
extern uint32_t lanes[64], pc, descriptor[8], descriptors[12], pixels[];
extern char image[];
extern void *cache, *framebuffer;
extern const wavelift_quad* quads;
extern const float* barycentrics;
extern const wavelift_parameter* parameters;
extern size_t quad_count, triangle_count;

void report(const char* message);
void blend(void* user, const wavelift_shaded* shaded);
uint64_t untiled_copy_of(void* cache, const uint32_t descriptor[8], bool is_write);
