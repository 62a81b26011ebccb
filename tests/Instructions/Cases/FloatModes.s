; Denormals, rounding, NaNs and FP16_OVFL under each setting of MODE.

; case:    f32 arithmetic flushes inputs to a zero of the same sign
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3c0 v0=0x00400000,0x80400000 v1=0x80000000 v2=0x7e800000 v3=1.0
v_add_f32 v10, v0, v1
; expect:  v10=0,0x80000000
v_sub_f32 v11, v1, v0
; expect:  v11=0x80000000,0
v_mul_f32 v12, v0, v2
; expect:  v12=0,0x80000000
v_mul_f32 v13, 1.0, v0
; expect:  v13=0,0x80000000
v_fma_f32 v14, v0, v2, v3
; expect:  v14=1.0
v_fma_f32 v15, v1, v3, v0
; expect:  v15=0,0x80000000
v_floor_f32 v16, v0
; expect:  v16=0,0x80000000
v_ceil_f32 v17, v0
; expect:  v17=0,0x80000000
v_fract_f32 v18, v0
; expect:  v18=0
v_frexp_mant_f32 v19, v0
; expect:  v19=0,0x80000000
v_frexp_exp_i32_f32 v20, v0
; expect:  v20=0
v_cvt_flr_i32_f32 v21, v0
; expect:  v21=0
v_cvt_f64_f32 v[22:23], v0
; expect:  v22=0 v23=0,0x80000000
v_cmp_eq_f32 s10, 0, v0
; expect:  s10=-1
v_mul_legacy_f32 v24, v0, v2
; expect:  v24=0

; case:    f32 min, max and med3 flush
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3c0 v0=0x00400000,0x80400000
v_min_f32 v10, 1.0, v0
; expect:  v10=0,0x80000000
v_max_f32 v11, -1.0, v0
; expect:  v11=0,0x80000000
v_min3_f32 v12, 1.0, v0, 2.0
; expect:  v12=0,0x80000000
v_max3_f32 v13, -1.0, -2.0, v0
; expect:  v13=0,0x80000000
v_med3_f32 v14, v0, -1.0, 1.0
; expect:  v14=0,0x80000000

; case:    moves, selects and their sign modifiers neither flush nor quiet
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 7.2.2.1 and 7.2.3.1
; given:   mode=0x300 v0=0x00400000,0x7f800001 vcc=0
v_mov_b32 v10, v0
; expect:  v10=0x00400000,0x7f800001
v_cndmask_b32 v11, -v0, v0, vcc_lo
; expect:  v11=0x80400000,0xff800001

; case:    f16 inputs and results are flushed separately, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 6.4; the products are half the smallest normal times 2, and its negative times 0.5
; given:   v0=0x200,0x8400 v2=0x4000,0x3800
s_denorm_mode 3
v_mul_f16 v10, v0, v2
; expect:  v10=0xcdcd0000,0xcdcd8000
s_denorm_mode 7
v_mul_f16 v12, v0, v2
; expect:  v12=0xcdcd0400,0xcdcd8000
s_denorm_mode 11
v_mul_f16 v14, v0, v2
; expect:  v14=0xcdcd0000,0xcdcd8200
s_denorm_mode 15
v_mul_f16 v16, v0, v2
; expect:  v16=0xcdcd0400,0xcdcd8200

; case:    f16 inputs and results are flushed separately, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA2 manual 6.4; the products are half the smallest normal times 2, and its negative times 0.5
; given:   v0=0x200,0x8400 v2=0x4000,0x3800
s_denorm_mode 3
v_mul_f16 v10.l, v0.l, v2.l
; expect:  v10=0xcdcd0000,0xcdcd8000
s_denorm_mode 7
v_mul_f16 v12.l, v0.l, v2.l
; expect:  v12=0xcdcd0400,0xcdcd8000
s_denorm_mode 11
v_mul_f16 v14.l, v0.l, v2.l
; expect:  v14=0xcdcd0000,0xcdcd8200
s_denorm_mode 15
v_mul_f16 v16.l, v0.l, v2.l
; expect:  v16=0xcdcd0400,0xcdcd8200

; case:    f16 ties, overflows and zero sums in each rounding mode, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  IEEE 754, with the modes of the RDNA2 manual 6.4
; given:   v0=0x3c00,0xbc00,0x7bff,0xfbff,0x3c00,0x3c01,0,0x8000
; given:   v2=0x1000,0x9000,0x7bff,0xfbff,0xbc00,0x1000,0x8000,0x8000
s_round_mode 0
v_add_f16 v10, v0, v2
; expect:  v10=0xcdcd3c00,0xcdcdbc00,0xcdcd7c00,0xcdcdfc00,0xcdcd0000,0xcdcd3c02,0xcdcd0000,0xcdcd8000
s_round_mode 4
v_add_f16 v12, v0, v2
; expect:  v12=0xcdcd3c01,0xcdcdbc00,0xcdcd7c00,0xcdcdfbff,0xcdcd0000,0xcdcd3c02,0xcdcd0000,0xcdcd8000
s_round_mode 8
v_add_f16 v14, v0, v2
; expect:  v14=0xcdcd3c00,0xcdcdbc01,0xcdcd7bff,0xcdcdfc00,0xcdcd8000,0xcdcd3c01,0xcdcd8000,0xcdcd8000
s_round_mode 12
v_add_f16 v16, v0, v2
; expect:  v16=0xcdcd3c00,0xcdcdbc00,0xcdcd7bff,0xcdcdfbff,0xcdcd0000,0xcdcd3c01,0xcdcd0000,0xcdcd8000 mode=0x3fc

; case:    f16 ties, overflows and zero sums in each rounding mode, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  IEEE 754, with the modes of the RDNA2 manual 6.4
; given:   v0=0x3c00,0xbc00,0x7bff,0xfbff,0x3c00,0x3c01,0,0x8000
; given:   v2=0x1000,0x9000,0x7bff,0xfbff,0xbc00,0x1000,0x8000,0x8000
s_round_mode 0
v_add_f16 v10.l, v0.l, v2.l
; expect:  v10=0xcdcd3c00,0xcdcdbc00,0xcdcd7c00,0xcdcdfc00,0xcdcd0000,0xcdcd3c02,0xcdcd0000,0xcdcd8000
s_round_mode 4
v_add_f16 v12.l, v0.l, v2.l
; expect:  v12=0xcdcd3c01,0xcdcdbc00,0xcdcd7c00,0xcdcdfbff,0xcdcd0000,0xcdcd3c02,0xcdcd0000,0xcdcd8000
s_round_mode 8
v_add_f16 v14.l, v0.l, v2.l
; expect:  v14=0xcdcd3c00,0xcdcdbc01,0xcdcd7bff,0xcdcdfc00,0xcdcd8000,0xcdcd3c01,0xcdcd8000,0xcdcd8000
s_round_mode 12
v_add_f16 v16.l, v0.l, v2.l
; expect:  v16=0xcdcd3c00,0xcdcdbc00,0xcdcd7bff,0xcdcdfbff,0xcdcd0000,0xcdcd3c01,0xcdcd0000,0xcdcd8000 mode=0x3fc

; case:    f32 inputs and results are flushed separately
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.4; the products are half the smallest normal times 2, and its negative times 0.5
; given:   v0=0x400000,0x80800000 v2=2.0,0.5
s_denorm_mode 12
v_mul_f32 v10, v0, v2
; expect:  v10=0.0,-0.0
s_denorm_mode 13
v_mul_f32 v12, v0, v2
; expect:  v12=0x800000,-0.0
s_denorm_mode 14
v_mul_f32 v14, v0, v2
; expect:  v14=0.0,0x80400000
s_denorm_mode 15
v_mul_f32 v16, v0, v2
; expect:  v16=0x800000,0x80400000

; case:    f32 ties, overflows and zero sums in each rounding mode
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  IEEE 754, with the modes of the RDNA2 manual 6.4
; given:   v0=1.0,-1.0,0x7f7fffff,0xff7fffff,1.0,0x3f800001,0.0,-0.0
; given:   v2=0x33800000,0xb3800000,0x7f7fffff,0xff7fffff,-1.0,0x33800000,-0.0,-0.0
s_round_mode 0
v_add_f32 v10, v0, v2
; expect:  v10=1.0,-1.0,0x7f800000,0xff800000,0.0,0x3f800002,0.0,-0.0
s_round_mode 1
v_add_f32 v12, v0, v2
; expect:  v12=0x3f800001,-1.0,0x7f800000,0xff7fffff,0.0,0x3f800002,0.0,-0.0
s_round_mode 2
v_add_f32 v14, v0, v2
; expect:  v14=1.0,0xbf800001,0x7f7fffff,0xff800000,-0.0,0x3f800001,-0.0,-0.0
s_round_mode 3
v_add_f32 v16, v0, v2
; expect:  v16=1.0,-1.0,0x7f7fffff,0xff7fffff,0.0,0x3f800001,0.0,-0.0 mode=0x3f3

; case:    f64 inputs and results are flushed separately
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.4; the products are half the smallest normal times 2, and its negative times 0.5
; given:   v[0:1]=0x8000000000000,0x8010000000000000 v[2:3]=2.0,0.5
s_denorm_mode 3
v_mul_f64 v[10:11], v[0:1], v[2:3]
; expect:  v[10:11]=0.0,-0.0
s_denorm_mode 7
v_mul_f64 v[12:13], v[0:1], v[2:3]
; expect:  v[12:13]=0x10000000000000,-0.0
s_denorm_mode 11
v_mul_f64 v[14:15], v[0:1], v[2:3]
; expect:  v[14:15]=0.0,0x8008000000000000
s_denorm_mode 15
v_mul_f64 v[16:17], v[0:1], v[2:3]
; expect:  v[16:17]=0x10000000000000,0x8008000000000000

; case:    f64 ties, overflows and zero sums in each rounding mode
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  IEEE 754, with the modes of the RDNA2 manual 6.4
; given:   v[0:1]=1.0,-1.0,0x7fefffffffffffff,0xffefffffffffffff,1.0,0x3ff0000000000001,0.0,-0.0
; given:   v[2:3]=0x3ca0000000000000,0xbca0000000000000,0x7fefffffffffffff,0xffefffffffffffff,-1.0,0x3ca0000000000000,
; given:   -0.0,-0.0
s_round_mode 0
v_add_f64 v[10:11], v[0:1], v[2:3]
; expect:  v[10:11]=1.0,-1.0,0x7ff0000000000000,0xfff0000000000000,0.0,0x3ff0000000000002,0.0,-0.0
s_round_mode 4
v_add_f64 v[12:13], v[0:1], v[2:3]
; expect:  v[12:13]=0x3ff0000000000001,-1.0,0x7ff0000000000000,0xffefffffffffffff,0.0,0x3ff0000000000002,0.0,-0.0
s_round_mode 8
v_add_f64 v[14:15], v[0:1], v[2:3]
; expect:  v[14:15]=1.0,0xbff0000000000001,0x7fefffffffffffff,0xfff0000000000000,-0.0,0x3ff0000000000001,-0.0,-0.0
s_round_mode 12
v_add_f64 v[16:17], v[0:1], v[2:3]
; expect:  v[16:17]=1.0,-1.0,0x7fefffffffffffff,0xffefffffffffffff,0.0,0x3ff0000000000001,0.0,-0.0 mode=0x3fc

; case:    each width has its own MODE fields, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 6.4; f32 rounds up and flushes, while f16 and f64 round to nearest and keep denormals
; given:   mode=0x3c1 v0=1.0 v1=0x30800000 v[2:3]=1.0 v[4:5]=1 v6=0x3c00 v7=1
v_add_f32 v10, v0, v1
; expect:  v10=0x3f800001
v_add_f32 v11, v7, v7
; expect:  v11=0
v_add_f64 v[12:13], v[2:3], v[4:5]
; expect:  v[12:13]=1.0
v_add_f64 v[14:15], v[4:5], v[4:5]
; expect:  v[14:15]=2
v_add_f16 v16, v6, v7
; expect:  v16=0xcdcd3c00
v_add_f16 v17, v7, v7
; expect:  v17=0xcdcd0002

; case:    each width has its own MODE fields, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA2 manual 6.4; f32 rounds up and flushes, while f16 and f64 round to nearest and keep denormals
; given:   mode=0x3c1 v0=1.0 v1=0x30800000 v[2:3]=1.0 v[4:5]=1 v6=0x3c00 v7=1
v_add_f32 v10, v0, v1
; expect:  v10=0x3f800001
v_add_f32 v11, v7, v7
; expect:  v11=0
v_add_f64 v[12:13], v[2:3], v[4:5]
; expect:  v[12:13]=1.0
v_add_f64 v[14:15], v[4:5], v[4:5]
; expect:  v[14:15]=2
v_add_f16 v16.l, v6.l, v7.l
; expect:  v16=0xcdcd3c00
v_add_f16 v17.l, v7.l, v7.l
; expect:  v17=0xcdcd0002

; case:    a product is tiny if it is so after rounding to nearest even with an unlimited exponent
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  AnyPS5's denormal tests
; given:   mode=0x3c0 v2=0x80000000
; given:   v0=0x00800001,0x00f80000,0x00800000,0x00800f95 v1=0x3f7ffffe,0x3f042108,0x3f7fffff,0x3f7fe0d9
v_mul_f32 v10, v0, v1
; expect:  v10=0x800000,0x800000,0,0
v_mul_f32 v11, -v0, v1
; expect:  v11=0x80800000,0x80800000,0x80000000,0x80000000
v_fma_f32 v12, v0, v1, 0
; expect:  v12=0x800000,0x800000,0,0
v_fma_f32 v13, v0, -v1, v2
; expect:  v13=0x80800000,0x80800000,0x80000000,0x80000000

; case:    a product is tiny if it is so after rounding up with an unlimited exponent
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  inferred from the nearest-even rule of AnyPS5's denormal tests
; given:   mode=0x3c1 v2=0x80000000
; given:   v0=0x00800001,0x00f80000,0x00800000,0x00800f95 v1=0x3f7ffffe,0x3f042108,0x3f7fffff,0x3f7fe0d9
v_mul_f32 v10, v0, v1
; expect:  v10=0x800000,0x800000,0,0x800000
v_mul_f32 v11, -v0, v1
; expect:  v11=0x80000000
v_fma_f32 v12, v0, v1, 0
; expect:  v12=0x800000,0x800000,0,0x800000
v_fma_f32 v13, v0, -v1, v2
; expect:  v13=0x80000000

; case:    a product is tiny if it is so after rounding down with an unlimited exponent
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  inferred from the nearest-even rule of AnyPS5's denormal tests
; given:   mode=0x3c2 v2=0x80000000
; given:   v0=0x00800001,0x00f80000,0x00800000,0x00800f95 v1=0x3f7ffffe,0x3f042108,0x3f7fffff,0x3f7fe0d9
v_mul_f32 v10, v0, v1
; expect:  v10=0
v_mul_f32 v11, -v0, v1
; expect:  v11=0x80800000,0x80800000,0x80000000,0x80800000
v_fma_f32 v12, v0, v1, 0
; expect:  v12=0
v_fma_f32 v13, v0, -v1, v2
; expect:  v13=0x80800000,0x80800000,0x80000000,0x80800000

; case:    a product is tiny if it is so after rounding toward zero with an unlimited exponent
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  inferred from the nearest-even rule of AnyPS5's denormal tests
; given:   mode=0x3c3 v2=0x80000000
; given:   v0=0x00800001,0x00f80000,0x00800000,0x00800f95 v1=0x3f7ffffe,0x3f042108,0x3f7fffff,0x3f7fe0d9
v_mul_f32 v10, v0, v1
; expect:  v10=0
v_mul_f32 v11, -v0, v1
; expect:  v11=0x80000000
v_fma_f32 v12, v0, v1, 0
; expect:  v12=0
v_fma_f32 v13, v0, -v1, v2
; expect:  v13=0x80000000

; case:    f16 fma rounds once, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035; going through f32 gives 0xf89e
; given:   v0=0x62e962e9 v1=0xd159d159 v2=0x23ec23ec
v_fma_f16 v10, v0, v1, v2
; expect:  v10=0xcdcdf89f
v_pk_fma_f16 v11, v0, v1, v2
; expect:  v11=0xf89ff89f

; case:    f16 fma rounds once, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035; going through f32 gives 0xf89e
; given:   v0=0x62e962e9 v1=0xd159d159 v2=0x23ec23ec
v_fma_f16 v10.l, v0.l, v1.l, v2.l
; expect:  v10=0xcdcdf89f
v_pk_fma_f16 v11, v0, v1, v2
; expect:  v11=0xf89ff89f

; case:    fma rounds once and leaves inactive lanes alone
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived: (1 + 2^-12)^2 - (1 + 2^-11) = 2^-24, where multiply-then-add gives 0
; given:   exec=1 v0=0x3f800800 v1=0x3f801000
v_fma_f32 v2, v0, v0, -v1
; expect:  v2[0]=0x33800000

; case:    mad always flushes
; targets: gfx1010 gfx1013
; source:  RDNA1 manual 12.12
; given:   v0=0x00400000 v1=0x7e800000 v2=0x00800000
v_mad_f32 v10, v0, v1, 1.0
; expect:  v10=1.0
v_mad_f32 v11, v2, 0.5, 0
; expect:  v11=0

; case:    the first f16 NaN wins, quieted, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0
; given:   v0=0x7e01,0x7c01,0x3c00,0x7c00
; given:   v2=0x7c02,0x7e02,0xfc02,0
; given:   v4=0x7c03,0x7e03,0x7e03,0x7c03
v_mul_f16 v10, v0, v2
; expect:  v10=0xcdcd7e01,0xcdcd7e01,0xcdcdfe02,0xcdcdfe00
v_mul_f16 v12, v2, v0
; expect:  v12=0xcdcd7e02,0xcdcd7e02,0xcdcdfe02,0xcdcdfe00
v_fma_f16 v14, v0, v2, v4
; expect:  v14=0xcdcd7e01,0xcdcd7e01,0xcdcdfe02,0xcdcdfe00
v_fma_f16 v16, 1.0, 2.0, v4
; expect:  v16=0xcdcd7e03
v_add_f16 v18, -v0, |v2|
; expect:  v18=0xcdcdfe01,0xcdcdfe01,0xcdcd7e02,0xcdcdfc00

; case:    the first f16 NaN wins, quieted, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0
; given:   v0=0x7e01,0x7c01,0x3c00,0x7c00
; given:   v2=0x7c02,0x7e02,0xfc02,0
; given:   v4=0x7c03,0x7e03,0x7e03,0x7c03
v_mul_f16 v10.l, v0.l, v2.l
; expect:  v10=0xcdcd7e01,0xcdcd7e01,0xcdcdfe02,0xcdcdfe00
v_mul_f16 v12.l, v2.l, v0.l
; expect:  v12=0xcdcd7e02,0xcdcd7e02,0xcdcdfe02,0xcdcdfe00
v_fma_f16 v14.l, v0.l, v2.l, v4.l
; expect:  v14=0xcdcd7e01,0xcdcd7e01,0xcdcdfe02,0xcdcdfe00
v_fma_f16 v16.l, 1.0, 2.0, v4.l
; expect:  v16=0xcdcd7e03
v_add_f16 v18.l, -v0.l, |v2.l|
; expect:  v18=0xcdcdfe01,0xcdcdfe01,0xcdcd7e02,0xcdcdfc00

; case:    the first f16 NaN wins, and stays signaling without IEEE, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x1f0
; given:   v0=0x7e01,0x7c01,0x3c00,0x7c00
; given:   v2=0x7c02,0x7e02,0xfc02,0
; given:   v4=0x7c03,0x7e03,0x7e03,0x7c03
v_mul_f16 v10, v0, v2
; expect:  v10=0xcdcd7e01,0xcdcd7c01,0xcdcdfc02,0xcdcdfe00
v_mul_f16 v12, v2, v0
; expect:  v12=0xcdcd7c02,0xcdcd7e02,0xcdcdfc02,0xcdcdfe00
v_fma_f16 v14, v0, v2, v4
; expect:  v14=0xcdcd7e01,0xcdcd7c01,0xcdcdfc02,0xcdcdfe00
v_fma_f16 v16, 1.0, 2.0, v4
; expect:  v16=0xcdcd7c03,0xcdcd7e03,0xcdcd7e03,0xcdcd7c03
v_add_f16 v18, -v0, |v2|
; expect:  v18=0xcdcdfe01,0xcdcdfc01,0xcdcd7c02,0xcdcdfc00

; case:    the first f16 NaN wins, and stays signaling without IEEE, on gfx1100
; targets: gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x1f0
; given:   v0=0x7e01,0x7c01,0x3c00,0x7c00
; given:   v2=0x7c02,0x7e02,0xfc02,0
; given:   v4=0x7c03,0x7e03,0x7e03,0x7c03
v_mul_f16 v10.l, v0.l, v2.l
; expect:  v10=0xcdcd7e01,0xcdcd7c01,0xcdcdfc02,0xcdcdfe00
v_mul_f16 v12.l, v2.l, v0.l
; expect:  v12=0xcdcd7c02,0xcdcd7e02,0xcdcdfc02,0xcdcdfe00
v_fma_f16 v14.l, v0.l, v2.l, v4.l
; expect:  v14=0xcdcd7e01,0xcdcd7c01,0xcdcdfc02,0xcdcdfe00
v_fma_f16 v16.l, 1.0, 2.0, v4.l
; expect:  v16=0xcdcd7c03,0xcdcd7e03,0xcdcd7e03,0xcdcd7c03
v_add_f16 v18.l, -v0.l, |v2.l|
; expect:  v18=0xcdcdfe01,0xcdcdfc01,0xcdcd7c02,0xcdcdfc00

; case:    the first f32 NaN wins, quieted
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0
; given:   v0=0x7fc00001,0x7f800001,1.0,0x7f800000
; given:   v2=0x7f800002,0x7fc00002,0xff800002,0.0
; given:   v4=0x7f800003,0x7fc00003,0x7fc00003,0x7f800003
v_mul_f32 v10, v0, v2
; expect:  v10=0x7fc00001,0x7fc00001,0xffc00002,0xffc00000
v_mul_f32 v12, v2, v0
; expect:  v12=0x7fc00002,0x7fc00002,0xffc00002,0xffc00000
v_fma_f32 v14, v0, v2, v4
; expect:  v14=0x7fc00001,0x7fc00001,0xffc00002,0xffc00000
v_fma_f32 v16, 1.0, 2.0, v4
; expect:  v16=0x7fc00003
v_add_f32 v18, -v0, |v2|
; expect:  v18=0xffc00001,0xffc00001,0x7fc00002,0xff800000

; case:    the first f32 NaN wins, and stays signaling without IEEE
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x1f0
; given:   v0=0x7fc00001,0x7f800001,1.0,0x7f800000
; given:   v2=0x7f800002,0x7fc00002,0xff800002,0.0
; given:   v4=0x7f800003,0x7fc00003,0x7fc00003,0x7f800003
v_mul_f32 v10, v0, v2
; expect:  v10=0x7fc00001,0x7f800001,0xff800002,0xffc00000
v_mul_f32 v12, v2, v0
; expect:  v12=0x7f800002,0x7fc00002,0xff800002,0xffc00000
v_fma_f32 v14, v0, v2, v4
; expect:  v14=0x7fc00001,0x7f800001,0xff800002,0xffc00000
v_fma_f32 v16, 1.0, 2.0, v4
; expect:  v16=0x7f800003,0x7fc00003,0x7fc00003,0x7f800003
v_add_f32 v18, -v0, |v2|
; expect:  v18=0xffc00001,0xff800001,0x7f800002,0xff800000

; case:    the first f32 NaN wins, and gfx12 quiets it whatever MODE says
; targets: gfx1200
; source:  RDNA4 manual 7.2.3.1
; given:   mode=0xf0
; given:   v0=0x7fc00001,0x7f800001,1.0,0x7f800000
; given:   v2=0x7f800002,0x7fc00002,0xff800002,0.0
; given:   v4=0x7f800003,0x7fc00003,0x7fc00003,0x7f800003
v_mul_f32 v10, v0, v2
; expect:  v10=0x7fc00001,0x7fc00001,0xffc00002,0xffc00000
v_mul_f32 v12, v2, v0
; expect:  v12=0x7fc00002,0x7fc00002,0xffc00002,0xffc00000
v_fma_f32 v14, v0, v2, v4
; expect:  v14=0x7fc00001,0x7fc00001,0xffc00002,0xffc00000
v_fma_f32 v16, 1.0, 2.0, v4
; expect:  v16=0x7fc00003
v_add_f32 v18, -v0, |v2|
; expect:  v18=0xffc00001,0xffc00001,0x7fc00002,0xff800000

; case:    the first f64 NaN wins, quieted
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035 for f16 and f32
; given:   mode=0x3f0
; given:   v[0:1]=0x7ff8000000000001,0x7ff0000000000001,1.0,0x7ff0000000000000
; given:   v[2:3]=0x7ff0000000000002,0x7ff8000000000002,0xfff0000000000002,0.0
; given:   v[4:5]=0x7ff0000000000003,0x7ff8000000000003,0x7ff8000000000003,0x7ff0000000000003
v_mul_f64 v[10:11], v[0:1], v[2:3]
; expect:  v[10:11]=0x7ff8000000000001,0x7ff8000000000001,0xfff8000000000002,0xfff8000000000000
v_mul_f64 v[12:13], v[2:3], v[0:1]
; expect:  v[12:13]=0x7ff8000000000002,0x7ff8000000000002,0xfff8000000000002,0xfff8000000000000
v_fma_f64 v[14:15], v[0:1], v[2:3], v[4:5]
; expect:  v[14:15]=0x7ff8000000000001,0x7ff8000000000001,0xfff8000000000002,0xfff8000000000000
v_fma_f64 v[16:17], 1.0, 2.0, v[4:5]
; expect:  v[16:17]=0x7ff8000000000003
v_add_f64 v[18:19], -v[0:1], |v[2:3]|
; expect:  v[18:19]=0xfff8000000000001,0xfff8000000000001,0x7ff8000000000002,0xfff0000000000000

; case:    the first f64 NaN wins, and stays signaling without IEEE
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035 for f16 and f32
; given:   mode=0x1f0
; given:   v[0:1]=0x7ff8000000000001,0x7ff0000000000001,1.0,0x7ff0000000000000
; given:   v[2:3]=0x7ff0000000000002,0x7ff8000000000002,0xfff0000000000002,0.0
; given:   v[4:5]=0x7ff0000000000003,0x7ff8000000000003,0x7ff8000000000003,0x7ff0000000000003
v_mul_f64 v[10:11], v[0:1], v[2:3]
; expect:  v[10:11]=0x7ff8000000000001,0x7ff0000000000001,0xfff0000000000002,0xfff8000000000000
v_mul_f64 v[12:13], v[2:3], v[0:1]
; expect:  v[12:13]=0x7ff0000000000002,0x7ff8000000000002,0xfff0000000000002,0xfff8000000000000
v_fma_f64 v[14:15], v[0:1], v[2:3], v[4:5]
; expect:  v[14:15]=0x7ff8000000000001,0x7ff0000000000001,0xfff0000000000002,0xfff8000000000000
v_fma_f64 v[16:17], 1.0, 2.0, v[4:5]
; expect:  v[16:17]=0x7ff0000000000003,0x7ff8000000000003,0x7ff8000000000003,0x7ff0000000000003
v_add_f64 v[18:19], -v[0:1], |v[2:3]|
; expect:  v[18:19]=0xfff8000000000001,0xfff0000000000001,0x7ff0000000000002,0xfff0000000000000

; case:    subtraction flips the sign of a NaN subtrahend
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   v0=1.0 v1=0x7fc00000
v_sub_f32 v10, v0, v1
; expect:  v10=0xffc00000
v_sub_f32 v11, v1, v0
; expect:  v11=0x7fc00000
v_subrev_f32 v12, v1, v0
; expect:  v12=0xffc00000

; case:    a flushed denormal times infinity is invalid, even with a NaN addend
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3c0 v0=0x7f800000 v1=0x00400000 v2=0x7fc00003
v_fma_f32 v10, v0, v1, v2
; expect:  v10=0xffc00000

; case:    a NaN keeps its payload along a chain of operations
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  measured by AnyPS5 on gfx1035, applied at each step
; given:   v0=1.0,0x7fc00001,0x7f800000,2.0 v1=2.0,0xffc00002,0,0x7f800005
v_mul_f32 v10, v0, v1
v_add_f32 v10, v1, v10
v_fma_f32 v10, -v10, v0, v1
v_xor_b32 v10, 1, v10
; expect:  v10=0xc0000001,0x7fc00003,0x7fc00001,0xffc00004

; case:    without IEEE, narrowing and dot products still quiet
; targets: gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x1f0 v0=0x7fa00000 v1=0x3c003c00
v_cvt_f16_f32 v10, v0
; expect:  v10=0xcdcd7f00
v_dot2_f32_f16 v11, v1, v1, v0
; expect:  v11=0x7fe00000

; case:    without IEEE, a signaling NaN loses to a number
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035; RDNA3 manual 16.7
; given:   mode=0x1f0 v0=0x7f800001,2.0 v1=2.0,0x7f800002
v_min_f32 v10, v0, v1
; expect:  v10=2.0
v_max_f32 v11, v0, v1
; expect:  v11=2.0
v_med3_f32 v12, v0, v1, 4.0
; expect:  v12=2.0

; case:    FP16_OVFL turns an overflow into the largest f16, but keeps true infinities and NaNs, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x8003f0 v0=0x7bff,0xfbff,0x7c00,0x7e01 v1=0x477ff000,0xc7800000,0x7f800000,0x477fefff v2=0xfbff7bff
; given:   v3=0xffff
v_add_f16 v10, v0, v0
; expect:  v10=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7e01
v_mul_f16 v11, 2.0, v0
; expect:  v11=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7e01
v_fma_f16 v12, v0, 2.0, 1.0
; expect:  v12=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7e01
v_cvt_f16_f32 v13, v1
; expect:  v13=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7bff
v_pk_add_f16 v14, v2, v2
; expect:  v14=0xfbff7bff
v_cvt_f16_u16 v15, v3
; expect:  v15=0xcdcd7bff

; case:    FP16_OVFL turns an overflow into the largest f16, but keeps true infinities and NaNs, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x8003f0 v0=0x7bff,0xfbff,0x7c00,0x7e01 v1=0x477ff000,0xc7800000,0x7f800000,0x477fefff v2=0xfbff7bff
; given:   v3=0xffff
v_add_f16 v10.l, v0.l, v0.l
; expect:  v10=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7e01
v_mul_f16 v11.l, 2.0, v0.l
; expect:  v11=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7e01
v_fma_f16 v12.l, v0.l, 2.0, 1.0
; expect:  v12=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7e01
v_cvt_f16_f32 v13.l, v1
; expect:  v13=0xcdcd7bff,0xcdcdfbff,0xcdcd7c00,0xcdcd7bff
v_pk_add_f16 v14, v2, v2
; expect:  v14=0xfbff7bff
v_cvt_f16_u16 v15.l, v3.l
; expect:  v15=0xcdcd7bff

; case:    FP16_OVFL also limits the poles of rcp, rsq and log, but not of div_fixup, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x8003f0 v0=0,0x8000 v1=0x3c00 v2=0x7c00
v_rcp_f16 v10, v0
; expect:  v10=0xcdcd7bff,0xcdcdfbff
v_rsq_f16 v11, v0
; expect:  v11=0xcdcd7bff,0xcdcdfbff
v_log_f16 v12, v0
; expect:  v12=0xcdcdfbff
v_div_fixup_f16 v13, v1, v0, v1
; expect:  v13=0xcdcd7c00,0xcdcdfc00
v_div_fixup_f16 v14, v1, v1, v2
; expect:  v14=0xcdcd7c00

; case:    FP16_OVFL also limits the poles of rcp, rsq and log, but not of div_fixup, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x8003f0 v0=0,0x8000 v1=0x3c00 v2=0x7c00
v_rcp_f16 v10.l, v0.l
; expect:  v10=0xcdcd7bff,0xcdcdfbff
v_rsq_f16 v11.l, v0.l
; expect:  v11=0xcdcd7bff,0xcdcdfbff
v_log_f16 v12.l, v0.l
; expect:  v12=0xcdcdfbff
v_div_fixup_f16 v13.l, v1.l, v0.l, v1.l
; expect:  v13=0xcdcd7c00,0xcdcdfc00
v_div_fixup_f16 v14.l, v1.l, v1.l, v2.l
; expect:  v14=0xcdcd7c00

; case:    the same instruction follows a MODE that changes between its runs
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 5.8 and 6.4; -(1 + 1.5 * 2^-23) rounded each way, in lanes 0 to 3
; given:   v0=-1.0 v1=0xb4400000 s0=0
again:
s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), s0
s_lshl_b32 exec_lo, 1, s0
v_add_f32 v10, v0, v1
s_add_u32 s0, s0, 1
s_cmp_lt_u32 s0, 4
s_cbranch_scc1 again
; expect:  v10[0]=0xbf800002,0xbf800001,0xbf800002,0xbf800001 s0=4 exec=8 mode=0x3f3

; case:    paths with different MODEs meet, after the other one
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.4
; given:   s0=0 v0=0x00400000
s_cmp_eq_u32 s0, 0
s_cbranch_scc1 join
s_denorm_mode 12
join:
v_mul_f32 v10, 1.0, v0
; expect:  v10=0x00400000 scc=1

; case:    paths with different MODEs meet, after the flushing one
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.4
; given:   s0=1 v0=0x00400000
s_cmp_eq_u32 s0, 0
s_cbranch_scc1 join
s_denorm_mode 12
join:
v_mul_f32 v10, 1.0, v0
; expect:  v10=0 mode=0x3c0

; case:    conversions follow the rounding mode, but the packing one always truncates, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA4 manual 7.2.4 and 16.7; each input is just above a representable number
; given:   mode=0x3f5 v0=0x01000001 v1=0x3f800001 v[2:3]=0x3ff0000000000001 v4=2049
v_cvt_f32_u32 v10, v0
; expect:  v10=16777218.0
v_cvt_f32_i32 v11, v0
; expect:  v11=16777218.0
v_cvt_f16_f32 v12, v1
; expect:  v12=0xcdcd3c01
v_cvt_f32_f64 v13, v[2:3]
; expect:  v13=0x3f800001
v_cvt_f16_u16 v14, v4
; expect:  v14=0xcdcd6801
v_cvt_pkrtz_f16_f32 v15, v1, v1
; expect:  v15=0x3c003c00
v_cvt_i32_f32 v16, v1
; expect:  v16=1
v_rndne_f32 v17, v1
; expect:  v17=1.0

; case:    conversions follow the rounding mode, but the packing one always truncates, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 7.2.4 and 16.7; each input is just above a representable number
; given:   mode=0x3f5 v0=0x01000001 v1=0x3f800001 v[2:3]=0x3ff0000000000001 v4=2049
v_cvt_f32_u32 v10, v0
; expect:  v10=16777218.0
v_cvt_f32_i32 v11, v0
; expect:  v11=16777218.0
v_cvt_f16_f32 v12.l, v1
; expect:  v12=0xcdcd3c01
v_cvt_f32_f64 v13, v[2:3]
; expect:  v13=0x3f800001
v_cvt_f16_u16 v14.l, v4.l
; expect:  v14=0xcdcd6801
v_cvt_pkrtz_f16_f32 v15, v1, v1
; expect:  v15=0x3c003c00
v_cvt_i32_f32 v16, v1
; expect:  v16=1
v_rndne_f32 v17, v1
; expect:  v17=1.0

; case:    ldexp makes a kept denormal input normal, though results are flushed
; targets: gfx1030 gfx1200/64
; source:  derived: 2^-127 * 2 = 2^-126 and 2^-1023 * 2 = 2^-1022, which are not tiny
; given:   mode=0x350 v0=0x00400000 v[2:3]=0x0008000000000000 s0=0x00400000
v_ldexp_f32 v4, v0, 1
v_ldexp_f32 v5, s0, 1
v_ldexp_f64 v[6:7], v[2:3], 1
; expect:  v4=0x00800000 v5=0x00800000 v[6:7]=0x0010000000000000

; case:    fma_mixlo converts its f32 sum as v_cvt_f16_f32 does, which flushes a denormal input
; targets: gfx1030 gfx1200/64
; source:  derived: 2^-70 * 2^-70 is a denormal f32 that is kept as a result and flushed as an input; unflushed, it
; source:  would round up to the smallest half
; given:   mode=0x3e4 v0=0x1c800000 v1=0 v2=0
v_fma_mixlo_f16 v1, v0, v0, 0
v_fma_f32 v3, v0, v0, 0
v_cvt_f16_f32 v2, v3
; expect:  v3=0x200

; case:    of two NaNs, a reversed subtraction gives src0, negated
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  rocjitsu; the first NaN source wins, as AnyPS5 measured on gfx1035
; given:   v0=0x7fc00001 v1=0x7fc00002
v_subrev_f32 v10, v0, v1
; expect:  v10=0xffc00001

; case:    min, max and med3 keep a denormal that MODE lets in, even if it flushes results
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.7, V_MIN_F32
; given:   mode=0x350 v0=1 v[2:3]=1
v_min_f32 v10, 1.0, v0
v_max3_f32 v11, -1.0, v0, -2.0
v_med3_f32 v12, v0, -1.0, 1.0
v_max_f64 v[14:15], v[2:3], -1.0
v_pk_min_f16 v16, v0, 1.0
; expect:  v10=1 v11=1 v12=1 v[14:15]=1 v16=1

; case:    med3 puts -0 below +0
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on RDNA1 to RDNA4; the manuals' pseudocode takes them as equal
; given:   v0=-0.0,-0.0,0,0 v1=0,-0.0,-0.0,0 v2=-0.0,0,-0.0,-0.0
v_med3_f32 v10, v0, v1, v2
; expect:  v10=-0.0,-0.0,-0.0,0

; case:    minimum and maximum give the first NaN, even if the second signals
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201; the manual puts a signaling NaN first
; given:   v0=0x7fc00001,1.0 v1=0x7f800002 v2=0x7e01,0x3c00 v3=0x7c02
v_minimum_f32 v10, v0, v1
v_maximum_f32 v11, v0, v1
v_minimum_f16 v12.l, v2.l, v3.l
; expect:  v10=0x7fc00001,0x7fc00002 v11=0x7fc00001,0x7fc00002 v12=0xcdcd7e01,0xcdcd7e02

; case:    the fraction of a whole number is +0, even when rounding down
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   mode=0x3fa v0=2.0,-2.0,0,-0.0 v[2:3]=2.0
v_fract_f32 v10, v0
v_fract_f64 v[12:13], v[2:3]
; expect:  v10=0 v[12:13]=0

; case:    a cube coordinate is copied unflushed, and a major axis of zero is +0 unless rounding down
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  rocjitsu's cube.h, which names no measurement. In odd lanes all three compare as zero, so z is the major axis
; given:   mode=0x3c0 v0=1 v1=2 v2=1.0,0x80000003
v_cubeid_f32 v10, v0, v1, v2
v_cubesc_f32 v11, v0, v1, v2
v_cubetc_f32 v12, v0, v1, v2
v_cubema_f32 v13, v0, v1, v2
s_round_mode 2
v_cubema_f32 v14, v0, v1, v2
; expect:  mode=0x3c2 v10=4.0 v11=1 v12=0x80000002 v13=2.0,0 v14=2.0,-0.0

; case:    cubes and most f32 transcendentals take omod even when denormals are kept
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1036; for cubes, rocjitsu's cube.h
; given:   mode=0x1f0 v0=4.0 v1=0.25
v_rcp_f32 v10, v0 mul:2
v_rcp_iflag_f32 v11, v0 mul:2
v_rsq_f32 v12, v0 mul:2
v_sqrt_f32 v13, v0 mul:2
v_log_f32 v14, v0 mul:2
v_exp_f32 v15, v0 mul:2
v_cos_f32 v16, v0 mul:2
v_cubema_f32 v17, v0, v1, v1 mul:2
; expect:  v10=0.5 v11=0.5 v12=1.0 v13=4.0 v14=4.0 v15=32.0 v16=2.0 v17=16.0
v_sin_f32 v18, v1 mul:2
; expect:  v18=1.0
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 9, 1), 1
v_rcp_f32 v19, v0 mul:2
; expect:  mode=0x3f0 v19=0.25
