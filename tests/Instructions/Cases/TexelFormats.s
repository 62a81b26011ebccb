; Conversion between texels and VGPRs. s[8:15] is the image.

; case:    unorm, and a texel out of range, RDNA1 and RDNA2
; targets: gfx1013 gfx1030/64
; source:  derived: 0, 51, 255 and 1 of 255
; given:   s[8:9]=mem>>8|0xc380000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x01ff3300 exec=3 v0=0,4 v1=0
image_load v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.0,0.0 v5[0]=0.2,0.0 v6[0]=1.0,0.0 v7[0]=0x3b808081,0.0

; case:    unorm, and a texel out of range, RDNA3
; targets: gfx1100
; source:  derived: 0, 51, 255 and 1 of 255
; given:   s[8:9]=mem>>8|0xc2a0000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x01ff3300 exec=3 v0=0,4 v1=0
image_load v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.0,0.0 v5[0]=0.2,0.0 v6[0]=1.0,0.0 v7[0]=0x3b808081,0.0

; case:    unorm, and a texel out of range, RDNA4
; targets: gfx1200
; source:  derived: 0, 51, 255 and 1 of 255
; given:   s[8:9]=mem>>8|0xc054000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x01ff3300 exec=3 v0=0,4 v1=0
image_load v[4:7], [v0, v1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.0,0.0 v5[0]=0.2,0.0 v6[0]=1.0,0.0 v7[0]=0x3b808081,0.0

; case:    snorm's lowest code is -1 too
; targets: gfx1013 gfx1030/64
; source:  derived: -512, -511 and 511 of 511, and -2 of 1
; given:   s[8:9]=mem>>8|0xc330000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x9ff80600 exec=1 v0=0 v1=0
image_load v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=-1.0 v5[0]=-1.0 v6[0]=1.0 v7[0]=-1.0

; case:    scaled integers become floats
; targets: gfx1013 gfx1030/64
; source:  derived
; given:   s[8:9]=mem>>8|0xc3b0000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x807fff02 exec=1 v0=0 v1=0
image_load v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=2.0 v5[0]=-1.0 v6[0]=127.0 v7[0]=-128.0

; case:    11_11_10 has its 10-bit float first
; targets: gfx1013 gfx1030/64
; source:  derived: 0x1f0 is 1.5, 0x001 is 2^-20 and 0x7c0 is infinite
; given:   s[8:9]=mem>>8|0xc2b0000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x1f0|1<<10|0x7c0<<21 exec=1 v0=0 v1=0
image_load v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=1.5 v5[0]=0x35800000 v6[0]=0x7f800000 v7[0]=1.0

; case:    sRGB has eight significant bits, and its alpha is linear
; targets: gfx1013 gfx1030/64
; source:  measured by the AnyPS5 project on gfx1035; derived: code 188 is 0.50289, nearest to 129/256
; given:   s[8:9]=mem>>8|0xc820000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x33ffbc00 exec=1 v0=0 v1=0
image_load v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.0 v5[0]=0.50390625 v6[0]=1.0 v7[0]=0.2

; case:    two texels share their red and blue
; targets: gfx1013 gfx1030/64
; source:  derived: the bytes are R, G, B, G
; given:   s[8:9]=mem>>8|0xc950000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x04030201 exec=3 v0=0,1 v1=0
image_load v[4:6], v[0:1], s[8:15] dmask:0x7 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=1,1 v5[0]=2,4 v6[0]=3,3

; case:    eight texels share a byte
; targets: gfx1013 gfx1030/64
; source:  derived: bits 0, 1 and 9 of 0x201
; given:   s[8:9]=mem>>8|0xc8a0000000000000 s10=3,0x90000fac,0,0,0,0
; given:   mem[0]=0x201 exec=7 v0=0,1,9 v1=0
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=1.0,0.0,1.0

; case:    a packed load leaves the bits alone, and may extend their sign
; targets: gfx1013 gfx1030/64
; source:  RDNA2 manual, IMAGE_LOAD_PCK_SGN
; given:   s[8:9]=mem>>8|0xc0e0000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x7fff8001 exec=3 v0=0,1 v1=0
image_load_pck_sgn v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0xffff8001,0x7fff

; case:    d16 truncates an f32
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 9.3.1; derived: just below 1 + 2^-10, and 10^6, which stays finite
; given:   s[8:9]=mem>>8|0xc400000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0x3f801fff,1000000.0 exec=1 v0=0 v1=0
image_load v4, v[0:1], s[8:15] dmask:0x3 dim:SQ_RSRC_IMG_2D d16
; expect:  v4[0]=0x7bff3c00

; case:    d16 rounds other formats to nearest
; targets: gfx1013 gfx1030/64
; source:  RDNA3 manual 9.3.1; derived: 65534/65535 is nearest to 1
; given:   s[8:9]=mem>>8|0xc170000000000000 s10=0,0x90000fac,0,0,0,0
; given:   mem[0]=0xfffe exec=1 v0=0 v1=0
image_load v4, v[0:1], s[8:15] dmask:0x3 dim:SQ_RSRC_IMG_2D d16
; expect:  v4[0]=0x3c00

; case:    BC1 has four colours if its first endpoint is the greater, and otherwise three and a hole
; targets: gfx1013 gfx1030/64
; source:  Khronos Data Format Specification, S3TC; derived: 2/3 of white is 170/255, and the second block's index 3 is
; source:  transparent
; given:   s[8:9]=mem>>8|0xca90000000000000 s10=0xc001,0x90000fac,0,0,0,0
; given:   mem[0]=0x0000ffff,0xe4,0xffff0000,0xe4 exec=15 v0=0,1,2,7 v1=0
image_load v[4:5], v[0:1], s[8:15] dmask:0x9 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=1.0,0.0,0x3f2aaaab,0.0 v5[0]=1.0,1.0,1.0,0.0

; case:    BC4 with six steps ends in 0 and 1
; targets: gfx1013 gfx1030/64
; source:  Khronos Data Format Specification, RGTC; derived: indices 2, 6 and 7 between 0 and 255
; given:   s[8:9]=mem>>8|0xcaf0000000000000 s10=0xc000,0x90000fac,0,0,0,0
; given:   mem[0]=0x01f2ff00,0 exec=7 v0=0,1,2 v1=0
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.2,0.0,1.0

; case:    BC6H mode 3 has two plain 10-bit endpoints
; targets: gfx1013 gfx1030/64
; source:  Khronos Data Format Specification, BPTC; derived: red goes from 0 to the largest half, 65504, at index 15
; given:   s[8:9]=mem>>8|0xcb30000000000000 s10=0xc000,0x90000fac,0,0,0,0
; given:   mem[0]=3,0x3ff<<3,0xf0,0 exec=3 v0=0,1 v1=0
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.0,65504.0

; case:    BC7 mode 6 has a low bit for each endpoint
; targets: gfx1013 gfx1030/64
; source:  Khronos Data Format Specification, BPTC; derived: red goes from 0 to 255, and index 3 weighs 13/64, which
; source:  gives 52; alpha from 0 to 1
; given:   s[8:9]=mem>>8|0xcb50000000000000 s10=0xc000,0x90000fac,0,0,0,0
; given:   mem[0]=0x40|0x7f<<14,0,0xf31,0 exec=7 v0=0,1,2 v1=0
image_load v[4:5], v[0:1], s[8:15] dmask:0x9 dim:SQ_RSRC_IMG_2D
; expect:  v4[0]=0.0,0x3e50d0d1,1.0 v5[0]=0.0,0.0,0x3b808081

; case:    a unorm store clamps and rounds to even, and a NaN is zero
; targets: gfx1013 gfx1030/64
; source:  derived: 127.5 goes to 128
; given:   s[8:9]=mem>>8|0xc380000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=0.5 v5=2.0 v6=-1.0 v7=0x7fc00000
image_store v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=0xff80

; case:    a 2-bit snorm store rounds a half away from zero
; targets: gfx1013 gfx1030/64
; source:  measured by the AnyPS5 project on gfx1036, for a typed buffer store
; given:   s[8:9]=mem>>8|0xc330000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=0 v5=0 v6=0 v7=-0.5
image_store v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=0xc0000000

; case:    an integer store saturates
; targets: gfx1013 gfx1030/64
; source:  measured by the AnyPS5 project on gfx1035
; given:   s[8:9]=mem>>8|0xc3d0000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=300 v5=-300&0xffffffff v6=-2&0xffffffff v7=5
image_store v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=0x05fe807f

; case:    an sRGB store encodes all but alpha
; targets: gfx1013 gfx1030/64
; source:  derived: 0.5 encodes to 0.7354, code 188; 0.001 to 0.01292, code 3
; given:   s[8:9]=mem>>8|0xc820000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=0.5 v5=0.001 v6=1.0 v7=0.2
image_store v[4:7], v[0:1], s[8:15] dmask:0xf dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=0x33ff03bc

; case:    a shared exponent suits the largest channel
; targets: gfx1013 gfx1030/64
; source:  Vulkan's conversion; derived: 1.999 rounds up to 2 = 256 * 2^(17 - 24)
; given:   s[8:9]=mem>>8|0xc840000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=1.999 v5=0.5 v6=-1.0
image_store v[4:6], v[0:1], s[8:15] dmask:0x7 dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=17<<27|64<<9|256

; case:    components that a store lacks are zero
; targets: gfx1100
; source:  RDNA3 manual 10.4
; given:   s[8:9]=mem>>8|0xc2e0000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=1 v5=2
image_store v[4:5], v[0:1], s[8:15] dmask:0x9 dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=0x02000001

; case:    components that a store lacks repeat the first
; targets: gfx1200
; source:  RDNA4 manual 10.4.2
; given:   s[8:9]=mem>>8|0xc05c000000000000 s10=0,0x90000fac,0,0,0,0
; given:   exec=1 v0=0 v1=0 v4=1 v5=2
image_store v[4:5], [v0, v1], s[8:15] dmask:0x9 dim:SQ_RSRC_IMG_2D
; expect:  mem[0]=0x02010101

; case:    a format that does not exist faults
; targets: gfx1013 gfx1030/64
; source:  derived from the list in docs/images.md: cause 1, with the format
; given:   s[8:9]=mem>>8|0x640000000000000 s10=0,0x90000fac,0,0,0,0
image_load v4, v[0:1], s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_2D
; expect:  fault=bad-descriptor fault.address=1 fault.size=100
