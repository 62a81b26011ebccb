"""gfx1250's code objects, descriptors and launches. The values are those of AMD's rocjitsu tests and CDNA5 manual."""

import struct

import numpy as np
from support import ENGINES, KERNELS, CliTest

# Encodings whose text no instruction case shows.
DISASSEMBLY = {
    "BEB801FE FFFFFF80 FFFFFFFF": "s_mov_b64 s[56:57],",
    "46040504 00000000 C1F00000": "v_fmamk_f64 v[2:3], v[4:5],",
    "7F023880": "v1.h, 0",
    "D0710001 7C000000 7C140C00": "tensor_load_to_lds s[0:3], s[12:19], s[20:23]",
    "C405C07C 40800820 00000007": "buffer_load_b128 v[32:35], v7, s[4:7], null offen",
    "C405C07C 00800820 00000007": "buffer_load_b128 v[32:35], off, s[4:7], null",
    "CC350000 04020900 CC330006 02026912": "v[6:13], v[18:33], v[52:67], 0, v0, v4",
    "CC65081A 1C8E0112": "v35 index_key:1",
    "CC65201A 1C8E0112": "v35 matrix_a_reuse",
    "CC65401A 1C8E0112": "v35 matrix_b_reuse",
}


def words(text):
    return "".join(f".long 0x{word}\n" for word in text.split())


class Gfx1250(CliTest):
    def kernel(self, code, **fields):
        fields = {"next_free_vgpr": 16, "next_free_sgpr": 64, "user_sgpr_kernarg_segment_ptr": 1} | fields
        self.write(
            "k.s",
            '.amdgcn_target "amdgcn-amd-amdhsa--gfx1250"\n.text\n.globl k\n.p2align 8\n.type k,@function\n'
            + f"k:\n{code}\ns_endpgm\n.rodata\n.p2align 6\n.amdhsa_kernel k\n"
            + "".join(f".amdhsa_{name} {value}\n" for name, value in fields.items())
            + ".end_amdhsa_kernel\n",
        )

    def expect(self, launch, expected, after=""):
        for engine in ENGINES:
            self.wavelift(f"run {launch} --arg out=out.npy:u32:{len(expected)} {after} --engine {engine}")
            np.testing.assert_array_equal(np.load(self.folder / "out.npy"), expected)

    def test_disassembly(self):
        for encoding, text in DISASSEMBLY.items():
            self.write("k.s", words(encoding))
            self.assertIn(text, self.wavelift("disasm k.s --target gfx1250").stdout)

    def test_an_object_of_only_text_loads(self):
        names, code = b"\0.text\0.shstrtab\0".ljust(20, b"\0"), struct.pack("<I", 0xBFB00000)
        ident = b"\x7fELF\2\1\1\x40\3".ljust(16, b"\0")
        header = ident + struct.pack("<HHIQQQIHHHHHH", 1, 224, 1, 0, 0, 88, 0x49, 64, 0, 0, 64, 3, 2)
        section = struct.Struct("<IIQQQQIIQQ").pack
        sections = bytes(64) + section(1, 1, 6, 0, 64, 4, 0, 0, 4, 0) + section(7, 3, 0, 0, 68, 17, 0, 0, 1, 0)
        self.write("k.o", header + code + names + sections)
        self.assertIn("gfx1250", self.wavelift("info k.o").stdout)
        for engine in ENGINES:
            self.wavelift(f"run k.o --grid 1 --block 32 --engine {engine}")

    def test_there_is_no_wave64(self):
        self.write("k.s", "s_nop 0")
        self.fails("exec k.s --target gfx1250 --wave64", "gfx1250")

    def test_ids_beyond_the_descriptors_setting_are_zero(self):
        code = """s_load_b64 s[0:1], s[0:1]
                  s_bfe_u32 s2, ttmp8, 25 | 5 << 16
                  v_readlane_b32 s3, v0, 31
                  v_dual_mov_b32 v1, s2 :: v_dual_mov_b32 v2, s3
                  global_store_b32 v1, v2, s[0:1] scale_offset"""
        for setting in (0, 1):
            self.kernel(code, system_vgpr_workitem_id=setting)
            self.expect("k.s --grid 1 --block 32,4", [31 | setting * y << 10 for y in range(4)])

    def test_preloaded_arguments_follow_the_other_user_sgprs(self):
        # With 30 of them the count of user SGPRs is 32, which needs its sixth bit.
        for length, size in ((2, 0), (30, 136)):
            code = f"""s_load_b64 s[40:41], s[0:1]
                       v_dual_mov_b32 v2, s2 :: v_dual_mov_b32 v3, s{length + 1}
                       global_store_b64 v0, v[2:3], s[40:41]"""
            self.kernel(
                code, user_sgpr_kernarg_preload_length=length, user_sgpr_kernarg_preload_offset=3, kernarg_size=size
            )
            values = " ".join(f"--arg u32={dword}" for dword in range(2, 34))
            self.expect("k.s --grid 1 --block 1", [3, 2 + length], values)

    def test_vgprs_come_in_blocks_of_16_up_to_1024(self):
        # A relative source beyond the allocation reads v0.
        code = """s_load_b96 s[0:2], s[0:1]
                  s_mov_b32 m0, s2
                  v_movreld_b32 v0, 7
                  v_movrels_b32 v1, v0
                  global_store_b32 v0, v1, s[0:1]"""
        for named, index, expected in ((17, 31, 7), (17, 32, 0), (1024, 1023, 7)):
            self.kernel(code, next_free_vgpr=named)
            self.expect("k.s --grid 1 --block 1", [expected], f"--arg u32={index}")

    def test_lds_comes_in_blocks_of_2_kib_up_to_320(self):
        self.kernel("""s_load_b96 s[0:2], s[0:1]
                       v_dual_mov_b32 v1, s2 :: v_dual_mov_b32 v2, 7
                       v_mov_b32 v3, 7
                       ds_store_b64 v1, v[2:3]
                       ds_load_b64 v[2:3], v1
                       global_store_b64 v0, v[2:3], s[0:1]""")
        for asked, end in ((257, 2048), (320 << 10, 320 << 10)):
            self.expect(f"k.s --grid 1 --block 1 --lds {asked}", [7, 0], f"--arg u32={end - 4}")
        self.fails(f"run k.s --grid 1 --block 1 --lds {(320 << 10) + 1}", "over the limit of 327680")

    def test_the_descriptor_allocates_named_barriers(self):
        code = """s_load_b64 s[0:1], s[0:1]
                  s_mov_b32 m0, 4 | 9 << 16
                  s_barrier_init m0
                  s_get_barrier_state s2, m0
                  s_get_barrier_state s3, 5
                  v_dual_mov_b32 v2, s2 :: v_dual_mov_b32 v3, s3
                  v_mov_b32 v0, 0
                  global_store_b64 v0, v[2:3], s[0:1]"""
        for blocks, expected in ((0, [0, 0]), (1, [0x1000091, 0x1000000])):
            self.kernel(code, named_barrier_count=blocks)
            self.expect("k.s --grid 1 --block 64", expected)

    def test_a_compiled_kernel_gets_the_clusters_that_it_requires(self):
        self.build(KERNELS / "cluster.ll", "gfx1250", "-Wno-unused-command-line-argument", "-Wno-override-module")
        launch = "k.hsaco --grid 4,4 --block 64"
        self.expect(launch, np.arange(16) ^ 1)
        self.fails(f"run {launch} --cluster 4 --arg out=out.npy:u32:16", "compiled for clusters of 2x2x1")
        self.wavelift(f"diff {launch} --arg out=out.npy:u32:16")

    def test_a_recording_keeps_the_cluster_and_the_barrier_width(self):
        self.kernel("""ds_atomic_async_barrier_arrive_b64 v0
                       ds_load_b32 v2, v0
                       v_readfirstlane_b32 s2, v2
                       s_and_b32 s3, ttmp6, 0xfff000
                       s_cmp_eq_u64 s[2:3], 0x00021000ffe00000
                       s_cbranch_scc1 1
                       s_trap 2""")
        launch = "run k.s --grid 2,3 --block 1 --lds 8"
        self.fails(f"{launch} --cluster 2,3", "trap", status=3)
        self.fails(f"{launch} --lds-barrier-width 21", "trap", status=3)
        self.wavelift(f"{launch} --cluster 2,3 --lds-barrier-width 21 --record k.wlrec")
        for engine in ENGINES:
            self.wavelift(f"run k.wlrec --engine {engine}")

    def test_y_wraps_after_16_bits_and_leaves_z_alone(self):
        self.kernel(
            """s_cmp_lt_u32 ttmp7, 0x10000
                       s_cbranch_scc1 1
                       s_trap 2""",
            system_sgpr_workgroup_id_y=1,
            system_sgpr_workgroup_id_z=1,
        )
        for engine in ENGINES:
            self.wavelift(f"run k.s --grid 1,65537 --block 1 --engine {engine}")
            self.fails(f"run k.s --grid 1,1,2 --block 1 --engine {engine}", "trap", status=3)

    def test_impossible_launches(self):
        self.write("k.s", "s_nop 0")
        run = "run k.s --block 32 --target"
        self.fails(f"{run} gfx1250 --grid 17 --cluster 17", "over the limit of 16 workgroups")
        self.fails(f"{run} gfx1250 --grid 3,2 --cluster 2", "not made of whole clusters")
        self.fails(f"{run} gfx1250 --grid 1 --lds-barrier-width 20", "not 20")
        self.fails(f"{run} gfx1200 --grid 2 --cluster 2", "has no workgroup clusters")
