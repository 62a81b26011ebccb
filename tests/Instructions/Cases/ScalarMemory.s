; Scalar loads, and the scalar stores and atomics of RDNA1.

; case:    s_load of every width, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=mem s2=8192,0x31016fac exec=0 mem[0..511]=i mem[512]=0x84838281
s_load_dword s8, s[0:1], 32
; expect:  s8=8
s_load_dwordx2 s[10:11], s[0:1], 40
; expect:  s10=10,11
s_load_dwordx4 s[12:15], s[0:1], 48
; expect:  s12=12,13,14,15
s_load_dwordx8 s[16:23], s[0:1], 64
; expect:  s16=16,17,18,19,20,21,22,23
s_load_dwordx16 s[32:47], s[0:1], 128
; expect:  s32=32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47

; case:    s_load of every width, on gfx1200
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=mem s2=8192,0x31016fac exec=0 mem[0..511]=i mem[512]=0x84838281
s_load_b96 s[48:50], s[0:1], 192
; expect:  s48=48,49,50
s_load_u8 s60, s[0:1], 513
; expect:  s60=0x82
s_load_i8 s61, s[0:1], 515
; expect:  s61=0xffffff84
s_load_u16 s62, s[0:1], 514
; expect:  s62=0x8483
s_load_i16 s63, s[0:1], 514
; expect:  s63=0xffff8483

; case:    s_buffer_load of every width, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=mem s2=8192,0x31016fac exec=0 mem[0..511]=i mem[512]=0x84838281
s_buffer_load_dword s8, s[0:3], 32
; expect:  s8=8
s_buffer_load_dwordx2 s[10:11], s[0:3], 40
; expect:  s10=10,11
s_buffer_load_dwordx4 s[12:15], s[0:3], 48
; expect:  s12=12,13,14,15
s_buffer_load_dwordx8 s[16:23], s[0:3], 64
; expect:  s16=16,17,18,19,20,21,22,23
s_buffer_load_dwordx16 s[32:47], s[0:3], 128
; expect:  s32=32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47

; case:    s_buffer_load of every width, on gfx1200
; targets: gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual, chapter 16
; given:   s[0:1]=mem s2=8192,0x31016fac exec=0 mem[0..511]=i mem[512]=0x84838281
s_buffer_load_b96 s[48:50], s[0:3], 192
; expect:  s48=48,49,50
s_buffer_load_u8 s60, s[0:3], 513
; expect:  s60=0x82
s_buffer_load_i8 s61, s[0:3], 515
; expect:  s61=0xffffff84
s_buffer_load_u16 s62, s[0:3], 514
; expect:  s62=0x8483
s_buffer_load_i16 s63, s[0:3], 514
; expect:  s63=0xffff8483

; case:    a scalar address adds both offsets and drops its low two bits
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA2 manual 7.2.1
; given:   s[0:1]=mem+16 s2=32 s3=34 m0=8 mem[0..127]=i
s_load_dword s10, s[0:1], s2 offset:-4
; expect:  s10=11
s_load_dword s11, s[0:1], s3
; expect:  s11=12
s_load_dword s12, s[0:1], m0
; expect:  s12=6
s_load_dwordx2 s[0:1], s[0:1], -8
; expect:  s0=2,3

; case:    a scalar buffer load reads 0 for each dword out of range
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 8.4.1
; given:   s[0:1]=mem s2=24,0x31016fac mem[0..127]=i
s_buffer_load_dwordx4 s[12:15], s[0:3], 16
; expect:  s12=4,5,0,0

; case:    a scalar load outside mapped memory faults
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault
; given:   s[0:1]=mem+8192
s_load_dwordx2 s[2:3], s[0:1], 8
; expect:  fault=load fault.pc=0 fault.lane=0 fault.address=mem+8200 fault.size=8

; case:    a scalar load sees an earlier vector store
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: memory with no caches
; given:   s[0:1]=mem v0=0 v1=9 mem[0]=1
s_load_dword s10, s[0:1], 0
; expect:  s10=1
global_store_dword v0, v1, s[0:1]
; expect:  mem[0]=9
s_waitcnt 0
s_load_dword s11, s[0:1], 0
; expect:  s11=9

; case:    scalar stores
; targets: gfx1010 gfx1013
; source:  derived from the vector instruction of the same name; LLVM has these for RDNA1, though its manual omits them
; given:   s[0:1]=mem s2=8192,0x31016fac s4=1,2,3,4
s_store_dword s4, s[0:1], 0
; expect:  mem[0]=1
s_store_dwordx2 s[4:5], s[0:1], 16
; expect:  mem[16]=1,2
s_store_dwordx4 s[4:7], s[0:1], 32
; expect:  mem[32]=1,2,3,4
s_buffer_store_dword s4, s[0:3], 64
; expect:  mem[64]=1
s_buffer_store_dwordx2 s[4:5], s[0:3], 80
; expect:  mem[80]=1,2
s_buffer_store_dwordx4 s[4:7], s[0:3], 96
; expect:  mem[96]=1,2,3,4
s_scratch_store_dword s4, s[0:1], 128
; expect:  mem[128]=1
s_scratch_store_dwordx2 s[4:5], s[0:1], 144
; expect:  mem[144]=1,2
s_scratch_store_dwordx4 s[4:7], s[0:1], 160
; expect:  mem[160]=1,2,3,4

; case:    scalar scratch loads scale a register offset by 64
; targets: gfx1010 gfx1013
; source:  the manuals leave this open, and wavelift chooses: that scale
; given:   s[0:1]=mem s2=2 mem[0..255]=i
s_scratch_load_dword s10, s[0:1], s2
; expect:  s10=32
s_scratch_load_dwordx2 s[12:13], s[0:1], 8
; expect:  s12=2,3
s_scratch_load_dwordx4 s[16:19], s[0:1], 16
; expect:  s16=4,5,6,7

; case:    32-bit s_atomic operations return the old value
; targets: gfx1010
; source:  derived from the vector instruction of the same name; LLVM has these for RDNA1, though its manual omits them
; given:   s[0:1]=mem s2=8192,0x31016fac mem[0..51]=-6
; given:   s8=0xf s12=0xf s16=0xf s20=0xf s24=0xf s28=0xf s32=0xf s36=0xf s40=0xf s44=0xf s48=0xf s52=0xf s56=0xf,-6
s_atomic_add s8, s[0:1], 0 glc
; expect:  s8=-6 mem[0]=9
s_atomic_sub s12, s[0:1], 4 glc
; expect:  s12=-6 mem[4]=0xffffffeb
s_atomic_inc s16, s[0:1], 8 glc
; expect:  s16=-6 mem[8]=0
s_atomic_dec s20, s[0:1], 12 glc
; expect:  s20=-6 mem[12]=0xf
s_atomic_smin s24, s[0:1], 16 glc
; expect:  s24=-6 mem[16]=-6
s_atomic_smax s28, s[0:1], 20 glc
; expect:  s28=-6 mem[20]=0xf
s_atomic_umin s32, s[0:1], 24 glc
; expect:  s32=-6 mem[24]=0xf
s_atomic_umax s36, s[0:1], 28 glc
; expect:  s36=-6 mem[28]=-6
s_atomic_and s40, s[0:1], 32 glc
; expect:  s40=-6 mem[32]=0xa
s_atomic_or s44, s[0:1], 36 glc
; expect:  s44=-6 mem[36]=-1
s_atomic_xor s48, s[0:1], 40 glc
; expect:  s48=-6 mem[40]=0xfffffff5
s_atomic_swap s52, s[0:1], 44 glc
; expect:  s52=-6 mem[44]=0xf
s_atomic_cmpswap s[56:57], s[0:1], 48 glc
; expect:  s56=-6 mem[48]=0xf

; case:    64-bit s_atomic operations return the old value
; targets: gfx1010
; source:  derived from the vector instruction of the same name; LLVM has these for RDNA1, though its manual omits them
; given:   s[0:1]=mem s2=8192,0x31016fac mem64[0..103]=-6
; given:   s[8:9]=0xc00000003 s[12:13]=0xc00000003 s[16:17]=0xc00000003 s[20:21]=0xc00000003 s[24:25]=0xc00000003
; given:   s[28:29]=0xc00000003 s[32:33]=0xc00000003 s[36:37]=0xc00000003 s[40:41]=0xc00000003 s[44:45]=0xc00000003
; given:   s[48:49]=0xc00000003 s[52:53]=0xc00000003 s[56:57]=0xc00000003,-6
s_atomic_add_x2 s[8:9], s[0:1], 0 glc
; expect:  s[8:9]=-6 mem64[0]=0xbfffffffd
s_atomic_sub_x2 s[12:13], s[0:1], 8 glc
; expect:  s[12:13]=-6 mem64[8]=0xfffffff3fffffff7
s_atomic_inc_x2 s[16:17], s[0:1], 16 glc
; expect:  s[16:17]=-6 mem64[16]=0
s_atomic_dec_x2 s[20:21], s[0:1], 24 glc
; expect:  s[20:21]=-6 mem64[24]=0xc00000003
s_atomic_smin_x2 s[24:25], s[0:1], 32 glc
; expect:  s[24:25]=-6 mem64[32]=-6
s_atomic_smax_x2 s[28:29], s[0:1], 40 glc
; expect:  s[28:29]=-6 mem64[40]=0xc00000003
s_atomic_umin_x2 s[32:33], s[0:1], 48 glc
; expect:  s[32:33]=-6 mem64[48]=0xc00000003
s_atomic_umax_x2 s[36:37], s[0:1], 56 glc
; expect:  s[36:37]=-6 mem64[56]=-6
s_atomic_and_x2 s[40:41], s[0:1], 64 glc
; expect:  s[40:41]=-6 mem64[64]=0xc00000002
s_atomic_or_x2 s[44:45], s[0:1], 72 glc
; expect:  s[44:45]=-6 mem64[72]=-5
s_atomic_xor_x2 s[48:49], s[0:1], 80 glc
; expect:  s[48:49]=-6 mem64[80]=0xfffffff3fffffff9
s_atomic_swap_x2 s[52:53], s[0:1], 88 glc
; expect:  s[52:53]=-6 mem64[88]=0xc00000003
s_atomic_cmpswap_x2 s[56:59], s[0:1], 96 glc
; expect:  s[56:57]=-6 mem64[96]=0xc00000003

; case:    32-bit s_buffer_atomic operations return the old value
; targets: gfx1010
; source:  derived from the vector instruction of the same name; LLVM has these for RDNA1, though its manual omits them
; given:   s[0:1]=mem s2=8192,0x31016fac mem[0..51]=-6
; given:   s8=0xf s12=0xf s16=0xf s20=0xf s24=0xf s28=0xf s32=0xf s36=0xf s40=0xf s44=0xf s48=0xf s52=0xf s56=0xf,-6
s_buffer_atomic_add s8, s[0:3], 0 glc
; expect:  s8=-6 mem[0]=9
s_buffer_atomic_sub s12, s[0:3], 4 glc
; expect:  s12=-6 mem[4]=0xffffffeb
s_buffer_atomic_inc s16, s[0:3], 8 glc
; expect:  s16=-6 mem[8]=0
s_buffer_atomic_dec s20, s[0:3], 12 glc
; expect:  s20=-6 mem[12]=0xf
s_buffer_atomic_smin s24, s[0:3], 16 glc
; expect:  s24=-6 mem[16]=-6
s_buffer_atomic_smax s28, s[0:3], 20 glc
; expect:  s28=-6 mem[20]=0xf
s_buffer_atomic_umin s32, s[0:3], 24 glc
; expect:  s32=-6 mem[24]=0xf
s_buffer_atomic_umax s36, s[0:3], 28 glc
; expect:  s36=-6 mem[28]=-6
s_buffer_atomic_and s40, s[0:3], 32 glc
; expect:  s40=-6 mem[32]=0xa
s_buffer_atomic_or s44, s[0:3], 36 glc
; expect:  s44=-6 mem[36]=-1
s_buffer_atomic_xor s48, s[0:3], 40 glc
; expect:  s48=-6 mem[40]=0xfffffff5
s_buffer_atomic_swap s52, s[0:3], 44 glc
; expect:  s52=-6 mem[44]=0xf
s_buffer_atomic_cmpswap s[56:57], s[0:3], 48 glc
; expect:  s56=-6 mem[48]=0xf

; case:    64-bit s_buffer_atomic operations return the old value
; targets: gfx1010
; source:  derived from the vector instruction of the same name; LLVM has these for RDNA1, though its manual omits them
; given:   s[0:1]=mem s2=8192,0x31016fac mem64[0..103]=-6
; given:   s[8:9]=0xc00000003 s[12:13]=0xc00000003 s[16:17]=0xc00000003 s[20:21]=0xc00000003 s[24:25]=0xc00000003
; given:   s[28:29]=0xc00000003 s[32:33]=0xc00000003 s[36:37]=0xc00000003 s[40:41]=0xc00000003 s[44:45]=0xc00000003
; given:   s[48:49]=0xc00000003 s[52:53]=0xc00000003 s[56:57]=0xc00000003,-6
s_buffer_atomic_add_x2 s[8:9], s[0:3], 0 glc
; expect:  s[8:9]=-6 mem64[0]=0xbfffffffd
s_buffer_atomic_sub_x2 s[12:13], s[0:3], 8 glc
; expect:  s[12:13]=-6 mem64[8]=0xfffffff3fffffff7
s_buffer_atomic_inc_x2 s[16:17], s[0:3], 16 glc
; expect:  s[16:17]=-6 mem64[16]=0
s_buffer_atomic_dec_x2 s[20:21], s[0:3], 24 glc
; expect:  s[20:21]=-6 mem64[24]=0xc00000003
s_buffer_atomic_smin_x2 s[24:25], s[0:3], 32 glc
; expect:  s[24:25]=-6 mem64[32]=-6
s_buffer_atomic_smax_x2 s[28:29], s[0:3], 40 glc
; expect:  s[28:29]=-6 mem64[40]=0xc00000003
s_buffer_atomic_umin_x2 s[32:33], s[0:3], 48 glc
; expect:  s[32:33]=-6 mem64[48]=0xc00000003
s_buffer_atomic_umax_x2 s[36:37], s[0:3], 56 glc
; expect:  s[36:37]=-6 mem64[56]=-6
s_buffer_atomic_and_x2 s[40:41], s[0:3], 64 glc
; expect:  s[40:41]=-6 mem64[64]=0xc00000002
s_buffer_atomic_or_x2 s[44:45], s[0:3], 72 glc
; expect:  s[44:45]=-6 mem64[72]=-5
s_buffer_atomic_xor_x2 s[48:49], s[0:3], 80 glc
; expect:  s[48:49]=-6 mem64[80]=0xfffffff3fffffff9
s_buffer_atomic_swap_x2 s[52:53], s[0:3], 88 glc
; expect:  s[52:53]=-6 mem64[88]=0xc00000003
s_buffer_atomic_cmpswap_x2 s[56:59], s[0:3], 96 glc
; expect:  s[56:57]=-6 mem64[96]=0xc00000003

; case:    a scalar atomic returns nothing unless asked to
; targets: gfx1010
; source:  derived from the vector instruction of the same name; LLVM has these for RDNA1, though its manual omits them
; given:   s[0:1]=mem s2=5 mem[0]=1
s_atomic_add s2, s[0:1], 0
; expect:  mem[0]=6

; case:    each term of a scalar address drops its own low bits
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1250
; source:  RDNA4 manual 8.1.1; Mesa's ACO observes the same of earlier chips
; given:   s[0:1]=mem+3 s2=7 s[4:5]=mem s6=64 s7=0 mem[0..127]=i
s_load_dword s10, s[0:1], s2 offset:11
s_load_dword s11, s[0:1], 1
s_buffer_load_dword s12, s[4:7], s2 offset:11
; expect:  s10=3 s11=0 s12=3

; case:    gfx12 rounds a scalar buffer's size down
; targets: gfx1200
; source:  RDNA4 manual 8.1.2
; given:   s[4:5]=mem s6=7 s7=0 mem[0]=1,2
s_buffer_load_b64 s[10:11], s[4:7], 0
; expect:  s10=1,0
