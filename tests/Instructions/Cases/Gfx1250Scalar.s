; gfx1250's scalar and control instructions. A .long is an encoding that AMD's simulator tests, as it gives it.

; case:    a 64-bit literal fills a pair
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
.long 0xbeb801fe, 0xffffff80, 0xffffffff ; s_mov_b64 s[56:57], -128
s_add_nc_u64 s[2:3], s[56:57], 0x100000000
; expect:  s[56:57]=-128 s[2:3]=0xffffff80

; case:    the pc is that of the next instruction, and s_add_pc skips from there
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
s_get_pc_i64 s[2:3]
.long 0xbe844700 ; s_get_pc_i64 s[4:5]
.long 0xbe804b84 ; s_add_pc_i64 4
s_mov_b32 s6, 1
s_sub_nc_u64 s[4:5], s[4:5], s[2:3]
s_mov_b64 s[2:3], 0
; expect:  s[2:3]=0 s[4:5]=4

; case:    s_add_pc goes back by a register
; targets: gfx1250
; source:  CDNA5 manual, S_ADD_PC_I64
; given:   s2=0 s[4:5]=-16
s_add_co_u32 s2, s2, 1
s_cmp_eq_u32 s2, 3
s_cbranch_scc1 1
s_add_pc_i64 s[4:5]
; expect:  s2=3 scc=1

; case:    s_set_pc jumps, and s_swap_pc also saves the next address
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
s_get_pc_i64 s[4:5]
s_add_nc_u64 s[4:5], s[4:5], 12
.long 0xbe804804 ; s_set_pc_i64 s[4:5]
s_mov_b32 s8, 1
s_add_nc_u64 s[4:5], s[4:5], 12
.long 0xbe864904 ; s_swap_pc_i64 s[6:7], s[4:5]
s_mov_b32 s9, 1
s_sub_nc_u64 s[6:7], s[4:5], s[6:7]
s_mov_b64 s[4:5], 0
; expect:  s[4:5]=0 s[6:7]=4

; case:    s_bitreplicate doubles each bit
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s2=0x80000001
.long 0xbe841402 ; s_bitreplicate_b64_b32 s[4:5], s2
; expect:  s[4:5]=0xc000000000000003

; case:    relative moves add M0
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   m0=1 s2=20,30 v10=lane
.long 0xbe884002 ; s_movrels_b32 s8, s2
.long 0xbe884202 ; s_movreld_b32 s8, s2
s_mov_b32 m0, 2
.long 0x7e028708 ; v_movrels_b32 v1, v8
; expect:  s8=30,20 m0=2 v1=lane

; case:    64-bit relative moves add M0 unscaled
; targets: gfx1250
; source:  CDNA5 manual, S_MOVRELS_B64; the simulator doubles M0
; given:   m0=2 s2=2,3,4,5,6,7
s_movrels_b64 s[8:9], s[2:3]
s_movreld_b64 s[10:11], s[2:3]
; expect:  s8=4,5 s12=2,3

; case:    s_movrelsd_2 takes its offsets from M0[9:0] and M0[25:16]
; targets: gfx1250
; source:  CDNA5 manual, S_MOVRELSD_2_B32; the simulator uses bytes 0 and 1
; given:   m0=0x20001 s3=7
s_movrelsd_2_b32 s8, s2
; expect:  s10=7

; case:    the clocks are 64-bit times that rise
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
.long 0xbe840600 ; s_get_shader_cycles_u64 s[4:5]
s_mov_b64 s[2:3], s[4:5]
.long 0xbe844d83 ; s_sendmsg_rtn_b64 s[4:5], sendmsg(MSG_RTN_GET_REALTIME)
s_sendmsg_rtn_b32 s6, sendmsg(MSG_RTN_GET_DOORBELL)
v_cmp_gt_u64 s7, s[4:5], s[2:3]
v_cmp_gt_u64 s8, s[2:3], 0
s_mov_b64 s[2:3], 0
s_mov_b64 s[4:5], 0
; expect:  s2=0,0,0,0,0,0xffffffff,0xffffffff

; case:    VCC_HI is an ordinary register
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   exec=0xffff0000 vcc_lo=0 vcc_hi=0
.long 0x8c6b7e6b ; s_or_b32 vcc_hi, vcc_hi, exec_lo
; expect:  vcc_hi=0xffff0000 scc=1

; case:    there are 106 SGPRs, and TTMP n is scalar register 108 + n
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s105=5 ttmp9=9
.long 0xbe820075 ; s_mov_b32 s2, ttmp9
.long 0xbeef0069 ; s_mov_b32 ttmp3, s105
; expect:  s2=9 ttmp3=5

; case:    waits and hints change nothing
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 5.7 and 10.5
; given:   v[0:1]=0
.long 0xbfc50000, 0xbfc70000, 0xbfca0000, 0xbfcb0000, 0xbfc10000 ; xcnt, kmcnt, asynccnt, tensorcnt, storecnt
s_setprio_inc_wg 1
s_monitor_sleep 1
global_prefetch_b8 v[0:1], off
flat_prefetch_b8 v[0:1]
tensor_save s[0:1]
tensor_stop
.long 0xbfb00000 ; s_endpgm
s_mov_b32 s2, 0

; case:    outside a cluster its id and the rank are 0, and its barrier does nothing
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 2.3 and 5.6.6
.long 0xb882199c, 0xb8831d5c ; s_getreg_b32 of IB_STS2's two fields
s_barrier_wait -3
s_barrier_signal -3
s_barrier_signal -4
s_barrier_signal -2
s_barrier_wait -4
; expect:  s2=0,0

; case:    without named barriers their instructions do nothing
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 5.6.5.2, by which a lone wave gets none
; given:   m0=1 scc=1
.long 0xbe80517d, 0xbe80527d, 0xbe80577d ; s_barrier_init, s_barrier_join and s_wakeup_barrier m0
.long 0xbe84507d ; s_get_barrier_state s4, m0
s_barrier_signal_isfirst m0
s_cselect_b32 s5, 1, 0
s_barrier_wait 1
s_barrier_leave
; expect:  s4=0,1 scc=0
