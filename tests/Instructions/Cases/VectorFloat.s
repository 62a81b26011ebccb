; Vector floating point under the default MODE. FloatModes.s and Modifiers.s have the other settings.

; case:    f16 sums and products, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x12343e00,0x12343c01,0x12348000,0x12347c00,0x12347bff,0x12340201,0x12347c01,0x12344000
; given:   v1=0x1234b400,0x12343bff,0x12340000,0x1234fc00,0x12344000,0x12343800,0x12347e02,0x1234fe02
; given:   v2=0x12344800,0x1234bc00,0x12348000,0x12343c00,0x1234fbff,0x12340001,0x12347e03,0x12347c03
; given:   v14=0x12344800,0x1234bc00,0x12348000,0x12343c00,0x1234fbff,0x12340001,0x12347e03,0x12347c03
v_add_f16 v10, v0, v1
; expect:  v10=0xcdcd3d00,0xcdcd4000,0xcdcd0000,0xcdcdfe00,0xcdcd7bff,0xcdcd3800,0xcdcd7e01,0xcdcdfe02
v_mul_f16 v11, v0, v1
; expect:  v11=0xcdcdb600,0xcdcd3c00,0xcdcd8000,0xcdcdfc00,0xcdcd7c00,0xcdcd0100,0xcdcd7e01,0xcdcdfe02
v_fma_f16 v12, v0, v1, v2
; expect:  v12=0xcdcd47a0,0xcdcd0ffe,0xcdcd8000,0xcdcdfc00,0xcdcd7bff,0xcdcd0102,0xcdcd7e01,0xcdcdfe02
v_sub_f16 v13, v0, v1
; expect:  v13=0xcdcd3f00,0xcdcd1600,0xcdcd8000,0xcdcd7c00,0xcdcd7bff,0xcdcdb800,0xcdcd7e01,0xcdcd7e02
v_fmac_f16 v14, v0, v1
; expect:  v14=0x123447a0,0x12340ffe,0x12348000,0x1234fc00,0x12347bff,0x12340102,0x12347e01,0x1234fe02
v_fmaak_f16 v15, v0, v1, 0x4900
; expect:  v15=0xcdcd48d0,0xcdcd4980,0xcdcd4900,0xcdcdfc00,0xcdcd7c00,0xcdcd4900,0xcdcd7e01,0xcdcdfe02
v_fmamk_f16 v16, v0, 0x4900, v1
; expect:  v16=0xcdcd4b60,0xcdcd4981,0xcdcd0000,0xcdcdfe00,0xcdcd7c00,0xcdcd3801,0xcdcd7e01,0xcdcdfe02

; case:    f16 sums and products, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x12343e00,0x12343c01,0x12348000,0x12347c00,0x12347bff,0x12340201,0x12347c01,0x12344000
; given:   v1=0x1234b400,0x12343bff,0x12340000,0x1234fc00,0x12344000,0x12343800,0x12347e02,0x1234fe02
; given:   v2=0x12344800,0x1234bc00,0x12348000,0x12343c00,0x1234fbff,0x12340001,0x12347e03,0x12347c03
; given:   v14=0x12344800,0x1234bc00,0x12348000,0x12343c00,0x1234fbff,0x12340001,0x12347e03,0x12347c03
v_add_f16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcd3d00,0xcdcd4000,0xcdcd0000,0xcdcdfe00,0xcdcd7bff,0xcdcd3800,0xcdcd7e01,0xcdcdfe02
v_mul_f16 v11.l, v0.l, v1.l
; expect:  v11=0xcdcdb600,0xcdcd3c00,0xcdcd8000,0xcdcdfc00,0xcdcd7c00,0xcdcd0100,0xcdcd7e01,0xcdcdfe02
v_fma_f16 v12.l, v0.l, v1.l, v2.l
; expect:  v12=0xcdcd47a0,0xcdcd0ffe,0xcdcd8000,0xcdcdfc00,0xcdcd7bff,0xcdcd0102,0xcdcd7e01,0xcdcdfe02
v_sub_f16 v13.l, v0.l, v1.l
; expect:  v13=0xcdcd3f00,0xcdcd1600,0xcdcd8000,0xcdcd7c00,0xcdcd7bff,0xcdcdb800,0xcdcd7e01,0xcdcd7e02
v_fmac_f16 v14.l, v0.l, v1.l
; expect:  v14=0x123447a0,0x12340ffe,0x12348000,0x1234fc00,0x12347bff,0x12340102,0x12347e01,0x1234fe02
v_fmaak_f16 v15.l, v0.l, v1.l, 0x4900
; expect:  v15=0xcdcd48d0,0xcdcd4980,0xcdcd4900,0xcdcdfc00,0xcdcd7c00,0xcdcd4900,0xcdcd7e01,0xcdcdfe02
v_fmamk_f16 v16.l, v0.l, 0x4900, v1.l
; expect:  v16=0xcdcd4b60,0xcdcd4981,0xcdcd0000,0xcdcdfe00,0xcdcd7c00,0xcdcd3801,0xcdcd7e01,0xcdcdfe02

; case:    f16 reversed subtraction, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x12343e00,0x12340000,0x12347c00,0x12347e01
; given:   v1=0x1234b400,0x12348000,0x12347c00,0x12344000
v_subrev_f16 v10, v0, v1
; expect:  v10=0xcdcdbf00,0xcdcd8000,0xcdcdfe00,0xcdcdfe01

; case:    f16 reversed subtraction, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=0x12343e00,0x12340000,0x12347c00,0x12347e01
; given:   v1=0x1234b400,0x12348000,0x12347c00,0x12344000
v_subrev_f16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcdbf00,0xcdcd8000,0xcdcdfe00,0xcdcdfe01

; case:    f16 rounding to an integer, and splitting, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12344100,0x1234be00,0x1234b400,0x12343bff,0x12348201,0x12347bff,0x1234fc00,0x12347e01
v_ceil_f16 v10, v0
; expect:  v10=0xcdcd4200,0xcdcdbc00,0xcdcd8000,0xcdcd3c00,0xcdcd8000,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_floor_f16 v11, v0
; expect:  v11=0xcdcd4000,0xcdcdc000,0xcdcdbc00,0xcdcd0000,0xcdcdbc00,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_trunc_f16 v12, v0
; expect:  v12=0xcdcd4000,0xcdcdbc00,0xcdcd8000,0xcdcd0000,0xcdcd8000,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_rndne_f16 v13, v0
; expect:  v13=0xcdcd4000,0xcdcdc000,0xcdcd8000,0xcdcd3c00,0xcdcd8000,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_frexp_mant_f16 v14, v0
; expect:  v14=0xcdcd3900,0xcdcdba00,0xcdcdb800,0xcdcd3bff,0xcdcdb802,0xcdcd3bff,0xcdcdfc00,0xcdcd7e01
v_frexp_exp_i16_f16 v15, v0
; expect:  v15=0xcdcd0002,0xcdcd0001,0xcdcdffff,0xcdcd0000,0xcdcdfff2,0xcdcd0010,0xcdcd0000,0xcdcd0000

; case:    f16 rounding to an integer, and splitting, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12344100,0x1234be00,0x1234b400,0x12343bff,0x12348201,0x12347bff,0x1234fc00,0x12347e01
v_ceil_f16 v10.l, v0.l
; expect:  v10=0xcdcd4200,0xcdcdbc00,0xcdcd8000,0xcdcd3c00,0xcdcd8000,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_floor_f16 v11.l, v0.l
; expect:  v11=0xcdcd4000,0xcdcdc000,0xcdcdbc00,0xcdcd0000,0xcdcdbc00,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_trunc_f16 v12.l, v0.l
; expect:  v12=0xcdcd4000,0xcdcdbc00,0xcdcd8000,0xcdcd0000,0xcdcd8000,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_rndne_f16 v13.l, v0.l
; expect:  v13=0xcdcd4000,0xcdcdc000,0xcdcd8000,0xcdcd3c00,0xcdcd8000,0xcdcd7bff,0xcdcdfc00,0xcdcd7e01
v_frexp_mant_f16 v14.l, v0.l
; expect:  v14=0xcdcd3900,0xcdcdba00,0xcdcdb800,0xcdcd3bff,0xcdcdb802,0xcdcd3bff,0xcdcdfc00,0xcdcd7e01
v_frexp_exp_i16_f16 v15.l, v0.l
; expect:  v15=0xcdcd0002,0xcdcd0001,0xcdcdffff,0xcdcd0000,0xcdcdfff2,0xcdcd0010,0xcdcd0000,0xcdcd0000

; case:    the f16 fraction stays below 1, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12; compilers rely on the limit of the largest number below 1
; given:   v0=0x12344180,0x1234b400,0x12348001,0x12343bff,0x1234c200,0x12347bff,0x12347c00,0x12347e01
v_fract_f16 v10, v0
; expect:  v10=0xcdcd3a00,0xcdcd3a00,0xcdcd3bff,0xcdcd3bff,0xcdcd0000,0xcdcd0000,0xcdcdfe00,0xcdcd7e01

; case:    the f16 fraction stays below 1, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; compilers rely on the limit of the largest number below 1
; given:   v0=0x12344180,0x1234b400,0x12348001,0x12343bff,0x1234c200,0x12347bff,0x12347c00,0x12347e01
v_fract_f16 v10.l, v0.l
; expect:  v10=0xcdcd3a00,0xcdcd3a00,0xcdcd3bff,0xcdcd3bff,0xcdcd0000,0xcdcd0000,0xcdcdfe00,0xcdcd7e01

; case:    f16 scaling rounds once and takes any exponent, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12343e00,0x1234c200,0x12347bff,0x12340201,0x12340001,0x12343e00,0x12348001,0x12347bff
; given:   v1=0x12340003,0x1234fffe,0x12340001,0x1234ffff,0x12340019,0x1234ffe8,0x12347fff,0x12348000
v_ldexp_f16 v10, v0, v1
; expect:  v10=0xcdcd4a00,0xcdcdba00,0xcdcd7c00,0xcdcd0100,0xcdcd4000,0xcdcd0002,0xcdcdfc00,0xcdcd0000

; case:    f16 scaling rounds once and takes any exponent, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12343e00,0x1234c200,0x12347bff,0x12340201,0x12340001,0x12343e00,0x12348001,0x12347bff
; given:   v1=0x12340003,0x1234fffe,0x12340001,0x1234ffff,0x12340019,0x1234ffe8,0x12347fff,0x12348000
v_ldexp_f16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcd4a00,0xcdcdba00,0xcdcd7c00,0xcdcd0100,0xcdcd4000,0xcdcd0002,0xcdcdfc00,0xcdcd0000

; case:    f16 minimum, maximum and median, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12343e00,0x1234c000,0x12340000,0x12347e01,0x12343e00,0x12347c01,0x12347e01,0x1234fc00
; given:   v1=0x1234c000,0x12343e00,0x12348000,0x12343e00,0x12347c02,0x12347e02,0x12347e02,0x12340201
; given:   v2=0x12343800,0x12344200,0x1234bc00,0x12344200,0x1234c200,0x12344000,0x1234c000,0x12347e03
v_min_f16 v10, v0, v1
; expect:  v10=0xcdcdc000,0xcdcdc000,0xcdcd8000,0xcdcd3e00,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcdfc00
v_max_f16 v11, v0, v1
; expect:  v11=0xcdcd3e00,0xcdcd3e00,0xcdcd0000,0xcdcd3e00,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd0201
v_min3_f16 v12, v0, v1, v2
; expect:  v12=0xcdcdc000,0xcdcdc000,0xcdcdbc00,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00
v_max3_f16 v13, v0, v1, v2
; expect:  v13=0xcdcd3e00,0xcdcd4200,0xcdcd0000,0xcdcd4200,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcd0201
v_med3_f16 v16, v0, v1, v2
; expect:  v16=0xcdcd3800,0xcdcd3e00,0xcdcd8000,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00

; case:    f16 minimum, maximum and median, on gfx1100
; targets: gfx1100 gfx1100/64
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=0x12343e00,0x1234c000,0x12340000,0x12347e01,0x12343e00,0x12347c01,0x12347e01,0x1234fc00
; given:   v1=0x1234c000,0x12343e00,0x12348000,0x12343e00,0x12347c02,0x12347e02,0x12347e02,0x12340201
; given:   v2=0x12343800,0x12344200,0x1234bc00,0x12344200,0x1234c200,0x12344000,0x1234c000,0x12347e03
v_min_f16 v10.l, v0.l, v1.l
; expect:  v10=0xcdcdc000,0xcdcdc000,0xcdcd8000,0xcdcd3e00,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcdfc00
v_max_f16 v11.l, v0.l, v1.l
; expect:  v11=0xcdcd3e00,0xcdcd3e00,0xcdcd0000,0xcdcd3e00,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd0201
v_min3_f16 v12.l, v0.l, v1.l, v2.l
; expect:  v12=0xcdcdc000,0xcdcdc000,0xcdcdbc00,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00
v_max3_f16 v13.l, v0.l, v1.l, v2.l
; expect:  v13=0xcdcd3e00,0xcdcd4200,0xcdcd0000,0xcdcd4200,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcd0201
v_minmax_f16 v14.l, v0.l, v1.l, v2.l
; expect:  v14=0xcdcd3800,0xcdcd4200,0xcdcd8000,0xcdcd4200,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00
v_maxmin_f16 v15.l, v0.l, v1.l, v2.l
; expect:  v15=0xcdcd3800,0xcdcd3e00,0xcdcdbc00,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcd0201
v_med3_f16 v16.l, v0.l, v1.l, v2.l
; expect:  v16=0xcdcd3800,0xcdcd3e00,0xcdcd8000,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00

; case:    f16 minimum, maximum and median, on gfx1200
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12343e00,0x1234c000,0x12340000,0x12347e01,0x12343e00,0x12347c01,0x12347e01,0x1234fc00
; given:   v1=0x1234c000,0x12343e00,0x12348000,0x12343e00,0x12347c02,0x12347e02,0x12347e02,0x12340201
; given:   v2=0x12343800,0x12344200,0x1234bc00,0x12344200,0x1234c200,0x12344000,0x1234c000,0x12347e03
v_min_num_f16 v17.l, v0.l, v1.l
; expect:  v17=0xcdcdc000,0xcdcdc000,0xcdcd8000,0xcdcd3e00,0xcdcd3e00,0xcdcd7e01,0xcdcd7e01,0xcdcdfc00
v_max_num_f16 v18.l, v0.l, v1.l
; expect:  v18=0xcdcd3e00,0xcdcd3e00,0xcdcd0000,0xcdcd3e00,0xcdcd3e00,0xcdcd7e01,0xcdcd7e01,0xcdcd0201
v_min3_num_f16 v19.l, v0.l, v1.l, v2.l
; expect:  v19=0xcdcdc000,0xcdcdc000,0xcdcdbc00,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00
v_max3_num_f16 v20.l, v0.l, v1.l, v2.l
; expect:  v20=0xcdcd3e00,0xcdcd4200,0xcdcd0000,0xcdcd4200,0xcdcd3e00,0xcdcd4000,0xcdcdc000,0xcdcd0201
v_minmax_num_f16 v21.l, v0.l, v1.l, v2.l
; expect:  v21=0xcdcd3800,0xcdcd4200,0xcdcd8000,0xcdcd4200,0xcdcd3e00,0xcdcd4000,0xcdcdc000,0xcdcdfc00
v_maxmin_num_f16 v22.l, v0.l, v1.l, v2.l
; expect:  v22=0xcdcd3800,0xcdcd3e00,0xcdcdbc00,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcd0201
v_med3_num_f16 v23.l, v0.l, v1.l, v2.l
; expect:  v23=0xcdcd3800,0xcdcd3e00,0xcdcd8000,0xcdcd3e00,0xcdcdc200,0xcdcd4000,0xcdcdc000,0xcdcdfc00
v_minimum_f16 v24.l, v0.l, v1.l
; expect:  v24=0xcdcdc000,0xcdcdc000,0xcdcd8000,0xcdcd7e01,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcdfc00
v_maximum_f16 v25.l, v0.l, v1.l
; expect:  v25=0xcdcd3e00,0xcdcd3e00,0xcdcd0000,0xcdcd7e01,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd0201
v_minimum3_f16 v26.l, v0.l, v1.l, v2.l
; expect:  v26=0xcdcdc000,0xcdcdc000,0xcdcdbc00,0xcdcd7e01,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd7e03
v_maximum3_f16 v27.l, v0.l, v1.l, v2.l
; expect:  v27=0xcdcd3e00,0xcdcd4200,0xcdcd0000,0xcdcd7e01,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd7e03
v_minimummaximum_f16 v28.l, v0.l, v1.l, v2.l
; expect:  v28=0xcdcd3800,0xcdcd4200,0xcdcd8000,0xcdcd7e01,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd7e03
v_maximumminimum_f16 v29.l, v0.l, v1.l, v2.l
; expect:  v29=0xcdcd3800,0xcdcd3e00,0xcdcdbc00,0xcdcd7e01,0xcdcd7e02,0xcdcd7e01,0xcdcd7e01,0xcdcd7e03

; case:    f32 sums and products
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=1.5,0x3f800001,-0.0,0x7f800000,0x7f7fffff,0x400001,0x7f800001,2.0
; given:   v1=-0.25,0x3f7fffff,0.0,0xff800000,2.0,0.5,0x7fc00002,0xffc00002
; given:   v2=8.0,-1.0,-0.0,1.0,0xff7fffff,1,0x7fc00003,0x7f800003
; given:   v14=8.0,-1.0,-0.0,1.0,0xff7fffff,1,0x7fc00003,0x7f800003
v_add_f32 v10, v0, v1
; expect:  v10=1.25,2.0,0.0,0xffc00000,0x7f7fffff,0.5,0x7fc00001,0xffc00002
v_mul_f32 v11, v0, v1
; expect:  v11=-0.375,1.0,-0.0,0xff800000,0x7f800000,0x200000,0x7fc00001,0xffc00002
v_fma_f32 v12, v0, v1, v2
; expect:  v12=7.625,0x337ffffe,-0.0,0xff800000,0x7f7fffff,0x200002,0x7fc00001,0xffc00002
v_sub_f32 v13, v0, v1
; expect:  v13=1.75,0x34400000,-0.0,0x7f800000,0x7f7fffff,-0.5,0x7fc00001,0x7fc00002
v_fmac_f32 v14, v0, v1
; expect:  v14=7.625,0x337ffffe,-0.0,0xff800000,0x7f7fffff,0x200002,0x7fc00001,0xffc00002
v_fmaak_f32 v15, v0, v1, 0x41200000
; expect:  v15=9.625,11.0,10.0,0xff800000,0x7f800000,10.0,0x7fc00001,0xffc00002
v_fmamk_f32 v16, v0, 0x41200000, v1
; expect:  v16=14.75,0x41300001,0.0,0xffc00000,0x7f800000,0.5,0x7fc00001,0xffc00002

; case:    f32 reversed subtraction
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v0=1.5,0.0,0x7f800000,0x7fc00001
; given:   v1=-0.25,-0.0,0x7f800000,2.0
v_subrev_f32 v10, v0, v1
; expect:  v10=-1.75,-0.0,0xffc00000,0xffc00001

; case:    f32 rounding to an integer, and splitting
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=2.5,-1.5,-0.25,0x3f7fffff,0x80400001,0x7f7fffff,0xff800000,0x7fc00001
v_ceil_f32 v10, v0
; expect:  v10=3.0,-1.0,-0.0,1.0,-0.0,0x7f7fffff,0xff800000,0x7fc00001
v_floor_f32 v11, v0
; expect:  v11=2.0,-2.0,-1.0,0.0,-1.0,0x7f7fffff,0xff800000,0x7fc00001
v_trunc_f32 v12, v0
; expect:  v12=2.0,-1.0,-0.0,0.0,-0.0,0x7f7fffff,0xff800000,0x7fc00001
v_rndne_f32 v13, v0
; expect:  v13=2.0,-2.0,-0.0,1.0,-0.0,0x7f7fffff,0xff800000,0x7fc00001
v_frexp_mant_f32 v14, v0
; expect:  v14=0.625,-0.75,-0.5,0x3f7fffff,0xbf000002,0x3f7fffff,0xff800000,0x7fc00001
v_frexp_exp_i32_f32 v15, v0
; expect:  v15=2,1,-1,0,0xffffff82,0x80,0,0

; case:    the f32 fraction stays below 1
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; compilers rely on the limit of the largest number below 1
; given:   v0=2.75,-0.25,0x80000001,0x3f7fffff,-3.0,0x7f7fffff,0x7f800000,0x7fc00001
v_fract_f32 v10, v0
; expect:  v10=0.75,0.75,0x3f7fffff,0x3f7fffff,0.0,0.0,0xffc00000,0x7fc00001

; case:    f32 scaling rounds once and takes any exponent
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=1.5,-3.0,0x7f7fffff,0x400001,1,1.5,0x80000001,0x7f7fffff
; given:   v1=3,-2,1,-1,0x96,0xffffff6b,0x7fffffff,0x80000000
v_ldexp_f32 v10, v0, v1
; expect:  v10=12.0,-0.75,0x7f800000,0x200000,2.0,2,0xff800000,0.0

; case:    f32 minimum, maximum and median, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100 gfx1100/64
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=1.5,-2.0,0.0,0x7fc00001,1.5,0x7f800001,0x7fc00001,0xff800000
; given:   v1=-2.0,1.5,-0.0,1.5,0x7f800002,0x7fc00002,0x7fc00002,0x400001
; given:   v2=0.5,3.0,-1.0,3.0,-3.0,2.0,-2.0,0x7fc00003
v_min_f32 v10, v0, v1
; expect:  v10=-2.0,-2.0,-0.0,1.5,0x7fc00002,0x7fc00001,0x7fc00001,0xff800000
v_max_f32 v11, v0, v1
; expect:  v11=1.5,1.5,0.0,1.5,0x7fc00002,0x7fc00001,0x7fc00001,0x400001
v_min3_f32 v12, v0, v1, v2
; expect:  v12=-2.0,-2.0,-1.0,1.5,-3.0,2.0,-2.0,0xff800000
v_max3_f32 v13, v0, v1, v2
; expect:  v13=1.5,3.0,0.0,3.0,-3.0,2.0,-2.0,0x400001
v_med3_f32 v16, v0, v1, v2
; expect:  v16=0.5,1.5,-0.0,1.5,-3.0,2.0,-2.0,0xff800000

; case:    f32 minimum, maximum and median, on gfx1100
; targets: gfx1100 gfx1100/64
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=1.5,-2.0,0.0,0x7fc00001,1.5,0x7f800001,0x7fc00001,0xff800000
; given:   v1=-2.0,1.5,-0.0,1.5,0x7f800002,0x7fc00002,0x7fc00002,0x400001
; given:   v2=0.5,3.0,-1.0,3.0,-3.0,2.0,-2.0,0x7fc00003
v_minmax_f32 v14, v0, v1, v2
; expect:  v14=0.5,3.0,-0.0,3.0,-3.0,2.0,-2.0,0xff800000
v_maxmin_f32 v15, v0, v1, v2
; expect:  v15=0.5,1.5,-1.0,1.5,-3.0,2.0,-2.0,0x400001

; case:    f32 minimum, maximum and median, on gfx1200
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=1.5,-2.0,0.0,0x7fc00001,1.5,0x7f800001,0x7fc00001,0xff800000
; given:   v1=-2.0,1.5,-0.0,1.5,0x7f800002,0x7fc00002,0x7fc00002,0x400001
; given:   v2=0.5,3.0,-1.0,3.0,-3.0,2.0,-2.0,0x7fc00003
v_min_num_f32 v17, v0, v1
; expect:  v17=-2.0,-2.0,-0.0,1.5,1.5,0x7fc00001,0x7fc00001,0xff800000
v_max_num_f32 v18, v0, v1
; expect:  v18=1.5,1.5,0.0,1.5,1.5,0x7fc00001,0x7fc00001,0x400001
v_min3_num_f32 v19, v0, v1, v2
; expect:  v19=-2.0,-2.0,-1.0,1.5,-3.0,2.0,-2.0,0xff800000
v_max3_num_f32 v20, v0, v1, v2
; expect:  v20=1.5,3.0,0.0,3.0,1.5,2.0,-2.0,0x400001
v_minmax_num_f32 v21, v0, v1, v2
; expect:  v21=0.5,3.0,-0.0,3.0,1.5,2.0,-2.0,0xff800000
v_maxmin_num_f32 v22, v0, v1, v2
; expect:  v22=0.5,1.5,-1.0,1.5,-3.0,2.0,-2.0,0x400001
v_med3_num_f32 v23, v0, v1, v2
; expect:  v23=0.5,1.5,-0.0,1.5,-3.0,2.0,-2.0,0xff800000
v_minimum_f32 v24, v0, v1
; expect:  v24=-2.0,-2.0,-0.0,0x7fc00001,0x7fc00002,0x7fc00001,0x7fc00001,0xff800000
v_maximum_f32 v25, v0, v1
; expect:  v25=1.5,1.5,0.0,0x7fc00001,0x7fc00002,0x7fc00001,0x7fc00001,0x400001
v_minimum3_f32 v26, v0, v1, v2
; expect:  v26=-2.0,-2.0,-1.0,0x7fc00001,0x7fc00002,0x7fc00001,0x7fc00001,0x7fc00003
v_maximum3_f32 v27, v0, v1, v2
; expect:  v27=1.5,3.0,0.0,0x7fc00001,0x7fc00002,0x7fc00001,0x7fc00001,0x7fc00003
v_minimummaximum_f32 v28, v0, v1, v2
; expect:  v28=0.5,3.0,-0.0,0x7fc00001,0x7fc00002,0x7fc00001,0x7fc00001,0x7fc00003
v_maximumminimum_f32 v29, v0, v1, v2
; expect:  v29=0.5,1.5,-1.0,0x7fc00001,0x7fc00002,0x7fc00001,0x7fc00001,0x7fc00003

; case:    f64 sums and products
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; NaNs as measured by AnyPS5 on gfx1035
; given:   v[0:1]=1.5,0x3ff0000000000001,-0.0,0x7ff0000000000000,0x7fefffffffffffff,0x8000000000001,0x7ff0000000000001,
; given:   2.0
; given:   v[2:3]=-0.25,0x3fefffffffffffff,0.0,0xfff0000000000000,2.0,0.5,0x7ff8000000000002,0xfff8000000000002
; given:   v[4:5]=8.0,-1.0,-0.0,1.0,0xffefffffffffffff,1,0x7ff8000000000003,0x7ff0000000000003
v_add_f64 v[10:11], v[0:1], v[2:3]
; expect:  v[10:11]=1.25,2.0,0.0,0xfff8000000000000,0x7fefffffffffffff,0.5,0x7ff8000000000001,0xfff8000000000002
v_mul_f64 v[12:13], v[0:1], v[2:3]
; expect:  v[12:13]=-0.375,1.0,-0.0,0xfff0000000000000,0x7ff0000000000000,0x4000000000000,0x7ff8000000000001,
; expect:  0xfff8000000000002
v_fma_f64 v[14:15], v[0:1], v[2:3], v[4:5]
; expect:  v[14:15]=7.625,0x3c9ffffffffffffe,-0.0,0xfff0000000000000,0x7fefffffffffffff,0x4000000000002,
; expect:  0x7ff8000000000001,0xfff8000000000002

; case:    f64 rounding to an integer, and splitting
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=2.5,-1.5,-0.25,0x3fefffffffffffff,0x8008000000000001,0x7fefffffffffffff,0xfff0000000000000,
; given:   0x7ff8000000000001
v_ceil_f64 v[10:11], v[0:1]
; expect:  v[10:11]=3.0,-1.0,-0.0,1.0,-0.0,0x7fefffffffffffff,0xfff0000000000000,0x7ff8000000000001
v_floor_f64 v[12:13], v[0:1]
; expect:  v[12:13]=2.0,-2.0,-1.0,0.0,-1.0,0x7fefffffffffffff,0xfff0000000000000,0x7ff8000000000001
v_trunc_f64 v[14:15], v[0:1]
; expect:  v[14:15]=2.0,-1.0,-0.0,0.0,-0.0,0x7fefffffffffffff,0xfff0000000000000,0x7ff8000000000001
v_rndne_f64 v[16:17], v[0:1]
; expect:  v[16:17]=2.0,-2.0,-0.0,1.0,-0.0,0x7fefffffffffffff,0xfff0000000000000,0x7ff8000000000001
v_frexp_mant_f64 v[18:19], v[0:1]
; expect:  v[18:19]=0.625,-0.75,-0.5,0x3fefffffffffffff,0xbfe0000000000002,0x3fefffffffffffff,0xfff0000000000000,
; expect:  0x7ff8000000000001
v_frexp_exp_i32_f64 v20, v[0:1]
; expect:  v20=2,1,-1,0,0xfffffc02,0x400,0,0

; case:    the f64 fraction stays below 1
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; compilers rely on the limit of the largest number below 1
; given:   v[0:1]=2.75,-0.25,0x8000000000000001,0x3fefffffffffffff,-3.0,0x7fefffffffffffff,0x7ff0000000000000,
; given:   0x7ff8000000000001
v_fract_f64 v[10:11], v[0:1]
; expect:  v[10:11]=0.75,0.75,0x3fefffffffffffff,0x3fefffffffffffff,0.0,0.0,0xfff8000000000000,0x7ff8000000000001

; case:    f64 scaling rounds once and takes any exponent
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=1.5,-3.0,0x7fefffffffffffff,0x8000000000001,1,1.5,0x8000000000000001,0x7fefffffffffffff
; given:   v2=3,-2,1,-1,0x433,0xfffffbce,0x7fffffff,0x80000000
v_ldexp_f64 v[10:11], v[0:1], v2
; expect:  v[10:11]=12.0,-0.75,0x7ff0000000000000,0x4000000000000,2.0,2,0xfff0000000000000,0.0

; case:    f64 minimum, maximum and median, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100 gfx1100/64
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=1.5,-2.0,0.0,0x7ff8000000000001,1.5,0x7ff0000000000001,0x7ff8000000000001,0xfff0000000000000
; given:   v[2:3]=-2.0,1.5,-0.0,1.5,0x7ff0000000000002,0x7ff8000000000002,0x7ff8000000000002,0x8000000000001
; given:   v[4:5]=0.5,3.0,-1.0,3.0,-3.0,2.0,-2.0,0x7ff8000000000003
v_min_f64 v[10:11], v[0:1], v[2:3]
; expect:  v[10:11]=-2.0,-2.0,-0.0,1.5,0x7ff8000000000002,0x7ff8000000000001,0x7ff8000000000001,0xfff0000000000000
v_max_f64 v[12:13], v[0:1], v[2:3]
; expect:  v[12:13]=1.5,1.5,0.0,1.5,0x7ff8000000000002,0x7ff8000000000001,0x7ff8000000000001,0x8000000000001

; case:    f64 minimum, maximum and median, on gfx1200
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=1.5,-2.0,0.0,0x7ff8000000000001,1.5,0x7ff0000000000001,0x7ff8000000000001,0xfff0000000000000
; given:   v[2:3]=-2.0,1.5,-0.0,1.5,0x7ff0000000000002,0x7ff8000000000002,0x7ff8000000000002,0x8000000000001
; given:   v[4:5]=0.5,3.0,-1.0,3.0,-3.0,2.0,-2.0,0x7ff8000000000003
v_min_num_f64 v[14:15], v[0:1], v[2:3]
; expect:  v[14:15]=-2.0,-2.0,-0.0,1.5,1.5,0x7ff8000000000001,0x7ff8000000000001,0xfff0000000000000
v_max_num_f64 v[16:17], v[0:1], v[2:3]
; expect:  v[16:17]=1.5,1.5,0.0,1.5,1.5,0x7ff8000000000001,0x7ff8000000000001,0x8000000000001
v_minimum_f64 v[18:19], v[0:1], v[2:3]
; expect:  v[18:19]=-2.0,-2.0,-0.0,0x7ff8000000000001,0x7ff8000000000002,0x7ff8000000000001,0x7ff8000000000001,
; expect:  0xfff0000000000000
v_maximum_f64 v[20:21], v[0:1], v[2:3]
; expect:  v[20:21]=1.5,1.5,0.0,0x7ff8000000000001,0x7ff8000000000002,0x7ff8000000000001,0x7ff8000000000001,
; expect:  0x8000000000001

; case:    the legacy products of zero and anything are +0, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; the rounded product of mac, and NaNs, as measured by AnyPS5 on
; source:  gfx1035
; given:   v0=1.5,0x3f800800,-0.0,0x7f800000,0x7fc00001,0.0,-3.0,2.0
; given:   v1=-0.25,0x3f800800,5.0,0.0,-0.0,0x7f800000,0.0,0x7fc00002
; given:   v2=8.0,0xbf801000,2.0,3.0,4.0,0x7fc00003,-5.0,1.0
v_mul_legacy_f32 v10, v0, v1
; expect:  v10=-0.375,0x3f801000,0.0,0.0,0.0,0.0,0.0,0x7fc00002

; case:    the legacy products of zero and anything are +0, on gfx1030 to gfx1200
; targets: gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; the rounded product of mac, and NaNs, as measured by AnyPS5 on
; source:  gfx1035
; given:   v0=1.5,0x3f800800,-0.0,0x7f800000,0x7fc00001,0.0,-3.0,2.0
; given:   v1=-0.25,0x3f800800,5.0,0.0,-0.0,0x7f800000,0.0,0x7fc00002
; given:   v2=8.0,0xbf801000,2.0,3.0,4.0,0x7fc00003,-5.0,1.0
v_fma_legacy_f32 v11, v0, v1, v2
; expect:  v11=7.625,0x33800000,2.0,3.0,4.0,0x7fc00003,-5.0,0x7fc00002

; case:    the legacy products of zero and anything are +0, on gfx1030 to gfx1100
; targets: gfx1030 gfx1100 gfx1100/64
; source:  derived from the RDNA3 manual, chapter 16; the rounded product of mac, and NaNs, as measured by AnyPS5 on
; source:  gfx1035
; given:   v0=1.5,0x3f800800,-0.0,0x7f800000,0x7fc00001,0.0,-3.0,2.0
; given:   v1=-0.25,0x3f800800,5.0,0.0,-0.0,0x7f800000,0.0,0x7fc00002
; given:   v2=8.0,0xbf801000,2.0,3.0,4.0,0x7fc00003,-5.0,1.0
; given:   v12=8.0,0xbf801000,2.0,3.0,4.0,0x7fc00003,-5.0,1.0
v_fmac_legacy_f32 v12, v0, v1
; expect:  v12=7.625,0x33800000,2.0,3.0,4.0,0x7fc00003,-5.0,0x7fc00002

; case:    the legacy products of zero and anything are +0, on gfx1010
; targets: gfx1010 gfx1010/64
; source:  derived from the RDNA1 manual, chapter 12; the rounded product of mac, and NaNs, as measured by AnyPS5 on
; source:  gfx1035
; given:   v0=1.5,0x3f800800,-0.0,0x7f800000,0x7fc00001,0.0,-3.0,2.0
; given:   v1=-0.25,0x3f800800,5.0,0.0,-0.0,0x7f800000,0.0,0x7fc00002
; given:   v2=8.0,0xbf801000,2.0,3.0,4.0,0x7fc00003,-5.0,1.0
; given:   v14=8.0,0xbf801000,2.0,3.0,4.0,0x7fc00003,-5.0,1.0
v_mad_legacy_f32 v13, v0, v1, v2
; expect:  v13=7.625,0.0,2.0,3.0,4.0,0x7fc00003,-5.0,0x7fc00002
v_mac_legacy_f32 v14, v0, v1
; expect:  v14=7.625,0.0,2.0,3.0,4.0,0x7fc00003,-5.0,0x7fc00002

; case:    mad and mac round the product before adding
; targets: gfx1010 gfx1013 gfx1013/64
; source:  RDNA1 manual 12.7 and 12.12; the rounded product is inferred from v_mac_legacy_f32, measured by AnyPS5 on
; source:  gfx1035
; given:   v0=1.5,0x3f800800
; given:   v1=-0.25,0x3f800800
; given:   v2=8.0,0xbf801000
; given:   v11=8.0,0xbf801000
v_mad_f32 v10, v0, v1, v2
; expect:  v10=7.625,0.0
v_mac_f32 v11, v0, v1
; expect:  v11=7.625,0.0
v_madak_f32 v12, v0, v1, 0xbf801000
; expect:  v12=0xbfb01000,0.0
v_madmk_f32 v13, v0, 0x3f800800, v2
; expect:  v13=0x41180180,0.0

; case:    cube-map faces and coordinates, with ties going to z and then y
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=3.0,-3.0,1.0,1.0,1.0,1.0,-2.0,2.0
; given:   v1=1.0,1.0,3.0,-3.0,2.0,2.0,2.0,-2.0
; given:   v2=2.0,2.0,2.0,2.0,3.0,-3.0,2.0,1.0
v_cubeid_f32 v10, v0, v1, v2
; expect:  v10=0.0,1.0,2.0,3.0,4.0,5.0,4.0,3.0
v_cubesc_f32 v11, v0, v1, v2
; expect:  v11=-2.0,2.0,1.0,1.0,1.0,-1.0,-2.0,2.0
v_cubetc_f32 v12, v0, v1, v2
; expect:  v12=-1.0,-1.0,2.0,-2.0,-2.0,-2.0,-2.0,-1.0
v_cubema_f32 v13, v0, v1, v2
; expect:  v13=6.0,-6.0,6.0,-6.0,6.0,-6.0,4.0,-4.0

; case:    the lighting product is the lowest float when its other sources are out of range
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.12
; given:   v0=3.0 v1=2.0,0xff7fffff,0xff800000,0x7fc00000,2.0,2.0,2.0,-0.5 v2=1.0,1.0,1.0,1.0,0,-1.0,0x7fc00000,0.25
v_mullit_f32 v10, v0, v1, v2
; expect:  v10=6.0,0xff7fffff,0xff7fffff,0xff7fffff,0xff7fffff,0xff7fffff,0xff7fffff,-1.5

; case:    segments of 2/pi
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16; pi by Machin's formula
; given:   v[0:1]=1.0,1.0,1.0,0x4350000000000000,0xc360000000000000,0x5dc0000000000000,0x7af0000000000000,
; given:   0x7b00000000000000
; given:   v2=0,1,0x22,0,0,1,0,2
v_trig_preop_f64 v[10:11], v[0:1], v2
; expect:  v[10:11]=0x3fe45f306dc9c882,0x3c94a7f09d5f47d4,0x394a6ee06db14acc,0x3fe45f306dc9c882,0x3fc17cc1b727220a,
; expect:  0x2214baed1213a670,0x84ba7a31fb34f2f,0x98f2f8bd9e839ce
