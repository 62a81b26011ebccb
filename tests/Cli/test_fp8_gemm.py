"""The FP8 benchmark, which clang builds for gfx1250 with tensor DMA and clusters, is right on each engine."""

import sys

from support import ENGINES, ROOT, CliTest

sys.path += [str(ROOT / "benchmarks"), str(ROOT / "benchmarks/suite")]
from driver.compiler import compile_kernel
from studies import clusters


class Fp8Gemm(CliTest):
    def check(self, fragments):
        code_object, tile = self.folder / "k.hsaco", 32 * fragments
        compile_kernel(clusters.SOURCE, code_object, clusters.TARGET, False, [f"-DREG={fragments}"])
        a, b, expected = clusters.problem_of(2 * tile)
        products = [clusters.multiply(code_object, a, b, engine, tile=tile)[0] for engine in ENGINES]
        self.assertIsNone(expected.problem(products[0]))
        self.assertEqual(products[0].tobytes(), products[1].tobytes())

    def test_the_benchmark(self):
        self.check(4)

    def test_with_more_than_256_vgprs_and_64_kib_of_lds(self):
        self.check(6)
        self.assertIn("s_set_vgpr_msb", self.wavelift("disasm k.hsaco").stdout)
