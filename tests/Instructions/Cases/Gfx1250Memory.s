; gfx1250's addressing, buffers, atomics, asynchronous copies and transposed loads.

; case:    scale_offset scales only a register's offset
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 8.1.1
; given:   s[0:1]=mem s2=3 mem[0..63]=i
.long 0xf4000100, 0xf9000004 ; s_load_b32 s4, s[0:1], 4 scale_offset
s_load_b64 s[6:7], s[0:1], s2 offset:4 scale_offset
s_load_b32 s5, s[0:1], s2 offset:3
; expect:  s4=1,0,7,8

; case:    a VGPR's offset is signed, and scale_offset multiplies it by the access's size
; targets: gfx1250
; source:  CDNA5 manual 10.2
; given:   s[4:5]=mem+1024 v0=lane-16 v1=4*lane-64 mem[0..2047]=i
global_load_b32 v2, v1, s[4:5]
global_load_b96 v[4:6], v0, s[4:5] offset:4 scale_offset
flat_load_b64 v[8:9], v0, s[4:5] scale_offset
global_atomic_add_u32 v0, v0, s[4:5] scale_offset
; expect:  v2=lane+240 v4=3*lane+209 v5=3*lane+210 v6=3*lane+211 v8=2*lane+224 v9=2*lane+225 mem[960..1087]=2*i+224

; case:    scratch scales a VGPR's offset, and not an SGPR's
; targets: gfx1250
; source:  CDNA5 manual 10.2
; given:   v0=3 v1=lane s2=8
scratch_store_b32 v0, v1, s2 scale_offset
scratch_load_b32 v2, off, off offset:20
; expect:  v2=lane

; case:    a flat address reaches the scratch of the lane that it names
; targets: gfx1250
; source:  CDNA5 manual 10.2.1
; given:   v1=lane+1 v[2:3]=(lane^1)<<52|8
scratch_store_b32 off, v1, off offset:8
v_add_nc_u64 v[4:5], src_flat_scratch_base_lo, v[2:3]
flat_load_b32 v4, v[4:5]
v_xor_b32 v5, src_flat_scratch_base_hi, v5
; expect:  v4=(lane^1)+1 v5=(lane^1)<<20

; case:    global_store_b32 writes consecutive dwords
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s[4:5]=mem v0=4*lane v1=lane
.long 0xee068004, 0x00800000, 0x00000000 ; global_store_b32 v0, v1, s[4:5]
; expect:  mem[0..127]=i

; case:    a buffer's size is in bits 101:57, and M0 can be its offset
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   s[4:5]=mem s6=0x1000,0 m0=16 v0=lane v5=32*lane
.long 0xc406807d, 0x40800800, 0x00000005 ; buffer_store_b32 v0, v5, s[4:7], m0 offen
; expect:  mem[16..1039]=i%8?0xcdcdcdcd:i/8

; case:    a buffer load reads an address VGPR only with offen, and checks each dword against the size
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 9.4.1
; given:   s[4:5]=mem|40<<57 s6=0,0 v7=16*lane mem[0..63]=i+1
.long 0xc405c07c, 0x40800820, 0x00000007 ; buffer_load_b128 v[32:35], v7, s[4:7], null offen
v_mov_b64 v[0:1], v[32:33]
v_mov_b32 v2, v34
.long 0xc405c07c, 0x00800820, 0x00000007
s_buffer_load_b64 s[8:9], s[4:7], 36
; expect:  v0=lane<3?4*lane+1:0 v1=lane<3?4*lane+2:0 v2=lane<2?4*lane+3:0 v32=1 v33=2 v34=3 v35=4 s8=10,0

; case:    a scalar buffer load rounds the size down to a whole element
; targets: gfx1250
; source:  CDNA5 manual 8.1.2: m_size = alignToSize(7), which is 4 for dwords, 6 for halves and 7 for bytes
; given:   s[4:5]=mem|7<<57 s6=0,0 mem[0]=0x44332211,0x44332211
s_buffer_load_b64 s[8:9], s[4:7], 0
s_buffer_load_u16 s10, s[4:7], 4
s_buffer_load_u16 s11, s[4:7], 6
s_buffer_load_u8 s12, s[4:7], 6
; expect:  s8=0x44332211,0,0x2211,0,0x33

; case:    a buffer's stride, its scale, the range-check mode, swizzling and the type
; targets: gfx1250
; source:  CDNA5 manual 9.4.1, 9.4.2 and 9.6
; given:   mem[0..2047]=i v0=lane v1=20 s[4:5]=mem s6=1,2<<12|1<<26 s[8:9]=mem s10=1,2<<12|1<<26|1<<29
; given:   s[12:13]=mem s14=0,32<<12|1<<28 s[16:17]=mem s18=1,1<<31
buffer_load_b32 v2, v0, s[4:7], null idxen offset:8
buffer_load_b64 v[4:5], v0, s[8:11], null idxen offset:4
buffer_load_b32 v6, v[0:1], s[12:15], null idxen offen
buffer_load_b32 v7, off, s[16:19], null
; expect:  v2=lane<15?2*lane+2:0 v4=lane<16?2*lane+1:0 v5=0 v6=4*lane+129 v7=0

; case:    addtid addresses LDS from 20 bits of M0
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   m0=0x1000 v5=lane
.long 0xdac01234, 0x00000500 ; ds_store_addtid_b32 v5 offset:0x1234
.long 0xdac41234, 0x08000000 ; ds_load_addtid_b32 v8 offset:0x1234
s_mov_b32 m0, 0x100000
ds_store_addtid_b32 v5 offset:0x1234
s_mov_b32 m0, 0x11000
ds_load_addtid_b32 v9 offset:0x1234
; expect:  lds[0x2234..0x22b3]=i lds[0x1234..0x12b3]=i v8=lane v9=0 m0=0x11000

; case:    two-address offsets count 4, 8 and 256 bytes, and old values return in order
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test
; given:   exec=1 v0=0 v[2:3]=0x300000002 v[4:5]=0x500000004 lds[0..1023]=i+100
ds_store_2addr_b32 v0, v2, v3 offset0:1 offset1:3
ds_storexchg_2addr_rtn_b64 v[8:11], v0, v[2:3], v[4:5] offset0:4 offset1:2
ds_storexchg_2addr_stride64_rtn_b32 v[12:13], v0, v2, v3 offset0:1 offset1:2
; expect:  lds[4]=2 lds[12]=3,4,5 lds[32]=2,3 lds[256]=2 lds[512]=3
; expect:  v8[0]=108 v9[0]=109 v10[0]=104 v11[0]=105 v12[0]=164 v13[0]=228

; case:    an exchange at two equal offsets returns the old value, then the first data
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test, and RDNA2 hardware
; given:   exec=1 v0=0 v2=2 v3=3 lds[4]=9
ds_storexchg_2addr_rtn_b32 v[4:5], v0, v2, v3 offset0:1 offset1:1
; expect:  v4[0]=9 v5[0]=2 lds[4]=3

; case:    f64 atomics, whose sums never flush
; targets: gfx1250
; source:  CDNA5 manual 12.2; derived
; given:   mode=0x300 exec=1 s[4:5]=mem s6=1,0 v[0:1]=mem v[2:3]=1.5 v4=0 v[6:7]=1 mem64[0..71]=2.0 lds64[0]=2,2.0
global_atomic_add_f64 v[0:1], v[2:3], off
flat_atomic_add_f64 v[0:1], v[2:3] offset:8
buffer_atomic_add_f64 v[2:3], off, s[4:7], null offset:16
global_atomic_min_num_f64 v[0:1], v[2:3], off offset:24
flat_atomic_min_num_f64 v[0:1], v[2:3] offset:32
buffer_atomic_min_num_f64 v[2:3], off, s[4:7], null offset:40
; given:   mem64[48..71]=-2.0
global_atomic_max_num_f64 v[0:1], v[2:3], off offset:48
flat_atomic_max_num_f64 v[0:1], v[2:3] offset:56
buffer_atomic_max_num_f64 v[2:3], off, s[4:7], null offset:64
ds_add_f64 v4, v[6:7]
ds_add_rtn_f64 v[8:9], v4, v[2:3] offset:8
; expect:  mem64[0..23]=3.5 mem64[24..71]=1.5 lds64[0]=3,3.5 v[8:9][0]=2.0

; case:    outside a cluster, cluster loads are ordinary whatever the mask, and see the latest store
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 10.7
; given:   m0=0xffff0002 s[0:1]=mem v0=16*lane v1=77 mem[0..511]=i
global_load_b32 v2, v0, s[0:1]
global_store_b32 v0, v1, s[0:1]
.long 0xee19c000, 3, 0 ; cluster_load_b32 v3, v0, s[0:1]
.long 0xee1a0000, 4, 0x400 ; cluster_load_b64 v[4:5], v0, s[0:1] offset:4
.long 0xee1a4000, 6, 0 ; cluster_load_b128 v[6:9], v0, s[0:1]
; expect:  v2=4*lane v3=77 v4=4*lane+1 v5=4*lane+2 v6=77 v7=4*lane+1 v8=4*lane+2 v9=4*lane+3 mem[0..511]=i%4?i:77

; case:    monitor loads are loads
; targets: gfx1250
; source:  CDNA5 manual 10.10
; given:   v[0:1]=mem mem[0]=1,2,3,4
global_load_monitor_b32 v2, v[0:1], off
flat_load_monitor_b32 v3, v[0:1] offset:4
global_load_monitor_b64 v[4:5], v[0:1], off
flat_load_monitor_b64 v[6:7], v[0:1] offset:8
global_load_monitor_b128 v[8:11], v[0:1], off
flat_load_monitor_b128 v[12:15], v[0:1]
; expect:  v2=1 v3=2 v4=1 v5=2 v6=3 v7=4 v8=1 v9=2 v10=3 v11=4 v12=1 v13=2 v14=3 v15=4

; case:    an asynchronous copy adds its offset to both addresses, and inactive lanes move nothing
; targets: gfx1250
; source:  CDNA5 manual 10.8.1; rocjitsu gfx1250_sim_test otherwise
; given:   exec=0x7fffffff s[0:1]=mem v0=4*lane v1=4*lane+512 v2=lane+256 mem[0..255]=i
.long 0xee180000, 1, 0x1000 ; global_load_async_to_lds_b32 v1, v0, s[0:1] offset:16
s_wait_asynccnt 0
.long 0xee190000, 0x00810000, 0x1002 ; global_store_async_from_lds_b32 v2, v1, s[0:1] offset:16 scale_offset
; expect:  lds[528..651]=i+4 mem[1040..1163]=i+4

; case:    asynchronous copies of each size, with and without a scalar base
; targets: gfx1250
; source:  rocjitsu gfx1250_sim_test; CDNA5 manual 10.8.1
; given:   m0=2 s[0:1]=mem v0=lane v1=lane+64 v2=8*lane+256 v3=16*lane+1024 v[4:5]=mem+4*lane+4 v6=4*lane+132 mem[0..511]=i
global_load_async_to_lds_b8 v1, v0, s[0:1]
global_load_async_to_lds_b64 v2, v0, s[0:1] scale_offset
global_load_async_to_lds_b128 v3, v0, s[0:1] scale_offset
.long 0xee1ac07c, 6, 0xfffffc04 ; cluster_load_async_to_lds_b32 v6, v[4:5], off offset:-4
; expect:  lds[64..95]=i lds[256..511]=i lds[1024..1535]=i lds[128..255]=i
; given:   s[2:3]=mem+1024
global_store_async_from_lds_b8 v1, v1, s[2:3]
global_store_async_from_lds_b64 v2, v2, s[2:3]
global_store_async_from_lds_b128 v3, v3, s[2:3]
; expect:  mem[1088..1119]=i mem[1280..1535]=i mem[2048..2559]=i
; given:   v7=lane+2048 v8=8*lane+2304 v9=16*lane+3072
.long 0xee1a8000, 0x10007, 0 ; cluster_load_async_to_lds_b8 v7, v0, s[0:1] scale_offset
.long 0xee1b0000, 0x10008, 0 ; b64
.long 0xee1b4000, 0x10009, 0 ; b128
; expect:  lds[2048..2079]=i lds[2304..2559]=i lds[3072..3583]=i

; case:    an asynchronous load drops what falls past the end of LDS
; targets: gfx1250
; source:  CDNA5 manual 3.3.4.1; the simulator stops
; setup:   lds=2048
; given:   s[0:1]=mem v0=4*lane v1=4*lane+2040 mem[0..127]=i
global_load_async_to_lds_b32 v1, v0, s[0:1]
; expect:  lds[2040]=0,1

; case:    an asynchronous load from unmapped memory faults
; targets: gfx1250
; source:  derived: lane 2 is the first past the end
; given:   s[0:1]=mem+8184 v0=4*lane
global_load_async_to_lds_b32 v0, v0, s[0:1]
; expect:  fault=load fault.lane=2 fault.address=mem+8192 fault.size=4

; case:    transposed 16-bit loads turn each square of eight lanes
; targets: gfx1250
; source:  CDNA5 manual 10.9.2; each element holds its own index
; given:   s[0:1]=mem v0=16*lane mem[0..511]=(2*i+1)<<16|2*i lds[0..511]=(2*i+1)<<16|2*i
global_load_tr16_b128 v[4:7], v0, s[0:1]
s_mov_b32 exec_lo, 1
ds_load_tr16_b128 v[8:11], v0
; expect:  exec=1 v4=(lane/8*64+lane%8)*0x10001+0x080000 v5=(lane/8*64+lane%8)*0x10001+0x180010
; expect:  v6=(lane/8*64+lane%8)*0x10001+0x280020 v7=(lane/8*64+lane%8)*0x10001+0x380030
; expect:  v8=(lane/8*64+lane%8)*0x10001+0x080000 v9=(lane/8*64+lane%8)*0x10001+0x180010
; expect:  v10=(lane/8*64+lane%8)*0x10001+0x280020 v11=(lane/8*64+lane%8)*0x10001+0x380030

; case:    transposed 8-bit loads take k from lanes 0-3 and 8-11, and rows 8-15 from the lanes between
; targets: gfx1250
; source:  CDNA5 manual 10.9.2; each byte holds its index
; given:   s[0:1]=mem v0=8*lane mem[0..255]=i*0x04040404+0x03020100 lds[0..255]=i*0x04040404+0x03020100
global_load_tr8_b64 v[2:3], v0, s[0:1]
ds_load_tr8_b64 v[4:5], v0
; expect:  v[2:3]=(lane/16*128+lane/8%2*32+lane%8)*0x0101010101010101+0x5850484018100800
; expect:  v[4:5]=(lane/16*128+lane/8%2*32+lane%8)*0x0101010101010101+0x5850484018100800

; case:    transposed 4-bit loads take k from lanes 0-7 and 16-23
; targets: gfx1250
; source:  CDNA5 manual 10.9.2; lane l's element m is 1 + l / 8, or 0 if m = l % 16
; given:   s[0:1]=mem v0=8*lane mem64[0..255]=(i/8+1)*0x1111111111111111&~(15<<i%16*4)
; given:   lds64[0..255]=(i/8+1)*0x1111111111111111&~(15<<i%16*4)
global_load_tr4_b64 v[2:3], v0, s[0:1]
ds_load_tr4_b64 v[4:5], v0
; expect:  v[2:3]=(lane<16?0x3333333311111111:0x4444444422222222)&~(lane/8%2==lane/16?0xf0000000f<<lane%8*4:0)
; expect:  v[4:5]=(lane<16?0x3333333311111111:0x4444444422222222)&~(lane/8%2==lane/16?0xf0000000f<<lane%8*4:0)

; case:    transposed 6-bit loads take k from lanes 0-3, 8-11, 16-19 and 24-27
; targets: gfx1250
; source:  CDNA5 manual 10.9.2; only element 1 is set, to the lane
; given:   s[0:1]=mem v0=12*lane mem[0..383]=i%3?0:i/3<<6 lds[0..383]=i%3?0:i/3<<6
global_load_tr6_b96 v[2:4], v0, s[0:1]
ds_load_tr6_b96 v[6:8], v0
; expect:  v2=lane==1?0x480c2040:lane==17?0x4c1c6144:0 v6=lane==1?0x480c2040:lane==17?0x4c1c6144:0
; expect:  v3=lane==1?0x24502ca2:lane==17?0x65543ce3:0 v7=lane==1?0x24502ca2:lane==17?0x65543ce3:0
; expect:  v4=lane==1?0x6da6584d:lane==17?0x7de75c5d:0 v8=lane==1?0x6da6584d:lane==17?0x7de75c5d:0
