"""Comparisons, on one thread, with the C++ loops in native/Loops.cpp."""

import ctypes as ct
import time
from dataclasses import replace
from functools import partial

import numpy as np

from driver.model import Buffer, Case, Launch, Run, Scalar, SuiteError

from .bench import Bench, print_row, require_right

# The only GPU that the cases in native/ are written for.
NATIVE_TARGET = {"target": "gfx1100", "wave64": False}
# About as long as the kernels that are compared with it, so that a busy machine slows both alike.
FMA_STEPS = 4_000_000


class Loops:
    def __init__(self, bench: Bench) -> None:
        path = bench.options.build.absolute() / "lib/libnative-loops.so"
        if not path.exists():
            raise SuiteError(f"{path} does not exist: build the CMake target native-loops")
        self.library, self.repeat = ct.CDLL(str(path)), bench.options.repeat

    def run(self, case: Case, launch: Launch) -> Run:
        """Calls the function that has the kernel's name and arguments."""
        memory = {arg.name: arg.data.copy() for arg in launch.args if isinstance(arg, Buffer)}
        arguments = [
            np.ctypeslib.as_ctypes(np.array(arg.value))
            if isinstance(arg, Scalar)
            else ct.c_void_p(memory[arg.name].ctypes.data)
            for arg in launch.args
        ]
        function, seconds = self.library[case.name], []
        for _ in range(self.repeat):
            for buffer in launch.outputs:
                memory[buffer.name][:] = buffer.data
            start = time.perf_counter()
            function(*arguments)
            seconds.append(time.perf_counter() - start)
        return Run(min(seconds) * 1e3, {buffer.name: memory[buffer.name] for buffer in launch.outputs})

    def peak_fmas_per_ms(self) -> float:
        function, rates = self.library.fma_chains, []
        function.restype = ct.c_int64
        for _ in range(self.repeat):
            start = time.perf_counter()
            count = function(FMA_STEPS, ct.c_float(0.5), ct.byref(ct.c_float()))
            rates.append(count / (time.perf_counter() - start) / 1e3)
        return max(rates)


def against_loop(bench: Bench, case: Case, launch: Launch) -> tuple[Run, Run]:
    """The loop's run and wavelift's. Each must match the reference, and the other."""
    loop, ours = bench.fastest(
        partial(Loops(bench).run, case, launch), bench.runner(case, launch, bench.prepare(case, launch))
    )
    expected = launch.reference()
    require_right(case, expected, loop, ours)
    require_right(case, {name: replace(each, values=loop.outputs[name]) for name, each in expected.items()}, ours)
    return loop, ours


def native(bench: Bench) -> None:
    """Shuffles, DPP and WMMA on gfx1100 against plain C++ loops, on one thread."""
    bench = bench.having(threads=1, **NATIVE_TARGET)
    print_row("case", "C++ ms", "wavelift ms", "ratio")
    for case in bench.cases("native"):
        loop, ours = against_loop(bench, case, case.launch(bench.options.size))
        print_row(case.name, loop.ms, ours.ms, ours.ms / loop.ms)


def print_share(case: Case, unit: str, limit_per_ms: float, ours_per_ms: float) -> None:
    print_row(case.name, limit_per_ms / 1e6, ours_per_ms / 1e6, unit, f"{ours_per_ms / limit_per_ms:.1%}")


def share_of_bandwidth(bench: Bench, case: Case) -> None:
    launch = case.launch(bench.options.size)
    loop, ours = against_loop(bench, case, launch)
    moved = sum(arg.data.nbytes * (1 + (arg.access == "inout")) for arg in launch.args if isinstance(arg, Buffer))
    print_share(case, "GB/s", moved / loop.ms, moved / ours.ms)


def share_of_peak(bench: Bench, case: Case) -> None:
    """For a matrix product, which does k FMAs for each element of its output."""
    launch, loops = case.launch(bench.options.size), Loops(bench)
    depth = next(arg.value.item() for arg in launch.args if isinstance(arg, Scalar) and arg.name == "k")
    before = loops.peak_fmas_per_ms()
    [ours] = bench.fastest(bench.runner(case, launch, bench.prepare(case, launch)))
    peak = max(before, loops.peak_fmas_per_ms())
    require_right(case, launch.reference(), ours)
    print_share(case, "GFLOP/s", 2 * peak, 2 * depth * launch.outputs[0].data.size / ours.ms)


def limits(bench: Bench) -> None:
    """Shares of a native saxpy's bandwidth and of the peak FMA rate, on one thread."""
    bench = bench.having(threads=1)
    print_row("case", "limit", "wavelift", "unit", "share")
    for case in bench.cases("suite", ["saxpy"]):
        share_of_bandwidth(bench, case)
    for case in bench.cases("suite", ["sgemm_tiled"]):
        share_of_peak(bench, case)
    for case in bench.cases("native", ["wmma_gemm"]):
        share_of_peak(bench.having(**NATIVE_TARGET), case)
