; Scalar floating point, from gfx1150 on. An f16 result zeroes the high half of its register.

; case:    f32 arithmetic
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=1.5 s1=-0.25 s2=0x3f800001 s3=3.0 s4=0x7f800000 s5=0xff800000
s_add_f32 s10, s0, s1
s_add_f32 s11, s2, s3
s_add_f32 s12, s4, s5
; expect:  s10=0x3fa00000,0x40800000,0xffc00000
s_sub_f32 s14, s0, s1
s_sub_f32 s15, s2, s3
s_sub_f32 s16, s4, s5
; expect:  s14=0x3fe00000,0xbfffffff,0x7f800000
s_mul_f32 s18, s0, s1
s_mul_f32 s19, s2, s3
s_mul_f32 s20, s4, s5
; expect:  s18=0xbec00000,0x40400002,0xff800000

; case:    f32 rounding to an integer
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=2.5 s1=-1.5 s2=-0.25
s_ceil_f32 s10, s0
s_ceil_f32 s11, s1
s_ceil_f32 s12, s2
; expect:  s10=0x40400000,0xbf800000,0x80000000
s_floor_f32 s14, s0
s_floor_f32 s15, s1
s_floor_f32 s16, s2
; expect:  s14=0x40000000,0xc0000000,0xbf800000
s_trunc_f32 s18, s0
s_trunc_f32 s19, s1
s_trunc_f32 s20, s2
; expect:  s18=0x40000000,0xbf800000,0x80000000
s_rndne_f32 s22, s0
s_rndne_f32 s23, s1
s_rndne_f32 s24, s2
; expect:  s22=0x40000000,0xc0000000,0x80000000

; case:    f32 minimum and maximum, on gfx1150
; targets: gfx1150
; source:  derived from the RDNA3.5 manual, chapter 16
; given:   s0=1.5 s1=-2.0 s2=0.0 s3=-0.0 s4=0x7fc00001 s5=0x7f800002
s_min_f32 s10, s0, s1
s_min_f32 s11, s2, s3
s_min_f32 s12, s4, s0
s_min_f32 s13, s0, s5
; expect:  s10=0xc0000000,0x80000000,0x3fc00000,0x7fc00002
s_max_f32 s14, s0, s1
s_max_f32 s15, s2, s3
s_max_f32 s16, s4, s0
s_max_f32 s17, s0, s5
; expect:  s14=0x3fc00000,0,0x3fc00000,0x7fc00002

; case:    f32 minimum and maximum, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=1.5 s1=-2.0 s2=0.0 s3=-0.0 s4=0x7fc00001 s5=0x7f800002
s_min_num_f32 s18, s0, s1
s_min_num_f32 s19, s2, s3
s_min_num_f32 s20, s4, s0
s_min_num_f32 s21, s0, s5
; expect:  s18=0xc0000000,0x80000000,0x3fc00000,0x3fc00000
s_max_num_f32 s22, s0, s1
s_max_num_f32 s23, s2, s3
s_max_num_f32 s24, s4, s0
s_max_num_f32 s25, s0, s5
; expect:  s22=0x3fc00000,0,0x3fc00000,0x3fc00000
s_minimum_f32 s26, s0, s1
s_minimum_f32 s27, s2, s3
s_minimum_f32 s28, s4, s0
s_minimum_f32 s29, s0, s5
; expect:  s26=0xc0000000,0x80000000,0x7fc00001,0x7fc00002
s_maximum_f32 s30, s0, s1
s_maximum_f32 s31, s2, s3
s_maximum_f32 s32, s4, s0
s_maximum_f32 s33, s0, s5
; expect:  s30=0x3fc00000,0,0x7fc00001,0x7fc00002

; case:    f32 compares
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=-2.0 s1=1.5 s2=0.0 s3=-0.0 s4=0x7fc00001
s_cmp_lt_f32 s0, s1
s_cselect_b32 s10, 1, 0
s_cmp_lt_f32 s1, s0
s_cselect_b32 s11, 1, 0
s_cmp_lt_f32 s2, s3
s_cselect_b32 s12, 1, 0
s_cmp_lt_f32 s4, s1
s_cselect_b32 s13, 1, 0
; expect:  s10=1,0,0,0
s_cmp_eq_f32 s0, s1
s_cselect_b32 s14, 1, 0
s_cmp_eq_f32 s1, s0
s_cselect_b32 s15, 1, 0
s_cmp_eq_f32 s2, s3
s_cselect_b32 s16, 1, 0
s_cmp_eq_f32 s4, s1
s_cselect_b32 s17, 1, 0
; expect:  s14=0,0,1,0
s_cmp_le_f32 s0, s1
s_cselect_b32 s18, 1, 0
s_cmp_le_f32 s1, s0
s_cselect_b32 s19, 1, 0
s_cmp_le_f32 s2, s3
s_cselect_b32 s20, 1, 0
s_cmp_le_f32 s4, s1
s_cselect_b32 s21, 1, 0
; expect:  s18=1,0,1,0
s_cmp_gt_f32 s0, s1
s_cselect_b32 s22, 1, 0
s_cmp_gt_f32 s1, s0
s_cselect_b32 s23, 1, 0
s_cmp_gt_f32 s2, s3
s_cselect_b32 s24, 1, 0
s_cmp_gt_f32 s4, s1
s_cselect_b32 s25, 1, 0
; expect:  s22=0,1,0,0
s_cmp_lg_f32 s0, s1
s_cselect_b32 s26, 1, 0
s_cmp_lg_f32 s1, s0
s_cselect_b32 s27, 1, 0
s_cmp_lg_f32 s2, s3
s_cselect_b32 s28, 1, 0
s_cmp_lg_f32 s4, s1
s_cselect_b32 s29, 1, 0
; expect:  s26=1,1,0,0
s_cmp_ge_f32 s0, s1
s_cselect_b32 s30, 1, 0
s_cmp_ge_f32 s1, s0
s_cselect_b32 s31, 1, 0
s_cmp_ge_f32 s2, s3
s_cselect_b32 s32, 1, 0
s_cmp_ge_f32 s4, s1
s_cselect_b32 s33, 1, 0
; expect:  s30=0,1,1,0
s_cmp_o_f32 s0, s1
s_cselect_b32 s34, 1, 0
s_cmp_o_f32 s1, s0
s_cselect_b32 s35, 1, 0
s_cmp_o_f32 s2, s3
s_cselect_b32 s36, 1, 0
s_cmp_o_f32 s4, s1
s_cselect_b32 s37, 1, 0
; expect:  s34=1,1,1,0
s_cmp_nlt_f32 s0, s1
s_cselect_b32 s38, 1, 0
s_cmp_nlt_f32 s1, s0
s_cselect_b32 s39, 1, 0
s_cmp_nlt_f32 s2, s3
s_cselect_b32 s40, 1, 0
s_cmp_nlt_f32 s4, s1
s_cselect_b32 s41, 1, 0
; expect:  s38=0,1,1,1
s_cmp_neq_f32 s0, s1
s_cselect_b32 s42, 1, 0
s_cmp_neq_f32 s1, s0
s_cselect_b32 s43, 1, 0
s_cmp_neq_f32 s2, s3
s_cselect_b32 s44, 1, 0
s_cmp_neq_f32 s4, s1
s_cselect_b32 s45, 1, 0
; expect:  s42=1,1,0,1
s_cmp_nle_f32 s0, s1
s_cselect_b32 s46, 1, 0
s_cmp_nle_f32 s1, s0
s_cselect_b32 s47, 1, 0
s_cmp_nle_f32 s2, s3
s_cselect_b32 s48, 1, 0
s_cmp_nle_f32 s4, s1
s_cselect_b32 s49, 1, 0
; expect:  s46=0,1,0,1
s_cmp_ngt_f32 s0, s1
s_cselect_b32 s50, 1, 0
s_cmp_ngt_f32 s1, s0
s_cselect_b32 s51, 1, 0
s_cmp_ngt_f32 s2, s3
s_cselect_b32 s52, 1, 0
s_cmp_ngt_f32 s4, s1
s_cselect_b32 s53, 1, 0
; expect:  s50=1,0,1,1
s_cmp_nlg_f32 s0, s1
s_cselect_b32 s54, 1, 0
s_cmp_nlg_f32 s1, s0
s_cselect_b32 s55, 1, 0
s_cmp_nlg_f32 s2, s3
s_cselect_b32 s56, 1, 0
s_cmp_nlg_f32 s4, s1
s_cselect_b32 s57, 1, 0
; expect:  s54=0,0,1,1
s_cmp_nge_f32 s0, s1
s_cselect_b32 s58, 1, 0
s_cmp_nge_f32 s1, s0
s_cselect_b32 s59, 1, 0
s_cmp_nge_f32 s2, s3
s_cselect_b32 s60, 1, 0
s_cmp_nge_f32 s4, s1
s_cselect_b32 s61, 1, 0
; expect:  s58=1,0,0,1
s_cmp_u_f32 s0, s1
s_cselect_b32 s62, 1, 0
s_cmp_u_f32 s1, s0
s_cselect_b32 s63, 1, 0
s_cmp_u_f32 s2, s3
s_cselect_b32 s64, 1, 0
s_cmp_u_f32 s4, s1
s_cselect_b32 s65, 1, 0
; expect:  s62=0,0,0,1 scc=1

; case:    f16 arithmetic
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x3e00 s1=0xb400 s2=0x3c01 s3=0x4200 s4=0x7c00 s5=0xfc00
s_add_f16 s10, s0, s1
s_add_f16 s11, s2, s3
s_add_f16 s12, s4, s5
; expect:  s10=0x3d00,0x4400,0xfe00
s_sub_f16 s14, s0, s1
s_sub_f16 s15, s2, s3
s_sub_f16 s16, s4, s5
; expect:  s14=0x3f00,0xbfff,0x7c00
s_mul_f16 s18, s0, s1
s_mul_f16 s19, s2, s3
s_mul_f16 s20, s4, s5
; expect:  s18=0xb600,0x4202,0xfc00

; case:    f16 rounding to an integer
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x4100 s1=0xbe00 s2=0xb400
s_ceil_f16 s10, s0
s_ceil_f16 s11, s1
s_ceil_f16 s12, s2
; expect:  s10=0x4200,0xbc00,0x8000
s_floor_f16 s14, s0
s_floor_f16 s15, s1
s_floor_f16 s16, s2
; expect:  s14=0x4000,0xc000,0xbc00
s_trunc_f16 s18, s0
s_trunc_f16 s19, s1
s_trunc_f16 s20, s2
; expect:  s18=0x4000,0xbc00,0x8000
s_rndne_f16 s22, s0
s_rndne_f16 s23, s1
s_rndne_f16 s24, s2
; expect:  s22=0x4000,0xc000,0x8000

; case:    f16 minimum and maximum, on gfx1150
; targets: gfx1150
; source:  derived from the RDNA3.5 manual, chapter 16
; given:   s0=0x3e00 s1=0xc000 s2=0 s3=0x8000 s4=0x7e01 s5=0x7c02
s_min_f16 s10, s0, s1
s_min_f16 s11, s2, s3
s_min_f16 s12, s4, s0
s_min_f16 s13, s0, s5
; expect:  s10=0xc000,0x8000,0x3e00,0x7e02
s_max_f16 s14, s0, s1
s_max_f16 s15, s2, s3
s_max_f16 s16, s4, s0
s_max_f16 s17, s0, s5
; expect:  s14=0x3e00,0,0x3e00,0x7e02

; case:    f16 minimum and maximum, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x3e00 s1=0xc000 s2=0 s3=0x8000 s4=0x7e01 s5=0x7c02
s_min_num_f16 s18, s0, s1
s_min_num_f16 s19, s2, s3
s_min_num_f16 s20, s4, s0
s_min_num_f16 s21, s0, s5
; expect:  s18=0xc000,0x8000,0x3e00,0x3e00
s_max_num_f16 s22, s0, s1
s_max_num_f16 s23, s2, s3
s_max_num_f16 s24, s4, s0
s_max_num_f16 s25, s0, s5
; expect:  s22=0x3e00,0,0x3e00,0x3e00
s_minimum_f16 s26, s0, s1
s_minimum_f16 s27, s2, s3
s_minimum_f16 s28, s4, s0
s_minimum_f16 s29, s0, s5
; expect:  s26=0xc000,0x8000,0x7e01,0x7e02
s_maximum_f16 s30, s0, s1
s_maximum_f16 s31, s2, s3
s_maximum_f16 s32, s4, s0
s_maximum_f16 s33, s0, s5
; expect:  s30=0x3e00,0,0x7e01,0x7e02

; case:    f16 compares
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0xc000 s1=0x3e00 s2=0 s3=0x8000 s4=0x7e01
s_cmp_lt_f16 s0, s1
s_cselect_b32 s10, 1, 0
s_cmp_lt_f16 s1, s0
s_cselect_b32 s11, 1, 0
s_cmp_lt_f16 s2, s3
s_cselect_b32 s12, 1, 0
s_cmp_lt_f16 s4, s1
s_cselect_b32 s13, 1, 0
; expect:  s10=1,0,0,0
s_cmp_eq_f16 s0, s1
s_cselect_b32 s14, 1, 0
s_cmp_eq_f16 s1, s0
s_cselect_b32 s15, 1, 0
s_cmp_eq_f16 s2, s3
s_cselect_b32 s16, 1, 0
s_cmp_eq_f16 s4, s1
s_cselect_b32 s17, 1, 0
; expect:  s14=0,0,1,0
s_cmp_le_f16 s0, s1
s_cselect_b32 s18, 1, 0
s_cmp_le_f16 s1, s0
s_cselect_b32 s19, 1, 0
s_cmp_le_f16 s2, s3
s_cselect_b32 s20, 1, 0
s_cmp_le_f16 s4, s1
s_cselect_b32 s21, 1, 0
; expect:  s18=1,0,1,0
s_cmp_gt_f16 s0, s1
s_cselect_b32 s22, 1, 0
s_cmp_gt_f16 s1, s0
s_cselect_b32 s23, 1, 0
s_cmp_gt_f16 s2, s3
s_cselect_b32 s24, 1, 0
s_cmp_gt_f16 s4, s1
s_cselect_b32 s25, 1, 0
; expect:  s22=0,1,0,0
s_cmp_lg_f16 s0, s1
s_cselect_b32 s26, 1, 0
s_cmp_lg_f16 s1, s0
s_cselect_b32 s27, 1, 0
s_cmp_lg_f16 s2, s3
s_cselect_b32 s28, 1, 0
s_cmp_lg_f16 s4, s1
s_cselect_b32 s29, 1, 0
; expect:  s26=1,1,0,0
s_cmp_ge_f16 s0, s1
s_cselect_b32 s30, 1, 0
s_cmp_ge_f16 s1, s0
s_cselect_b32 s31, 1, 0
s_cmp_ge_f16 s2, s3
s_cselect_b32 s32, 1, 0
s_cmp_ge_f16 s4, s1
s_cselect_b32 s33, 1, 0
; expect:  s30=0,1,1,0
s_cmp_o_f16 s0, s1
s_cselect_b32 s34, 1, 0
s_cmp_o_f16 s1, s0
s_cselect_b32 s35, 1, 0
s_cmp_o_f16 s2, s3
s_cselect_b32 s36, 1, 0
s_cmp_o_f16 s4, s1
s_cselect_b32 s37, 1, 0
; expect:  s34=1,1,1,0
s_cmp_nlt_f16 s0, s1
s_cselect_b32 s38, 1, 0
s_cmp_nlt_f16 s1, s0
s_cselect_b32 s39, 1, 0
s_cmp_nlt_f16 s2, s3
s_cselect_b32 s40, 1, 0
s_cmp_nlt_f16 s4, s1
s_cselect_b32 s41, 1, 0
; expect:  s38=0,1,1,1
s_cmp_neq_f16 s0, s1
s_cselect_b32 s42, 1, 0
s_cmp_neq_f16 s1, s0
s_cselect_b32 s43, 1, 0
s_cmp_neq_f16 s2, s3
s_cselect_b32 s44, 1, 0
s_cmp_neq_f16 s4, s1
s_cselect_b32 s45, 1, 0
; expect:  s42=1,1,0,1
s_cmp_nle_f16 s0, s1
s_cselect_b32 s46, 1, 0
s_cmp_nle_f16 s1, s0
s_cselect_b32 s47, 1, 0
s_cmp_nle_f16 s2, s3
s_cselect_b32 s48, 1, 0
s_cmp_nle_f16 s4, s1
s_cselect_b32 s49, 1, 0
; expect:  s46=0,1,0,1
s_cmp_ngt_f16 s0, s1
s_cselect_b32 s50, 1, 0
s_cmp_ngt_f16 s1, s0
s_cselect_b32 s51, 1, 0
s_cmp_ngt_f16 s2, s3
s_cselect_b32 s52, 1, 0
s_cmp_ngt_f16 s4, s1
s_cselect_b32 s53, 1, 0
; expect:  s50=1,0,1,1
s_cmp_nlg_f16 s0, s1
s_cselect_b32 s54, 1, 0
s_cmp_nlg_f16 s1, s0
s_cselect_b32 s55, 1, 0
s_cmp_nlg_f16 s2, s3
s_cselect_b32 s56, 1, 0
s_cmp_nlg_f16 s4, s1
s_cselect_b32 s57, 1, 0
; expect:  s54=0,0,1,1
s_cmp_nge_f16 s0, s1
s_cselect_b32 s58, 1, 0
s_cmp_nge_f16 s1, s0
s_cselect_b32 s59, 1, 0
s_cmp_nge_f16 s2, s3
s_cselect_b32 s60, 1, 0
s_cmp_nge_f16 s4, s1
s_cselect_b32 s61, 1, 0
; expect:  s58=1,0,0,1
s_cmp_u_f16 s0, s1
s_cselect_b32 s62, 1, 0
s_cmp_u_f16 s1, s0
s_cselect_b32 s63, 1, 0
s_cmp_u_f16 s2, s3
s_cselect_b32 s64, 1, 0
s_cmp_u_f16 s4, s1
s_cselect_b32 s65, 1, 0
; expect:  s62=0,0,0,1 scc=1

; case:    conversions from integers round to nearest even
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x1000003 s1=-2
s_cvt_f32_i32 s10, s0
s_cvt_f32_i32 s11, s1
; expect:  s10=0x4b800002,0xc0000000
s_cvt_f32_u32 s12, s0
s_cvt_f32_u32 s13, s1
; expect:  s12=0x4b800002,0x4f800000

; case:    conversions from f32
; targets: gfx1150 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=-2.75 s1=0x3f803fff s2=0x4f32d05e
s_cvt_i32_f32 s10, s0
s_cvt_i32_f32 s11, s2
s_cvt_i32_f32 s12, s1
; expect:  s10=-2,0x7fffffff,1
s_cvt_u32_f32 s14, s0
s_cvt_u32_f32 s15, s2
s_cvt_u32_f32 s16, s1
; expect:  s14=0,0xb2d05e00,1
s_cvt_f16_f32 s18, s0
s_cvt_f16_f32 s19, s2
s_cvt_f16_f32 s20, s1
; expect:  s18=0xc180,0x7c00,0x3c02
s_cvt_pk_rtz_f16_f32 s22, s0, s1
s_cvt_pk_rtz_f16_f32 s23, s2, s0
s_cvt_pk_rtz_f16_f32 s24, s1, s2
; expect:  s22=0x3c01c180,0xc1807bff,0x7bff3c01

; case:    fused forms round once, and conversions pick a half
; targets: gfx1150 gfx1200
; source:  RDNA4 manual 16.1 and 16.3; (1 + 2^-12)^2 - (1 + 2^-11) = 2^-24, and in f16 (1 + 2^-6)^2 - (1 + 2^-5) = 2^-12
; given:   s0=0x3f800800,2.0,3.0,0xc1003c10 s10=0xbf801000,0xbc20
s_fmac_f32 s10, s0, s0
; expect:  s10=0x33800000
s_fmac_f16 s11, s3, s3
; expect:  s11=0x0c00
s_fmaak_f32 s12, s1, s2, 0x41200000
; expect:  s12=16.0
s_fmamk_f32 s13, s1, 0x41200000, s2
; expect:  s13=23.0
s_cvt_f32_f16 s14, s3
; expect:  s14=1.015625
s_cvt_hi_f32_f16 s15, s3
; expect:  s15=-2.5

; case:    scalar floats follow MODE
; targets: gfx1150 gfx1200
; source:  RDNA4 manual 6.8; 1 + 2^-30 rounded up, and a flushed denormal
; given:   mode=0x3c1 s0=1.0,0x30800000,0x00400000,0x7e800000
s_add_f32 s10, s0, s1
; expect:  s10=0x3f800001
s_mul_f32 s11, s2, s3
; expect:  s11=0

; case:    transcendentals into a scalar register ignore EXEC, and the f16 forms zero the high half
; targets: gfx1200 gfx1200/64
; source:  RDNA4 manual 16.12; each result is exact
; given:   exec=0 s0=4.0 s1=0x12344400 s2=8.0 s3=0x12344800
v_s_exp_f32 s10, s0
; expect:  s10=16.0
v_s_log_f32 s11, s2
; expect:  s11=3.0
v_s_rcp_f32 s12, -s0
; expect:  s12=-0.25
v_s_rsq_f32 s13, s0
; expect:  s13=0.5
v_s_sqrt_f32 s14, s0
; expect:  s14=2.0
v_s_exp_f16 s15, s1
; expect:  s15=0x4c00
v_s_log_f16 s16, s3
; expect:  s16=0x4200
v_s_rcp_f16 s17, -s1
; expect:  s17=0xb400
v_s_rsq_f16 s18, s1
; expect:  s18=0x3800
v_s_sqrt_f16 s19, s1
; expect:  s19=0x4000

; case:    a half is used as a lane mask
; targets: gfx1150 gfx1200 gfx1200/64
; source:  derived: 3 - 1 = 2, which is 0x4000 as a half, so only lane 14 is set
; given:   s0=0x4200 s1=0x3c00 v0=5 v1=6
s_sub_f16 exec_lo, s0, s1
s_mov_b32 exec_hi, 0
v_mov_b32 v0, v1
; expect:  exec_lo=0x4000 exec_hi=0 v0[14]=6

; case:    a lane mask is used as a half
; targets: gfx1150 gfx1200
; source:  derived: lane 14 alone gives 0x4000, which is 2 as a half
; given:   v0=lane
v_cmp_eq_u32 s0, 14, v0
s_cvt_f32_f16 s1, s0
s_add_f16 s2, s0, s0
; expect:  s0=0x4000 s1=2.0 s2=0x4400

; case:    a lane mask is used as a float, and a float as a lane mask
; targets: gfx1150 gfx1200
; source:  derived: lane 30 alone gives 0x40000000, which is 2, and 4 is 0x40800000
; given:   v0=lane v1=6
v_cmp_eq_u32 s0, 30, v0
s_add_f32 exec_lo, s0, s0
v_mov_b32 v0, v1
; expect:  s0=2.0 exec=0x40800000 v0[23]=6 v0[30]=6
