; Buffer atomics. Lanes 0 to 3 have a slot each; lane 4 shares the first, and takes its turn last.

; case:    32-bit integer atomics, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..239]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
v_mov_b32 v10, v2
buffer_atomic_add v10, v0, s[0:3], s4 offen offset:0 glc
; expect:  v10[0]=7,7,0,0x90000000,4 mem[0]=6,0xe,3,0x90000004
v_mov_b32 v12, v2
buffer_atomic_sub v12, v0, s[0:3], s4 offen offset:16 glc
; expect:  v12[0]=7,7,0,0x90000000,0xa mem[16]=8,0,-3,0x8ffffffc
v_mov_b32 v14, v2
buffer_atomic_inc v14, v0, s[0:3], s4 offen offset:32 glc
; expect:  v14[0]=7,7,0,0x90000000,8 mem[32]=0,0,1,0
v_mov_b32 v16, v2
buffer_atomic_dec v16, v0, s[0:3], s4 offen offset:48 glc
; expect:  v16[0]=7,7,0,0x90000000,6 mem[48]=2,6,3,4
v_mov_b32 v18, v2
buffer_atomic_smin v18, v0, s[0:3], s4 offen offset:64 glc
; expect:  v18[0]=7,7,0,0x90000000,-3 mem[64]=-3,7,0,0x90000000
v_mov_b32 v20, v2
buffer_atomic_smax v20, v0, s[0:3], s4 offen offset:80 glc
; expect:  v20[0]=7,7,0,0x90000000,7 mem[80]=7,7,3,4
v_mov_b32 v22, v2
buffer_atomic_umin v22, v0, s[0:3], s4 offen offset:96 glc
; expect:  v22[0]=7,7,0,0x90000000,7 mem[96]=2,7,0,4
v_mov_b32 v24, v2
buffer_atomic_umax v24, v0, s[0:3], s4 offen offset:112 glc
; expect:  v24[0]=7,7,0,0x90000000,-3 mem[112]=-3,7,3,0x90000000
v_mov_b32 v26, v2
buffer_atomic_and v26, v0, s[0:3], s4 offen offset:128 glc
; expect:  v26[0]=7,7,0,0x90000000,5 mem[128]=0,7,0,0
v_mov_b32 v28, v2
buffer_atomic_or v28, v0, s[0:3], s4 offen offset:144 glc
; expect:  v28[0]=7,7,0,0x90000000,-1 mem[144]=-1,7,3,0x90000004
v_mov_b32 v30, v2
buffer_atomic_xor v30, v0, s[0:3], s4 offen offset:160 glc
; expect:  v30[0]=7,7,0,0x90000000,-6 mem[160]=-8,0,3,0x90000004
v_mov_b32 v32, v2
buffer_atomic_swap v32, v0, s[0:3], s4 offen offset:176 glc
; expect:  v32[0]=7,7,0,0x90000000,-3 mem[176]=2,7,3,4
v_mov_b32 v34, v2
v_mov_b32 v35, v3
buffer_atomic_cmpswap v[34:35], v0, s[0:3], s4 offen offset:192 glc
; expect:  v34[0]=7,7,0,0x90000000,7 mem[192]=7,7,0,4 v35[0]=0x80000007,7,8,0x90000000,0x11

; case:    32-bit integer atomics, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..239]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
v_mov_b32 v10, v2
buffer_atomic_add v10, v0, s[0:3], s4 offen offset:0 th:TH_ATOMIC_RETURN
; expect:  v10[0]=7,7,0,0x90000000,4 mem[0]=6,0xe,3,0x90000004
v_mov_b32 v12, v2
buffer_atomic_sub v12, v0, s[0:3], s4 offen offset:16 th:TH_ATOMIC_RETURN
; expect:  v12[0]=7,7,0,0x90000000,0xa mem[16]=8,0,-3,0x8ffffffc
v_mov_b32 v14, v2
buffer_atomic_inc v14, v0, s[0:3], s4 offen offset:32 th:TH_ATOMIC_RETURN
; expect:  v14[0]=7,7,0,0x90000000,8 mem[32]=0,0,1,0
v_mov_b32 v16, v2
buffer_atomic_dec v16, v0, s[0:3], s4 offen offset:48 th:TH_ATOMIC_RETURN
; expect:  v16[0]=7,7,0,0x90000000,6 mem[48]=2,6,3,4
v_mov_b32 v18, v2
buffer_atomic_smin v18, v0, s[0:3], s4 offen offset:64 th:TH_ATOMIC_RETURN
; expect:  v18[0]=7,7,0,0x90000000,-3 mem[64]=-3,7,0,0x90000000
v_mov_b32 v20, v2
buffer_atomic_smax v20, v0, s[0:3], s4 offen offset:80 th:TH_ATOMIC_RETURN
; expect:  v20[0]=7,7,0,0x90000000,7 mem[80]=7,7,3,4
v_mov_b32 v22, v2
buffer_atomic_umin v22, v0, s[0:3], s4 offen offset:96 th:TH_ATOMIC_RETURN
; expect:  v22[0]=7,7,0,0x90000000,7 mem[96]=2,7,0,4
v_mov_b32 v24, v2
buffer_atomic_umax v24, v0, s[0:3], s4 offen offset:112 th:TH_ATOMIC_RETURN
; expect:  v24[0]=7,7,0,0x90000000,-3 mem[112]=-3,7,3,0x90000000
v_mov_b32 v26, v2
buffer_atomic_and v26, v0, s[0:3], s4 offen offset:128 th:TH_ATOMIC_RETURN
; expect:  v26[0]=7,7,0,0x90000000,5 mem[128]=0,7,0,0
v_mov_b32 v28, v2
buffer_atomic_or v28, v0, s[0:3], s4 offen offset:144 th:TH_ATOMIC_RETURN
; expect:  v28[0]=7,7,0,0x90000000,-1 mem[144]=-1,7,3,0x90000004
v_mov_b32 v30, v2
buffer_atomic_xor v30, v0, s[0:3], s4 offen offset:160 th:TH_ATOMIC_RETURN
; expect:  v30[0]=7,7,0,0x90000000,-6 mem[160]=-8,0,3,0x90000004
v_mov_b32 v32, v2
buffer_atomic_swap v32, v0, s[0:3], s4 offen offset:176 th:TH_ATOMIC_RETURN
; expect:  v32[0]=7,7,0,0x90000000,-3 mem[176]=2,7,3,4
v_mov_b32 v34, v2
v_mov_b32 v35, v3
buffer_atomic_cmpswap v[34:35], v0, s[0:3], s4 offen offset:192 th:TH_ATOMIC_RETURN
; expect:  v34[0]=7,7,0,0x90000000,7 mem[192]=7,7,0,4 v35[0]=0x80000007,7,8,0x90000000,0x11
v_mov_b32 v36, v2
buffer_atomic_cond_sub_u32 v36, v0, s[0:3], s4 offen offset:208 th:TH_ATOMIC_RETURN
; expect:  v36[0]=7,7,0,0x90000000,7 mem[208]=5,0,0,0x8ffffffc
v_mov_b32 v38, v2
buffer_atomic_sub_clamp_u32 v38, v0, s[0:3], s4 offen offset:224 th:TH_ATOMIC_RETURN
; expect:  v38[0]=7,7,0,0x90000000,0 mem[224]=0,0,0,0x8ffffffc

; case:    32-bit integer atomics, on gfx1030 to gfx1100
; targets: gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..239]=7,7,0,0x90000000
; given:   v2[0]=-3,7,3,4,2 v3[0]=0x80000007,7,8,0x90000000,0x11
v_mov_b32 v38, v2
buffer_atomic_csub v38, v0, s[0:3], s4 offen offset:224 glc
; expect:  v38[0]=7,7,0,0x90000000,0 mem[224]=0,0,0,0x8ffffffc

; case:    f32 atomics, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..63]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
v_mov_b32 v10, v2
buffer_atomic_fmin v10, v0, s[0:3], s4 offen offset:0 glc
; expect:  v10[0]=1.5,-2.0,0.0,-0.5,1.5 mem[0]=-1.0,-3.0,0.0,-0.5
v_mov_b32 v12, v2
buffer_atomic_fmax v12, v0, s[0:3], s4 offen offset:16 glc
; expect:  v12[0]=1.5,-2.0,0.0,-0.5,2.25 mem[16]=2.25,-2.0,4.0,0.25
v_mov_b32 v14, v2
v_mov_b32 v15, v3
buffer_atomic_fcmpswap v[14:15], v0, s[0:3], s4 offen offset:32 glc
; expect:  v14[0]=1.5,-2.0,0.0,-0.5,1.5 mem[32]=-1.0,-3.0,4.0,0.25 v15[0]=1.0,-2.0,-0.0,-0.5,1.5

; case:    f32 atomics, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..63]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
v_mov_b32 v10, v2
buffer_atomic_fmin v10, v0, s[0:3], s4 offen offset:0 th:TH_ATOMIC_RETURN
; expect:  v10[0]=1.5,-2.0,0.0,-0.5,1.5 mem[0]=-1.0,-3.0,0.0,-0.5
v_mov_b32 v12, v2
buffer_atomic_fmax v12, v0, s[0:3], s4 offen offset:16 th:TH_ATOMIC_RETURN
; expect:  v12[0]=1.5,-2.0,0.0,-0.5,2.25 mem[16]=2.25,-2.0,4.0,0.25
v_mov_b32 v16, v2
buffer_atomic_add_f32 v16, v0, s[0:3], s4 offen offset:48 th:TH_ATOMIC_RETURN
; expect:  v16[0]=1.5,-2.0,0.0,-0.5,3.75 mem[48]=2.75,-5.0,4.0,-0.25

; case:    f32 atomics, on gfx1100
; targets: gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..63]=1.5,-2.0,0.0,-0.5
; given:   v2[0]=2.25,-3.0,4.0,0.25,-1.0 v3[0]=1.0,-2.0,-0.0,-0.5,1.5
v_mov_b32 v16, v2
buffer_atomic_add_f32 v16, v0, s[0:3], s4 offen offset:48 glc
; expect:  v16[0]=1.5,-2.0,0.0,-0.5,3.75 mem[48]=2.75,-5.0,4.0,-0.25

; case:    64-bit integer atomics, on gfx1010 to gfx1100
; targets: gfx1010 gfx1030 gfx1100
; source:  derived from the RDNA3 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,8,16,24,0
; given:   mem64[0..415]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
v_mov_b32 v10, v2
v_mov_b32 v11, v3
buffer_atomic_add_x2 v[10:11], v0, s[0:3], s4 offen offset:0 glc
; expect:  v[10:11][0]=0x500000006,7,0,0x9000000000000000,0x500000003
; expect:  mem64[0]=0x500000005,0xe,0x300000001,0x9000000000000004
v_mov_b32 v14, v2
v_mov_b32 v15, v3
buffer_atomic_sub_x2 v[14:15], v0, s[0:3], s4 offen offset:32 glc
; expect:  v[14:15][0]=0x500000006,7,0,0x9000000000000000,0x500000009
; expect:  mem64[32]=0x500000007,0,0xfffffffcffffffff,0x8ffffffffffffffc
v_mov_b32 v18, v2
v_mov_b32 v19, v3
buffer_atomic_inc_x2 v[18:19], v0, s[0:3], s4 offen offset:64 glc
; expect:  v[18:19][0]=0x500000006,7,0,0x9000000000000000,0x500000007 mem64[64]=0,0,1,0
v_mov_b32 v22, v2
v_mov_b32 v23, v3
buffer_atomic_dec_x2 v[22:23], v0, s[0:3], s4 offen offset:96 glc
; expect:  v[22:23][0]=0x500000006,7,0,0x9000000000000000,0x500000005 mem64[96]=2,6,0x300000001,4
v_mov_b32 v26, v2
v_mov_b32 v27, v3
buffer_atomic_smin_x2 v[26:27], v0, s[0:3], s4 offen offset:128 glc
; expect:  v[26:27][0]=0x500000006,7,0,0x9000000000000000,-3 mem64[128]=-3,7,0,0x9000000000000000
v_mov_b32 v30, v2
v_mov_b32 v31, v3
buffer_atomic_smax_x2 v[30:31], v0, s[0:3], s4 offen offset:160 glc
; expect:  v[30:31][0]=0x500000006,7,0,0x9000000000000000,0x500000006 mem64[160]=0x500000006,7,0x300000001,4
v_mov_b32 v34, v2
v_mov_b32 v35, v3
buffer_atomic_umin_x2 v[34:35], v0, s[0:3], s4 offen offset:192 glc
; expect:  v[34:35][0]=0x500000006,7,0,0x9000000000000000,0x500000006 mem64[192]=2,7,0,4
v_mov_b32 v38, v2
v_mov_b32 v39, v3
buffer_atomic_umax_x2 v[38:39], v0, s[0:3], s4 offen offset:224 glc
; expect:  v[38:39][0]=0x500000006,7,0,0x9000000000000000,-3 mem64[224]=-3,7,0x300000001,0x9000000000000000
v_mov_b32 v42, v2
v_mov_b32 v43, v3
buffer_atomic_and_x2 v[42:43], v0, s[0:3], s4 offen offset:256 glc
; expect:  v[42:43][0]=0x500000006,7,0,0x9000000000000000,0x500000004 mem64[256]=0,7,0,0
v_mov_b32 v46, v2
v_mov_b32 v47, v3
buffer_atomic_or_x2 v[46:47], v0, s[0:3], s4 offen offset:288 glc
; expect:  v[46:47][0]=0x500000006,7,0,0x9000000000000000,-1 mem64[288]=-1,7,0x300000001,0x9000000000000004
v_mov_b32 v50, v2
v_mov_b32 v51, v3
buffer_atomic_xor_x2 v[50:51], v0, s[0:3], s4 offen offset:320 glc
; expect:  v[50:51][0]=0x500000006,7,0,0x9000000000000000,0xfffffffafffffffb
; expect:  mem64[320]=0xfffffffafffffff9,0,0x300000001,0x9000000000000004
v_mov_b32 v54, v2
v_mov_b32 v55, v3
buffer_atomic_swap_x2 v[54:55], v0, s[0:3], s4 offen offset:352 glc
; expect:  v[54:55][0]=0x500000006,7,0,0x9000000000000000,-3 mem64[352]=2,7,0x300000001,4
v_mov_b32 v58, v2
v_mov_b32 v59, v3
v_mov_b32 v60, v4
v_mov_b32 v61, v5
buffer_atomic_cmpswap_x2 v[58:61], v0, s[0:3], s4 offen offset:384 glc
; expect:  v[58:59][0]=0x500000006,7,0,0x9000000000000000,0x500000006 mem64[384]=0x500000006,7,0,4
; expect:  v[60:61][0]=0x8000000500000006,7,8,0x9000000000000000,0x11

; case:    64-bit integer atomics, on gfx1200
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,8,16,24,0
; given:   mem64[0..415]=0x500000006,7,0,0x9000000000000000
; given:   v[2:3][0]=-3,7,0x300000001,4,2 v[4:5][0]=0x8000000500000006,7,8,0x9000000000000000,0x11
v_mov_b32 v10, v2
v_mov_b32 v11, v3
buffer_atomic_add_x2 v[10:11], v0, s[0:3], s4 offen offset:0 th:TH_ATOMIC_RETURN
; expect:  v[10:11][0]=0x500000006,7,0,0x9000000000000000,0x500000003
; expect:  mem64[0]=0x500000005,0xe,0x300000001,0x9000000000000004
v_mov_b32 v14, v2
v_mov_b32 v15, v3
buffer_atomic_sub_x2 v[14:15], v0, s[0:3], s4 offen offset:32 th:TH_ATOMIC_RETURN
; expect:  v[14:15][0]=0x500000006,7,0,0x9000000000000000,0x500000009
; expect:  mem64[32]=0x500000007,0,0xfffffffcffffffff,0x8ffffffffffffffc
v_mov_b32 v18, v2
v_mov_b32 v19, v3
buffer_atomic_inc_x2 v[18:19], v0, s[0:3], s4 offen offset:64 th:TH_ATOMIC_RETURN
; expect:  v[18:19][0]=0x500000006,7,0,0x9000000000000000,0x500000007 mem64[64]=0,0,1,0
v_mov_b32 v22, v2
v_mov_b32 v23, v3
buffer_atomic_dec_x2 v[22:23], v0, s[0:3], s4 offen offset:96 th:TH_ATOMIC_RETURN
; expect:  v[22:23][0]=0x500000006,7,0,0x9000000000000000,0x500000005 mem64[96]=2,6,0x300000001,4
v_mov_b32 v26, v2
v_mov_b32 v27, v3
buffer_atomic_smin_x2 v[26:27], v0, s[0:3], s4 offen offset:128 th:TH_ATOMIC_RETURN
; expect:  v[26:27][0]=0x500000006,7,0,0x9000000000000000,-3 mem64[128]=-3,7,0,0x9000000000000000
v_mov_b32 v30, v2
v_mov_b32 v31, v3
buffer_atomic_smax_x2 v[30:31], v0, s[0:3], s4 offen offset:160 th:TH_ATOMIC_RETURN
; expect:  v[30:31][0]=0x500000006,7,0,0x9000000000000000,0x500000006 mem64[160]=0x500000006,7,0x300000001,4
v_mov_b32 v34, v2
v_mov_b32 v35, v3
buffer_atomic_umin_x2 v[34:35], v0, s[0:3], s4 offen offset:192 th:TH_ATOMIC_RETURN
; expect:  v[34:35][0]=0x500000006,7,0,0x9000000000000000,0x500000006 mem64[192]=2,7,0,4
v_mov_b32 v38, v2
v_mov_b32 v39, v3
buffer_atomic_umax_x2 v[38:39], v0, s[0:3], s4 offen offset:224 th:TH_ATOMIC_RETURN
; expect:  v[38:39][0]=0x500000006,7,0,0x9000000000000000,-3 mem64[224]=-3,7,0x300000001,0x9000000000000000
v_mov_b32 v42, v2
v_mov_b32 v43, v3
buffer_atomic_and_x2 v[42:43], v0, s[0:3], s4 offen offset:256 th:TH_ATOMIC_RETURN
; expect:  v[42:43][0]=0x500000006,7,0,0x9000000000000000,0x500000004 mem64[256]=0,7,0,0
v_mov_b32 v46, v2
v_mov_b32 v47, v3
buffer_atomic_or_x2 v[46:47], v0, s[0:3], s4 offen offset:288 th:TH_ATOMIC_RETURN
; expect:  v[46:47][0]=0x500000006,7,0,0x9000000000000000,-1 mem64[288]=-1,7,0x300000001,0x9000000000000004
v_mov_b32 v50, v2
v_mov_b32 v51, v3
buffer_atomic_xor_x2 v[50:51], v0, s[0:3], s4 offen offset:320 th:TH_ATOMIC_RETURN
; expect:  v[50:51][0]=0x500000006,7,0,0x9000000000000000,0xfffffffafffffffb
; expect:  mem64[320]=0xfffffffafffffff9,0,0x300000001,0x9000000000000004
v_mov_b32 v54, v2
v_mov_b32 v55, v3
buffer_atomic_swap_x2 v[54:55], v0, s[0:3], s4 offen offset:352 th:TH_ATOMIC_RETURN
; expect:  v[54:55][0]=0x500000006,7,0,0x9000000000000000,-3 mem64[352]=2,7,0x300000001,4
v_mov_b32 v58, v2
v_mov_b32 v59, v3
v_mov_b32 v60, v4
v_mov_b32 v61, v5
buffer_atomic_cmpswap_x2 v[58:61], v0, s[0:3], s4 offen offset:384 th:TH_ATOMIC_RETURN
; expect:  v[58:59][0]=0x500000006,7,0,0x9000000000000000,0x500000006 mem64[384]=0x500000006,7,0,4
; expect:  v[60:61][0]=0x8000000500000006,7,8,0x9000000000000000,0x11

; case:    f64 atomics
; targets: gfx1010 gfx1030
; source:  derived from the RDNA2 manual, chapter 12
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,8,16,24,0
; given:   mem64[0..95]=1.5,-2.0,0.0,-0.5
; given:   v[2:3][0]=2.25,-3.0,4.0,0.25,-1.0 v[4:5][0]=1.0,-2.0,-0.0,-0.5,1.5
v_mov_b32 v10, v2
v_mov_b32 v11, v3
buffer_atomic_fmin_x2 v[10:11], v0, s[0:3], s4 offen offset:0 glc
; expect:  v[10:11][0]=1.5,-2.0,0.0,-0.5,1.5 mem64[0]=-1.0,-3.0,0.0,-0.5
v_mov_b32 v14, v2
v_mov_b32 v15, v3
buffer_atomic_fmax_x2 v[14:15], v0, s[0:3], s4 offen offset:32 glc
; expect:  v[14:15][0]=1.5,-2.0,0.0,-0.5,2.25 mem64[32]=2.25,-2.0,4.0,0.25
v_mov_b32 v18, v2
v_mov_b32 v19, v3
v_mov_b32 v20, v4
v_mov_b32 v21, v5
buffer_atomic_fcmpswap_x2 v[18:21], v0, s[0:3], s4 offen offset:64 glc
; expect:  v[18:19][0]=1.5,-2.0,0.0,-0.5,1.5 mem64[64]=-1.0,-3.0,4.0,0.25 v[20:21][0]=1.0,-2.0,-0.0,-0.5,1.5

; case:    packed f16 adds
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..15]=0xc0003e00,0x3c000000,0x44004200,0x4800bc00
; given:   v2[0]=0x38004000,0x3c004700,0x4000c200,0x3c003c00,0x4c003400
v_mov_b32 v10, v2
buffer_atomic_pk_add_f16 v10, v0, s[0:3], s4 offen offset:0 th:TH_ATOMIC_RETURN
; expect:  v10[0]=0xc0003e00,0x3c000000,0x44004200,0x4800bc00,0xbe004300
; expect:  mem[0]=0x4b404380,0x40004700,0x46000000,0x48800000

; case:    packed bf16 adds
; targets: gfx1200
; source:  derived from the RDNA4 manual, chapter 16
; given:   exec=0x1f s[0:1]=mem s2=8192,0x31016fac s4=0 v0=0,4,8,12,0
; given:   mem[0..15]=0xc0003fc0,0x3f800000,0x40804040,0x4100bf80
; given:   v2[0]=0x3f004000,0x3f8040e0,0x4000c040,0x3f803f80,0x41803e80
v_mov_b32 v10, v2
buffer_atomic_pk_add_bf16 v10, v0, s[0:3], s4 offen offset:0 th:TH_ATOMIC_RETURN
; expect:  v10[0]=0xc0003fc0,0x3f800000,0x40804040,0x4100bf80,0xbfc04060
; expect:  mem[0]=0x41684070,0x400040e0,0x40c00000,0x41100000

; case:    an atomic keeps its data register unless asked to return
; targets: gfx1010 gfx1030 gfx1100 gfx1200
; source:  RDNA4 manual 16.16
; given:   s[0:1]=mem s2=8192,0x31016fac s4=0 v2=lane mem[0]=4
buffer_atomic_add v2, off, s[0:3], s4
; expect:  mem[0]=500
