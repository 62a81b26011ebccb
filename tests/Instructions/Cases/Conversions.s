; Conversions between number formats, under the default MODE.

; case:    f32 to integer truncates and saturates, and a NaN gives 0
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=2.75,-2.75,0x4f000000,0xcf000001,0x4f7fffff,0x4f9502f9,0xff800000,0x7fc00001
v_cvt_i32_f32 v10, v0
; expect:  v10=2,-2,0x7fffffff,0x80000000,0x7fffffff,0x7fffffff,0x80000000,0
v_cvt_u32_f32 v11, v0
; expect:  v11=2,0,0x80000000,0,0xffffff00,-1,0,0

; case:    f64 to integer truncates and saturates, and a NaN gives 0
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=2.75,-2.75,0x41e0000000000000,0xc1e0000020000000,0x41efffffe0000000,0x41f2a05f20000000,
; given:   0xfff0000000000000,0x7ff8000000000001
v_cvt_i32_f64 v10, v[0:1]
; expect:  v10=2,-2,0x7fffffff,0x80000000,0x7fffffff,0x7fffffff,0x80000000,0
v_cvt_u32_f64 v11, v[0:1]
; expect:  v11=2,0,0x80000000,0,0xffffff00,-1,0,0

; case:    f32 to integer by floor and by nearest, whose ties go up
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=2.5,-2.5,-0.25,3.5,1.25,0x4f9502f9,0xff800000,-7.0
v_cvt_flr_i32_f32 v10, v0
; expect:  v10=2,-3,-1,3,1,0x7fffffff,0x80000000,-7
v_cvt_rpi_i32_f32 v11, v0
; expect:  v11=3,-2,0,4,1,0x7fffffff,0x80000000,-7

; case:    integers to floats
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0,7,-8,0x1000001,0x1000003,0x80000000,0x7fffffff,0x80c0ff19
v_cvt_f32_i32 v10, v0
; expect:  v10=0.0,7.0,-8.0,0x4b800000,0x4b800002,0xcf000000,0x4f000000,0xcefe7e02
v_cvt_f32_u32 v11, v0
; expect:  v11=0.0,7.0,0x4f800000,0x4b800000,0x4b800002,0x4f000000,0x4f000000,0x4f00c0ff
v_cvt_f64_i32 v[12:13], v0
; expect:  v[12:13]=0.0,7.0,-8.0,0x4170000010000000,0x4170000030000000,0xc1e0000000000000,0x41dfffffffc00000,
; expect:  0xc1dfcfc039c00000
v_cvt_f64_u32 v[14:15], v0
; expect:  v[14:15]=0.0,7.0,0x41efffffff000000,0x4170000010000000,0x4170000030000000,0x41e0000000000000,
; expect:  0x41dfffffffc00000,0x41e0181fe3200000
v_cvt_f32_ubyte0 v16, v0
; expect:  v16=0.0,7.0,248.0,1.0,3.0,0.0,255.0,25.0
v_cvt_f32_ubyte1 v17, v0
; expect:  v17=0.0,0.0,255.0,0.0,0.0,0.0,255.0,255.0
v_cvt_f32_ubyte2 v18, v0
; expect:  v18=0.0,0.0,255.0,0.0,0.0,0.0,255.0,192.0
v_cvt_f32_ubyte3 v19, v0
; expect:  v19=0.0,0.0,255.0,1.0,1.0,128.0,127.0,128.0
v_cvt_off_f32_i4 v20, v0
; expect:  v20=0.0,0.4375,-0.5,0.0625,0.1875,0.0,-0.0625,-0.4375

; case:    16-bit integers to f16, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12340000,0x12340007,0x1234fff8,0x12340801,0x12340803,0x12348000,0x12347fff,0x1234ffef
v_cvt_f16_i16 v10, v0
; expect:  v10=0xcdcd0000,0xcdcd4700,0xcdcdc800,0xcdcd6800,0xcdcd6802,0xcdcdf800,0xcdcd7800,0xcdcdcc40
v_cvt_f16_u16 v11, v0
; expect:  v11=0xcdcd0000,0xcdcd4700,0xcdcd7c00,0xcdcd6800,0xcdcd6802,0xcdcd7800,0xcdcd7800,0xcdcd7bff

; case:    16-bit integers to f16, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12340000,0x12340007,0x1234fff8,0x12340801,0x12340803,0x12348000,0x12347fff,0x1234ffef
v_cvt_f16_i16 v10.l, v0.l
; expect:  v10=0xcdcd0000,0xcdcd4700,0xcdcdc800,0xcdcd6800,0xcdcd6802,0xcdcdf800,0xcdcd7800,0xcdcdcc40
v_cvt_f16_u16 v11.l, v0.l
; expect:  v11=0xcdcd0000,0xcdcd4700,0xcdcd7c00,0xcdcd6800,0xcdcd6802,0xcdcd7800,0xcdcd7800,0xcdcd7bff

; case:    from f16, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12344180,0x1234c180,0x12343400,0x1234ba00,0x12347bff,0x1234fc00,0x12347e01,0x12340201
; given:   v1=0x12343c00,0x1234bc00,0x12343a00,0x12348000,0x12343000,0x12344000,0x1234c000,0x12343600
v_cvt_i16_f16 v10, v0
; expect:  v10=0xcdcd0002,0xcdcdfffe,0xcdcd0000,0xcdcd0000,0xcdcd7fff,0xcdcd8000,0xcdcd0000,0xcdcd0000
v_cvt_u16_f16 v11, v0
; expect:  v11=0xcdcd0002,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcdffe0,0xcdcd0000,0xcdcd0000,0xcdcd0000
v_cvt_f32_f16 v12, v0
; expect:  v12=2.75,-2.75,0.25,-0.75,65504.0,0xff800000,0x7fc02000,0x38004000
v_cvt_norm_i16_f16 v13, v0
; expect:  v13=0xcdcd7fff,0xcdcd8001,0xcdcd2000,0xcdcda001,0xcdcd7fff,0xcdcd8001,0xcdcd0000,0xcdcd0001
v_cvt_norm_u16_f16 v14, v0
; expect:  v14=0xcdcdffff,0xcdcd0000,0xcdcd4000,0xcdcd0000,0xcdcdffff,0xcdcd0000,0xcdcd0000,0xcdcd0002
v_cvt_pknorm_i16_f16 v15, v0, v1
; expect:  v15=0x7fff7fff,0x80018001,0x5fff2000,0xa001,0x10007fff,0x7fff8001,0x80010000,0x30000001
v_cvt_pknorm_u16_f16 v16, v0, v1
; expect:  v16=-1,0,0xbfff4000,0,0x2000ffff,0xffff0000,0,0x60000002
v_pack_b32_f16 v17, v0, v1
; expect:  v17=0x3c004180,0xbc00c180,0x3a003400,0x8000ba00,0x30007bff,0x4000fc00,0xc0007e01,0x36000201

; case:    from f16, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12344180,0x1234c180,0x12343400,0x1234ba00,0x12347bff,0x1234fc00,0x12347e01,0x12340201
; given:   v1=0x12343c00,0x1234bc00,0x12343a00,0x12348000,0x12343000,0x12344000,0x1234c000,0x12343600
v_cvt_i16_f16 v10.l, v0.l
; expect:  v10=0xcdcd0002,0xcdcdfffe,0xcdcd0000,0xcdcd0000,0xcdcd7fff,0xcdcd8000,0xcdcd0000,0xcdcd0000
v_cvt_u16_f16 v11.l, v0.l
; expect:  v11=0xcdcd0002,0xcdcd0000,0xcdcd0000,0xcdcd0000,0xcdcdffe0,0xcdcd0000,0xcdcd0000,0xcdcd0000
v_cvt_f32_f16 v12, v0.l
; expect:  v12=2.75,-2.75,0.25,-0.75,65504.0,0xff800000,0x7fc02000,0x38004000
v_cvt_norm_i16_f16 v13.l, v0.l
; expect:  v13=0xcdcd7fff,0xcdcd8001,0xcdcd2000,0xcdcda001,0xcdcd7fff,0xcdcd8001,0xcdcd0000,0xcdcd0001
v_cvt_norm_u16_f16 v14.l, v0.l
; expect:  v14=0xcdcdffff,0xcdcd0000,0xcdcd4000,0xcdcd0000,0xcdcdffff,0xcdcd0000,0xcdcd0000,0xcdcd0002
v_cvt_pknorm_i16_f16 v15, v0.l, v1.l
; expect:  v15=0x7fff7fff,0x80018001,0x5fff2000,0xa001,0x10007fff,0x7fff8001,0x80010000,0x30000001
v_cvt_pknorm_u16_f16 v16, v0.l, v1.l
; expect:  v16=-1,0,0xbfff4000,0,0x2000ffff,0xffff0000,0,0x60000002
v_pack_b32_f16 v17, v0.l, v1.l
; expect:  v17=0x3c004180,0xbc00c180,0x3a003400,0x8000ba00,0x30007bff,0x4000fc00,0xc0007e01,0x36000201

; case:    from f32 to other floats, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=-1.5,0x3f801000,0x3f803000,65520.0,0x33000001,0x400001,0xff800000,0x7fc02000
; given:   v1=0x3f803fff,0xce6e6b28,2.0,0x387fffff,-0.0,0x7f800000,0.25,-3.0
v_cvt_f16_f32 v10, v0
; expect:  v10=0xcdcdbe00,0xcdcd3c00,0xcdcd3c02,0xcdcd7c00,0xcdcd0001,0xcdcd0000,0xcdcdfc00,0xcdcd7e01

; case:    from f32 to other floats, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-1.5,0x3f801000,0x3f803000,65520.0,0x33000001,0x400001,0xff800000,0x7fc02000
; given:   v1=0x3f803fff,0xce6e6b28,2.0,0x387fffff,-0.0,0x7f800000,0.25,-3.0
v_cvt_f16_f32 v10.l, v0
; expect:  v10=0xcdcdbe00,0xcdcd3c00,0xcdcd3c02,0xcdcd7c00,0xcdcd0001,0xcdcd0000,0xcdcdfc00,0xcdcd7e01

; case:    from f32 to other floats, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-1.5,0x3f801000,0x3f803000,65520.0,0x33000001,0x400001,0xff800000,0x7fc02000
; given:   v1=0x3f803fff,0xce6e6b28,2.0,0x387fffff,-0.0,0x7f800000,0.25,-3.0
v_cvt_f64_f32 v[11:12], v0
; expect:  v[11:12]=-1.5,0x3ff0020000000000,0x3ff0060000000000,65520.0,0x3e60000020000000,0x3800000040000000,
; expect:  0xfff0000000000000,0x7ff8040000000000
v_cvt_pkrtz_f16_f32 v13, v0, v1
; expect:  v13=0x3c01be00,0xfbff3c00,0x40003c01,0x3ff7bff,0x80000000,0x7c000000,0x3400fc00,0xc2007e01

; case:    f64 to f32
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-1.5,0x3ff0000010000000,0x3ff0000010000001,0x3ff0000030000000,0x48078287f49c4a1d,0x37a16c262777579c,
; given:   0x8000000000000001,0x7ff8000020000000
v_cvt_f32_f64 v10, v[0:1]
; expect:  v10=-1.5,1.0,0x3f800001,0x3f800002,0x7f800000,0x116c2,-0.0,0x7fc00001

; case:    f32 pairs to packed integers, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0.25,-0.75,1.0,-1.0,7.0,-40000.0,70000.0,0x7fc00001
; given:   v1=-3.0,0.125,300.25,0.0,-0.25,40000.0,0x7f800000,0.75
v_cvt_pknorm_i16_f32 v10, v0, v1
; expect:  v10=0x80012000,0x1000a001,0x7fff7fff,0x8001,0xe0007fff,0x7fff8001,0x7fff7fff,0x5fff0000
v_cvt_pknorm_u16_f32 v11, v0, v1
; expect:  v11=0x4000,0x20000000,-1,0,0xffff,0xffff0000,-1,0xbfff0000

; case:    f32 pairs to packed integers, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0.25,-0.75,1.0,-1.0,7.0,-40000.0,70000.0,0x7fc00001
; given:   v1=-3.0,0.125,300.25,0.0,-0.25,40000.0,0x7f800000,0.75
v_cvt_pk_i16_f32 v12, v0, v1
; expect:  v12=0xfffd0000,0,0x12c0001,0xffff,7,0x7fff8000,0x7fff7fff,0
v_cvt_pk_u16_f32 v13, v0, v1
; expect:  v13=0,0,0x12c0001,0,7,0x9c400000,-1,0

; case:    an f32 saturates into one byte
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.12
; given:   v0=18.0,300.0,-5.0,200.25 v1=0,1,2,7 v2=0xaabbccdd
v_cvt_pk_u8_f32 v10, v0, v1, v2
; expect:  v10=0xaabbcc12,0xaabbffdd,0xaa00ccdd,0xc8bbccdd

; case:    fp8 to f32
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 7.5 and 16.8
; given:   v0=0x7e01b938,0x8008fe44
v_cvt_f32_fp8 v10, v0
; expect:  v10=1.0,3.0
v_cvt_f32_fp8_e64 v11, v0 byte_sel:1
; expect:  v11=-1.125,-448.0
v_cvt_f32_fp8_e64 v12, v0 byte_sel:2
; expect:  v12=0x3b000000,0.015625
v_cvt_f32_fp8_e64 v13, v0 byte_sel:3
; expect:  v13=448.0,-0.0
v_cvt_pk_f32_fp8 v[14:15], v0.l
; expect:  v14=1.0,3.0 v15=-1.125,-448.0
v_cvt_pk_f32_fp8 v[16:17], v0.h
; expect:  v16=0x3b000000,0.015625 v17=448.0,-0.0

; case:    f32 to fp8 rounds to nearest even, into either half
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 7.6.2 and 16.12
; given:   mode=0x3ff v0=1.0625,1.1875,-3.0,0x3b400000 v1=448.0,-0.0,0x3a800000,1.09375
v_cvt_pk_fp8_f32 v10.l, v0, v1
; expect:  v10=0xcdcd7e38,0xcdcd803a,0xcdcd00c4,0xcdcd3902
v_cvt_pk_fp8_f32 v11.h, v0, v1 op_sel:[0,0,1]
; expect:  v11=0x7e38cdcd,0x803acdcd,0xc4cdcd,0x3902cdcd

; case:    stochastic rounding to fp8 adds the random bits and truncates
; targets: gfx1200
; source:  RDNA4 manual 7.6.1; the value is a quarter of a step above 1
; given:   v0=1.03125 v1=0,0xbf000000,0xc0000000,0xffffffff
v_cvt_sr_fp8_f32 v10, v0, v1
; expect:  v10=0xcdcdcd38,0xcdcdcd38,0xcdcdcd39,0xcdcdcd39
v_cvt_sr_fp8_f32 v11, v0, v1 byte_sel:2
; expect:  v11=0xcd38cdcd,0xcd38cdcd,0xcd39cdcd,0xcd39cdcd

; case:    bf8 to f32
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 7.5 and 16.8
; given:   v0=0x7b01bd3c,0x8004fc42
v_cvt_f32_bf8 v10, v0
; expect:  v10=1.0,3.0
v_cvt_f32_bf8_e64 v11, v0 byte_sel:1
; expect:  v11=-1.25,0xff800000
v_cvt_f32_bf8_e64 v12, v0 byte_sel:2
; expect:  v12=0x37800000,0x38800000
v_cvt_f32_bf8_e64 v13, v0 byte_sel:3
; expect:  v13=57344.0,-0.0
v_cvt_pk_f32_bf8 v[14:15], v0.l
; expect:  v14=1.0,3.0 v15=-1.25,0xff800000
v_cvt_pk_f32_bf8 v[16:17], v0.h
; expect:  v16=0x37800000,0x38800000 v17=57344.0,-0.0

; case:    f32 to bf8 rounds to nearest even, into either half
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 7.6.2 and 16.12
; given:   mode=0x3ff v0=1.125,1.375,-3.0,0x37c00000 v1=448.0,-0.0,0x37000000,1.1875
v_cvt_pk_bf8_f32 v10.l, v0, v1
; expect:  v10=0xcdcd5f3c,0xcdcd803e,0xcdcd00c2,0xcdcd3d02
v_cvt_pk_bf8_f32 v11.h, v0, v1 op_sel:[0,0,1]
; expect:  v11=0x5f3ccdcd,0x803ecdcd,0xc2cdcd,0x3d02cdcd

; case:    stochastic rounding to bf8 adds the random bits and truncates
; targets: gfx1200
; source:  RDNA4 manual 7.6.1; the value is a quarter of a step above 1
; given:   v0=1.0625 v1=0,0xbf000000,0xc0000000,0xffffffff
v_cvt_sr_bf8_f32 v10, v0, v1
; expect:  v10=0xcdcdcd3c,0xcdcdcd3c,0xcdcdcd3d,0xcdcdcd3d
v_cvt_sr_bf8_f32 v11, v0, v1 byte_sel:2
; expect:  v11=0xcd3ccdcd,0xcd3ccdcd,0xcd3dcdcd,0xcd3dcdcd

; case:    FP16_OVFL saturates conversions to fp8 and bf8, infinities too
; targets: gfx1250
; source:  CDNA5 manual 7.6.2
; given:   v0=1000000.0,0x7f800000 v1=-1000000.0,0xff800000
v_cvt_pk_fp8_f32 v10.l, v0, v1
; expect:  v10=0xcdcdff7f
v_cvt_pk_bf8_f32 v11.l, v0, v1
; expect:  v11=0xcdcdfc7c
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 23, 1), 1
; expect:  mode=0x8003f0
v_cvt_pk_fp8_f32 v12.l, v0, v1
; expect:  v12=0xcdcdfe7e
v_cvt_pk_bf8_f32 v13.l, v0, v1
; expect:  v13=0xcdcdfb7b

; case:    but gfx12 does not saturate an infinity
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201; the RDNA4 manual's 7.6.2 saturates it
; given:   mode=0x8003f0 v0=1000000.0,0x7f800000 v1=-1000000.0,0xff800000
v_cvt_pk_fp8_f32 v10.l, v0, v1
v_cvt_pk_bf8_f32 v11.l, v0, v1
; expect:  v10=0xcdcdfe7e,0xcdcdff7f v11=0xcdcdfb7b,0xcdcdfc7c
v_cvt_sr_fp8_f32 v12, v0, -1
v_cvt_sr_bf8_f32 v13, v1, -1
; expect:  v12=0xcdcdcd7e,0xcdcdcd7f v13=0xcdcdcdfb,0xcdcdcdfc

; case:    on gfx12 each NaN converts to the negative one, to and from fp8 and bf8
; targets: gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   v0=0x7fc00000,0xff800001 v1=0x7d7f,0xfeff
v_cvt_pk_fp8_f32 v10.l, v0, 1.0
v_cvt_pk_bf8_f32 v11.l, v0, 1.0
; expect:  v10=0xcdcd38ff v11=0xcdcd3cfe
v_cvt_sr_fp8_f32 v12, v0, -1
v_cvt_sr_bf8_f32 v13, v0, -1
; expect:  v12=0xcdcdcdff v13=0xcdcdcdfe
v_cvt_f32_fp8 v14, v1
v_cvt_f32_bf8 v15, v1
v_cvt_pk_f32_bf8 v[16:17], v1.l
; expect:  v14=0xffc00000 v15=0xffc00000 v16=0xffc00000 v17=0xffc00000

; case:    on gfx12 the random bits span one step of a denormal result too
; targets: gfx1200
; source:  rocjitsu's conversions, which follow gfx1201. Each value is a quarter of a step: 2^-11 for fp8, and -2^-18 for bf8
; given:   v0=0x3a000000 v1=0xb6800000 v2=0,0xbfffffff,0xc0000000,0xffffffff
v_cvt_sr_fp8_f32 v10, v0, v2
v_cvt_sr_bf8_f32 v11, v1, v2
; expect:  v10=0xcdcdcd00,0xcdcdcd00,0xcdcdcd01,0xcdcdcd01 v11=0xcdcdcd80,0xcdcdcd80,0xcdcdcd81,0xcdcdcd81

; case:    the floor and nearest conversions saturate a NaN by its sign
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1201; the manuals say 0
; given:   v0=0x7fc00000,0xffc00000,0x7f800001,0xff800001
v_cvt_flr_i32_f32 v10, v0
v_cvt_rpi_i32_f32 v11, v0
v_cvt_i32_f32 v12, v0
; expect:  v10=0x7fffffff,0x80000000 v11=0x7fffffff,0x80000000 v12=0

; case:    the conversion into one byte rounds as MODE says
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  rocjitsu's conversions, which follow gfx1201; it does not say that this one was measured
; given:   v0=1.5,2.5,2.25,-0.75
v_cvt_pk_u8_f32 v10, v0, 0, 0
s_round_mode 1
v_cvt_pk_u8_f32 v11, v0, 0, 0
s_round_mode 2
v_cvt_pk_u8_f32 v12, v0, 0, 0
s_round_mode 3
v_cvt_pk_u8_f32 v13, v0, 0, 0
; expect:  mode=0x3f3 v10=2,2,2,0 v11=2,3,3,0 v12=1,2,2,0 v13=1,2,2,0

; case:    packing two halves quiets their NaNs
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1201
; given:   v0=0x7c01,0x7c00,0xffff,1 v1=0x3c00,0xfd00,0xfc00,0x7dff
.if .amdgcn.gfx_generation_number < 11
v_pack_b32_f16 v10, v0, v1
s_denorm_mode 3
v_pack_b32_f16 v11, v0, v1
.else
v_pack_b32_f16 v10, v0.l, v1.l
s_denorm_mode 3
v_pack_b32_f16 v11, v0.l, v1.l
.endif
; expect:  mode=0x330 v10=0x3c007e01,0xff007c00,0xfc00ffff,0x7fff0001 v11=0x3c007e01,0xff007c00,0xfc00ffff,0x7fff0000
