; Vector integer arithmetic and bit operations. A 16-bit result keeps the other half of its register.

; case:    sums wrap
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_add_nc_u32 v10, v0, v1
; expect:  v10=8,5,-2,0x80000001,0xad413568,-2,0x800021,0x87654345
v_sub_nc_u32 v11, v0, v1
; expect:  v11=2,-9,0,0x7fffffff,0x77c77788,0,0xff7fffdf,0x789abd03
v_subrev_nc_u32 v12, v0, v1
; expect:  v12=-2,9,0,0x80000001,0x88388878,0,0x800021,0x876542fd
v_add_nc_i32 v13, v0, v1
; expect:  v13=8,5,-2,0x80000001,0xad413568,-2,0x800021,0x87654345
v_sub_nc_i32 v14, v0, v1
; expect:  v14=2,-9,0,0x7fffffff,0x77c77788,0,0xff7fffdf,0x789abd03
v_add3_u32 v15, v0, v1, v2
; expect:  v15=0xc,0x8000000a,-1,0x80000000,0xbc5f6290,0x21,0x800021,0x8765434d
v_xad_u32 v16, v0, v1, v2
; expect:  v16=0xa,0x7ffffffe,1,0x80000000,0x9756b5b0,0x23,0x800021,0x8765430d
v_lshl_add_u32 v17, v0, v1, v2
; expect:  v17=0x2c,0x7fffff05,0x80000001,-1,0x65962d28,0x80000023,0,0x50
v_add_lshl_u32 v18, v0, v1, v2
; expect:  v18=0x80,0xa0,-4,0x80000000,0x41356800,0xfffffff0,0x800021,0x65434500

; case:    clamp saturates sums
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; clamp as in RDNA2 6.5
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_add_nc_u32 v10, v0, v1 clamp
; expect:  v10=8,-1,-2,0x80000001,0xad413568,-1,0x800021,0x87654345
v_sub_nc_u32 v11, v0, v1 clamp
; expect:  v11=2,-9,0,0x7fffffff,0,0,0,0
v_subrev_nc_u32 v12, v0, v1 clamp
; expect:  v12=0,0,0,0,0x88388878,0,0x800021,0x876542fd
v_add_nc_i32 v13, v0, v1 clamp
; expect:  v13=8,5,0x7fffffff,0x80000001,0xad413568,-2,0x800021,0x87654345
v_sub_nc_i32 v14, v0, v1 clamp
; expect:  v14=2,-9,0,0x80000000,0x77c77788,0,0xff7fffdf,0x789abd03
v_mad_u32_u24 v15, v0, v1, v2 clamp
; expect:  v15=0x13,0x86fffff7,-1,-1,-1,-1,0,0xe3d70ac
v_mad_i32_i24 v16, v0, v1, v2 clamp
; expect:  v16=0x13,0x80000000,2,-1,0x7fffffff,0x24,0,0xe3d70ac

; case:    products, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_mul_lo_u32 v10, v0, v1
; expect:  v10=0xf,0xfffffff2,1,0x80000000,0xcf2d2080,1,0,0xa3d70a4
v_mul_hi_u32 v12, v0, v1
; expect:  v12=0,6,0x3fffffff,0,0xb314553,-2,0,0x13
v_mul_hi_i32 v13, v0, v1
; expect:  v13=0,-1,0x3fffffff,-1,0xf8aceedb,0,0,0xffffffef
v_mul_u32_u24 v14, v0, v1
; expect:  v14=0xf,0x6fffff2,0xfe000001,0,0xbf2d2080,0xfe000001,0,0xe3d70a4
v_mul_i32_i24 v15, v0, v1
; expect:  v15=0xf,0xfffffff2,1,0,0x572d2080,1,0,0xe3d70a4
v_mul_hi_u32_u24 v16, v0, v1
; expect:  v16=0,0,0xffff,0,0x61a2,0xffff,0,0
v_mul_hi_i32_i24 v17, v0, v1
; expect:  v17=0,-1,0,0,0x206d,0,0,0
v_mad_u32_u24 v18, v0, v1, v2
; expect:  v18=0x13,0x86fffff7,0xfe000002,-1,0xce4b4da8,0xfe000024,0,0xe3d70ac
v_mad_i32_i24 v19, v0, v1, v2
; expect:  v19=0x13,0x7ffffff7,2,-1,0x664b4da8,0x24,0,0xe3d70ac

; case:    products, on gfx1010
; targets: gfx1010 gfx1010/64
; source:  derived from the RDNA1 manual, chapter 12
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_mul_lo_i32 v11, v0, v1
; expect:  v11=0xf,0xfffffff2,1,0x80000000,0xcf2d2080,1,0,0xa3d70a4

; case:    carries go to the named scalar register
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=0,1,1,0,1,1,1,0 s0=0x76767676
v_add_co_u32 v10, s10, v0, v1
; expect:  v10=8,5,-2,0x80000001,0xad413568,-2,0x800021,0x87654345 s10=0x22222222
v_sub_co_u32 v11, s11, v0, v1
; expect:  v11=2,-9,0,0x7fffffff,0x77c77788,0,0xff7fffdf,0x789abd03 s11=0xd0d0d0d0
v_subrev_co_u32 v12, s12, v0, v1
; expect:  v12=-2,9,0,0x80000001,0x88388878,0,0x800021,0x876542fd s12=0xb0b0b0b
v_add_co_ci_u32 v13, s13, v0, v1, s0
; expect:  v13=8,6,-1,0x80000001,0xad413569,-1,0x800022,0x87654345 s13=0x22222222
v_sub_co_ci_u32 v14, s14, v0, v1, s0
; expect:  v14=2,0xfffffff6,-1,0x7fffffff,0x77c77787,-1,0xff7fffde,0x789abd03 s14=0xf4f4f4f4
v_subrev_co_ci_u32 v15, s15, v0, v1, s0
; expect:  v15=-2,8,-1,0x80000001,0x88388877,-1,0x800020,0x876542fd s15=0x2f2f2f2f
v_cndmask_b32 v16, v0, v1, s0
; expect:  v16=5,7,0x7fffffff,0x80000000,0x9abcdef0,-1,0x800021,0x24

; case:    64-bit multiply-add gives bit 64 as well
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v[2:3]=1,-1,0x7fffffffffffffff,0x8000000000000000,0x123456789abcdef,0xffffffff00000000,0xfedcba9876543210,
; given:   0x8000000100000001
v_mad_u64_u32 v[10:11], s10, v0, v1, v[2:3]
; expect:  v[10:11]=0x10,0x6fffffff1,0xbfffffff00000000,0x8000000080000000,0xc548abb58d8ee6f,0xfffffffd00000001,
; expect:  0xfedcba9876543210,0x800000140a3d70a5 s10=0x22222222
v_mad_i64_i32 v[12:13], s11, v0, v1, v[2:3]
; expect:  v[12:13]=0x10,0xfffffffffffffff1,0xbfffffff00000000,0x7fffffff80000000,0xf9d0344358d8ee6f,0xffffffff00000001,
; expect:  0xfedcba9876543210,0x7ffffff00a3d70a5 s11=0xfafafafa

; case:    64-bit shifts take the amount first, modulo 64
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0,4,0x24,0x7f
; given:   v[1:2]=0x8123456789abcdef,0x7123456789abcdef,0x8123456789abcdef,0x8123456789abcdef
v_lshlrev_b64 v[10:11], v0, v[1:2]
; expect:  v[10:11]=0x8123456789abcdef,0x123456789abcdef0,0x9abcdef000000000,0x8000000000000000
v_lshrrev_b64 v[12:13], v0, v[1:2]
; expect:  v[12:13]=0x8123456789abcdef,0x7123456789abcde,0x8123456,1
v_ashrrev_i64 v[14:15], v0, v[1:2]
; expect:  v[14:15]=0x8123456789abcdef,0x7123456789abcde,0xfffffffff8123456,-1

; case:    minimum, maximum and median, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_min_i32 v10, v0, v1
; expect:  v10=3,-2,0x7fffffff,0x80000000,0x9abcdef0,-1,0,0x87654321
v_min3_i32 v11, v0, v1, v2
; expect:  v11=3,0x80000005,1,0x80000000,0x9abcdef0,-1,0,0x87654321
v_max_i32 v12, v0, v1
; expect:  v12=5,7,0x7fffffff,1,0x12845678,-1,0x800021,0x24
v_max3_i32 v13, v0, v1, v2
; expect:  v13=5,7,0x7fffffff,1,0x12845678,0x23,0x800021,0x24
v_med3_i32 v14, v0, v1, v2
; expect:  v14=4,-2,0x7fffffff,-1,0xf1e2d28,-1,0,8
v_min_u32 v17, v0, v1
; expect:  v17=3,7,0x7fffffff,1,0x12845678,-1,0,0x24
v_min3_u32 v18, v0, v1, v2
; expect:  v18=3,7,1,1,0xf1e2d28,0x23,0,8
v_max_u32 v19, v0, v1
; expect:  v19=5,-2,0x7fffffff,0x80000000,0x9abcdef0,-1,0x800021,0x87654321
v_max3_u32 v20, v0, v1, v2
; expect:  v20=5,-2,0x7fffffff,-1,0x9abcdef0,-1,0x800021,0x87654321
v_med3_u32 v21, v0, v1, v2
; expect:  v21=4,0x80000005,0x7fffffff,0x80000000,0x12845678,-1,0,0x24

; case:    minimum, maximum and median, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_minmax_i32 v15, v0, v1, v2
; expect:  v15=4,-2,0x7fffffff,-1,0xf1e2d28,0x23,0,8
v_maxmin_i32 v16, v0, v1, v2
; expect:  v16=4,0x80000005,1,-1,0xf1e2d28,-1,0,8
v_minmax_u32 v22, v0, v1, v2
; expect:  v22=4,0x80000005,0x7fffffff,-1,0x12845678,-1,0,0x24
v_maxmin_u32 v23, v0, v1, v2
; expect:  v23=4,0x80000005,1,0x80000000,0xf1e2d28,0x23,0,8

; case:    logic and shifts
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_and_b32 v10, v0, v1
; expect:  v10=1,6,0x7fffffff,0,0x12845670,-1,0,0x20
v_or_b32 v11, v0, v1
; expect:  v11=7,-1,0x7fffffff,0x80000001,0x9abcdef8,-1,0x800021,0x87654325
v_xor_b32 v12, v0, v1
; expect:  v12=6,-7,0,0x80000001,0x88388888,0,0x800021,0x87654305
v_xnor_b32 v13, v0, v1
; expect:  v13=-7,6,-1,0x7ffffffe,0x77c77777,-1,0xff7fffde,0x789abcfa
v_mov_b32 v14, v0
; expect:  v14=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
v_not_b32 v15, v0
; expect:  v15=-6,1,0x80000000,0x7fffffff,0xed7ba987,0,-1,0xffffffdb
v_or3_b32 v16, v0, v1, v2
; expect:  v16=7,-1,0x7fffffff,-1,0x9fbefff8,-1,0x800021,0x8765432d
v_xor3_b32 v17, v0, v1, v2
; expect:  v17=2,0x7ffffffc,1,0x7ffffffe,0x8726a5a0,0x23,0x800021,0x8765430d
v_and_or_b32 v18, v0, v1, v2
; expect:  v18=5,0x80000007,0x7fffffff,-1,0x1f9e7f78,-1,0,0x28
v_lshl_or_b32 v19, v0, v1, v2
; expect:  v19=0x2c,0xffffff05,0x80000001,-1,0x5f7e2d28,0x80000023,0,0x48
v_lshlrev_b32 v20, v0, v1
; expect:  v20=0x60,0xc0000000,0x80000000,1,0xf0000000,0x80000000,0x800021,0x76543210
v_lshrrev_b32 v21, v0, v1
; expect:  v21=0,0,0,1,0x9a,1,0x800021,0x8765432
v_ashrrev_i32 v22, v0, v1
; expect:  v22=0,0,0,1,0xffffff9a,-1,0x800021,0xf8765432

; case:    bit fields, counts and searches, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_bfe_u32 v10, v0, v1, v2
; expect:  v10=0,0x1f,0,0x40000000,0x84,1,0,0x12
v_bfe_i32 v11, v0, v1, v2
; expect:  v11=0,-1,0,0xc0000000,0xffffff84,-1,0,0x12
v_bfi_b32 v12, v0, v1, v2
; expect:  v12=1,7,0x7fffffff,0x7fffffff,0x1f9e7f70,-1,0,0x28
v_bfm_b32 v13, v0, v1
; expect:  v13=0xf8,0xffffff80,0x80000000,0,0xffff0000,0x80000000,0,0x1e
v_bfrev_b32 v15, v0
; expect:  v15=0xa0000000,0x7fffffff,-2,1,0x1e6a2148,-1,0,0x24000000
v_bcnt_u32_b32 v16, v0, v1
; expect:  v16=5,0x26,0x8000001e,2,0x9abcdefc,0x1f,0x800021,0x87654323
v_ffbh_u32 v17, v0
; expect:  v17=0x1d,0,1,0,3,0,-1,0x1a
v_ffbl_b32 v18, v0
; expect:  v18=0,1,0,0x1f,3,0,-1,2
v_ffbh_i32 v19, v0
; expect:  v19=0x1d,0x1f,1,1,3,-1,-1,0x1a

; case:    bit fields, counts and searches, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_alignbit_b32 v14, v0, v1, v2
; expect:  v14=0x50000000,0xf0000000,0xbfffffff,0,0x789abcde,-1,0x800021,0x24876543

; case:    bit fields, counts and searches, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_alignbit_b32 v14, v0, v1, v2.l
; expect:  v14=0x50000000,0xf0000000,0xbfffffff,0,0x789abcde,-1,0x800021,0x24876543

; case:    byte permutes and alignment, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x77e65544,0xf7665544,0x7766d544,0x77665544
; given:   v1=0x33221100,0x33221100,0x33229100,0xb3221100
; given:   v2=0x7040300,0xb0a0901,0xb0a0802,0xff0d0c03
v_perm_b32 v10, v0, v1, v2
; expect:  v10=0x77443300,0xff000011,0xffff22,0xffff00b3

; case:    byte permutes and alignment, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x77e65544,0xf7665544,0x7766d544,0x77665544
; given:   v1=0x33221100,0x33221100,0x33229100,0xb3221100
; given:   v2=0x7040300,0xb0a0901,0xb0a0802,0xff0d0c03
v_alignbyte_b32 v11, v0, v1, v2
; expect:  v11=0x33221100,0x44332211,0xd5443322,0x665544b3

; case:    byte permutes and alignment, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x77e65544,0xf7665544,0x7766d544,0x77665544
; given:   v1=0x33221100,0x33221100,0x33229100,0xb3221100
; given:   v2=0x7040300,0xb0a0901,0xb0a0802,0xff0d0c03
v_alignbyte_b32 v11, v0, v1, v2.l
; expect:  v11=0x33221100,0x44332211,0xd5443322,0x665544b3

; case:    sums of absolute differences, and byte averages
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x7fffffff,0x80000000,0x12845678,-1,0,0x24
; given:   v1=3,7,0x7fffffff,1,0x9abcdef0,-1,0x800021,0x87654321
; given:   v2=4,0x80000005,1,-1,0xf1e2d28,0x23,0,8
v_sad_u8 v10, v0, v1, v2
; expect:  v10=6,0x800003f9,1,0x80,0xf1e2ee8,0x23,0xa1,0x13a
v_sad_hi_u8 v11, v0, v1, v2
; expect:  v11=0x20004,0x83f40005,1,0x80ffff,0x10de2d28,0x23,0xa10000,0x1320008
v_sad_u16 v12, v0, v1, v2
; expect:  v12=6,0x8001fffb,1,0x8000,0xf1f3dd8,0x23,0xa1,0xca6a
v_sad_u32 v13, v0, v1, v2
; expect:  v13=6,0x7ffffffc,1,0x7ffffffe,0x9756b5a0,0x23,0x800021,0x87654305
v_msad_u8 v14, v0, v1, v2
; expect:  v14=6,0x800000fc,1,0,0xf1e2ee8,0x23,0xa1,0x13a
v_lerp_u8 v15, v0, v1, v2
; expect:  v15=4,0x7f7f7f83,0x7fffffff,0x40000001,0x56a09ab4,-1,0x400010,0x43322122

; case:    sliding sums of absolute differences
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 16.12
; given:   v[0:1]=0x1122f0e00580ff07 v2=0x90001020 v[4:5]=0xfff0000300020001 v6=5 v7=-1
v_qsad_pk_u16_u8 v[10:11], v[0:1], v2, v[4:5]
; expect:  v[10:11]=0x23901ae01a60214
v_mqsad_pk_u16_u8 v[12:13], v[0:1], v2, v[4:5]
; expect:  v[12:13]=0x14900ce01a10194
v_mqsad_u32_u8 v[14:17], v[0:1], v2, v[4:7]
; expect:  v14=0x20194 v15=0xfff001a2 v16=0xd0 v17=0x158

; case:    16-bit arithmetic, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008
v_add_nc_u16 v10, v0, v1
; expect:  v10=0xcdcd0008,0xcdcd0005,0xcdcdfffe,0xcdcd8001,0xcdcdacf0,0xcdcdfffe,0xcdcd0081,0xcdcd8779
v_sub_nc_u16 v11, v0, v1
; expect:  v11=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd7fff,0xcdcd7778,0xcdcd0000,0xcdcdff7f,0xcdcd78af
v_add_nc_i16 v12, v0, v1
; expect:  v12=0xcdcd0008,0xcdcd0005,0xcdcdfffe,0xcdcd8001,0xcdcdacf0,0xcdcdfffe,0xcdcd0081,0xcdcd8779
v_sub_nc_i16 v13, v0, v1
; expect:  v13=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd7fff,0xcdcd7778,0xcdcd0000,0xcdcdff7f,0xcdcd78af
v_mul_lo_u16 v14, v0, v1
; expect:  v14=0xcdcd000f,0xcdcdfff2,0xcdcd0001,0xcdcd8000,0xcdcda630,0xcdcd0001,0xcdcd0000,0xcdcd93e4
v_mad_u16 v15, v0, v1, v2
; expect:  v15=0xcdcd0013,0xcdcd7ff7,0xcdcd0002,0xcdcd7fff,0xcdcdb54e,0xcdcd0024,0xcdcd0000,0xcdcd93ec
v_mad_i16 v16, v0, v1, v2
; expect:  v16=0xcdcd0013,0xcdcd7ff7,0xcdcd0002,0xcdcd7fff,0xcdcdb54e,0xcdcd0024,0xcdcd0000,0xcdcd93ec
v_lshlrev_b16 v17, v0, v1
; expect:  v17=0xcdcd0060,0xcdcdc000,0xcdcd8000,0xcdcd0001,0xcdcdabc0,0xcdcd8000,0xcdcd0081,0xcdcd7650
v_lshrrev_b16 v18, v0, v1
; expect:  v18=0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd0001,0xcdcd09ab,0xcdcd0001,0xcdcd0081,0xcdcd0876
v_ashrrev_i16 v19, v0, v1
; expect:  v19=0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd0001,0xcdcdf9ab,0xcdcdffff,0xcdcd0081,0xcdcdf876
v_mad_u32_u16 v20, v0, v1, v2
; expect:  v20=0x12340013,0x123b7ff7,0x52330002,0x12357fff,0x1d34b54e,0x12320024,0x12340000,0x123e93ec
v_mad_i32_i16 v21, v0, v1, v2
; expect:  v21=0x12340013,0x12347ff7,0x52330002,0x12347fff,0xb00b54e,0x12340024,0x12340000,0x122a93ec

; case:    16-bit arithmetic, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008
v_add_nc_u16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcd0008,0xcdcd0005,0xcdcdfffe,0xcdcd8001,0xcdcdacf0,0xcdcdfffe,0xcdcd0081,0xcdcd8779
v_sub_nc_u16 v11.l, v0.l, v1.l
; expect:  v11=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd7fff,0xcdcd7778,0xcdcd0000,0xcdcdff7f,0xcdcd78af
v_add_nc_i16 v12.l, v0.l, v1.l
; expect:  v12=0xcdcd0008,0xcdcd0005,0xcdcdfffe,0xcdcd8001,0xcdcdacf0,0xcdcdfffe,0xcdcd0081,0xcdcd8779
v_sub_nc_i16 v13.l, v0.l, v1.l
; expect:  v13=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd7fff,0xcdcd7778,0xcdcd0000,0xcdcdff7f,0xcdcd78af
v_mul_lo_u16 v14.l, v0.l, v1.l
; expect:  v14=0xcdcd000f,0xcdcdfff2,0xcdcd0001,0xcdcd8000,0xcdcda630,0xcdcd0001,0xcdcd0000,0xcdcd93e4
v_mad_u16 v15.l, v0.l, v1.l, v2.l
; expect:  v15=0xcdcd0013,0xcdcd7ff7,0xcdcd0002,0xcdcd7fff,0xcdcdb54e,0xcdcd0024,0xcdcd0000,0xcdcd93ec
v_mad_i16 v16.l, v0.l, v1.l, v2.l
; expect:  v16=0xcdcd0013,0xcdcd7ff7,0xcdcd0002,0xcdcd7fff,0xcdcdb54e,0xcdcd0024,0xcdcd0000,0xcdcd93ec
v_lshlrev_b16 v17.l, v0.l, v1.l
; expect:  v17=0xcdcd0060,0xcdcdc000,0xcdcd8000,0xcdcd0001,0xcdcdabc0,0xcdcd8000,0xcdcd0081,0xcdcd7650
v_lshrrev_b16 v18.l, v0.l, v1.l
; expect:  v18=0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd0001,0xcdcd09ab,0xcdcd0001,0xcdcd0081,0xcdcd0876
v_ashrrev_i16 v19.l, v0.l, v1.l
; expect:  v19=0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd0001,0xcdcdf9ab,0xcdcdffff,0xcdcd0081,0xcdcdf876
v_mad_u32_u16 v20, v0.l, v1.l, v2
; expect:  v20=0x12340013,0x123b7ff7,0x52330002,0x12357fff,0x1d34b54e,0x12320024,0x12340000,0x123e93ec
v_mad_i32_i16 v21, v0.l, v1.l, v2
; expect:  v21=0x12340013,0x12347ff7,0x52330002,0x12347fff,0xb00b54e,0x12340024,0x12340000,0x122a93ec

; case:    clamp saturates 16-bit arithmetic, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12; clamp as in RDNA2 6.5
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008
v_add_nc_u16 v10, v0, v1 clamp
; expect:  v10=0xcdcd0008,0xcdcdffff,0xcdcdfffe,0xcdcd8001,0xcdcdacf0,0xcdcdffff,0xcdcd0081,0xcdcd8779
v_sub_nc_u16 v11, v0, v1 clamp
; expect:  v11=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd7fff,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd0000
v_add_nc_i16 v12, v0, v1 clamp
; expect:  v12=0xcdcd0008,0xcdcd0005,0xcdcd7fff,0xcdcd8001,0xcdcdacf0,0xcdcdfffe,0xcdcd0081,0xcdcd8779
v_sub_nc_i16 v13, v0, v1 clamp
; expect:  v13=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd8000,0xcdcd7778,0xcdcd0000,0xcdcdff7f,0xcdcd78af
v_mad_u16 v14, v0, v1, v2 clamp
; expect:  v14=0xcdcd0013,0xcdcdffff,0xcdcdffff,0xcdcdffff,0xcdcdffff,0xcdcdffff,0xcdcd0000,0xcdcdffff
v_mad_i16 v15, v0, v1, v2 clamp
; expect:  v15=0xcdcd0013,0xcdcd8000,0xcdcd7fff,0xcdcd8000,0xcdcd8000,0xcdcd0024,0xcdcd0000,0xcdcd8000

; case:    clamp saturates 16-bit arithmetic, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; clamp as in RDNA2 6.5
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008
v_add_nc_u16 v10.l, v0.l, v1.l clamp
; expect:  v10=0xcdcd0008,0xcdcdffff,0xcdcdfffe,0xcdcd8001,0xcdcdacf0,0xcdcdffff,0xcdcd0081,0xcdcd8779
v_sub_nc_u16 v11.l, v0.l, v1.l clamp
; expect:  v11=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd7fff,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd0000
v_add_nc_i16 v12.l, v0.l, v1.l clamp
; expect:  v12=0xcdcd0008,0xcdcd0005,0xcdcd7fff,0xcdcd8001,0xcdcdacf0,0xcdcdfffe,0xcdcd0081,0xcdcd8779
v_sub_nc_i16 v13.l, v0.l, v1.l clamp
; expect:  v13=0xcdcd0002,0xcdcdfff7,0xcdcd0000,0xcdcd8000,0xcdcd7778,0xcdcd0000,0xcdcdff7f,0xcdcd78af
v_mad_u16 v14.l, v0.l, v1.l, v2.l clamp
; expect:  v14=0xcdcd0013,0xcdcdffff,0xcdcdffff,0xcdcdffff,0xcdcdffff,0xcdcdffff,0xcdcd0000,0xcdcdffff
v_mad_i16 v15.l, v0.l, v1.l, v2.l clamp
; expect:  v15=0xcdcd0013,0xcdcd8000,0xcdcd7fff,0xcdcd8000,0xcdcd8000,0xcdcd0024,0xcdcd0000,0xcdcd8000

; case:    16-bit minimum, maximum and median, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008
v_min_i16 v10, v0, v1
; expect:  v10=0xcdcd0003,0xcdcdfffe,0xcdcd7fff,0xcdcd8000,0xcdcd9abc,0xcdcdffff,0xcdcd0000,0xcdcd8765
v_min3_i16 v11, v0, v1, v2
; expect:  v11=0xcdcd0003,0xcdcd8005,0xcdcd0001,0xcdcd8000,0xcdcd9abc,0xcdcdffff,0xcdcd0000,0xcdcd8765
v_max_i16 v12, v0, v1
; expect:  v12=0xcdcd0005,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcdffff,0xcdcd0081,0xcdcd0014
v_max3_i16 v13, v0, v1, v2
; expect:  v13=0xcdcd0005,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcd0023,0xcdcd0081,0xcdcd0014
v_med3_i16 v14, v0, v1, v2
; expect:  v14=0xcdcd0004,0xcdcdfffe,0xcdcd7fff,0xcdcdffff,0xcdcd0f1e,0xcdcdffff,0xcdcd0000,0xcdcd0008
v_min_u16 v15, v0, v1
; expect:  v15=0xcdcd0003,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0014
v_min3_u16 v16, v0, v1, v2
; expect:  v16=0xcdcd0003,0xcdcd0007,0xcdcd0001,0xcdcd0001,0xcdcd0f1e,0xcdcd0023,0xcdcd0000,0xcdcd0008
v_max_u16 v17, v0, v1
; expect:  v17=0xcdcd0005,0xcdcdfffe,0xcdcd7fff,0xcdcd8000,0xcdcd9abc,0xcdcdffff,0xcdcd0081,0xcdcd8765
v_max3_u16 v18, v0, v1, v2
; expect:  v18=0xcdcd0005,0xcdcdfffe,0xcdcd7fff,0xcdcdffff,0xcdcd9abc,0xcdcdffff,0xcdcd0081,0xcdcd8765
v_med3_u16 v19, v0, v1, v2
; expect:  v19=0xcdcd0004,0xcdcd8005,0xcdcd7fff,0xcdcd8000,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0014

; case:    16-bit minimum, maximum and median, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008
v_min_i16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcd0003,0xcdcdfffe,0xcdcd7fff,0xcdcd8000,0xcdcd9abc,0xcdcdffff,0xcdcd0000,0xcdcd8765
v_min3_i16 v11.l, v0.l, v1.l, v2.l
; expect:  v11=0xcdcd0003,0xcdcd8005,0xcdcd0001,0xcdcd8000,0xcdcd9abc,0xcdcdffff,0xcdcd0000,0xcdcd8765
v_max_i16 v12.l, v0.l, v1.l
; expect:  v12=0xcdcd0005,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcdffff,0xcdcd0081,0xcdcd0014
v_max3_i16 v13.l, v0.l, v1.l, v2.l
; expect:  v13=0xcdcd0005,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcd0023,0xcdcd0081,0xcdcd0014
v_med3_i16 v14.l, v0.l, v1.l, v2.l
; expect:  v14=0xcdcd0004,0xcdcdfffe,0xcdcd7fff,0xcdcdffff,0xcdcd0f1e,0xcdcdffff,0xcdcd0000,0xcdcd0008
v_min_u16 v15.l, v0.l, v1.l
; expect:  v15=0xcdcd0003,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0014
v_min3_u16 v16.l, v0.l, v1.l, v2.l
; expect:  v16=0xcdcd0003,0xcdcd0007,0xcdcd0001,0xcdcd0001,0xcdcd0f1e,0xcdcd0023,0xcdcd0000,0xcdcd0008
v_max_u16 v17.l, v0.l, v1.l
; expect:  v17=0xcdcd0005,0xcdcdfffe,0xcdcd7fff,0xcdcd8000,0xcdcd9abc,0xcdcdffff,0xcdcd0081,0xcdcd8765
v_max3_u16 v18.l, v0.l, v1.l, v2.l
; expect:  v18=0xcdcd0005,0xcdcdfffe,0xcdcd7fff,0xcdcdffff,0xcdcd9abc,0xcdcdffff,0xcdcd0081,0xcdcd8765
v_med3_u16 v19.l, v0.l, v1.l, v2.l
; expect:  v19=0xcdcd0004,0xcdcd8005,0xcdcd7fff,0xcdcd8000,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0014

; case:    16-bit logic, moves and extensions
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12340005,0x1234fffe,0x12347fff,0x12348000,0x12341234,0x1234ffff,0x12340000,0x12340014
; given:   v1=0x12340003,0x12340007,0x12347fff,0x12340001,0x12349abc,0x1234ffff,0x12340081,0x12348765
; given:   v2=0x12340004,0x12348005,0x12340001,0x1234ffff,0x12340f1e,0x12340023,0x12340000,0x12340008 s0=0x2e2e2e2e
v_and_b16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcd0001,0xcdcd0006,0xcdcd7fff,0xcdcd0000,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0004
v_or_b16 v11.l, v0.l, v1.l
; expect:  v11=0xcdcd0007,0xcdcdffff,0xcdcd7fff,0xcdcd8001,0xcdcd9abc,0xcdcdffff,0xcdcd0081,0xcdcd8775
v_xor_b16 v12.l, v0.l, v1.l
; expect:  v12=0xcdcd0006,0xcdcdfff9,0xcdcd0000,0xcdcd8001,0xcdcd8888,0xcdcd0000,0xcdcd0081,0xcdcd8771
v_not_b16 v13.l, v0.l
; expect:  v13=0xcdcdfffa,0xcdcd0001,0xcdcd8000,0xcdcd7fff,0xcdcdedcb,0xcdcd0000,0xcdcdffff,0xcdcdffeb
v_mov_b16 v14.l, v0.l
; expect:  v14=0xcdcd0005,0xcdcdfffe,0xcdcd7fff,0xcdcd8000,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0014
v_cvt_i32_i16 v15, v0.l
; expect:  v15=5,-2,0x7fff,0xffff8000,0x1234,-1,0,0x14
v_cvt_u32_u16 v16, v0.l
; expect:  v16=5,0xfffe,0x7fff,0x8000,0x1234,0xffff,0,0x14
v_cndmask_b16 v17.l, v0.l, v1.l, s0
; expect:  v17=0xcdcd0005,0xcdcd0007,0xcdcd7fff,0xcdcd0001,0xcdcd1234,0xcdcdffff,0xcdcd0000,0xcdcd0014

; case:    saturating packs, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x8000,0xffff7fff
; given:   v1=0x10000,0x7fff,0xffff8000,0x1000080
v_cvt_pk_u16_u32 v10, v0, v1
; expect:  v10=0xffff0005,0x7fffffff,0xffff8000,-1
v_cvt_pk_i16_i32 v11, v0, v1
; expect:  v11=0x7fff0005,0x7ffffffe,0x80007fff,0x7fff8000

; case:    saturating packs, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=5,-2,0x8000,0xffff7fff
; given:   v1=0x10000,0x7fff,0xffff8000,0x1000080
v_sat_pk_u8_i16 v12, v1
; expect:  v12=0xcdcd0100,0xcdcd00ff,0xcdcd0000,0xcdcdff80

; case:    saturating packs, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=5,-2,0x8000,0xffff7fff
; given:   v1=0x10000,0x7fff,0xffff8000,0x1000080
v_sat_pk_u8_i16 v12.l, v1
; expect:  v12=0xcdcd0100,0xcdcd00ff,0xcdcd0000,0xcdcdff80

; case:    a bit-field insert into its own destination keeps its operands apart under a partial EXEC
; targets: gfx1100 gfx1200/64
; source:  derived: (0x12345678 & 0x3ff) | (0xaaaaaaaa & ~0x3ff) = 0xaaaaaa78
; given:   exec=5 v1=0xaaaaaaaa v2=0x12345678
v_bfi_b32 v1, 0x3ff, v2, v1
; expect:  v1[0]=0xaaaaaa78 v1[2]=0xaaaaaa78
