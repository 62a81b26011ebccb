; gfx1250's vector instructions. A .long is an encoding that AMD's simulator tests, as it gives it.

; case:    v_fmamk_f64 takes a 64-bit literal, and the next instruction follows it
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test: 2.5 * -2^32 + (2.5 * 2^32 + 7) = 7
; given:   v[4:5]=2.5 v[2:3]=10737418247.0
.long 0x46040504, 0x00000000, 0xc1f00000 ; v_fmamk_f64 v[2:3], v[4:5], -2^32, v[2:3]
.long 0x7e042b02 ; v_cvt_u32_f64 v2, v[2:3]
; expect:  v2=7 v3=0x401c0000

; case:    the other f64 forms
; targets: gfx1250
; source:  derived: 1.5 * 4 + 1 = 7, and 1.5 * 4 + 2^-50 is exact
; given:   v[0:1]=1.5 v[2:3]=4.0 v[4:5]=1.0
v_fmac_f64 v[4:5], v[0:1], v[2:3]
v_fmaak_f64 v[6:7], v[0:1], v[2:3], 0x3cd0000000000000
v_mov_b64 v[8:9], 0x123456789abcdef0
; expect:  v[4:5]=7.0 v[6:7]=0x4018000000000001 v[8:9]=0x123456789abcdef0

; case:    VOP3 and VOP3B take a literal
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v1=0x1ff v2=0x1000 s12=0x5f s3=1 v4=0x24
.long 0xd6570001, 0x040a02ff, 0x000000f8 ; v_and_or_b32 v1, 0xf8, v1, v2
v_mov_b32 v3, v1
.long 0xd7020001, 0x020018ff, 0x00000060 ; v_subrev_co_u32 v1, s0, 0x60, s12
.long 0xd6350004, 0x041006ff, 0x00000048 ; v_mad_u32 v4, 0x48, s3, v4
; expect:  v3=0x10f8 v1=0xffffffff s0=0xffffffff v4=0x6c

; case:    a compare writes one SGPR
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   exec=3 v4=3,5
.long 0xd44c0002, 0x02020884 ; v_cmp_gt_u32 s2, 4, v4
; expect:  s2=1

; case:    v_div_scale writes only the mask that it names, with 0 for inactive lanes
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 7.2.3, where they differ
; given:   exec=1 vcc=0x12345678 v4=1.0 v5=0x71800000 s7=256.0 v3=1.0
.long 0xd6fc7c09, 0x040c0e07 ; v_div_scale_f32 v9, null, s7, s7, v3
v_div_scale_f32 v6, s2, v4, v4, v5
v_div_scale_f32 v7, null, v4, v4, v5
s_mov_b32 s4, vcc_lo
.long 0xd6fc6a03, 0x04160904 ; v_div_scale_f32 v3, vcc_lo, v4, v4, v5
; expect:  v9[0]=256.0 v6[0]=0x5f800000 v7[0]=0x5f800000 v3[0]=0x5f800000 s2=1 s4=0x12345678 vcc=1

; case:    bit 7 of a 16-bit operand picks the high half, not v129
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v1=0xaaaa5555 v0=0xff v2=0x3c00
.long 0x7f023880 ; v_mov_b16 v1.h, 0
v_mov_b32 v3, v1
.long 0x7f02d300 ; v_not_b16 v1.h, v0.l
v_mov_b32 v4, v1
v_mov_b32 v0, v2
.long 0x65020500 ; v_add_f16 v1.h, v0.l, v2.l
; expect:  v3=0x00005555 v4=0xff005555 v1=0x40005555 v0=0x3c00

; case:    v_fmac_f16 adds the half that it writes
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v1=0x40003c00 v0=0x3c00 v2=0x3c00
.long 0x6d020500 ; v_fmac_f16 v1.h, v0.l, v2.l
v_mov_b32 v3, v1
v_mov_b32 v1, 0x40003c00
.long 0xd5364001, 0x02020500 ; the same as a VOP3
; expect:  v3=0x42003c00 v1=0x42003c00

; case:    an f16 sum over the wave, where each lane holds 1 + ... + 8
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v0=0x5080 v1=0
v_add_f16_dpp v0.l, v0.l, v0.l quad_perm:[1,0,3,2]
v_add_f16_dpp v0.l, v0.l, v0.l quad_perm:[2,3,0,1]
v_add_f16_dpp v0.l, v0.l, v0.l row_half_mirror
v_add_f16_dpp v0.l, v0.l, v0.l row_mirror
v_permlanex16_b32 v1, v0, -1, -1
v_add_f16 v0.l, v0.l, v1.l
v_readlane_b32 s2, v0, 31
s_add_f16 s2, s2, 0
; expect:  v1=0x6080 v0=0x6480 s2=0x6480

; case:    DPP on a 64-bit result is refused
; targets: gfx1250
; source:  CDNA5 manual 7.9; the simulator runs it
.long 0x7e0408fa, 0xff00b100 ; v_cvt_f64_i32 v[2:3], v0 quad_perm:[1,0,3,2]
; expect:  fault=bad-instruction

; case:    there is no GPR-index mode
; targets: gfx1250
; source:  CDNA5 manual 3.4.3; the simulator adds M0[7:0] under MODE bit 27
; given:   mode=0x80003f0 m0=0x902 v0=lane
v_mov_b32 v1, v0
; expect:  v1=lane

; case:    VOPD reads all sources first, and shares a literal
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   vcc=0xffff v1=1 v2=2 v3=2.0
.long 0xca500501, 0x02000080 ; v_dual_cndmask_b32 v2, v1, v2 :: v_dual_mov_b32 v1, 0
.long 0xc8d006ff, 0x04020080, 0x4f7ffffe ; v_dual_mul_f32 v4, 0x4f7ffffe, v3 :: v_dual_mov_b32 v3, 0
; expect:  v2=lane<16?2:1 v1=0 v4=0x4ffffffe v3=0

; case:    VOPD with an accumulator and v_fmamk
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v0=2.0 v9=1.0 v10=3.0 v14=4.0
.long 0xc900150e, 0x0a0800ff, 0x3f000000 ; v10 = v14 + v10 :: v9 += 0.5 * v0
; expect:  v10=7.0 v9=2.0

; case:    VOPD3 shifts, and X reads what Y overwrites
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v0=lane*64 v9=5 s11=77
.long 0xcf455083, 0x00000086, 0x0a000001 ; v_dual_lshlrev_b32 v1, 3, v0 :: v_dual_lshrrev_b32 v10, 6, v0
.long 0xcf448082, 0x0009000b, 0x09000011 ; v_dual_lshlrev_b32 v17, 2, v9 :: v_dual_mov_b32 v9, s11
; expect:  v1=lane*512 v10=lane v17=20 v9=77

; case:    VOPD3's neg flips bit 31 of a select
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   exec=3 vcc=1 v0=1 v1=2 v3=3 v4=4
.long 0xcf249100, 0x6a012303, 0x056a0402 ; v2 = vcc ? v1 : -v0 :: v5 = vcc ? -v4 : v3
; expect:  v2[0]=2,0x80000001 v5[0]=0x80000004,3

; case:    in a dual, zero times a NaN is +0 by DX9's rule only, and fma rounds once
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   v0=0x7fc00000 v1=0,0x80000000 v6=0x7fc00000 v7=0 v8=0x3f800001 v9=0x3f7fffff v10=0xbf800000
v_dual_mul_dx9_zero_f32 v2, v0, v1 :: v_dual_mul_f32 v3, v6, v7
v_dual_fma_f32 v4, v8, v9, v10 :: v_dual_mov_b32 v5, 0
; expect:  v2=0 v3=0x7fc00000 v4=0x337ffffe v5=0

; case:    Y sees both dwords of an f64 that X overwrites
; targets: gfx1250
; source:  CDNA5 manual 7.8.1: 1.5 * 4 = 6, and 0x14 is exclusive or
; given:   v[0:1]=1.5 v[2:3]=4.0 v6=0xff
v_dual_mul_f64 v[0:1], v[0:1], v[2:3] :: v_dual_bitop2_b32 v4, v6, v1 bitop3:0x14
; expect:  v[0:1]=6.0 v4=0x3ff800ff

; case:    64-bit integers wrap, or saturate with clamp
; targets: gfx1250
; source:  CDNA5 manual, V_ADD_NC_U64 and its neighbours
; given:   v[0:1]=-2 v[2:3]=0x100000003
v_add_nc_u64 v[4:5], v[0:1], v[2:3]
v_add_nc_u64 v[6:7], v[0:1], v[2:3] clamp
v_sub_nc_u64 v[8:9], v[2:3], v[0:1]
v_sub_nc_u64 v[10:11], v[2:3], v[0:1] clamp
v_mul_u64 v[12:13], v[2:3], v[2:3]
; expect:  v[4:5]=0x100000001 v[6:7]=-1 v[8:9]=0x100000005 v[10:11]=0 v[12:13]=0x600000009
v_min_u64 v[14:15], v[0:1], v[2:3]
v_max_u64 v[16:17], v[0:1], v[2:3]
v_min_i64 v[18:19], v[0:1], v[2:3]
v_max_i64 v[20:21], v[0:1], v[2:3]
; expect:  v[14:15]=0x100000003 v[16:17]=-2 v[18:19]=-2 v[20:21]=0x100000003
v_mad_nc_u64_u32 v[22:23], v0, v2, v[2:3]
v_mad_nc_i64_i32 v[24:25], v0, v2, v[2:3]
; expect:  v[22:23]=0x3fffffffd v[24:25]=0xfffffffd

; case:    v_lshl_add_u64 shifts by 0 to 4, and otherwise not at all
; targets: gfx1250
; source:  CDNA5 manual, V_LSHL_ADD_U64
; given:   v[0:1]=0x80000001 v2=lane
v_lshl_add_u64 v[4:5], v[0:1], v2, 1
; expect:  v[4:5]=(0x80000001<<(lane%8<5?lane%8:0))+1

; case:    the sum before a minimum or maximum saturates, and clamp rectifies
; targets: gfx1250
; source:  CDNA5 manual, V_ADD_MAX_I32 and 7.7
; given:   v0=0x7fffffff,-9 v1=2 v2=-3
v_add_max_i32 v3, v0, v1, v2
v_add_min_i32 v4, v0, v1, v2
v_add_max_i32 v5, v0, v1, v2 clamp
v_add_max_u32 v6, v0, 10, v1
v_add_min_u32 v7, v0, 10, v2
; expect:  v3=0x7fffffff,-3 v4=-3,-7 v5=0x7fffffff,0 v6=0x80000009,-1 v7=0x80000009,-3
; given:   v10=0xfff77fff v11=0x000a0002 v12=0xfffd0005
v_pk_add_max_i16 v13, v10, v11, v12
v_pk_add_min_i16 v14, v10, v11, v12
v_pk_add_max_u16 v15, v10, v11, v12
v_pk_add_min_u16 v16, v10, v11, v12
; expect:  v13=0x00017fff v14=0xfffd0005 v15=0xffff8001 v16=0xfffd0005
v_pk_max3_i16 v17, v10, v11, v12
v_pk_min3_i16 v18, v10, v11, v12
v_pk_min3_i16 v19, v10, v11, v12 clamp
v_pk_max3_u16 v20, v10, v11, v12
v_pk_min3_u16 v21, v10, v11, v12
; expect:  v17=0x000a7fff v18=0xfff70002 v19=0x00000002 v20=0xfffd7fff v21=0x000a0002

; case:    a truth table applied to its own indices gives itself
; targets: gfx1250
; source:  CDNA5 manual, V_BITOP3_B32
; given:   v0=0xf0f0f0f0 v1=0xcccccccc v2=0xaaaaaaaa
v_bitop3_b32 v3, v0, v1, v2 bitop3:0xe4
v_bitop3_b16 v4.h, v0.l, v1.h, v2.l bitop3:0x1d
; expect:  v3=0xe4e4e4e4 v4=0x1d1dcdcd

; case:    saturating packs, and the shift register
; targets: gfx1250
; source:  CDNA5 manual, V_ASHR_PK_I8_I32, V_SAT_PK4_I4_I8 and V_PRNG_B32
; given:   v0=0x900 v1=-64 v2=0x7f80fe03 v7=0x80000001,0x40000001
v_ashr_pk_i8_i32 v3, v0, v1, 36
v_ashr_pk_u8_i32 v4, v0, v1, 4
v_sat_pk4_i4_i8 v5.l, v2
v_sat_pk4_u4_u8 v6.h, v2
v_prng_b32 v8, v7
; expect:  v3=0xcdcdfc7f v4=0xcdcd0090 v5=0xcdcd78e3 v6=0xfff3cdcd v8=199,0x80000002

; case:    table look-ups, with indices that reverse the table
; targets: gfx1250
; source:  CDNA5 manual, V_PERM_PK16_B4_U4: entry i is i, 4i + 1 and 16i + 1
; given:   v[0:1]=0x0123456789abcdef v2=0x76543210 v3=0xfedcba98
; given:   v4=0x51349141 v5=0x99617595 v6=0xf79d71b6 v[8:9]=0x7161514131211101 v[10:11]=0xf1e1d1c1b1a19181
v_perm_pk16_b4_u4 v[12:13], v3, v2, v[0:1]
v_perm_pk16_b6_u4 v[14:16], v6, v[4:5], v[0:1]
v_perm_pk16_b8_u4 v[18:21], v[10:11], v[8:9], v[0:1]
; expect:  v[12:13]=0x0123456789abcdef v[18:19]=0x8191a1b1c1d1e1f1 v[20:21]=0x0111213141516171
; expect:  v14=0x6dc75e7d v15=0x565d865a v16=0x4524d45

; case:    permutes within groups of lanes read inactive lanes too
; targets: gfx1250
; source:  CDNA5 manual, V_PERMLANE_BCAST_B32 and its neighbours
; given:   exec=0x7fffffff v0=lane+100 v6=lane+1
v_permlane_bcast_b32 v1, v0, 15, 8
v_permlane_up_b32 v2, v0, 3, 8
v_permlane_down_b32 v3, v0, 3, 16
v_permlane_xor_b32 v4, v0, 9, 8
v_permlane_idx_gen_b32 v5, v6, 4
; expect:  v1[0..30]=(lane|7)+100 v2[0..30]=lane%8<3?lane+100:lane+97 v3[0..30]=lane%16<13?lane+103:lane+100
; expect:  v4[0..30]=lane&8?(lane^9)+100:lane+100 v5[0..30]=4*((lane&28)+(lane+1)%4)

; case:    v_permlane16_swap exchanges rows, writing only active lanes
; targets: gfx1250
; source:  CDNA5 manual, V_PERMLANE16_SWAP_B32
; given:   exec=0x7ffffffe v0=lane+100 v1=lane+200
v_permlane16_swap_b32 v0, v1
; expect:  v0[16..30]=lane+184 v1[1..15]=lane+116

; case:    packed f32 selects and negates dwords, and reads one SGPR for both
; targets: gfx1250
; source:  CDNA5 manual 7.7.1; derived
; given:   v0=1.0 v1=2.0 v2=8.0 v3=16.0 s2=3.0,5.0
v_pk_add_f32 v[4:5], v[0:1], v[2:3] op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]
v_pk_mul_f32 v[6:7], v[0:1], s[2:3] op_sel_hi:[1,0]
v_pk_fma_f32 v[0:1], v[0:1], v[2:3], v[0:1] op_sel_hi:[0,1,1]
; expect:  v4=10.0 v5=-15.0 v6=3.0 v7=6.0 v0=9.0 v1=18.0

; case:    packed minima and maxima of three halves
; targets: gfx1250
; source:  CDNA5 manual, V_PK_MIN3_NUM_F16: the high halves hold a NaN
; given:   v0=0x7e003c00 v1=0x40004000 v2=0x4200bc00
v_pk_min3_num_f16 v3, v0, v1, v2
v_pk_max3_num_f16 v4, v0, v1, v2
v_pk_minimum3_f16 v5, v0, v1, v2
v_pk_maximum3_f16 v6, v0, v1, v2
; expect:  v3=0x4000bc00 v4=0x42004000 v5=0x7e00bc00 v6=0x7e004000

; case:    packed bf16 rounds to nearest even and keeps denormals in any MODE
; targets: gfx1250
; source:  CDNA5 manual 7.7; derived: 1 + 2^-8 is a tie
; given:   mode=0x30f v0=0x00013f80 v1=0x00023b80 v2=0x40003f81 v3=0x0003bf82
v_pk_add_bf16 v4, v0, v1
v_pk_mul_bf16 v5, v0, v2
v_pk_min_num_bf16 v6, v0, v1
v_pk_max_num_bf16 v7, v0, v1
; (1 + 2^-7)^2 - (1 + 2^-6) = 2^-14, and 2 * 2 plus a denormal is 4.
v_pk_fma_bf16 v8, v2, v2, v3
; expect:  v4=0x00033f80 v5=0x00023f81 v6=0x00013b80 v7=0x00023f80 v8=0x40803880

; case:    FP16_OVFL limits a bf16 that overflows, but not an infinity
; targets: gfx1250
; source:  CDNA5 manual 7.7
; given:   mode=0x8003f0 v0=0x7f807f7f v2=0x7f7fffff v3=0xff800000
v_pk_add_bf16 v1, v0, v0
v_cvt_pk_bf16_f32 v4, v2, v3
; expect:  v1=0x7f807f7f v4=0xff807f7f

; case:    mixed fma takes bf16 halves
; targets: gfx1250
; source:  CDNA5 manual, V_FMA_MIX_F32_BF16: 3 * 2 + (1 + 2^-9) = 7 + 2^-9, which is 7 as a bf16
; given:   v0=0x40404000 v1=0x3f804000
v_fma_mix_f32_bf16 v2, v0, v0, v1 op_sel:[1,0,0] op_sel_hi:[1,1,0]
v_fma_mixlo_bf16 v3, v0, v0, v1 op_sel:[1,0,0] op_sel_hi:[1,1,0]
v_fma_mixhi_bf16 v4, v0, v0, -v1 op_sel:[1,0,1] op_sel_hi:[1,1,1]
; expect:  v2=0x40e01000 v3=0xcdcd40e0 v4=0x40a0cdcd

; case:    a mixed fma's f32 sum is flushed as MODE says before it becomes a bf16
; targets: gfx1250
; source:  derived: 4 * 2^-133 is a denormal f32, and 2^16 * 2^-133 = 2^-117 is not
; given:   mode=0xc0 v0=0x40800000 v1=1 v2=0x47800000 v3=0
v_fma_mixlo_bf16 v4, v0, v1, v3 op_sel_hi:[0,1,0]
v_fma_mixhi_bf16 v4, v2, v1, v3 op_sel_hi:[0,1,0]
; expect:  v4=0x05000000

; case:    bf16 transcendentals
; targets: gfx1250
; source:  derived: 1/4, 1/2, 2, 16 and 2 from 4; a quarter and a half turn; tanh(0.5) = 0.4621
; given:   v0=0x3e804080 v1=0x3f00
v_rcp_bf16 v2.l, v0.l
v_rsq_bf16 v2.h, v0.l
v_sqrt_bf16 v3.l, v0.l
v_exp_bf16 v3.h, v0.l
v_log_bf16 v4.l, v0.l
v_sin_bf16 v4.h, v0.h
v_cos_bf16 v5.l, v1.l
v_tanh_bf16 v5.h, v1.l
; expect:  v2=0x3f003e80 v3=0x41804000 v4=0x3f804000 v5=0x3eedbf80

; case:    tanh is odd, the identity below 2^-10 and 1 from 8 up
; targets: gfx1250
; source:  CDNA5 manual, V_TANH_F32; derived: tanh(1) = 0.76159, tanh(0.5) = 0.46212
; given:   v0=0xba7fffff,0x80000000,8.0,0xff800000 v2=0x3c00,0xb800
v_tanh_f32 v1, v0
v_tanh_f16 v3.l, v2.l
; expect:  v1=0xba7fffff,0x80000000,1.0,-1.0 v3=0xcdcd3a18,0xcdcdb765
