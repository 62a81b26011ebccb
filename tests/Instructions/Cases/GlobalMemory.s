; Global and flat memory, other than their atomics. The memory of a case crosses a 4 GiB boundary at mem+4096.

; case:    global loads of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   s[0:1]=mem v0=0,36,8,20
; given:   mem[0..63]=(i+1)*0x9e3779b1&0xffffffff
global_load_ubyte v10, v0, s[0:1] offset:6
; expect:  v10=0x6e,0x62,0xdd,0x84
global_load_sbyte v11, v0, s[0:1] offset:6
; expect:  v11=0x6e,0x62,0xffffffdd,0xffffff84
global_load_ushort v12, v0, s[0:1] offset:6
; expect:  v12=0x3c6e,0xcc62,0x78dd,0x5384
global_load_sshort v13, v0, s[0:1] offset:6
; expect:  v13=0x3c6e,0xffffcc62,0x78dd,0x5384
global_load_dword v14, v0, s[0:1] offset:4
; expect:  v14=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7
global_load_dwordx2 v[15:16], v0, s[0:1] offset:4
; expect:  v15=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v16=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
global_load_dwordx3 v[17:19], v0, s[0:1] offset:4
; expect:  v17=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v18=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v19=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739
global_load_dwordx4 v[20:23], v0, s[0:1] offset:4
; expect:  v20=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v21=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v22=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739 v23=0x17156075,0xa708a7ae,0x538453d7,0x2e2ac0ea
global_load_ubyte_d16 v24, v0, s[0:1] offset:6
; expect:  v24=0xcdcd006e,0xcdcd0062,0xcdcd00dd,0xcdcd0084
global_load_sbyte_d16 v25, v0, s[0:1] offset:6
; expect:  v25=0xcdcd006e,0xcdcd0062,0xcdcdffdd,0xcdcdff84
global_load_short_d16 v26, v0, s[0:1] offset:6
; expect:  v26=0xcdcd3c6e,0xcdcdcc62,0xcdcd78dd,0xcdcd5384
global_load_ubyte_d16_hi v27, v0, s[0:1] offset:6
; expect:  v27=0x6ecdcd,0x62cdcd,0xddcdcd,0x84cdcd
global_load_sbyte_d16_hi v28, v0, s[0:1] offset:6
; expect:  v28=0x6ecdcd,0x62cdcd,0xffddcdcd,0xff84cdcd
global_load_short_d16_hi v29, v0, s[0:1] offset:6
; expect:  v29=0x3c6ecdcd,0xcc62cdcd,0x78ddcdcd,0x5384cdcd

; case:    global stores of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   s[0:1]=mem v0=0,999,16 exec=5
; given:   v4=0x84838281+lane%4*0x10101010 v5=0x88878685+lane%4*0x10101010 v6=0x8c8b8a89+lane%4*0x10101010
; given:   v7=0x908f8e8d+lane%4*0x10101010
global_store_byte v0, v4, s[0:1] offset:2
; expect:  mem[0]=0xcd81cdcd mem[16]=0xcda1cdcd
global_store_short v0, v4, s[0:1] offset:34
; expect:  mem[32]=0x8281cdcd mem[48]=0xa2a1cdcd
global_store_dword v0, v4, s[0:1] offset:64
; expect:  mem[64]=0x84838281 mem[80]=0xa4a3a2a1
global_store_dwordx2 v0, v[4:5], s[0:1] offset:96
; expect:  mem[96]=0x84838281,0x88878685 mem[112]=0xa4a3a2a1,0xa8a7a6a5
global_store_dwordx3 v0, v[4:6], s[0:1] offset:128
; expect:  mem[128]=0x84838281,0x88878685,0x8c8b8a89 mem[144]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9
global_store_dwordx4 v0, v[4:7], s[0:1] offset:160
; expect:  mem[160]=0x84838281,0x88878685,0x8c8b8a89,0x908f8e8d mem[176]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9,0xb0afaead
global_store_byte_d16_hi v0, v4, s[0:1] offset:194
; expect:  mem[192]=0xcd83cdcd mem[208]=0xcda3cdcd
global_store_short_d16_hi v0, v4, s[0:1] offset:226
; expect:  mem[224]=0x8483cdcd mem[240]=0xa4a3cdcd

; case:    flat loads of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   v[8:9]=mem+0,mem+36,mem+8,mem+20
; given:   mem[0..63]=(i+1)*0x9e3779b1&0xffffffff
flat_load_ubyte v10, v[8:9] offset:6
; expect:  v10=0x6e,0x62,0xdd,0x84
flat_load_sbyte v11, v[8:9] offset:6
; expect:  v11=0x6e,0x62,0xffffffdd,0xffffff84
flat_load_ushort v12, v[8:9] offset:6
; expect:  v12=0x3c6e,0xcc62,0x78dd,0x5384
flat_load_sshort v13, v[8:9] offset:6
; expect:  v13=0x3c6e,0xffffcc62,0x78dd,0x5384
flat_load_dword v14, v[8:9] offset:4
; expect:  v14=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7
flat_load_dwordx2 v[15:16], v[8:9] offset:4
; expect:  v15=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v16=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
flat_load_dwordx3 v[17:19], v[8:9] offset:4
; expect:  v17=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v18=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v19=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739
flat_load_dwordx4 v[20:23], v[8:9] offset:4
; expect:  v20=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v21=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v22=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739 v23=0x17156075,0xa708a7ae,0x538453d7,0x2e2ac0ea
flat_load_ubyte_d16 v24, v[8:9] offset:6
; expect:  v24=0xcdcd006e,0xcdcd0062,0xcdcd00dd,0xcdcd0084
flat_load_sbyte_d16 v25, v[8:9] offset:6
; expect:  v25=0xcdcd006e,0xcdcd0062,0xcdcdffdd,0xcdcdff84
flat_load_short_d16 v26, v[8:9] offset:6
; expect:  v26=0xcdcd3c6e,0xcdcdcc62,0xcdcd78dd,0xcdcd5384
flat_load_ubyte_d16_hi v27, v[8:9] offset:6
; expect:  v27=0x6ecdcd,0x62cdcd,0xddcdcd,0x84cdcd
flat_load_sbyte_d16_hi v28, v[8:9] offset:6
; expect:  v28=0x6ecdcd,0x62cdcd,0xffddcdcd,0xff84cdcd
flat_load_short_d16_hi v29, v[8:9] offset:6
; expect:  v29=0x3c6ecdcd,0xcc62cdcd,0x78ddcdcd,0x5384cdcd

; case:    flat stores of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   v[8:9]=mem+0,mem+999,mem+16 exec=5
; given:   v4=0x84838281+lane%4*0x10101010 v5=0x88878685+lane%4*0x10101010 v6=0x8c8b8a89+lane%4*0x10101010
; given:   v7=0x908f8e8d+lane%4*0x10101010
flat_store_byte v[8:9], v4 offset:2
; expect:  mem[0]=0xcd81cdcd mem[16]=0xcda1cdcd
flat_store_short v[8:9], v4 offset:34
; expect:  mem[32]=0x8281cdcd mem[48]=0xa2a1cdcd
flat_store_dword v[8:9], v4 offset:64
; expect:  mem[64]=0x84838281 mem[80]=0xa4a3a2a1
flat_store_dwordx2 v[8:9], v[4:5] offset:96
; expect:  mem[96]=0x84838281,0x88878685 mem[112]=0xa4a3a2a1,0xa8a7a6a5
flat_store_dwordx3 v[8:9], v[4:6] offset:128
; expect:  mem[128]=0x84838281,0x88878685,0x8c8b8a89 mem[144]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9
flat_store_dwordx4 v[8:9], v[4:7] offset:160
; expect:  mem[160]=0x84838281,0x88878685,0x8c8b8a89,0x908f8e8d mem[176]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9,0xb0afaead
flat_store_byte_d16_hi v[8:9], v4 offset:194
; expect:  mem[192]=0xcd83cdcd mem[208]=0xcda3cdcd
flat_store_short_d16_hi v[8:9], v4 offset:226
; expect:  mem[224]=0x8483cdcd mem[240]=0xa4a3cdcd

; case:    contiguous, strided, reversed, uniform and scattered loads
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA2 manual 9.4
; given:   mem[0..8191]=i s[0:1]=mem v0=4*lane v1=16*lane v2=4200-4*lane v3=40 v[4:5]=mem+4032+lane*lane%61*4
global_load_dword v10, v0, s[0:1] offset:8
; expect:  v10=lane+2
global_load_dwordx4 v[12:15], v1, s[0:1]
; expect:  v12=4*lane v13=4*lane+1 v14=4*lane+2 v15=4*lane+3
global_load_dwordx2 v[16:17], v1, s[0:1] offset:4
; expect:  v16=4*lane+1 v17=4*lane+2
global_load_dword v18, v2, s[0:1] offset:-2048
; expect:  v18=538-lane
global_load_dword v19, v3, s[0:1]
; expect:  v19=10
global_load_dwordx2 v[4:5], v[4:5], off offset:-4
; expect:  v4=1007+lane*lane%61 v5=1008+lane*lane%61

; case:    contiguous, strided and conflicting stores
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 9.4; where lanes conflict wavelift stores in ascending order
; given:   s[0:1]=mem v0=4*lane v1=8*lane v2=lane v3=100+lane v4=lane/16*4 v[6:7]=mem+4032+4*lane
global_store_dword v0, v2, s[0:1]
; expect:  mem[0..127]=i
global_store_dwordx2 v1, v[2:3], s[0:1] offset:256
; expect:  mem[256..511]=i/2+i%2*100
global_store_dword v4, v2, s[0:1] offset:512
; expect:  mem[512]=15,31
global_store_byte v2, v2, s[0:1] offset:600
; expect:  mem[600..631]=0x03020100+i*0x04040404
global_store_dword v[6:7], v3, off
; expect:  mem[4032..4159]=100+i

; case:    the vector offset is unsigned, and accesses may be unaligned
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 9.4
; given:   exec=1 s[0:1]=mem-0x80000000 v0=0x80000001 mem[0]=0x03020100,0x07060504
global_load_dword v10, v0, s[0:1]
; expect:  v10[0]=0x04030201
global_store_dword v0, v10, s[0:1] offset:9
; expect:  mem[8]=0x0201cdcd,0xcdcd0403

; case:    inactive lanes may point anywhere
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 9.4
; given:   exec=0xf v[0:1]=mem+8176+4*lane mem[8176]=1,2,3,4
global_load_dword v10, v[0:1], off
; expect:  v10[0]=1,2,3,4
global_store_dword v[0:1], v10, off offset:-16
; expect:  mem[8160]=1,2,3,4
s_mov_b32 exec_lo, 0
; expect:  exec=0
global_load_dword v11, v[2:3], off

; case:    a load past the end faults
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault at the lowest lane outside mapped memory
; given:   exec=0xfffffff7 v[0:1]=mem+8164+8*lane
s_nop 0
global_load_dwordx2 v[2:3], v[0:1], off
; expect:  fault=load fault.pc=4 fault.lane=4 fault.address=mem+8196 fault.size=8

; case:    a store that straddles the end faults
; targets: gfx1010 gfx1030 gfx1100 gfx1200/64
; source:  the manuals leave this open, and wavelift chooses: a fault at the lowest lane outside mapped memory
; given:   v[0:1]=mem+8164+8*lane
flat_store_dwordx2 v[0:1], v[2:3]
; expect:  fault=store fault.pc=0 fault.lane=3 fault.address=mem+8188 fault.size=8

; case:    a load faults even if its result is not used
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault at the lowest lane outside mapped memory
; given:   v[0:1]=0
global_load_dword v2, v[0:1], off
v_mov_b32 v2, 0
; expect:  fault=load fault.pc=0 fault.lane=0 fault.address=0 fault.size=4

; case:    global addressing by lane number
; targets: gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.20
; given:   s[0:1]=mem mem[0..255]=i v1=50+lane
global_load_dword_addtid v10, s[0:1] offset:8
; expect:  v10=lane+2
global_store_dword_addtid v1, s[0:1] offset:512
; expect:  mem[512..639]=50+i

; case:    one flat access reaches global memory, LDS and scratch
; targets: gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 6.9; the bases are those of RdnaProgram.hpp
; given:   exec=15 v[0:1]=mem+8,1<<48|16,2<<48|24,2<<48|24 v2=50+lane v3=28
flat_store_dword v[0:1], v2 offset:4
; expect:  mem[12]=50 lds[20]=51
flat_load_dword v10, v[0:1] offset:4
; expect:  v10[0]=50,51,52,53
s_mov_b32 exec_lo, 12
; expect:  exec=12
scratch_load_dword v11, v3, off
; expect:  v11[2]=52,53

; case:    block transfers skip the registers that M0 leaves out
; targets: gfx1200
; source:  RDNA4 manual 11.5
; given:   exec=1 m0=0x80000005 s[0:1]=mem v0=8 mem[0..255]=i
global_load_block v[10:41], v0, s[0:1]
; expect:  v10[0]=2 v12[0]=4 v41[0]=33
global_store_block v0, v[10:41], s[0:1] offset:504
; expect:  mem[512]=2 mem[520]=4 mem[636]=33

; case:    a transposing load of 16-bit elements
; targets: gfx1200
; source:  RDNA4 manual 11.6.2, read as 8x8 transposes within eight lanes
; given:   s[0:1]=mem v0=16*lane mem[0..511]=0x10000+i*0x20002
global_load_tr_b128 v[10:13], v0, s[0:1]
; expect:  v10=(lane/8*64+lane%8+0)*0x10001+0x80000 v11=(lane/8*64+lane%8+16)*0x10001+0x80000
; expect:  v12=(lane/8*64+lane%8+32)*0x10001+0x80000 v13=(lane/8*64+lane%8+48)*0x10001+0x80000

; case:    a transposing load of bytes
; targets: gfx1200
; source:  the figure of GLOBAL_LOAD_TR_B64 in CDNA5 manual 10.9.2: lanes 0-3 and 8-11 load rows 0 to 7
; given:   s[0:1]=mem v0=8*lane mem[0..255]=0x03020100+i*0x04040404
global_load_tr_b64 v[10:11], v0, s[0:1]
; expect:  v[10:11]=(lane/16*128+lane/8%2*32+lane%8)*0x0101010101010101+0x5850484018100800

; case:    a load can go straight to LDS
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 8.1.9 and 9.4
; given:   s[0:1]=mem s2=8192,0x31016fac m0=256 v0=8*lane mem[0..255]=i
buffer_load_dword v0, s[0:3], 0 offen lds
; expect:  lds[256..383]=2*i
s_mov_b32 m0, 512
; expect:  m0=512
global_load_dword v0, s[0:1] lds
; expect:  lds[512..639]=2*i

; case:    a byte or a half that one known lane stores leaves its neighbours alone
; targets: gfx1100 gfx1200/64
; source:  derived: only lane 0 is active, and it writes 1 byte at 0 and 2 bytes at 128
; setup:   repeat=2
; given:   s[0:1]=mem v0=lane v1=0x11223344
s_mov_b64 exec, 1
v_lshlrev_b32 v3, 1, v0
global_store_b8 v0, v1, s[0:1]
global_store_b16 v3, v1, s[0:1] offset:128
; expect:  exec=1 v3[0]=0 mem[0]=0xcdcdcd44 mem[128]=0xcdcd3344

; case:    the bit that is scale_offset on gfx1250 means nothing on RDNA4
; targets: gfx1200
; source:  RDNA4 manual 15.10.2 has no field there. This is global_load_b32 v5, v1, s[2:3] with bit 48 set
; given:   s[2:3]=mem v1=4 mem[4]=7
.long 0xee050002, 0x00010005, 0x00000001
; expect:  v5=7

; case:    neighbouring stores to 28-byte structures leave the other fields alone, in every lane
; targets: gfx1100 gfx1200
; source:  derived: lane n writes dwords 7n to 7n + 2, 7n + 4 and 7n + 6, each with its own number
; given:   exec=0xffffffff s[4:5]=mem v0=28*lane v1=7*lane v2=7*lane+1 v3=7*lane+2 v4=7*lane+4 v5=7*lane+6
v_mbcnt_lo_u32_b32 v0, -1, 0
v_mul_u32_u24 v0, 28, v0
global_store_b96 v0, v[1:3], s[4:5]
global_store_b32 v0, v4, s[4:5] offset:16
global_store_b32 v0, v5, s[4:5] offset:24
; expect:  mem[0..895]=(1-(i%7==3)-(i%7==5))*1?i:0xcdcdcdcd

; case:    neighbouring stores to 28-byte structures leave the other fields alone, in some lanes
; targets: gfx1100 gfx1200
; source:  derived: lane n writes dwords 7n to 7n + 2, 7n + 4 and 7n + 6, each with its own number
; given:   exec=0xfffffffb s[4:5]=mem v0=28*lane v1=7*lane v2=7*lane+1 v3=7*lane+2 v4=7*lane+4 v5=7*lane+6
v_mbcnt_lo_u32_b32 v0, -1, 0
v_mul_u32_u24 v0, 28, v0
global_store_b96 v0, v[1:3], s[4:5]
global_store_b32 v0, v4, s[4:5] offset:16
global_store_b32 v0, v5, s[4:5] offset:24
; expect:  mem[0..895]=(1-(i%7==3)-(i%7==5))*(i/7==2?0:1)?i:0xcdcdcdcd

; case:    neighbouring stores that overlap are made in order
; targets: gfx1100 gfx1200
; source:  derived: the second store writes dword 4n + 4, over what lane n + 1 put there with the first
; given:   s[4:5]=mem v0=16*lane v1=1 v2=2 v3=3 v4=4
v_mbcnt_lo_u32_b32 v0, -1, 0
v_lshlrev_b32 v0, 4, v0
global_store_b96 v0, v[1:3], s[4:5]
global_store_b32 v0, v4, s[4:5] offset:16
; expect:  mem[0..511]=4,2,3,0xcdcdcdcd mem[0]=1 mem[512]=4
