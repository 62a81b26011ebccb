; Special and exact values of the transcendentals. FloatSweepTests.cpp checks their accuracy.

; case:    f16 special values, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA3 manual 16.8; AnyPS5 and rocjitsu agree that the sine of a whole or half turn is +0
; given:   v0=0,0x8000,0x7c00,0xfc00,0xc000,0x3000,0x7c01,0xfe01
; given:   v1=0,0x8000,0x7c00,0xfc00,0xbc00,0x4400,0x7c01,0x2c00
; given:   v2=0,0x8000,0x7c00,0xfc00,0xbc00,0x4880,0x7c01,0x3400
; given:   v3=0,0x8000,0x7c00,0xfc00,0xc200,0x4500,0x7c01,0x5800
; given:   v4=0,0x8000,0x7c00,0xfc00,0xbc00,0x3c00,0x7c01,0x3000
; given:   v5=0x8000,0x3400,0xfbff,0x7c00,0xb800,0xc200,0x7c01,0x4180
; given:   v6=0x8000,0x3400,0xfbff,0xfc00,0xb800,0xc200,0x7c01,0x4180
v_rcp_f16 v10, v0
; expect:  v10=0xcdcd7c00,0xcdcdfc00,0xcdcd0000,0xcdcd8000,0xcdcdb800,0xcdcd4800,0xcdcd7e01,0xcdcdfe01
v_rsq_f16 v11, v1
; expect:  v11=0xcdcd7c00,0xcdcdfc00,0xcdcd0000,0xcdcdfe00,0xcdcdfe00,0xcdcd3800,0xcdcd7e01,0xcdcd4400
v_sqrt_f16 v12, v2
; expect:  v12=0xcdcd0000,0xcdcd8000,0xcdcd7c00,0xcdcdfe00,0xcdcdfe00,0xcdcd4200,0xcdcd7e01,0xcdcd3800
v_exp_f16 v13, v3
; expect:  v13=0xcdcd3c00,0xcdcd3c00,0xcdcd7c00,0xcdcd0000,0xcdcd3000,0xcdcd5000,0xcdcd7e01,0xcdcd7c00
v_log_f16 v14, v4
; expect:  v14=0xcdcdfc00,0xcdcdfc00,0xcdcd7c00,0xcdcdfe00,0xcdcdfe00,0xcdcd0000,0xcdcd7e01,0xcdcdc200
v_sin_f16 v15, v5
; expect:  v15=0xcdcd8000,0xcdcd3c00,0xcdcd0000,0xcdcdfe00,0xcdcd0000,0xcdcd0000,0xcdcd7e01,0xcdcdbc00
v_cos_f16 v16, v6
; expect:  v16=0xcdcd3c00,0xcdcd0000,0xcdcd3c00,0xcdcdfe00,0xcdcdbc00,0xcdcd3c00,0xcdcd7e01,0xcdcd0000

; case:    f16 special values, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  RDNA3 manual 16.8; AnyPS5 and rocjitsu agree that the sine of a whole or half turn is +0
; given:   v0=0,0x8000,0x7c00,0xfc00,0xc000,0x3000,0x7c01,0xfe01
; given:   v1=0,0x8000,0x7c00,0xfc00,0xbc00,0x4400,0x7c01,0x2c00
; given:   v2=0,0x8000,0x7c00,0xfc00,0xbc00,0x4880,0x7c01,0x3400
; given:   v3=0,0x8000,0x7c00,0xfc00,0xc200,0x4500,0x7c01,0x5800
; given:   v4=0,0x8000,0x7c00,0xfc00,0xbc00,0x3c00,0x7c01,0x3000
; given:   v5=0x8000,0x3400,0xfbff,0x7c00,0xb800,0xc200,0x7c01,0x4180
; given:   v6=0x8000,0x3400,0xfbff,0xfc00,0xb800,0xc200,0x7c01,0x4180
v_rcp_f16 v10.l, v0.l
; expect:  v10=0xcdcd7c00,0xcdcdfc00,0xcdcd0000,0xcdcd8000,0xcdcdb800,0xcdcd4800,0xcdcd7e01,0xcdcdfe01
v_rsq_f16 v11.l, v1.l
; expect:  v11=0xcdcd7c00,0xcdcdfc00,0xcdcd0000,0xcdcdfe00,0xcdcdfe00,0xcdcd3800,0xcdcd7e01,0xcdcd4400
v_sqrt_f16 v12.l, v2.l
; expect:  v12=0xcdcd0000,0xcdcd8000,0xcdcd7c00,0xcdcdfe00,0xcdcdfe00,0xcdcd4200,0xcdcd7e01,0xcdcd3800
v_exp_f16 v13.l, v3.l
; expect:  v13=0xcdcd3c00,0xcdcd3c00,0xcdcd7c00,0xcdcd0000,0xcdcd3000,0xcdcd5000,0xcdcd7e01,0xcdcd7c00
v_log_f16 v14.l, v4.l
; expect:  v14=0xcdcdfc00,0xcdcdfc00,0xcdcd7c00,0xcdcdfe00,0xcdcdfe00,0xcdcd0000,0xcdcd7e01,0xcdcdc200
v_sin_f16 v15.l, v5.l
; expect:  v15=0xcdcd8000,0xcdcd3c00,0xcdcd0000,0xcdcdfe00,0xcdcd0000,0xcdcd0000,0xcdcd7e01,0xcdcdbc00
v_cos_f16 v16.l, v6.l
; expect:  v16=0xcdcd3c00,0xcdcd0000,0xcdcd3c00,0xcdcdfe00,0xcdcdbc00,0xcdcd3c00,0xcdcd7e01,0xcdcd0000

; case:    f32 special values
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA3 manual 16.8; AnyPS5 and rocjitsu agree that the sine of a whole or half turn is +0
; given:   v0=0.0,-0.0,0x7f800000,0xff800000,-2.0,0.125,0x7f800001,0xffc00001
; given:   v1=0.0,-0.0,0x7f800000,0xff800000,-1.0,4.0,0x7f800001,0.0625
; given:   v2=0.0,-0.0,0x7f800000,0xff800000,-1.0,9.0,0x7f800001,0.25
; given:   v3=0.0,-0.0,0x7f800000,0xff800000,-3.0,5.0,0x7f800001,128.0
; given:   v4=0.0,-0.0,0x7f800000,0xff800000,-1.0,1.0,0x7f800001,0.125
; given:   v5=-0.0,0.25,0xff7fffff,0x7f800000,-0.5,-3.0,0x7f800001,2.75
; given:   v6=-0.0,0.25,0xff7fffff,0xff800000,-0.5,-3.0,0x7f800001,2.75
; given:   v7=0.0,-0.0,0x7f800000,0xff800000,-2.0,0.125,0x7f800001,0xffc00001
v_rcp_f32 v10, v0
; expect:  v10=0x7f800000,0xff800000,0.0,-0.0,-0.5,8.0,0x7fc00001,0xffc00001
v_rsq_f32 v11, v1
; expect:  v11=0x7f800000,0xff800000,0.0,0xffc00000,0xffc00000,0.5,0x7fc00001,4.0
v_sqrt_f32 v12, v2
; expect:  v12=0.0,-0.0,0x7f800000,0xffc00000,0xffc00000,3.0,0x7fc00001,0.5
v_exp_f32 v13, v3
; expect:  v13=1.0,1.0,0x7f800000,0.0,0.125,32.0,0x7fc00001,0x7f800000
v_log_f32 v14, v4
; expect:  v14=0xff800000,0xff800000,0x7f800000,0xffc00000,0xffc00000,0.0,0x7fc00001,-3.0
v_sin_f32 v15, v5
; expect:  v15=-0.0,1.0,0.0,0xffc00000,0.0,0.0,0x7fc00001,-1.0
v_cos_f32 v16, v6
; expect:  v16=1.0,0.0,1.0,0xffc00000,-1.0,1.0,0x7fc00001,0.0
v_rcp_iflag_f32 v17, v7
; expect:  v17=0x7f800000,0xff800000,0.0,-0.0,-0.5,8.0,0x7fc00001,0xffc00001

; case:    f64 special values
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA3 manual 16.8; AnyPS5 and rocjitsu agree that the sine of a whole or half turn is +0
; given:   v[0:1]=0.0,-0.0,0x7ff0000000000000,0xfff0000000000000,-2.0,0.125,0x7ff0000000000001,0xfff8000000000001
; given:   v[2:3]=0.0,-0.0,0x7ff0000000000000,0xfff0000000000000,-1.0,4.0,0x7ff0000000000001,0.0625
; given:   v[4:5]=0.0,-0.0,0x7ff0000000000000,0xfff0000000000000,-1.0,9.0,0x7ff0000000000001,0.25
v_rcp_f64 v[10:11], v[0:1]
; expect:  v[10:11]=0x7ff0000000000000,0xfff0000000000000,0.0,-0.0,-0.5,8.0,0x7ff8000000000001,0xfff8000000000001
v_rsq_f64 v[12:13], v[2:3]
; expect:  v[12:13]=0x7ff0000000000000,0xfff0000000000000,0.0,0xfff8000000000000,0xfff8000000000000,0.5,
; expect:  0x7ff8000000000001,4.0
v_sqrt_f64 v[14:15], v[4:5]
; expect:  v[14:15]=0.0,-0.0,0x7ff0000000000000,0xfff8000000000000,0xfff8000000000000,3.0,0x7ff8000000000001,0.5

; case:    f32 rcp, rsq, sqrt, exp and log flush whatever MODE says
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.8; AnyPS5 and rocjitsu agree that exp gives 0 below -126
; given:   v0=0x00400000,0x80400000 v1=0x7f000000,0xff000000 v2=-126.0,-126.5,-140.0,127.0
v_rcp_f32 v10, v0
; expect:  v10=0x7f800000,0xff800000
v_rsq_f32 v11, v0
; expect:  v11=0x7f800000,0xff800000
v_sqrt_f32 v12, v0
; expect:  v12=0,0x80000000
v_log_f32 v13, v0
; expect:  v13=0xff800000
v_rcp_f32 v14, v1
; expect:  v14=0,0x80000000
v_exp_f32 v15, v2
; expect:  v15=0x00800000,0,0,0x7f000000

; case:    the f32 sine keeps denormals if MODE does
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.8; 2 pi times 2^-149 rounds to 6 of them
; given:   v0=1,0x80000001
v_sin_f32 v10, v0
; expect:  v10=6,0x80000006
s_denorm_mode 12
; expect:  mode=0x3c0
v_sin_f32 v11, v0
; expect:  v11=0,0x80000000
v_cos_f32 v12, v0
; expect:  v12=1.0

; case:    f16 and f64 denormals are supported, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA3 manual 16.8; the results are powers of two
; given:   v0=0x0200 v1=0x0100 v[2:3]=0x0008000000000000 v[4:5]=1
v_rcp_f16 v10, v0
; expect:  v10=0xcdcd7800
v_sqrt_f16 v11, v1
; expect:  v11=0xcdcd1c00
v_rcp_f64 v[12:13], v[2:3]
; expect:  v[12:13]=0x7fe0000000000000
v_sqrt_f64 v[14:15], v[4:5]
; expect:  v[14:15]=0x1e60000000000000
v_rsq_f64 v[16:17], v[4:5]
; expect:  v[16:17]=0x6180000000000000
s_denorm_mode 3
; expect:  mode=0x330
v_rcp_f16 v18, v0
; expect:  v18=0xcdcd7c00
v_sqrt_f16 v19, v1
; expect:  v19=0xcdcd0000

; case:    f16 and f64 denormals are supported, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 16.8; the results are powers of two
; given:   v0=0x0200 v1=0x0100 v[2:3]=0x0008000000000000 v[4:5]=1
v_rcp_f16 v10.l, v0.l
; expect:  v10=0xcdcd7800
v_sqrt_f16 v11.l, v1.l
; expect:  v11=0xcdcd1c00
v_rcp_f64 v[12:13], v[2:3]
; expect:  v[12:13]=0x7fe0000000000000
v_sqrt_f64 v[14:15], v[4:5]
; expect:  v[14:15]=0x1e60000000000000
v_rsq_f64 v[16:17], v[4:5]
; expect:  v[16:17]=0x6180000000000000
s_denorm_mode 3
; expect:  mode=0x330
v_rcp_f16 v18.l, v0.l
; expect:  v18=0xcdcd7c00
v_sqrt_f16 v19.l, v1.l
; expect:  v19=0xcdcd0000

; case:    f16 transcendentals ignore the rounding mode
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201; 1/3 is nearer to 0x3555 than to 0x3556
; given:   mode=0x3f5 v0=0x4200
v_rcp_f16 v10.l, v0.l
; expect:  v10=0xcdcd3555
