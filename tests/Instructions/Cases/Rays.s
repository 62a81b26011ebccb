; Ray tests and ray stacks. The node formats and the stacks' rules are those of AMD's GPURT library.
; Unless a case says otherwise, the ray starts at (0.25, 0.5, 0) and runs along z. tests/Rays traces whole scenes.

; case:    a box node gives the children that the ray hits within its extent, nearest first if asked
; targets: gfx1013 gfx1030/64 gfx1100 gfx1200
; source:  RDNA2 manual 8.2.10. Along z the boxes start at 5, 1 and 3; the last is beside the ray. Lane 1 stops at 4
; given:   s0=mem>>8,0x80000000,100,0x80000000,mem>>8,0,100,0x80000000 exec=3
; given:   v0=5 v1=9.0,4.0 v2=0.25 v3=0.5 v4=0 v5=0 v6=0 v7=1.0 v8=0x7f800000 v9=0x7f800000 v10=1.0
; given:   mem[0]=16,24,32,40,0,0,5.0,1.0,1.0,6.0,0,0,1.0,1.0,1.0,2.0,0,0,3.0,1.0,1.0,4.0,0.5,0,0,1.0,1.0,9.0
.if .amdgcn.gfx_generation_number < 12
image_bvh_intersect_ray v[20:23], v[0:10], s[0:3]
image_bvh_intersect_ray v[24:27], v[0:10], s[4:7]
.else
image_bvh_intersect_ray v[20:23], [v0, v1, v[2:4], v[5:7], v[8:10]], s[0:3]
image_bvh_intersect_ray v[24:27], [v0, v1, v[2:4], v[5:7], v[8:10]], s[4:7]
.endif
; expect:  v20[0]=24,24 v21[0]=32,32 v22[0]=16,-1 v23[0]=-1,-1 v24[0]=16,-1 v25[0]=24,24 v26[0]=32,32 v27[0]=-1,-1

; case:    a triangle gives fractions, or its id and whether it was hit; lanes may test different kinds of node
; targets: gfx1013 gfx1030 gfx1100/64
; source:  RDNA2 manual 8.2.10. The triangle (0,0,3) (0,2,3) (2,0,3) has the determinant 4, I = 1/4 and J = 1/8.
; source:  Lane 1 starts behind it, lane 2 has a user node, and lane 3 a node past the descriptor's size
; given:   s0=0,0,0xffffffff,0x81000000,0,0,0xffffffff,0x80000000 exec=15 v[0:1]=mem/8,mem/8,mem/8+7,1<<40
; given:   v2=9.0 v3=0.25 v4=0.5 v5=0,4.0 v6=0 v7=0 v8=1.0 v9=0x7f800000 v10=0x7f800000 v11=1.0
; given:   mem[0]=0,0,3.0,0,2.0,3.0,2.0,0,3.0 mem[60]=9
image_bvh64_intersect_ray v[20:23], v[0:11], s[0:3]
image_bvh64_intersect_ray v[24:27], v[0:11], s[4:7]
; expect:  v20[0]=12.0,0x7f800000,-1,-1 v21[0]=4.0,1.0,-1,-1 v22[0]=1.0,1.0,-1,-1 v23[0]=0.5,0.5,-1,-1
; expect:  v24[0]=12.0,0x7f800000,-1,-1 v25[0]=4.0,1.0,-1,-1 v26[0]=9,9,-1,-1 v27[0]=1,0,-1,-1

; case:    on gfx10, half-precision directions come before their inverses
; targets: gfx1013 gfx1030
; source:  RDNA2 manual 8.2.10: the direction is (0, 0, 2), which doubles the triangle's determinant
; given:   s0=mem>>8,0,100,0x81000000 exec=1 v0=0 v1=9.0 v2=0.25 v3=0.5 v4=0 v5=0 v6=0x7c004000 v7=0x38007c00
; given:   mem[0]=0,0,3.0,0,2.0,3.0,2.0,0,3.0 mem[60]=9
image_bvh_intersect_ray v[20:23], v[0:7], s[0:3] a16
; expect:  v20[0]=12.0 v21[0]=8.0 v22[0]=2.0 v23[0]=1.0

; case:    later, each register has one axis of both
; targets: gfx1100 gfx1200
; source:  as LLVM 22 packs llvm.amdgcn.image.bvh.intersect.ray
; given:   s0=mem>>8,0,100,0x81000000 exec=1 v0=0 v1=9.0 v2=0.25 v3=0.5 v4=0 v5=0x7c000000 v6=0x7c000000 v7=0x38004000
; given:   mem[0]=0,0,3.0,0,2.0,3.0,2.0,0,3.0 mem[60]=9
image_bvh_intersect_ray v[20:23], [v0, v1, v[2:4], v[5:7]], s[0:3] a16
; expect:  v20[0]=12.0 v21[0]=8.0 v22[0]=2.0 v23[0]=1.0

; case:    pointer flags cull by face and opacity, and flip the faces
; targets: gfx1100 gfx1200
; source:  GPURT. The lanes cull back faces; front faces; flip and cull front faces; cull opaque; cull non-opaque
; given:   s0=mem>>8,0,100,0x80800000 exec=31 v0=0 v1=1<<26,1<<27,5<<25,1<<28,1<<29
; given:   v2=9.0 v3=0.25 v4=0.5 v5=0 v6=0 v7=0 v8=1.0 v9=0x7f800000 v10=0x7f800000 v11=1.0
; given:   mem[0]=0,0,3.0,0,2.0,3.0,2.0,0,3.0 mem[60]=0x89
image_bvh64_intersect_ray v[20:23], [v[0:1], v2, v[3:5], v[6:8], v[9:11]], s[0:3]
; expect:  v20[0]=12.0,0x7f800000,-12.0,0x7f800000,12.0 v21[0]=4.0,1.0,-4.0,1.0,4.0 v22[0..4]=0x89 v23[0]=1,0,1,0,1

; case:    a node outside memory faults, in the lowest such lane
; targets: gfx1013 gfx1100
; source:  derived: the node at 8128 needs 128 bytes if it is a box
; given:   s0=mem>>8,0,1000,0x80000000 v0=1016,1016,1021
image_bvh_intersect_ray v[20:23], v[0:10], s[0:3]
; expect:  fault=load fault.lane=2 fault.address=mem+8128 fault.size=128

; case:    a descriptor of another type faults
; targets: gfx1013 gfx1100
; source:  RDNA2 manual 8.2.10: the type must be 8
; given:   s0=mem>>8,0,1000,0x90000000 v0=0 exec=6
image_bvh_intersect_ray v[20:23], v[0:10], s[0:3]
; expect:  fault=bad-descriptor fault.lane=1 fault.size=9

; case:    the dual form tests a triangle beside a box, and an instance transforms the ray
; targets: gfx1200 gfx1200/64
; source:  RDNA4 manual 10.9.1 and GPURT. The sign of J marks a non-opaque hit. Lane 2's mask excludes the instance
; given:   s0=0,0x80000000,0xffffffff,0x81400000 exec=7 v[0:1]=mem/8 v2=9.0 v3=1,1,2
; given:   v4=0.25 v5=0.5 v6=0 v7=0 v8=0 v9=1.0 v10=16,30,30 v11=5,-1,-1
; given:   mem[0]=16,24,32,40,0,0,5.0,1.0,1.0,6.0,0,0,1.0,1.0,1.0,2.0,0,0,3.0,1.0,1.0,4.0,0.5,0,0,1.0,1.0,9.0
; given:   mem[128]=0,0,3.0,0,2.0,3.0,2.0,0,3.0 mem[184]=77,9
; given:   mem[192]=0,0,2.0,1.0,4.0,0,0,0,0,1.0,0,0,0x800,0x12,45,0x01abcdef
image_bvh_dual_intersect_ray v[20:29], [v[0:1], v[2:3], v[4:6], v[7:9], v[10:11]], s[0:3]
; expect:  v20[0]=12.0,-1,-1 v21[0]=4.0,-1,-1 v22[0]=1.0,0x800,0x800 v23[0]=-0.5,0x12,0x12
; expect:  v24[0]=24,-1,-1 v25[0]=32,-1,-1 v26[0]=16,0x01abcdef,0x01abcdef v27[0]=-1,45,-1 v28[0]=77,-1,-1 v29[0..2]=-1
; expect:  v4[1]=1.0 v5[1]=1.0 v6[1]=0.5 v7[1]=2.0 v9[1]=0

; case:    a compressed box node has up to eight children, at running offsets
; targets: gfx1200
; source:  GPURT. The origin is 0 and a step 2^-8. Along z the children start at 4, 2, 1 and 3; the third's mask differs
; given:   s0=mem>>8,0x80000000,100,0x81280000 exec=1 v[0:1]=0 v2=9.0 v3=1 v4=0.25 v5=0.5 v6=0 v7=0 v8=0 v9=1.0 v10=5
; given:   mem[0]=0x100,0x200,0,0,0,0,0x30838383,0x7f,0,0x010ff400,0x15fff0ff,0,0x010ff200,0x20fff0ff,
; given:   0,0x020ff100,0x15fff0ff,0,0x010ff300,0x15fff0ff
image_bvh8_intersect_ray v[20:29], [v[0:1], v[2:3], v[4:6], v[7:9], v10], s[0:3]
; expect:  v20[0]=0x200 v21[0]=0x125 v22[0]=0x105 v23[0]=-1 v24[0]=-1 v25[0]=-1 v26[0]=-1 v27[0]=-1 v28[0]=-1 v29[0]=-1

; case:    RDNA3's stack returns the nearest child and pushes the others, or pops, or ends
; targets: gfx1100 gfx1150/64
; source:  RDNA3 manual 12.5.3 and GPURT. Lane 0 pushes and wraps at 8; lane 1 pops; lane 2 is empty; lane 3 came from 20
; given:   exec=15 v0=7,1<<18|1,2<<18,3<<18 v1=-1,-1,-1,20 v2=10,-1,-1,10 v3=20,-1,-1,20 v4=-1,-1,-1,30 v5=40,-1,-1,40
; given:   lds[4]=99
ds_bvh_stack_rtn_b32 v6, v0, v1, v[2:5]
; expect:  v6[0]=10,99,-2,30 v0[0]=9,1<<18,2<<18,3<<18|1 lds[896]=40 lds[0]=20,-1 lds[12]=40 lds[140]=-1

; case:    RDNA4's stack counts its entries, and notes an overflow
; targets: gfx1200 gfx1200/64
; source:  RDNA4 manual 12.5.3 and GPURT. Lane 0 pushes three into a ring of two. Lanes 1 and 2 are empty, 2 by overflow
; given:   exec=7 v0=0,1<<15,1<<30 v1=-1 v2=13,-1,-1 v3=21,-1,-1 v4=-1 v5=45,-1,-1
ds_bvh_stack_push4_pop1_rtn_b32 v6, v0, v1, v[2:5] offset:2
; expect:  v6[0]=13,-2,-1 v0[0]=1<<30|1<<5|1 lds[0]=13 lds[128]=21

; case:    popping an instance starts a new count, and popping past it is flagged
; targets: gfx1200
; source:  RDNA4 manual 12.5.3 and GPURT. 0xfffffff9 skips the children before it
; given:   exec=1 v0=0 v1=-1 v2=5 v3=5 v4=5 v5=5 v6=5 v7=0xfffffff9 v8=14 v9=21
ds_bvh_stack_push8_pop1_rtn_b32 v10, v0, v1, v[2:9] offset:16
v_mov_b32 v11, v0
v_mov_b32 v9, 0xfffffff9
ds_bvh_stack_push8_pop1_rtn_b32 v12, v0, v1, v[2:9] offset:16
; expect:  v10[0]=14 v11[0]=1<<29|1<<10|1 v12[0]=21 v0[0]=1<<31 v9[0]=0xfffffff9 lds[0]=21 lds[128]=14

; case:    two nodes are popped, the nearer one last, or one pair of triangles
; targets: gfx1200
; source:  GPURT
; given:   exec=3 v0=lane<<15 v1=-1 v2=13,9 v3=21 v4=-1 v5=-1 v6=-1 v7=-1 v8=-1 v9=-1
ds_bvh_stack_push8_pop2_rtn_b64 v[10:11], v0, v1, v[2:9] offset:0x110
; expect:  v10[0]=21,8 v11[0]=13,9 v0[1]=1<<15|1<<10|1<<5|1 lds[0]=21,21 lds[128]=13,9
