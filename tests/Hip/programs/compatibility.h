// Lets a current clang and current device libraries compile with the headers of HIP 5.2, which Debian 12 has.
#pragma once

#define __AMDGCN_WAVEFRONT_SIZE 32

#include <hip/amd_detail/device_library_decls.h>

extern "C" __device__ __attribute__((always_inline)) inline void
__atomic_work_item_fence(__cl_mem_fence_flags, __memory_order, __memory_scope scope) {
    if (scope == __memory_scope_work_group)
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    else
        __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "");
}

__device__ inline _Float16 __llvm_amdgcn_rcp_f16(_Float16 value) { return __builtin_amdgcn_rcph(value); }

using CompatibleHalves __attribute__((ext_vector_type(2))) = _Float16;
__device__ inline CompatibleHalves __llvm_amdgcn_rcp_2f16(CompatibleHalves values) {
    return {__llvm_amdgcn_rcp_f16(values.x), __llvm_amdgcn_rcp_f16(values.y)};
}
