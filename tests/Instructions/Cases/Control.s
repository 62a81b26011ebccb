; Branches, calls, hardware registers, messages, traps and instructions with no effect here.

; case:    branches on zero, where wave32 ignores the high dwords
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.5; a register is set where the branch is not taken
; given:   vcc=0 vcc_hi=1 exec=0 exec_hi=1
s_branch past0
s_mov_b32 s10, 1
past0:
s_cbranch_scc0 past1
s_mov_b32 s11, 1
past1:
s_cbranch_scc1 past2
s_mov_b32 s12, 1
; expect:  s12=1
past2:
s_cbranch_vccz past3
s_mov_b32 s13, 1
past3:
s_cbranch_vccnz past4
s_mov_b32 s14, 1
; expect:  s14=1
past4:
s_cbranch_execz past5
s_mov_b32 s15, 1
past5:
s_cbranch_execnz past6
s_mov_b32 s16, 1
; expect:  s16=1
past6:

; case:    branches on nonzero
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.5; a register is set where the branch is not taken
; given:   scc=1 vcc=1<<31 exec=1<<31
s_branch past0
s_mov_b32 s10, 1
past0:
s_cbranch_scc0 past1
s_mov_b32 s11, 1
; expect:  s11=1
past1:
s_cbranch_scc1 past2
s_mov_b32 s12, 1
past2:
s_cbranch_vccz past3
s_mov_b32 s13, 1
; expect:  s13=1
past3:
s_cbranch_vccnz past4
s_mov_b32 s14, 1
past4:
s_cbranch_execz past5
s_mov_b32 s15, 1
; expect:  s15=1
past5:
s_cbranch_execnz past6
s_mov_b32 s16, 1
past6:

; case:    branches in wave64 see the high dwords
; targets: gfx1010/64 gfx1030/64 gfx1100/64 gfx1200/64
; source:  RDNA4 manual 16.5; a register is set where the branch is not taken
; given:   scc=1 vcc=1<<63 exec=1<<32
s_branch past0
s_mov_b32 s10, 1
past0:
s_cbranch_scc0 past1
s_mov_b32 s11, 1
; expect:  s11=1
past1:
s_cbranch_scc1 past2
s_mov_b32 s12, 1
past2:
s_cbranch_vccz past3
s_mov_b32 s13, 1
; expect:  s13=1
past3:
s_cbranch_vccnz past4
s_mov_b32 s14, 1
past4:
s_cbranch_execz past5
s_mov_b32 s15, 1
; expect:  s15=1
past5:
s_cbranch_execnz past6
s_mov_b32 s16, 1
past6:

; case:    debugger branches fall through, as there is no debugger
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 16.5; a register is set where the branch is not taken
s_cbranch_cdbgsys past0
s_mov_b32 s10, 1
; expect:  s10=1
past0:
s_cbranch_cdbguser past1
s_mov_b32 s11, 1
; expect:  s11=1
past1:
s_cbranch_cdbgsys_or_user past2
s_mov_b32 s12, 1
; expect:  s12=1
past2:
s_cbranch_cdbgsys_and_user past3
s_mov_b32 s13, 1
; expect:  s13=1
past3:

; case:    lanes leave a loop one by one
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived: lane n adds up 1 to n + 1
; given:   v0=lane v1=0 v2=0
again:
v_add_nc_u32 v1, 1, v1
; expect:  v1=lane+1
v_add_nc_u32 v2, v2, v1
; expect:  v2=(lane+1)*(lane+2)/2
v_cmpx_le_u32 v1, v0
s_cbranch_execnz again
; expect:  exec=0

; case:    a long loop keeps its registers when the wave yields
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived: 10,000 turns are more than two yield intervals
; given:   s0=0 v0=lane v1=0
again:
v_add_nc_u32 v1, v1, v0
; expect:  v1=10000*lane
s_add_u32 s0, s0, 1
s_cmp_lt_u32 s0, 10000
s_cbranch_scc1 again
; expect:  s0=10000

; case:    a loop with two entries
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived: the first turn skips the first add
; given:   s0=3 v0=0 scc=1
s_cbranch_scc1 middle
top:
v_add_nc_u32 v0, 10, v0
middle:
v_add_nc_u32 v0, 1, v0
; expect:  v0=23
s_sub_u32 s0, s0, 1
s_cmp_lg_u32 s0, 0
s_cbranch_scc1 top
; expect:  s0=0 scc=0

; case:    calls save the address of the next instruction
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.2 and 16.3; each instruction is 4 bytes
; given:   v0=1
s_getpc_b64 s[0:1]
s_call_b64 s[2:3], triple
s_sub_u32 s10, s2, s0
; expect:  s10=4
s_add_u32 s2, s0, 40
s_addc_u32 s3, s1, 0
s_swappc_b64 s[2:3], s[2:3]
s_sub_u32 s11, s2, s0
; expect:  s11=20
s_mov_b64 s[0:1], 0
s_mov_b64 s[2:3], 0
; expect:  s0=0,0,0,0
s_endpgm
s_nop 0
triple:
v_mul_u32_u24 v0, 3, v0
; expect:  v0=9
s_setpc_b64 s[2:3]

; case:    a computed jump goes to a target known only at run time
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.3; each instruction is 4 bytes
; given:   s2=16
s_getpc_b64 s[0:1]
s_add_u32 s0, s0, s2
s_addc_u32 s1, s1, 0
s_setpc_b64 s[0:1]
s_mov_b32 s10, 1
s_mov_b32 s11, 2
; expect:  s11=2
s_mov_b64 s[0:1], 0
; expect:  s0=0,0

; case:    a return from an exception goes to a target known only at run time
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.3; each instruction is 4 bytes
; given:   s2=16
s_getpc_b64 s[0:1]
s_add_u32 s0, s0, s2
s_addc_u32 s1, s1, 0
s_rfe_b64 s[0:1]
s_mov_b32 s10, 1
s_mov_b32 s11, 2
; expect:  s11=2
s_mov_b64 s[0:1], 0
; expect:  s0=0,0

; case:    a jump drops the two low bits of its target, known or not
; targets: gfx1030 gfx1100 gfx1200 gfx1250
; source:  RDNA4 manual 3.2.1; each instruction is 4 bytes
; given:   s2=19
s_getpc_b64 s[0:1]
s_add_u32 s0, s0, s2
s_addc_u32 s1, s1, 0
s_setpc_b64 s[0:1]
s_mov_b32 s10, 1
s_getpc_b64 s[0:1]
s_add_u32 s0, s0, 17
s_addc_u32 s1, s1, 0
s_swappc_b64 s[0:1], s[0:1]
s_mov_b32 s11, 1
s_mov_b64 s[0:1], 0
; expect:  s0=0,0 scc=0

; case:    so does a relative jump
; targets: gfx1250
; source:  CDNA5 manual 3.2.1
; given:   s[0:1]=6
s_add_pc_i64 7
s_mov_b32 s10, 1
s_add_pc_i64 s[0:1]
s_mov_b32 s11, 1
s_mov_b32 s12, 1
; expect:  s12=1

; case:    a jump out of the code faults
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault that names the target
; given:   s[0:1]=mem+2
s_nop 0
s_setpc_b64 s[0:1]
; expect:  fault=bad-jump fault.pc=4 fault.address=mem

; case:    s_endpgm ends the wave
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.5
s_mov_b32 s10, 1
; expect:  s10=1
s_endpgm
s_mov_b32 s11, 1

; case:    s_endpgm_saved ends the wave
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.5
s_mov_b32 s10, 1
; expect:  s10=1
s_endpgm_saved
s_mov_b32 s11, 1

; case:    s_endpgm_ordered_ps_done ends the wave
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 16.5
s_mov_b32 s10, 1
; expect:  s10=1
s_endpgm_ordered_ps_done
s_mov_b32 s11, 1

; case:    a subvector loop runs a low and then a high pass
; targets: gfx1010/64 gfx1030/64
; source:  RDNA1 manual 12.2
; given:   exec=0x0000000300000005 s1=0 v0=0
s_subvector_loop_begin s0, done
body:
s_add_u32 s1, s1, 1
v_add_nc_u32 v0, s1, v0
s_subvector_loop_end s0, body
done:
; expect:  s0=5 s1=2 v0[32..33]=2 v0[0]=1 v0[2]=1

; case:    a subvector loop runs only the high pass
; targets: gfx1010/64 gfx1030/64
; source:  RDNA1 manual 12.2
; given:   exec=0x0000000300000000 s1=0 v0=0
s_subvector_loop_begin s0, done
body:
s_add_u32 s1, s1, 1
v_add_nc_u32 v0, s1, v0
s_subvector_loop_end s0, body
done:
; expect:  s0=0 s1=1 v0[32..33]=1

; case:    a subvector loop runs no pass
; targets: gfx1010/64 gfx1030/64
; source:  RDNA1 manual 12.2
; given:   exec=0 s1=0 v0=0
s_subvector_loop_begin s0, done
body:
s_add_u32 s1, s1, 1
v_add_nc_u32 v0, s1, v0
s_subvector_loop_end s0, body
done:
; expect:  s1=0

; case:    fields of MODE are read and written by offset and size
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.2
; given:   s0=0xfffffff6
s_getreg_b32 s10, hwreg(HW_REG_MODE, 2, 4)
; expect:  s10=0xc
s_setreg_b32 hwreg(HW_REG_MODE, 1, 3), s0
s_getreg_b32 s11, hwreg(HW_REG_MODE, 0, 8)
; expect:  s11=0xfc
s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0x1d
; expect:  mode=0x3dc

; case:    STATUS mirrors SCC, EXECZ and VCCZ
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA2 manual 3.4
; given:   scc=1 vcc=0
s_getreg_b32 s10, hwreg(HW_REG_STATUS, 0, 1)
; expect:  s10=1
s_getreg_b32 s11, hwreg(HW_REG_STATUS, 9, 2)
; expect:  s11=2

; case:    SCRATCH_EN says that the wave has scratch
; targets: gfx1100 gfx1200 gfx1250
; source:  RDNA3 manual 3.4.1; RDNA4 manual 3.4.2
.if .amdgcn.gfx_generation_number < 12
s_getreg_b32 s10, hwreg(2, 29, 1)
.else
s_getreg_b32 s10, hwreg(4, 18, 1)
.endif
; expect:  s10=1

; case:    the aperture bases and the flat scratch address are hardware registers
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 5.8; the bases are those of RdnaProgram.hpp
; given:   s0=0x1234
s_getreg_b32 s10, hwreg(15)
; expect:  s10=0x00010002
s_setreg_b32 hwreg(20), s0
s_getreg_b32 s11, hwreg(20)
; expect:  s11=0x1234

; case:    an unknown hardware register is an error, not zero
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: an error, so that code polling it cannot spin
s_nop 0
s_getreg_b32 s10, hwreg(45)
; expect:  fault=bad-instruction fault.pc=4

; case:    the clocks advance
; targets: gfx1010 gfx1030
; source:  the manuals leave this open, and wavelift chooses: one virtual clock, which each read advances by 100
s_memtime s[10:11]
; expect:  s[10:11]=100
s_memrealtime s[12:13]
; expect:  s[12:13]=200

; case:    the real-time message reads the clock
; targets: gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: one virtual clock, which each read advances by 100
s_sendmsg_rtn_b64 s[10:11], sendmsg(MSG_RTN_GET_REALTIME)
; expect:  s[10:11]=100
s_sendmsg_rtn_b32 s12, sendmsg(MSG_RTN_GET_REALTIME)
; expect:  s12=200

; case:    the only wave of a workgroup has number 0
; targets: gfx1010
; source:  derived from the instruction's name, as the manual omits it
s_get_waveid_in_workgroup s10
; expect:  s10=0

; case:    the debug trap does nothing
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1250
; source:  LLVM's AMDGPU guide, "Trap Handler ABI": llvm.debugtrap with no debugger
s_trap 3
s_mov_b32 s4, 7
; expect:  s4=7

; case:    a trap ends the dispatch with its number
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault, as there is no trap handler
; given:   exec=0x30
s_nop 0
s_trap 2
; expect:  fault=trap fault.pc=4 fault.lane=4 fault.address=2

; case:    s_sethalt stops the dispatch
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault, as nothing would resume the wave
s_nop 0
s_sethalt 1
; expect:  fault=trap fault.pc=4

; case:    s_setkill stops the dispatch
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault, as nothing would resume the wave
s_nop 0
s_setkill 1
; expect:  fault=trap fault.pc=4

; case:    s_sendmsghalt stops the dispatch
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault, as nothing would resume the wave
s_nop 0
s_sendmsghalt sendmsg(MSG_INTERRUPT)
; expect:  fault=trap fault.pc=4

; case:    s_code_end is an illegal instruction
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.5
s_nop 0
s_code_end
; expect:  fault=bad-instruction fault.pc=4

; case:    v_illegal is an illegal instruction
; targets: gfx1010 gfx1030 gfx1100
; source:  LLVM's name for the all-zero word
s_nop 0
v_illegal
; expect:  fault=bad-instruction fault.pc=4

; case:    an invalid word is harmless until it is reached
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived: the branch jumps over it
; given:   scc=1
s_cbranch_scc1 past
.long 0xffffffff
past:
s_mov_b32 s10, 1
; expect:  s10=1

; case:    a barrier does not hold a lone wave
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 16.5
s_barrier
s_mov_b32 s10, 1
; expect:  s10=1

; case:    a lone wave is the first at a split barrier, and passes it
; targets: gfx1200
; source:  RDNA4 manual 5.6
s_barrier_signal -1
s_barrier_wait -1
s_barrier_signal_isfirst -1
; expect:  scc=1
s_barrier_wait -1
s_get_barrier_state s10, -1
; expect:  s10=0x11

; case:    a wait with no signal is a deadlock
; targets: gfx1200
; source:  RDNA4 manual 5.6
; setup:   block=64
s_nop 0
s_barrier_wait -1
; expect:  fault=deadlock fault.pc=4

; case:    but a workgroup of one wave has no barrier to wait for
; targets: gfx1200 gfx1250
; source:  RDNA4 manual 2.3; CDNA5 manual 5.6
s_barrier_wait -1
s_mov_b32 s2, 1
; expect:  s2=1

; case:    a request for VGPRs that exist succeeds
; targets: gfx1200
; source:  RDNA4 manual 16.3
s_alloc_vgpr 64
; expect:  scc=1

; case:    waits, hints and cache controls change nothing, on gfx1010
; targets: gfx1010
; source:  RDNA1 manual, chapter 12; none of them writes a register or memory
; given:   s[0:1]=mem s2=64,0,1 scc=1
s_nop 3
s_sleep 1
s_setprio 1
s_wakeup
s_sethalt 0
s_clause 1
s_version 4
s_inst_prefetch 1
s_incperflevel 1
s_decperflevel 1
s_ttracedata
s_ttracedata_imm 1
s_sendmsg sendmsg(MSG_INTERRUPT)
v_nop
v_pipeflush
v_clrexcp
ds_nop
s_waitcnt 0
s_waitcnt_vmcnt null, 0
s_waitcnt_vscnt null, 0
s_waitcnt_lgkmcnt null, 0
s_waitcnt_expcnt null, 0
s_waitcnt_depctr 0xfffe
s_wait_idle
s_icache_inv
s_dcache_inv
s_dcache_wb
s_gl1_inv
s_dcache_discard s[0:1], 0
s_dcache_discard_x2 s[0:1], 0
buffer_gl0_inv
buffer_gl1_inv
s_atc_probe 7, s[0:1], 0
s_atc_probe_buffer 7, s[0:3], 0
s_mov_b32 s10, 1
; expect:  s10=1

; case:    waits, hints and cache controls change nothing, on gfx1030
; targets: gfx1030
; source:  RDNA2 manual, chapter 12; none of them writes a register or memory
; given:   s[0:1]=mem s2=64,0,1 scc=1
s_nop 3
s_sleep 1
s_setprio 1
s_wakeup
s_sethalt 0
s_clause 1
s_version 4
s_inst_prefetch 1
s_incperflevel 1
s_decperflevel 1
s_ttracedata
s_ttracedata_imm 1
s_sendmsg sendmsg(MSG_INTERRUPT)
v_nop
v_pipeflush
v_clrexcp
ds_nop
s_waitcnt 0
s_waitcnt_vmcnt null, 0
s_waitcnt_vscnt null, 0
s_waitcnt_lgkmcnt null, 0
s_waitcnt_expcnt null, 0
s_waitcnt_depctr 0xfffe
s_wait_idle
s_icache_inv
s_dcache_inv
s_gl1_inv
buffer_gl0_inv
buffer_gl1_inv
s_atc_probe 7, s[0:1], 0
s_atc_probe_buffer 7, s[0:3], 0
s_mov_b32 s10, 1
; expect:  s10=1

; case:    waits, hints and cache controls change nothing, on gfx1100
; targets: gfx1100
; source:  RDNA3 manual, chapter 16; none of them writes a register or memory
; given:   s[0:1]=mem s2=64,0,1 scc=1
s_nop 3
s_sleep 1
s_setprio 1
s_wakeup
s_sethalt 0
s_clause 1
s_version 4
s_delay_alu 0
s_inst_prefetch 1
s_incperflevel 1
s_decperflevel 1
s_ttracedata
s_ttracedata_imm 1
s_sendmsg sendmsg(MSG_INTERRUPT)
v_nop
v_pipeflush
ds_nop
s_waitcnt 0
s_waitcnt_vmcnt null, 0
s_waitcnt_vscnt null, 0
s_waitcnt_lgkmcnt null, 0
s_waitcnt_expcnt null, 0
s_waitcnt_depctr 0xfffe
s_wait_idle
s_wait_event 0
s_icache_inv
s_dcache_inv
s_gl1_inv
buffer_gl0_inv
buffer_gl1_inv
s_atc_probe 7, s[0:1], 0
s_atc_probe_buffer 7, s[0:3], 0
s_mov_b32 s10, 1
; expect:  s10=1

; case:    waits, hints and cache controls change nothing, on gfx1200
; targets: gfx1200
; source:  RDNA4 manual, chapter 16; none of them writes a register or memory
; given:   s[0:1]=mem s2=64,0,1 scc=1
s_nop 3
s_sleep 1
s_sleep_var s4
s_setprio 1
s_wakeup
s_sethalt 0
s_clause 1
s_version 4
s_delay_alu 0
s_incperflevel 1
s_decperflevel 1
s_ttracedata
s_ttracedata_imm 1
s_sendmsg sendmsg(MSG_INTERRUPT)
v_nop
v_pipeflush
ds_nop
s_waitcnt 0
s_waitcnt_depctr 0xfffe
s_wait_idle
s_wait_event 0
s_wait_loadcnt 0
s_wait_storecnt 0
s_wait_dscnt 0
s_wait_kmcnt 0
s_wait_expcnt 0
s_wait_samplecnt 0
s_wait_bvhcnt 0
s_wait_loadcnt_dscnt 0
s_wait_storecnt_dscnt 0
s_barrier_init m0
s_barrier_join m0
s_barrier_leave
s_icache_inv
s_dcache_inv
global_inv
global_wb
global_wbinv
s_atc_probe 7, s[0:1], 0
s_atc_probe_buffer 7, s[0:3], 0
s_prefetch_inst s[0:1], 0, null, 1
s_prefetch_inst_pc_rel 0, null, 1
s_prefetch_data s[0:1], 0, null, 1
s_prefetch_data_pc_rel 0, null, 1
s_buffer_prefetch_data s[0:3], 0, null, 1
s_mov_b32 s10, 1
; expect:  s10=1

; case:    a relative move of 64 bits ignores the lowest bit of M0
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 3.3.1.3
; given:   m0=3 s0=10,11,12,13,14,15
s_movrels_b64 s[10:11], s[0:1]
s_movreld_b64 s[20:21], s[0:1]
; expect:  s10=12,13 s22=10,11

; case:    STATUS says whether the workgroup has other waves
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 3.4.1
; setup:   block=64 global=96
; given:   mem64[0]=mem+256 mem[256]=0
s_load_b64 s[0:1], s[0:1]
s_getreg_b32 s8, hwreg(2, 11, 1)
v_mov_b32 v1, s8
v_mov_b32 v0, 0
s_waitcnt 0
global_atomic_add_u32 v0, v1, s[0:1]
; expect:  mem[256]=64

; case:    gfx12's TRAP_CTRL and IB_STS2 read 0
; targets: gfx1200
; source:  RDNA4 manual 3.4: no trap is enabled, and nothing is in flight
s_getreg_b32 s10, hwreg(19)
s_getreg_b32 s11, hwreg(28)
; expect:  s10=0,0
