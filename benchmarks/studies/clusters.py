"""An FP8 matrix product on gfx1250, launched in clusters through an AQL queue."""

import struct
import sys
import time
from pathlib import Path

import numpy as np

from driver.checks import Expected
from driver.compiler import compile_kernel
from driver.model import SuiteError

from .bench import BENCHMARKS, Bench, print_row
from .native import Loops

SOURCE = BENCHMARKS / "clusters/fp8_gemm.cl"
TARGET, GROUP_SIZE, TILE, CLUSTER = "gfx1250", 128, 128, 2
PACKET_BYTES, SIGNAL_VALUE_OFFSET = 64, 8


def fp8_values() -> np.ndarray:
    """What each E4M3 code stands for. The two NaNs are given as numbers, and never used."""
    code = np.arange(256)
    exponent, fraction = code >> 3 & 15, code & 7
    magnitude = np.where(exponent == 0, fraction / 8 * 2.0**-6, (1 + fraction / 8) * 2.0 ** (exponent - 7))
    return np.where(code < 128, magnitude, -magnitude)


def problem_of(side: int) -> tuple[np.ndarray, np.ndarray, Expected]:
    """A and B have codes of either sign whose magnitude is below 2, denormals included."""
    a, b = np.random.default_rng(0).integers(0, 256, (2, side, side), dtype=np.uint8) & 0xBF
    values = fp8_values()
    return a, b, Expected(values[a] @ values[b].T, atol=2e-7 * side)


def cluster_packet(clusters: int, lds_bytes: int, kernel_object: int, arguments: int, signal: int) -> bytes:
    vendor_specific, cluster_dispatch, dimensions = 0, 3, 2
    header = struct.pack("<HBB3H2x", vendor_specific, cluster_dispatch, dimensions, GROUP_SIZE, 1, 1)
    grid = struct.pack("<I2H3Bx", clusters, clusters, 1, CLUSTER, CLUSTER, 1)
    return header + grid + struct.pack("<2I4Q", 0, lds_bytes, kernel_object, arguments, 0, signal)


def multiply(
    code_object: Path, a: np.ndarray, b: np.ndarray, engine: str, launches: int = 1, tile: int = TILE
) -> tuple[np.ndarray, float]:
    """The product, and the shortest time in milliseconds from the doorbell to the completion signal."""
    import wavelift

    side, context = len(a), wavelift.Context()
    kernel = context.load(code_object).kernel("fp8_gemm")
    c = np.zeros((side, side), np.float32)
    arguments, ring, signal = (context.allocate(size) for size in (kernel.info.argument_bytes, PACKET_BYTES, 64))
    struct.pack_into("<2i3Q", arguments.memory, 0, side, side, *map(context.map, (a, b, c)))
    queue = wavelift.Queue(context, "aql", TARGET, ring.address, PACKET_BYTES, engine=engine, threads=1)
    packet = cluster_packet(
        side // (tile * CLUSTER), kernel.info.lds_bytes, queue.add_kernel(kernel), arguments.address, signal.address
    )

    pending, seconds = np.frombuffer(signal.memory, np.int64, 1, SIGNAL_VALUE_OFFSET), []
    for position in range(launches):
        c.fill(0)
        ring.memory[:], pending[0] = packet, 1
        start = time.perf_counter()
        status = queue.ring_doorbell(position)
        seconds.append(time.perf_counter() - start)
        if pending[0] != 0:
            raise SuiteError(f"the packet did not complete: {status.reason}")
    return c, min(seconds) * 1e3


def clusters(bench: Bench) -> None:
    """An FP8 WMMA product fed by tensor DMA on gfx1250, as a share of the peak FMA rate, on one thread."""
    if bench.options.only:
        return
    side = 1024 if bench.options.size == "large" else 256
    code_object = bench.scratch / "fp8_gemm.hsaco"
    compile_kernel(SOURCE, code_object, TARGET, wave64=False)
    a, b, expected = problem_of(side)

    loops = Loops(bench)
    before = loops.peak_fmas_per_ms()
    sys.path.append(str(bench.options.build / "python"))
    # The first launch also compiles.
    c, ms = multiply(code_object, a, b, bench.options.engine, 1 + bench.options.repeat * bench.options.rounds)
    peak = max(before, loops.peak_fmas_per_ms())
    if problem := expected.problem(c):
        raise SuiteError(f"fp8_gemm: c: {problem}")
    print_row("case", "limit", "wavelift", "unit", "share")
    print_row(SOURCE.stem, 2 * peak / 1e6, 2 * side**3 / ms / 1e6, "GFLOP/s", f"{side**3 / ms / peak:.1%}")
