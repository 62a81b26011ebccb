; Input and output modifiers, 16-bit halves, SDWA and dual issue.

; case:    abs comes before neg, and both act on the sign bit alone, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA4 manual 7.2.2.1
; given:   v0=2.0,-3.0 v1=0x4000,0xc200 v[2:3]=2.0,-3.0 s0=-5.0
v_add_f32 v10, -|v0|, |s0|
; expect:  v10=3.0,2.0
v_fma_f32 v11, -v0, |v0|, -s0
; expect:  v11=1.0,14.0
v_mul_f16 v12, -|v1|, 1.0
; expect:  v12=0xcdcdc000,0xcdcdc200
v_add_f64 v[14:15], -|v[2:3]|, -v[2:3]
; expect:  v[14:15]=-4.0,0
v_cvt_i32_f32 v16, -|v0|
; expect:  v16=-2,-3

; case:    abs comes before neg, and both act on the sign bit alone, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  RDNA4 manual 7.2.2.1
; given:   v0=2.0,-3.0 v1=0x4000,0xc200 v[2:3]=2.0,-3.0 s0=-5.0
v_add_f32 v10, -|v0|, |s0|
; expect:  v10=3.0,2.0
v_fma_f32 v11, -v0, |v0|, -s0
; expect:  v11=1.0,14.0
v_mul_f16 v12.l, -|v1.l|, 1.0
; expect:  v12=0xcdcdc000,0xcdcdc200
v_add_f64 v[14:15], -|v[2:3]|, -v[2:3]
; expect:  v[14:15]=-4.0,0
v_cvt_i32_f32 v16, -|v0|
; expect:  v16=-2,-3

; case:    f16 omod gives +0 for zeros and denormals, and applies with flushing and no IEEE, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by rocjitsu
; given:   mode=0x100 v0=0x3e00,0x8000,0x8201,0x8400,0x7ff,0x7bff,0xfc00,0x7e01
v_mul_f16 v10, v0, 1.0 mul:2
; expect:  v10=0xcdcd4200,0xcdcd0000,0xcdcd0000,0xcdcd8800,0xcdcd0bff,0xcdcd7c00,0xcdcdfc00,0xcdcd7e01
v_mul_f16 v12, v0, 1.0 mul:4
; expect:  v12=0xcdcd4600,0xcdcd0000,0xcdcd0000,0xcdcd8c00,0xcdcd0fff,0xcdcd7c00,0xcdcdfc00,0xcdcd7e01
v_mul_f16 v14, v0, 1.0 div:2
; expect:  v14=0xcdcd3a00,0xcdcd0000,0xcdcd0000,0xcdcd8000,0xcdcd0000,0xcdcd77ff,0xcdcdfc00,0xcdcd7e01

; case:    f16 omod gives +0 for zeros and denormals, and applies with flushing and no IEEE, on gfx1100
; targets: gfx1100
; source:  measured by rocjitsu
; given:   mode=0x100 v0=0x3e00,0x8000,0x8201,0x8400,0x7ff,0x7bff,0xfc00,0x7e01
v_mul_f16 v10.l, v0.l, 1.0 mul:2
; expect:  v10=0xcdcd4200,0xcdcd0000,0xcdcd0000,0xcdcd8800,0xcdcd0bff,0xcdcd7c00,0xcdcdfc00,0xcdcd7e01
v_mul_f16 v12.l, v0.l, 1.0 mul:4
; expect:  v12=0xcdcd4600,0xcdcd0000,0xcdcd0000,0xcdcd8c00,0xcdcd0fff,0xcdcd7c00,0xcdcdfc00,0xcdcd7e01
v_mul_f16 v14.l, v0.l, 1.0 div:2
; expect:  v14=0xcdcd3a00,0xcdcd0000,0xcdcd0000,0xcdcd8000,0xcdcd0000,0xcdcd77ff,0xcdcdfc00,0xcdcd7e01

; case:    f16 omod gives +0 for zeros and denormals, and applies in every mode on gfx12
; targets: gfx1200
; source:  measured by rocjitsu
; given:   mode=0x3f0 v0=0x3e00,0x8000,0x8201,0x8400,0x7ff,0x7bff,0xfc00,0x7e01
v_mul_f16 v10.l, v0.l, 1.0 mul:2
; expect:  v10=0xcdcd4200,0xcdcd0000,0xcdcd0000,0xcdcd8800,0xcdcd0bff,0xcdcd7c00,0xcdcdfc00,0xcdcd7e01
v_mul_f16 v12.l, v0.l, 1.0 mul:4
; expect:  v12=0xcdcd4600,0xcdcd0000,0xcdcd0000,0xcdcd8c00,0xcdcd0fff,0xcdcd7c00,0xcdcdfc00,0xcdcd7e01
v_mul_f16 v14.l, v0.l, 1.0 div:2
; expect:  v14=0xcdcd3a00,0xcdcd0000,0xcdcd0000,0xcdcd8000,0xcdcd0000,0xcdcd77ff,0xcdcdfc00,0xcdcd7e01

; case:    f16 omod overflows by the rounding mode
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   mode=0x3f5 v0=0x7bff,0xfbff
v_mul_f16 v10.l, v0.l, 1.0 mul:2
; expect:  v10=0xcdcd7c00,0xcdcdfbff

; case:    f16 clamp limits to [+0, 1], and with DX10_CLAMP a NaN gives 0, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0 v0=0x3400,0x8000,0xc000,0xfc00,0x3c01,0x7c00,0x201,0xfe01
v_mul_f16 v10, v0, 1.0 clamp
; expect:  v10=0xcdcd3400,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd3c00,0xcdcd3c00,0xcdcd0201,0xcdcd0000

; case:    f16 clamp limits to [+0, 1], and with DX10_CLAMP a NaN gives 0, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0 v0=0x3400,0x8000,0xc000,0xfc00,0x3c01,0x7c00,0x201,0xfe01
v_mul_f16 v10.l, v0.l, 1.0 clamp
; expect:  v10=0xcdcd3400,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd3c00,0xcdcd3c00,0xcdcd0201,0xcdcd0000

; case:    f16 clamp limits to [+0, 1], and without DX10_CLAMP a NaN passes, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x2f0 v0=0x3400,0x8000,0xc000,0xfc00,0x3c01,0x7c00,0x201,0xfe01
v_mul_f16 v10, v0, 1.0 clamp
; expect:  v10=0xcdcd3400,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd3c00,0xcdcd3c00,0xcdcd0201,0xcdcdfe01

; case:    f16 clamp limits to [+0, 1], and without DX10_CLAMP a NaN passes, on gfx1100
; targets: gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x2f0 v0=0x3400,0x8000,0xc000,0xfc00,0x3c01,0x7c00,0x201,0xfe01
v_mul_f16 v10.l, v0.l, 1.0 clamp
; expect:  v10=0xcdcd3400,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd3c00,0xcdcd3c00,0xcdcd0201,0xcdcdfe01

; case:    f16 clamp limits to [+0, 1], and on gfx12 a NaN always gives 0
; targets: gfx1200
; source:  RDNA4 manual 7.2.3.1
; given:   mode=0xf0 v0=0x3400,0x8000,0xc000,0xfc00,0x3c01,0x7c00,0x201,0xfe01
v_mul_f16 v10.l, v0.l, 1.0 clamp
; expect:  v10=0xcdcd3400,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcd3c00,0xcdcd3c00,0xcdcd0201,0xcdcd0000

; case:    f32 omod gives +0 for zeros and denormals, and applies with flushing and no IEEE
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x100 v0=1.5,-0.0,0x80400001,0x80800000,0xffffff,0x7f7fffff,0xff800000,0x7fc00001
v_mul_f32 v10, v0, 1.0 mul:2
; expect:  v10=3.0,0.0,0.0,0x81000000,0x17fffff,0x7f800000,0xff800000,0x7fc00001
v_mul_f32 v12, v0, 1.0 mul:4
; expect:  v12=6.0,0.0,0.0,0x81800000,0x1ffffff,0x7f800000,0xff800000,0x7fc00001
v_mul_f32 v14, v0, 1.0 div:2
; expect:  v14=0.75,0.0,0.0,-0.0,0.0,0x7effffff,0xff800000,0x7fc00001

; case:    f32 omod gives +0 for zeros and denormals, and applies in every mode on gfx12
; targets: gfx1200
; source:  measured by rocjitsu
; given:   mode=0x3f0 v0=1.5,-0.0,0x80400001,0x80800000,0xffffff,0x7f7fffff,0xff800000,0x7fc00001
v_mul_f32 v10, v0, 1.0 mul:2
; expect:  v10=3.0,0.0,0.0,0x81000000,0x17fffff,0x7f800000,0xff800000,0x7fc00001
v_mul_f32 v12, v0, 1.0 mul:4
; expect:  v12=6.0,0.0,0.0,0x81800000,0x1ffffff,0x7f800000,0xff800000,0x7fc00001
v_mul_f32 v14, v0, 1.0 div:2
; expect:  v14=0.75,0.0,0.0,-0.0,0.0,0x7effffff,0xff800000,0x7fc00001

; case:    f32 omod overflows by the rounding mode
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   mode=0x3f5 v0=0x7f7fffff,0xff7fffff
v_mul_f32 v10, v0, 1.0 mul:2
; expect:  v10=0x7f800000,0xff7fffff

; case:    f32 clamp limits to [+0, 1], and with DX10_CLAMP a NaN gives 0
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0 v0=0.25,-0.0,-2.0,0xff800000,0x3f800001,0x7f800000,0x400001,0xffc00001
v_mul_f32 v10, v0, 1.0 clamp
; expect:  v10=0.25,0.0,0.0,0.0,1.0,1.0,0x400001,0.0

; case:    f32 clamp limits to [+0, 1], and without DX10_CLAMP a NaN passes
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x2f0 v0=0.25,-0.0,-2.0,0xff800000,0x3f800001,0x7f800000,0x400001,0xffc00001
v_mul_f32 v10, v0, 1.0 clamp
; expect:  v10=0.25,0.0,0.0,0.0,1.0,1.0,0x400001,0xffc00001

; case:    f32 clamp limits to [+0, 1], and on gfx12 a NaN always gives 0
; targets: gfx1200
; source:  RDNA4 manual 7.2.3.1
; given:   mode=0xf0 v0=0.25,-0.0,-2.0,0xff800000,0x3f800001,0x7f800000,0x400001,0xffc00001
v_mul_f32 v10, v0, 1.0 clamp
; expect:  v10=0.25,0.0,0.0,0.0,1.0,1.0,0x400001,0.0

; case:    f64 omod gives +0 for zeros and denormals, and applies with flushing and no IEEE
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by rocjitsu
; given:   mode=0x100 v[0:1]=1.5,-0.0,0x8008000000000001,0x8010000000000000,0x1fffffffffffff,0x7fefffffffffffff,
; given:   0xfff0000000000000,0x7ff8000000000001
v_mul_f64 v[10:11], v[0:1], 1.0 mul:2
; expect:  v[10:11]=3.0,0.0,0.0,0x8020000000000000,0x2fffffffffffff,0x7ff0000000000000,0xfff0000000000000,
; expect:  0x7ff8000000000001
v_mul_f64 v[12:13], v[0:1], 1.0 mul:4
; expect:  v[12:13]=6.0,0.0,0.0,0x8030000000000000,0x3fffffffffffff,0x7ff0000000000000,0xfff0000000000000,
; expect:  0x7ff8000000000001
v_mul_f64 v[14:15], v[0:1], 1.0 div:2
; expect:  v[14:15]=0.75,0.0,0.0,-0.0,0.0,0x7fdfffffffffffff,0xfff0000000000000,0x7ff8000000000001

; case:    f64 omod gives +0 for zeros and denormals, and applies in every mode on gfx12
; targets: gfx1200
; source:  measured by rocjitsu
; given:   mode=0x3f0 v[0:1]=1.5,-0.0,0x8008000000000001,0x8010000000000000,0x1fffffffffffff,0x7fefffffffffffff,
; given:   0xfff0000000000000,0x7ff8000000000001
v_mul_f64 v[10:11], v[0:1], 1.0 mul:2
; expect:  v[10:11]=3.0,0.0,0.0,0x8020000000000000,0x2fffffffffffff,0x7ff0000000000000,0xfff0000000000000,
; expect:  0x7ff8000000000001
v_mul_f64 v[12:13], v[0:1], 1.0 mul:4
; expect:  v[12:13]=6.0,0.0,0.0,0x8030000000000000,0x3fffffffffffff,0x7ff0000000000000,0xfff0000000000000,
; expect:  0x7ff8000000000001
v_mul_f64 v[14:15], v[0:1], 1.0 div:2
; expect:  v[14:15]=0.75,0.0,0.0,-0.0,0.0,0x7fdfffffffffffff,0xfff0000000000000,0x7ff8000000000001

; case:    f64 omod overflows by the rounding mode
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   mode=0x3f5 v[0:1]=0x7fefffffffffffff,0xffefffffffffffff
v_mul_f64 v[10:11], v[0:1], 1.0 mul:2
; expect:  v[10:11]=0x7ff0000000000000,0xffefffffffffffff

; case:    f64 clamp limits to [+0, 1], and with DX10_CLAMP a NaN gives 0
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3f0 v[0:1]=0.25,-0.0,-2.0,0xfff0000000000000,0x3ff0000000000001,0x7ff0000000000000,0x8000000000001,
; given:   0xfff8000000000001
v_mul_f64 v[10:11], v[0:1], 1.0 clamp
; expect:  v[10:11]=0.25,0.0,0.0,0.0,1.0,1.0,0x8000000000001,0.0

; case:    f64 clamp limits to [+0, 1], and without DX10_CLAMP a NaN passes
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x2f0 v[0:1]=0.25,-0.0,-2.0,0xfff0000000000000,0x3ff0000000000001,0x7ff0000000000000,0x8000000000001,
; given:   0xfff8000000000001
v_mul_f64 v[10:11], v[0:1], 1.0 clamp
; expect:  v[10:11]=0.25,0.0,0.0,0.0,1.0,1.0,0x8000000000001,0xfff8000000000001

; case:    f64 clamp limits to [+0, 1], and on gfx12 a NaN always gives 0
; targets: gfx1200
; source:  RDNA4 manual 7.2.3.1
; given:   mode=0xf0 v[0:1]=0.25,-0.0,-2.0,0xfff0000000000000,0x3ff0000000000001,0x7ff0000000000000,0x8000000000001,
; given:   0xfff8000000000001
v_mul_f64 v[10:11], v[0:1], 1.0 clamp
; expect:  v[10:11]=0.25,0.0,0.0,0.0,1.0,1.0,0x8000000000001,0.0

; case:    omod is ignored with IEEE
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035; RDNA2 manual 6.2.2
; given:   mode=0x300 v0=1.0 v[2:3]=1.0
v_mul_f32 v10, v0, 1.0 mul:2
; expect:  v10=1.0
v_mul_f64 v[12:13], v[2:3], 1.0 mul:2
; expect:  v[12:13]=1.0

; case:    omod is ignored while f32 results keep denormals
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035; RDNA2 manual 6.2.2
; given:   mode=0x120 v0=1.0 v[2:3]=1.0
v_mul_f32 v10, v0, 1.0 mul:2
; expect:  v10=1.0
v_mul_f64 v[12:13], v[2:3], 1.0 mul:2
; expect:  v[12:13]=2.0

; case:    omod is ignored while f16 and f64 results keep denormals
; targets: gfx1010 gfx1030 gfx1100
; source:  measured by AnyPS5 on gfx1035; RDNA2 manual 6.2.2
; given:   mode=0x180 v0=1.0 v[2:3]=1.0
v_mul_f32 v10, v0, 1.0 mul:2
; expect:  v10=2.0
v_mul_f64 v[12:13], v[2:3], 1.0 mul:2
; expect:  v[12:13]=1.0

; case:    rounding comes first, then omod, then clamp, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  measured by rocjitsu; an overflowed product stays infinite when halved
; given:   mode=0x100 v0=0x7bff v1=0.75,1.5 v2=7 v[4:5]=3.0
v_mul_f16 v10, v0, 2.0 div:2
; expect:  v10=0xcdcd7c00
v_mul_f32 v11, v1, 1.0 clamp div:2
; expect:  v11=0.375,0.75
v_mul_f32 v12, v1, 1.0 clamp mul:2
; expect:  v12=1.0
v_cvt_f32_u32 v13, v2 mul:4
; expect:  v13=28.0
v_cvt_f32_f64 v14, v[4:5] div:2
; expect:  v14=1.5

; case:    rounding comes first, then omod, then clamp, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  measured by rocjitsu; an overflowed product stays infinite when halved
; given:   mode=0x100 v0=0x7bff v1=0.75,1.5 v2=7 v[4:5]=3.0
v_mul_f16 v10.l, v0.l, 2.0 div:2
; expect:  v10=0xcdcd7c00
v_mul_f32 v11, v1, 1.0 clamp div:2
; expect:  v11=0.375,0.75
v_mul_f32 v12, v1, 1.0 clamp mul:2
; expect:  v12=1.0
v_cvt_f32_u32 v13, v2 mul:4
; expect:  v13=28.0
v_cvt_f32_f64 v14, v[4:5] div:2
; expect:  v14=1.5

; case:    an f16 omod overflow obeys FP16_OVFL
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   mode=0x8003f0 v0=0x7bff,0xfbff
v_mul_f16 v10.l, v0.l, 1.0 mul:2
; expect:  v10=0xcdcd7bff,0xcdcdfbff

; case:    omod leaves an integer result alone
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.2.2
; given:   mode=0x100 v0=3.0
v_cvt_i32_f32 v10, v0 mul:2
; expect:  v10=3

; case:    omod leaves a packed result alone
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 7.2.3
; given:   mode=0x100 v0=3.0
v_cvt_pkrtz_f16_f32 v10, v0, v0 mul:2
; expect:  v10=0x42004200

; case:    packed f16 clamps each half
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   v0=0x4000b800,0x7e003400
v_pk_mul_f16 v10, v0, 1.0 op_sel_hi:[1,0] clamp
; expect:  v10=0x3c000000,0x00003400

; case:    clamp on a compare does not change its result
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.5
; given:   v0=1.0,0x7fc00000
v_cmp_lt_f32 s10, v0, 2.0 clamp
; expect:  s10=0x55555555

; case:    clamp saturates a sum that has a carry, and keeps the carry
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.5
; given:   v0=-1,5
v_add_co_u32 v10, s10, v0, 2 clamp
; expect:  v10=-1,7 s10=0x55555555
v_sub_co_u32 v11, s11, v0, 6 clamp
; expect:  v11=-7,0 s11=0xaaaaaaaa

; case:    16-bit registers are the halves of a VGPR
; targets: gfx1100 gfx1200 gfx1200/64
; source:  RDNA4 manual 7.4; v0 holds (1, 2) and v1 (8, 16), low half first
; given:   v0=0x40003c00 v1=0x4c004800 v2=0x11112222 v3=0x33334444 v200=0x45004200
v_add_f16 v10.h, v0.h, v1.l
; expect:  v10=0x4900cdcd
v_add_f16 v11.l, v0.l, v1.h
; expect:  v11=0xcdcd4c40
v_fma_f16 v201.h, v200.h, v0.h, v200.l
; expect:  v201=0x4a80cdcd
v_cvt_f32_f16 v12, v1.h
; expect:  v12=16.0
v_add_nc_u16 v13.h, v2.h, v3.l
; expect:  v13=0x5555cdcd
v_mov_b16 v14.h, v2.l
; expect:  v14=0x2222cdcd
v_fmac_f16 v1.h, v0.h, v0.h
; expect:  v1=0x4d004800
v_swap_b16 v2.h, v3.l
; expect:  v2=0x44442222 v3=0x33331111

; case:    op_sel picks the halves of sources and destination
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 6.2.5 and 12.12; v0 holds (1, 2) and v1 (8, 16), low half first
; given:   v0=0x40003c00 v1=0x4c004800 v2=0x00030002
v_fma_f16 v10, v0, v1, v0 op_sel:[1,0,0,1]
; expect:  v10=0x4c40cdcd
v_mad_u16 v11, v2, v2, v2 op_sel:[1,1,0,0]
; expect:  v11=0xcdcd000b
v_mad_u32_u16 v12, v2, v2, v2 op_sel:[0,1,0,0]
; expect:  v12=0x00030008
v_pack_b32_f16 v13, v0, v1 op_sel:[1,0,0]
; expect:  v13=0x48004000

; case:    SDWA picks and extends a part of each source
; targets: gfx1010 gfx1030 gfx1030/64
; source:  RDNA2 manual 13.3.7
; given:   v0=0x8899aa7b v1=0x00030105 s0=0x44332211
v_mov_b32_sdwa v10, v0 src0_sel:BYTE_0
; expect:  v10=0x7b
v_mov_b32_sdwa v11, sext(v0) src0_sel:BYTE_0
; expect:  v11=0x7b
v_mov_b32_sdwa v12, v0 src0_sel:BYTE_1
; expect:  v12=0xaa
v_mov_b32_sdwa v13, sext(v0) src0_sel:BYTE_1
; expect:  v13=0xffffffaa
v_mov_b32_sdwa v14, v0 src0_sel:BYTE_2
; expect:  v14=0x99
v_mov_b32_sdwa v15, sext(v0) src0_sel:BYTE_2
; expect:  v15=0xffffff99
v_mov_b32_sdwa v16, v0 src0_sel:BYTE_3
; expect:  v16=0x88
v_mov_b32_sdwa v17, sext(v0) src0_sel:BYTE_3
; expect:  v17=0xffffff88
v_mov_b32_sdwa v18, v0 src0_sel:WORD_0
; expect:  v18=0xaa7b
v_mov_b32_sdwa v19, sext(v0) src0_sel:WORD_0
; expect:  v19=0xffffaa7b
v_mov_b32_sdwa v20, v0 src0_sel:WORD_1
; expect:  v20=0x8899
v_mov_b32_sdwa v21, sext(v0) src0_sel:WORD_1
; expect:  v21=0xffff8899
v_sub_nc_u32_sdwa v30, s0, v1 src0_sel:BYTE_2 src1_sel:WORD_1
; expect:  v30=0x30
v_sub_nc_u32_sdwa v31, v1, s0 src0_sel:WORD_0 src1_sel:BYTE_3
; expect:  v31=0xc1

; case:    SDWA moves the low bits of the result into the destination field
; targets: gfx1010 gfx1030 gfx1030/64
; source:  RDNA2 manual 13.3.7
; given:   v0=0x12345680 v10=0xaabbccdd v11=0xaabbccdd v12=0xaabbccdd v13=0xaabbccdd v14=0xaabbccdd v15=0xaabbccdd
; given:   v16=0xaabbccdd
v_mov_b32_sdwa v10, v0 dst_sel:BYTE_1 dst_unused:UNUSED_PAD
; expect:  v10=0x00008000
v_mov_b32_sdwa v11, v0 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT
; expect:  v11=0xffff8000
v_mov_b32_sdwa v12, v0 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE
; expect:  v12=0xaabb80dd
v_mov_b32_sdwa v13, v0 dst_sel:BYTE_3 dst_unused:UNUSED_PRESERVE
; expect:  v13=0x80bbccdd
v_mov_b32_sdwa v14, v0 dst_sel:WORD_0 dst_unused:UNUSED_SEXT
; expect:  v14=0x00005680
v_mov_b32_sdwa v15, v0 dst_sel:WORD_1 dst_unused:UNUSED_PAD
; expect:  v15=0x56800000
v_mov_b32_sdwa v16, v0 dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE
; expect:  v16=0x5680ccdd

; case:    SDWA selects before abs and neg, and carries omod and clamp
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 13.3.7
; given:   mode=0x100 v0=0xc0003c00 v1=0.75 v2=0x00000500 exec=3
v_mul_f16_sdwa v10, -v0, |v0| dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_0 src1_sel:WORD_1
; expect:  v10[0..1]=0xc000cdcd
v_add_f32_sdwa v11, v1, v1 mul:2
; expect:  v11[0..1]=3.0
v_add_f32_sdwa v12, v1, v1 clamp
; expect:  v12[0..1]=1.0
v_cvt_f32_u32_sdwa v13, v2 div:2 src0_sel:BYTE_1
; expect:  v13[0..1]=2.5
v_cvt_f32_f16_sdwa v14, v0 src0_sel:WORD_1
; expect:  v14[0..1]=-2.0
v_cmp_eq_u32_sdwa s10, v2, 5 src0_sel:BYTE_1 src1_sel:DWORD
; expect:  s10=3
v_cmp_lt_f16_sdwa vcc_lo, v0, v0 src0_sel:WORD_1 src1_sel:WORD_0
; expect:  vcc=3

; case:    both halves of a dual issue read before either writes
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 7.8
; given:   v0=1 v1=2 v2=3.0 v3=4.0 v5=10.0 v6=0.5 v7=0x100 v8=1.0 vcc=0xaaaaaaaa
v_dual_mov_b32 v0, v1 :: v_dual_mov_b32 v1, v0
; expect:  v0=2 v1=1
v_dual_mul_f32 v10, v2, v3 :: v_dual_sub_f32 v11, v3, v2
; expect:  v10=12.0 v11=1.0
v_dual_fmac_f32 v5, v2, v3 :: v_dual_add_f32 v12, v5, v6
; expect:  v5=22.0 v12=10.5
v_dual_fmaak_f32 v14, v2, v3, 0x41000000 :: v_dual_fmamk_f32 v15, v3, 0x41000000, v6
; expect:  v14=20.0 v15=32.5
v_dual_cndmask_b32 v16, v0, v1 :: v_dual_lshlrev_b32 v17, v1, v7
; expect:  v16=2,1 v17=0x200
v_dual_add_f32 v18, v2, v3 :: v_dual_add_nc_u32 v19, v7, v0
; expect:  v18=7.0 v19=0x102
v_dual_subrev_f32 v20, v2, v3 :: v_dual_and_b32 v21, 3, v0
; expect:  v20=1.0 v21=2
v_dual_mul_f32 v22, v2, v3 :: v_dual_mul_dx9_zero_f32 v23, v3, v6
; expect:  v22=12.0 v23=2.0

; case:    dual-issue minimum and maximum, on gfx1100
; targets: gfx1100
; source:  RDNA3 manual, chapter 16
; given:   v0=3.0 v1=4.0
v_dual_min_f32 v10, v0, v1 :: v_dual_max_f32 v11, v1, v0
; expect:  v10=3.0 v11=4.0

; case:    dual-issue minimum and maximum, on gfx1200
; targets: gfx1200
; source:  RDNA4 manual, chapter 16
; given:   v0=3.0 v1=4.0
v_dual_min_num_f32 v10, v0, v1 :: v_dual_max_num_f32 v11, v1, v0
; expect:  v10=3.0 v11=4.0

; case:    dual-issue dot products accumulate
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 16.11; 1.5 * 4 + -2 * 0.25 + 10 is exact
; given:   v0=0xc0003e00 v1=0x34004400 v2=0xc0003fc0 v3=0x3e804080 v10=10.0 v11=10.0
v_dual_dot2acc_f32_f16 v10, v0, v1 :: v_dual_dot2acc_f32_bf16 v11, v2, v3
; expect:  v10=15.5 v11=15.5
