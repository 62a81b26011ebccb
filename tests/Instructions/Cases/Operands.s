; Constants, special registers and lane masks as operands.

; case:    inline constants take their operand's width, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA4 manual 4.1
; given:   v0=0x3c00 v[2:3]=1.0
s_mov_b32 s10, 0.15915494
; expect:  s10=0x3e22f983
s_mov_b32 s11, -16
; expect:  s11=-16
s_mov_b64 s[12:13], -1
; expect:  s[12:13]=-1
s_mov_b64 s[14:15], 64
; expect:  s[14:15]=64
s_mov_b64 s[16:17], -4.0
; expect:  s[16:17]=-4.0
v_mul_f16 v10, 0.15915494, v0
; expect:  v10=0xcdcd3118
v_mul_f16 v11, -0.5, v0
; expect:  v11=0xcdcdb800
v_mul_f64 v[12:13], 0.15915494309189532, v[2:3]
; expect:  v[12:13]=0x3fc45f306dc9c882
v_mul_f32 v14, 3, 1.0
; expect:  v14=3
v_add_nc_u32 v15, 2.0, 1
; expect:  v15=0x40000001
v_lshrrev_b64 v[16:17], 4, -2
; expect:  v[16:17]=0x0fffffffffffffff
s_mov_b32 s20, 0.5
; expect:  s20=0.5
s_mov_b32 s21, -0.5
; expect:  s21=-0.5
s_mov_b32 s22, 1.0
; expect:  s22=1.0
s_mov_b32 s23, -1.0
; expect:  s23=-1.0
s_mov_b32 s24, 2.0
; expect:  s24=2.0
s_mov_b32 s25, -2.0
; expect:  s25=-2.0
s_mov_b32 s26, 4.0
; expect:  s26=4.0
s_mov_b32 s27, -4.0
; expect:  s27=-4.0

; case:    inline constants take their operand's width, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 4.1
; given:   v0=0x3c00 v[2:3]=1.0
s_mov_b32 s10, 0.15915494
; expect:  s10=0x3e22f983
s_mov_b32 s11, -16
; expect:  s11=-16
s_mov_b64 s[12:13], -1
; expect:  s[12:13]=-1
s_mov_b64 s[14:15], 64
; expect:  s[14:15]=64
s_mov_b64 s[16:17], -4.0
; expect:  s[16:17]=-4.0
v_mul_f16 v10.l, 0.15915494, v0.l
; expect:  v10=0xcdcd3118
v_mul_f16 v11.l, -0.5, v0.l
; expect:  v11=0xcdcdb800
v_mul_f64 v[12:13], 0.15915494309189532, v[2:3]
; expect:  v[12:13]=0x3fc45f306dc9c882
v_mul_f32 v14, 3, 1.0
; expect:  v14=3
v_add_nc_u32 v15, 2.0, 1
; expect:  v15=0x40000001
v_lshrrev_b64 v[16:17], 4, -2
; expect:  v[16:17]=0x0fffffffffffffff
s_mov_b32 s20, 0.5
; expect:  s20=0.5
s_mov_b32 s21, -0.5
; expect:  s21=-0.5
s_mov_b32 s22, 1.0
; expect:  s22=1.0
s_mov_b32 s23, -1.0
; expect:  s23=-1.0
s_mov_b32 s24, 2.0
; expect:  s24=2.0
s_mov_b32 s25, -2.0
; expect:  s25=-2.0
s_mov_b32 s26, 4.0
; expect:  s26=4.0
s_mov_b32 s27, -4.0
; expect:  s27=-4.0

; case:    a literal is the high half of an f64, sign-extended for i64 and zero-extended otherwise
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.2.1
; given:   v[0:1]=0
v_add_f64 v[10:11], 0x40240000, v[0:1]
; expect:  v[10:11]=10.0
s_mov_b64 s[10:11], 0x80000000
; expect:  s[10:11]=0x80000000
v_lshrrev_b64 v[12:13], 4, 0x80000000
; expect:  v[12:13]=0x08000000
v_ashrrev_i64 v[14:15], 4, 0x80000000
; expect:  v[14:15]=0xfffffffff8000000
s_ashr_i64 s[12:13], 0x80000000, 4
; expect:  s[12:13]=0xfffffffff8000000 scc=1
v_cmp_lt_i64 s14, 0x80000000, v[0:1]
; expect:  s14=-1

; case:    SCC reads as 0 or 1, and NULL reads 0 and drops only its own write
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 3.3.1 and 4.1
; given:   s0=-1 v0=-1
s_mov_b32 s10, src_scc
; expect:  s10=0
s_add_u32 null, s0, s0
; expect:  scc=1
v_mov_b32 v10, src_scc
; expect:  v10=1
s_mov_b32 s11, null
; expect:  s11=0
s_mov_b64 s[12:13], null
; expect:  s12=0,0
v_add_co_u32 v11, null, v0, 3
; expect:  v11=2

; case:    VCCZ and EXECZ see only the low dword in wave32
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 3.3 and 3.9
; given:   vcc=0 vcc_hi=1 exec_hi=1
s_mov_b32 s10, src_vccz
; expect:  s10=1
s_mov_b32 s11, src_execz
; expect:  s11=0
s_mov_b32 exec_lo, 0
; expect:  exec=0
s_mov_b32 s12, src_execz
; expect:  s12=1

; case:    VCCZ and EXECZ see both dwords in wave64
; targets: gfx1010/64 gfx1030/64
; source:  RDNA2 manual 3.3 and 3.9
; given:   vcc=1<<32 exec=1<<32
s_mov_b32 s10, src_vccz
; expect:  s10=0
s_mov_b32 s11, src_execz
; expect:  s11=0

; case:    VCC, M0, EXEC and the trap registers are ordinary scalar operands
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 4.1
; given:   s[0:1]=mem s2=5,6 mem[0]=11,12,13,14
s_load_dwordx2 vcc, s[0:1], 0
; expect:  vcc=11 vcc_hi=12
s_waitcnt 0
s_mov_b64 s[10:11], vcc
; expect:  s10=11,12
s_add_u32 m0, vcc_hi, 1
; expect:  m0=13
v_mov_b32 v10, m0
; expect:  v10=13
v_mov_b32 v11, exec_lo
; expect:  v11=-1
s_mov_b64 exec, s[2:3]
; expect:  exec=5 exec_hi=6
s_mov_b64 s[12:13], exec
; expect:  s12=5,6
s_mov_b32 s14, ttmp3
; expect:  s14=0xcdcdcdcd

; case:    a scalar load may run from the last SGPRs into VCC
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 5.2, where VCC follows s105; the words are s_load_dwordx4 s[104:107], s[0:1], 0
; given:   s[0:1]=mem mem[0]=11,12,13,14
.long 0xf4081a00, 0xfa000000
; expect:  s104=11,12 vcc=13 vcc_hi=14

; case:    the apertures are 4 GiB each
; targets: gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 6.9; the bases are those of RdnaProgram.hpp
s_mov_b64 s[10:11], src_shared_base
; expect:  s[10:11]=1<<48
s_mov_b64 s[12:13], src_shared_limit
; expect:  s[12:13]=1<<48|0xffffffff
s_mov_b64 s[14:15], src_private_base
; expect:  s[14:15]=2<<48
s_mov_b64 s[16:17], src_private_limit
; expect:  s[16:17]=2<<48|0xffffffff
s_mov_b32 s18, src_shared_limit
; expect:  s18=-1

; case:    there is no exiting POPS wave
; targets: gfx1010 gfx1030
; source:  the manuals leave this open, and wavelift chooses: 0, as AnyPS5 does
s_mov_b32 s10, src_pops_exiting_wave_id
; expect:  s10=0

; case:    wave32 writes one mask dword, with 0 for inactive lanes
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 3.9 and 6.2.2
; given:   exec=0x00ff00ff v0=-1 v1=lane
v_cmp_lt_u32 vcc_lo, 3, v1
; expect:  vcc=0x00ff00f0
v_add_co_u32 v10, s10, v0, v1
; expect:  s10=0x00ff00fe v10[0..7]=lane-1 v10[16..23]=lane-1
v_mad_u64_u32 v[12:13], s12, v0, v0, -1
; expect:  s12=0x00ff00ff v[12:13][0..7]=0xfffffffe00000000 v[12:13][16..23]=0xfffffffe00000000
v_cmpx_ne_u32 1, v1
; expect:  exec=0x00ff00fd

; case:    wave64 reads and writes two mask dwords
; targets: gfx1010/64 gfx1030/64 gfx1100/64 gfx1200/64
; source:  RDNA2 manual 3.9 and 6.2.3
; given:   exec=0x00ffffffffffff00 v0=-1 v1=lane s[0:1]=0xffff0000ffffffff
v_cmp_lt_u32 vcc, 35, v1
v_cndmask_b32 v10, 1, 2, s[0:1]
; expect:  v10[8..55]=lane/16==2?1:2
v_add_co_ci_u32 v11, s[10:11], v0, 0, s[0:1]
; expect:  v11[8..55]=lane/16==2?-1:0 s[10:11]=0x00ff0000ffffff00
v_add_co_ci_u32 v12, vcc, 0, v1, vcc
; expect:  v12[8..55]=lane+(35<lane) vcc=0
v_cmpx_gt_u32 40, v1
; expect:  exec=0x000000ffffffff00

; case:    a 64-bit sum is a pair of adds joined by VCC
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.7
; given:   v[0:1]=0x1fffffff0+lane s[0:1]=0x500000008
v_add_co_u32 v10, vcc_lo, s0, v0
v_add_co_ci_u32 v11, vcc_lo, s1, v1, vcc_lo
; expect:  v[10:11]=0x6fffffff8+lane
v_sub_co_u32 v12, vcc_lo, v0, s0
v_subrev_co_ci_u32 v13, vcc_lo, s1, v1, vcc_lo
; expect:  v[12:13]=0xfffffffcffffffe8+lane vcc=-1

; case:    a mask is plain bits: it can be spilled, shifted and reloaded
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.9 and 16.12
; given:   v0=lane
v_cmp_gt_u32 s10, 4, v0
; expect:  s10=0xf
v_writelane_b32 v10, s10, 9
; expect:  v10[9]=0xf
v_readlane_b32 s11, v10, 9
; expect:  s11=0xf
s_lshl_b32 vcc_lo, s11, 6
; expect:  vcc=0x3c0 scc=1
v_cndmask_b32 v11, 0, v0, vcc_lo
; expect:  v11=0 v11[6]=6,7,8,9
v_mov_b32 v12, vcc_lo
; expect:  v12=0x3c0

; case:    a 64-bit result may overlap its sources
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA4 manual 16.12
; given:   v0=4 v1=0x87654321 v2=0x12345678 v4=0x10000 v5=0x30000
v_lshlrev_b64 v[0:1], v0, v[1:2]
; expect:  v[0:1]=0x2345678876543210
v_mad_u64_u32 v[4:5], null, v4, v5, v[4:5]
; expect:  v[4:5]=0x0003000300010000

; case:    relative moves add M0 to a register number, and swaps obey EXEC
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.6
; given:   v0=10 v1=11 v2=12 v3=13 v4=14 v5=15 m0=2 exec=2
v_movrels_b32 v10, v1
; expect:  v10[1]=13
v_movreld_b32 v11, v1
; expect:  v13[1]=11
v_movrelsd_b32 v14, v2
; expect:  v16[1]=14
s_mov_b32 m0, 0x30001
; expect:  m0=0x30001
v_movrelsd_2_b32 v20, v4
; expect:  v23[1]=15
v_swaprel_b32 v0, v1
; expect:  v3[1]=12 v2[1]=13
v_swap_b32 v4, v5
; expect:  v4[1]=15 v5[1]=14

; case:    a relative source out of range reads v0, and such a destination is dropped
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 6.2.6
; given:   v0=10 v1=11 m0=300
v_movrels_b32 v10, v1
; expect:  v10=10
v_movreld_b32 v11, v1

; case:    scalar code 124 is M0 on gfx10
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 5.2, RDNA3 manual 4.1; the word is s_add_u32 with that destination
; given:   s0=2,3 scc=1
.long 0x807c0100
; expect:  m0=5 scc=0

; case:    scalar code 124 is NULL from gfx11 on
; targets: gfx1100 gfx1200
; source:  RDNA2 manual 5.2, RDNA3 manual 4.1; the word is s_add_u32 with that destination
; given:   s0=2,3 scc=1
.long 0x807c0100
; expect:  scc=0

; case:    gfx1013's v_mac_f32 opcode runs on RDNA1
; targets: gfx1010 gfx1013
; source:  RDNA1 and RDNA2 manuals 12.7; the word is v_mac_f32 v2, v0, v1
; given:   v0=2.0 v1=3.0 v2=10.0
.long 0x3e040300
; expect:  v2=16.0

; case:    gfx1013's v_mac_f32 opcode is gone from RDNA2
; targets: gfx1030
; source:  RDNA1 and RDNA2 manuals 12.7; the word is v_mac_f32 v2, v0, v1
; given:   v0=2.0 v1=3.0 v2=10.0
.long 0x3e040300
; expect:  fault=bad-instruction fault.pc=0

; case:    a reserved DPP control is refused
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 13.3.9; the words are v_mov_b32 with control 0x130
s_nop 0
.long 0x7e0202fa, 0xff013000
; expect:  fault=bad-instruction fault.pc=4

; case:    a reserved SDWA select is refused
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 13.3.7; the words are v_mov_b32 with src0_sel 7
s_nop 0
.long 0x7e0202f9, 0x00070600
; expect:  fault=bad-instruction fault.pc=4

; case:    a reserved SDWA dst_unused is refused
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 13.3.7; the words are v_mov_b32 with dst_unused 3
s_nop 0
.long 0x7e0202f9, 0x00061800
; expect:  fault=bad-instruction fault.pc=4

; case:    an LDS operand of a reserved type is refused
; targets: gfx1010 gfx1030
; source:  the manuals leave this open, and wavelift chooses: an error rather than a made-up value
; given:   m0=3<<16
s_nop 0
v_mov_b32 v1, src_lds_direct
; expect:  fault=bad-instruction fault.pc=4
