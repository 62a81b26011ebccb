"""What the end-to-end tests share: a scratch folder, the command line and a GPU compiler."""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("WAVELIFT_BUILD", ROOT / "build"))
KERNELS = Path(__file__).resolve().with_name("kernels")
SAXPY = ROOT / "examples/saxpy.cl"
ENGINES = ("interp", "jit")
TARGETS = ("gfx1010", "gfx1030", "gfx1100", "gfx1200")


class CliTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def tool(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, errors="replace", timeout=600)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[:2000]}{done.stderr}")
        return done

    def wavelift(self, words, status=0):
        return self.tool(BUILD / "bin/wavelift", *shlex.split(words), status=status)

    def json(self, words, status=0):
        return json.loads(self.wavelift(f"{words} --json", status).stdout)

    def fails(self, words, *expected, status=2):
        """The command exits with `status`, says each of `expected` and changes no file."""
        before = self.files()
        message = self.wavelift(words, status).stderr
        for text in expected:
            self.assertIn(text, message)
        self.assertEqual(self.files(), before)

    def files(self):
        return {path: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def build(self, source, target="gfx1100", *flags, output="k.hsaco"):
        self.tool(
            *("clang-22", "-O2", "--target=amdgcn-amd-amdhsa", f"-mcpu={target}", "-nogpulib"),
            *("-cl-std=CL2.0", *flags, source, "-o", output),
        )
