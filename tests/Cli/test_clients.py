"""The shared library as others use it: its symbols and the examples."""

import struct
import sys

from support import BUILD, ROOT, CliTest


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

    def test_the_python_example(self):
        done = self.tool(sys.executable, ROOT / "examples/saxpy.py", BUILD / "examples/saxpy.hsaco")
        self.assertEqual(done.stdout, "y[999] is 1999.0\nwith too large a count, lane 8 of wave 7 faults on a load\n")
