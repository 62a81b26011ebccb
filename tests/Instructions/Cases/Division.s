; The division helpers one by one. FloatSweepTests.cpp runs them together.

; case:    f32 scaling looks at exponent fields
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1100 and gfx1201, where the manuals' pseudocode differs; by lane: ordinary, huge
; source:  quotient, denormal divisor, huge divisor, that with a tiny quotient, tiny quotient, tiny numerator, zero
; source:  divisor
; given:   v0=1.5,0x26c00000,0x400000,0x7ec00000,0x7ec00000,0x58c00000,0xcc00000,0.0
; given:   v1=3.0,0x56c00000,0x1400000,0x7e400000,1.5,0x28c00000,0xc400000,0x1c00000
v_div_scale_f32 v10, s10, v0, v0, v1
; expect:  v10=1.5,24576.0,0x20000000,0x5ec00000,0x5ec00000,0x58c00000,0x2cc00000,0xffc00000 s10=0x32323232
v_div_scale_f32 v11, s11, v1, v0, v1
; expect:  v11=3.0,0x56c00000,0x21400000,0x5e400000,1.5,393216.0,0x2c400000,0xffc00000 s11=0x32323232

; case:    f32 fmas scales up or down by the size of its addend, and rounds once
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1100 and gfx1201, where the manuals' pseudocode differs
; given:   v0=3.0,3.0,3.0,0x10
; given:   v1=0.5,0.5,0.5,1.0
; given:   v2=2.0,2.0,1.5,0x15a00000
; given:   v3=0,1,1,1 vcc=0xeeeeeeee
v_div_fmas_f32 v10, v0, v1, v2
; expect:  v10=3.5,0x60600000,0x20400000,3

; case:    f64 scaling looks at exponent fields
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1100 and gfx1201, where the manuals' pseudocode differs; by lane: ordinary, huge
; source:  quotient, denormal divisor, huge divisor, that with a tiny quotient, tiny quotient, tiny numerator, zero
; source:  divisor
; given:   v[0:1]=1.5,0x3cd8000000000000,0x8000000000000,0x7fd8000000000000,0x7fd8000000000000,0x4318000000000000,
; given:   0x368000000000000,0.0
; given:   v[2:3]=3.0,0x6cd8000000000000,0x28000000000000,0x7fc8000000000000,1.5,0x1318000000000000,0x358000000000000,
; given:   0x38000000000000
v_div_scale_f64 v[10:11], s10, v[0:1], v[0:1], v[2:3]
; expect:  v[10:11]=1.5,0x44d8000000000000,0x800000000000000,0x77d8000000000000,0x77d8000000000000,0x4318000000000000,
; expect:  0xb68000000000000,0xfff8000000000000 s10=0x32323232
v_div_scale_f64 v[12:13], s11, v[2:3], v[0:1], v[2:3]
; expect:  v[12:13]=3.0,0x6cd8000000000000,0x828000000000000,0x77c8000000000000,1.5,0x1b18000000000000,
; expect:  0xb58000000000000,0xfff8000000000000 s11=0x32323232

; case:    f64 fmas scales up or down by the size of its addend, and rounds once
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1100 and gfx1201, where the manuals' pseudocode differs
; given:   v[0:1]=3.0,3.0,3.0,0x110000000000000
; given:   v[2:3]=0.5,0.5,0.5,1.0
; given:   v[4:5]=2.0,2.0,1.5,0x4e4000000000000
; given:   v6=0,1,1,1 vcc=0xeeeeeeee
v_div_fmas_f64 v[10:11], v[0:1], v[2:3], v[4:5]
; expect:  v[10:11]=3.5,0x480c000000000000,0x3808000000000000,3

; case:    f16 fixup sets the sign and the special cases, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030 gfx1030/64
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x12343e00,0x1234be00,0x12343c00,0x12343c00,0x12343c00,0x12343c00,0x12343c00,0x12343c00
; given:   v1=0x1234c000,0x1234c000,0x12347c01,0x12347c01,0x12340000,0x12347c00,0x12348000,0x12347c00
; given:   v2=0x12344200,0x1234c200,0x12347c02,0x12344200,0x12348000,0x1234fc00,0x12344200,0x1234c200
v_div_fixup_f16 v10, v0, v1, v2
; expect:  v10=0xcdcdbe00,0xcdcd3e00,0xcdcd7e02,0xcdcd7e01,0xcdcdfe00,0xcdcdfe00,0xcdcdfc00,0xcdcd8000

; case:    f16 fixup sets the sign and the special cases, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x12343e00,0x1234be00,0x12343c00,0x12343c00,0x12343c00,0x12343c00,0x12343c00,0x12343c00
; given:   v1=0x1234c000,0x1234c000,0x12347c01,0x12347c01,0x12340000,0x12347c00,0x12348000,0x12347c00
; given:   v2=0x12344200,0x1234c200,0x12347c02,0x12344200,0x12348000,0x1234fc00,0x12344200,0x1234c200
v_div_fixup_f16 v10.l, v0.l, v1.l, v2.l
; expect:  v10=0xcdcdbe00,0xcdcd3e00,0xcdcd7e02,0xcdcd7e01,0xcdcdfe00,0xcdcdfe00,0xcdcdfc00,0xcdcd8000

; case:    f32 fixup sets the sign and the special cases
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=1.5,-1.5,1.0,1.0,1.0,1.0,1.0,1.0
; given:   v1=-2.0,-2.0,0x7f800001,0x7f800001,0.0,0x7f800000,-0.0,0x7f800000
; given:   v2=3.0,-3.0,0x7f800002,3.0,-0.0,0xff800000,3.0,-3.0
v_div_fixup_f32 v10, v0, v1, v2
; expect:  v10=-1.5,1.5,0x7fc00002,0x7fc00001,0xffc00000,0xffc00000,0xff800000,-0.0

; case:    f64 fixup sets the sign and the special cases
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=1.5,-1.5,1.0,1.0,1.0,1.0,1.0,1.0
; given:   v[2:3]=-2.0,-2.0,0x7ff0000000000001,0x7ff0000000000001,0.0,0x7ff0000000000000,-0.0,0x7ff0000000000000
; given:   v[4:5]=3.0,-3.0,0x7ff0000000000002,3.0,-0.0,0xfff0000000000000,3.0,-3.0
v_div_fixup_f64 v[10:11], v[0:1], v[2:3], v[4:5]
; expect:  v[10:11]=-1.5,1.5,0x7ff8000000000002,0x7ff8000000000001,0xfff8000000000000,0xfff8000000000000,
; expect:  0xfff0000000000000,-0.0

; case:    fixup overflows a quotient that is not finite, and underflows a hopeless one
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by rocjitsu on gfx1100 and gfx1201, where the manuals' pseudocode differs
; given:   v0=0x7fc00000,1.0 v1=0x00800000,0x7f000000 v2=0xff000000,0x80800000
v_div_fixup_f32 v10, v0, v1, v2
; expect:  v10=0xff800000,0x80000000

; case:    fixup flushes only the original operands, and fmas only its result
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035
; given:   mode=0x3c0 vcc=0 v0=0x00400000 v1=1.0 v2=0x7e800000 v3=0x00800000
v_div_fixup_f32 v10, v0, v1, v1
; expect:  v10=0x00400000
v_div_fixup_f32 v11, v1, v0, v1
; expect:  v11=0x7f800000
v_div_fixup_f32 v12, v1, v1, v0
; expect:  v12=0
v_div_fmas_f32 v13, v0, v2, 0
; expect:  v13=0.5
v_div_fmas_f32 v14, v3, 0.5, 0
; expect:  v14=0

; case:    scaling never quiets
; targets: gfx1030
; source:  measured by AnyPS5 on gfx1035
; given:   v0=0x7f800001 v1=0x7e000000
v_div_scale_f32 v10, s10, v0, v1, v0
; expect:  v10=0x7f800001 s10=0
