"""Every benchmark kernel, at its small size, is right on each engine and identical on both."""

import json
import sys

from support import ENGINES, ROOT, CliTest

SUITE = ROOT / "benchmarks/suite/suite.py"
EXTRA = f"--cases={ROOT / 'benchmarks/extra'}"
UNSEEN = f"--cases={ROOT / 'benchmarks/unseen'}"
NATIVE = f"--cases={ROOT / 'benchmarks/native'}"


class Suite(CliTest):
    def suite(self, command, *options):
        return self.tool(sys.executable, "-B", SUITE, command, "--work=.", "--size=small", *options)

    def check(self, *options, at_least=16, flags=""):
        self.suite("prepare", *options)
        root, launches = self.folder, {}
        for path in sorted(root.glob("*/launch.json")):
            case = json.loads(path.read_text())
            sizes = (f"--{key} {','.join(map(str, case[key]))}" for key in ("global", "block"))
            arguments = (f"--arg {argument['spec']}" for argument in case["args"])
            launches[path.parent] = " ".join((case["code_object"], *sizes, *arguments))
        self.assertGreaterEqual(len(launches), at_least)

        def on_each(command):
            for self.folder, launch in launches.items():
                with self.subTest(case=self.folder.name, command=command):
                    self.wavelift(f"{command} {flags} {launch}")
            self.folder = root

        on_each("diff")
        on_each("check")
        for engine in ENGINES:
            on_each(f"run --engine {engine} --threads 2")
            self.suite("check", *options)
            for result in root.glob("*/*.result.npy"):
                result.unlink()

    def test_gfx1030(self):
        self.check("--target=gfx1030")

    def test_gfx1100(self):
        self.check("--target=gfx1100")

    def test_gfx1200(self):
        self.check("--target=gfx1200")

    def test_gfx1250(self):
        self.check("--target=gfx1250")

    def test_gfx1030_wave64(self):
        self.check("--target=gfx1030", "--wave64")

    def test_gfx1100_wave64(self):
        self.check("--target=gfx1100", "--wave64")

    def test_extra_gfx1100(self):
        self.check(EXTRA, "--target=gfx1100", at_least=15)

    def test_extra_gfx1200(self):
        self.check(EXTRA, "--target=gfx1200", at_least=15)

    def test_unseen_gfx1100(self):
        self.check(UNSEEN, "--target=gfx1100", at_least=11)

    def test_wave_operations(self):
        self.check(NATIVE, "--target=gfx1100", at_least=3)

    def test_avx2(self):
        self.check("--target=gfx1100", flags="--avx2")
        assembly = self.wavelift("compile saxpy/kernel.hsaco --avx2 --emit asm").stdout
        self.assertIn("ymm", assembly)
        self.assertNotIn("zmm", assembly)
