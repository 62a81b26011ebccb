; Filters, address modes, levels of detail and layouts. s[8:15] is the image and s[16:19] the sampler.

; case:    a bilinear sample weighs four texels, with weights of eight bits
; targets: gfx1013 gfx1030/64
; source:  derived: a quarter across and half down gives (1 + 10) / 2; 0.251 across is nearest to 64/256 too
; given:   s[8:9]=mem>>8|0x4160000000000000 s10=0x4000,0x90000fac,0,0,0,0
; given:   s16=0x92,0xf00000,0x500000,0
; given:   mem[0]=0.0,4.0 mem[256]=8.0,16.0
; given:   exec=3 v0=0.375,0.3755 v1=0.5
image_sample_lz v4, v[0:1], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=5.5,5.5

; case:    each address mode, at texels -2, -1, 4 and 5 of 5, 2, 3, 4
; targets: gfx1013 gfx1030/64
; source:  derived from the modes' names in RDNA2 manual 8.2.7; the border is white, as 1.0
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0,0x80000fac,0,0,0,0
; given:   s16=0,0xf00000,0,0x80000000
; given:   mem[0]=5.0,2.0,3.0,4.0
; given:   exec=15 v0=-0.375,-0.125,1.125,1.375
image_sample_lz v4, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 1
image_sample_lz v5, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 2
image_sample_lz v6, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 3
image_sample_lz v7, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 4
image_sample_lz v8, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 5
image_sample_lz v9, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 6
image_sample_lz v10, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 7
image_sample_lz v11, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
; expect:  s16=7 v4[0]=3.0,4.0,5.0,2.0 v5[0]=2.0,5.0,4.0,3.0 v6[0]=5.0,5.0,4.0,4.0 v7[0]=2.0,5.0,4.0,4.0
; expect:  v8[0]=5.0,5.0,4.0,4.0 v9[0]=2.0,5.0,4.0,4.0 v10[0]=1.0,1.0,1.0,1.0 v11[0]=2.0,5.0,1.0,1.0

; case:    a linear filter takes half of the border at most in the half-border mode
; targets: gfx1013 gfx1030/64
; source:  derived: (5 + 0) / 2 and (4 + 0) / 2
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0,0x80000fac,0,0,0,0
; given:   s16=4,0xf00000,0x500000,0
; given:   mem[0]=5.0,2.0,3.0,4.0
; given:   exec=3 v0=-7.0,9.0
image_sample_lz v4, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
; expect:  v4[0]=2.5,2.0

; case:    the mirror-once modes blend in no border near zero
; targets: gfx1013 gfx1030/64
; source:  EXT_texture_mirror_clamp raises |u| to half a texel, 1/8 here; at -1/4 the result is (5 + 2) / 2
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0,0x80000fac,0,0,0,0
; given:   s16=3,0xf00000,0x500000,0
; given:   mem[0]=5.0,2.0,3.0,4.0
; given:   exec=15 v0=-0.0625,0.0,0.0625,-0.25
image_sample_lz v4, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 5
image_sample_lz v5, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
s_mov_b32 s16, 7
image_sample_lz v6, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
; expect:  s16=7 v4[0]=5.0,5.0,5.0,3.5 v5[0]=5.0,5.0,5.0,3.5 v6[0]=5.0,5.0,5.0,3.5

; case:    a texel of weight zero has no effect, and a sample flushes denormals
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.4; derived: at a texel's centre its neighbour, infinite here, has no weight
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0,0x80000fac,0,0,0,0
; given:   s16=0x92,0xf00000,0x500000,0
; given:   mem[0]=5.0,0x7f800000,0x80000001,4.0
; given:   exec=7 v0=0.125,0.25,0.625
image_sample_lz v4, v0, s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_1D
; expect:  v4[0]=5.0,0x7f800000,0x80000000

; case:    mip levels lie smallest first, and a trilinear sample blends two, RDNA1 and RDNA2
; targets: gfx1013 gfx1030/64
; source:  derived: levels of 1, 2 and 4 rows of 256 bytes hold 32, 16 and 8; the level of detail is clamped to the
; source:  last
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0xc000,0x90020fac,0,0x20,0,0
; given:   s16=0x92,0xf00000,0x8500000,0
; given:   mem[0]=32.0 mem[256..767]=16.0 mem[768..1791]=8.0
; given:   exec=15 v0=0.125 v1=0.125 v2=0.0,0.25,1.5,9.0
image_sample_l v4, v[0:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=8.0,10.0,24.0,32.0

; case:    mip levels lie smallest first, and a trilinear sample blends two, RDNA3
; targets: gfx1100
; source:  derived: levels of 1, 2 and 4 rows of 256 bytes hold 32, 16 and 8; the level of detail is clamped to the
; source:  last
; given:   s[8:9]=mem>>8|0xc162000000000000 s10=0xc000,0x90020fac,0,0,0,0
; given:   s16=0x92,0xf00000,0x8500000,0
; given:   mem[0]=32.0 mem[256..767]=16.0 mem[768..1791]=8.0
; given:   exec=15 v0=0.125 v1=0.125 v2=0.0,0.25,1.5,9.0
image_sample_l v4, v[0:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=8.0,10.0,24.0,32.0

; case:    mip levels lie smallest first, and a trilinear sample blends two, RDNA4
; targets: gfx1200
; source:  derived: levels of 1, 2 and 4 rows of 256 bytes hold 32, 16 and 8; the level of detail is clamped to the
; source:  last
; given:   s[8:9]=mem>>8|0xc02c200000000000 s10=0xc000,0x90010fac,0,0,0,0
; given:   s16=0x92,0x1e00000,0x8500000,0
; given:   mem[0]=32.0 mem[256..767]=16.0 mem[768..1791]=8.0
; given:   exec=15 v0=0.125 v1=0.125 v2=0.0,0.25,1.5,9.0
image_sample_l v4, [v0, v1, v2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=8.0,10.0,24.0,32.0

; case:    the level of detail comes from the quad, inactive lanes too
; targets: gfx1013 gfx1030/64
; source:  derived: lanes half an image of 4 texels apart give log2(2) = 1, and those 8 images apart log2(32) = 5
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0xc000,0x90020fac,0,0x20,0,0
; given:   s16=0x92,0xf00000,0x8000000,0
; given:   mem[0]=32.0 mem[256..767]=16.0 mem[768..1791]=8.0
; given:   exec=0x88 v0=0.0,0.5,0.0,0.5,0.0,0.0,0.0,0.0 v1=0.0,0.0,0.25,0.25,0.0,0.0,8.0,8.0
image_sample v4, v[0:1], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_get_lod v[5:6], v[0:1], s[8:15], s[16:19] dmask:0x3 dim:SQ_RSRC_IMG_2D
; expect:  v4[3]=16.0 v4[7]=32.0 v5[3]=1.0 v5[7]=2.0 v6[3]=1.0 v6[7]=5.0

; case:    16-bit gradients, coordinates, clamp and result, RDNA1 and RDNA2
; targets: gfx1013 gfx1030/64
; source:  derived: a gradient of 0.5 (0x3800) gives level 1, which a clamp of 1.5 (0x3e00) raises; 16 and 24 are
; source:  0x4c00 and 0x4e00, and alpha is 1
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0xc000,0x90020fac,0,0x20,0,0
; given:   s16=0x92,0xf00000,0x8000000,0
; given:   mem[0]=32.0 mem[256..767]=16.0 mem[768..1791]=8.0
; given:   exec=3 v0=0x3800 v1=0 v2=0x38003800 v3=0,0x3e00
image_sample_d_cl_g16 v4, v[0:3], s[8:15], s[16:19] dmask:0x9 dim:SQ_RSRC_IMG_2D a16 d16
; expect:  v4[0]=0x3c004c00,0x3c004e00

; case:    16-bit gradients, coordinates, clamp and result, RDNA4
; targets: gfx1200
; source:  derived: a gradient of 0.5 (0x3800) gives level 1, which a clamp of 1.5 (0x3e00) raises; 16 and 24 are
; source:  0x4c00 and 0x4e00, and alpha is 1
; given:   s[8:9]=mem>>8|0xc02c200000000000 s10=0xc000,0x90010fac,0,0,0,0
; given:   s16=0x92,0x1e00000,0x8000000,0
; given:   mem[0]=32.0 mem[256..767]=16.0 mem[768..1791]=8.0
; given:   exec=3 v0=0x3800 v1=0 v2=0x38003800 v3=0,0x3e00
image_sample_d_cl_g16 v4, [v0, v1, v2, v3], s[8:15], s[16:19] dmask:0x9 dim:SQ_RSRC_IMG_2D a16 d16
; expect:  v4[0]=0x3c004c00,0x3c004e00

; case:    an anisotropic sample averages probes along the longer gradient, from the sharper level
; targets: gfx1013 gfx1030/64
; source:  derived: gradients of 4 texels and 1 give 4 probes a texel apart, on columns 2 to 5: (4 + 8 + 16 + 32) / 4
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=1,0x90010fac,0,0x10,0,0
; given:   s16=0x892,0xf00000,0x4a00000,0
; given:   mem[256]=1.0,2.0,4.0,8.0,16.0,32.0,64.0,128.0
; given:   exec=1 v0=0.5 v1=0.0 v2=0.0 v3=1.0 v4=0.5 v5=0.5
image_sample_d v6, v[0:5], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v6[0]=15.0

; case:    the sampler's override turns anisotropy off for a view of one level, and only there
; targets: gfx1013 gfx1030/64
; source:  RDNA2 manual 8.2.7. The sample above becomes one point sample, of column 4
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=1,0x90010fac,0,0x10,0,0
; given:   s[20:21]=mem>>8|0xc160000000000000 s22=1,0x90000fac,0,0x10,0,0
; given:   s16=0x892,0xf00000,0x24a00000,0
; given:   mem[256]=1.0,2.0,4.0,8.0,16.0,32.0,64.0,128.0
; given:   exec=1 v0=0.5 v1=0.0 v2=0.0 v3=1.0 v4=0.5 v5=0.5
image_sample_d v6, v[0:5], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_d v7, v[0:5], s[20:27], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v6[0]=15.0 v7[0]=16.0

; case:    a volume is filtered between its slices
; targets: gfx1013 gfx1030/64
; source:  derived: a quarter of the way from 8 to 16
; given:   s[8:9]=mem>>8|0x160000000000000 s10=0,0xa0000fac,1,0,0,0
; given:   s16=0x92,0xf00000,0x500000,0
; given:   mem[0]=8.0 mem[256]=16.0
; given:   exec=1 v0=0.5 v1=0.5 v2=0.375
image_sample_lz v4, v[0:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_3D
; expect:  v4[0]=10.0

; case:    a cube is filtered across its edges and corners
; targets: gfx1013 gfx1030/64
; source:  derived: +X holds 3, and has +Z (12) on its left and +Y (6) above. The edge gives (3 + 12) / 2, and the
; source:  corner the mean of all three
; given:   s[8:9]=mem>>8|0x160000000000000 s10=0,0xb0000fac,5,0,0,0
; given:   s16=0x92,0xf00000,0x500000,0
; given:   mem[0]=3.0 mem[256]=99.0 mem[512]=6.0 mem[768]=99.0 mem[1024]=12.0 mem[1280]=99.0
; given:   exec=7 v0=1.5,1.0,1.0 v1=1.5,1.5,1.0 v2=0.0
image_sample_lz v4, v[0:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_CUBE
; expect:  v4[0]=3.0,7.5,7.0

; case:    a quad across an edge of a cube is measured on one face
; targets: gfx1013 gfx1030/64
; source:  derived: the middle of +Z's right half, (0.5, 0, 1), lies at s = -2 in the plane of +X, which is half a
; source:  face, or 2 texels, beyond the first lane at the edge
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0xc000,0xb0000fac,5,0,0,0
; given:   s16=0x92,0xf00000,0,0
; given:   exec=1 v0=1.0,1.75,1.0,1.75 v1=1.5 v2=0.0,4.0,0.0,4.0
image_get_lod v4, v[0:2], s[8:15], s[16:19] dmask:0x2 dim:SQ_RSRC_IMG_CUBE
; expect:  v4[0]=1.0

; case:    gather4 goes counter-clockwise from the lower left, and a comparison comes before the filter
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.1; derived: 6 < texel holds in the lower row alone
; given:   s[8:9]=mem>>8|0x4160000000000000 s10=0x4000,0x90000fac,0,0,0,0
; given:   s16=0x1092,0xf00000,0x500000,0
; given:   mem[0]=0.0,4.0 mem[256]=8.0,16.0
; given:   exec=1 v0=6.0 v1=0.5 v2=0.375
image_gather4_lz v[4:7], v[1:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
image_sample_c_lz v8, v[0:2], s[8:15], s[16:19] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=8.0 v5[0]=16.0 v6[0]=4.0 v7[0]=0.0 v8[0]=0.25

; case:    an integer image is never filtered
; targets: gfx1013 gfx1030/64
; source:  derived: the nearest texel, and an integer 1 for the alpha that it lacks
; given:   s[8:9]=mem>>8|0x4140000000000000 s10=0,0x80000fac,0,0,0,0
; given:   s16=0x92,0xf00000,0x500000,0
; given:   mem[0]=7,9
; given:   exec=3 v0=0.4,0.6
image_sample_lz v[4:5], v0, s[8:15], s[16:19] dmask:0x9 dim:SQ_RSRC_IMG_1D
; expect:  v4[0]=7,9 v5[0]=1,1

; case:    resinfo describes the view, RDNA1 and RDNA2
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 10.1; derived: from level 1 of 40x12, slices 2 to 6; a level past the view has no size
; given:   s[8:9]=mem>>8|0xc160000000000000 s10=0x2c009,0xd0031fac,0x20006,0x30,0,0
; given:   exec=7 v0=0,2,3
image_get_resinfo v[4:7], v0, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D_ARRAY
; expect:  v4[0]=20,5,0 v5[0]=6,1,0 v6[0]=5,5,0 v7[0]=3,3,3

; case:    resinfo describes the view, RDNA3
; targets: gfx1100
; source:  RDNA3 manual 10.1; derived: from level 1 of 40x12, slices 2 to 6; a level past the view has no size
; given:   s[8:9]=mem>>8|0xc163000000000000 s10=0x2c009,0xd0031fac,0x20006,0,0,0
; given:   exec=7 v0=0,2,3
image_get_resinfo v[4:7], v0, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D_ARRAY
; expect:  v4[0]=20,5,0 v5[0]=6,1,0 v6[0]=5,5,0 v7[0]=3,3,3

; case:    resinfo describes the view, RDNA4
; targets: gfx1200
; source:  RDNA3 manual 10.1; derived: from level 1 of 40x12, slices 2 to 6; a level past the view has no size
; given:   s[8:9]=mem>>8|0xc22c300000000000 s10=0x2c009,0xd0018fac,0x20006,0,0,0
; given:   exec=7 v0=0,2,3
image_get_resinfo v[4:7], v0, s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D_ARRAY
; expect:  v4[0]=20,5,0 v5[0]=6,1,0 v6[0]=5,5,0 v7[0]=3,3,3

; case:    a texel's samples lie side by side
; targets: gfx1013 gfx1030/64
; source:  derived: sample 2 of texel 1, of four each; there is no sample 4
; given:   s[8:9]=mem>>8|0x4140000000000000 s10=0,0xe0020fac,0,0x20,0,0
; given:   mem[0..31]=10+i
; given:   exec=3 v0=1 v1=0 v2=2,4
image_load v4, v[0:2], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D_MSAA
; expect:  v4[0]=16,0

; case:    RDNA4 pads a row to 128 bytes
; targets: gfx1200
; source:  rocjitsu's image addressing for gfx12
; given:   s[8:9]=mem>>8|0x4028000000000000 s10=0x4000,0x90000fac,0,0,0,0
; given:   mem[128]=5
; given:   exec=1 v0=0 v1=1
image_load v4, [v0, v1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=5

; case:    a pitch above the width replaces the padding
; targets: gfx1100
; source:  RDNA3 manual 10.5
; given:   s[8:9]=mem>>8|0x4140000000000000 s10=0x4000,0x90000fac,0x7f,0,0,0
; given:   mem[512]=5
; given:   exec=1 v0=0 v1=1
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=5

; case:    a texel outside guest memory faults
; targets: gfx1013 gfx1030/64
; source:  derived: row 32 starts at the end of memory
; given:   s[8:9]=mem>>8|0x140000000000000 s10=0xfc000,0x90000fac,0,0,0,0
; given:   v0=0 v1=lane+30
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  fault=load fault.lane=2 fault.address=mem+8192 fault.size=4

; case:    a tiled image that nobody locates faults
; targets: gfx1013 gfx1030/64
; source:  derived from the list in docs/images.md: cause 6, with the swizzle mode
; given:   s[8:9]=mem>>8|0x140000000000000 s10=0,0x91b00fac,0,0,0,0
; given:   exec=6
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  fault=bad-descriptor fault.lane=1 fault.address=6 fault.size=27
