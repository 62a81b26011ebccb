; Scratch memory, which a case can see only by loading it back. Each lane has 256 bytes.

; case:    scratch loads of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   v0=0,36,8,20
; given:   v1=0 v40=0x9e3779b1 v41=0x3c6ef362 v42=0xdaa66d13 v43=0x78dde6c4 v44=0x17156075 v45=0xb54cda26 v46=0x538453d7
; given:   v47=0xf1bbcd88 v48=0x8ff34739 v49=0x2e2ac0ea v50=0xcc623a9b v51=0x6a99b44c v52=0x8d12dfd v53=0xa708a7ae
; given:   v54=0x4540215f v55=0xe3779b10
scratch_store_dwordx4 v1, v[40:43], off offset:0
scratch_store_dwordx4 v1, v[44:47], off offset:16
scratch_store_dwordx4 v1, v[48:51], off offset:32
scratch_store_dwordx4 v1, v[52:55], off offset:48
scratch_load_ubyte v10, v0, off offset:6
; expect:  v10=0x6e,0x62,0xdd,0x84
scratch_load_sbyte v11, v0, off offset:6
; expect:  v11=0x6e,0x62,0xffffffdd,0xffffff84
scratch_load_ushort v12, v0, off offset:6
; expect:  v12=0x3c6e,0xcc62,0x78dd,0x5384
scratch_load_sshort v13, v0, off offset:6
; expect:  v13=0x3c6e,0xffffcc62,0x78dd,0x5384
scratch_load_dword v14, v0, off offset:4
; expect:  v14=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7
scratch_load_dwordx2 v[15:16], v0, off offset:4
; expect:  v15=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v16=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
scratch_load_dwordx3 v[17:19], v0, off offset:4
; expect:  v17=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v18=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v19=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739
scratch_load_dwordx4 v[20:23], v0, off offset:4
; expect:  v20=0x3c6ef362,0xcc623a9b,0x78dde6c4,0x538453d7 v21=0xdaa66d13,0x6a99b44c,0x17156075,0xf1bbcd88
; expect:  v22=0x78dde6c4,0x8d12dfd,0xb54cda26,0x8ff34739 v23=0x17156075,0xa708a7ae,0x538453d7,0x2e2ac0ea
scratch_load_ubyte_d16 v24, v0, off offset:6
; expect:  v24=0xcdcd006e,0xcdcd0062,0xcdcd00dd,0xcdcd0084
scratch_load_sbyte_d16 v25, v0, off offset:6
; expect:  v25=0xcdcd006e,0xcdcd0062,0xcdcdffdd,0xcdcdff84
scratch_load_short_d16 v26, v0, off offset:6
; expect:  v26=0xcdcd3c6e,0xcdcdcc62,0xcdcd78dd,0xcdcd5384
scratch_load_ubyte_d16_hi v27, v0, off offset:6
; expect:  v27=0x6ecdcd,0x62cdcd,0xddcdcd,0x84cdcd
scratch_load_sbyte_d16_hi v28, v0, off offset:6
; expect:  v28=0x6ecdcd,0x62cdcd,0xffddcdcd,0xff84cdcd
scratch_load_short_d16_hi v29, v0, off offset:6
; expect:  v29=0x3c6ecdcd,0xcc62cdcd,0x78ddcdcd,0x5384cdcd

; case:    scratch stores of every width
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  derived from the RDNA4 manual chapter 16
; given:   v0=0
; given:   v4=0x84838281 v5=0x88878685 v6=0x8c8b8a89 v7=0x908f8e8d
scratch_store_dword v0, v9, off offset:0
scratch_store_byte v0, v4, off offset:2
scratch_load_dword v40, v0, off offset:0
; expect:  v40=0xcd81cdcd
scratch_store_dword v0, v9, off offset:16
scratch_store_short v0, v4, off offset:18
scratch_load_dword v44, v0, off offset:16
; expect:  v44=0x8281cdcd
scratch_store_dword v0, v4, off offset:32
scratch_load_dword v48, v0, off offset:32
; expect:  v48=0x84838281
scratch_store_dwordx2 v0, v[4:5], off offset:48
scratch_load_dwordx2 v[52:53], v0, off offset:48
; expect:  v52=0x84838281 v53=0x88878685
scratch_store_dwordx3 v0, v[4:6], off offset:64
scratch_load_dwordx3 v[56:58], v0, off offset:64
; expect:  v56=0x84838281 v57=0x88878685 v58=0x8c8b8a89
scratch_store_dwordx4 v0, v[4:7], off offset:80
scratch_load_dwordx4 v[60:63], v0, off offset:80
; expect:  v60=0x84838281 v61=0x88878685 v62=0x8c8b8a89 v63=0x908f8e8d
scratch_store_dword v0, v9, off offset:96
scratch_store_byte_d16_hi v0, v4, off offset:98
scratch_load_dword v64, v0, off offset:96
; expect:  v64=0xcd83cdcd
scratch_store_dword v0, v9, off offset:112
scratch_store_short_d16_hi v0, v4, off offset:114
scratch_load_dword v68, v0, off offset:112
; expect:  v68=0x8483cdcd

; case:    each lane has its own scratch, at a scalar or a vector offset
; targets: gfx1010 gfx1030 gfx1100 gfx1200 gfx1200/64
; source:  RDNA2 manual 9.5
; given:   s0=16 v0=20 v1=100+lane v2=200+lane v3=16+lane%2*4
scratch_store_dwordx2 off, v[1:2], s0
scratch_load_dword v10, v0, off offset:-4
; expect:  v10=100+lane
scratch_load_dword v11, v3, off
; expect:  v11=100+lane+lane%2*100
scratch_load_dword v12, off, s0 offset:2
; expect:  v12=200+lane<<16

; case:    scratch addressed by both offsets, or by neither
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 11.1.3
; given:   s0=16 v0=8 v1=100+lane
scratch_store_dword v0, v1, s0 offset:4
scratch_load_dword v10, off, off offset:28
; expect:  v10=100+lane

; case:    block transfers to scratch
; targets: gfx1200
; source:  RDNA4 manual 11.5
; given:   m0=5 v0=8 v10=lane v12=100+lane
scratch_store_block v0, v[10:41], off
scratch_load_dword v1, v0, off offset:8
; expect:  v1=100+lane
scratch_load_block v[50:81], v0, off
; expect:  v50=lane v52=100+lane

; case:    scratch ends at one lane's size
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault at the private address
; given:   v0=244+4*lane
scratch_load_dword v1, v0, off
; expect:  fault=load fault.pc=0 fault.lane=3 fault.address=2<<48|256 fault.size=4

; case:    the private aperture ends at one lane's size, not the wave's
; targets: gfx1030 gfx1100 gfx1200
; source:  the manuals leave this open, and wavelift chooses: a fault at the private address
; given:   v[0:1]=(2<<48)+244+4*lane
flat_store_dword v[0:1], v2
; expect:  fault=store fault.pc=0 fault.lane=3 fault.address=2<<48|256 fault.size=4

; case:    a flat atomic reaches scratch with 4 bytes
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 11.1.1
; given:   v[0:1]=(2<<48)+8 v2=lane
flat_atomic_add_u32 v[0:1], v2
flat_load_b32 v10, v[0:1]
; expect:  v10=lane

; case:    a flat atomic does not reach scratch with 8 bytes
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 11.1.1
; given:   v[0:1]=(2<<48)+8
flat_atomic_add_u64 v[0:1], v[2:3]
; expect:  fault=store fault.pc=0 fault.lane=0 fault.address=2<<48|8 fault.size=8
