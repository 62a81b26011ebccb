"""`run` gives a kernel what hardware and an HSA runtime would, on every generation."""

import itertools
import os
from unittest import mock

import numpy as np
from support import ENGINES, KERNELS, SAXPY, TARGETS, CliTest

LAUNCH = "--global 100 --block 64 --arg i32=100 --arg f32=2 --arg in=x.npy"


class Run(CliTest):
    def outputs(self, words):
        """What each engine leaves in out.npy."""
        for engine in ENGINES:
            self.wavelift(f"run {words} --engine {engine}")
            yield np.load(self.folder / "out.npy")

    def expect(self, words, expected):
        for output in self.outputs(words):
            np.testing.assert_array_equal(output, expected)

    def test_ids_with_partial_waves_and_workgroups(self):
        z, y, x = np.indices((5, 7, 23))
        local, group = x % 9 | y % 3 << 4 | z % 2 << 8, x // 9 | y // 3 << 4 | z // 2 << 8
        for target, flags in itertools.product(TARGETS, ([], ["-mwavefrontsize64"])):
            with self.subTest(target=target, flags=flags):
                self.build(KERNELS / "launch.cl", target, "-mcode-object-version=4", *flags)
                self.expect(
                    "k.hsaco --kernel ids --global 23,7,5 --block 9,3,2 "
                    "--arg out=out.npy:u32:5,7,23 --arg u32=9 --arg u32=3 --arg u32=2",
                    local | group << 12 | 1 << 24,
                )

    def test_dispatch_packet_and_hidden_arguments(self):
        packet = [2 | 2 << 16, 4 | 3 << 16, 1, 9, 7, 1, 0, 40]
        hidden = [2, 2, 1, 4 | 3 << 16, 1 | 1 << 16, 1, *[0] * 10, 2]
        for version in (4, 5, 6):
            with self.subTest(version=version):
                self.build(KERNELS / "launch.cl", "gfx1030", f"-mcode-object-version={version}")
                self.expect(
                    "k.hsaco --kernel packet --global 9,7 --block 4,3 --lds 40 --arg out=out.npy:u32:25",
                    packet + (hidden if version > 4 else [0] * 17),
                )

    def test_a_large_array_is_restored_for_each_repetition(self):
        self.build(SAXPY)
        x = np.arange(300_000, dtype=np.float32)
        np.save(self.folder / "x.npy", x)
        self.expect(
            f"k.hsaco --global {x.size} --block 200 --repeat 2 --arg i32={x.size} --arg f32=2 --arg in=x.npy "
            "--arg inout=x.npy:out.npy",
            3 * x,
        )

    def test_values_of_every_size(self):
        self.build(KERNELS / "launch.cl")
        self.expect(
            "k.hsaco --kernel values --grid 1 --block 1 --arg out=out.npy:f64:6 --arg i8=-128 "
            "--arg U16=0xFFFF --arg i64=-5000000000 --arg f32=0.1 --arg f64=1e-300 --arg bytes=0102fe",
            [-128, 65535, -5e9, np.float32(0.1), 1e-300, 254],
        )

    def test_local_arguments_follow_the_kernels_own_lds(self):
        self.build(KERNELS / "launch.cl")
        self.expect(
            "k.hsaco --kernel locals --grid 1 --block 5 --arg out=out.npy:u32:5 --arg local=5 --arg local=40",
            [10 + 102 * (4 - i) for i in range(5)],
        )

    def test_linked_and_relocatable_objects_and_their_assembly(self):
        primes, fibonacci = (2, 3, 5, 7, 11, 13, 17, 19), (0, 1, 1, 2, 3, 5, 8)
        expected = [primes[i % 8] + 2000 + i % 8 * i + fibonacci[i % 7] for i in range(96)]
        forms = (("k.hsaco", []), ("k.o", ["-c"]), ("k.s", ["-S", "-g"]), ("k0.hsaco", ["-O0"]))
        for target, (name, flags) in itertools.product(TARGETS, forms):
            with self.subTest(target=target, name=name):
                self.build(KERNELS / "linking.cl", target, *flags, output=name)
                self.expect(f"{name} --grid 1 --block 96 --arg out=out.npy:u32:96", expected)

    def test_repetitions_start_from_the_same_variables(self):
        self.build(KERNELS / "linking.cl")
        self.expect("k.hsaco --grid 1 --block 2 --arg out=out.npy:u32:2 --repeat 3", [2002, 2005])

    def test_wave64_scratch_and_assembly(self):
        for target in TARGETS:
            with self.subTest(target=target):
                self.build(KERNELS / "linking.cl", target, "-mwavefrontsize64", "-S", output="k.s")
                for output in self.outputs("k.s --grid 1 --block 128 --arg out=out.npy:u32:128"):
                    self.assertEqual(output[127], 19 + 2000 + 7 * 127 + 1)

    def test_a_wave_without_scratch_has_no_scratch_base(self):
        """RDNA3 manual 3.5.2, RDNA4 manual 3.4.8."""
        for target, enabled in (("gfx1100", "2, 29, 1"), ("gfx1200", "4, 18, 1")):
            self.write(
                "k.s",
                f"""s_load_b64 s[0:1], s[0:1], 0
                s_getreg_b32 s8, hwreg(20)
                s_getreg_b32 s9, hwreg(21)
                s_getreg_b32 s10, hwreg({enabled})
                v_or3_b32 v1, s8, s9, 0
                v_add3_u32 v1, v1, s10, 7
                s_waitcnt 0
                global_store_b32 v0, v1, s[0:1]""",
            )
            self.expect(f"k.s --target {target} --grid 1 --block 1 --arg out=out.npy:u32:1", [7])

    def test_a_target_id_names_its_processor(self):
        self.write("k.s", "s_nop 0")
        self.wavelift("run k.s --target gfx1010:xnack- --grid 1 --block 1")
        self.fails("run k.s --target gfx1010:xnack --grid 1 --block 1", "unsupported target 'gfx1010:xnack'")

    def test_bare_assembly_gets_its_arguments_and_ids(self):
        self.write(
            "k.s",
            """s_load_b32 s6, s[0:1], 0
            s_load_b64 s[0:1], s[0:1], 8
            v_lshl_add_u32 v0, s2, 2, v0
            v_lshlrev_b32 v1, 2, v0
            s_waitcnt lgkmcnt(0)
            v_add_nc_u32 v0, s6, v0
            global_store_b32 v1, v0, s[0:1]""",
        )
        self.expect(
            "k.s --target gfx1100 --grid 3 --block 4 --arg u32=50 --arg out=out.npy:u32:12",
            np.arange(50, 62),
        )


class Buffers(CliTest):
    def setUp(self):
        super().setUp()
        self.build(SAXPY)
        self.x = np.arange(100, dtype=np.float32)
        np.save(self.folder / "x.npy", self.x)
        np.save(self.folder / "y.npy", np.ones((4, 25), np.float32))

    def test_repetitions_start_from_the_same_buffers(self):
        report = self.json(f"run k.hsaco {LAUNCH} --arg inout=y.npy:y.npy --repeat 3 --no-cache")
        self.assertEqual(len(report["run_ms"]), 3)
        self.assertIn("compile_ms", report)
        np.testing.assert_array_equal(np.load(self.folder / "y.npy"), 2 * self.x.reshape(4, 25) + 1)

    def test_raw_files(self):
        self.write("y.bin", self.x.tobytes())
        self.wavelift(f"run k.hsaco {LAUNCH} --arg inout=y.bin:sum.bin")
        self.assertEqual(self.read("sum.bin"), (3 * self.x).tobytes())

    def test_an_output_keeps_its_link_and_permissions(self):
        self.write("real.npy", "old")
        (self.folder / "real.npy").chmod(0o600)
        os.symlink("real.npy", self.folder / "link.npy")
        self.wavelift(f"run k.hsaco {LAUNCH} --arg out=link.npy:f32:100")
        np.testing.assert_array_equal(np.load(self.folder / "real.npy"), 2 * self.x)
        self.assertEqual((self.folder / "real.npy").stat().st_mode & 0o777, 0o600)

    def test_doubles_for_a_float_pointer_get_a_warning(self):
        message = self.wavelift(f"run k.hsaco {LAUNCH} --arg out=o.npy:f64:100").stderr
        self.assertIn("warning: argument 4 of kernel 'saxpy' is float*", message)

    def test_compile_fills_the_cache_that_run_reads(self):
        cache = self.folder / "cache"
        with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(cache)):
            words = "run k.hsaco --block 64 --grid 2 --arg i32=0 --arg f32=0 --arg u64=0 --arg u64=0 --engine jit"
            self.wavelift(f"{words} --no-cache")
            self.assertFalse(cache.exists())
            self.wavelift("compile k.hsaco --block 64")
            filled = {file: file.stat().st_ino for file in (cache / "wavelift").iterdir()}
            self.wavelift(words)
        self.assertEqual({file: file.stat().st_ino for file in (cache / "wavelift").iterdir()}, filled)

    def test_diff_agrees_and_writes_nothing(self):
        before = self.files()
        report = self.json(f"diff k.hsaco {LAUNCH} --arg out=o.npy:f32:100")
        self.assertGreaterEqual(report.pop("bytes"), 800)  # the module has writable data too
        self.assertEqual(report, {"identical": True, "differences": []})
        self.assertEqual(self.files(), before)
