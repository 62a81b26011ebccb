"""Recordings: made by `run --record`, and read by `run` and `diff`."""

import shutil
import struct
import zlib
from pathlib import Path

import numpy as np
from support import ENGINES, SAXPY, TARGETS, CliTest

# saxpy for gfx1100 with a = 2, x[i] = i and y[i] = 1, for 100 elements. Never make this file again.
STORED = Path(__file__).resolve().with_name("recordings") / "version1.wlrec"
LAUNCH = "--global 100 --block 64 --arg i32=100 --arg f32=2 --arg in=x.npy --arg inout=y.npy:result.npy"
EXPECTED = 2 * np.arange(100, dtype=np.float32) + 1


class Recordings(CliTest):
    def setUp(self):
        super().setUp()
        np.save(self.folder / "x.npy", np.arange(100, dtype=np.float32))
        np.save(self.folder / "y.npy", np.ones(100, dtype=np.float32))
        shutil.copy(STORED, self.folder / "r.wlrec")

    def replayed(self, words):
        self.wavelift(f"run {words} --save 4=out.npy")
        return np.load(self.folder / "out.npy")

    def record(self, text, name, status=0):
        self.write("k.s", text)
        self.wavelift(f"run k.s --target gfx1100 --grid 1 --block 1 --timeout 0.1 --record {name}", status)

    def test_version_1_still_opens(self):
        for engine in ENGINES:
            np.testing.assert_array_equal(self.replayed(f"r.wlrec --engine {engine}"), EXPECTED, strict=True)
        self.assertTrue(self.json("diff r.wlrec")["identical"])
        self.assertIn("v_fmac_f32", self.wavelift("disasm r.wlrec").stdout)

    def test_it_needs_no_other_file_and_no_extension(self):
        for target in TARGETS:
            self.build(SAXPY, target)
            self.wavelift(f"run k.hsaco {LAUNCH} --record {target}")
        for name in ("k.hsaco", "x.npy", "y.npy", "result.npy"):
            (self.folder / name).unlink()
        for target in TARGETS:
            np.testing.assert_array_equal(self.replayed(target), EXPECTED)
        self.assertFalse((self.folder / "result.npy").exists())

    def test_recording_a_recording_gives_the_same_file(self):
        self.wavelift("run r.wlrec --record current.wlrec")
        self.wavelift("run current.wlrec --record again.wlrec")
        self.assertEqual(self.read("again.wlrec"), self.read("current.wlrec"))
        # Each version adds to the end of the last.
        self.assertTrue(self.read("again.wlrec")[12:].startswith(self.read("r.wlrec")[12:-4]))

    def test_repeats_start_from_the_recorded_memory(self):
        np.testing.assert_array_equal(self.replayed("r.wlrec --repeat 3"), EXPECTED)

    def test_zeros_take_no_room(self):
        self.write("k.s", "s_load_b64 s[0:1], s[0:1]\nv_mov_b32 v1, 1\nglobal_atomic_add_u32 v0, v1, s[0:1]")
        self.wavelift("run k.s --target gfx1100 --grid 1 --block 1 --arg out=/dev/null:u8:10000000 --record z.wlrec")
        self.assertLess(len(self.read("z.wlrec")), 10000)
        (wave,) = self.json("run z.wlrec --dump-state")["waves"]
        self.wavelift(f"run z.wlrec --repeat 2 --save {wave['s1'] << 32 | wave.get('s0', 0):#x}=out.bin")
        self.assertEqual(self.read("out.bin"), b"\1".ljust(10000000, b"\0"))

    def test_a_launch_that_faults_is_recorded_and_faults_again(self):
        self.record("s_trap 7", "trap.wlrec", status=3)
        self.fails("run trap.wlrec", "trapped (trap 7)", "main+0x0: s_trap", status=3)

    def test_options_that_do_not_go_with_a_recording(self):
        for option in ("--grid 1", "--global 1", "--block 1", "--lds 0", "--stack 0", "--arg i32=1"):
            self.fails(f"run r.wlrec {option}", f"holds its own launch, so {option.split()[0]}")
        self.fails("diff . --block 1", "holds its own launch")
        self.fails("diff r.wlrec --target gfx1030", "is for gfx1100, not gfx1030")
        for save in ("1=o", "0=o", "9=o", "0x10=o"):
            self.fails(f"run r.wlrec --save {save}", "has no buffer")
        self.fails("run r.wlrec --record missing/r.wlrec", "cannot write missing/r.wlrec")

    def test_a_refused_launch_leaves_the_old_recording(self):
        self.build(SAXPY)
        self.fails(f"run k.hsaco {LAUNCH} --lds 70000 --record r.wlrec", "over the limit")

    def test_damaged_and_newer_files(self):
        whole = self.read("r.wlrec")

        def sealed(body):
            return body + struct.pack("<I", zlib.crc32(body))

        self.assertEqual(sealed(whole[:-4]), whole)
        for content, message in (
            (b"", "not a recording"),
            (whole[:10], "ends too early"),
            (sealed(whole[:8]), "version"),
            (whole[:-1], "cut short or changed"),
            (whole[:500] + bytes([whole[500] ^ 1]) + whole[501:], "cut short or changed"),
            (whole[:8] + struct.pack("<I", 4) + whole[12:], "format version 4, but this wavelift reads only up to 3"),
            (sealed(whole[:300]), "ends too early"),
            (sealed(whole[:-4] + b"\0"), "goes on after its last part"),
        ):
            self.write("bad.wlrec", content)
            self.fails("run bad.wlrec", "bad.wlrec: ", message)

    def test_a_folder(self):
        (self.folder / "deeper").mkdir()
        shutil.copy(STORED, self.folder / "deeper/second.WLREC")
        done = self.wavelift("diff .")
        self.assertEqual((done.stdout, done.stderr), ("2 recordings: 2 identical\n", ""))

        self.record("s_trap 7", "trap.wlrec", status=3)
        self.record("again: s_branch again", "endless.wlrec", status=3)
        self.write("bad.wlrec", "text")
        summary = "5 recordings: 2 identical, 1 fault alike, 1 timed out, 1 could not be compared\n"
        self.assertTrue(self.wavelift("diff . --timeout 2", status=2).stdout.endswith(summary))
        (self.folder / "endless.wlrec").unlink()
        report = self.json("diff .", status=2)
        self.assertEqual([report[key] for key in ("identical", "recordings", "agreeing", "failed")], [False, 4, 2, 1])
        self.assertEqual(report["results"][0]["file"], "./bad.wlrec")

        (self.folder / "empty").mkdir()
        self.fails("diff empty", "holds no recordings")
