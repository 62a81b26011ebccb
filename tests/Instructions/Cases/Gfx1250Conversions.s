; gfx1250's conversions.

; case:    to a pair of bf16 or f16, to nearest even in any MODE
; targets: gfx1250
; source:  CDNA5 manual, V_CVT_PK_BF16_F32; derived: ties at 1 + 2^-8 and 1 + 3 * 2^-11
; given:   mode=0x3ff v0=0x3f808000 v1=0xbf818000 v2=0x3f803000 v3=0x7f812345
v_cvt_pk_bf16_f32 v4, v0, v1
v_cvt_pk_f16_f32 v5, v2, -v0
v_cvt_pk_bf16_f32 v6, v3, v2
v_cvt_f32_bf16 v7, v4.h
; expect:  v4=0xbf823f80 v5=0xbc043c02 v6=0x3f807fc1 v7=0xbf820000

; case:    stochastic pairs add a half of the seed to each, and truncate
; targets: gfx1250
; source:  CDNA5 manual 7.6.1; derived: a quarter of a step needs three more
; given:   v0=0x3f804000 v1=0x3f800800 v2=0xbfffc000
v_cvt_sr_pk_bf16_f32 v3, v0, v0, v2
v_cvt_sr_pk_f16_f32 v4, v1, v1, v2
; expect:  v3=0x3f803f81 v4=0x3c003c01

; case:    between f16 and 8-bit floats
; targets: gfx1250
; source:  CDNA5 manual 7.5; derived: 0x3c is 1.5 as FP8 and 1 as BF8, 0xc4 is -3 and -4
; given:   v0=0x00c43c00 v1=0xc2003e40 v2=0x80000000
v_cvt_f16_fp8 v3.l, v0 byte_sel:1
v_cvt_f16_bf8 v3.h, v0 byte_sel:2
v_cvt_pk_f16_fp8 v4, v0.h
v_cvt_pk_f16_bf8 v5, v0.l
v_cvt_pk_fp8_f16 v6.l, v1
v_cvt_pk_bf8_f16 v6.h, v1
v_cvt_sr_fp8_f16 v7, v1.l, v2 byte_sel:1
v_cvt_sr_bf8_f16 v7, v1.l, v2 byte_sel:2
; expect:  v3=0xc4003e00 v4=0x0000c200 v5=0x3c000000 v6=0xc23ec43c v7=0xcd3e3dcd

; case:    clamp makes an FP8 conversion one of E5M3
; targets: gfx1250
; source:  CDNA5 manual 7.12.6: 0xfe is 114688, 0x78 is 1 and 0xff a NaN
; given:   v0=0xfe,0x01,0xff,0x78 v2=114688.0 v3=1.0 v4=0x7f000000
v_cvt_f32_fp8_e64 v1, v0 clamp
v_cvt_pk_fp8_f32 v5.l, v2, v3 clamp
v_cvt_sr_fp8_f32 v5, v4, 0 byte_sel:3 clamp
; expect:  v1=114688.0,0x37000000,0x7fc00000,1.0 v5=0xffcd78fe

; case:    scale_sel picks a half of the wave and a byte
; targets: gfx1250
; source:  CDNA5 manual 7.6.3, tables 36 and 37: byte b of lane l is 2^(b + 4 * (l / 16))
; given:   v0=0x22222222 v[2:3]=0x3838383838383838 v1=0x8281807f+lane/16*0x04040404
v_cvt_scale_pk8_bf16_fp4 v[4:7], v0, v1 scale_sel:3
v_cvt_scale_pk8_bf16_fp4 v[8:11], v0, v1 scale_sel:6
v_cvt_scale_pk8_bf16_fp8 v[12:15], v[2:3], v1 scale_sel:5
v_cvt_scale_pk8_bf16_fp8 v[16:19], v[2:3], v1 scale_sel:8
; expect:  v[4:5]=(133+lane/16)*0x80008000800080 v[6:7]=(133+lane/16)*0x80008000800080
; expect:  v[8:9]=(128+lane/16*2)*0x80008000800080 v[10:11]=(128+lane/16*2)*0x80008000800080
; expect:  v[12:13]=132*0x80008000800080 v[14:15]=132*0x80008000800080 v[16:17]=(127+lane/16)*0x80008000800080
; expect:  v[18:19]=(127+lane/16)*0x80008000800080

; case:    with FP16_OVFL, a scaled conversion limits what overflows, and makes an infinity a NaN
; targets: gfx1250
; source:  CDNA5 manual 7.6.2
; given:   mode=0x8003f0 v[0:1]=0xfc007bff7e007c00 v[2:3]=0
v_cvt_scalef32_pk8_fp8_f16 v[4:5], v[0:3], 0.5
v_cvt_scalef32_pk8_bf8_f16 v[6:7], v[0:3], 0.5
; expect:  v[4:5]=0xff7e7f7f v[6:7]=0xfe7b7e7e

; case:    fp8 widens, times a scale of 1/2
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.5 and 7.6.3
; given:   v0=0x724da803 v1=0x9a6b46a1 v3=0x7e7e7e7e
v_cvt_scale_pk8_f32_fp8 v[4:11], v[0:1], v3
; expect:  v4=0x3b400000 v5=0xbe000000 v6=0x40500000 v7=0x42a00000 v8=0xbd900000 v9=0x3fe00000 v10=0x42300000
; expect:  v11=0xbd200000
v_cvt_scale_pk8_f16_fp8 v[12:15], v[0:1], v3
; expect:  v12=0xb0001a00 v13=0x55004280 v14=0x3f00ac80 v15=0xa9005180
v_cvt_scale_pk8_bf16_fp8 v[16:19], v[0:1], v3
; expect:  v16=0xbe003b40 v17=0x42a04050 v18=0x3fe0bd90 v19=0xbd204230

; case:    fp8 narrows, over a scale of 2: to nearest even, or down after adding random bits
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.6.1 and 7.6.3; only the scale's exponent counts
; given:   v0=3.0 v1=0xc0004001
; given:   v2=0x40200000 v3=0xc0600000 v4=0x3d800000 v5=0x40c80000 v6=0xc17f0000 v7=0x3f500000 v8=0x0 v9=0x41210000
v_cvt_scalef32_pk8_fp8_f32 v[40:41], v[2:9], v0
v_cvt_scalef32_sr_pk8_fp8_f32 v[44:45], v[2:9], v1, v0
; expect:  v40=0x4410be3a v41=0x4a002dd0 v44=0x4510be3a v45=0x4a002dcf
; given:   v10=0xc3004100 v11=0x46402c00 v12=0x3a80cbf8 v13=0x49080000
v_cvt_scalef32_pk8_fp8_f16 v[48:49], v[10:13], v0
v_cvt_scalef32_sr_pk8_fp8_f16 v[52:53], v[10:13], v1, v0
; expect:  v48=0x4410be3a v49=0x4a002dd0 v52=0x4510be3a v53=0x4a002dcf
; given:   v14=0xc0604020 v15=0x40c83d80 v16=0x3f50c17f v17=0x41210000
v_cvt_scalef32_pk8_fp8_bf16 v[56:57], v[14:17], v0
v_cvt_scalef32_sr_pk8_fp8_bf16 v[60:61], v[14:17], v1, v0
; expect:  v56=0x4410be3a v57=0x4a002dd0 v60=0x4510be3a v61=0x4a002dcf

; case:    bf8 widens, times a scale of 1/2
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.5 and 7.6.3
; given:   v0=0x724da803 v1=0xa06e49a4 v3=0x7e7e7e7e
v_cvt_scale_pk8_f32_bf8 v[4:11], v[0:1], v3
; expect:  v4=0x37c00000 v5=0xbc800000 v6=0x41200000 v7=0x45c00000 v8=0xbc000000 v9=0x40a00000 v10=0x45400000
; expect:  v11=0xbb800000
v_cvt_scale_pk8_f16_bf8 v[12:15], v[0:1], v3
; expect:  v12=0xa4000180 v13=0x6e004900 v14=0x4500a000 v15=0x9c006a00
v_cvt_scale_pk8_bf16_bf8 v[16:19], v[0:1], v3
; expect:  v16=0xbc8037c0 v17=0x45c04120 v18=0x40a0bc00 v19=0xbb804540

; case:    bf8 narrows, over a scale of 2: to nearest even, or down after adding random bits
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.6.1 and 7.6.3; only the scale's exponent counts
; given:   v0=3.0 v1=0xc0004001
; given:   v2=0x40200000 v3=0xc0600000 v4=0x3d800000 v5=0x40c80000 v6=0xc17f0000 v7=0x3f500000 v8=0x0 v9=0x41210000
v_cvt_scalef32_pk8_bf8_f32 v[40:41], v[2:9], v0
v_cvt_scalef32_sr_pk8_bf8_f32 v[44:45], v[2:9], v1, v0
; expect:  v40=0x4228bf3d v41=0x450036c8 v44=0x4228bf3d v45=0x450036c7
; given:   v10=0xc3004100 v11=0x46402c00 v12=0x3a80cbf8 v13=0x49080000
v_cvt_scalef32_pk8_bf8_f16 v[48:49], v[10:13], v0
v_cvt_scalef32_sr_pk8_bf8_f16 v[52:53], v[10:13], v1, v0
; expect:  v48=0x4228bf3d v49=0x450036c8 v52=0x4228bf3d v53=0x450036c7
; given:   v14=0xc0604020 v15=0x40c83d80 v16=0x3f50c17f v17=0x41210000
v_cvt_scalef32_pk8_bf8_bf16 v[56:57], v[14:17], v0
v_cvt_scalef32_sr_pk8_bf8_bf16 v[60:61], v[14:17], v1, v0
; expect:  v56=0x4228bf3d v57=0x450036c8 v60=0x4228bf3d v61=0x450036c7

; case:    fp6 widens, times a scale of 1/2
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.5 and 7.6.3
; given:   v0=0x3748da03 v1=0x540b9817 v2=0x38991f6b v3=0x7e7e7e7e
v_cvt_scale_pk16_f32_fp6 v[4:19], v[0:2], v3
; expect:  v4=0x3e400000 v5=0xbf000000 v6=0x3f500000 v7=0x3fa00000 v8=0xbff00000 v9=0x40400000 v10=0x3d800000
; expect:  v11=0xbec00000 v12=0x3f300000 v13=0x3f800000 v14=0xbfd00000 v15=0x40200000 v16=0x40700000 v17=0xbe800000
; expect:  v18=0x3f100000 v19=0x3f600000
v_cvt_scale_pk16_f16_fp6 v[20:27], v[0:2], v3
; expect:  v20=0xb8003200 v21=0x3d003a80 v22=0x4200bf80 v23=0xb6002c00 v24=0x3c003980 v25=0x4100be80 v26=0xb4004380
; expect:  v27=0x3b003880
v_cvt_scale_pk16_bf16_fp6 v[28:35], v[0:2], v3
; expect:  v28=0xbf003e40 v29=0x3fa03f50 v30=0x4040bff0 v31=0xbec03d80 v32=0x3f803f30 v33=0x4020bfd0 v34=0xbe804070
; expect:  v35=0x3f603f10

; case:    fp6 narrows, over a scale of 2: to nearest even, or down after adding random bits
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.6.1 and 7.6.3; only the scale's exponent counts
; given:   v0=3.0 v1=0xc0004001
; given:   v2=0x40200000 v3=0xc0600000 v4=0x3d800000 v5=0x40c80000 v6=0xc17f0000 v7=0x3f500000 v8=0x0 v9=0x41210000
; given:   v10=0xbee00000 v11=0x3fc00000 v12=0x40a00000 v13=0xc0e00000 v14=0x40100000 v15=0x3ea00000 v16=0x41500000
; given:   v17=0xbe400000
v_cvt_scalef32_pk16_fp6_f32 v[40:42], v[2:17], v0
v_cvt_scalef32_sr_pk16_fp6_f32 v[44:46], v[2:17], v1, v0
; expect:  v40=0xff500b8a v41=0x21a26800 v42=0x85d049d9 v44=0xff540b8a v45=0x21a16800 v46=0x81d049d9
; given:   v18=0xc3004100 v19=0x46402c00 v20=0x3a80cbf8 v21=0x49080000 v22=0x3e00b700 v23=0xc7004500 v24=0x35004080
; given:   v25=0xb2004a80
v_cvt_scalef32_pk16_fp6_f16 v[48:50], v[18:25], v0
v_cvt_scalef32_sr_pk16_fp6_f16 v[52:54], v[18:25], v1, v0
; expect:  v48=0xff500b8a v49=0x21a26800 v50=0x85d049d9 v52=0xff540b8a v53=0x21a16800 v54=0x81d049d9
; given:   v26=0xc0604020 v27=0x40c83d80 v28=0x3f50c17f v29=0x41210000 v30=0x3fc0bee0 v31=0xc0e040a0 v32=0x3ea04010
; given:   v33=0xbe404150
v_cvt_scalef32_pk16_fp6_bf16 v[56:58], v[26:33], v0
v_cvt_scalef32_sr_pk16_fp6_bf16 v[60:62], v[26:33], v1, v0
; expect:  v56=0xff500b8a v57=0x21a26800 v58=0x85d049d9 v60=0xff540b8a v61=0x21a16800 v62=0x81d049d9

; case:    bf6 widens, times a scale of 1/2
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.5 and 7.6.3
; given:   v0=0x3748da03 v1=0x540b9817 v2=0x38991f6b v3=0x7e7e7e7e
v_cvt_scale_pk16_f32_bf6 v[4:19], v[0:2], v3
; expect:  v4=0x3dc00000 v5=0xbe800000 v6=0x3f200000 v7=0x3fc00000 v8=0xc0600000 v9=0x41000000 v10=0x3d000000
; expect:  v11=0xbe400000 v12=0x3ee00000 v13=0x3f800000 v14=0xc0200000 v15=0x40c00000 v16=0x41600000 v17=0xbe000000
; expect:  v18=0x3ea00000 v19=0x3f400000
v_cvt_scale_pk16_f16_bf6 v[20:27], v[0:2], v3
; expect:  v20=0xb4002e00 v21=0x3e003900 v22=0x4800c300 v23=0xb2002800 v24=0x3c003700 v25=0x4600c100 v26=0xb0004b00
; expect:  v27=0x3a003500
v_cvt_scale_pk16_bf16_bf6 v[28:35], v[0:2], v3
; expect:  v28=0xbe803dc0 v29=0x3fc03f20 v30=0x4100c060 v31=0xbe403d00 v32=0x3f803ee0 v33=0x40c0c020 v34=0xbe004160
; expect:  v35=0x3f403ea0

; case:    bf6 narrows, over a scale of 2: to nearest even, or down after adding random bits
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.6.1 and 7.6.3; only the scale's exponent counts
; given:   v0=3.0 v1=0xc0004001
; given:   v2=0x40200000 v3=0xc0600000 v4=0x3d800000 v5=0x40c80000 v6=0xc17f0000 v7=0x3f500000 v8=0x0 v9=0x41210000
; given:   v10=0xbee00000 v11=0x3fc00000 v12=0x40a00000 v13=0xc0e00000 v14=0x40100000 v15=0x3ea00000 v16=0x41500000
; given:   v17=0xbe400000
v_cvt_scalef32_pk16_bf6_f32 v[40:42], v[2:17], v0
v_cvt_scalef32_sr_pk16_bf6_f32 v[44:46], v[2:17], v1, v0
; expect:  v40=0xb8480bcd v41=0x12a45401 v42=0x89608ccd v44=0xb7480bcd v45=0x12a35401 v46=0x85608ccd
; given:   v18=0xc3004100 v19=0x46402c00 v20=0x3a80cbf8 v21=0x49080000 v22=0x3e00b700 v23=0xc7004500 v24=0x35004080
; given:   v25=0xb2004a80
v_cvt_scalef32_pk16_bf6_f16 v[48:50], v[18:25], v0
v_cvt_scalef32_sr_pk16_bf6_f16 v[52:54], v[18:25], v1, v0
; expect:  v48=0xb8480bcd v49=0x12a45401 v50=0x89608ccd v52=0xb7480bcd v53=0x12a35401 v54=0x85608ccd
; given:   v26=0xc0604020 v27=0x40c83d80 v28=0x3f50c17f v29=0x41210000 v30=0x3fc0bee0 v31=0xc0e040a0 v32=0x3ea04010
; given:   v33=0xbe404150
v_cvt_scalef32_pk16_bf6_bf16 v[56:58], v[26:33], v0
v_cvt_scalef32_sr_pk16_bf6_bf16 v[60:62], v[26:33], v1, v0
; expect:  v56=0xb8480bcd v57=0x12a45401 v58=0x89608ccd v60=0xb7480bcd v61=0x12a35401 v62=0x85608ccd

; case:    fp4 widens, times a scale of 1/2
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.5 and 7.6.3
; given:   v0=0xe14f2593 v3=0x7e7e7e7e
v_cvt_scale_pk8_f32_fp4 v[4:11], v0, v3
; expect:  v4=0x3f400000 v5=0xbe800000 v6=0x3fc00000 v7=0x3f000000 v8=0xc0400000 v9=0x3f800000 v10=0x3e800000
; expect:  v11=0xc0000000
v_cvt_scale_pk8_f16_fp4 v[12:15], v0, v3
; expect:  v12=0xb4003a00 v13=0x38003e00 v14=0x3c00c200 v15=0xc0003400
v_cvt_scale_pk8_bf16_fp4 v[16:19], v0, v3
; expect:  v16=0xbe803f40 v17=0x3f003fc0 v18=0x3f80c040 v19=0xc0003e80

; case:    fp4 narrows, over a scale of 2: to nearest even, or down after adding random bits
; targets: gfx1250
; source:  derived with exact arithmetic from CDNA5 manual 7.6.1 and 7.6.3; only the scale's exponent counts
; given:   v0=3.0 v1=0xc0004001
; given:   v2=0x40200000 v3=0xc0600000 v4=0x3d800000 v5=0x40c80000 v6=0xc17f0000 v7=0x3f500000 v8=0x0 v9=0x41210000
v_cvt_scalef32_pk8_fp4_f32 v40, v[2:9], v0
v_cvt_scalef32_sr_pk8_fp4_f32 v44, v[2:9], v1, v0
; expect:  v40=0x701f50c2 v44=0x600f50c2
; given:   v10=0xc3004100 v11=0x46402c00 v12=0x3a80cbf8 v13=0x49080000
v_cvt_scalef32_pk8_fp4_f16 v48, v[10:13], v0
v_cvt_scalef32_sr_pk8_fp4_f16 v52, v[10:13], v1, v0
; expect:  v48=0x701f50c2 v52=0x600f50c2
; given:   v14=0xc0604020 v15=0x40c83d80 v16=0x3f50c17f v17=0x41210000
v_cvt_scalef32_pk8_fp4_bf16 v56, v[14:17], v0
v_cvt_scalef32_sr_pk8_fp4_bf16 v60, v[14:17], v1, v0
; expect:  v56=0x701f50c2 v60=0x600f50c2
