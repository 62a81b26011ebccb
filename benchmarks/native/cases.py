"""Cases for gfx1100 in wave32 that PoCL cannot compile. Loops.cpp has a native loop for each."""

import numpy as np

from driver.checks import Expected
from driver.model import Arg, Inputs, Launch, i32, reads, writes

WAVE = 32


def wave_scan(inputs: Inputs) -> Launch:
    rows, columns = inputs.pick(small=(50, 4 * WAVE), large=(32_000, 8 * WAVE))
    x = inputs.words(rows, columns)
    args: list[Arg] = [i32("rows", rows), i32("columns", columns), reads("x", x), writes("prefix", np.uint32, x.size)]
    return Launch((rows * WAVE,), (256,), args, lambda: {"prefix": Expected(np.cumsum(x, axis=1, dtype=np.uint32))})


def dpp_reduce(inputs: Inputs) -> Launch:
    rows, columns = inputs.pick(small=(100, 100), large=(120_000, 128))
    x = inputs.uniform(-1, 1, rows, columns)

    def reference() -> dict[str, Expected]:
        return {"sums": Expected(np.einsum("ij,ij->i", x, x, dtype=float), rtol=1e-6)}

    args: list[Arg] = [i32("rows", rows), i32("columns", columns), reads("x", x), writes("sums", np.float32, rows)]
    return Launch((rows * WAVE,), (256,), args, reference)


def wmma_gemm(inputs: Inputs) -> Launch:
    m, n, k = inputs.pick(small=(64, 128, 48), large=(768, 768, 768))
    a, b = inputs.uniform(-1, 1, m, k).astype(np.float16), inputs.uniform(-1, 1, n, k).astype(np.float16)

    def reference() -> dict[str, Expected]:
        return {"c": Expected(a.astype(float) @ b.astype(float).T, atol=2e-7 * k)}

    args: list[Arg] = [i32("m", m), i32("n", n), i32("k", k), reads("a", a), reads("b", b)]
    args.append(writes("c", np.float32, m * n))
    return Launch((n, m // WAVE), (2 * WAVE, 2), args, reference)


CASES = [wave_scan, dpp_reduce, wmma_gemm]
