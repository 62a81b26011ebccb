; DPP, permutes, swizzles and single lanes. Most sources hold 100 plus the lane number.

; case:    DPP patterns
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1030/64 gfx1200/64
; source:  RDNA2 manual 13.3.9
; given:   v0=100+lane
v_mov_b32 v10, v0 quad_perm:[2,0,3,3]
; expect:  v10=100+(lane&~3)+(0xf2>>lane%4*2&3)
v_mov_b32 v11, v0 row_shl:3
; expect:  v11=lane%16<13?103+lane:0xcdcdcdcd
v_mov_b32 v12, v0 row_shr:3
; expect:  v12=lane%16<3?0xcdcdcdcd:97+lane
v_mov_b32 v13, v0 row_shl:15 bound_ctrl:1
; expect:  v13=lane%16==0?115+lane:0
v_mov_b32 v14, v0 row_shr:1 bound_ctrl:1
; expect:  v14=lane%16==0?0:99+lane
v_mov_b32 v15, v0 row_ror:5
; expect:  v15=100+(lane&~15)+(lane-5&15)
v_mov_b32 v16, v0 row_mirror
; expect:  v16=100+(lane^15)
v_mov_b32 v17, v0 row_half_mirror
; expect:  v17=100+(lane^7)
v_mov_b32 v18, v0 row_share:6
; expect:  v18=106+(lane&~15)
v_mov_b32 v19, v0 row_xmask:9
; expect:  v19=100+(lane^9)

; case:    row and bank masks stop writes, never reads
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1030/64 gfx1200/64
; source:  RDNA2 manual 13.3.9
; given:   v0=100+lane
v_mov_b32 v10, v0 row_mirror row_mask:0xa bank_mask:0x3
; expect:  v10=lane/16%2&(lane%16<8)?100+(lane^15):0xcdcdcdcd

; case:    an out-of-range source and an inactive one are separate conditions
; targets: gfx1100 gfx1200 gfx1200/64
; source:  measured by rocjitsu on gfx1201
; given:   v0=100+lane exec=0xd
v_mov_b32 v10, v0 row_shr:1
; expect:  v10[3]=102
v_mov_b32 v11, v0 row_shr:1 bound_ctrl:1
; expect:  v11[0]=0 v11[2]=0,102
v_mov_b32 v12, v0 row_shr:1 fi:1
; expect:  v12[2]=101,102
v_mov_b32 v13, v0 row_shr:1 bound_ctrl:1 fi:1
; expect:  v13[0]=0 v13[2]=101,102

; case:    an out-of-range source and an inactive one are separate conditions, on gfx10
; targets: gfx1010 gfx1030
; source:  measured by rocjitsu on gfx1201; on gfx10 sources differ about v10, which follows LLVM's documentation
; given:   v0=100+lane exec=0xd
v_mov_b32 v10, v0 row_shr:1
; expect:  v10[3]=102
v_mov_b32 v11, v0 row_shr:1 bound_ctrl:1
; expect:  v11[0]=0 v11[2]=0,102
v_mov_b32 v12, v0 row_shr:1 fi:1
; expect:  v12[2]=101,102
v_mov_b32 v13, v0 row_shr:1 bound_ctrl:1 fi:1
; expect:  v13[0]=0 v13[2]=101,102

; case:    DPP moves only src0, before its modifiers, and never the accumulator
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 7.9
; given:   v0=1.0,2.0 v1=10.0,20.0 v11=100.0,200.0 v2=lane
v_sub_f32 v10, -v0, v1 row_xmask:1
; expect:  v10=-12.0,-21.0
v_fmac_f32 v11, v0, v1 row_xmask:1
; expect:  v11=120.0,220.0
v_add_nc_u32 v2, v2, v2 row_shr:1
; expect:  v2=lane%16==0?lane:2*lane-1

; case:    DPP8 picks within eight lanes, and an inactive source gives 0 without FI
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA4 manual 7.9
; given:   v0=100+lane exec=0xff7f
v_mov_b32 v10, v0 dpp8:[7,0,0,5,1,2,6,3]
; expect:  v10[0]=0,100,100,105,101,102,106 v10[8]=115,108,108,113,109,110,114,111
v_mov_b32 v11, v0 dpp8:[7,7,7,7,7,7,7,7] fi:1
; expect:  v11[0..6]=107 v11[8..15]=115

; case:    DPP on three sources and on compares
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 7.9; rocjitsu gives masked lanes a 0 bit
; given:   v0=1.0,2.0 v1=10.0,20.0 v2=lane
v_fma_f32 v10, -v0, v1, v0 row_xmask:1
; expect:  v10=-19.0,-18.0
v_add3_u32 v11, v2, v2, v2 dpp8:[1,0,3,2,5,4,7,6]
; expect:  v11=(lane^1)+2*lane
v_cmp_gt_u32 vcc_lo, v2, v2 row_xmask:1 row_mask:0x1 bank_mask:0xd
; expect:  vcc=0x5505

; case:    permlane picks within a row, or from the other row of its pair
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1030/64 gfx1200/64
; source:  RDNA4 manual 16.12
; given:   v0=100+lane s0=0x1e5c3a78,0x0f2d4b69
v_permlane16_b32 v10, v0, s0, s1
; expect:  v10=100+(lane&~15)+(0x0f2d4b691e5c3a78>>lane%16*4&15)
v_permlanex16_b32 v0, v0, s0, s1
; expect:  v0=100+(lane&~15^16)+(0x0f2d4b691e5c3a78>>lane%16*4&15)

; case:    permlane treats an inactive source by FI and BC
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  LLVM's meaning of op_sel as FI and BC, with the DPP rules
; given:   v0=100+lane exec=1
v_permlanex16_b32 v10, v0, 2, 0
v_permlanex16_b32 v11, v0, 2, 0 op_sel:[1,0]
; expect:  v11[0]=118
v_permlanex16_b32 v12, v0, 2, 0 op_sel:[0,1]
; expect:  v12[0]=0

; case:    permlane with a selector in each lane
; targets: gfx1200 gfx1200/64
; source:  RDNA4 manual 16.12
; given:   v0=100+lane v1=7*lane
v_permlane16_var_b32 v10, v0, v1
; expect:  v10=100+(lane&~15)+7*lane%16
v_permlanex16_var_b32 v11, v0, v1
; expect:  v11=100+(lane&~15^16)+7*lane%16

; case:    permlane64 swaps the halves of a wave64
; targets: gfx1100/64 gfx1200/64
; source:  RDNA4 manual 16.8
; given:   v0=100+lane exec=0xffffffff0000000f
v_permlane64_b32 v10, v0
; expect:  v10[0..3]=132+lane v10[32..63]=68+lane

; case:    permlane64 does nothing in wave32
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 16.8
; given:   v0=100+lane
v_permlane64_b32 v10, v0

; case:    single lanes of a wave32 are reached whatever EXEC is
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.8 and 16.12
; given:   v0=100+lane exec=1<<29 s0=101 s1=7
v_readlane_b32 s10, v0, s0
; expect:  s10=105
v_writelane_b32 v10, 7, s0
; expect:  v10[5]=7
v_readfirstlane_b32 s11, v0
; expect:  s11=129
s_mov_b64 exec, 0
; expect:  exec=0
v_readfirstlane_b32 s12, v0
; expect:  s12=100

; case:    single lanes of a wave64 are reached whatever EXEC is
; targets: gfx1010/64 gfx1030/64 gfx1100/64 gfx1200/64
; source:  RDNA4 manual 16.8 and 16.12
; given:   v0=100+lane exec=1<<61 s0=101 s1=7
v_readlane_b32 s10, v0, s0
; expect:  s10=137
v_writelane_b32 v10, 7, s0
; expect:  v10[37]=7
v_readfirstlane_b32 s11, v0
; expect:  s11=161
s_mov_b64 exec, 0
; expect:  exec=0
v_readfirstlane_b32 s12, v0
; expect:  s12=100

; case:    mbcnt counts the mask bits below each lane
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1030/64 gfx1200/64
; source:  RDNA4 manual 16.12
; given:   s0=0x55555555
v_mbcnt_lo_u32_b32 v10, s0, 5
; expect:  v10=lane<32?5+(lane+1)/2:21
v_mbcnt_hi_u32_b32 v11, -1, 5
; expect:  v11=lane<32?5:lane-27

; case:    permutes wrap within 32 lanes
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1030/64 gfx1100/64
; source:  RDNA2 manual 10.4.4
; given:   v0=100+lane v1=12*lane+1 v2=4*lane
ds_bpermute_b32 v10, v1, v0 offset:8
; expect:  v10=100+lane/32*32+(3*lane+2)%32
ds_permute_b32 v11, v2, v0 offset:20
; expect:  v11=100+lane/32*32+(lane-5&31)

; case:    permutes wrap within 64 lanes
; targets: gfx1200/64
; source:  RDNA4 manual 16.15
; given:   v0=100+lane v1=12*lane+1 v2=4*lane
ds_bpermute_b32 v10, v1, v0 offset:8
; expect:  v10=100+lane/64*64+(3*lane+2)%64
ds_permute_b32 v11, v2, v0 offset:20
; expect:  v11=100+lane/64*64+(lane-5&63)

; case:    permutes read 0 from inactive or silent lanes, and the highest sender wins
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.15
; given:   v0=100+lane exec=7 v1=8,8,12,0
ds_bpermute_b32 v10, v1, v0
; expect:  v10[0]=102,102,0
ds_permute_b32 v11, v1, v0
; expect:  v11[0]=0,0,101

; case:    the FI permute reads inactive lanes
; targets: gfx1200
; source:  RDNA4 manual 16.15
; given:   v0=100+lane exec=7 v1=8,8,12,0
ds_bpermute_fi_b32 v10, v1, v0
; expect:  v10[0]=102,102,103

; case:    swizzles by masks, quads and rotation
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA2 manual 12.13.1
; given:   v0=100+lane
ds_swizzle_b32 v10, v0 offset:0x445c
; expect:  v10=100+(lane&32)+((lane&0x1c|2)^0x11)
ds_swizzle_b32 v11, v0 offset:0x80f2
; expect:  v11=100+(lane&~3)+(0xf2>>lane%4*2&3)
ds_swizzle_b32 v12, v0 offset:0xc020
; expect:  v12=100+(lane&32)+(lane+1&31)
ds_swizzle_b32 v13, v0 offset:0xc460
; expect:  v13=100+(lane&32)+(lane-3&31)

; case:    FFT swizzles
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the examples in the RDNA2 manual 12.13.1
; given:   v0=100+lane
ds_swizzle_b32 v10, v0 offset:0xe000
; expect:  v10=100,116,108,124,104,120,112,128,102,118,110,126,106,122,114,130,101,117,109,125,105,121,113,129,103,119,
; expect:  111,127,107,123,115,131
ds_swizzle_b32 v11, v0 offset:0xe010
; expect:  v11=100,108,104,112,102,110,106,114,101,109,105,113,103,111,107,115,116,124,120,128,118,126,122,130,117,125,
; expect:  121,129,119,127,123,131

; case:    a swizzle reads 0 from an inactive lane
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 12.13.1
; given:   v0=100+lane exec=7
ds_swizzle_b32 v10, v0 offset:0x041f
; expect:  v10[0]=101,100,0

; case:    a DPP quad permute reads 0 from an inactive lane, even straight after a load
; targets: gfx1030 gfx1200
; source:  RDNA4 manual 7.9 and 16.15
; given:   exec=1 v1=4 v2=4*lane s[0:1]=mem mem[0..127]=i+100 v0=100+lane
v_mov_b32 v10, v0 quad_perm:[1,0,3,2] bound_ctrl:1
; expect:  v10[0]=0
global_load_dword v0, v2, s[0:1]
v_mov_b32 v11, v0 quad_perm:[1,0,3,2] bound_ctrl:1
; expect:  v11[0]=0

; case:    a DPP row mirror reads 0 from an inactive lane, even straight after a load
; targets: gfx1030 gfx1200
; source:  RDNA4 manual 7.9 and 16.15
; given:   exec=1 v1=4 v2=4*lane s[0:1]=mem mem[0..127]=i+100 v0=100+lane
v_mov_b32 v10, v0 row_mirror bound_ctrl:1
; expect:  v10[0]=0
global_load_dword v0, v2, s[0:1]
v_mov_b32 v11, v0 row_mirror bound_ctrl:1
; expect:  v11[0]=0

; case:    DPP8 reads 0 from an inactive lane, even straight after a load
; targets: gfx1030 gfx1200
; source:  RDNA4 manual 7.9 and 16.15
; given:   exec=1 v1=4 v2=4*lane s[0:1]=mem mem[0..127]=i+100 v0=100+lane
v_mov_b32 v10, v0 dpp8:[7,6,5,4,3,2,1,0]
; expect:  v10[0]=0
global_load_dword v0, v2, s[0:1]
v_mov_b32 v11, v0 dpp8:[7,6,5,4,3,2,1,0]
; expect:  v11[0]=0

; case:    a backward permute reads 0 from an inactive lane, even straight after a load
; targets: gfx1030 gfx1200
; source:  RDNA4 manual 7.9 and 16.15
; given:   exec=1 v1=4 v2=4*lane s[0:1]=mem mem[0..127]=i+100 v0=100+lane
ds_bpermute_b32 v10, v1, v0
; expect:  v10[0]=0
global_load_dword v0, v2, s[0:1]
ds_bpermute_b32 v11, v1, v0
; expect:  v11[0]=0

; case:    a swizzle that broadcasts an inactive lane gives zero
; targets: gfx1030 gfx1200/64
; source:  derived: with and_mask 16 and or_mask 6, lane 0 reads lane 6, which is inactive and so supplies 0
; given:   exec=1 v0=7
ds_swizzle_b32 v1, v0 offset:0xd0
; expect:  v1[0]=0

; case:    DPP moves the second source of a reversed integer subtraction
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1250
; source:  measured by AnyPS5 on gfx1036, and listed by LLVM's isSrc1DPPRevOpcode. The manuals say src0
; given:   v0=lane v1=100*lane vcc=0
v_subrev_nc_u32_dpp v10, v0, v1 row_xmask:1
; expect:  v10=100*(lane^1)-lane
v_subrev_nc_u32_dpp v11, v0, v1 dpp8:[1,0,3,2,5,4,7,6]
; expect:  v11=100*(lane^1)-lane
v_subrev_nc_u32_dpp v12, v0, v1 row_shl:15 bound_ctrl:1
; expect:  v12=0-lane v12[0]=1500 v12[16]=3084
v_sub_nc_u32_dpp v13, v1, v0 row_xmask:1
; expect:  v13=100*(lane^1)-lane
v_subrev_co_ci_u32_dpp v14, vcc_lo, v0, v1, vcc_lo row_xmask:1
; expect:  v14=100*(lane^1)-lane vcc=2

; case:    and of a reversed shift on gfx10
; targets: gfx1010 gfx1030 gfx1030/64
; source:  measured by AnyPS5 on gfx1036, and listed by LLVM's isSrc1DPPRevOpcode
; given:   v0=1,2 v1=0x100,0x80000000
v_lshlrev_b32_dpp v10, v0, v1 row_xmask:1
v_lshrrev_b32_dpp v11, v0, v1 row_xmask:1
v_ashrrev_i32_dpp v12, v0, v1 row_xmask:1
; expect:  v10=0,0x400 v11=0x40000000,0x40 v12=0xc0000000,0x40

; case:    later shifts have their first source moved
; targets: gfx1100 gfx1200 gfx1250
; source:  RDNA3 manual 7.7; LLVM's isSrc1DPPRevOpcode
; given:   v0=1,2 v1=0x100,0x80000000
v_lshlrev_b32_dpp v10, v0, v1 row_xmask:1
v_lshrrev_b32_dpp v11, v0, v1 row_xmask:1
v_ashrrev_i32_dpp v12, v0, v1 row_xmask:1
; expect:  v10=0x400,0 v11=0x40,0x40000000 v12=0x40,0xc0000000

; case:    so has a reversed float subtraction
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 7.7
; given:   v0=1.0,2.0 v1=10.0,20.0
v_subrev_f32_dpp v10, v0, v1 row_xmask:1
; expect:  v10=8.0,19.0
