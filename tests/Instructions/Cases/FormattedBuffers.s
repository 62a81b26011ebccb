; Formatted and typed buffer accesses. Formats below 30 have the same numbers in every generation.

; case:    loads take the format and the channel selects from the descriptor
; targets: gfx1013 gfx1030/64 gfx1100 gfx1200
; source:  RDNA3 manual 9.2 and 9.3: two UNORM bytes, 1.0 and 0.2, selected as G, R, 1, 0
; given:   s0=mem&0xffffffff,mem>>32,4096,0x3000e065,0 exec=1 mem[0]=0x33ff
buffer_load_format_x v10, off, s[0:3], s4
buffer_load_format_xy v[14:15], off, s[0:3], s4
buffer_load_format_xyz v[18:20], off, s[0:3], s4
buffer_load_format_xyzw v[22:25], off, s[0:3], s4
buffer_load_format_d16_x v30, off, s[0:3], s4
buffer_load_format_d16_xy v32, off, s[0:3], s4
buffer_load_format_d16_xyz v[34:35], off, s[0:3], s4
buffer_load_format_d16_xyzw v[36:37], off, s[0:3], s4
buffer_load_format_d16_hi_x v38, off, s[0:3], s4
; expect:  v10[0]=0.2 v14[0]=0.2 v15[0]=1.0 v18[0]=0.2 v19[0]=1.0 v20[0]=1.0 v22[0]=0.2 v23[0]=1.0 v24[0]=1.0 v25[0]=0
; expect:  v30[0]=0xcdcd3266 v32[0]=0x3c003266 v34[0]=0x3c003266 v35[0]=0xcdcd3c00 v36[0]=0x3c003266 v37[0]=0x3c00
; expect:  v38[0]=0x3266cdcd

; case:    typed loads take the format from the instruction, and ignore the selects
; targets: gfx1013 gfx1030/64 gfx1100 gfx1200
; source:  RDNA3 manual 9.3
; given:   s0=mem&0xffffffff,mem>>32,4096,0x3000e000,0 exec=1 mem[0]=0x0403fe01
tbuffer_load_format_x v10, off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_xy v[14:15], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_xyz v[18:20], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_xyzw v[22:25], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_d16_x v30, off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_d16_xy v32, off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_d16_xyz v[34:35], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_load_format_d16_xyzw v[36:37], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
; expect:  v10[0]=1 v14[0]=1 v15[0]=-2 v18[0]=1 v19[0]=-2 v20[0]=3 v22[0]=1 v23[0]=-2 v24[0]=3 v25[0]=4
; expect:  v30[0]=0xcdcd0001 v32[0]=0xfffe0001 v34[0]=0xfffe0001 v35[0]=0xcdcd0003 v36[0]=0xfffe0001 v37[0]=0x40003

; case:    stores write one element, and ignore channels that its format lacks
; targets: gfx1013 gfx1030/64 gfx1100 gfx1200
; source:  RDNA3 manual 9.3.2: one UNORM byte
; given:   s0=mem&0xffffffff,mem>>32,4096,0x30001fac,0 exec=1 v0=0.2 v1=1.0 v2=1.0 v3=1.0 v4=0x3c000000 v5=0x3c003c00
buffer_store_format_x v0, off, s[0:3], s4 offset:0
buffer_store_format_xy v[0:1], off, s[0:3], s4 offset:4
buffer_store_format_xyz v[0:2], off, s[0:3], s4 offset:8
buffer_store_format_xyzw v[0:3], off, s[0:3], s4 offset:12
buffer_store_format_d16_x v4, off, s[0:3], s4 offset:16
buffer_store_format_d16_xy v4, off, s[0:3], s4 offset:20
buffer_store_format_d16_xyz v[4:5], off, s[0:3], s4 offset:24
buffer_store_format_d16_xyzw v[4:5], off, s[0:3], s4 offset:28
buffer_store_format_d16_hi_x v4, off, s[0:3], s4 offset:32
; expect:  mem[0..15]=0xcdcdcd33 mem[16..31]=0xcdcdcd00 mem[32]=0xcdcdcdff

; case:    typed stores
; targets: gfx1013 gfx1030/64 gfx1100 gfx1200
; source:  RDNA3 manual 9.3
; given:   s0=mem&0xffffffff,mem>>32,4096,0x30001fac,0 exec=1 v0=1 v1=2 v2=3 v3=4 v4=0x60005 v5=0x80007
tbuffer_store_format_x v0, off, s[0:3], s4 format:[BUF_FMT_8_UINT] offset:0
tbuffer_store_format_xy v[0:1], off, s[0:3], s4 format:[BUF_FMT_8_8_UINT] offset:4
tbuffer_store_format_xyz v[0:2], off, s[0:3], s4 format:[BUF_FMT_8_8_UINT] offset:8
tbuffer_store_format_xyzw v[0:3], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_UINT] offset:12
tbuffer_store_format_d16_x v4, off, s[0:3], s4 format:[BUF_FMT_8_UINT] offset:16
tbuffer_store_format_d16_xy v4, off, s[0:3], s4 format:[BUF_FMT_8_8_UINT] offset:20
tbuffer_store_format_d16_xyz v[4:5], off, s[0:3], s4 format:[BUF_FMT_8_8_UINT] offset:24
tbuffer_store_format_d16_xyzw v[4:5], off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_UINT] offset:28
; expect:  mem[0]=0xcdcdcd01,0xcdcd0201,0xcdcd0201,0x04030201,0xcdcdcd05,0xcdcd0605,0xcdcd0605,0x08070605

; case:    an element is in range as a whole or not at all, a selected one stays one, and the status is zero
; targets: gfx1013 gfx1100 gfx1200/64
; source:  RDNA3 manual 9.4.1: two 16-bit integers in a buffer of 7 bytes
; given:   s0=mem&0xffffffff,mem>>32,7,0x3001b00c,0 exec=3 v0=lane*4 mem[0]=0x20003,0x40005
buffer_load_format_xy v[1:3], v0, s[0:3], s4 offen tfe
; expect:  v1[0]=3,0 v2[0]=1,1 v3[0]=0,0

; case:    swizzled records, with an index stride of 8 on gfx10
; targets: gfx1013 gfx1030
; source:  RDNA3 manual 9.4.2: the second dword of records 1 and 9 is at 32 + 4 and 64 + 32 + 4; record 10 is out of range
; given:   s0=mem&0xffffffff,mem>>32|0x80080000,10,0x14fac,0 exec=7 v0=1,9,10 mem[0..255]=4*i
buffer_load_format_x v1, v0, s[0:3], s4 idxen offset:4
; expect:  v1[0]=36,100,0

; case:    swizzled records, with an index stride of 8
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 9.4.2: the second dword of records 1 and 9 is at 32 + 4 and 64 + 32 + 4; record 10 is out of range
; given:   s0=mem&0xffffffff,mem>>32|0x40080000,10,0x14fac,0 exec=7 v0=1,9,10 mem[0..255]=4*i
buffer_load_format_x v1, v0, s[0:3], s4 idxen offset:4
; expect:  v1[0]=36,100,0

; case:    a buffer whose format is invalid is unbound, for typed accesses too
; targets: gfx1013 gfx1030/64 gfx1100 gfx1200
; source:  RDNA3 manual 9.3
; given:   s0=mem&0xffffffff,mem>>32,4096,0x30000fac,0 exec=1
tbuffer_load_format_x v1, off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
tbuffer_store_format_x v1, off, s[0:3], s4 format:[BUF_FMT_8_8_8_8_SINT]
; expect:  v1[0]=0

; case:    a formatted load can go to the LDS
; targets: gfx1013 gfx1030
; source:  RDNA2 manual 8.1.9
; given:   s0=mem&0xffffffff,mem>>32,4096,0x30001fac,0 exec=3 m0=16 v0=lane mem[0]=0x33ff
buffer_load_format_x v0, s[0:3], s4 offen lds
; expect:  lds[16]=1.0,0.2
