; LDS atomics. Lanes 0 to 3 have a slot each; lane 4 shares the first, and takes its turn last.

; case:    32-bit integer atomics, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..271]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_add_u32 v0, v2 offset:0
; expect:  lds[0]=6,0xe,3,0x90000004
ds_sub_u32 v0, v2 offset:16
; expect:  lds[16]=8,0,-3,0x8ffffffc
ds_rsub_u32 v0, v2 offset:32
; expect:  lds[32]=0xc,0,3,0x70000004
ds_inc_u32 v0, v2 offset:48
; expect:  lds[48]=0,0,1,0
ds_dec_u32 v0, v2 offset:64
; expect:  lds[64]=2,6,3,4
ds_min_i32 v0, v2 offset:80
; expect:  lds[80]=-3,7,0,0x90000000
ds_max_i32 v0, v2 offset:96
; expect:  lds[96]=7,7,3,4
ds_min_u32 v0, v2 offset:112
; expect:  lds[112]=2,7,0,4
ds_max_u32 v0, v2 offset:128
; expect:  lds[128]=-3,7,3,0x90000000
ds_mskor_b32 v0, v2, v3 offset:160
; expect:  lds[160]=0x80000015,7,8,0x90000000
ds_and_b32 v0, v2 offset:224
; expect:  lds[224]=0,7,0,0
ds_or_b32 v0, v2 offset:240
; expect:  lds[240]=-1,7,3,0x90000004
ds_xor_b32 v0, v2 offset:256
; expect:  lds[256]=-8,0,3,0x90000004

; case:    32-bit integer atomics, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..271]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_cmpstore_b32 v0, v2, v3 offset:144
; expect:  lds[144]=7,7,0,4

; case:    32-bit integer atomics, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..271]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_cmpst_b32 v0, v3, v2 offset:176
; expect:  lds[176]=7,7,0,4

; case:    32-bit integer atomics, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..271]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_cond_sub_u32 v0, v2 offset:192
; expect:  lds[192]=5,0,0,0x8ffffffc
ds_sub_clamp_u32 v0, v2 offset:208
; expect:  lds[208]=0,0,0,0x8ffffffc

; case:    f32 atomics, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..79]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
ds_add_f32 v0, v2 offset:0
; expect:  lds[0]=2.75,-5.0,4.0,-0.25
ds_min_f32 v0, v2 offset:16
; expect:  lds[16]=-1.0,-3.0,0.0,-0.5
ds_max_f32 v0, v2 offset:32
; expect:  lds[32]=2.25,-2.0,4.0,0.25

; case:    f32 atomics, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..79]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpst_f32 v0, v3, v2 offset:48
; expect:  lds[48]=-1.0,-3.0,4.0,0.25

; case:    f32 atomics, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..79]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpstore_f32 v0, v2, v3 offset:64
; expect:  lds[64]=-1.0,-3.0,4.0,0.25

; case:    32-bit integer atomics that return the old value, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..303]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_add_rtn_u32 v10, v0, v2 offset:0
; expect:  v10[0]=7,7,0,0x90000000,4 lds[0]=6,0xe,3,0x90000004
ds_sub_rtn_u32 v11, v0, v2 offset:16
; expect:  v11[0]=7,7,0,0x90000000,0xa lds[16]=8,0,-3,0x8ffffffc
ds_rsub_rtn_u32 v12, v0, v2 offset:32
; expect:  v12[0]=7,7,0,0x90000000,0xfffffff6 lds[32]=0xc,0,3,0x70000004
ds_inc_rtn_u32 v13, v0, v2 offset:48
; expect:  v13[0]=7,7,0,0x90000000,8 lds[48]=0,0,1,0
ds_dec_rtn_u32 v14, v0, v2 offset:64
; expect:  v14[0]=7,7,0,0x90000000,6 lds[64]=2,6,3,4
ds_min_rtn_i32 v15, v0, v2 offset:80
; expect:  v15[0]=7,7,0,0x90000000,-3 lds[80]=-3,7,0,0x90000000
ds_max_rtn_i32 v16, v0, v2 offset:96
; expect:  v16[0]=7,7,0,0x90000000,7 lds[96]=7,7,3,4
ds_min_rtn_u32 v17, v0, v2 offset:112
; expect:  v17[0]=7,7,0,0x90000000,7 lds[112]=2,7,0,4
ds_max_rtn_u32 v18, v0, v2 offset:128
; expect:  v18[0]=7,7,0,0x90000000,-3 lds[128]=-3,7,3,0x90000000
ds_wrxchg_rtn_b32 v19, v0, v2 offset:144
; expect:  v19[0]=7,7,0,0x90000000,-3 lds[144]=2,7,3,4
ds_mskor_rtn_b32 v21, v0, v2, v3 offset:176
; expect:  v21[0]=7,7,0,0x90000000,0x80000007 lds[176]=0x80000015,7,8,0x90000000
ds_and_rtn_b32 v26, v0, v2 offset:256
; expect:  v26[0]=7,7,0,0x90000000,5 lds[256]=0,7,0,0
ds_or_rtn_b32 v27, v0, v2 offset:272
; expect:  v27[0]=7,7,0,0x90000000,-1 lds[272]=-1,7,3,0x90000004
ds_xor_rtn_b32 v28, v0, v2 offset:288
; expect:  v28[0]=7,7,0,0x90000000,-6 lds[288]=-8,0,3,0x90000004

; case:    32-bit integer atomics that return the old value, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..303]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_cmpstore_rtn_b32 v20, v0, v2, v3 offset:160
; expect:  v20[0]=7,7,0,0x90000000,7 lds[160]=7,7,0,4

; case:    32-bit integer atomics that return the old value, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..303]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_cmpst_rtn_b32 v22, v0, v3, v2 offset:192
; expect:  v22[0]=7,7,0,0x90000000,7 lds[192]=7,7,0,4

; case:    32-bit integer atomics that return the old value, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..303]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_wrap_rtn_b32 v23, v0, v2, v3 offset:208
; expect:  v23[0]=7,7,0,0x90000000,0x8000000e lds[208]=0x8000000c,0,8,0x8ffffffc

; case:    32-bit integer atomics that return the old value, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..303]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
ds_cond_sub_rtn_u32 v24, v0, v2 offset:224
; expect:  v24[0]=7,7,0,0x90000000,7 lds[224]=5,0,0,0x8ffffffc
ds_sub_clamp_rtn_u32 v25, v0, v2 offset:240
; expect:  v25[0]=7,7,0,0x90000000,0 lds[240]=0,0,0,0x8ffffffc

; case:    f32 atomics that return the old value, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..79]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
ds_add_rtn_f32 v10, v0, v2 offset:0
; expect:  v10[0]=1.5,-2.0,0.0,-0.5,3.75 lds[0]=2.75,-5.0,4.0,-0.25
ds_min_rtn_f32 v11, v0, v2 offset:16
; expect:  v11[0]=1.5,-2.0,0.0,-0.5,1.5 lds[16]=-1.0,-3.0,0.0,-0.5
ds_max_rtn_f32 v12, v0, v2 offset:32
; expect:  v12[0]=1.5,-2.0,0.0,-0.5,2.25 lds[32]=2.25,-2.0,4.0,0.25

; case:    f32 atomics that return the old value, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..79]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpst_rtn_f32 v13, v0, v3, v2 offset:48
; expect:  v13[0]=1.5,-2.0,0.0,-0.5,1.5 lds[48]=-1.0,-3.0,4.0,0.25

; case:    f32 atomics that return the old value, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..79]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpstore_rtn_f32 v14, v0, v2, v3 offset:64
; expect:  v14[0]=1.5,-2.0,0.0,-0.5,1.5 lds[64]=-1.0,-3.0,4.0,0.25

; case:    32-bit integer atomics whose operand is in LDS too
; targets: gfx1010
; source:  the manuals leave this open, and wavelift chooses: the operand is as many dwords away as the offset says
; given:   exec=15 v0=4*lane lds[0..207]=7,7,0,0x90000000 lds[1024]=-3,7,3,4
ds_add_src2_u32 v0 offset:256
; expect:  lds[0]=4,0xe,3,0x90000004
v_add_nc_u32 v0, 16, v0
ds_sub_src2_u32 v0 offset:252
; expect:  lds[16]=0xa,0,-3,0x8ffffffc
v_add_nc_u32 v0, 16, v0
ds_rsub_src2_u32 v0 offset:248
; expect:  lds[32]=0xfffffff6,0,3,0x70000004
v_add_nc_u32 v0, 16, v0
ds_inc_src2_u32 v0 offset:244
; expect:  lds[48]=8,0,1,0
v_add_nc_u32 v0, 16, v0
ds_dec_src2_u32 v0 offset:240
; expect:  lds[64]=6,6,3,4
v_add_nc_u32 v0, 16, v0
ds_min_src2_i32 v0 offset:236
; expect:  lds[80]=-3,7,0,0x90000000
v_add_nc_u32 v0, 16, v0
ds_max_src2_i32 v0 offset:232
; expect:  lds[96]=7,7,3,4
v_add_nc_u32 v0, 16, v0
ds_min_src2_u32 v0 offset:228
; expect:  lds[112]=7,7,0,4
v_add_nc_u32 v0, 16, v0
ds_max_src2_u32 v0 offset:224
; expect:  lds[128]=-3,7,3,0x90000000
v_add_nc_u32 v0, 16, v0
ds_and_src2_b32 v0 offset:220
; expect:  lds[144]=5,7,0,0
v_add_nc_u32 v0, 16, v0
ds_or_src2_b32 v0 offset:216
; expect:  lds[160]=-1,7,3,0x90000004
v_add_nc_u32 v0, 16, v0
ds_xor_src2_b32 v0 offset:212
; expect:  lds[176]=-6,0,3,0x90000004
v_add_nc_u32 v0, 16, v0
ds_write_src2_b32 v0 offset:208
; expect:  lds[192]=-3,7,3,4
v_add_nc_u32 v0, 16, v0
; expect:  v0[0..3]=208+4*lane

; case:    f32 atomics whose operand is in LDS too
; targets: gfx1010
; source:  the manuals leave this open, and wavelift chooses: the operand is as many dwords away as the offset says
; given:   exec=15 v0=4*lane lds[0..47]=1.5,-2.0,0.0,-0.5 lds[1024]=2.25,-3.0,4.0,0.25
ds_add_src2_f32 v0 offset:256
; expect:  lds[0]=3.75,-5.0,4.0,-0.25
v_add_nc_u32 v0, 16, v0
ds_min_src2_f32 v0 offset:252
; expect:  lds[16]=1.5,-3.0,0.0,-0.5
v_add_nc_u32 v0, 16, v0
ds_max_src2_f32 v0 offset:248
; expect:  lds[32]=2.25,-2.0,4.0,0.25
v_add_nc_u32 v0, 16, v0
; expect:  v0[0..3]=48+4*lane

; case:    64-bit integer atomics, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..479]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
ds_add_u64 v0, v[2:3] offset:0
; expect:  lds64[0]=0x500000005,0xe,0x300000001,0x9000000000000004
ds_sub_u64 v0, v[2:3] offset:32
; expect:  lds64[32]=0x500000007,0,0xfffffffcffffffff,0x8ffffffffffffffc
ds_rsub_u64 v0, v[2:3] offset:64
; expect:  lds64[64]=0x50000000b,0,0x300000001,0x7000000000000004
ds_inc_u64 v0, v[2:3] offset:96
; expect:  lds64[96]=0,0,1,0
ds_dec_u64 v0, v[2:3] offset:128
; expect:  lds64[128]=2,6,0x300000001,4
ds_min_i64 v0, v[2:3] offset:160
; expect:  lds64[160]=-3,7,0,0x9000000000000000
ds_max_i64 v0, v[2:3] offset:192
; expect:  lds64[192]=0x500000006,7,0x300000001,4
ds_min_u64 v0, v[2:3] offset:224
; expect:  lds64[224]=2,7,0,4
ds_max_u64 v0, v[2:3] offset:256
; expect:  lds64[256]=-3,7,0x300000001,0x9000000000000000
ds_mskor_b64 v0, v[2:3], v[4:5] offset:320
; expect:  lds64[320]=0x8000000500000015,7,8,0x9000000000000000
ds_and_b64 v0, v[2:3] offset:384
; expect:  lds64[384]=0,7,0,0
ds_or_b64 v0, v[2:3] offset:416
; expect:  lds64[416]=-1,7,0x300000001,0x9000000000000004
ds_xor_b64 v0, v[2:3] offset:448
; expect:  lds64[448]=0xfffffffafffffff9,0,0x300000001,0x9000000000000004

; case:    64-bit integer atomics, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..479]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
ds_cmpstore_b64 v0, v[2:3], v[4:5] offset:288
; expect:  lds64[288]=0x500000006,7,0,4

; case:    64-bit integer atomics, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..479]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
ds_cmpst_b64 v0, v[4:5], v[2:3] offset:352
; expect:  lds64[352]=0x500000006,7,0,4

; case:    f64 atomics, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..127]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
ds_min_f64 v0, v[2:3] offset:0
; expect:  lds64[0]=-1.0,-3.0,0.0,-0.5
ds_max_f64 v0, v[2:3] offset:32
; expect:  lds64[32]=2.25,-2.0,4.0,0.25

; case:    f64 atomics, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..127]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpst_f64 v0, v[4:5], v[2:3] offset:64
; expect:  lds64[64]=-1.0,-3.0,4.0,0.25

; case:    f64 atomics, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..127]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpstore_f64 v0, v[2:3], v[4:5] offset:96
; expect:  lds64[96]=-1.0,-3.0,4.0,0.25

; case:    64-bit integer atomics that return the old value, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..511]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
ds_add_rtn_u64 v[10:11], v0, v[2:3] offset:0
; expect:  v[10:11][0]=0x500000006,7,0,0x9000000000000000,0x500000003
; expect:  lds64[0]=0x500000005,0xe,0x300000001,0x9000000000000004
ds_sub_rtn_u64 v[12:13], v0, v[2:3] offset:32
; expect:  v[12:13][0]=0x500000006,7,0,0x9000000000000000,0x500000009
; expect:  lds64[32]=0x500000007,0,0xfffffffcffffffff,0x8ffffffffffffffc
ds_rsub_rtn_u64 v[14:15], v0, v[2:3] offset:64
; expect:  v[14:15][0]=0x500000006,7,0,0x9000000000000000,0xfffffffafffffff7
; expect:  lds64[64]=0x50000000b,0,0x300000001,0x7000000000000004
ds_inc_rtn_u64 v[16:17], v0, v[2:3] offset:96
; expect:  v[16:17][0]=0x500000006,7,0,0x9000000000000000,0x500000007 lds64[96]=0,0,1,0
ds_dec_rtn_u64 v[18:19], v0, v[2:3] offset:128
; expect:  v[18:19][0]=0x500000006,7,0,0x9000000000000000,0x500000005 lds64[128]=2,6,0x300000001,4
ds_min_rtn_i64 v[20:21], v0, v[2:3] offset:160
; expect:  v[20:21][0]=0x500000006,7,0,0x9000000000000000,-3 lds64[160]=-3,7,0,0x9000000000000000
ds_max_rtn_i64 v[22:23], v0, v[2:3] offset:192
; expect:  v[22:23][0]=0x500000006,7,0,0x9000000000000000,0x500000006 lds64[192]=0x500000006,7,0x300000001,4
ds_min_rtn_u64 v[24:25], v0, v[2:3] offset:224
; expect:  v[24:25][0]=0x500000006,7,0,0x9000000000000000,0x500000006 lds64[224]=2,7,0,4
ds_max_rtn_u64 v[26:27], v0, v[2:3] offset:256
; expect:  v[26:27][0]=0x500000006,7,0,0x9000000000000000,-3 lds64[256]=-3,7,0x300000001,0x9000000000000000
ds_wrxchg_rtn_b64 v[28:29], v0, v[2:3] offset:288
; expect:  v[28:29][0]=0x500000006,7,0,0x9000000000000000,-3 lds64[288]=2,7,0x300000001,4
ds_mskor_rtn_b64 v[32:33], v0, v[2:3], v[4:5] offset:352
; expect:  v[32:33][0]=0x500000006,7,0,0x9000000000000000,0x8000000500000006
; expect:  lds64[352]=0x8000000500000015,7,8,0x9000000000000000
ds_and_rtn_b64 v[36:37], v0, v[2:3] offset:416
; expect:  v[36:37][0]=0x500000006,7,0,0x9000000000000000,0x500000004 lds64[416]=0,7,0,0
ds_or_rtn_b64 v[38:39], v0, v[2:3] offset:448
; expect:  v[38:39][0]=0x500000006,7,0,0x9000000000000000,-1 lds64[448]=-1,7,0x300000001,0x9000000000000004
ds_xor_rtn_b64 v[40:41], v0, v[2:3] offset:480
; expect:  v[40:41][0]=0x500000006,7,0,0x9000000000000000,0xfffffffafffffffb
; expect:  lds64[480]=0xfffffffafffffff9,0,0x300000001,0x9000000000000004

; case:    64-bit integer atomics that return the old value, on gfx1100 to gfx1200
; targets: gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..511]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
ds_cmpstore_rtn_b64 v[30:31], v0, v[2:3], v[4:5] offset:320
; expect:  v[30:31][0]=0x500000006,7,0,0x9000000000000000,0x500000006 lds64[320]=0x500000006,7,0,4

; case:    64-bit integer atomics that return the old value, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..511]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
ds_cmpst_rtn_b64 v[34:35], v0, v[4:5], v[2:3] offset:384
; expect:  v[34:35][0]=0x500000006,7,0,0x9000000000000000,0x500000006 lds64[384]=0x500000006,7,0,4

; case:    f64 atomics that return the old value, on gfx1010 to gfx1200
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..127]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
ds_min_rtn_f64 v[10:11], v0, v[2:3] offset:0
; expect:  v[10:11][0]=1.5,-2.0,0.0,-0.5,1.5 lds64[0]=-1.0,-3.0,0.0,-0.5
ds_max_rtn_f64 v[12:13], v0, v[2:3] offset:32
; expect:  v[12:13][0]=1.5,-2.0,0.0,-0.5,2.25 lds64[32]=2.25,-2.0,4.0,0.25

; case:    f64 atomics that return the old value, on gfx1010 to gfx1030
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..127]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpst_rtn_f64 v[14:15], v0, v[4:5], v[2:3] offset:64
; expect:  v[14:15][0]=1.5,-2.0,0.0,-0.5,1.5 lds64[64]=-1.0,-3.0,4.0,0.25

; case:    f64 atomics that return the old value, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f v0=0,8,16,24,0
; given:   lds64[0..127]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
ds_cmpstore_rtn_f64 v[16:17], v0, v[2:3], v[4:5] offset:96
; expect:  v[16:17][0]=1.5,-2.0,0.0,-0.5,1.5 lds64[96]=-1.0,-3.0,4.0,0.25

; case:    64-bit integer atomics whose operand is in LDS too
; targets: gfx1010
; source:  the manuals leave this open, and wavelift chooses: the operand is as many dwords away as the offset says
; given:   exec=15 v0=8*lane lds64[0..415]=0x500000006,7,0,0x9000000000000000 lds64[1024]=-3,7,0x300000001,4
ds_add_src2_u64 v0 offset:256
; expect:  lds64[0]=0x500000003,0xe,0x300000001,0x9000000000000004
v_add_nc_u32 v0, 32, v0
ds_sub_src2_u64 v0 offset:248
; expect:  lds64[32]=0x500000009,0,0xfffffffcffffffff,0x8ffffffffffffffc
v_add_nc_u32 v0, 32, v0
ds_rsub_src2_u64 v0 offset:240
; expect:  lds64[64]=0xfffffffafffffff7,0,0x300000001,0x7000000000000004
v_add_nc_u32 v0, 32, v0
ds_inc_src2_u64 v0 offset:232
; expect:  lds64[96]=0x500000007,0,1,0
v_add_nc_u32 v0, 32, v0
ds_dec_src2_u64 v0 offset:224
; expect:  lds64[128]=0x500000005,6,0x300000001,4
v_add_nc_u32 v0, 32, v0
ds_min_src2_i64 v0 offset:216
; expect:  lds64[160]=-3,7,0,0x9000000000000000
v_add_nc_u32 v0, 32, v0
ds_max_src2_i64 v0 offset:208
; expect:  lds64[192]=0x500000006,7,0x300000001,4
v_add_nc_u32 v0, 32, v0
ds_min_src2_u64 v0 offset:200
; expect:  lds64[224]=0x500000006,7,0,4
v_add_nc_u32 v0, 32, v0
ds_max_src2_u64 v0 offset:192
; expect:  lds64[256]=-3,7,0x300000001,0x9000000000000000
v_add_nc_u32 v0, 32, v0
ds_and_src2_b64 v0 offset:184
; expect:  lds64[288]=0x500000004,7,0,0
v_add_nc_u32 v0, 32, v0
ds_or_src2_b64 v0 offset:176
; expect:  lds64[320]=-1,7,0x300000001,0x9000000000000004
v_add_nc_u32 v0, 32, v0
ds_xor_src2_b64 v0 offset:168
; expect:  lds64[352]=0xfffffffafffffffb,0,0x300000001,0x9000000000000004
v_add_nc_u32 v0, 32, v0
ds_write_src2_b64 v0 offset:160
; expect:  lds64[384]=-3,7,0x300000001,4
v_add_nc_u32 v0, 32, v0
; expect:  v0[0..3]=416+8*lane

; case:    f64 atomics whose operand is in LDS too
; targets: gfx1010
; source:  the manuals leave this open, and wavelift chooses: the operand is as many dwords away as the offset says
; given:   exec=15 v0=8*lane lds64[0..63]=1.5,-2.0,0.0,-0.5 lds64[1024]=2.25,-3.0,4.0,0.25
ds_min_src2_f64 v0 offset:256
; expect:  lds64[0]=1.5,-3.0,0.0,-0.5
v_add_nc_u32 v0, 32, v0
ds_max_src2_f64 v0 offset:248
; expect:  lds64[32]=2.25,-2.0,4.0,0.25
v_add_nc_u32 v0, 32, v0
; expect:  v0[0..3]=64+8*lane

; case:    packed f16 adds
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..31]=0xc0003e00,0x3c000000,0x44004200,0x4800bc00
; given:   v2[0]=0x38004000,0x3c004700,0x4000c200,0x3c003c00,0x4c003400
ds_pk_add_f16 v0, v2 offset:0
; expect:  lds[0]=0x4b404380,0x40004700,0x46000000,0x48800000
ds_pk_add_rtn_f16 v11, v0, v2 offset:16
; expect:  v11[0]=0xc0003e00,0x3c000000,0x44004200,0x4800bc00,0xbe004300
; expect:  lds[16]=0x4b404380,0x40004700,0x46000000,0x48800000

; case:    packed bf16 adds
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f v0=0,4,8,12,0
; given:   lds[0..31]=0xc0003fc0,0x3f800000,0x40804040,0x4100bf80
; given:   v2[0]=0x3f004000,0x3f8040e0,0x4000c040,0x3f803f80,0x41803e80
ds_pk_add_bf16 v0, v2 offset:0
; expect:  lds[0]=0x41684070,0x400040e0,0x40c00000,0x41100000
ds_pk_add_rtn_bf16 v11, v0, v2 offset:16
; expect:  v11[0]=0xc0003fc0,0x3f800000,0x40804040,0x4100bf80,0xbfc04060
; expect:  lds[16]=0x41684070,0x400040e0,0x40c00000,0x41100000

; case:    two-address exchanges
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.15
; given:   exec=1 v0=16 v2=1 v3=2 v4=3 v5=4 lds[0..2047]=i
ds_wrxchg2_rtn_b32 v[10:11], v0, v2, v4 offset0:3 offset1:1
; expect:  v10[0]=7 v11[0]=5 lds[28]=1 lds[20]=3
ds_wrxchg2st64_rtn_b32 v[12:13], v0, v2, v4 offset0:1 offset1:3
; expect:  v12[0]=68 v13[0]=196 lds[272]=1 lds[784]=3
ds_wrxchg2_rtn_b64 v[14:17], v0, v[2:3], v[4:5] offset0:4 offset1:6
; expect:  v14[0]=12 v15[0]=13 v16[0]=16 v17[0]=17 lds[48]=1,2 lds[64]=3,4
ds_wrxchg2st64_rtn_b64 v[18:21], v0, v[2:3], v[4:5] offset0:2 offset1:1
; expect:  v18[0]=260 v19[0]=261 v20[0]=132 v21[0]=133 lds[1040]=1,2 lds[528]=3,4

; case:    all lanes do the first exchange before any does the second
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  measured by AnyPS5 on gfx1035; the manuals' pseudocode reads both locations first
; given:   exec=3 v0=4*lane v1=10+lane v2=20+lane lds[0..63]=i
ds_wrxchg2_rtn_b32 v[10:11], v0, v1, v2 offset1:1
; expect:  v10[0]=0,1 v11[0]=11,2 lds[0]=10,20,21
ds_wrxchg2_rtn_b32 v[12:13], v0, v1, v2 offset0:8 offset1:8
; expect:  v12[0]=8,9 v13[0]=10,11 lds[32]=20,21

; case:    a conditional exchange writes the dwords whose top bit is set
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA3 manual 16.15
; given:   exec=3 v0=4,8 v2=0x80000005,6 v3=7,0x80000008 lds[0]=1,2,3,4
ds_condxchg32_rtn_b64 v[10:11], v0, v[2:3]
; expect:  v10[0]=1,3 v11[0]=2,4 lds[0]=5,2,3,8

; case:    a whole wave counts on one LDS address in lane order, and out of range gets 0
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.15; wavelift takes lanes in ascending order
; given:   v0=8 v1=lane v2=65536 lds[8]=0
ds_add_rtn_u32 v10, v0, v1
; expect:  v10=lane*(lane-1)/2 lds[8]=496
ds_add_rtn_u32 v11, v2, v1
; expect:  v11=0

; case:    LDS float adds round to nearest and flush by MODE
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 13.1 and 13.2
; given:   mode=0x3c1 exec=3 v0=4*lane v1=0x30800000,0x00400000 lds[0]=1.0,0x00400000
ds_add_f32 v0, v1
; expect:  lds[4]=0

; case:    LDS float minimum and maximum prefer a number to a NaN, and order the zeros
; targets: gfx1200
; source:  RDNA4 manual 16.15
; given:   exec=7 v0=4*lane v1=0x7fc00000,2.0,0x80000000 lds[0]=1.0,0x7fc00000,0,1.0,0x7fc00000,0
ds_min_num_f32 v0, v1
; expect:  lds[0]=1.0,2.0,0x80000000
ds_max_num_f32 v0, v1 offset:12
; expect:  lds[12]=1.0,2.0,0
