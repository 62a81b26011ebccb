"""The shared library as others use it: the examples and the Python package."""

import struct
import sys

import numpy as np
import wavelift
from support import BUILD, ENGINES, ROOT, CliTest


class Library(CliTest):
    def test_it_exports_the_header_and_nothing_else(self):
        symbols = self.tool("llvm-nm-22", "-Dj", "--defined-only", BUILD / "lib/libwavelift.so").stdout
        header = "".join(part.read_text() for part in (ROOT / "Api/wavelift").glob("*.h"))
        self.assertEqual(len(symbols.split()), header.count("\nWAVELIFT_API "))
        for symbol in symbols.split():
            self.assertIn(f" {symbol}(", header)

    def test_the_c_example(self):
        self.assertEqual(self.tool(BUILD / "examples/squares").stdout, "63 squared is 3969\n")

    def test_the_emulator_example(self):
        # 1 + 2 + ... + 10, in 1,024 workgroups of 256 bytes. The last quarter of them reach the released page.
        expected = "10 frames add up to 55, over 4 pages\nGPU fault at 0x200040000 in workgroup 768\n"
        self.assertEqual(self.tool(BUILD / "examples/emulator").stdout, expected)

    def test_the_demo(self):
        demo = ROOT / "examples/demo.py"
        done = self.tool(sys.executable, demo, "--build", BUILD, "--size", "100", "75")
        self.assertIn("The engines agree", done.stdout)
        self.assertEqual(self.read("demo.png")[12:24], b"IHDR" + struct.pack(">II", 100, 75))


class Package(CliTest):
    def test_a_kernel_works_on_arrays_in_place(self):
        context = wavelift.Context()
        module = context.load((BUILD / "examples/saxpy.hsaco").read_bytes())
        x, y = np.arange(100, dtype=np.float32), np.zeros(100, np.float32)
        pointers = context.map(x), context.map(y)
        for engine in ENGINES:
            module.run([100], [64], struct.pack("<ifQQ", 100, 2, *pointers), engine=engine)
        np.testing.assert_array_equal(y, 4 * x)

        with self.assertRaisesRegex(wavelift.Fault, "global_load_b32") as caught:
            module.run([128], [64], struct.pack("<ifQQ", 101, 2, *pointers))
        fault = caught.exception
        self.assertEqual((fault.workgroup, fault.wave, fault.lane), ((1, 0, 0), 1, 4))

    def test_raw_code_gets_its_user_sgprs(self):
        context = wavelift.Context()
        out = np.zeros(1, np.uint32)
        address = context.map(out)
        # v_mov_b32 v1, s2; global_store_b32 v0, v1, s[0:1]; s_endpgm
        code = struct.pack("<4I", 0x7E020202, 0xDC6A0000, 0x00000100, 0xBFB00000)
        module = context.load_raw(code, "gfx1100", rsrc1=0, rsrc2=3 << 1)
        module.run([1], [1], user_sgprs=[address & 0xFFFFFFFF, address >> 32, 42])
        self.assertEqual(out[0], 42)

    def test_errors_are_exceptions(self):
        context = wavelift.Context()
        with self.assertRaisesRegex(wavelift.Error, "line 1"):
            context.assemble("v_frob v0", "gfx1100")
        with self.assertRaisesRegex(wavelift.Error, "32 unsigned bits"):
            context.assemble("s_nop 0", "gfx1100").run([1 << 32], [1])
        with self.assertRaisesRegex(wavelift.Fault, "timed out"):
            context.assemble("spin: s_branch spin", "gfx1100").run([1], [1], timeout=0.05)
