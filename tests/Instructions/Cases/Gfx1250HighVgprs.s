; gfx1250's VGPRs above v255. In a comment, a register has its full number.

; case:    s_set_vgpr_msb gives each operand its bank, and MODE holds the fields in another order
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 3.3.2.3
; setup:   vgprs=1024
; given:   v258=2.0 v515=3.0 v772=4.0
.long 0xbf8600b9
v_fma_f32 v5, v2, v3, v4
s_getreg_b32 s2, hwreg(HW_REG_MODE, 12, 8)
; expect:  v517=10.0 s2=0xe6 mode=0xe63f0

; case:    writing MODE sets the banks too, afresh at each visit
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   vgprs=1024
; given:   s2=0 v0=1 v256=2 v512=3 v768=4
again:
s_mul_i32 s3, s2, 5
s_setreg_b32 hwreg(HW_REG_MODE, 12, 4), s3
v_mov_b32 v255, v0
s_add_co_u32 s2, s2, 1
s_cmp_lt_u32 s2, 4
s_cbranch_scc1 again
; expect:  v255=1 v511=2 v767=3 v1023=4 s2=4,15 mode=0xf3f0

; case:    an operand may cross into the next bank, but not past v1023
; targets: gfx1250
; source:  CDNA5 manual 3.3.2.3
; setup:   vgprs=1024
s_set_vgpr_msb 0xc0
.long 0x7ffc3a80 ; v_mov_b64 v[1022:1023], 0
.long 0x7ffe3a80 ; v_mov_b64 v[1023:1024], 0
; expect:  fault=bad-instruction fault.pc=8

; case:    DPP permutes the high source, and masked lanes keep the high destination
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   vgprs=1024
; given:   v258=lane v515=100 v517=7
s_set_vgpr_msb 0xb9
v_mov_b32_dpp v5, v2 quad_perm:[1,0,3,2] row_mask:1
v_add_nc_u32_dpp v6, v2, v3 dpp8:[7,6,5,4,3,2,1,0]
v_add3_u32_e64_dpp v7, v2, v3, 1 row_mirror
; expect:  v517[0..15]=lane^1 v518=(lane^7)+100 v519=(lane^15)+101 mode=0xe63f0

; case:    the addend of v_fmamk is source 2, and v_fmac's is the destination
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 3.3.2.3
; setup:   vgprs=1024
; given:   v0=1.0 v515=4.0 v257=8.0
s_set_vgpr_msb 0x20
v_fmamk_f32 v4, v0, 2.0, v3
v_dual_fmamk_f32 v6, v0, 2.0, v3 :: v_dual_mov_b32 v7, 0
s_set_vgpr_msb 0x60
v_fmac_f32 v1, v0, v0
; expect:  v4=6.0 v6=6.0 v7=0 v257=9.0 mode=0x813f0

; case:    v_swap reads and writes both banks, and a 16-bit half is chosen before the bank
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   vgprs=1024
; given:   v258=1 v517=2 v259=0xabcd0000
s_set_vgpr_msb 0x81
v_swap_b32 v5, v2
v_mov_b16 v1.h, v3.h
; expect:  v258=2 v517=1 v513=0xabcdcdcd mode=0x63f0

; case:    relative moves start from the bank, and reach the whole allocation
; targets: gfx1250
; source:  CDNA5 manual 3.3.2.3
; setup:   vgprs=1024
; given:   m0=700 v958=lane
s_set_vgpr_msb 0x41
v_movrels_b32 v1, v2
; expect:  v257=lane mode=0x53f0

; case:    DS takes its address from source 0's bank, and its data from those of sources 1 and 2
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   vgprs=1024
; given:   v258=lane*16 v515=lane v772=lane+50 v259=4*(lane^1)
s_set_vgpr_msb 0xb9
ds_store_2addr_b32 v2, v3, v4 offset1:1
ds_bpermute_b32 v5, v3, v3
ds_load_tr8_b64 v[6:7], v2 offset:1024
; expect:  lds64[0..511]=i%2?0xcdcdcdcdcdcdcdcd:(i/2+50)<<32|i/2 v517=lane^1 mode=0xe63f0
; given:   v[518:519]=0
; expect:  v[518:519]=0xcdcdcdcdcdcdcdcd

; case:    global accesses take address, data and destination from sources 0 and 1 and the destination
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   vgprs=1024
; given:   s[4:5]=mem v258=lane*4 v515=lane+1 v517=lane*4+256
s_set_vgpr_msb 0xb9
global_store_b32 v2, v3, s[4:5]
global_store_addtid_b32 v3, s[4:5] offset:128
global_load_b32 v6, v2, s[4:5]
global_load_async_to_lds_b32 v5, v2, s[4:5]
; expect:  mem[0..255]=i%32+1 v518=lane+1 lds[256..383]=i+1 mode=0xe63f0
