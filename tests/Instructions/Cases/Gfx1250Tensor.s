; gfx1250's tensor DMA and barriers in LDS. Descriptor groups 0 to 3 are in s[0:3], s[4:11], s[12:15] and s[16:19]:
;
;   s0  count, gather flags    s4  mask, size, flags      s8   tile dims 1, 2        s12-s15  dims 2, 3, stride 2, tile dim 3
;   s1  LDS address            s5  barrier, dim 0         s9   stride 0              s16-s19  stride 3, dim 4, tile dim 4
;   s2  global address         s6  dim 1 << 16            s10  stride 1 << 16
;   s3  and type               s7  tile dim 0 << 16       s11

; case:    one dimension, in either direction, whatever EXEC is
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   exec=0 s0=1,64 s[2:3]=mem|2<<62 s4=0x20000,0x100000,0,0x100000,0,0,0,0 mem[0..127]=i
.long 0xd0710001, 0x7c000000, 0x7c7c0400 ; tensor_load_to_lds s[0:3], s[4:11]
s_wait_tensorcnt 0
s_add_nc_u64 s[2:3], s[2:3], 256
.long 0xd0714001, 0x7c000000, 0x7c7c0400 ; tensor_store_from_lds s[0:3], s[4:11]
; expect:  lds[64..127]=i mem[256..319]=i s[2:3]=mem+256|2<<62

; case:    a count of 0 does nothing, not even arrive
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=0,0 s[2:3]=2<<62 s4=0x60000,0x100000,0,0x100000,0,0,0,0
tensor_load_to_lds s[0:3], s[4:11]

; case:    rows beyond the tensor load as zeros, and group 3 may be absent
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0x20000,2<<16,2<<16,2<<16,3|2<<16,2,6<<16,0 s12=2,0,0,0 mem[0..47]=i+1
.long 0xd0710001, 0x7c000000, 0x7c0c0400
; expect:  lds[0]=1,2,3,4,0,0,7,8,9,10,0,0

; case:    a store skips rows beyond the tensor, and one block may be both of the last groups
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 10.11.1
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0x20000,2<<16,2<<16,2<<16,3|2<<16,2,6<<16,0 s12=2,0,0,0 lds[0..47]=i+1
tensor_store_from_lds s[0:3], s[4:11], s[12:15], s[12:15]
; expect:  mem[0]=1,2,3,4 mem[24]=7,8,9,10

; case:    fields above the highest tile dimension are ignored
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0x20000,4<<16,8<<16,4<<16,3,4,0,0 s12=0xdead,0xbeef,0xf00d,0 s16=0,0,0,0 mem[0..127]=i
tensor_load_to_lds s[0:3], s[4:11], s[12:15], s[16:19]
; expect:  lds[0..47]=i

; case:    five dimensions of 8-byte elements, of which the first and the fourth pass the tensor
; targets: gfx1250
; source:  CDNA5 manual 10.11.2; derived
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0x30000,1<<16,2<<16,2<<16,2|2<<16,3,10<<16,0 s12=2,1,1000,2<<16 s16=100,2<<16,2<<16,0
; given:   mem64[0..1023]=i+1
tensor_load_to_lds s[0:3], s[4:11], s[12:15], s[16:19]
; expect:  lds64[0..255]=i&9?0:1+i/2%2*3+i/4%2*10+i/16*100

; case:    padding skips dwords in a load, and a store ignores it
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 10.11.2, where the simulator refuses the store
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0x120000,4<<16,0,4<<16,0,0,0,0 mem[0]=1,2,3,4
tensor_load_to_lds s[0:3], s[4:11]
tensor_store_from_lds s[0:3], s[4:11]
; expect:  lds[0]=1,2,0xcdcdcdcd,3,4 mem[8]=0xcdcdcdcd,3

; case:    padding counts dwords whatever the element size
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=1<<20|5<<22|3<<25,260<<16,0,260<<16,0,0,0,0 mem[0..259]=i
tensor_load_to_lds s[0:3], s[4:11]
; expect:  lds[0..255]=i lds[272]=64

; case:    iteration steps through both memories
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0xa0000,2<<16,2<<16,2<<16,1,2,0,0 s12=0,4,2,1<<16 s16=0,0,0,0 mem[0]=1,2,3,4
tensor_load_to_lds s[0:3], s[4:11], s[12:15], s[16:19]
; expect:  lds[0]=1,2 lds[16]=3,4

; case:    a gather by 32-bit indices lands rows in the order of the list
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=0xc0000001,0 s[2:3]=mem|2<<62 s4=0x20000,2<<16,8<<16,2<<16,5,2,0,0 s12=7,0,3,6,1,2,2,2 mem[0..63]=i
tensor_load_to_lds s[0:3], s[4:11], s[12:15], s[16:19]
; expect:  lds[0]=14,15,0,1,6,7,12,13,2,3

; case:    a gather by 16-bit indices may repeat rows
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s0=0x80000001,0 s[2:3]=mem|2<<62 s4=0x20000,2<<16,8<<16,2<<16,10,2,0,0 mem[0..63]=i
; given:   s12=7,3|6<<16,1|4<<16,2|5<<16,7|3<<16,0,0,0
tensor_load_to_lds s[0:3], s[4:11], s[12:15], s[16:19]
; expect:  lds[0]=14,15,0,1,6,7,12,13,2,3,8,9,4,5,10,11,14,15,6,7

; case:    a scatter skips a row beyond the tensor
; targets: gfx1250
; source:  CDNA5 manual 10.11.3.2
; given:   s0=0xc0000001,0 s[2:3]=mem|2<<62 s4=0x20000,2<<16,8<<16,2<<16,3,2,0,0 s12=1,5,8,0,0,0,0,0 lds[0..23]=i+1
tensor_store_from_lds s[0:3], s[4:11], s[12:15], s[16:19]
; expect:  mem[8]=1,2 mem[40]=3,4

; case:    the data lands, and then the barrier has one arrival
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 11.2.2
; given:   s0=1,0 s[2:3]=mem|2<<62 s4=0x60000,8|4<<16,0,4<<16,0,0,0,0 mem[0..15]=i lds64[64]=0
tensor_load_to_lds s[0:3], s[4:11]
s_wait_tensorcnt 0
; expect:  lds[0..15]=i lds64[64]=0xe0000000

; case:    a tile that passes the end of LDS is cut
; targets: gfx1250
; source:  CDNA5 manual 3.3.4.1
; setup:   lds=2048
; given:   s0=1,2040 s[2:3]=mem|2<<62 s4=0x20000,4<<16,0,4<<16,0,0,0,0 mem[0]=1,2,3,4
tensor_load_to_lds s[0:3], s[4:11]
tensor_store_from_lds s[0:3], s[4:11]
; expect:  lds[2040]=1,2 mem[8]=0,0

; case:    a tensor that leaves mapped memory faults at the first element outside it
; targets: gfx1250
; source:  derived
; given:   s0=1,0 s[2:3]=mem+8184|2<<62 s4=0x20000,4<<16,0,4<<16,0,0,0,0
tensor_load_to_lds s[0:3], s[4:11]
; expect:  fault=load fault.address=mem+8192 fault.size=4

; case:    a barrier in LDS reloads its count, and the borrow moves its phase
; targets: gfx1250
; source:  CDNA5 manual 11.2.2, with a count of 29 bits
; given:   exec=1 v0=0 v[2:3]=2 v[4:5]=5 v[6:7]=0 lds64[0]=0 lds64[8..47]=0x100000001 lds64[48]=0xabcd000100000000
.long 0xd9580000, 0x00000000 ; ds_atomic_async_barrier_arrive_b64 v0
ds_atomic_async_barrier_arrive_b64 v0 offset:8
ds_atomic_barrier_arrive_rtn_b64 v[8:9], v0, v[2:3] offset:16
ds_atomic_barrier_arrive_rtn_b64 v[8:9], v0, v[4:5] offset:24
ds_atomic_barrier_arrive_rtn_b64 v[8:9], v0, v[6:7] offset:32
ds_atomic_async_barrier_arrive_b64 v0 offset:48
s_mov_b32 exec_lo, 31
ds_atomic_async_barrier_arrive_b64 v0 offset:40
; expect:  lds64[0]=0xe0000000,0x100000000,0x1e0000001,0x1e0000001,0x100000001,0x1c0000000,0xabcd0001e0000001
; expect:  exec=31 v[8:9][0]=0x100000001

; case:    the same with a count of 16 bits
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test, but for one arrival of 5, which reloads once (CDNA5 manual 11.2.2)
; setup:   barrier-width=16
; given:   exec=1 v0=0 v[4:5]=5 lds64[0]=0 lds64[8..39]=0x100000001
ds_atomic_async_barrier_arrive_b64 v0
ds_atomic_async_barrier_arrive_b64 v0 offset:8
ds_atomic_barrier_arrive_rtn_b64 v[8:9], v0, v[4:5] offset:24
s_mov_b32 exec_lo, 3
ds_atomic_async_barrier_arrive_b64 v0 offset:16
s_mov_b32 exec_lo, 31
ds_atomic_async_barrier_arrive_b64 v0 offset:32
; expect:  lds64[0]=0xffff0000,0x100000000,0x1ffff0001,0x1ffff0001,0x1fffe0000 exec=31 v[8:9][0]=0x100000001

; case:    a wave polls the phase until another's tensor load arrives
; targets: gfx1250
; source:  CDNA5 manual 11.2.2.1
; setup:   block=64
; given:   mem64[0]=mem+256 mem[256..383]=i+1
s_load_b64 s[2:3], s[0:1]
v_lshlrev_b32 v0, 2, v0
v_mov_b32 v1, 512
v_readfirstlane_b32 s20, v0
s_cmp_eq_u32 s20, 0
s_cbranch_scc1 poll
s_sleep 1
s_mov_b64 s[0:1], 1
s_mov_b64 s[4:5], 0x0020004000060000
s_mov_b64 s[6:7], 0x0020000000000000
s_mov_b64 s[8:9], 0
s_mov_b64 s[10:11], 0
tensor_load_to_lds s[0:3], s[4:11]
s_endpgm
poll:
ds_load_b32 v2, v1
v_readfirstlane_b32 s20, v2
s_bitcmp1_b32 s20, 29
s_cbranch_scc0 poll
ds_load_b32 v2, v0
global_store_b32 v0, v2, s[2:3] offset:128
; expect:  mem[384..511]=i+1 lds[0..127]=i+1 lds[512]=0xe0000000
