; LDS and GDS, other than their atomics.

; case:    LDS loads of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 16.15
; given:   v0=0,36,8,20
; given:   lds[0..63]=(i+1)*0x9e3779b1&0xffffffff
ds_read_u8 v10, v0 offset:6
; expect:  v10=0x6e,0x62,0xdd,0x84
ds_read_i8 v11, v0 offset:6
; expect:  v11=0x6e,0x62,0xffffffdd,0xffffff84
ds_read_u16 v12, v0 offset:6
; expect:  v12=0x3c6e,0xcc62,0x78dd,0x5384
ds_read_i16 v13, v0 offset:6
; expect:  v13=0x3c6e,0xffffcc62,0x78dd,0x5384
ds_read_b32 v14, v0 offset:4
; expect:  v14=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7
ds_read_b64 v[15:16], v0 offset:4
; expect:  v15=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v16=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
ds_read_b96 v[17:19], v0 offset:4
; expect:  v17=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v18=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v19=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739
ds_read_b128 v[20:23], v0 offset:4
; expect:  v20=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v21=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v22=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739 v23=0x17156075,0xa708a7ae,0x538453d7,0x2e2ac0ea
ds_read_u8_d16 v24, v0 offset:6
; expect:  v24=0xcdcd006e,0xcdcd0062,0xcdcd00dd,0xcdcd0084
ds_read_i8_d16 v25, v0 offset:6
; expect:  v25=0xcdcd006e,0xcdcd0062,0xcdcdffdd,0xcdcdff84
ds_read_u16_d16 v26, v0 offset:6
; expect:  v26=0xcdcd3c6e,0xcdcdcc62,0xcdcd78dd,0xcdcd5384
ds_read_u8_d16_hi v27, v0 offset:6
; expect:  v27=0x6ecdcd,0x62cdcd,0xddcdcd,0x84cdcd
ds_read_i8_d16_hi v28, v0 offset:6
; expect:  v28=0x6ecdcd,0x62cdcd,0xffddcdcd,0xff84cdcd
ds_read_u16_d16_hi v29, v0 offset:6
; expect:  v29=0x3c6ecdcd,0xcc62cdcd,0x78ddcdcd,0x5384cdcd

; case:    LDS stores of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual 16.15
; given:   v0=0,999,16 exec=5
; given:   v4=0x84838281+lane%4*0x10101010 v5=0x88878685+lane%4*0x10101010 v6=0x8c8b8a89+lane%4*0x10101010
; given:   v7=0x908f8e8d+lane%4*0x10101010
ds_write_b8 v0, v4 offset:2
; expect:  lds[0]=0xcd81cdcd lds[16]=0xcda1cdcd
ds_write_b16 v0, v4 offset:34
; expect:  lds[32]=0x8281cdcd lds[48]=0xa2a1cdcd
ds_write_b32 v0, v4 offset:64
; expect:  lds[64]=0x84838281 lds[80]=0xa4a3a2a1
ds_write_b64 v0, v[4:5] offset:96
; expect:  lds[96]=0x84838281,0x88878685 lds[112]=0xa4a3a2a1,0xa8a7a6a5
ds_write_b96 v0, v[4:6] offset:128
; expect:  lds[128]=0x84838281,0x88878685,0x8c8b8a89 lds[144]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9
ds_write_b128 v0, v[4:7] offset:160
; expect:  lds[160]=0x84838281,0x88878685,0x8c8b8a89,0x908f8e8d lds[176]=0xa4a3a2a1,0xa8a7a6a5,0xacabaaa9,0xb0afaead
ds_write_b8_d16_hi v0, v4 offset:194
; expect:  lds[192]=0xcd83cdcd lds[208]=0xcda3cdcd
ds_write_b16_d16_hi v0, v4 offset:226
; expect:  lds[224]=0x8483cdcd lds[240]=0xa4a3cdcd

; case:    two-address loads scale their offsets by the element, or by 64 of them
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA4 manual 16.15
; given:   lds[0..4095]=i v0=8*lane
ds_read2_b32 v[10:11], v0 offset0:3 offset1:1
; expect:  v10=2*lane+3 v11=2*lane+1
ds_read2st64_b32 v[12:13], v0 offset0:1 offset1:3
; expect:  v12=2*lane+64 v13=2*lane+192
ds_read2_b64 v[14:17], v0 offset0:1 offset1:255
; expect:  v14=2*lane+2 v15=2*lane+3 v16=2*lane+510 v17=2*lane+511
ds_read2st64_b64 v[18:21], v0 offset0:2 offset1:1
; expect:  v18=2*lane+256 v19=2*lane+257 v20=2*lane+128 v21=2*lane+129
ds_read2_b32 v[0:1], v0 offset1:1
; expect:  v0=2*lane v1=2*lane+1

; case:    two-address stores
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.15
; given:   exec=1 v0=16 v2=1 v3=2 v4=3 v5=4
ds_write2_b32 v0, v2, v4 offset0:3 offset1:1
; expect:  lds[28]=1 lds[20]=3
ds_write2st64_b32 v0, v2, v4 offset0:1 offset1:3
; expect:  lds[272]=1 lds[784]=3
ds_write2_b64 v0, v[2:3], v[4:5] offset0:4 offset1:255
; expect:  lds[48]=1,2 lds[2056]=3,4
ds_write2st64_b64 v0, v[2:3], v[4:5] offset0:2 offset1:1
; expect:  lds[1040]=1,2 lds[528]=3,4

; case:    addressing by lane number
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA4 manual 16.15
; given:   m0=0x100 lds[0x110..0x20f]=i v1=50+lane exec=0xffffffff
ds_read_addtid_b32 v10 offset:20
; expect:  v10[0..31]=lane+1
ds_write_addtid_b32 v1 offset:0x400
; expect:  lds[0x500..0x57f]=50+i

; case:    LDS accesses may be unaligned
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 3.3.4.1, in the unaligned mode
; given:   exec=1 v0=1 lds[0]=0x03020100,0x07060504,0x0b0a0908 v1=0x44332211
ds_read_b64 v[10:11], v0
; expect:  v10[0]=0x04030201 v11[0]=0x08070605
ds_write_b32 v0, v1 offset:17
; expect:  lds[16]=0x2211cdcd,0xcdcd4433

; case:    LDS addresses wrap at 32 bits, and out of range read 0 and drop stores
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 3.3.4.1; compilers fold offsets into negative bases
; given:   exec=15 v0=-8,65520,65524,0x80000000 lds[4]=5 lds[65532]=6 v1=7
ds_read_b32 v10, v0 offset:12
; expect:  v10[0]=5,6,0,0
ds_write_b32 v0, v1 offset:12
; expect:  lds[4]=7 lds[65532]=7

; case:    a load that is partly out of range reads all zeros
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 3.3.4.1
; given:   v0=65532
ds_read_b64 v[10:11], v0
; expect:  v[10:11]=0

; case:    on RDNA4, an access that is partly out of range is clipped byte by byte, at either end
; targets: gfx1200
; source:  RDNA4 manual 3.3.5.1
; given:   exec=3 v0=65534,-6 v1=0x44332211 v2=0x88776655 lds[0]=0 lds[65532]=0
ds_store_b64 v0, v[1:2]
; expect:  lds[0]=0x8877 lds[65532]=0x22110000
ds_load_b64 v[10:11], v0
; expect:  v10[0]=0x2211,0 v11[0]=0,0x88770000

; case:    of lanes that store to one address, the highest wins
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: ascending lane order
; given:   v0=lane/16*4 v1=lane
ds_write_b32 v0, v1
; expect:  lds[0]=15,31

; case:    LDS rows, columns and broadcasts
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.15
; given:   v0=4*lane v1=132*lane v2=lane v3=8 v4=124-4*lane
ds_write_b32 v0, v2
; expect:  lds[0..127]=i
ds_read_b32 v10, v3
; expect:  v10=2
ds_read_b32 v11, v4
; expect:  v11=31-lane
ds_write_b32 v1, v2 offset:1024
; expect:  lds[1024..5119]=i%33==0?i/33:0xcdcdcdcd
ds_read_b32 v12, v1 offset:1024
; expect:  v12=lane

; case:    append and consume count the active lanes once
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.15
; given:   exec=0x16 lds[8]=100,200
ds_append v10 offset:8
; expect:  v10[1]=100,100 v10[4]=100
ds_consume v11 offset:12
; expect:  v11[1]=200,200 v11[4]=200 lds[8]=103,197

; case:    before gfx12, M0 is the base of an append counter in LDS
; targets: gfx1030 gfx1100
; source:  RDNA3 manual 16.15
; given:   exec=1 m0=4 lds[8]=100,200
ds_append v10 offset:8
; expect:  v10[0]=200 lds[12]=201

; case:    from gfx12 on, only the offset counts
; targets: gfx1200 gfx1250
; source:  RDNA4 manual 16.15, though clang 22 still sets M0
; given:   exec=1 m0=4 lds[8]=100,200
ds_append v10 offset:8
; expect:  v10[0]=100 lds[8]=101

; case:    GDS is apart from LDS, and bounded by the base and size in M0
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 12.6
; given:   exec=1 m0=0x01000010 v0=4 v1=7
ds_write_b32 v0, v1 gds
ds_write_b32 v0, v1 offset:12 gds
ds_add_rtn_u32 v10, v0, v1 gds
; expect:  v10[0]=7
s_mov_b32 m0, 0x00fc0100
; expect:  m0=0x00fc0100
ds_read_b32 v11, v0 offset:4 gds
; expect:  v11[0]=14
ds_read_b32 v12, v0 offset:16 gds
; expect:  v12[0]=0

; case:    an ordered count adds once for the wave
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA1 manual 12.13
; given:   m0=0x01000000 v0=5
ds_ordered_count v10, v0 offset:4 gds
; expect:  v10=0
ds_ordered_count v11, v0 offset:772 gds
; expect:  v11=5

; case:    stream-out registers return their old value
; targets: gfx1100
; source:  RDNA3 manual 12.6.1
; given:   exec=1 v0=5 v1=2
ds_add_gs_reg_rtn v[10:11], v0 offset:32 gds
; expect:  v[10:11][0]=0
ds_sub_gs_reg_rtn v[12:13], v1 offset:32 gds
; expect:  v[12:13][0]=5
ds_sub_gs_reg_rtn v[14:15], v0 offset:32 gds
; expect:  v[14:15][0]=3
ds_add_gs_reg_rtn v[16:17], v0 offset:32 gds
; expect:  v[16:17][0]=-2

; case:    a wave passes a global semaphore as often as it was raised, and a barrier of one
; targets: gfx1010 gfx1030 gfx1100
; source:  RDNA3 manual 13.4.4
; given:   v0=1 v1=2 v2=0
ds_gws_init v0 offset:3 gds
ds_gws_sema_v offset:3 gds
ds_gws_sema_br v1 offset:3 gds
ds_gws_sema_p offset:3 gds
ds_gws_sema_p offset:3 gds
ds_gws_sema_p offset:3 gds
ds_gws_sema_p offset:3 gds
ds_gws_sema_release_all offset:3 gds
ds_gws_init v2 offset:4 gds
ds_gws_barrier v2 offset:4 gds
s_mov_b32 s10, 1
; expect:  s10=1

; case:    on gfx10, a two-address store with equal offsets stores only its first value
; targets: gfx1010 gfx1030
; source:  RDNA2 manual 10.4
; given:   exec=1 v0=0 v1=1 v2=2
ds_write2_b32 v0, v1, v2 offset0:3 offset1:3
; expect:  lds[12]=1
