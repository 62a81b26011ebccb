"""`exec`, and through it the assembler."""

from support import ENGINES, TARGETS, CliTest


class WithAssembly(CliTest):
    def execute(self, text, options="", target="gfx1100"):
        """The registers, which both engines must agree on."""
        self.write("t.s", text)
        first, second = (self.json(f"exec t.s --target {target} {options} --engine {engine}") for engine in ENGINES)
        self.assertEqual(first, second)
        return first

    def refuses(self, text, *expected, options=""):
        self.write("t.s", text)
        self.fails(f"exec t.s --target gfx1100 {options}", *expected)


class Exec(WithAssembly):
    def test_it_shows_what_was_set_or_written(self):
        for target in TARGETS:
            registers = self.execute(
                "v_add_nc_u32 v2, v0, v1\ns_mov_b32 s4, 0\ns_cmp_eq_u32 s9, -1",
                "--set v0=7 --set v1=1,0x10 --set s9=-1",
                target,
            )
            vectors = {"v0": [7] * 32, "v1": [1, 16] + [0] * 30, "v2": [8, 23] + [7] * 30}
            fixed = {"exec": 2**32 - 1, "vcc": 0, "scc": 1, "mode": 0x3F0}
            self.assertEqual(registers, {**fixed, "s4": 0, "s9": 2**32 - 1, **vectors})

    def test_wave64_masks(self):
        options = "--wave64 --set exec=0x8000000000000001"
        registers = self.execute("v_cmp_eq_u32 vcc, 0, v0\nv_mov_b32 v1, 5", options)
        self.assertEqual(registers["vcc"], 2**63 + 1)
        self.assertEqual(registers["v1"], [5] + [0] * 62 + [5])

    def test_floats_and_pairs(self):
        registers = self.execute("v_add_f64 v[2:3], v[0:1], 1.0", "--set v[0:1]=0.5 --set S0=-2.0")
        self.assertEqual((registers["v3"][0], registers["s0"]), (0x3FF80000, 0xC0000000))

    def test_mode_decides_flushing(self):
        for mode, product in (("0x3f0", 2), ("3C0", 0)):
            registers = self.execute("v_mul_f32 v1, 2.0, v0", f"--set v0=1 --mode {mode}")
            self.assertEqual(registers["v1"][0], product)

    def test_it_has_64_kib_of_lds(self):
        text = "ds_store_b32 v0, v1\nds_load_b32 v2, v0"
        self.assertEqual(self.execute(text, "--set v0=65532,65536 --set v1=9")["v2"][:2], [9, 0])

    def test_bad_settings(self):
        cases = {
            "v256=1": "not one of",
            "s0=1,2": "at most 1 value",
            "v0=" + ",".join("1" * 33): "at most 32 values",
            "exec=0x100000000": "does not fit",
            "scc=2": "0 or 1",
            "v0": "REG=VALUE",
        }
        for setting, cause in cases.items():
            self.refuses("s_nop 0", cause, options=f"--set {setting}")
        self.refuses("s_nop 0", "--mode", options="--mode fast")


class Assembler(WithAssembly):
    def test_both_spellings_of_16_bit_registers_in_one_text(self):
        text = "v_add_f16 v1, v0, v0 ; not v0.h\nv_add_f16 v1.h, v0.h, v0.l"
        for target in ("gfx1100", "gfx1200"):
            self.assertEqual(self.execute(text, "--set v0=0x40003c00", target)["v1"][0], 0x42004000)

    def test_text_as_other_editors_save_it(self):
        registers = self.execute("\ufeff\r\nS_MOV_B32 s0, 1 // caf\u00e9\r\n\r\n\ts_add_u32 s0, s0, 2")
        self.assertEqual(registers["s0"], 3)
        self.refuses("s_nop 0".encode("utf-16"), "not assembly in ASCII or UTF-8")

    def test_macros_and_loops(self):
        text = r"""
            .macro add amount, times=1
                .rept \times
                    s_add_u32 s0, s0, \amount
                .endr
            .endm
            .macro countdown n
                .if \n
                    add \n
                    countdown (\n-1)
                .endif
            .endm
            add 1000, 1 + 2
            countdown 4
            .irp amount, 20, 30
                add \amount
            .endr
            .purgem add"""
        self.assertEqual(self.execute(text)["s0"], 3060)

    def test_errors_name_their_line(self):
        self.refuses("s_nop 0\n\nv_frob v0", "t.s: line 3: invalid instruction", "v_frob v0")
        self.refuses("s_branch nowhere", "nowhere")
        self.refuses("s_mov_b32 s0, missing", "'missing' is not defined")
        self.refuses(".amdhsa_code_object_version 3", "versions 4 to 6")
        self.refuses('.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"', "for gfx1030, not gfx1100")
        self.fails("exec t.s --target gfx1250x", "gfx1250x")
        self.write("t.s", "s_nop 0")
        self.fails("exec t.s", "needs a target")

    def test_text_that_would_abort_or_hang_llvm(self):
        self.assertEqual(self.execute("s_endpgm\n.byte 1\n.p2align 4\n.data\n.byte 1\n.balignl 8, 5")["scc"], 0)
        self.assertEqual(self.execute("f: s_mov_b32 s0, 1\n.data\nend:\n.size f, end - f")["s0"], 1)
        self.refuses(".set count, max(1, missing)", "'count' has no constant value")
        self.refuses(".bss\n.uleb128 x - .", "not supported")
        self.refuses(". s0, 1", "line 1")
        self.write("t.s", ".amdgpu_metadata\n---\na: 1\n  b: 2\n.end_amdgpu_metadata\n")
        message = self.wavelift("exec t.s --target gfx1100", status=2).stderr
        self.assertTrue(message.startswith("error: t.s: line 1: the metadata is not valid YAML"), message)

    def test_it_reads_no_file_and_prints_nothing(self):
        self.write("other.s", "s_nop 0\n")
        pasted = '.macro m part\n.inc\\part "other.s"\n.endm\nm bin'
        for text in ('.incbin "other.s"', '.INCLUDE "other.s"', '.print "hello"', pasted):
            self.refuses(text, "is not supported")

    def test_a_loop_takes_no_named_values(self):
        for start in (".irp r, a=1", ".irp r, 1 a = 2", ".irpc r, a=1", ".irp r, /*\n*/ a=1"):
            self.refuses(f"{start}\ns_nop 0\n.endr", "cannot have a '='")

    def test_blow_ups_are_refused(self):
        doubling = "".join(f"a{n} = a{n + 1} + a{n + 1}\n" for n in range(60))
        cases = (
            (".rept 1 << 40\ns_nop 0\n.endr", "expands to over"),
            (".rept 1 << 40\n.endr", "expands to over"),
            (".rept 5000\n" * 3 + "s_nop 0\n" + ".endr\n" * 3, "line 1: the text expands to over"),
            (".irpc c, 0123456789\n" * 12 + ".endr\n" * 12, "expands"),
            (".macro m a\nm " + "\\a" * 50 + "\n.endm\nm x", "expands to over"),
            (".macro m n\n.if \\n\n" + "m (\\n-1)\n" * 9 + ".endif\n.endm\nm 18", "expands"),
            (".macro m\n.irp r, 1\nm\n.endr\n.endm\n.rept 1\nm\n.endr", "nested too deeply"),
            (".fill 1 << 40, 4, 0", "reserves over"),
            (".zero 1 << 40", "reserves over"),
            (".org 1 << 40", "reserves over"),
            (".p2align 31", "reserves over"),
            (".dcb.l 1 << 40, 0", "not supported"),
            (".long " + "(" * 100000, "operators"),
            ("s_mov_b32 s0, " + "-" * 100000 + "1", "operators"),
            (".long a0\n" + doubling + "a60 = 1", "too many terms"),
        )
        for text, cause in cases:
            with self.subTest(text=text[:40]):
                self.refuses(text, cause)
