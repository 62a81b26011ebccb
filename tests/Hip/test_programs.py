"""Whole programs and libraries, which check their own answers."""

import os
import unittest

from hip_support import HipTest

LONG = "a string that takes several pieces to send, since each holds 56 bytes"
LINES = [
    f"-1| 0.25|{-(2**40)}|0x1|a|1   |a strin|{LONG}|100%\n",
    f"-41|10.25|{-(2**40)}|0x29|b|41  |short|short|100%\n",
]
LENGTHS = f"{len(LINES[0])} {len(LINES[1])}\n"
THOROUGH = "WAVELIFT_THOROUGH" in os.environ


class Programs(HipTest):
    def assert_printed(self, done):
        self.assertCountEqual(done.stdout.splitlines(keepends=True), [*LINES, LENGTHS])

    def test_workloads(self):
        for level in ("O0", "O3"):
            for target in ("gfx1030", "gfx1100", "gfx1200"):
                with self.subTest(level=level, target=target):
                    options = f"--target {target} --threads 2 --engine"
                    self.assert_printed(self.hip(f"workloads-{level}", f"{options} interp"))
                    # Compiling an unoptimised printf takes half a minute.
                    if level == "O0" and not THOROUGH:
                        self.hip("workloads-O0 saxpy matrix pointers", f"{options} jit")
                    else:
                        self.assert_printed(self.hip(f"workloads-{level}", f"{options} jit"))

    def test_rocprim(self):
        for threads in (1, 2):
            with self.subTest(threads=threads):
                self.hip("primitives", f"--threads {threads} --engine jit")

    def test_rocrand(self):
        self.hip("generators")

    @unittest.skipUnless(THOROUGH, "`make test-hip` runs it")
    def test_every_launch_diffs_clean(self):
        for program in ("generators", "primitives", "workloads-O0", "workloads-O3"):
            with self.subTest(program):
                self.assertIn("the engines differ on none", self.hip(program, "--diff").stderr)

    def test_a_diff_prints_once(self):
        done = self.hip("workloads-O3 sum printing", "--diff")
        self.assert_printed(done)
        self.assertEqual(done.stderr, "wavelift: launches compared: 2; the engines differ on none\n")

    def test_recordings_replay_host_calls(self):
        done = self.hip("workloads-O3 pointers printing", "--record made/here --target gfx1100")
        self.assert_printed(done)
        self.assertEqual(self.wavelift("diff made/here --timeout 60").stdout, "2 recordings: 2 identical\n")
        last = max((self.folder / "made/here").iterdir())
        self.assertEqual(self.wavelift(f"run {last} --threads 2 --repeat 2 --timeout 60").stdout, "")
