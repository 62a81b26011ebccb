// Kernels that report what a launch gave them.

#define ID(name) (uint3)(name##_x(), name##_y(), name##_z())

// Each work-item records its local and group ids, at the place of its global id.
kernel void ids(global uint* out, uint blockX, uint blockY, uint blockZ) {
    uint3 item = ID(__builtin_amdgcn_workitem_id), group = ID(__builtin_amdgcn_workgroup_id);
    uint3 size = ID(__builtin_amdgcn_grid_size), id = group * (uint3)(blockX, blockY, blockZ) + item;
    out[(id.z * size.y + id.y) * size.x + id.x] +=
        item.x | item.y << 4 | item.z << 8 | group.x << 12 | group.y << 16 | group.z << 20 | 1 << 24;
}

// The first 8 dwords of the dispatch packet, then the first 17 of the hidden arguments.
kernel void packet(global uint* out) {
    for (int i = 0; i < 8; ++i) out[i] = ((constant uint*)__builtin_amdgcn_dispatch_ptr())[i];
    for (int i = 0; i < 17; ++i) out[8 + i] = ((constant uint*)__builtin_amdgcn_implicitarg_ptr())[i];
}

typedef struct {
    uchar bytes[3];
} Triple;

kernel void values(global double* out, char a, ushort b, long c, float d, double e, Triple f) {
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e, out[5] = f.bytes[2];
}

// Three arrays in LDS, which must not overlap.
kernel void locals(global uint* out, local uchar* first, local ulong* second) {
    local uint own[5];
    uint i = __builtin_amdgcn_workitem_id_x();
    own[i] = i, first[i] = 10 + i, second[i] = 100 * i;
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    __builtin_amdgcn_s_barrier();
    out[i] = own[4 - i] + first[4 - i] + second[4 - i] + (ulong)second % 8;
}
