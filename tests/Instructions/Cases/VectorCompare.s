; Vector compares, over a partial EXEC: inactive lanes give 0, and v_cmpx writes only EXEC.

; case:    f16 compares, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x1234c000,0x12343e00,0x12340000,0x12347e01,0x12343e00,0x12347c00,0x12340201,0x1234bc00
; given:   v1=0x12343e00,0x1234c000,0x12348000,0x12343e00,0x12347c02,0x12347c00,0x12340000,0x1234bc01 exec=0xffff3cff
v_cmp_f_f16 s10, v0, v1
; expect:  s10=0
v_cmp_lt_f16 s11, v0, v1
; expect:  s11=0x1010001
v_cmp_eq_f16 s12, v0, v1
; expect:  s12=0x24242424
v_cmp_le_f16 s13, v0, v1
; expect:  s13=0x25252425
v_cmp_gt_f16 s14, v0, v1
; expect:  s14=0xc2c200c2
v_cmp_lg_f16 s15, v0, v1
; expect:  s15=0xc3c300c3
v_cmp_ge_f16 s16, v0, v1
; expect:  s16=0xe6e624e6
v_cmp_o_f16 s17, v0, v1
; expect:  s17=0xe7e724e7
v_cmp_nlt_f16 s18, v0, v1
; expect:  s18=0xfefe3cfe
v_cmp_neq_f16 s19, v0, v1
; expect:  s19=0xdbdb18db
v_cmp_nle_f16 s20, v0, v1
; expect:  s20=0xdada18da
v_cmp_ngt_f16 s21, v0, v1
; expect:  s21=0x3d3d3c3d
v_cmp_nlg_f16 s22, v0, v1
; expect:  s22=0x3c3c3c3c
v_cmp_nge_f16 s23, v0, v1
; expect:  s23=0x19191819
v_cmp_u_f16 s24, v0, v1
; expect:  s24=0x18181818
v_cmp_tru_f16 s25, v0, v1
; expect:  s25=0xffff3cff

; case:    f16 compares, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=0x1234c000,0x12343e00,0x12340000,0x12347e01,0x12343e00,0x12347c00,0x12340201,0x1234bc00
; given:   v1=0x12343e00,0x1234c000,0x12348000,0x12343e00,0x12347c02,0x12347c00,0x12340000,0x1234bc01 exec=0xffff3cff
v_cmp_f_f16 s10, v0.l, v1.l
; expect:  s10=0
v_cmp_tru_f16 s25, v0.l, v1.l
; expect:  s25=0xffff3cff

; case:    f16 compares, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x1234c000,0x12343e00,0x12340000,0x12347e01,0x12343e00,0x12347c00,0x12340201,0x1234bc00
; given:   v1=0x12343e00,0x1234c000,0x12348000,0x12343e00,0x12347c02,0x12347c00,0x12340000,0x1234bc01 exec=0xffff3cff
v_cmp_lt_f16 s11, v0.l, v1.l
; expect:  s11=0x1010001
v_cmp_eq_f16 s12, v0.l, v1.l
; expect:  s12=0x24242424
v_cmp_le_f16 s13, v0.l, v1.l
; expect:  s13=0x25252425
v_cmp_gt_f16 s14, v0.l, v1.l
; expect:  s14=0xc2c200c2
v_cmp_lg_f16 s15, v0.l, v1.l
; expect:  s15=0xc3c300c3
v_cmp_ge_f16 s16, v0.l, v1.l
; expect:  s16=0xe6e624e6
v_cmp_o_f16 s17, v0.l, v1.l
; expect:  s17=0xe7e724e7
v_cmp_nlt_f16 s18, v0.l, v1.l
; expect:  s18=0xfefe3cfe
v_cmp_neq_f16 s19, v0.l, v1.l
; expect:  s19=0xdbdb18db
v_cmp_nle_f16 s20, v0.l, v1.l
; expect:  s20=0xdada18da
v_cmp_ngt_f16 s21, v0.l, v1.l
; expect:  s21=0x3d3d3c3d
v_cmp_nlg_f16 s22, v0.l, v1.l
; expect:  s22=0x3c3c3c3c
v_cmp_nge_f16 s23, v0.l, v1.l
; expect:  s23=0x19191819
v_cmp_u_f16 s24, v0.l, v1.l
; expect:  s24=0x18181818

; case:    f16 compares into EXEC, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x1234c000,0x12343e00,0x12340000,0x12347e01,0x12343e00,0x12347c00,0x12340201,0x1234bc00
; given:   v1=0x12343e00,0x1234c000,0x12348000,0x12343e00,0x12347c02,0x12347c00,0x12340000,0x1234bc01 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_f_f16 v0, v1
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0
v_cmpx_lt_f16 v0, v1
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x1010001
v_cmpx_eq_f16 v0, v1
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x24242424
v_cmpx_le_f16 v0, v1
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0x25252425
v_cmpx_gt_f16 v0, v1
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0xc2c200c2
v_cmpx_lg_f16 v0, v1
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xc3c300c3
v_cmpx_ge_f16 v0, v1
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0xe6e624e6
v_cmpx_o_f16 v0, v1
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xe7e724e7
v_cmpx_nlt_f16 v0, v1
s_mov_b32 s18, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s18=0xfefe3cfe
v_cmpx_neq_f16 v0, v1
s_mov_b32 s19, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s19=0xdbdb18db
v_cmpx_nle_f16 v0, v1
s_mov_b32 s20, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s20=0xdada18da
v_cmpx_ngt_f16 v0, v1
s_mov_b32 s21, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s21=0x3d3d3c3d
v_cmpx_nlg_f16 v0, v1
s_mov_b32 s22, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s22=0x3c3c3c3c
v_cmpx_nge_f16 v0, v1
s_mov_b32 s23, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s23=0x19191819
v_cmpx_u_f16 v0, v1
s_mov_b32 s24, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s24=0x18181818
v_cmpx_tru_f16 v0, v1
s_mov_b32 s25, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s25=0xffff3cff

; case:    f16 compares into EXEC, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=0x1234c000,0x12343e00,0x12340000,0x12347e01,0x12343e00,0x12347c00,0x12340201,0x1234bc00
; given:   v1=0x12343e00,0x1234c000,0x12348000,0x12343e00,0x12347c02,0x12347c00,0x12340000,0x1234bc01 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_f_f16 v0.l, v1.l
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0
v_cmpx_tru_f16 v0.l, v1.l
s_mov_b32 s25, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s25=0xffff3cff

; case:    f16 compares into EXEC, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x1234c000,0x12343e00,0x12340000,0x12347e01,0x12343e00,0x12347c00,0x12340201,0x1234bc00
; given:   v1=0x12343e00,0x1234c000,0x12348000,0x12343e00,0x12347c02,0x12347c00,0x12340000,0x1234bc01 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_lt_f16 v0.l, v1.l
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x1010001
v_cmpx_eq_f16 v0.l, v1.l
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x24242424
v_cmpx_le_f16 v0.l, v1.l
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0x25252425
v_cmpx_gt_f16 v0.l, v1.l
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0xc2c200c2
v_cmpx_lg_f16 v0.l, v1.l
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xc3c300c3
v_cmpx_ge_f16 v0.l, v1.l
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0xe6e624e6
v_cmpx_o_f16 v0.l, v1.l
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xe7e724e7
v_cmpx_nlt_f16 v0.l, v1.l
s_mov_b32 s18, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s18=0xfefe3cfe
v_cmpx_neq_f16 v0.l, v1.l
s_mov_b32 s19, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s19=0xdbdb18db
v_cmpx_nle_f16 v0.l, v1.l
s_mov_b32 s20, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s20=0xdada18da
v_cmpx_ngt_f16 v0.l, v1.l
s_mov_b32 s21, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s21=0x3d3d3c3d
v_cmpx_nlg_f16 v0.l, v1.l
s_mov_b32 s22, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s22=0x3c3c3c3c
v_cmpx_nge_f16 v0.l, v1.l
s_mov_b32 s23, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s23=0x19191819
v_cmpx_u_f16 v0.l, v1.l
s_mov_b32 s24, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s24=0x18181818

; case:    f16 classes, one in each lane, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA4 manual 16.9
; given:   exec=0x3ff v0[0]=0x7c01,0xfe01,0xfc00,0x8400,0x8201,0x8000,0x0,0x1,0x7bff,0x7c00 v2=0x155
v_cmp_class_f16 s10, v0, 1
; expect:  s10=1
v_cmp_class_f16 s11, v0, 2
; expect:  s11=2
v_cmp_class_f16 s12, v0, 4
; expect:  s12=4
v_cmp_class_f16 s13, v0, 8
; expect:  s13=8
v_cmp_class_f16 s14, v0, 16
; expect:  s14=0x10
v_cmp_class_f16 s15, v0, 32
; expect:  s15=0x20
v_cmp_class_f16 s16, v0, 64
; expect:  s16=0x40
v_cmp_class_f16 s17, v0, 128
; expect:  s17=0x80
v_cmp_class_f16 s18, v0, 256
; expect:  s18=0x100
v_cmp_class_f16 s19, v0, 512
; expect:  s19=0x200
v_cmpx_class_f16 v0, v2
; expect:  exec=0x155

; case:    f16 classes, one in each lane, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 16.9
; given:   exec=0x3ff v0[0]=0x7c01,0xfe01,0xfc00,0x8400,0x8201,0x8000,0x0,0x1,0x7bff,0x7c00 v2=0x155
v_cmp_class_f16 s10, v0.l, 1
; expect:  s10=1
v_cmp_class_f16 s11, v0.l, 2
; expect:  s11=2
v_cmp_class_f16 s12, v0.l, 4
; expect:  s12=4
v_cmp_class_f16 s13, v0.l, 8
; expect:  s13=8
v_cmp_class_f16 s14, v0.l, 16
; expect:  s14=0x10
v_cmp_class_f16 s15, v0.l, 32
; expect:  s15=0x20
v_cmp_class_f16 s16, v0.l, 64
; expect:  s16=0x40
v_cmp_class_f16 s17, v0.l, 128
; expect:  s17=0x80
v_cmp_class_f16 s18, v0.l, 256
; expect:  s18=0x100
v_cmp_class_f16 s19, v0.l, 512
; expect:  s19=0x200
v_cmpx_class_f16 v0.l, v2.l
; expect:  exec=0x155

; case:    f32 compares, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=-2.0,1.5,0.0,0x7fc00001,1.5,0x7f800000,0x400001,-1.0
; given:   v1=1.5,-2.0,-0.0,1.5,0x7f800002,0x7f800000,0.0,0xbf800001 exec=0xffff3cff
v_cmp_f_f32 s10, v0, v1
; expect:  s10=0
v_cmp_tru_f32 s25, v0, v1
; expect:  s25=0xffff3cff

; case:    f32 compares, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-2.0,1.5,0.0,0x7fc00001,1.5,0x7f800000,0x400001,-1.0
; given:   v1=1.5,-2.0,-0.0,1.5,0x7f800002,0x7f800000,0.0,0xbf800001 exec=0xffff3cff
v_cmp_lt_f32 s11, v0, v1
; expect:  s11=0x1010001
v_cmp_eq_f32 s12, v0, v1
; expect:  s12=0x24242424
v_cmp_le_f32 s13, v0, v1
; expect:  s13=0x25252425
v_cmp_gt_f32 s14, v0, v1
; expect:  s14=0xc2c200c2
v_cmp_lg_f32 s15, v0, v1
; expect:  s15=0xc3c300c3
v_cmp_ge_f32 s16, v0, v1
; expect:  s16=0xe6e624e6
v_cmp_o_f32 s17, v0, v1
; expect:  s17=0xe7e724e7
v_cmp_nlt_f32 s18, v0, v1
; expect:  s18=0xfefe3cfe
v_cmp_neq_f32 s19, v0, v1
; expect:  s19=0xdbdb18db
v_cmp_nle_f32 s20, v0, v1
; expect:  s20=0xdada18da
v_cmp_ngt_f32 s21, v0, v1
; expect:  s21=0x3d3d3c3d
v_cmp_nlg_f32 s22, v0, v1
; expect:  s22=0x3c3c3c3c
v_cmp_nge_f32 s23, v0, v1
; expect:  s23=0x19191819
v_cmp_u_f32 s24, v0, v1
; expect:  s24=0x18181818

; case:    f32 compares into EXEC, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=-2.0,1.5,0.0,0x7fc00001,1.5,0x7f800000,0x400001,-1.0
; given:   v1=1.5,-2.0,-0.0,1.5,0x7f800002,0x7f800000,0.0,0xbf800001 s0=0xffff3cff exec=0xffff3cff
v_cmpx_f_f32 v0, v1
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0
v_cmpx_tru_f32 v0, v1
s_mov_b32 s25, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s25=0xffff3cff

; case:    f32 compares into EXEC, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-2.0,1.5,0.0,0x7fc00001,1.5,0x7f800000,0x400001,-1.0
; given:   v1=1.5,-2.0,-0.0,1.5,0x7f800002,0x7f800000,0.0,0xbf800001 s0=0xffff3cff exec=0xffff3cff
v_cmpx_lt_f32 v0, v1
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x1010001
v_cmpx_eq_f32 v0, v1
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x24242424
v_cmpx_le_f32 v0, v1
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0x25252425
v_cmpx_gt_f32 v0, v1
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0xc2c200c2
v_cmpx_lg_f32 v0, v1
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xc3c300c3
v_cmpx_ge_f32 v0, v1
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0xe6e624e6
v_cmpx_o_f32 v0, v1
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xe7e724e7
v_cmpx_nlt_f32 v0, v1
s_mov_b32 s18, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s18=0xfefe3cfe
v_cmpx_neq_f32 v0, v1
s_mov_b32 s19, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s19=0xdbdb18db
v_cmpx_nle_f32 v0, v1
s_mov_b32 s20, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s20=0xdada18da
v_cmpx_ngt_f32 v0, v1
s_mov_b32 s21, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s21=0x3d3d3c3d
v_cmpx_nlg_f32 v0, v1
s_mov_b32 s22, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s22=0x3c3c3c3c
v_cmpx_nge_f32 v0, v1
s_mov_b32 s23, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s23=0x19191819
v_cmpx_u_f32 v0, v1
s_mov_b32 s24, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s24=0x18181818

; case:    f32 classes, one in each lane
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.9
; given:   exec=0x3ff
; given:   v0[0]=0x7f800001,0xffc00001,0xff800000,0x80800000,0x80400001,0x80000000,0x0,0x1,0x7f7fffff,0x7f800000
; given:   v2=0x155
v_cmp_class_f32 s10, v0, 1
; expect:  s10=1
v_cmp_class_f32 s11, v0, 2
; expect:  s11=2
v_cmp_class_f32 s12, v0, 4
; expect:  s12=4
v_cmp_class_f32 s13, v0, 8
; expect:  s13=8
v_cmp_class_f32 s14, v0, 16
; expect:  s14=0x10
v_cmp_class_f32 s15, v0, 32
; expect:  s15=0x20
v_cmp_class_f32 s16, v0, 64
; expect:  s16=0x40
v_cmp_class_f32 s17, v0, 128
; expect:  s17=0x80
v_cmp_class_f32 s18, v0, 256
; expect:  s18=0x100
v_cmp_class_f32 s19, v0, 512
; expect:  s19=0x200
v_cmpx_class_f32 v0, v2
; expect:  exec=0x155

; case:    f64 compares, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=-2.0,1.5,0.0,0x7ff8000000000001,1.5,0x7ff0000000000000,0x8000000000001,-1.0
; given:   v[2:3]=1.5,-2.0,-0.0,1.5,0x7ff0000000000002,0x7ff0000000000000,0.0,0xbff0000000000001 exec=0xffff3cff
v_cmp_f_f64 s10, v[0:1], v[2:3]
; expect:  s10=0
v_cmp_tru_f64 s25, v[0:1], v[2:3]
; expect:  s25=0xffff3cff

; case:    f64 compares, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-2.0,1.5,0.0,0x7ff8000000000001,1.5,0x7ff0000000000000,0x8000000000001,-1.0
; given:   v[2:3]=1.5,-2.0,-0.0,1.5,0x7ff0000000000002,0x7ff0000000000000,0.0,0xbff0000000000001 exec=0xffff3cff
v_cmp_lt_f64 s11, v[0:1], v[2:3]
; expect:  s11=0x1010001
v_cmp_eq_f64 s12, v[0:1], v[2:3]
; expect:  s12=0x24242424
v_cmp_le_f64 s13, v[0:1], v[2:3]
; expect:  s13=0x25252425
v_cmp_gt_f64 s14, v[0:1], v[2:3]
; expect:  s14=0xc2c200c2
v_cmp_lg_f64 s15, v[0:1], v[2:3]
; expect:  s15=0xc3c300c3
v_cmp_ge_f64 s16, v[0:1], v[2:3]
; expect:  s16=0xe6e624e6
v_cmp_o_f64 s17, v[0:1], v[2:3]
; expect:  s17=0xe7e724e7
v_cmp_nlt_f64 s18, v[0:1], v[2:3]
; expect:  s18=0xfefe3cfe
v_cmp_neq_f64 s19, v[0:1], v[2:3]
; expect:  s19=0xdbdb18db
v_cmp_nle_f64 s20, v[0:1], v[2:3]
; expect:  s20=0xdada18da
v_cmp_ngt_f64 s21, v[0:1], v[2:3]
; expect:  s21=0x3d3d3c3d
v_cmp_nlg_f64 s22, v[0:1], v[2:3]
; expect:  s22=0x3c3c3c3c
v_cmp_nge_f64 s23, v[0:1], v[2:3]
; expect:  s23=0x19191819
v_cmp_u_f64 s24, v[0:1], v[2:3]
; expect:  s24=0x18181818

; case:    f64 compares into EXEC, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=-2.0,1.5,0.0,0x7ff8000000000001,1.5,0x7ff0000000000000,0x8000000000001,-1.0
; given:   v[2:3]=1.5,-2.0,-0.0,1.5,0x7ff0000000000002,0x7ff0000000000000,0.0,0xbff0000000000001 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_f_f64 v[0:1], v[2:3]
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0
v_cmpx_tru_f64 v[0:1], v[2:3]
s_mov_b32 s25, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s25=0xffff3cff

; case:    f64 compares into EXEC, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-2.0,1.5,0.0,0x7ff8000000000001,1.5,0x7ff0000000000000,0x8000000000001,-1.0
; given:   v[2:3]=1.5,-2.0,-0.0,1.5,0x7ff0000000000002,0x7ff0000000000000,0.0,0xbff0000000000001 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_lt_f64 v[0:1], v[2:3]
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x1010001
v_cmpx_eq_f64 v[0:1], v[2:3]
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x24242424
v_cmpx_le_f64 v[0:1], v[2:3]
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0x25252425
v_cmpx_gt_f64 v[0:1], v[2:3]
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0xc2c200c2
v_cmpx_lg_f64 v[0:1], v[2:3]
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xc3c300c3
v_cmpx_ge_f64 v[0:1], v[2:3]
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0xe6e624e6
v_cmpx_o_f64 v[0:1], v[2:3]
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xe7e724e7
v_cmpx_nlt_f64 v[0:1], v[2:3]
s_mov_b32 s18, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s18=0xfefe3cfe
v_cmpx_neq_f64 v[0:1], v[2:3]
s_mov_b32 s19, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s19=0xdbdb18db
v_cmpx_nle_f64 v[0:1], v[2:3]
s_mov_b32 s20, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s20=0xdada18da
v_cmpx_ngt_f64 v[0:1], v[2:3]
s_mov_b32 s21, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s21=0x3d3d3c3d
v_cmpx_nlg_f64 v[0:1], v[2:3]
s_mov_b32 s22, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s22=0x3c3c3c3c
v_cmpx_nge_f64 v[0:1], v[2:3]
s_mov_b32 s23, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s23=0x19191819
v_cmpx_u_f64 v[0:1], v[2:3]
s_mov_b32 s24, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s24=0x18181818

; case:    f64 classes, one in each lane
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.9
; given:   exec=0x3ff v[0:1][0]=0x7ff0000000000001,0xfff8000000000001,0xfff0000000000000,0x8010000000000000,
; given:   0x8008000000000001,0x8000000000000000,0x0,0x1,0x7fefffffffffffff,0x7ff0000000000000 v2=0x155
v_cmp_class_f64 s10, v[0:1], 1
; expect:  s10=1
v_cmp_class_f64 s11, v[0:1], 2
; expect:  s11=2
v_cmp_class_f64 s12, v[0:1], 4
; expect:  s12=4
v_cmp_class_f64 s13, v[0:1], 8
; expect:  s13=8
v_cmp_class_f64 s14, v[0:1], 16
; expect:  s14=0x10
v_cmp_class_f64 s15, v[0:1], 32
; expect:  s15=0x20
v_cmp_class_f64 s16, v[0:1], 64
; expect:  s16=0x40
v_cmp_class_f64 s17, v[0:1], 128
; expect:  s17=0x80
v_cmp_class_f64 s18, v[0:1], 256
; expect:  s18=0x100
v_cmp_class_f64 s19, v[0:1], 512
; expect:  s19=0x200
v_cmpx_class_f64 v[0:1], v2
; expect:  exec=0x155

; case:    i16 compares, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 exec=0xffff3cff
v_cmp_eq_i16 s10, v0, v1
; expect:  s10=0x84840484
v_cmp_ne_i16 s11, v0, v1
; expect:  s11=0x7b7b387b
v_cmp_gt_i16 s12, v0, v1
; expect:  s12=0x52521052
v_cmp_ge_i16 s13, v0, v1
; expect:  s13=0xd6d614d6
v_cmp_lt_i16 s14, v0, v1
; expect:  s14=0x29292829
v_cmp_le_i16 s15, v0, v1
; expect:  s15=0xadad2cad

; case:    i16 compares, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 exec=0xffff3cff
v_cmp_eq_i16 s10, v0.l, v1.l
; expect:  s10=0x84840484
v_cmp_ne_i16 s11, v0.l, v1.l
; expect:  s11=0x7b7b387b
v_cmp_gt_i16 s12, v0.l, v1.l
; expect:  s12=0x52521052
v_cmp_ge_i16 s13, v0.l, v1.l
; expect:  s13=0xd6d614d6
v_cmp_lt_i16 s14, v0.l, v1.l
; expect:  s14=0x29292829
v_cmp_le_i16 s15, v0.l, v1.l
; expect:  s15=0xadad2cad

; case:    i16 compares into EXEC, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_eq_i16 v0, v1
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_i16 v0, v1
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_i16 v0, v1
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x52521052
v_cmpx_ge_i16 v0, v1
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xd6d614d6
v_cmpx_lt_i16 v0, v1
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x29292829
v_cmpx_le_i16 v0, v1
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xadad2cad

; case:    i16 compares into EXEC, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_eq_i16 v0.l, v1.l
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_i16 v0.l, v1.l
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_i16 v0.l, v1.l
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x52521052
v_cmpx_ge_i16 v0.l, v1.l
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xd6d614d6
v_cmpx_lt_i16 v0.l, v1.l
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x29292829
v_cmpx_le_i16 v0.l, v1.l
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xadad2cad

; case:    u16 compares, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 exec=0xffff3cff
v_cmp_eq_u16 s10, v0, v1
; expect:  s10=0x84840484
v_cmp_ne_u16 s11, v0, v1
; expect:  s11=0x7b7b387b
v_cmp_gt_u16 s12, v0, v1
; expect:  s12=0x59591859
v_cmp_ge_u16 s13, v0, v1
; expect:  s13=0xdddd1cdd
v_cmp_lt_u16 s14, v0, v1
; expect:  s14=0x22222022
v_cmp_le_u16 s15, v0, v1
; expect:  s15=0xa6a624a6

; case:    u16 compares, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 exec=0xffff3cff
v_cmp_eq_u16 s10, v0.l, v1.l
; expect:  s10=0x84840484
v_cmp_ne_u16 s11, v0.l, v1.l
; expect:  s11=0x7b7b387b
v_cmp_gt_u16 s12, v0.l, v1.l
; expect:  s12=0x59591859
v_cmp_ge_u16 s13, v0.l, v1.l
; expect:  s13=0xdddd1cdd
v_cmp_lt_u16 s14, v0.l, v1.l
; expect:  s14=0x22222022
v_cmp_le_u16 s15, v0.l, v1.l
; expect:  s15=0xa6a624a6

; case:    u16 compares into EXEC, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_eq_u16 v0, v1
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_u16 v0, v1
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_u16 v0, v1
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x59591859
v_cmpx_ge_u16 v0, v1
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xdddd1cdd
v_cmpx_lt_u16 v0, v1
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x22222022
v_cmpx_le_u16 v0, v1
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xa6a624a6

; case:    u16 compares into EXEC, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=0x1234fffe,0x12340003,0x12340003,0x12348000,0x12340100,0x12340101,0x123400ff,0x12340000
; given:   v1=0x12340003,0x1234fffe,0x12340003,0x12347fff,0x123400ff,0x12340201,0x1234007f,0x12340000 s0=0xffff3cff
; given:   exec=0xffff3cff
v_cmpx_eq_u16 v0.l, v1.l
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_u16 v0.l, v1.l
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_u16 v0.l, v1.l
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x59591859
v_cmpx_ge_u16 v0.l, v1.l
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xdddd1cdd
v_cmpx_lt_u16 v0.l, v1.l
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x22222022
v_cmpx_le_u16 v0.l, v1.l
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xa6a624a6

; case:    i32 compares, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 exec=0xffff3cff
v_cmp_eq_i32 s10, v0, v1
; expect:  s10=0x84840484
v_cmp_ne_i32 s11, v0, v1
; expect:  s11=0x7b7b387b
v_cmp_gt_i32 s12, v0, v1
; expect:  s12=0x52521052
v_cmp_ge_i32 s13, v0, v1
; expect:  s13=0xd6d614d6
v_cmp_lt_i32 s14, v0, v1
; expect:  s14=0x29292829
v_cmp_le_i32 s15, v0, v1
; expect:  s15=0xadad2cad

; case:    i32 compares, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 exec=0xffff3cff
v_cmp_f_i32 s16, v0, v1
; expect:  s16=0
v_cmp_t_i32 s17, v0, v1
; expect:  s17=0xffff3cff

; case:    i32 compares into EXEC, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_eq_i32 v0, v1
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_i32 v0, v1
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_i32 v0, v1
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x52521052
v_cmpx_ge_i32 v0, v1
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xd6d614d6
v_cmpx_lt_i32 v0, v1
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x29292829
v_cmpx_le_i32 v0, v1
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xadad2cad

; case:    i32 compares into EXEC, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_f_i32 v0, v1
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0
v_cmpx_t_i32 v0, v1
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xffff3cff

; case:    u32 compares, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 exec=0xffff3cff
v_cmp_eq_u32 s10, v0, v1
; expect:  s10=0x84840484
v_cmp_ne_u32 s11, v0, v1
; expect:  s11=0x7b7b387b
v_cmp_gt_u32 s12, v0, v1
; expect:  s12=0x59591859
v_cmp_ge_u32 s13, v0, v1
; expect:  s13=0xdddd1cdd
v_cmp_lt_u32 s14, v0, v1
; expect:  s14=0x22222022
v_cmp_le_u32 s15, v0, v1
; expect:  s15=0xa6a624a6

; case:    u32 compares, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 exec=0xffff3cff
v_cmp_f_u32 s16, v0, v1
; expect:  s16=0
v_cmp_t_u32 s17, v0, v1
; expect:  s17=0xffff3cff

; case:    u32 compares into EXEC, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_eq_u32 v0, v1
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_u32 v0, v1
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_u32 v0, v1
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x59591859
v_cmpx_ge_u32 v0, v1
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xdddd1cdd
v_cmpx_lt_u32 v0, v1
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x22222022
v_cmpx_le_u32 v0, v1
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xa6a624a6

; case:    u32 compares into EXEC, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v0=-2,3,3,0x80000000,0x10000,0x10001,0xffff,0
; given:   v1=3,-2,3,0x7fffffff,0xffff,0x20001,0x7fff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_f_u32 v0, v1
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0
v_cmpx_t_u32 v0, v1
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xffff3cff

; case:    i64 compares, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 exec=0xffff3cff
v_cmp_eq_i64 s10, v[0:1], v[2:3]
; expect:  s10=0x84840484
v_cmp_ne_i64 s11, v[0:1], v[2:3]
; expect:  s11=0x7b7b387b
v_cmp_gt_i64 s12, v[0:1], v[2:3]
; expect:  s12=0x52521052
v_cmp_ge_i64 s13, v[0:1], v[2:3]
; expect:  s13=0xd6d614d6
v_cmp_lt_i64 s14, v[0:1], v[2:3]
; expect:  s14=0x29292829
v_cmp_le_i64 s15, v[0:1], v[2:3]
; expect:  s15=0xadad2cad

; case:    i64 compares, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 exec=0xffff3cff
v_cmp_f_i64 s16, v[0:1], v[2:3]
; expect:  s16=0
v_cmp_t_i64 s17, v[0:1], v[2:3]
; expect:  s17=0xffff3cff

; case:    i64 compares into EXEC, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_eq_i64 v[0:1], v[2:3]
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_i64 v[0:1], v[2:3]
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_i64 v[0:1], v[2:3]
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x52521052
v_cmpx_ge_i64 v[0:1], v[2:3]
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xd6d614d6
v_cmpx_lt_i64 v[0:1], v[2:3]
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x29292829
v_cmpx_le_i64 v[0:1], v[2:3]
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xadad2cad

; case:    i64 compares into EXEC, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_f_i64 v[0:1], v[2:3]
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0
v_cmpx_t_i64 v[0:1], v[2:3]
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xffff3cff

; case:    u64 compares, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 exec=0xffff3cff
v_cmp_eq_u64 s10, v[0:1], v[2:3]
; expect:  s10=0x84840484
v_cmp_ne_u64 s11, v[0:1], v[2:3]
; expect:  s11=0x7b7b387b
v_cmp_gt_u64 s12, v[0:1], v[2:3]
; expect:  s12=0x59591859
v_cmp_ge_u64 s13, v[0:1], v[2:3]
; expect:  s13=0xdddd1cdd
v_cmp_lt_u64 s14, v[0:1], v[2:3]
; expect:  s14=0x22222022
v_cmp_le_u64 s15, v[0:1], v[2:3]
; expect:  s15=0xa6a624a6

; case:    u64 compares, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 exec=0xffff3cff
v_cmp_f_u64 s16, v[0:1], v[2:3]
; expect:  s16=0
v_cmp_t_u64 s17, v[0:1], v[2:3]
; expect:  s17=0xffff3cff

; case:    u64 compares into EXEC, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_eq_u64 v[0:1], v[2:3]
s_mov_b32 s10, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s10=0x84840484
v_cmpx_ne_u64 v[0:1], v[2:3]
s_mov_b32 s11, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s11=0x7b7b387b
v_cmpx_gt_u64 v[0:1], v[2:3]
s_mov_b32 s12, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s12=0x59591859
v_cmpx_ge_u64 v[0:1], v[2:3]
s_mov_b32 s13, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s13=0xdddd1cdd
v_cmpx_lt_u64 v[0:1], v[2:3]
s_mov_b32 s14, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s14=0x22222022
v_cmpx_le_u64 v[0:1], v[2:3]
s_mov_b32 s15, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s15=0xa6a624a6

; case:    u64 compares into EXEC, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   v[0:1]=-2,3,3,0x8000000000000000,0x100000000,0x100000001,0xffffffff,0
; given:   v[2:3]=3,-2,3,0x7fffffffffffffff,0xffffffff,0x200000001,0x7fffffff,0 s0=0xffff3cff exec=0xffff3cff
v_cmpx_f_u64 v[0:1], v[2:3]
s_mov_b32 s16, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s16=0
v_cmpx_t_u64 v[0:1], v[2:3]
s_mov_b32 s17, exec_lo
s_mov_b32 exec_lo, s0
; expect:  s17=0xffff3cff
