; Image loads, stores, atomics and queries. Levels lie smallest first, and rows are padded to 256 bytes.

; case:    loads convert, pick channels and levels, and give zero out of range, on gfx10
; targets: gfx1010 gfx1013 gfx1030/64
; source:  RDNA3 manual 10.2 and 10.4: a 2x1 image of four SNORM bytes, with two levels
; given:   s0=mem>>8,0x43900000,0x80000000,0x90010fac,0,0x10,0,0 exec=7 v0=lane v1=0 v2=1 mem[0]=0x81
; given:   mem[256]=0x7f00817f,0x817f
image_load v[10:12], v[0:1], s[0:7] dmask:0xb dim:2D
image_load v13, v[0:1], s[0:7] dmask:0x3 dim:2D d16
image_load_mip v14, v[0:2], s[0:7] dmask:1 dim:2D
image_load v[15:16], v1, s[0:7] dmask:1 dim:2D a16 tfe
image_get_resinfo v[17:20], v2, s[0:7] dmask:0xf dim:2D
; expect:  v10[0]=1.0,1.0,0 v11[0]=-1.0,-1.0,0 v12[0]=1.0,0,0 v13[0]=0xbc003c00,0xbc003c00,0 v14[0]=-1.0,0,0
; expect:  v15[0..2]=1.0 v17[0..2]=1 v18[0..2]=1 v19[0..2]=1 v20[0..2]=2

; case:    loads convert, pick channels and levels, and give zero out of range, on RDNA3
; targets: gfx1100
; source:  RDNA3 manual 10.2 and 10.4: a 2x1 image of four SNORM bytes, with two levels
; given:   s0=mem>>8,0x42b10000,0,0x90010fac,0,0,0,0 exec=7 v0=lane v1=0 v2=1 mem[0]=0x81 mem[256]=0x7f00817f,0x817f
image_load v[10:12], v[0:1], s[0:7] dmask:0xb dim:2D
image_load v13, v[0:1], s[0:7] dmask:0x3 dim:2D d16
image_load_mip v14, v[0:2], s[0:7] dmask:1 dim:2D
image_load v[15:16], v1, s[0:7] dmask:1 dim:2D a16 tfe
image_get_resinfo v[17:20], v2, s[0:7] dmask:0xf dim:2D
; expect:  v10[0]=1.0,1.0,0 v11[0]=-1.0,-1.0,0 v12[0]=1.0,0,0 v13[0]=0xbc003c00,0xbc003c00,0 v14[0]=-1.0,0,0
; expect:  v15[0..2]=1.0 v17[0..2]=1 v18[0..2]=1 v19[0..2]=1 v20[0..2]=2

; case:    loads convert, pick channels and levels, and give zero out of range, on RDNA4
; targets: gfx1200
; source:  RDNA3 manual 10.2 and 10.4: a 2x1 image of four SNORM bytes, with two levels
; given:   s0=mem>>8,0x40561000,0,0x90008fac,0,0,0,0 exec=7 v0=lane v1=0 v2=1 mem[0]=0x81 mem[256]=0x7f00817f,0x817f
image_load v[10:12], [v0, v1], s[0:7] dmask:0xb dim:2D
image_load v13, [v0, v1], s[0:7] dmask:0x3 dim:2D d16
image_load_mip v14, [v0, v1, v2], s[0:7] dmask:1 dim:2D
image_load v[15:16], v1, s[0:7] dmask:1 dim:2D a16 tfe
image_get_resinfo v[17:20], v2, s[0:7] dmask:0xf dim:2D
; expect:  v10[0]=1.0,1.0,0 v11[0]=-1.0,-1.0,0 v12[0]=1.0,0,0 v13[0]=0xbc003c00,0xbc003c00,0 v14[0]=-1.0,0,0
; expect:  v15[0..2]=1.0 v17[0..2]=1 v18[0..2]=1 v19[0..2]=1 v20[0..2]=2

; case:    packed loads leave the bits as they are
; targets: gfx1013 gfx1030
; source:  RDNA3 manual 16.18: a 2x1 image of one SNORM byte, with two levels
; given:   s0=mem>>8,0x40200000,0x80000000,0x90010fac,0,0x10,0,0 exec=1 v0=0 v1=0 v2=1 mem[0]=0x82 mem[256]=0x81
image_load_pck v10, v[0:1], s[0:7] dmask:1 dim:2D
image_load_pck_sgn v11, v[0:1], s[0:7] dmask:1 dim:2D
image_load_mip_pck v12, v[0:2], s[0:7] dmask:1 dim:2D
image_load_mip_pck_sgn v13, v[0:2], s[0:7] dmask:1 dim:2D
; expect:  v10[0]=0x81 v11[0]=0xffffff81 v12[0]=0x82 v13[0]=0xffffff82

; case:    stores fill missing channels with zero, and drop what is out of range
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.4: a 4x1 image of four UNORM bytes, with two levels
; given:   s0=mem>>8,0xc3800000,0x80000000,0x90010fac,0,0x10,0,0 exec=3 v0=0,4 v1=0 v2=1 v3=1 v4=0 v5=1 v8=1.0 v9=0.2
image_store v[8:9], v[0:1], s[0:7] dmask:0x9 dim:2D
image_store_mip v9, v[0:2], s[0:7] dmask:0x2 dim:2D
image_store_pck v8, v[3:4], s[0:7] dmask:1 dim:2D
image_store_mip_pck v8, v[3:5], s[0:7] dmask:1 dim:2D
; expect:  mem[0]=0x3300,1.0 mem[256]=0x330000ff,1.0

; case:    a multisample load gives one channel of four samples
; targets: gfx1100
; source:  RDNA3 manual 16.18: a 2x1 image of dwords with four samples
; given:   s0=mem>>8,0x41420000,0,0xe0020fac,0,0,0,0 exec=1 v0=1 v1=0 v2=0 mem[0..31]=i+10
image_msaa_load v[10:13], v[0:2], s[0:7] dmask:1 dim:2D_MSAA
; expect:  v10[0]=14 v11[0]=15 v12[0]=16 v13[0]=17

; case:    the level of detail comes from the quad, clamped and raw
; targets: gfx1013 gfx1030
; source:  RDNA3 manual 16.18: neighbours are 4 texels apart, and there are two levels
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90010fac,0,0x10,0,0 s8=0,0xffe000,0x8000000,0 exec=1 v0=0,0.25 v1=0.5
image_get_lod v[10:11], v[0:1], s[0:7], s[8:11] dmask:3 dim:2D
; expect:  v10[0]=1.0 v11[0]=2.0

; case:    atomics on 32-bit texels
; targets: gfx1010 gfx1013 gfx1030/64
; source:  RDNA4 manual 16.17; each acts on a texel of its own
; given:   s0=mem>>8,0xc1400000,0x80000003,0x90000fac,0,0,0,0 exec=1 v1=0 v10=2 v50=0 v12=5 v13=1 v51=1 v14=2 v52=2
; given:   v16=2 v53=3 v18=-2 v54=4 v20=-2 v55=5 v22=-2 v56=6 v24=-2 v57=7 v26=3 v58=8 v28=3 v59=9 v30=3 v60=10 v32=3
; given:   v61=11 v34=3 v62=12 v36=1.0 v37=0x80000000 v63=13 v38=-2.0 v64=14 v40=-2.0 v65=15
; given:   mem[0]=1,1,1,1,1,1,1,1,6,6,6,3,0,0,-1.0,-1.0
image_atomic_swap v10, [v50, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_cmpswap v[12:13], [v51, v1], s[0:7] dmask:3 dim:2D glc
image_atomic_add v14, [v52, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_sub v16, [v53, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_smin v18, [v54, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_umin v20, [v55, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_smax v22, [v56, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_umax v24, [v57, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_and v26, [v58, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_or v28, [v59, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_xor v30, [v60, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_inc v32, [v61, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_dec v34, [v62, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_fcmpswap v[36:37], [v63, v1], s[0:7] dmask:3 dim:2D glc
image_atomic_fmin v38, [v64, v1], s[0:7] dmask:1 dim:2D glc
image_atomic_fmax v40, [v65, v1], s[0:7] dmask:1 dim:2D glc
; expect:  v10[0]=1 v12[0]=1 v14[0]=1 v16[0]=1 v18[0]=1 v20[0]=1 v22[0]=1 v24[0]=1 v26[0]=6 v28[0]=6 v30[0]=6 v32[0]=3
; expect:  v34[0]=0 v36[0]=0 v38[0]=-1.0 v40[0]=-1.0 mem[0]=2,5,3,-1,-2,1,1,-2,2,7,5,0,3,1.0,-2.0,-1.0

; case:    RDNA4's float atomics; a number beats even a signaling NaN
; targets: gfx1200
; source:  RDNA4 manual 16.17; each acts on a texel of its own
; given:   s0=mem>>8,0xc02c0000,0x3,0x90000fac,0,0,0,0 exec=1 v1=0 v10=2.0 v50=0 v12=2.0 v51=1 v14=0x7f800001 v52=2
; given:   v16=0x3c003c00 v53=3 v18=0x3f803f80 v54=4 mem[0]=1.0,0x7f800001,1.0,0x40003c00,0x40003f80
image_atomic_add_flt v10, [v50, v1], s[0:7] dmask:1 dim:2D th:TH_ATOMIC_RETURN
image_atomic_min_flt v12, [v51, v1], s[0:7] dmask:1 dim:2D th:TH_ATOMIC_RETURN
image_atomic_max_flt v14, [v52, v1], s[0:7] dmask:1 dim:2D th:TH_ATOMIC_RETURN
image_atomic_pk_add_f16 v16, [v53, v1], s[0:7] dmask:1 dim:2D th:TH_ATOMIC_RETURN
image_atomic_pk_add_bf16 v18, [v54, v1], s[0:7] dmask:1 dim:2D th:TH_ATOMIC_RETURN
; expect:  v10[0]=1.0 v12[0]=0x7f800001 v14[0]=1.0 v16[0]=0x40003c00 v18[0]=0x40003f80
; expect:  mem[0]=3.0,2.0,1.0,0x42004000,0x40404000

; case:    a 64-bit atomic carries, lanes take turns, and one out of range returns zero
; targets: gfx1100
; source:  RDNA3 manual 10.4
; given:   s0=mem>>8,0x43000000,0,0x90000fac,0,0,0,0 exec=7 v0=1,1,2 v1=0 v[2:3]=1 mem64[8]=0xffffffff
image_atomic_add v[2:3], v[0:1], s[0:7] dmask:3 dim:2D glc
; expect:  v[2:3][0]=0xffffffff,0x100000000,0 mem64[8]=0x100000001

; case:    an image outside memory faults
; targets: gfx1013
; source:  derived: row 32 of 64 starts at byte 8192
; given:   s0=mem>>8,0x1400000,0x800fc000,0x90000fac,0,0,0,0 v0=0 v1=lane+30
image_load v2, v[0:1], s[0:7] dmask:1 dim:2D
; expect:  fault=load fault.lane=2 fault.address=mem+8192 fault.size=4

; case:    a descriptor with a format that does not exist faults
; targets: gfx1013
; source:  RDNA2 manual 8.2.8
; given:   s0=mem>>8,0x6400000,0x80000000,0x90000fac,0,0,0,0 v0=0 v1=0
image_load v2, v[0:1], s[0:7] dmask:1 dim:2D
; expect:  fault=bad-descriptor fault.address=1 fault.size=100
