; gfx1250's entry state, clusters, multicast, and its workgroup, named and cluster barriers. The first argument of each
; launch is where it writes.

; case:    v0 packs the work-item's ids, and TTMP8 has the wave's index
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; RDNA4 manual 3.5.3
; setup:   block=32,2,2
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
s_bfe_u32 s2, ttmp8, 25 | 5 << 16
v_mbcnt_lo_u32_b32 v1, -1, 0
v_lshl_add_u32 v1, s2, 5, v1
global_store_b32 v1, v0, s[0:1] scale_offset
; expect:  mem[256..767]=i%32|i/32%2<<10|i/64<<20

; case:    TTMP9 and TTMP7 hold the workgroup's position, and the count of workgroups rounds up
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test: 65 by 33 is 3 by 3
; setup:   block=32,16 global=65,33,2
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
s_and_b32 s2, ttmp7, 0xffff
s_lshr_b32 s3, ttmp7, 16
v_mad_u32 v1, s3, 3, s2
v_mad_u32 v1, v1, 3, ttmp9
v_mov_b32 v2, ttmp9
v_mov_b32 v3, ttmp7
global_store_b64 v1, v[2:3], s[0:1] scale_offset
; expect:  mem64[256..399]=i%3|i/3%3<<32|i/9<<48

; case:    a workgroup of 33 starts its second wave with one lane
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   block=33
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
v_lshrrev_b32 v0, 5, v0
v_mov_b32 v1, exec_lo
global_store_b32 v0, v1, s[0:1] scale_offset
; expect:  mem[256]=0xffffffff,1

; case:    so does a grid of 33 in workgroups of 32
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   block=32 global=33
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
v_mov_b32 v0, ttmp9
v_mov_b32 v1, exec_lo
global_store_b32 v0, v1, s[0:1] scale_offset
; expect:  mem[256]=0xffffffff,1

; case:    the work-items of a partial workgroup fill its first lanes
; targets: gfx1250
; source:  ROCm's get_num_sub_groups counts waves that way; rocjitsu keeps their places instead, giving 0x1f1f
; setup:   block=8,2 global=13,2
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
v_mov_b32 v0, ttmp9
v_mov_b32 v1, exec_lo
global_store_b32 v0, v1, s[0:1] scale_offset
; expect:  mem[256]=0xffff,0x3ff

; case:    the state of a 8x4x2 grid in clusters of 4x2x1, stored where compiled code would put each workgroup
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 2.3.1
; setup:   block=1 global=8,4,2 cluster=4,2,1
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
.long 0xb882199c, 0xb8831d5c ; s2 = the cluster's id, s3 = the rank
v_dual_mov_b32 v2, ttmp6 :: v_dual_mov_b32 v3, ttmp7
v_bfe_u32 v4, v2, 0, 4
v_bfe_u32 v5, v2, 4, 4
v_bfe_u32 v6, v2, 8, 4
v_mad_u32 v4, ttmp9, 4, v4
v_mad_u32_u16 v5, v3.l, 2, v5
v_mad_u32_u16 v6, v3.h, 1, v6
v_mad_u32 v0, v6, 4, v5
v_mad_u32 v0, v0, 8, v4
global_store_b64 v0, v[2:3], s[0:1] scale_offset
v_dual_mov_b32 v2, s3 :: v_dual_mov_b32 v3, s2
global_store_b64 v0, v[2:3], s[0:1] offset:768 scale_offset
; expect:  mem64[256..767]=0x7013000|i%8%4|i/8%4%2<<4|i/32%1<<8|i/8%4/2<<32|i/32/1<<48
; expect:  mem64[1024..1535]=i%8%4+4*(i/8%4%2+2*(i/32%1))|1<<32

; case:    the state of a 4x4x4 grid in clusters of 2x2x2, stored where compiled code would put each workgroup
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 2.3.1
; setup:   block=1 global=4,4,4 cluster=2,2,2
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
.long 0xb882199c, 0xb8831d5c ; s2 = the cluster's id, s3 = the rank
v_dual_mov_b32 v2, ttmp6 :: v_dual_mov_b32 v3, ttmp7
v_bfe_u32 v4, v2, 0, 4
v_bfe_u32 v5, v2, 4, 4
v_bfe_u32 v6, v2, 8, 4
v_mad_u32 v4, ttmp9, 2, v4
v_mad_u32_u16 v5, v3.l, 2, v5
v_mad_u32_u16 v6, v3.h, 2, v6
v_mad_u32 v0, v6, 4, v5
v_mad_u32 v0, v0, 4, v4
global_store_b64 v0, v[2:3], s[0:1] scale_offset
v_dual_mov_b32 v2, s3 :: v_dual_mov_b32 v3, s2
global_store_b64 v0, v[2:3], s[0:1] offset:768 scale_offset
; expect:  mem64[256..767]=0x7111000|i%4%2|i/4%4%2<<4|i/16%2<<8|i/4%4/2<<32|i/16/2<<48
; expect:  mem64[1024..1535]=i%4%2+2*(i/4%4%2+2*(i/16%2))|1<<32

; case:    the state of a 8x6x1 grid in clusters of 4x3x1, stored where compiled code would put each workgroup
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 2.3.1
; setup:   block=1 global=8,6,1 cluster=4,3,1
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
.long 0xb882199c, 0xb8831d5c ; s2 = the cluster's id, s3 = the rank
v_dual_mov_b32 v2, ttmp6 :: v_dual_mov_b32 v3, ttmp7
v_bfe_u32 v4, v2, 0, 4
v_bfe_u32 v5, v2, 4, 4
v_bfe_u32 v6, v2, 8, 4
v_mad_u32 v4, ttmp9, 4, v4
v_mad_u32_u16 v5, v3.l, 3, v5
v_mad_u32_u16 v6, v3.h, 1, v6
v_mad_u32 v0, v6, 6, v5
v_mad_u32 v0, v0, 8, v4
global_store_b64 v0, v[2:3], s[0:1] scale_offset
v_dual_mov_b32 v2, s3 :: v_dual_mov_b32 v3, s2
global_store_b64 v0, v[2:3], s[0:1] offset:768 scale_offset
; expect:  mem64[256..639]=0xb023000|i%8%4|i/8%6%3<<4|i/48%1<<8|i/8%6/3<<32|i/48/1<<48
; expect:  mem64[1024..1407]=i%8%4+4*(i/8%6%3+3*(i/48%1))|1<<32

; case:    the state of a 8x1x1 grid in clusters of 4x1x1, stored where compiled code would put each workgroup
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 2.3.1
; setup:   block=1 global=8,1,1 cluster=4,1,1
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
.long 0xb882199c, 0xb8831d5c ; s2 = the cluster's id, s3 = the rank
v_dual_mov_b32 v2, ttmp6 :: v_dual_mov_b32 v3, ttmp7
v_bfe_u32 v4, v2, 0, 4
v_bfe_u32 v5, v2, 4, 4
v_bfe_u32 v6, v2, 8, 4
v_mad_u32 v4, ttmp9, 4, v4
v_mad_u32_u16 v5, v3.l, 1, v5
v_mad_u32_u16 v6, v3.h, 1, v6
v_mad_u32 v0, v6, 1, v5
v_mad_u32 v0, v0, 8, v4
global_store_b64 v0, v[2:3], s[0:1] scale_offset
v_dual_mov_b32 v2, s3 :: v_dual_mov_b32 v3, s2
global_store_b64 v0, v[2:3], s[0:1] offset:768 scale_offset
; expect:  mem64[256..319]=0x3003000|i%8%4|i/8%1%1<<4|i/8%1<<8|i/8%1/1<<32|i/8/1<<48
; expect:  mem64[1024..1087]=i%8%4+4*(i/8%1%1+1*(i/8%1))|1<<32

; case:    each workgroup that asks for a multicast gets it, at its own address
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 10.7
; setup:   block=32 global=64 cluster=2
; given:   mem64[0]=mem+256 mem[256..383]=i+1
s_load_b64 s[0:1], s[0:1]
s_getreg_b32 s3, hwreg(28, 21, 4)
v_lshlrev_b32 v0, 2, v0
v_lshl_add_u32 v1, s3, 7, v0
s_mov_b32 m0, 0xffff0003
cluster_load_async_to_lds_b32 v1, v0, s[0:1]
s_wait_asynccnt 0
ds_load_b32 v2, v1
global_store_b32 v1, v2, s[0:1] offset:256
v_xor_b32 v3, 128, v1
ds_load_b32 v2, v3
global_store_b32 v1, v2, s[0:1] offset:512
; expect:  mem[512..767]=i%32+1 mem[768..1023]=0 lds[128..255]=i+1

; case:    a mask without the workgroup's rank delivers nothing to LDS; ranks beyond the cluster are ignored
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   block=32 global=64 cluster=2
; given:   mem64[0]=mem+256 mem[256..383]=i+1
s_load_b64 s[0:1], s[0:1]
s_getreg_b32 s3, hwreg(28, 21, 4)
v_lshlrev_b32 v0, 2, v0
v_lshl_add_u32 v1, s3, 7, v0
.irp mask, 1, 0, 4, 6
s_mov_b32 m0, \mask
ds_store_b32 v0, v1
.long 0xee1ac000, 0, 0 ; cluster_load_async_to_lds_b32 v0, v0, s[0:1]
s_wait_asynccnt 0
ds_load_b32 v2, v0
global_store_b32 v1, v2, s[0:1] offset:256+256*\mask
.endr
cluster_load_b32 v2, v0, s[0:1]
global_store_b32 v1, v2, s[0:1] offset:2048
; expect:  mem[512..767]=i%32+1 mem[768..1023]=i<32?i+1:4*i mem[1536..1791]=i%32+1 mem[2048..2303]=i<32?4*i:i-31
; expect:  mem[2304..2559]=i%32+1 lds[0..127]=i+1

; case:    a tensor load's mask follows the same rule
; targets: gfx1250
; source:  CDNA5 manual 10.11.3
; setup:   block=32 global=64 cluster=2
; given:   mem64[0]=mem+256 mem[256..383]=i+1
s_load_b64 s[2:3], s[0:1]
s_mov_b64 s[0:1], 1
s_mov_b64 s[4:5], 0x0020000000020002
s_mov_b64 s[6:7], 0x0020000000000000
s_mov_b64 s[8:9], 0
s_mov_b64 s[10:11], 0
tensor_load_to_lds s[0:3], s[4:11]
s_wait_tensorcnt 0
s_getreg_b32 s0, hwreg(28, 21, 4)
v_lshlrev_b32 v0, 2, v0
ds_load_b32 v2, v0
v_lshl_add_u32 v0, s0, 7, v0
global_store_b32 v0, v2, s[2:3] offset:256
; expect:  mem[512..767]=i<32?0:i-31 lds[0..127]=i+1

; case:    the cluster's barrier orders sixteen workgroups, whose LDS stays their own
; targets: gfx1250
; source:  CDNA5 manual 5.6.6; derived
; setup:   block=64 global=1024 cluster=16
; given:   mem64[0]=mem+256 mem[256..319]=0
s_load_b64 s[0:1], s[0:1]
s_getreg_b32 s2, hwreg(28, 21, 4)
v_dual_mov_b32 v0, s2 :: v_dual_mov_b32 v3, 0
v_xor_b32 v1, 15, v0
ds_store_b32 v3, v0
.macro meet
s_barrier_signal_isfirst -1
s_barrier_wait -1
s_cbranch_scc0 1
s_barrier_signal -3
s_barrier_wait -3
.endm
global_store_b32 v0, v0, s[0:1] scale_offset
meet
global_load_b32 v2, v1, s[0:1] scale_offset
meet
ds_load_b32 v4, v3
v_lshl_or_b32 v2, v4, 8, v2
global_store_b32 v0, v2, s[0:1] scale_offset
; expect:  mem[256..319]=i<<8|15-i lds[0]=15

; case:    a workgroup that ends leaves the cluster's barrier
; targets: gfx1250
; source:  CDNA5 manual 5.6.6: rank 0 sees three members and its own signal
; setup:   block=32 global=96 cluster=3
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
s_getreg_b32 s2, hwreg(28, 21, 4)
s_cmp_eq_u32 s2, 2
s_cbranch_scc1 leave
s_barrier_signal -3
s_sendmsg_rtn_b32 s3, 0x88
s_barrier_wait -3
s_get_barrier_state s4, -3
v_dual_mov_b32 v2, s3 :: v_dual_mov_b32 v3, s4
v_mov_b32 v0, s2
global_store_b64 v0, v[2:3], s[0:1] scale_offset
leave:
; expect:  mem[256]=0x10031,0x21,0x20031,0x11

; case:    a cluster's barrier that nobody signals is a deadlock
; targets: gfx1250
; source:  CDNA5 manual 5.6.6
; setup:   block=32 global=64 cluster=2
s_barrier_wait -3
; expect:  fault=deadlock

; case:    a workgroup may spin on a later one of its cluster
; targets: gfx1250
; source:  CDNA5 manual 2.3: they run at the same time
; setup:   block=32 global=64 cluster=2
; given:   mem64[0]=mem+256 mem[256]=0
s_load_b64 s[0:1], s[0:1]
s_getreg_b32 s2, hwreg(28, 21, 4)
v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 1
s_cmp_eq_u32 s2, 1
s_cbranch_scc1 post
spin:
global_load_b32 v1, v0, s[0:1] scope:SCOPE_DEV
v_cmp_eq_u32 vcc_lo, 0, v1
s_cbranch_vccnz spin
v_mov_b32 v1, 2
post:
global_store_b32 v0, v1, s[0:1]
; expect:  mem[256]=2

; case:    a wave reaches the barrier only after its copies, and its last copy lands though it ends
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; setup:   block=64
; given:   mem64[0]=mem+256 mem[256..511]=i+1
s_load_b64 s[0:1], s[0:1]
v_lshlrev_b32 v0, 2, v0
v_xor_b32 v1, 128, v0
global_load_async_to_lds_b32 v0, v0, s[0:1]
s_wait_asynccnt 0
s_barrier_signal -1
s_barrier_wait -1
s_add_nc_u64 s[0:1], s[0:1], 256
global_store_async_from_lds_b32 v0, v1, s[0:1]
; expect:  mem[512..767]=(i^32)+1 lds[0..255]=i+1

; case:    barrier 0 is no barrier, and a wave that ends counts as having signalled
; targets: gfx1250
; source:  CDNA5 manual 5.6; the simulator blocks on 0
; setup:   block=64
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
v_cmp_lt_u32 vcc_lo, 31, v0
s_cbranch_vccz first
s_sleep 1
s_sleep 1
s_sleep 1
s_endpgm
first:
s_barrier_wait 0
s_barrier_signal -1
s_get_barrier_state s2, -1
s_barrier_wait -1
v_mov_b32 v1, s2
global_store_b32 v0, v1, s[0:1] scale_offset
; expect:  mem[256..383]=0x4010021

; case:    the workgroup's barrier completes on signals, not on waits
; targets: gfx1250
; source:  CDNA5 manual 5.6
; setup:   block=64
s_barrier_wait -1
; expect:  fault=deadlock

; case:    a named barrier holds only the waves that joined it, until enough signals come
; targets: gfx1250
; source:  CDNA5 manual 5.6.5.3
; setup:   block=96
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
s_bfe_u32 s2, ttmp8, 25 | 5 << 16
v_dual_mov_b32 v0, 0 :: v_dual_mov_b32 v1, 7
s_mov_b32 m0, 16 | 2 << 16
s_barrier_init m0
s_barrier_signal -1
s_barrier_wait -1
s_cmp_eq_u32 s2, 0
s_cbranch_scc1 consume
s_cmp_eq_u32 s2, 1
s_cbranch_scc1 finish
.rept 4
s_sleep 1
.endr
ds_store_b32 v0, v1
s_barrier_signal_isfirst 16
s_cselect_b32 s3, 1, 0
v_mov_b32 v1, s3
global_store_b32 v0, v1, s[0:1] offset:16
s_endpgm
consume:
s_barrier_join 16
s_barrier_signal_isfirst 16
s_cselect_b32 s3, 1, 0
s_get_barrier_state s4, 16
s_barrier_wait 1
s_get_barrier_state s5, 16
ds_load_b32 v2, v0
v_dual_mov_b32 v3, s3 :: v_dual_mov_b32 v4, s4
v_mov_b32 v5, s5
global_store_b128 v0, v[2:5], s[0:1]
finish:
; expect:  mem[256]=7,1,0x4010021,0x4000021,0 lds[0]=7

; case:    a signal can set the members, and leaving completes the barrier for the rest
; targets: gfx1250
; source:  CDNA5 manual, S_BARRIER_SIGNAL and S_BARRIER_LEAVE
; setup:   block=64
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
s_bfe_u32 s2, ttmp8, 25 | 5 << 16
s_barrier_join 3
s_mov_b32 m0, 3 | 2 << 16
s_cmp_eq_u32 s2, 1
s_cbranch_scc1 late
s_barrier_signal m0
s_barrier_wait 3
s_branch leave
late:
.rept 4
s_sleep 1
.endr
leave:
s_barrier_leave
s_cselect_b32 s3, 1, 0
v_dual_mov_b32 v0, s2 :: v_dual_mov_b32 v1, s3
global_store_b32 v0, v1, s[0:1] scale_offset
; expect:  mem[256]=1,0

; case:    a flat pointer to scratch can be passed to another wave
; targets: gfx1250
; source:  CDNA5 manual 10.2.1
; setup:   block=64
; given:   mem64[0]=mem+256
s_load_b64 s[0:1], s[0:1]
scratch_store_b32 off, v0, off offset:12
v_mov_b32 v2, 12
v_and_b32 v3, 31, v0
v_lshlrev_b32 v3, 20, v3
v_add_nc_u64 v[2:3], src_flat_scratch_base_lo, v[2:3]
v_lshlrev_b32 v1, 3, v0
ds_store_b64 v1, v[2:3]
s_barrier_signal -1
s_barrier_wait -1
v_xor_b32 v1, 8 * 33, v1
ds_load_b64 v[2:3], v1
flat_load_b32 v2, v[2:3]
global_store_b32 v0, v2, s[0:1] scale_offset
; expect:  mem[256..511]=i^33 lds64[0..511]=1<<61|i%32<<52|i/32*256+12

; case:    s_barrier_init takes no SGPR
; targets: gfx1250
; source:  CDNA5 manual 5.6: an inline constant or M0 names a barrier
; given:   s9=1
.long 0xbe805109 ; s_barrier_init s9
; expect:  fault=bad-instruction

; case:    s_barrier_join takes no SGPR
; targets: gfx1250
; source:  CDNA5 manual 5.6: an inline constant or M0 names a barrier
; given:   s9=1
.long 0xbe805209 ; s_barrier_join s9
; expect:  fault=bad-instruction

; case:    s_barrier_signal takes no SGPR
; targets: gfx1250
; source:  CDNA5 manual 5.6: an inline constant or M0 names a barrier
; given:   s9=1
.long 0xbe804e09 ; s_barrier_signal s9
; expect:  fault=bad-instruction

; case:    s_get_barrier_state takes no SGPR
; targets: gfx1250
; source:  CDNA5 manual 5.6: an inline constant or M0 names a barrier
; given:   s9=1
.long 0xbe805009 ; s_get_barrier_state s0, s9
; expect:  fault=bad-instruction
