; Every form of image_sample and image_gather4, which differ in what their address registers hold.
;
; The image is one row of 16 floats with four levels, smallest first. Texel x of level n has the bits of 1.0 + 16 n + x.
; The sampler takes the nearest texel and level, and wraps. Even lanes are at u = 0.30 and odd ones at 0.425, two texels
; on, which gives level 1. A bias of 1 and the given gradients give level 2; an explicit level and a clamp are 3. The
; offset is one texel. The comparand has the bits of 1.0 + 2 * lane, and passes if it is below the texel.

; case:    the forms with no bias, comparand or gradients
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0.3,0.425 v2=0.5
; given:   v3=3.0
image_gather4 v[20:23], v[1:2], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_cl v[24:27], v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_cl_o v[28:31], v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_l v[32:35], v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_l_o v[36:39], v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_lz v[40:43], v[1:2], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_lz_o v[44:47], v[0:2], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_o v[48:51], v[0:2], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4h v[52:55], v[1:2], s[0:7], s[8:11] dmask:1 dim:2D
image_sample v56, v[1:2], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cl v57, v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cl_o v58, v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_l v59, v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_l_o v60, v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_lz v61, v[1:2], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_lz_o v62, v[0:2], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_o v63, v[0:2], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=0x3f800011,0x3f800012 v21=0x3f800012,0x3f800013 v22=0x3f800012,0x3f800013 v23=0x3f800011,0x3f800012
; expect:  v24=0x3f800030 v25=0x3f800031 v26=0x3f800031 v27=0x3f800030 v28=0x3f800031 v29=0x3f800030 v30=0x3f800030
; expect:  v31=0x3f800031 v32=0x3f800030 v33=0x3f800031 v34=0x3f800031 v35=0x3f800030 v36=0x3f800031 v37=0x3f800030
; expect:  v38=0x3f800030 v39=0x3f800031 v40=0x3f800004,0x3f800006 v41=0x3f800005,0x3f800007 v42=0x3f800005,0x3f800007
; expect:  v43=0x3f800004,0x3f800006 v44=0x3f800005,0x3f800007 v45=0x3f800006,0x3f800008 v46=0x3f800006,0x3f800008
; expect:  v47=0x3f800005,0x3f800007 v48=0x3f800012,0x3f800013 v49=0x3f800013,0x3f800014 v50=0x3f800013,0x3f800014
; expect:  v51=0x3f800012,0x3f800013 v52=0x3f800010,0x3f800011 v53=0x3f800011,0x3f800012 v54=0x3f800012,0x3f800013
; expect:  v55=0x3f800013,0x3f800014 v56=0x3f800012,0x3f800013 v57=0x3f800030 v58=0x3f800031 v59=0x3f800030
; expect:  v60=0x3f800031 v61=0x3f800004,0x3f800006 v62=0x3f800005,0x3f800007 v63=0x3f800013,0x3f800014

; case:    the forms with a bias
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=1.0 v2=0.3,0.425
; given:   v3=0.5 v4=3.0
image_gather4_b v[20:23], v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_b_cl v[24:27], v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_b_cl_o v[28:31], v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_b_o v[32:35], v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_b v36, v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_b_cl v37, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_b_cl_o v38, v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_b_o v39, v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=0x3f800020,0x3f800021 v21=0x3f800021,0x3f800022 v22=0x3f800021,0x3f800022 v23=0x3f800020,0x3f800021
; expect:  v24=0x3f800030 v25=0x3f800031 v26=0x3f800031 v27=0x3f800030 v28=0x3f800031 v29=0x3f800030 v30=0x3f800030
; expect:  v31=0x3f800031 v32=0x3f800021,0x3f800022 v33=0x3f800022,0x3f800023 v34=0x3f800022,0x3f800023
; expect:  v35=0x3f800021,0x3f800022 v36=0x3f800021 v37=0x3f800030 v38=0x3f800031 v39=0x3f800022

; case:    the forms with a comparand
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0x3f800000+2*lane
; given:   v2=0.3,0.425 v3=0.5 v4=3.0
image_gather4_c v[20:23], v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_cl v[24:27], v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_cl_o v[28:31], v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_l v[32:35], v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_l_o v[36:39], v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_lz v[40:43], v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_lz_o v[44:47], v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_o v[48:51], v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c v52, v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cl v53, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cl_o v54, v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_l v55, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_l_o v56, v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_lz v57, v[1:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_lz_o v58, v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_o v59, v[0:3], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=(2*lane<17)*0x3f800000,(2*lane<18)*0x3f800000 v21=(2*lane<18)*0x3f800000,(2*lane<19)*0x3f800000
; expect:  v22=(2*lane<18)*0x3f800000,(2*lane<19)*0x3f800000 v23=(2*lane<17)*0x3f800000,(2*lane<18)*0x3f800000
; expect:  v24=(2*lane<48)*0x3f800000 v25=(2*lane<49)*0x3f800000 v26=(2*lane<49)*0x3f800000 v27=(2*lane<48)*0x3f800000
; expect:  v28=(2*lane<49)*0x3f800000 v29=(2*lane<48)*0x3f800000 v30=(2*lane<48)*0x3f800000 v31=(2*lane<49)*0x3f800000
; expect:  v32=(2*lane<48)*0x3f800000 v33=(2*lane<49)*0x3f800000 v34=(2*lane<49)*0x3f800000 v35=(2*lane<48)*0x3f800000
; expect:  v36=(2*lane<49)*0x3f800000 v37=(2*lane<48)*0x3f800000 v38=(2*lane<48)*0x3f800000 v39=(2*lane<49)*0x3f800000
; expect:  v40=(2*lane<4)*0x3f800000,(2*lane<6)*0x3f800000 v41=(2*lane<5)*0x3f800000,(2*lane<7)*0x3f800000
; expect:  v42=(2*lane<5)*0x3f800000,(2*lane<7)*0x3f800000 v43=(2*lane<4)*0x3f800000,(2*lane<6)*0x3f800000
; expect:  v44=(2*lane<5)*0x3f800000,(2*lane<7)*0x3f800000 v45=(2*lane<6)*0x3f800000,(2*lane<8)*0x3f800000
; expect:  v46=(2*lane<6)*0x3f800000,(2*lane<8)*0x3f800000 v47=(2*lane<5)*0x3f800000,(2*lane<7)*0x3f800000
; expect:  v48=(2*lane<18)*0x3f800000,(2*lane<19)*0x3f800000 v49=(2*lane<19)*0x3f800000,(2*lane<20)*0x3f800000
; expect:  v50=(2*lane<19)*0x3f800000,(2*lane<20)*0x3f800000 v51=(2*lane<18)*0x3f800000,(2*lane<19)*0x3f800000
; expect:  v52=(2*lane<18)*0x3f800000,(2*lane<19)*0x3f800000 v53=(2*lane<48)*0x3f800000 v54=(2*lane<49)*0x3f800000
; expect:  v55=(2*lane<48)*0x3f800000 v56=(2*lane<49)*0x3f800000 v57=(2*lane<4)*0x3f800000,(2*lane<6)*0x3f800000
; expect:  v58=(2*lane<5)*0x3f800000,(2*lane<7)*0x3f800000 v59=(2*lane<19)*0x3f800000,(2*lane<20)*0x3f800000

; case:    the forms with a bias and a comparand
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=1.0
; given:   v2=0x3f800000+2*lane v3=0.3,0.425 v4=0.5 v5=3.0
image_gather4_c_b v[20:23], v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_b_cl v[24:27], v[1:5], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_b_cl_o v[28:31], v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_b_o v[32:35], v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_b v36, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_b_cl v37, v[1:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_b_cl_o v38, v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_b_o v39, v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=(2*lane<32)*0x3f800000,(2*lane<33)*0x3f800000 v21=(2*lane<33)*0x3f800000,(2*lane<34)*0x3f800000
; expect:  v22=(2*lane<33)*0x3f800000,(2*lane<34)*0x3f800000 v23=(2*lane<32)*0x3f800000,(2*lane<33)*0x3f800000
; expect:  v24=(2*lane<48)*0x3f800000 v25=(2*lane<49)*0x3f800000 v26=(2*lane<49)*0x3f800000 v27=(2*lane<48)*0x3f800000
; expect:  v28=(2*lane<49)*0x3f800000 v29=(2*lane<48)*0x3f800000 v30=(2*lane<48)*0x3f800000 v31=(2*lane<49)*0x3f800000
; expect:  v32=(2*lane<33)*0x3f800000,(2*lane<34)*0x3f800000 v33=(2*lane<34)*0x3f800000,(2*lane<35)*0x3f800000
; expect:  v34=(2*lane<34)*0x3f800000,(2*lane<35)*0x3f800000 v35=(2*lane<33)*0x3f800000,(2*lane<34)*0x3f800000
; expect:  v36=(2*lane<33)*0x3f800000 v37=(2*lane<48)*0x3f800000 v38=(2*lane<49)*0x3f800000 v39=(2*lane<34)*0x3f800000

; case:    the forms with a comparand and gradients
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0x3f800000+2*lane
; given:   v2=0.25 v3=0 v4=0 v5=0 v6=0.3,0.425 v7=0.5 v8=3.0
image_sample_c_cd v20, v[1:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cd_cl v21, v[1:8], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cd_cl_o v22, v[0:8], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cd_o v23, v[0:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d v24, v[1:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_cl v25, v[1:8], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_cl_o v26, v[0:8], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_o v27, v[0:7], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=(2*lane<33)*0x3f800000 v21=(2*lane<48)*0x3f800000 v22=(2*lane<49)*0x3f800000 v23=(2*lane<34)*0x3f800000
; expect:  v24=(2*lane<33)*0x3f800000 v25=(2*lane<48)*0x3f800000 v26=(2*lane<49)*0x3f800000 v27=(2*lane<34)*0x3f800000

; case:    the forms with a comparand and half-precision gradients
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0x3f800000+2*lane
; given:   v2=0x3400 v3=0 v4=0.3,0.425 v5=0.5 v6=3.0
image_sample_c_cd_cl_g16 v20, v[1:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cd_cl_o_g16 v21, v[0:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cd_g16 v22, v[1:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_cd_o_g16 v23, v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_cl_g16 v24, v[1:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_cl_o_g16 v25, v[0:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_g16 v26, v[1:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_o_g16 v27, v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=(2*lane<48)*0x3f800000 v21=(2*lane<49)*0x3f800000 v22=(2*lane<33)*0x3f800000 v23=(2*lane<34)*0x3f800000
; expect:  v24=(2*lane<48)*0x3f800000 v25=(2*lane<49)*0x3f800000 v26=(2*lane<33)*0x3f800000 v27=(2*lane<34)*0x3f800000

; case:    the forms with gradients
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0.25 v2=0 v3=0 v4=0
; given:   v5=0.3,0.425 v6=0.5 v7=3.0
image_sample_cd v20, v[1:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cd_cl v21, v[1:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cd_cl_o v22, v[0:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cd_o v23, v[0:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d v24, v[1:6], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_cl v25, v[1:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_cl_o v26, v[0:7], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_o v27, v[0:6], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=0x3f800021 v21=0x3f800030 v22=0x3f800031 v23=0x3f800022 v24=0x3f800021 v25=0x3f800030 v26=0x3f800031
; expect:  v27=0x3f800022

; case:    the forms with half-precision gradients
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1600000,0x80000003,0x90030fac,0,0x30,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0x3400 v2=0
; given:   v3=0.3,0.425 v4=0.5 v5=3.0
image_sample_cd_cl_g16 v20, v[1:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cd_cl_o_g16 v21, v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cd_g16 v22, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_cd_o_g16 v23, v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_cl_g16 v24, v[1:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_cl_o_g16 v25, v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_g16 v26, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_d_o_g16 v27, v[0:4], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=0x3f800030 v21=0x3f800031 v22=0x3f800021 v23=0x3f800022 v24=0x3f800030 v25=0x3f800031 v26=0x3f800021
; expect:  v27=0x3f800022

; case:    RDNA3 takes the same operands
; targets: gfx1100 gfx1150/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc1630000,0x3,0x90030fac,0,0,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=1.0
; given:   v2=0x3f800000+2*lane v3=0.3,0.425 v4=0.5 v5=3.0
image_sample_c_b v20, v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_b_cl_o v21, v[0:5], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_c_b v[22:25], v[1:4], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=(2*lane<33)*0x3f800000 v21=(2*lane<49)*0x3f800000 v22=(2*lane<32)*0x3f800000,(2*lane<33)*0x3f800000
; expect:  v23=(2*lane<33)*0x3f800000,(2*lane<34)*0x3f800000 v24=(2*lane<33)*0x3f800000,(2*lane<34)*0x3f800000
; expect:  v25=(2*lane<32)*0x3f800000,(2*lane<33)*0x3f800000

; case:    RDNA4 names the first address registers one by one
; targets: gfx1200
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc02c3000,0x3,0x90018fac,0,0,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0x3f800000+2*lane
; given:   v2=0.25 v3=0 v4=0 v5=0 v6=0.3,0.425 v7=0.5 v8=3.0
image_sample_c_d v20, [v1, v2, v3, v[4:7]], s[0:7], s[8:11] dmask:1 dim:2D
image_sample_c_d_cl_o v21, [v0, v1, v2, v[3:8]], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=(2*lane<33)*0x3f800000 v21=(2*lane<49)*0x3f800000

; case:    RDNA4 gathers
; targets: gfx1200/64
; source:  RDNA3 manual 10.3 and 10.4, as derived above
; given:   s0=mem>>8,0xc02c3000,0x3,0x90018fac,0,0,0,0 s8=0x1000,0xffe000,0x4000000,0 mem[0..7]=0x3f800030+i
; given:   mem[256..271]=0x3f800020+i mem[512..543]=0x3f800010+i mem[768..831]=0x3f800000+i v0=1 v1=0.3,0.425 v2=0.5
; given:   v3=3.0
image_gather4_l v[20:23], [v1, v2, v3], s[0:7], s[8:11] dmask:1 dim:2D
image_gather4_lz_o v[24:27], [v0, v1, v2], s[0:7], s[8:11] dmask:1 dim:2D
image_sample v28, [v1, v2], s[0:7], s[8:11] dmask:1 dim:2D
; expect:  v20=0x3f800030 v21=0x3f800031 v22=0x3f800031 v23=0x3f800030 v24=0x3f800005,0x3f800007
; expect:  v25=0x3f800006,0x3f800008 v26=0x3f800006,0x3f800008 v27=0x3f800005,0x3f800007 v28=0x3f800012,0x3f800013
