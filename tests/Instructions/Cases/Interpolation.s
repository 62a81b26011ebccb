; Attribute interpolation, direct reads of the LDS, exports and messages to the pipeline.
; A parameter record is P0, P10 and P20 with four channels each, so P10 is 16 bytes after P0.

; case:    two steps give P0 + I * P10 + J * P20, with each quad's own primitive
; targets: gfx1010 gfx1013 gfx1030
; source:  RDNA2 manual 10.4.2, RDNA3 manual 12.2.1: quad 2 starts a second primitive, so attribute 1 is at 128 + 96
; given:   m0=0x20080 v0=0.5 v1=0.25 exec=0x7fffffff
; given:   lds[228]=1.0 lds[244]=2.0 lds[260]=4.0 lds[276]=10.0 lds[292]=20.0 lds[308]=40.0
v_interp_p1_f32 v2, v0, attr1.y
v_interp_p1_f32 v3, v0, attr1.y
v_interp_p2_f32 v3, v1, attr1.y
; expect:  v2[0..7]=2.0 v2[8..30]=20.0 v3[0..7]=3.0 v3[8..30]=30.0

; case:    a wave32 ignores the new-primitive bits of quads that it lacks
; targets: gfx1013
; source:  derived: with one primitive, attribute 1 is at byte 48
; given:   m0=0x7f800000 lds[48]=7
v_interp_mov_f32 v2, p0, attr1.x
; expect:  v2=7

; case:    a wave64 has sixteen quads
; targets: gfx1013/64
; source:  RDNA2 manual 10.4.2: bit 30 is the last quad's; with two primitives, attribute 1 is at byte 96
; given:   m0=0x40000000 lds[96]=7 lds[144]=8
v_interp_mov_f32 v2, p0, attr1.x
; expect:  v2[0..59]=7 v2[60..63]=8

; case:    v_interp_mov picks a term and keeps its bits; parameters outside the LDS read zero
; targets: gfx1013 gfx1030/64
; source:  RDNA2 manual 10.4.2 and 3.6.1
; setup:   lds=1024
; given:   mode=0x3c0 m0=0x380 lds[908]=1 lds[924]=0x7f800001 lds[940]=3
v_interp_mov_f32 v1, p0, attr0.w
v_interp_mov_f32 v2, p10, attr0.w
v_interp_mov_f32 v3, p20, attr0.w
v_interp_mov_f32 v4, p0, attr3.x
; expect:  v1=1 v2=0x7f800001 v3=3 v4=0

; case:    interpolation rounds once, and takes modifiers
; targets: gfx1013 gfx1030
; source:  derived: (1 + 2^-12)^2 - (1 + 2^-11) = 2^-24; then 1 - 2 * 0.25 = 0.5, halved; and 1 + 2 * 0.25, clamped
; given:   mode=0x100 v0=0x3f800800 v1=0.25 lds[0]=0xbf801000,1.0 lds[16]=0x3f800800,2.0
v_interp_p1_f32 v2, v0, attr0.x
v_interp_p1_f32_e64 v3, -v1, attr0.y div:2
v_interp_p1_f32_e64 v4, v1, attr0.y clamp
; expect:  v2=0x33800000 v3=0.25 v4=1.0

; case:    half-precision parameters come in pairs
; targets: gfx1010 gfx1013 gfx1030/64
; source:  RDNA2 manual 12.12: the low halves are 1, 2 and 4, the high ones 8, 16 and 32; 24 is 0x4e00
; given:   v0=0.5 v1=0.25 v9=0x42004500 lds[0]=0x48003c00 lds[16]=0x4c004000 lds[32]=0x50004400
v_interp_p1ll_f16 v2, v0, attr0.x
v_interp_p1ll_f16 v3, v0, attr0.x high
v_interp_p1lv_f16 v4, v0, attr0.x, v9
v_interp_p1lv_f16 v5, v0, attr0.x, -v9 high
v_interp_p2_f16 v6, v1, attr0.x, v3 high
; expect:  v2=2.0 v3=16.0 v4=6.0 v5=5.0 v6=0xcdcd4e00

; case:    LDS_DIRECT as a source broadcasts a value of M0's type
; targets: gfx1010 gfx1030/64
; source:  RDNA2 manual 10.4.1
; given:   lds[8]=0x8281 v0=lane m0=0x20008
v_add_nc_u32 v1, lds_direct, v0
s_mov_b32 m0, 0x50008
v_mov_b32 v2, lds_direct
s_mov_b32 m0, 8
v_mov_b32 v3, lds_direct
; expect:  v1=0x8281+lane v2=0xffff8281 v3=0x81 m0=8

; case:    a reserved type for LDS_DIRECT is refused
; targets: gfx1013
; source:  RDNA2 manual 10.4.1
; given:   m0=0x30000 exec=0
v_mov_b32 v1, lds_direct
; expect:  fault=bad-instruction

; case:    a parameter load fills whole quads with P0, P10, P20 and zero
; targets: gfx1100 gfx1150 gfx1100/64
; source:  RDNA3 manual 12.2.1 and 16.14
; given:   m0=0x20080 exec=0x208 lds[228]=1 lds[244]=2 lds[260]=3 lds[276]=4 lds[292]=5 lds[308]=6
lds_param_load v1, attr1.y
; expect:  v1[0]=1,2,3,0 v1[8]=4,5,6,0

; case:    a direct load fills whole quads
; targets: gfx1100
; source:  RDNA3 manual 12.4
; given:   m0=0x40008 exec=0x20 lds[8]=0x8281
lds_direct_load v1
; expect:  v1[4..7]=0xffffff81

; case:    RDNA4's parameter and direct loads
; targets: gfx1200 gfx1200/64
; source:  RDNA4 manual 16.14
; given:   m0=0x10000 exec=0x41 lds[0]=0x10002 lds[16]=2 lds[32]=3 lds[48]=4 lds[64]=5 lds[80]=6
ds_param_load v1, attr0.x
ds_direct_load v2
; expect:  v1[0]=0x10002,2,3,0,4,5,6,0 v2[0..7]=2

; case:    interpolation reads its quad's parameters from lanes that are inactive
; targets: gfx1100 gfx1150 gfx1200 gfx1200/64
; source:  RDNA3 manual 16.13: 1 + 0.5 * 2 + 0.25 * 4, and ten times that in the second quad
; given:   exec=0x88 v0=0.5 v1=0.25 v2=1.0,2.0,4.0,0.0,10.0,20.0,40.0,0.0
v_interp_p10_f32 v3, v2, v0, v2
v_interp_p2_f32 v4, v2, v1, v3
v_interp_p2_f32 v5, -v2, v1, v3 clamp
; expect:  v3[3]=2.0 v3[7]=20.0 v4[3]=3.0 v4[7]=30.0 v5[3]=1.0 v5[7]=1.0

; case:    half-precision interpolation, to nearest and toward zero
; targets: gfx1100 gfx1200
; source:  RDNA3 manual 16.13: with P0 = P10 = P20 = 1, an I of 0.75 ULP in f32 and a J of 0.75 ULP in f16
; given:   v0=0x33c00000 v1=0x3a400000 v2=0x3c000000 v9=1.0
v_interp_p10_f16_f32 v3, v2.h, v0, v2.h
v_interp_p10_rtz_f16_f32 v4, v2.h, v0, v2.h
v_interp_p2_f16_f32 v5.l, v2.h, v1, v9
v_interp_p2_rtz_f16_f32 v6.h, v2.h, v1, v9
; expect:  v3=0x3f800001 v4=1.0 v5=0xcdcd3c01 v6=0x3c00cdcd

; case:    exports carry their enabled channels in the active lanes, in order
; targets: gfx1010 gfx1013 gfx1030/64
; source:  RDNA2 manual 11.1. An output's head is its target, channels, flags, M0 and EXEC
; given:   exec=0xff0 v0=lane v1=lane*2 m0=5
exp param3 v0, off, v1, off
exp mrt1 v1, v1, v0, v0 done compr vm
s_mov_b64 exec, 0
exp null off, off, off, off vm
; expect:  out0=35,5,0,0,0xff0 out0.x[4..11]=lane out0.z[4..11]=lane*2
; expect:  out1=1,3,14,0,0xff0 out1.x[4..11]=lane*2 out1.y[4..11]=lane out2=9,0,8 exec=0

; case:    from RDNA3 on, each export carries the valid mask, and a mesh shader's has a row
; targets: gfx1100/64 gfx1200/64
; source:  RDNA3 manual 14
; given:   exec=0x100000001 v0=lane+1 m0=5
exp pos0 off, off, off, v0 done row_en
; expect:  out0=12,8,26,5,1,1 out0.w[0]=1 out0.w[32]=33

; case:    a message to the pipeline keeps its place among the exports
; targets: gfx1013 gfx1030
; source:  RDNA2 manual 12.5.1: emit is operation 2 of message 2, and the stream is in bits 9:8
; given:   exec=1 m0=0x1003 v0=7
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
exp prim v0, off, off, off done
s_sendmsg sendmsg(MSG_GS, GS_OP_EMIT, 1)
; expect:  out0=9,0,1,0x1003,1 out1=20,1,2,0,1 out1.x[0]=7 out2=0x122,0,1,0x1003,1

; case:    RDNA3's messages to the pipeline
; targets: gfx1100 gfx1200
; source:  RDNA4 manual 5.4
; given:   exec=3 m0=1
s_sendmsg sendmsg(MSG_HS_TESSFACTOR)
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
; expect:  out0=2,0,1,1,3 out1=9,0,1,1,3
