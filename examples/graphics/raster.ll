; The entry points of the shaders in raster.cl. Only LLVM IR can name these calling conventions.
; `inreg` arguments are SGPRs, in order, and the others VGPRs.
target triple = "amdgcn-unknown-unknown"

declare void @shade_vertex(<4 x i32>, i32)
declare void @shade_pixel(<8 x i32>, <4 x i32>, i32, <2 x float>)

define amdgpu_vs void @vertex(<4 x i32> inreg %vertices, i32 %index) section ".vertex" {
  call void @shade_vertex(<4 x i32> %vertices, i32 %index)
  ret void
}

; The hardware puts the value for M0 after the user SGPRs. The unused argument is the first pair of barycentrics.
define amdgpu_ps void @pixel(<8 x i32> inreg %image, <4 x i32> inreg %sampler, i32 inreg %m0,
                             <2 x float> %at_sample, <2 x float> %at_centre) section ".pixel" {
  call void @shade_pixel(<8 x i32> %image, <4 x i32> %sampler, i32 %m0, <2 x float> %at_centre)
  ret void
}
