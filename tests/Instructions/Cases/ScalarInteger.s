; Scalar integer arithmetic and compares. An s_cselect after an instruction records the SCC that it left.

; case:    add and subtract give a carry or a signed overflow
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=-2 s1=3 s2=0x7fffffff s3=0x80000000
s_add_u32 s10, s0, s1
s_cselect_b32 s15, 1, 0
s_add_u32 s11, s2, s1
s_cselect_b32 s16, 1, 0
s_add_u32 s12, s3, s1
s_cselect_b32 s17, 1, 0
s_add_u32 s13, s1, s0
s_cselect_b32 s18, 1, 0
s_add_u32 s14, s1, s1
s_cselect_b32 s19, 1, 0
; expect:  s10=1,0x80000002,0x80000003,1,6 s15=1,0,0,1,0
s_sub_u32 s20, s0, s1
s_cselect_b32 s25, 1, 0
s_sub_u32 s21, s2, s1
s_cselect_b32 s26, 1, 0
s_sub_u32 s22, s3, s1
s_cselect_b32 s27, 1, 0
s_sub_u32 s23, s1, s0
s_cselect_b32 s28, 1, 0
s_sub_u32 s24, s1, s1
s_cselect_b32 s29, 1, 0
; expect:  s20=-5,0x7ffffffc,0x7ffffffd,5,0 s25=0,0,0,1,0
s_add_i32 s30, s0, s1
s_cselect_b32 s35, 1, 0
s_add_i32 s31, s2, s1
s_cselect_b32 s36, 1, 0
s_add_i32 s32, s3, s1
s_cselect_b32 s37, 1, 0
s_add_i32 s33, s1, s0
s_cselect_b32 s38, 1, 0
s_add_i32 s34, s1, s1
s_cselect_b32 s39, 1, 0
; expect:  s30=1,0x80000002,0x80000003,1,6 s35=0,1,0,0,0
s_sub_i32 s40, s0, s1
s_cselect_b32 s45, 1, 0
s_sub_i32 s41, s2, s1
s_cselect_b32 s46, 1, 0
s_sub_i32 s42, s3, s1
s_cselect_b32 s47, 1, 0
s_sub_i32 s43, s1, s0
s_cselect_b32 s48, 1, 0
s_sub_i32 s44, s1, s1
s_cselect_b32 s49, 1, 0
; expect:  s40=-5,0x7ffffffc,0x7ffffffd,5,0 s45=0,0,1,0,0
s_absdiff_i32 s50, s0, s1
s_cselect_b32 s55, 1, 0
s_absdiff_i32 s51, s2, s1
s_cselect_b32 s56, 1, 0
s_absdiff_i32 s52, s3, s1
s_cselect_b32 s57, 1, 0
s_absdiff_i32 s53, s1, s0
s_cselect_b32 s58, 1, 0
s_absdiff_i32 s54, s1, s1
s_cselect_b32 s59, 1, 0
; expect:  s50=5,0x7ffffffc,0x7ffffffd,5,0 s55=1,1,1,1,0
s_abs_i32 s60, s0
s_cselect_b32 s64, 1, 0
s_abs_i32 s61, s2
s_cselect_b32 s65, 1, 0
s_abs_i32 s62, s3
s_cselect_b32 s66, 1, 0
s_abs_i32 s63, s1
s_cselect_b32 s67, 1, 0
; expect:  s60=2,0x7fffffff,0x80000000,3 s64=1,1,1,1 scc=1

; case:    shift and add carries out of 32 bits
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x10000001 s1=3 s2=0x40000000 s3=0x7fffffff
s_lshl1_add_u32 s10, s0, s1
s_cselect_b32 s14, 1, 0
s_lshl1_add_u32 s11, s2, s1
s_cselect_b32 s15, 1, 0
s_lshl1_add_u32 s12, s3, s1
s_cselect_b32 s16, 1, 0
s_lshl1_add_u32 s13, s1, s1
s_cselect_b32 s17, 1, 0
; expect:  s10=0x20000005,0x80000003,1,9 s14=0,0,1,0
s_lshl2_add_u32 s18, s0, s1
s_cselect_b32 s22, 1, 0
s_lshl2_add_u32 s19, s2, s1
s_cselect_b32 s23, 1, 0
s_lshl2_add_u32 s20, s3, s1
s_cselect_b32 s24, 1, 0
s_lshl2_add_u32 s21, s1, s1
s_cselect_b32 s25, 1, 0
; expect:  s18=0x40000007,3,-1,0xf s22=0,1,1,0
s_lshl3_add_u32 s26, s0, s1
s_cselect_b32 s30, 1, 0
s_lshl3_add_u32 s27, s2, s1
s_cselect_b32 s31, 1, 0
s_lshl3_add_u32 s28, s3, s1
s_cselect_b32 s32, 1, 0
s_lshl3_add_u32 s29, s1, s1
s_cselect_b32 s33, 1, 0
; expect:  s26=0x8000000b,3,-5,0x1b s30=0,1,1,0
s_lshl4_add_u32 s34, s0, s1
s_cselect_b32 s38, 1, 0
s_lshl4_add_u32 s35, s2, s1
s_cselect_b32 s39, 1, 0
s_lshl4_add_u32 s36, s3, s1
s_cselect_b32 s40, 1, 0
s_lshl4_add_u32 s37, s1, s1
s_cselect_b32 s41, 1, 0
; expect:  s34=0x13,3,0xfffffff3,0x33 s38=1,1,1,0

; case:    min and max say whether they chose the first source
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=-2 s1=3 s2=7
s_min_i32 s10, s0, s1
s_cselect_b32 s13, 1, 0
s_min_i32 s11, s1, s0
s_cselect_b32 s14, 1, 0
s_min_i32 s12, s1, s2
s_cselect_b32 s15, 1, 0
; expect:  s10=-2,-2,3 s13=1,0,1
s_max_i32 s16, s0, s1
s_cselect_b32 s19, 1, 0
s_max_i32 s17, s1, s0
s_cselect_b32 s20, 1, 0
s_max_i32 s18, s1, s2
s_cselect_b32 s21, 1, 0
; expect:  s16=3,3,7 s19=0,1,0
s_min_u32 s22, s0, s1
s_cselect_b32 s25, 1, 0
s_min_u32 s23, s1, s0
s_cselect_b32 s26, 1, 0
s_min_u32 s24, s1, s2
s_cselect_b32 s27, 1, 0
; expect:  s22=3,3,3 s25=0,1,1
s_max_u32 s28, s0, s1
s_cselect_b32 s31, 1, 0
s_max_u32 s29, s1, s0
s_cselect_b32 s32, 1, 0
s_max_u32 s30, s1, s2
s_cselect_b32 s33, 1, 0
; expect:  s28=-2,-2,7 s31=1,0,0

; case:    the maximum of equal numbers leaves SCC 0
; targets: gfx1010 gfx1030
; source:  RDNA1 manual 12.1: S0 > S1
; given:   s0=5 scc=1
s_min_i32 s1, s0, s0
s_cselect_b32 s2, 1, 0
; expect:  s1=5,0
s_max_i32 s3, s0, s0
s_cselect_b32 s4, 1, 0
; expect:  s3=5,0
s_max_u32 s5, s0, s0
; expect:  s5=5 scc=0

; case:    the maximum of equal numbers leaves SCC 1
; targets: gfx1200
; source:  RDNA4 manual 16.1: S0 >= S1
; given:   s0=5 scc=1
s_min_i32 s1, s0, s0
s_cselect_b32 s2, 1, 0
; expect:  s1=5,0
s_max_i32 s3, s0, s0
s_cselect_b32 s4, 1, 0
; expect:  s3=5,1
s_max_u32 s5, s0, s0
; expect:  s5=5 scc=1

; case:    multiplies leave SCC alone
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=-2 s1=3 s2=0x87654321 s3=0x9abcdef0
s_mul_i32 s10, s0, s1
s_mul_i32 s11, s2, s3
; expect:  s10=-6,0xe5618cf0
s_mul_hi_u32 s12, s0, s1
s_mul_hi_u32 s13, s2, s3
; expect:  s12=2,0x51d6cea7
s_mul_hi_i32 s14, s0, s1
s_mul_hi_i32 s15, s2, s3
; expect:  s14=-1,0x2fb4ac96

; case:    64-bit arithmetic leaves SCC alone
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0xf0000001fffffffe s[2:3]=0x2000000300000005 s[4:5]=0x100000000
s_add_nc_u64 s[10:11], s[0:1], s[2:3]
s_add_nc_u64 s[12:13], s[4:5], s[2:3]
; expect:  s[10:11]=0x1000000500000003,0x2000000400000005
s_sub_nc_u64 s[14:15], s[0:1], s[2:3]
s_sub_nc_u64 s[16:17], s[4:5], s[2:3]
; expect:  s[14:15]=0xcffffffefffffff9,0xdffffffdfffffffb
s_mul_u64 s[18:19], s[0:1], s[2:3]
s_mul_u64 s[20:21], s[4:5], s[2:3]
; expect:  s[18:19]=0x70000003fffffff6,0x500000000

; case:    a carry or borrow passes through SCC
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.1
; given:   s0=-1 s1=5 scc=1
s_addc_u32 s10, s0, 0
; expect:  s10=0
s_addc_u32 s11, s0, s0
; expect:  s11=-1
s_addc_u32 s12, s1, 1
; expect:  s12=7
s_addc_u32 s13, s1, 1
; expect:  s13=6
s_subb_u32 s14, 1, s1
; expect:  s14=-4
s_subb_u32 s15, s1, s1
; expect:  s15=-1
s_subb_u32 s16, s1, s0
; expect:  s16=5
s_subb_u32 s17, s1, 4
; expect:  s17=0
s_subb_u32 s18, s1, 4
; expect:  s18=1 scc=0

; case:    16-bit immediates are sign-extended
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.2
; given:   s1=0x7fffffff s2=1 s3=3
s_movk_i32 s0, 0x8001
; expect:  s0=0xffff8001
s_cmovk_i32 s4, 0x1234
s_addk_i32 s1, 1
; expect:  s1=0x80000000
s_cmovk_i32 s5, 0xfffe
; expect:  s5=-2
s_addk_i32 s2, 0xffff
; expect:  s2=0
s_mulk_i32 s3, 0xfffe
; expect:  s3=-6 scc=0

; case:    compares
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=-2 s1=3
s_cmp_eq_i32 s0, s1
s_cselect_b32 s10, 1, 0
s_cmp_eq_i32 s1, s0
s_cselect_b32 s11, 1, 0
s_cmp_eq_i32 s1, s1
s_cselect_b32 s12, 1, 0
; expect:  s10=0,0,1
s_cmp_lg_i32 s0, s1
s_cselect_b32 s14, 1, 0
s_cmp_lg_i32 s1, s0
s_cselect_b32 s15, 1, 0
s_cmp_lg_i32 s1, s1
s_cselect_b32 s16, 1, 0
; expect:  s14=1,1,0
s_cmp_gt_i32 s0, s1
s_cselect_b32 s18, 1, 0
s_cmp_gt_i32 s1, s0
s_cselect_b32 s19, 1, 0
s_cmp_gt_i32 s1, s1
s_cselect_b32 s20, 1, 0
; expect:  s18=0,1,0
s_cmp_ge_i32 s0, s1
s_cselect_b32 s22, 1, 0
s_cmp_ge_i32 s1, s0
s_cselect_b32 s23, 1, 0
s_cmp_ge_i32 s1, s1
s_cselect_b32 s24, 1, 0
; expect:  s22=0,1,1
s_cmp_lt_i32 s0, s1
s_cselect_b32 s26, 1, 0
s_cmp_lt_i32 s1, s0
s_cselect_b32 s27, 1, 0
s_cmp_lt_i32 s1, s1
s_cselect_b32 s28, 1, 0
; expect:  s26=1,0,0
s_cmp_le_i32 s0, s1
s_cselect_b32 s30, 1, 0
s_cmp_le_i32 s1, s0
s_cselect_b32 s31, 1, 0
s_cmp_le_i32 s1, s1
s_cselect_b32 s32, 1, 0
; expect:  s30=1,0,1
s_cmp_eq_u32 s0, s1
s_cselect_b32 s34, 1, 0
s_cmp_eq_u32 s1, s0
s_cselect_b32 s35, 1, 0
s_cmp_eq_u32 s1, s1
s_cselect_b32 s36, 1, 0
; expect:  s34=0,0,1
s_cmp_lg_u32 s0, s1
s_cselect_b32 s38, 1, 0
s_cmp_lg_u32 s1, s0
s_cselect_b32 s39, 1, 0
s_cmp_lg_u32 s1, s1
s_cselect_b32 s40, 1, 0
; expect:  s38=1,1,0
s_cmp_gt_u32 s0, s1
s_cselect_b32 s42, 1, 0
s_cmp_gt_u32 s1, s0
s_cselect_b32 s43, 1, 0
s_cmp_gt_u32 s1, s1
s_cselect_b32 s44, 1, 0
; expect:  s42=1,0,0
s_cmp_ge_u32 s0, s1
s_cselect_b32 s46, 1, 0
s_cmp_ge_u32 s1, s0
s_cselect_b32 s47, 1, 0
s_cmp_ge_u32 s1, s1
s_cselect_b32 s48, 1, 0
; expect:  s46=1,0,1
s_cmp_lt_u32 s0, s1
s_cselect_b32 s50, 1, 0
s_cmp_lt_u32 s1, s0
s_cselect_b32 s51, 1, 0
s_cmp_lt_u32 s1, s1
s_cselect_b32 s52, 1, 0
; expect:  s50=0,1,0
s_cmp_le_u32 s0, s1
s_cselect_b32 s54, 1, 0
s_cmp_le_u32 s1, s0
s_cselect_b32 s55, 1, 0
s_cmp_le_u32 s1, s1
s_cselect_b32 s56, 1, 0
; expect:  s54=0,1,1 scc=1

; case:    64-bit compares see both halves
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0x100000003 s[2:3]=0x200000003 s[4:5]=0x100000004
s_cmp_eq_u64 s[0:1], s[2:3]
s_cselect_b32 s10, 1, 0
s_cmp_eq_u64 s[0:1], s[4:5]
s_cselect_b32 s11, 1, 0
s_cmp_eq_u64 s[0:1], s[0:1]
s_cselect_b32 s12, 1, 0
; expect:  s10=0,0,1
s_cmp_lg_u64 s[0:1], s[2:3]
s_cselect_b32 s14, 1, 0
s_cmp_lg_u64 s[0:1], s[4:5]
s_cselect_b32 s15, 1, 0
s_cmp_lg_u64 s[0:1], s[0:1]
s_cselect_b32 s16, 1, 0
; expect:  s14=1,1,0

; case:    an immediate is sign-extended only for signed compares
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 16.2
; given:   s0=3,0xfffe,0xfffffffe,0x80000000
s_cmpk_eq_i32 s0, 0xfffe
s_cselect_b32 s10, 1, 0
s_cmpk_eq_i32 s1, 0xfffe
s_cselect_b32 s11, 1, 0
s_cmpk_eq_i32 s2, 0xfffe
s_cselect_b32 s12, 1, 0
s_cmpk_eq_i32 s3, 0xfffe
s_cselect_b32 s13, 1, 0
; expect:  s10=0,0,1,0
s_cmpk_lg_i32 s0, 0xfffe
s_cselect_b32 s14, 1, 0
s_cmpk_lg_i32 s1, 0xfffe
s_cselect_b32 s15, 1, 0
s_cmpk_lg_i32 s2, 0xfffe
s_cselect_b32 s16, 1, 0
s_cmpk_lg_i32 s3, 0xfffe
s_cselect_b32 s17, 1, 0
; expect:  s14=1,1,0,1
s_cmpk_gt_i32 s0, 0xfffe
s_cselect_b32 s18, 1, 0
s_cmpk_gt_i32 s1, 0xfffe
s_cselect_b32 s19, 1, 0
s_cmpk_gt_i32 s2, 0xfffe
s_cselect_b32 s20, 1, 0
s_cmpk_gt_i32 s3, 0xfffe
s_cselect_b32 s21, 1, 0
; expect:  s18=1,1,0,0
s_cmpk_ge_i32 s0, 0xfffe
s_cselect_b32 s22, 1, 0
s_cmpk_ge_i32 s1, 0xfffe
s_cselect_b32 s23, 1, 0
s_cmpk_ge_i32 s2, 0xfffe
s_cselect_b32 s24, 1, 0
s_cmpk_ge_i32 s3, 0xfffe
s_cselect_b32 s25, 1, 0
; expect:  s22=1,1,1,0
s_cmpk_lt_i32 s0, 0xfffe
s_cselect_b32 s26, 1, 0
s_cmpk_lt_i32 s1, 0xfffe
s_cselect_b32 s27, 1, 0
s_cmpk_lt_i32 s2, 0xfffe
s_cselect_b32 s28, 1, 0
s_cmpk_lt_i32 s3, 0xfffe
s_cselect_b32 s29, 1, 0
; expect:  s26=0,0,0,1
s_cmpk_le_i32 s0, 0xfffe
s_cselect_b32 s30, 1, 0
s_cmpk_le_i32 s1, 0xfffe
s_cselect_b32 s31, 1, 0
s_cmpk_le_i32 s2, 0xfffe
s_cselect_b32 s32, 1, 0
s_cmpk_le_i32 s3, 0xfffe
s_cselect_b32 s33, 1, 0
; expect:  s30=0,0,1,1
s_cmpk_eq_u32 s0, 0xfffe
s_cselect_b32 s34, 1, 0
s_cmpk_eq_u32 s1, 0xfffe
s_cselect_b32 s35, 1, 0
s_cmpk_eq_u32 s2, 0xfffe
s_cselect_b32 s36, 1, 0
s_cmpk_eq_u32 s3, 0xfffe
s_cselect_b32 s37, 1, 0
; expect:  s34=0,1,0,0
s_cmpk_lg_u32 s0, 0xfffe
s_cselect_b32 s38, 1, 0
s_cmpk_lg_u32 s1, 0xfffe
s_cselect_b32 s39, 1, 0
s_cmpk_lg_u32 s2, 0xfffe
s_cselect_b32 s40, 1, 0
s_cmpk_lg_u32 s3, 0xfffe
s_cselect_b32 s41, 1, 0
; expect:  s38=1,0,1,1
s_cmpk_gt_u32 s0, 0xfffe
s_cselect_b32 s42, 1, 0
s_cmpk_gt_u32 s1, 0xfffe
s_cselect_b32 s43, 1, 0
s_cmpk_gt_u32 s2, 0xfffe
s_cselect_b32 s44, 1, 0
s_cmpk_gt_u32 s3, 0xfffe
s_cselect_b32 s45, 1, 0
; expect:  s42=0,0,1,1
s_cmpk_ge_u32 s0, 0xfffe
s_cselect_b32 s46, 1, 0
s_cmpk_ge_u32 s1, 0xfffe
s_cselect_b32 s47, 1, 0
s_cmpk_ge_u32 s2, 0xfffe
s_cselect_b32 s48, 1, 0
s_cmpk_ge_u32 s3, 0xfffe
s_cselect_b32 s49, 1, 0
; expect:  s46=0,1,1,1
s_cmpk_lt_u32 s0, 0xfffe
s_cselect_b32 s50, 1, 0
s_cmpk_lt_u32 s1, 0xfffe
s_cselect_b32 s51, 1, 0
s_cmpk_lt_u32 s2, 0xfffe
s_cselect_b32 s52, 1, 0
s_cmpk_lt_u32 s3, 0xfffe
s_cselect_b32 s53, 1, 0
; expect:  s50=1,0,0,0
s_cmpk_le_u32 s0, 0xfffe
s_cselect_b32 s54, 1, 0
s_cmpk_le_u32 s1, 0xfffe
s_cselect_b32 s55, 1, 0
s_cmpk_le_u32 s2, 0xfffe
s_cselect_b32 s56, 1, 0
s_cmpk_le_u32 s3, 0xfffe
s_cselect_b32 s57, 1, 0
; expect:  s54=1,1,0,0
