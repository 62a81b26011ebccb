; Each workgroup publishes its id, meets its cluster, and takes the id of its neighbour in x.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @swap(ptr addrspace(1) %out) "amdgpu-cluster-dims"="2,2,1" {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %row = mul i32 %y, 4
  %id = add i32 %row, %x
  %own = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store volatile i32 %id, ptr addrspace(1) %own
  call void @llvm.amdgcn.s.cluster.barrier()
  %neighbour = xor i32 %id, 1
  %other = getelementptr i32, ptr addrspace(1) %out, i32 %neighbour
  %taken = load volatile i32, ptr addrspace(1) %other
  call void @llvm.amdgcn.s.cluster.barrier()
  store volatile i32 %taken, ptr addrspace(1) %own
  ret void
}
