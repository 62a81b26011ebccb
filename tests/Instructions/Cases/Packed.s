; Packed 16-bit arithmetic, mixed precision and dot products.

; case:    packed integers
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12340005,-2,0x7fff,0x148000
; given:   v1=0x9abc0003,0xffff0007,0x817fff,0x87650001
; given:   v2=0xf1e0004,0x238005,1,0x8ffff
v_pk_add_u16 v10, v0, v1
; expect:  v10=0xacf00008,0xfffe0005,0x81fffe,0x87798001
v_pk_add_i16 v11, v0, v1
; expect:  v11=0xacf00008,0xfffe0005,0x81fffe,0x87798001
v_pk_sub_u16 v12, v0, v1
; expect:  v12=0x77780002,0xfff7,0xff7f0000,0x78af7fff
v_pk_sub_i16 v13, v0, v1
; expect:  v13=0x77780002,0xfff7,0xff7f0000,0x78af7fff
v_pk_mul_lo_u16 v14, v0, v1
; expect:  v14=0xa630000f,0x1fff2,1,0x93e48000
v_pk_mad_u16 v15, v0, v1, v2
; expect:  v15=0xb54e0013,0x247ff7,2,0x93ec7fff
v_pk_mad_i16 v16, v0, v1, v2
; expect:  v16=0xb54e0013,0x247ff7,2,0x93ec7fff
v_pk_lshlrev_b16 v17, v0, v1
; expect:  v17=0xabc00060,0x8000c000,0x818000,0x76500001
v_pk_lshrrev_b16 v18, v0, v1
; expect:  v18=0x9ab0000,0x10000,0x810000,0x8760001
v_pk_ashrrev_i16 v19, v0, v1
; expect:  v19=0xf9ab0000,0xffff0000,0x810000,0xf8760001
v_pk_min_u16 v20, v0, v1
; expect:  v20=0x12340003,0xffff0007,0x7fff,0x140001
v_pk_max_u16 v21, v0, v1
; expect:  v21=0x9abc0005,-2,0x817fff,0x87658000
v_pk_min_i16 v22, v0, v1
; expect:  v22=0x9abc0003,-2,0x7fff,0x87658000
v_pk_max_i16 v23, v0, v1
; expect:  v23=0x12340005,0xffff0007,0x817fff,0x140001

; case:    clamp saturates each half
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; clamp as in RDNA4 7.7
; given:   v0=0x12340005,-2,0x7fff,0x148000
; given:   v1=0x9abc0003,0xffff0007,0x817fff,0x87650001
; given:   v2=0xf1e0004,0x238005,1,0x8ffff
v_pk_add_u16 v10, v0, v1 clamp
; expect:  v10=0xacf00008,-1,0x81fffe,0x87798001
v_pk_add_i16 v11, v0, v1 clamp
; expect:  v11=0xacf00008,0xfffe0005,0x817fff,0x87798001
v_pk_sub_u16 v12, v0, v1 clamp
; expect:  v12=2,0xfff7,0,0x7fff
v_pk_sub_i16 v13, v0, v1 clamp
; expect:  v13=0x77780002,0xfff7,0xff7f0000,0x78af8000
v_pk_mad_u16 v14, v0, v1, v2 clamp
; expect:  v14=0xffff0013,-1,0xffff,-1
v_pk_mad_i16 v15, v0, v1, v2 clamp
; expect:  v15=0x80000013,0x248000,0x7fff,0x80008000

; case:    packed f16, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x7bff3e00,0x2013c01,0x7c018000,0x40007c00
; given:   v1=0x4000b400,0x38003bff,0x42000000,0xfe02fc00
; given:   v2=0xfbff4800,0x1bc00,0x7e038000,0x7c033c00
; given:   v13=0xfbff4800,0x1bc00,0x7e038000,0x7c033c00
v_pk_add_f16 v10, v0, v1
; expect:  v10=0x7bff3d00,0x38004000,0x7e010000,0xfe02fe00
v_pk_mul_f16 v11, v0, v1
; expect:  v11=0x7c00b600,0x1003c00,0x7e018000,0xfe02fc00
v_pk_fma_f16 v12, v0, v1, v2
; expect:  v12=0x7bff47a0,0x1020ffe,0x7e018000,0xfe02fc00
v_pk_fmac_f16 v13, v0, v1
; expect:  v13=0x7bff47a0,0x1020ffe,0x7e018000,0xfe02fc00

; case:    packed f16, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100 gfx1100/64
; source:  derived from the RDNA3 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x7bff3e00,0x2013c01,0x7c018000,0x40007c00
; given:   v1=0x4000b400,0x38003bff,0x42000000,0xfe02fc00
; given:   v2=0xfbff4800,0x1bc00,0x7e038000,0x7c033c00
v_pk_min_f16 v14, v0, v1
; expect:  v14=0x4000b400,0x2013bff,0x7e018000,0x4000fc00
v_pk_max_f16 v15, v0, v1
; expect:  v15=0x7bff3e00,0x38003c01,0x7e010000,0x40007c00

; case:    packed f16, on gfx1200
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x7bff3e00,0x2013c01,0x7c018000,0x40007c00
; given:   v1=0x4000b400,0x38003bff,0x42000000,0xfe02fc00
; given:   v2=0xfbff4800,0x1bc00,0x7e038000,0x7c033c00
v_pk_min_num_f16 v16, v0, v1
; expect:  v16=0x4000b400,0x2013bff,0x42008000,0x4000fc00
v_pk_max_num_f16 v17, v0, v1
; expect:  v17=0x7bff3e00,0x38003c01,0x42000000,0x40007c00
v_pk_minimum_f16 v18, v0, v1
; expect:  v18=0x4000b400,0x2013bff,0x7e018000,0xfe02fc00
v_pk_maximum_f16 v19, v0, v1
; expect:  v19=0x7bff3e00,0x38003c01,0x7e010000,0xfe027c00

; case:    op_sel picks the halves, and neg_lo and neg_hi negate them
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 7.7; the sources are (1, 2), (8, 16) and (0.5, 0.25), low half first
; given:   v0=0x40003c00 v1=0x4c004800 v2=0x34003800 s0=0x4c004800 v3=0x00050003
v_pk_add_f16 v10, v0, v1 op_sel:[1,0] op_sel_hi:[0,0]
; expect:  v10=0x48804900
v_pk_add_f16 v11, v0, v1 neg_lo:[1,0] neg_hi:[0,1]
; expect:  v11=0xcb004700
v_pk_fma_f16 v12, v0, v1, v2 op_sel:[0,1,1] op_sel_hi:[1,0,0] neg_hi:[0,0,1]
; expect:  v12=0x4bc04c10
v_pk_add_f16 v13, v0, s0 op_sel:[0,1] op_sel_hi:[1,0]
; expect:  v13=0x49004c40
v_pk_sub_u16 v14, v3, v3 op_sel:[1,0] op_sel_hi:[0,1]
; expect:  v14=0xfffe0002
v_pk_add_f16 v0, v0, v1 op_sel:[1,0] op_sel_hi:[0,1]
; expect:  v0=0x4c404900

; case:    an inline constant fills only the low half of a packed source
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 7.7.2; the source is (1, 2)
; given:   v0=0x40003c00 v1=0x00050003
v_pk_add_f16 v10, v0, 4.0
; expect:  v10=0x40004500
v_pk_add_f16 v11, v0, 4.0 op_sel_hi:[1,0]
; expect:  v11=0x46004500
v_pk_add_u16 v12, v1, 1
; expect:  v12=0x00050004
v_pk_add_u16 v13, v1, 0x00200100
; expect:  v13=0x00250103

; case:    an inline float is an f32 in a packed integer source
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  LLVM's getInlineEncodingV216; clang 22 adds (0x3f80, 0x3f80) in the second way
; given:   v1=0x00050003
v_pk_add_u16 v10, v1, 1.0
; expect:  v10=0x3f850003
v_pk_add_u16 v11, v1, 1.0 op_sel:[0,1]
; expect:  v11=0x3f853f83

; case:    an inline float is an f16 in a single 16-bit integer source
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 4.1. LLVM 22 would assemble the constant as a literal
; given:   v1=5
.long 0xd703000a, 0x000202f2 ; v_add_nc_u16 v10.l, 1.0, v1.l
; expect:  v10=0xcdcd3c05

; case:    an inline float is an f16 in the integer source of an f16 instruction
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  LLVM encodes the exponent 0x3c00 as 1.0, which overflows. The mask 0x3118 has -normal; the f32's 0xf983 has not
; given:   v0=0x3c00 v1=0xbc00
.if .amdgcn.gfx_generation_number < 11
v_ldexp_f16_e64 v10, v0, 1.0
v_cmp_class_f16_e64 s10, v1, 0.15915494
.else
v_ldexp_f16_e64 v10.l, v0.l, 1.0
v_cmp_class_f16_e64 s10, v1.l, 0.15915494
.endif
; expect:  v10=0xcdcd7c00 s10=-1

; case:    mixed precision reads each source as f32 or as either f16 half
; targets: gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 7.7 and 16.10; v0 holds (1.5, -2), and neg_hi means abs
; given:   v0=0xc0003e00 v1=3.0 v2=0.25
v_fma_mix_f32 v10, v1, v1, v2
; expect:  v10=9.25
v_fma_mix_f32 v11, v0, v1, v2 op_sel_hi:[1,0,0]
; expect:  v11=4.75
v_fma_mix_f32 v12, v1, v0, v0 op_sel:[0,1,0] op_sel_hi:[0,1,1]
; expect:  v12=-4.5
v_fma_mix_f32 v13, |v0|, v1, -v2 op_sel:[1,0,0] op_sel_hi:[1,0,0]
; expect:  v13=5.75
v_fma_mixlo_f16 v14, v0, v1, v2 op_sel_hi:[1,0,0]
; expect:  v14=0xcdcd44c0
v_fma_mixhi_f16 v15, v0, v1, v2 op_sel_hi:[1,0,0]
; expect:  v15=0x44c0cdcd
v_fma_mixlo_f16 v16, v1, v1, v2 clamp
; expect:  v16=0xcdcd3c00

; case:    integer dot products, on gfx1030
; targets: gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x80ff7f01,0x12345678,-1,0x7fff7fff
; given:   v1=0x2fe8103,0x9abcdef0,-1,0x7fff7f7f
; given:   v2=5,0xffffff00,0xfffffff0,0x7ffffff0
; given:   v16=5,0xffffff00,0xfffffff0,0x7ffffff0
v_dot2_u32_u16 v10, v0, v1, v2
; expect:  v10=0x4182f90a,0x564dc5b0,0xfffbfff2,0xffbe0072
v_dot2_i32_i16 v11, v0, v1, v2
; expect:  v11=0xbf83f90a,0xeda1c5b0,0xfffffff2,0xffbe0072
v_dot4_i32_i8 v14, v0, v1, v2
; expect:  v14=0xffffc009,0xffffd718,0xfffffff4,0x80007d74
v_dot8_i32_i4 v15, v0, v1, v2
; expect:  v15=0xffffffd2,0xfffffeac,-8,0x80000050
v_dot4c_i32_i8 v16, v0, v1
; expect:  v16=0xffffc009,0xffffd718,0xfffffff4,0x80007d74

; case:    integer dot products, on gfx1030 to gfx1200
; targets: gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x80ff7f01,0x12345678,-1,0x7fff7fff
; given:   v1=0x2fe8103,0x9abcdef0,-1,0x7fff7f7f
; given:   v2=5,0xffffff00,0xfffffff0,0x7ffffff0
v_dot4_u32_u8 v12, v0, v1, v2
; expect:  v12=0x13e09,0xeb18,0x3f7f4,0x8001fa74
v_dot8_u32_u4 v13, v0, v1, v2
; expect:  v13=0x202,0x6c,0x6f8,0x80000520

; case:    integer dot products, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x80ff7f01,0x12345678,-1,0x7fff7fff
; given:   v1=0x2fe8103,0x9abcdef0,-1,0x7fff7f7f
; given:   v2=5,0xffffff00,0xfffffff0,0x7ffffff0
v_dot4_i32_iu8 v17, v0, v1, v2 neg_lo:[0,0,0]
; expect:  v17=0x13e09,0xeb18,0x3f7f4,0x8001fa74
v_dot4_i32_iu8 v18, v0, v1, v2 neg_lo:[0,1,0]
; expect:  v18=0xffffc009,0xffffd718,0xfffffbf4,0x8000fb74
v_dot4_i32_iu8 v19, v0, v1, v2 neg_lo:[1,0,0]
; expect:  v19=0x3e09,0xeb18,0xfffffbf4,0x80007c74
v_dot4_i32_iu8 v20, v0, v1, v2 neg_lo:[1,1,0]
; expect:  v20=0xffffc009,0xffffd718,0xfffffff4,0x80007d74
v_dot8_i32_iu4 v21, v0, v1, v2 neg_lo:[0,0,0]
; expect:  v21=0x202,0x6c,0x6f8,0x80000520
v_dot8_i32_iu4 v22, v0, v1, v2 neg_lo:[0,1,0]
; expect:  v22=0xffffffb2,0xfffffeac,0xffffff78,0x80000070
v_dot8_i32_iu4 v23, v0, v1, v2 neg_lo:[1,0,0]
; expect:  v23=0x22,0x6c,0xffffff78,0x80000000
v_dot8_i32_iu4 v24, v0, v1, v2 neg_lo:[1,1,0]
; expect:  v24=0xffffffd2,0xfffffeac,-8,0x80000050

; case:    clamp saturates integer dot products
; targets: gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12; clamp as in 6.5
; given:   v0=0x80ff7f01,0x12345678,-1,0x7fff7fff
; given:   v1=0x2fe8103,0x9abcdef0,-1,0x7fff7f7f
; given:   v2=5,0xffffff00,0xfffffff0,0x7ffffff0
v_dot2_u32_u16 v10, v0, v1, v2 clamp
; expect:  v10=0x4182f90a,-1,-1,0xffbe0072
v_dot2_i32_i16 v11, v0, v1, v2 clamp
; expect:  v11=0xbf83f90a,0xeda1c5b0,0xfffffff2,0x7fffffff
v_dot4_u32_u8 v12, v0, v1, v2 clamp
; expect:  v12=0x13e09,-1,-1,0x8001fa74
v_dot4_i32_i8 v13, v0, v1, v2 clamp
; expect:  v13=0xffffc009,0xffffd718,0xfffffff4,0x7fffffff
v_dot8_u32_u4 v14, v0, v1, v2 clamp
; expect:  v14=0x202,-1,-1,0x80000520
v_dot8_i32_i4 v15, v0, v1, v2 clamp
; expect:  v15=0xffffffd2,0xfffffeac,-8,0x7fffffff

; case:    f16 dot products
; targets: gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.10; 1.5 * 4 + -2 * 0.25 + 10 is exact
; given:   v0=0xc0003e00 v1=0x34004400 v2=10.0
v_dot2_f32_f16 v10, v0, v1, v2
; expect:  v10=15.5
v_dot2_f32_f16 v11, v0, v1, v2 neg_lo:[1,0,0]
; expect:  v11=3.5
v_dot2_f32_f16 v12, v0, v1, v2 neg_hi:[0,1,0]
; expect:  v12=16.5

; case:    the accumulating f16 dot product
; targets: gfx1030 gfx1100
; source:  RDNA3 manual 16.7; 1.5 * 4 + -2 * 0.25 + 10 is exact
; given:   v0=0xc0003e00 v1=0x34004400 v10=10.0
v_dot2c_f32_f16 v10, v0, v1
; expect:  v10=15.5

; case:    bf16 dot products and 16-bit sums
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 16.10 and 16.12; 1.5 * 4 + -2 * 0.25 + 10 is exact
; given:   v0=0xc0003e00 v1=0x34004400 v2=0xc0003fc0 v3=0x3e804080 v4=10.0 v5=0x4900
v_dot2_f32_bf16 v10, v2, v3, v4
; expect:  v10=15.5
v_dot2_f16_f16 v11.l, v0, v1, v5.l
; expect:  v11=0xcdcd4bc0
v_dot2_bf16_bf16 v12.h, v2, v3, v4.h
; expect:  v12=0x4178cdcd

; case:    8-bit float dot products
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; every sum is exact
; given:   v0=0x44c03c38,0x40b84248
; given:   v1=0x3c4840c4,0xc03e3844
; given:   v2=10.0,-0.5
v_dot4_f32_fp8_fp8 v10, v0, v1, v2
; expect:  v10=6.5,8.25
v_dot4_f32_fp8_bf8 v11, v0, v1, v2
; expect:  v11=-4.0,11.25
v_dot4_f32_bf8_fp8 v12, v0, v1, v2
; expect:  v12=8.5,21.625
v_dot4_f32_bf8_bf8 v13, v0, v1, v2
; expect:  v13=-2.0,28.25

; case:    the dot product that is all bf16 flushes its sources and its result
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 7.2.4. By lane: a denormal factor times 2^100, a denormal addend, and -2^-126 times 0.5
; given:   exec=7 v0=0x0040,0x0080,0x8080 v1=0x7180,0x3f80,0x3f00 v2=0,0x0040,0
v_dot2_bf16_bf16 v10.l, v0, v1, v2.l
; expect:  v10[0]=0xcdcd0000,0xcdcd0080,0xcdcd8000

; case:    neg flips the top bit of a packed integer
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open; older LLVM folds a float's negation into these bits, and PS5 shaders use them so
; given:   v0=0x00020001 v1=0x00050005
v_pk_add_u16 v10, v0, v1 neg_lo:[1,0]
v_pk_max_i16 v11, v0, v1 neg_hi:[0,1]
; expect:  v10=0x00078006 v11=0x00020005
