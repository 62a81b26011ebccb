; Scalar moves, logic, shifts and bit fields. An s_cselect after an instruction records the SCC that it left.

; case:    32-bit logic
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0xff00f0f0 s1=0xff0cccc s2=0 s3=-1
s_and_b32 s10, s0, s1
s_cselect_b32 s12, 1, 0
s_and_b32 s11, s2, s3
s_cselect_b32 s13, 1, 0
; expect:  s10=0xf00c0c0,0 s12=1,0
s_or_b32 s14, s0, s1
s_cselect_b32 s16, 1, 0
s_or_b32 s15, s2, s3
s_cselect_b32 s17, 1, 0
; expect:  s14=0xfff0fcfc,-1 s16=1,1
s_xor_b32 s18, s0, s1
s_cselect_b32 s20, 1, 0
s_xor_b32 s19, s2, s3
s_cselect_b32 s21, 1, 0
; expect:  s18=0xf0f03c3c,-1 s20=1,1
s_nand_b32 s22, s0, s1
s_cselect_b32 s24, 1, 0
s_nand_b32 s23, s2, s3
s_cselect_b32 s25, 1, 0
; expect:  s22=0xf0ff3f3f,-1 s24=1,1
s_nor_b32 s26, s0, s1
s_cselect_b32 s28, 1, 0
s_nor_b32 s27, s2, s3
s_cselect_b32 s29, 1, 0
; expect:  s26=0xf0303,0 s28=1,0
s_xnor_b32 s30, s0, s1
s_cselect_b32 s32, 1, 0
s_xnor_b32 s31, s2, s3
s_cselect_b32 s33, 1, 0
; expect:  s30=0xf0fc3c3,0 s32=1,0
s_andn2_b32 s34, s0, s1
s_cselect_b32 s36, 1, 0
s_andn2_b32 s35, s2, s3
s_cselect_b32 s37, 1, 0
; expect:  s34=0xf0003030,0 s36=1,0
s_orn2_b32 s38, s0, s1
s_cselect_b32 s40, 1, 0
s_orn2_b32 s39, s2, s3
s_cselect_b32 s41, 1, 0
; expect:  s38=0xff0ff3f3,0 s40=1,0
s_not_b32 s42, s0
s_cselect_b32 s44, 1, 0
s_not_b32 s43, s2
s_cselect_b32 s45, 1, 0
; expect:  s42=0xff0f0f,-1 s44=1,1 scc=1

; case:    32-bit shifts take the amount modulo 32
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x87654321 s1=0x24 s2=0x1f s3=2
s_lshl_b32 s10, s0, s1
s_cselect_b32 s13, 1, 0
s_lshl_b32 s11, s0, s2
s_cselect_b32 s14, 1, 0
s_lshl_b32 s12, s3, s2
s_cselect_b32 s15, 1, 0
; expect:  s10=0x76543210,0x80000000,0 s13=1,1,0
s_lshr_b32 s16, s0, s1
s_cselect_b32 s19, 1, 0
s_lshr_b32 s17, s0, s2
s_cselect_b32 s20, 1, 0
s_lshr_b32 s18, s3, s2
s_cselect_b32 s21, 1, 0
; expect:  s16=0x8765432,1,0 s19=1,1,0
s_ashr_i32 s22, s0, s1
s_cselect_b32 s25, 1, 0
s_ashr_i32 s23, s0, s2
s_cselect_b32 s26, 1, 0
s_ashr_i32 s24, s3, s2
s_cselect_b32 s27, 1, 0
; expect:  s22=0xf8765432,-1,0 s25=1,1,0
s_bitcmp0_b32 s0, s1
s_cselect_b32 s28, 1, 0
s_bitcmp0_b32 s0, s2
s_cselect_b32 s29, 1, 0
s_bitcmp0_b32 s3, s2
s_cselect_b32 s30, 1, 0
; expect:  s28=1,0,1
s_bitcmp1_b32 s0, s1
s_cselect_b32 s32, 1, 0
s_bitcmp1_b32 s0, s2
s_cselect_b32 s33, 1, 0
s_bitcmp1_b32 s3, s2
s_cselect_b32 s34, 1, 0
; expect:  s32=0,1,0

; case:    32-bit field extraction, with an empty field and one past the top
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x87654321 s1=0x80014 s2=0x30030 s3=4 s4=0x8001c
s_bfe_u32 s10, s0, s1
s_cselect_b32 s14, 1, 0
s_bfe_u32 s11, s0, s2
s_cselect_b32 s15, 1, 0
s_bfe_u32 s12, s0, s3
s_cselect_b32 s16, 1, 0
s_bfe_u32 s13, s0, s4
s_cselect_b32 s17, 1, 0
; expect:  s10=0x76,5,0,8 s14=1,1,0,1
s_bfe_i32 s18, s0, s1
s_cselect_b32 s22, 1, 0
s_bfe_i32 s19, s0, s2
s_cselect_b32 s23, 1, 0
s_bfe_i32 s20, s0, s3
s_cselect_b32 s24, 1, 0
s_bfe_i32 s21, s0, s4
s_cselect_b32 s25, 1, 0
; expect:  s18=0x76,-3,0,-8 s22=1,1,0,1 scc=1

; case:    32-bit counts and quad masks
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0xf01200 s1=0xfff00021 s2=0 s3=-1
s_bcnt0_i32_b32 s10, s0
s_cselect_b32 s14, 1, 0
s_bcnt0_i32_b32 s11, s1
s_cselect_b32 s15, 1, 0
s_bcnt0_i32_b32 s12, s2
s_cselect_b32 s16, 1, 0
s_bcnt0_i32_b32 s13, s3
s_cselect_b32 s17, 1, 0
; expect:  s10=0x1a,0x12,0x20,0 s14=1,1,1,0
s_bcnt1_i32_b32 s18, s0
s_cselect_b32 s22, 1, 0
s_bcnt1_i32_b32 s19, s1
s_cselect_b32 s23, 1, 0
s_bcnt1_i32_b32 s20, s2
s_cselect_b32 s24, 1, 0
s_bcnt1_i32_b32 s21, s3
s_cselect_b32 s25, 1, 0
; expect:  s18=6,0xe,0,0x20 s22=1,1,0,1
s_quadmask_b32 s26, s0
s_cselect_b32 s30, 1, 0
s_quadmask_b32 s27, s1
s_cselect_b32 s31, 1, 0
s_quadmask_b32 s28, s2
s_cselect_b32 s32, 1, 0
s_quadmask_b32 s29, s3
s_cselect_b32 s33, 1, 0
; expect:  s26=0x2c,0xe3,0,0xff s30=1,1,0,1
s_wqm_b32 s34, s0
s_cselect_b32 s38, 1, 0
s_wqm_b32 s35, s1
s_cselect_b32 s39, 1, 0
s_wqm_b32 s36, s2
s_cselect_b32 s40, 1, 0
s_wqm_b32 s37, s3
s_cselect_b32 s41, 1, 0
; expect:  s34=0xf0ff00,0xfff000ff,0,-1 s38=1,1,0,1 scc=1

; case:    32-bit searches give -1 for no match and leave SCC alone, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0xf01200 s1=0xfff00021 s2=0 s3=-1
s_ff1_i32_b32 s10, s0
s_ff1_i32_b32 s11, s1
s_ff1_i32_b32 s12, s2
s_ff1_i32_b32 s13, s3
; expect:  s10=9,0,-1,0
s_flbit_i32_b32 s18, s0
s_flbit_i32_b32 s19, s1
s_flbit_i32_b32 s20, s2
s_flbit_i32_b32 s21, s3
; expect:  s18=8,0,-1,0
s_flbit_i32 s22, s0
s_flbit_i32 s23, s1
s_flbit_i32 s24, s2
s_flbit_i32 s25, s3
; expect:  s22=8,0xc,-1,-1
s_brev_b32 s26, s0
s_brev_b32 s27, s1
s_brev_b32 s28, s2
s_brev_b32 s29, s3
; expect:  s26=0x480f00,0x84000fff,0,-1

; case:    32-bit searches give -1 for no match and leave SCC alone, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   s0=0xf01200 s1=0xfff00021 s2=0 s3=-1
s_ff0_i32_b32 s14, s0
s_ff0_i32_b32 s15, s1
s_ff0_i32_b32 s16, s2
s_ff0_i32_b32 s17, s3
; expect:  s14=0,1,0,-1

; case:    32-bit EXEC updates save the old or the new mask, and SCC says whether a lane is left
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual 16.3
; given:   s0=0xff00f0f0 s2=0xff0cccc exec=0xff0cccc
s_and_saveexec_b32 s10, s0
s_cselect_b32 s11, exec_lo, 0
; expect:  s10=0xff0cccc,0xf00c0c0
s_mov_b32 exec_lo, s2
s_or_saveexec_b32 s12, s0
s_cselect_b32 s13, exec_lo, 0
; expect:  s12=0xff0cccc,0xfff0fcfc
s_mov_b32 exec_lo, s2
s_xor_saveexec_b32 s14, s0
s_cselect_b32 s15, exec_lo, 0
; expect:  s14=0xff0cccc,0xf0f03c3c
s_mov_b32 exec_lo, s2
s_nand_saveexec_b32 s16, s0
s_cselect_b32 s17, exec_lo, 0
; expect:  s16=0xff0cccc,0xf0ff3f3f
s_mov_b32 exec_lo, s2
s_nor_saveexec_b32 s18, s0
s_cselect_b32 s19, exec_lo, 0
; expect:  s18=0xff0cccc,0xf0303
s_mov_b32 exec_lo, s2
s_xnor_saveexec_b32 s20, s0
s_cselect_b32 s21, exec_lo, 0
; expect:  s20=0xff0cccc,0xf0fc3c3
s_mov_b32 exec_lo, s2
s_andn2_saveexec_b32 s22, s0
s_cselect_b32 s23, exec_lo, 0
; expect:  s22=0xff0cccc,0xf0003030
s_mov_b32 exec_lo, s2
s_orn2_saveexec_b32 s24, s0
s_cselect_b32 s25, exec_lo, 0
; expect:  s24=0xff0cccc,0xff0ff3f3
s_mov_b32 exec_lo, s2
s_andn1_saveexec_b32 s26, s0
s_cselect_b32 s27, exec_lo, 0
; expect:  s26=0xff0cccc,0xf00c0c
s_mov_b32 exec_lo, s2
s_orn1_saveexec_b32 s28, s0
s_cselect_b32 s29, exec_lo, 0
; expect:  s28=0xff0cccc,0xfffcfcf
s_mov_b32 exec_lo, s2
s_andn1_wrexec_b32 s30, s0
s_cselect_b32 s31, exec_lo, 0
; expect:  s30=0xf00c0c,0xf00c0c
s_mov_b32 exec_lo, s2
s_andn2_wrexec_b32 s32, s0
s_cselect_b32 s33, exec_lo, 0
; expect:  s32=0xf0003030,0xf0003030
s_mov_b32 exec_lo, s2
s_xor_saveexec_b32 s2, s2
; expect:  exec=0 scc=0

; case:    64-bit logic
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0xff00f0f000000000 s[2:3]=0xff0cccc00000000 s[4:5]=0 s[6:7]=-1
s_and_b64 s[10:11], s[0:1], s[2:3]
s_cselect_b32 s14, 1, 0
s_and_b64 s[12:13], s[4:5], s[6:7]
s_cselect_b32 s15, 1, 0
; expect:  s[10:11]=0xf00c0c000000000,0 s14=1,0
s_or_b64 s[16:17], s[0:1], s[2:3]
s_cselect_b32 s20, 1, 0
s_or_b64 s[18:19], s[4:5], s[6:7]
s_cselect_b32 s21, 1, 0
; expect:  s[16:17]=0xfff0fcfc00000000,-1 s20=1,1
s_xor_b64 s[22:23], s[0:1], s[2:3]
s_cselect_b32 s26, 1, 0
s_xor_b64 s[24:25], s[4:5], s[6:7]
s_cselect_b32 s27, 1, 0
; expect:  s[22:23]=0xf0f03c3c00000000,-1 s26=1,1
s_nand_b64 s[28:29], s[0:1], s[2:3]
s_cselect_b32 s32, 1, 0
s_nand_b64 s[30:31], s[4:5], s[6:7]
s_cselect_b32 s33, 1, 0
; expect:  s[28:29]=0xf0ff3f3fffffffff,-1 s32=1,1
s_nor_b64 s[34:35], s[0:1], s[2:3]
s_cselect_b32 s38, 1, 0
s_nor_b64 s[36:37], s[4:5], s[6:7]
s_cselect_b32 s39, 1, 0
; expect:  s[34:35]=0xf0303ffffffff,0 s38=1,0
s_xnor_b64 s[40:41], s[0:1], s[2:3]
s_cselect_b32 s44, 1, 0
s_xnor_b64 s[42:43], s[4:5], s[6:7]
s_cselect_b32 s45, 1, 0
; expect:  s[40:41]=0xf0fc3c3ffffffff,0 s44=1,0
s_andn2_b64 s[46:47], s[0:1], s[2:3]
s_cselect_b32 s50, 1, 0
s_andn2_b64 s[48:49], s[4:5], s[6:7]
s_cselect_b32 s51, 1, 0
; expect:  s[46:47]=0xf000303000000000,0 s50=1,0
s_orn2_b64 s[52:53], s[0:1], s[2:3]
s_cselect_b32 s56, 1, 0
s_orn2_b64 s[54:55], s[4:5], s[6:7]
s_cselect_b32 s57, 1, 0
; expect:  s[52:53]=0xff0ff3f3ffffffff,0 s56=1,0
s_not_b64 s[58:59], s[0:1]
s_cselect_b32 s62, 1, 0
s_not_b64 s[60:61], s[4:5]
s_cselect_b32 s63, 1, 0
; expect:  s[58:59]=0xff0f0fffffffff,-1 s62=1,1 scc=1

; case:    64-bit shifts take the amount modulo 64
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0x8765432100000010 s2=0x44 s3=0x3f s[4:5]=2
s_lshl_b64 s[10:11], s[0:1], s2
s_cselect_b32 s16, 1, 0
s_lshl_b64 s[12:13], s[0:1], s3
s_cselect_b32 s17, 1, 0
s_lshl_b64 s[14:15], s[4:5], s3
s_cselect_b32 s18, 1, 0
; expect:  s[10:11]=0x7654321000000100,0,0 s16=1,0,0
s_lshr_b64 s[20:21], s[0:1], s2
s_cselect_b32 s26, 1, 0
s_lshr_b64 s[22:23], s[0:1], s3
s_cselect_b32 s27, 1, 0
s_lshr_b64 s[24:25], s[4:5], s3
s_cselect_b32 s28, 1, 0
; expect:  s[20:21]=0x876543210000001,1,0 s26=1,1,0
s_ashr_i64 s[30:31], s[0:1], s2
s_cselect_b32 s36, 1, 0
s_ashr_i64 s[32:33], s[0:1], s3
s_cselect_b32 s37, 1, 0
s_ashr_i64 s[34:35], s[4:5], s3
s_cselect_b32 s38, 1, 0
; expect:  s[30:31]=0xf876543210000001,-1,0 s36=1,1,0
s_bitcmp0_b64 s[0:1], s2
s_cselect_b32 s40, 1, 0
s_bitcmp0_b64 s[0:1], s3
s_cselect_b32 s41, 1, 0
s_bitcmp0_b64 s[4:5], s3
s_cselect_b32 s42, 1, 0
; expect:  s40=0,0,1
s_bitcmp1_b64 s[0:1], s2
s_cselect_b32 s44, 1, 0
s_bitcmp1_b64 s[0:1], s3
s_cselect_b32 s45, 1, 0
s_bitcmp1_b64 s[4:5], s3
s_cselect_b32 s46, 1, 0
; expect:  s44=1,1,0

; case:    64-bit field extraction, with an empty field and one past the top
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0x8765432100000010 s2=0x80034 s3=0x30070 s4=4 s5=0x8003c
s_bfe_u64 s[10:11], s[0:1], s2
s_cselect_b32 s18, 1, 0
s_bfe_u64 s[12:13], s[0:1], s3
s_cselect_b32 s19, 1, 0
s_bfe_u64 s[14:15], s[0:1], s4
s_cselect_b32 s20, 1, 0
s_bfe_u64 s[16:17], s[0:1], s5
s_cselect_b32 s21, 1, 0
; expect:  s[10:11]=0x76,5,0,8 s18=1,1,0,1
s_bfe_i64 s[22:23], s[0:1], s2
s_cselect_b32 s30, 1, 0
s_bfe_i64 s[24:25], s[0:1], s3
s_cselect_b32 s31, 1, 0
s_bfe_i64 s[26:27], s[0:1], s4
s_cselect_b32 s32, 1, 0
s_bfe_i64 s[28:29], s[0:1], s5
s_cselect_b32 s33, 1, 0
; expect:  s[22:23]=0x76,-3,0,-8 s30=1,1,0,1 scc=1

; case:    64-bit counts and quad masks
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0xf0120000000000 s[2:3]=0xfff0000100000020 s[4:5]=0 s[6:7]=-1
s_bcnt0_i32_b64 s10, s[0:1]
s_cselect_b32 s14, 1, 0
s_bcnt0_i32_b64 s11, s[2:3]
s_cselect_b32 s15, 1, 0
s_bcnt0_i32_b64 s12, s[4:5]
s_cselect_b32 s16, 1, 0
s_bcnt0_i32_b64 s13, s[6:7]
s_cselect_b32 s17, 1, 0
; expect:  s10=0x3a,0x32,0x40,0 s14=1,1,1,0
s_bcnt1_i32_b64 s18, s[0:1]
s_cselect_b32 s22, 1, 0
s_bcnt1_i32_b64 s19, s[2:3]
s_cselect_b32 s23, 1, 0
s_bcnt1_i32_b64 s20, s[4:5]
s_cselect_b32 s24, 1, 0
s_bcnt1_i32_b64 s21, s[6:7]
s_cselect_b32 s25, 1, 0
; expect:  s18=6,0xe,0,0x40 s22=1,1,0,1
s_quadmask_b64 s[26:27], s[0:1]
s_cselect_b32 s34, 1, 0
s_quadmask_b64 s[28:29], s[2:3]
s_cselect_b32 s35, 1, 0
s_quadmask_b64 s[30:31], s[4:5]
s_cselect_b32 s36, 1, 0
s_quadmask_b64 s[32:33], s[6:7]
s_cselect_b32 s37, 1, 0
; expect:  s[26:27]=0x2c00,0xe102,0,0xffff s34=1,1,0,1
s_wqm_b64 s[38:39], s[0:1]
s_cselect_b32 s46, 1, 0
s_wqm_b64 s[40:41], s[2:3]
s_cselect_b32 s47, 1, 0
s_wqm_b64 s[42:43], s[4:5]
s_cselect_b32 s48, 1, 0
s_wqm_b64 s[44:45], s[6:7]
s_cselect_b32 s49, 1, 0
; expect:  s[38:39]=0xf0ff0000000000,0xfff0000f000000f0,0,-1 s46=1,1,0,1 scc=1

; case:    64-bit searches give -1 for no match and leave SCC alone, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=0xf0120000000000 s[2:3]=0xfff0000100000020 s[4:5]=0 s[6:7]=-1
s_ff1_i32_b64 s10, s[0:1]
s_ff1_i32_b64 s11, s[2:3]
s_ff1_i32_b64 s12, s[4:5]
s_ff1_i32_b64 s13, s[6:7]
; expect:  s10=0x29,5,-1,0
s_flbit_i32_b64 s18, s[0:1]
s_flbit_i32_b64 s19, s[2:3]
s_flbit_i32_b64 s20, s[4:5]
s_flbit_i32_b64 s21, s[6:7]
; expect:  s18=8,0,-1,0
s_flbit_i32_i64 s22, s[0:1]
s_flbit_i32_i64 s23, s[2:3]
s_flbit_i32_i64 s24, s[4:5]
s_flbit_i32_i64 s25, s[6:7]
; expect:  s22=8,0xc,-1,-1
s_brev_b64 s[26:27], s[0:1]
s_brev_b64 s[28:29], s[2:3]
s_brev_b64 s[30:31], s[4:5]
s_brev_b64 s[32:33], s[6:7]
; expect:  s[26:27]=0x480f00,0x400000080000fff,0,-1

; case:    64-bit searches give -1 for no match and leave SCC alone, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   s[0:1]=0xf0120000000000 s[2:3]=0xfff0000100000020 s[4:5]=0 s[6:7]=-1
s_ff0_i32_b64 s14, s[0:1]
s_ff0_i32_b64 s15, s[2:3]
s_ff0_i32_b64 s16, s[4:5]
s_ff0_i32_b64 s17, s[6:7]
; expect:  s14=0,0,0,-1

; case:    64-bit EXEC updates save the old or the new mask, and SCC says whether a lane is left
; targets: gfx1010/64 gfx1030/64 gfx1100/64 gfx1200/64
; source:  derived from the RDNA4 manual 16.3
; given:   s[0:1]=0xff00f0f000000003 s[2:3]=0xff0cccc00000005 exec=0xff0cccc00000005
s_and_saveexec_b64 s[10:11], s[0:1]
s_cselect_b64 s[12:13], exec, 0
; expect:  s[10:11]=0xff0cccc00000005,0xf00c0c000000001
s_mov_b64 exec, s[2:3]
s_or_saveexec_b64 s[14:15], s[0:1]
s_cselect_b64 s[16:17], exec, 0
; expect:  s[14:15]=0xff0cccc00000005,0xfff0fcfc00000007
s_mov_b64 exec, s[2:3]
s_xor_saveexec_b64 s[18:19], s[0:1]
s_cselect_b64 s[20:21], exec, 0
; expect:  s[18:19]=0xff0cccc00000005,0xf0f03c3c00000006
s_mov_b64 exec, s[2:3]
s_nand_saveexec_b64 s[22:23], s[0:1]
s_cselect_b64 s[24:25], exec, 0
; expect:  s[22:23]=0xff0cccc00000005,0xf0ff3f3ffffffffe
s_mov_b64 exec, s[2:3]
s_nor_saveexec_b64 s[26:27], s[0:1]
s_cselect_b64 s[28:29], exec, 0
; expect:  s[26:27]=0xff0cccc00000005,0xf0303fffffff8
s_mov_b64 exec, s[2:3]
s_xnor_saveexec_b64 s[30:31], s[0:1]
s_cselect_b64 s[32:33], exec, 0
; expect:  s[30:31]=0xff0cccc00000005,0xf0fc3c3fffffff9
s_mov_b64 exec, s[2:3]
s_andn2_saveexec_b64 s[34:35], s[0:1]
s_cselect_b64 s[36:37], exec, 0
; expect:  s[34:35]=0xff0cccc00000005,0xf000303000000002
s_mov_b64 exec, s[2:3]
s_orn2_saveexec_b64 s[38:39], s[0:1]
s_cselect_b64 s[40:41], exec, 0
; expect:  s[38:39]=0xff0cccc00000005,0xff0ff3f3fffffffb
s_mov_b64 exec, s[2:3]
s_andn1_saveexec_b64 s[42:43], s[0:1]
s_cselect_b64 s[44:45], exec, 0
; expect:  s[42:43]=0xff0cccc00000005,0xf00c0c00000004
s_mov_b64 exec, s[2:3]
s_orn1_saveexec_b64 s[46:47], s[0:1]
s_cselect_b64 s[48:49], exec, 0
; expect:  s[46:47]=0xff0cccc00000005,0xfffcfcffffffffd
s_mov_b64 exec, s[2:3]
s_andn1_wrexec_b64 s[50:51], s[0:1]
s_cselect_b64 s[52:53], exec, 0
; expect:  s[50:51]=0xf00c0c00000004,0xf00c0c00000004
s_mov_b64 exec, s[2:3]
s_andn2_wrexec_b64 s[54:55], s[0:1]
s_cselect_b64 s[56:57], exec, 0
; expect:  s[54:55]=0xf000303000000002,0xf000303000000002
s_mov_b64 exec, s[2:3]
s_xor_saveexec_b64 s[2:3], s[2:3]
; expect:  exec=0 scc=0

; case:    masks, packs and extensions leave SCC alone, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x12348765 s1=0x9abc5e24 s2=0x4321007f s3=0x21
s_bfm_b32 s10, s0, s1
s_bfm_b32 s11, s2, s3
; expect:  s10=0x1f0,-2
s_bfm_b64 s[12:13], s0, s1
s_bfm_b64 s[14:15], s2, s3
; expect:  s[12:13]=0xfffffff000000000,0xfffffffe00000000
s_sext_i32_i8 s16, s0
s_sext_i32_i8 s17, s2
; expect:  s16=0x65,0x7f
s_sext_i32_i16 s18, s0
s_sext_i32_i16 s19, s2
; expect:  s18=0xffff8765,0x7f
s_bitreplicate_b64_b32 s[20:21], s0
s_bitreplicate_b64_b32 s[22:23], s2
; expect:  s[20:21]=0x30c0f30c03f3c33,0x300f0c0300003fff
s_pack_ll_b32_b16 s24, s0, s1
s_pack_ll_b32_b16 s25, s2, s3
; expect:  s24=0x5e248765,0x21007f
s_pack_lh_b32_b16 s26, s0, s1
s_pack_lh_b32_b16 s27, s2, s3
; expect:  s26=0x9abc8765,0x7f
s_pack_hh_b32_b16 s30, s0, s1
s_pack_hh_b32_b16 s31, s2, s3
; expect:  s30=0x9abc1234,0x4321

; case:    masks, packs and extensions leave SCC alone, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   s0=0x12348765 s1=0x9abc5e24 s2=0x4321007f s3=0x21
s_pack_hl_b32_b16 s28, s0, s1
s_pack_hl_b32_b16 s29, s2, s3
; expect:  s28=0x5e241234,0x214321

; case:    moves and selects follow SCC and keep it
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.1 and 16.3
; given:   s0=1,2,3,4 scc=1
s_mov_b32 s10, 0
; expect:  s10=0
s_sext_i32_i8 s11, 0x180
; expect:  s11=0xffffff80
s_mov_b64 s[12:13], s[0:1]
; expect:  s12=1,2
s_cmov_b32 s14, s1
; expect:  s14=2
s_cmov_b64 s[16:17], s[2:3]
; expect:  s16=3,4
s_cselect_b64 s[18:19], s[0:1], s[2:3]
; expect:  s18=1,2
s_cmp_eq_u32 s0, s1
; expect:  scc=0
s_cmov_b32 s20, s1
s_cmov_b64 s[22:23], s[2:3]
s_cselect_b32 s24, s0, s1
; expect:  s24=2
s_cselect_b64 s[26:27], s[0:1], s[2:3]
; expect:  s26=3,4

; case:    setting one bit keeps the others
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.3
; given:   s0=0x63 s10=-1,0x10,-1,-1,0x10,0x10
s_bitset0_b32 s10, s0
; expect:  s10=0xfffffff7
s_bitset1_b32 s11, s0
; expect:  s11=0x18
s_bitset0_b64 s[12:13], s0
; expect:  s13=0xfffffff7
s_bitset1_b64 s[14:15], s0
; expect:  s15=0x18

; case:    relative moves add M0 to a register number
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.3
; given:   s0=10,11,12,13,14,15,16,17 m0=4
s_movrels_b32 s10, s1
; expect:  s10=15
s_movrels_b64 s[12:13], s[2:3]
; expect:  s12=16,17
s_movreld_b32 s20, s1
; expect:  s24=11
s_movreld_b64 s[30:31], s[2:3]
; expect:  s34=12,13
s_mov_b32 m0, 0x50002
; expect:  m0=0x50002
s_movrelsd_2_b32 s40, s1
; expect:  s45=13
