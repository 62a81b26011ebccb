"""WAVE through each command, and through Python."""

import struct

import numpy as np
import wavelift
from support import ENGINES, ROOT, CliTest

COLLATZ = ROOT / "examples/collatz.wave"
STEPS = [0, 1, 7, 2, 5, 8, 16, 3, 19, 6]  # OEIS A006577
# Stores r1 to r6 at r0.
SHOW = "mov_imm r7, 4\n" + "".join(f"device_store_u32 r0, r{n}\niadd r0, r0, r7\n" for n in range(1, 7))
# Adds r2 to each thread's element at r0, and stores the sum at r1.
ADD = """
    mov r3, sr_thread_id_x
    mov_imm r4, 4
    imad r0, r3, r4, r0
    imad r1, r3, r4, r1
    device_load_u32 r5, r0
    iadd r5, r5, r2
    device_store_u32 r1, r5
"""


def kernel(body, name="k"):
    return f".kernel {name}\n.registers 8\n{body}\nhalt\n.end\n"


def container(*words):
    code = struct.pack(f"<{len(words)}I", *words)
    metadata = struct.pack("<9I", 1, 0, 8, 0, 4, 1, 1, 0, len(code))
    end = 32 + len(code)
    return b"WAVE" + struct.pack("<HH6I", 1, 0, 32, len(code), end, 0, end, len(metadata)) + code + metadata


# mov_imm r1, 7; device_store_u32 r0, r1; halt
WIDE = container(0x41 << 24 | 1 << 16 | 1 << 4, 7, 0x39 << 24 | 2 << 4, 1 << 24, 0x3F << 24 | 9 << 4)
NARROW = container(0x3F << 26 | 1 << 21 | 1 << 7 | 2, 7, 0x39 << 26 | 1 << 11 | 2 << 7, 0x3F << 26 | 1 << 7 | 1)


class Commands(CliTest):
    def result(self, words):
        self.wavelift(words)
        return np.load(self.folder / "o.npy").tolist()

    def test_each_engine_and_width(self):
        for engine in (*ENGINES, "auto"):
            for width in (8, 16, 32, 64):
                options = f"--engine {engine} --wave-width {width}"
                self.assertEqual(self.result(f"run {COLLATZ} --grid 2 {options} --arg out=o.npy:u32:128")[:10], STEPS)

    def test_a_file_of_either_encoding(self):
        for content, target in ((WIDE, "wave-wide"), (NARROW, "wave-narrow")):
            for name in ("k.wbin", "K.WBIN", "k"):
                self.write(name, content)
                self.assertEqual(self.result(f"run {name} --grid 1 --arg out=o.npy:u32:1"), [7])
            (info,) = self.json(f"info k --target {target.upper()}")["kernels"]
            self.assertEqual((info["target"], info["registers"], info["default_block"]), (target, 8, [4, 1, 1]))
            self.assertIn("device_store_u32 r0, r1", self.wavelift("disasm k").stdout)
            self.assertEqual(self.json("compile k")["instructions"], 3)
        self.fails("info k --target gfx1100", "wave-narrow or wave-wide, not gfx1100")
        self.write("k.wbin", container(0, 0))
        self.fails("info k.wbin", "--target wave-narrow", "--target wave-wide")

    def test_arguments_fill_registers_and_buffers_follow_each_other(self):
        self.write("k.wave", kernel(SHOW))
        self.write("a@b", bytes(10))
        launch = "run k.wave --grid 1 --block 1 --arg out=o.npy:u32:6"
        values = "--arg in=a@b --arg i8=-2 --arg u64=0x500000004 --arg in=a@b@0x100 --arg in=a@b"
        self.assertEqual(self.result(f"{launch} {values}"), [24, 0xFFFFFFFE, 4, 5, 256, 266])
        self.assertEqual(self.result(f"{launch}@4096 --arg in=a@b@0"), [0] * 6)
        self.fails(f"{launch} --arg in=a@b@20", "overlap out=o.npy:u32:6")
        self.fails(f"{launch}@0xfffffff0", "pass the end of the 4 GiB")
        self.fails(f"{launch} --stack 16", "is for WAVE, which has no stack")

    def test_a_fault_names_the_instruction_and_the_lane(self):
        for engine in ENGINES:
            launch = f"--grid 1 --engine {engine} --timeout 0.2"
            where = ("device_store_u32 r0, r7", "wave 1, lane 8: 4 bytes at 0xa0, just past the end")
            self.fails(f"run {COLLATZ} {launch} --arg out=o.npy:u32:40", *where, status=3)
            self.write("k.wave", kernel(".local_memory 8\nmov_imm r0, 6\nlocal_load_u32 r1, r0"))
            self.fails(f"run k.wave {launch}", "outside local memory", "local address 6", status=3)
            self.write("k.wave", kernel("loop\nendloop"))
            self.fails(f"run k.wave {launch}", "timed out", "endloop", status=3)

    def test_auto_moves_a_long_wave_to_compiled_code(self):
        body = "mov_imm r2, 1\nloop\niadd r3, r3, r2\niadd r4, r4, r3\nicmp_eq p1, r3, r1\nbreak p1\nendloop"
        self.write("k.wave", kernel(body + "\ndevice_store_u32 r0, r4"))
        count = 30_000_000
        words = f"run k.wave --grid 1 --no-cache --arg out=o.npy:u32:1 --arg u32={count}"
        self.assertEqual(self.result(words), [count * (count + 1) // 2 % 2**32])

    def test_a_recording(self):
        self.write("k.wave", kernel("nop", "first") + kernel("call work\nhalt\nwork:\n" + ADD + "return"))
        np.save(self.folder / "x.npy", np.arange(16, dtype="u4"))
        launch = "--kernel k --grid 1 --block 16 --wave-width 8 --arg in=x.npy --arg out=o.npy:u32:16 --arg u32=5"
        self.assertEqual(self.result(f"run k.wave {launch} --record r.wlrec"), list(range(5, 21)))
        self.wavelift("run r.wlrec --save 0x40=again.bin --record again.wlrec")
        self.assertEqual(self.read("again.bin"), struct.pack("<16I", *range(5, 21)))
        self.assertEqual(self.read("again.wlrec"), self.read("r.wlrec"))
        self.assertEqual(self.json("info r.wlrec")["kernels"][0]["wave_size"], 8)

    def test_diff(self):
        launch = f"{COLLATZ} --grid 2 --arg out=o.npy:u32:128"
        for width in (8, 64):
            self.assertIn("512 bytes of memory, the local", self.wavelift(f"diff {launch} --wave-width {width}").stdout)
        self.wavelift(f"run {launch} --record a.wlrec")
        self.assertEqual(self.json("diff a.wlrec"), {"identical": True, "bytes": 512, "differences": []})
        self.wavelift(f"run {COLLATZ} --grid 1 --arg out=o.npy:u32:40 --record b.wlrec", status=3)
        self.assertEqual(self.json("diff b.wlrec", status=3)["jit"]["fault"]["address"], 160)
        self.write("a-cut.wlrec", self.read("a.wlrec")[:-9])
        summary = "3 recordings: 1 identical, 1 fault alike, 1 could not be compared\n"
        self.assertTrue(self.wavelift("diff .", status=2).stdout.endswith(summary))

    def test_traces_and_final_states(self):
        launch = f"run {COLLATZ} --grid 1 --block 8 --wave-width 8 --arg out=o.npy:u32:8"
        self.assertIn("mov_imm r5, 3\nr5      0x00000003 in every lane", self.wavelift(f"{launch} --trace").stdout)
        for engine in ENGINES:
            (wave,) = self.json(f"{launch} --dump-state --engine {engine}")["waves"]
            self.assertEqual((wave["r7"], wave["p1"]), (STEPS[:8], 0xFF))

    def test_a_profile(self):
        self.write("k.wave", kernel(ADD + "icmp_lt p1, r3, r4\nif p1\nfsin r6, r5\nendif\nbarrier"))
        launch = "profile k.wave --grid 3 --block 64 --arg out=a.npy:u32:64 --arg out=o.npy:u32:64"
        report = self.json(f"{launch} --html p.html")
        # Thirteen instructions; the second wave of each workgroup skips the sine.
        self.assertEqual((report["waves"], report["wave_instructions"]), (6, 3 * (13 + 12)))
        (profile,) = report["kernels"]
        self.assertEqual(profile["memory"]["global"]["store"], {"instructions": 6, "lanes": 192, "bytes": 768})
        self.assertEqual((profile["divergent_branches"], profile["barriers"], profile["cache_lines"]), (3, 6, 12))
        self.assertEqual(profile["classes"]["transcendental"], 3)
        self.assertNotIn("timing_estimate", profile)
        self.assertRegex(self.wavelift(launch).stdout, r"3 +4\.0 +0x\w+ +fsin r6, r5")
        self.fails(f"{launch} --perfetto t.json", "timing estimate")
        # Thread 2 takes seven steps, so its wave goes round seven times.
        report = self.json(f"profile {COLLATZ} --grid 1 --block 3 --arg out=o.npy:u32:3")
        self.assertEqual(report["kernels"][0]["taken_branches"], 7)

    def test_what_is_only_for_rdna(self):
        self.fails(f"check {COLLATZ} --grid 1 --arg out=o.npy:u32:64", "is for WAVE", "only for RDNA")
        self.fails(f"exec {COLLATZ}", "is for WAVE", "only for RDNA")


class Python(CliTest):
    def test_arrays_lie_from_address_0(self):
        add = wavelift.Context().assemble(kernel(ADD), "wave-wide", 16).kernel()
        self.assertEqual((add.info.guest, add.info.default_block), ("wave", (16, 1, 1)))
        x, y = np.arange(20, dtype="i4"), np.zeros(20, "i4")
        for engine, addend in (("interp", -1), ("jit", np.int8(-3))):
            add.run([20], [20], [x, y, addend], engine=engine)
            np.testing.assert_array_equal(y, x + addend)
        bound = add.bind([20], [20], [x, y, 0])
        with self.assertRaisesRegex(wavelift.Error, "bind one at a time"):
            add.bind([20], [20], [x, y, 0])
        bound.run()
        np.testing.assert_array_equal(y, x)

    def test_a_fault_leaves_address_0_free(self):
        add = wavelift.Context().assemble(kernel(ADD), "wave-wide").kernel()
        x, y = np.arange(20, dtype="i4"), np.zeros(20, "i4")
        try:
            add.run([32], [32], [x, y, 1])
        except wavelift.Fault:
            add.run([20], [20], [x, y, 2])
        np.testing.assert_array_equal(y, x + 2)

    def test_diffing_each_dispatch(self):
        context = wavelift.Context()
        context.diff_dispatches(self.folder, on_skipped=self.fail)
        add = context.assemble(kernel(ADD), "wave-narrow", 8).kernel()
        x, y = np.arange(20, dtype="i4"), np.zeros(20, "i4")
        for addend in (1, 2):
            add.run([20], [20], [x, y, addend])
            np.testing.assert_array_equal(y, x + addend)
        self.assertEqual(self.files(), {})

    def test_a_file(self):
        context, out = wavelift.Context(), np.zeros(1, "u4")
        self.assertEqual(context.load_wave(NARROW, wave_size=64).kernel().info.wave_size, 64)
        context.load(WIDE).kernel().run([4], [4], [out])
        self.assertEqual(out[0], 7)
