; Buffer loads and stores. In a descriptor, the top digit of the last dword is the range check.

; case:    buffer loads of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,36,8,20
; given:   mem[0..63]=(i+1)*0x9e3779b1&0xffffffff
buffer_load_ubyte v10, v0, s[0:3], s4 offen offset:6
; expect:  v10=0x6e,0x62,0xdd,0x84
buffer_load_sbyte v11, v0, s[0:3], s4 offen offset:6
; expect:  v11=0x6e,0x62,0xffffffdd,0xffffff84
buffer_load_ushort v12, v0, s[0:3], s4 offen offset:6
; expect:  v12=0x3c6e,0xcc62,0x78dd,0x5384
buffer_load_sshort v13, v0, s[0:3], s4 offen offset:6
; expect:  v13=0x3c6e,0xffffcc62,0x78dd,0x5384
buffer_load_dword v14, v0, s[0:3], s4 offen offset:4
; expect:  v14=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7
buffer_load_dwordx2 v[15:16], v0, s[0:3], s4 offen offset:4
; expect:  v15=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v16=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
buffer_load_dwordx3 v[17:19], v0, s[0:3], s4 offen offset:4
; expect:  v17=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v18=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v19=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739
buffer_load_dwordx4 v[20:23], v0, s[0:3], s4 offen offset:4
; expect:  v20=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v21=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v22=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739 v23=0x17156075,0xa708a7ae,0x538453d7,0x2e2ac0ea
buffer_load_ubyte_d16 v24, v0, s[0:3], s4 offen offset:6
; expect:  v24=0xcdcd006e,0xcdcd0062,0xcdcd00dd,0xcdcd0084
buffer_load_sbyte_d16 v25, v0, s[0:3], s4 offen offset:6
; expect:  v25=0xcdcd006e,0xcdcd0062,0xcdcdffdd,0xcdcdff84
buffer_load_short_d16 v26, v0, s[0:3], s4 offen offset:6
; expect:  v26=0xcdcd3c6e,0xcdcdcc62,0xcdcd78dd,0xcdcd5384
buffer_load_ubyte_d16_hi v27, v0, s[0:3], s4 offen offset:6
; expect:  v27=0x6ecdcd,0x62cdcd,0xddcdcd,0x84cdcd
buffer_load_sbyte_d16_hi v28, v0, s[0:3], s4 offen offset:6
; expect:  v28=0x6ecdcd,0x62cdcd,0xffddcdcd,0xff84cdcd
buffer_load_short_d16_hi v29, v0, s[0:3], s4 offen offset:6
; expect:  v29=0x3c6ecdcd,0xcc62cdcd,0x78ddcdcd,0x5384cdcd

; case:    buffer stores of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,999,16 exec=5
; given:   v4=0x84838281+lane%4*0x10101010 v5=0x88878685+lane%4*0x10101010 v6=0x8c8b8a89+lane%4*0x10101010
; given:   v7=0x908f8e8d+lane%4*0x10101010
buffer_store_byte v4, v0, s[0:3], s4 offen offset:2
; expect:  mem[0]=0xcd81cdcd mem[16]=0xcda1cdcd
buffer_store_short v4, v0, s[0:3], s4 offen offset:34
; expect:  mem[32]=0x8281cdcd mem[48]=0xa2a1cdcd
buffer_store_dword v4, v0, s[0:3], s4 offen offset:64
; expect:  mem[64]=0x84838281 mem[80]=0xa4a3a2a1
buffer_store_dwordx2 v[4:5], v0, s[0:3], s4 offen offset:96
; expect:  mem[96]=0x84838281,0x88878685 mem[112]=0xa4a3a2a1,0xa8a7a6a5
buffer_store_dwordx3 v[4:6], v0, s[0:3], s4 offen offset:128
; expect:  mem[128]=0x84838281,0x88878685,0x8c8b8a89 mem[144]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9
buffer_store_dwordx4 v[4:7], v0, s[0:3], s4 offen offset:160
; expect:  mem[160]=0x84838281,0x88878685,0x8c8b8a89,0x908f8e8d mem[176]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9,0xb0afaead
buffer_store_byte_d16_hi v4, v0, s[0:3], s4 offen offset:194
; expect:  mem[192]=0xcd83cdcd mem[208]=0xcda3cdcd
buffer_store_short_d16_hi v4, v0, s[0:3], s4 offen offset:226
; expect:  mem[224]=0x8483cdcd mem[240]=0xa4a3cdcd

; case:    a raw buffer checks each dword, and counts the scalar offset
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 9.4.1
; given:   s[0:1]=mem s2=32,0x31016fac s4=8 exec=15 v0=0,12,20,0x80000000 v2=7 v3=8 mem[0..63]=i
buffer_load_dwordx2 v[10:11], v0, s[0:3], s4 offen
; expect:  v10[0]=2,5,7,0 v11[0]=3,6,0,0
buffer_store_dwordx2 v[2:3], v0, s[0:3], s4 offen
; expect:  mem[8]=7,8 mem[20]=7,8,7

; case:    a structured buffer checks the index and the offset in the record
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 9.4.1
; given:   s[0:1]=mem|16<<48 s2=3,0x01016fac s4=64 v0=0,2,3,1 v1=4,8,0,12 mem[0..4095]=i
buffer_load_dword v10, v[0:1], s[0:3], s4 idxen offen offset:4
; expect:  v10=18,27,0,0
buffer_load_dword v11, v0, s[0:3], s4 idxen
; expect:  v11=16,24,0,20
buffer_load_dword v12, off, s[0:3], s4 offset:8
; expect:  v12=18

; case:    range check 1 looks only at the index
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 9.4.1
; given:   s[0:1]=mem|16<<48 s2=3,0x11016fac s4=0 v0=2,3 mem[0..4095]=i
buffer_load_dword v10, v0, s[0:3], s4 idxen offset:40
; expect:  v10=18,0

; case:    range check 2 refuses only an empty buffer
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 9.4.1
; given:   s[0:1]=mem|16<<48 s2=1,0x21016fac s4=0 v0=9 mem[0..4095]=i
buffer_load_dword v10, v0, s[0:3], s4 idxen offset:40
; expect:  v10=46
s_mov_b32 s2, 0
; expect:  s2=0
buffer_load_dword v11, v0, s[0:3], s4 idxen
; expect:  v11=0

; case:    a descriptor of zeros reads 0 and drops stores
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 8.1.8
; given:   s0=0,0,0,0,0
buffer_load_dword v10, off, s[0:3], s4
; expect:  v10=0
buffer_store_dword v0, off, s[0:3], s4

; case:    add_tid adds the lane to the index
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 8.1.5
; given:   s[0:1]=mem|8<<48 s2=20,0x11816fac s4=0 mem[0..4095]=i
buffer_load_dword v10, off, s[0:3], s4 offset:4
; expect:  v10=lane<20?2*lane+1:0

; case:    a swizzled buffer interleaves the dwords of eight records, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 8.1.5
; given:   s[0:1]=mem|16<<48|1<<63 s2=32,0x11016fac s4=0 v0=lane mem[0..4095]=i
buffer_load_dword v10, v0, s[0:3], s4 idxen offset:8
; expect:  v10=lane/8*32+16+lane%8
buffer_load_dwordx2 v[12:13], v0, s[0:3], s4 idxen
; expect:  v12=lane/8*32+lane%8 v13=lane/8*32+8+lane%8

; case:    a swizzled buffer interleaves the dwords of eight records, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 9.4.2
; given:   s[0:1]=mem|16<<48|1<<62 s2=32,0x11016fac s4=0 v0=lane mem[0..4095]=i
buffer_load_dword v10, v0, s[0:3], s4 idxen offset:8
; expect:  v10=lane/8*32+16+lane%8

; case:    an atomic out of range returns 0 and changes nothing, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 9.4.1
; given:   s[0:1]=mem s2=12,0x31016fac s4=0 exec=3 v0=0,8 v[2:3]=5 mem[0]=1,0
buffer_atomic_add_x2 v[2:3], v0, s[0:3], s4 offen glc
; expect:  v[2:3][0]=1,0 mem[0]=6

; case:    an atomic out of range returns 0 and changes nothing, on gfx1200
; targets: gfx1200
; source:  RDNA3 manual 9.4.1
; given:   s[0:1]=mem s2=12,0x31016fac s4=0 exec=3 v0=0,8 v[2:3]=5 mem[0]=1,0
buffer_atomic_add_x2 v[2:3], v0, s[0:3], s4 offen th:TH_ATOMIC_RETURN
; expect:  v[2:3][0]=1,0 mem[0]=6

; case:    a buffer that reaches past mapped memory faults
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault at the lowest lane outside mapped memory
; given:   s[0:1]=mem s2=-1,0x31016fac s4=0 v0=8184+4*lane
buffer_load_dword v1, v0, s[0:3], s4 offen
; expect:  fault=load fault.pc=0 fault.lane=2 fault.address=mem+8192 fault.size=4

; case:    an unaligned access through the scratch descriptor stays in its lane
; targets: gfx1010 gfx1030
; source:  derived: LLVM makes unaligned accesses to private memory in this way, and takes each lane's bytes as consecutive
; given:   s[0:1]=0xff0000000000|1<<63 s2=0xffffffff,0x21c14fac s4=0 v0=lane%4 v1=0x44332200+lane
buffer_store_dword v1, v0, s[0:3], s4 offen
buffer_load_dwordx2 v[10:11], off, s[0:3], s4
; expect:  v[10:11]=(0x44332200+lane)<<lane%4*8
buffer_load_dword v12, v0, s[0:3], s4 offen
; expect:  v12=0x44332200+lane
buffer_store_short v1, off, s[0:3], s4 offset:11
buffer_load_dwordx2 v[14:15], off, s[0:3], s4 offset:9
; expect:  v14=(0x2200+lane)<<16 v15=0
