"""wavelift against itself, with one thing changed: the threads, the float mode or the data."""

from dataclasses import replace
from typing import TypeGuard

import numpy as np

from driver.model import Arg, Buffer, Launch

from .bench import Bench, print_row, print_summary, require_right

COMPUTE_BOUND = ("sgemm_naive", "sgemm_tiled", "mandelbrot", "nbody", "black_scholes", "sha256", "path_tracer")
# -mno-amdgpu-ieee would need -fno-honor-nans, which changes more than the mode.
FLUSH_FLAGS = ("-cl-denorms-are-zero", "-Xclang", "-default-function-attr", "-Xclang", "amdgpu-ieee=false")
EXPONENT_BITS = 0x7F800000


def threads(bench: Bench) -> None:
    """Two threads against one, on the compute-bound cases."""
    print_row("case", "1 thread ms", "2 threads ms", "speed-up")
    speed_ups = {}
    for case in bench.cases("suite", COMPUTE_BOUND):
        launch = case.launch(bench.options.size)
        directory = bench.prepare(case, launch)
        one, two = bench.fastest(*(bench.having(threads=n).runner(case, launch, directory) for n in (1, 2)))
        require_right(case, launch.reference(), one, two)
        speed_ups[case.name] = one.ms / two.ms
        print_row(case.name, one.ms, two.ms, speed_ups[case.name])
    print_summary("speed-up", speed_ups, worst=min)


def flush(bench: Bench) -> None:
    """The suite built with f32 denormals flushed and IEEE mode off, against the default."""
    print_row("case", "default ms", "flushed ms", "ratio")
    ratios = {}
    for case in bench.cases("suite"):
        launch = case.launch(bench.options.size)
        directories = bench.prepare(case, launch), bench.prepare(case, launch, FLUSH_FLAGS)
        default, flushed = bench.fastest(*(bench.runner(case, launch, each) for each in directories))
        require_right(case, launch.reference(), default, flushed)
        ratios[case.name] = flushed.ms / default.ms
        print_row(case.name, default.ms, flushed.ms, ratios[case.name])
    print_summary("ratio", ratios)


def is_float_input(arg: Arg) -> TypeGuard[Buffer]:
    return isinstance(arg, Buffer) and arg.access != "out" and arg.data.dtype == np.float32


def with_exponent(launch: Launch, exponent: int) -> Launch:
    """Every f32 input gets this exponent field. Signs and fractions stay, but none is left zero."""

    def changed(data: np.ndarray) -> np.ndarray:
        return (data.view(np.uint32) & ~np.uint32(EXPONENT_BITS) | np.uint32(exponent | 1)).view(np.float32)

    args = [replace(arg, data=changed(arg.data)) if is_float_input(arg) else arg for arg in launch.args]
    return replace(launch, args=args)


def values(bench: Bench) -> None:
    """Inputs full of NaNs or denormals against ordinary ones, checked bit for bit on the interpreter."""
    print_row("case", "ordinary ms", "NaN ms", "denormal ms", "NaN ratio", "denormal ratio")
    nan_ratios, denormal_ratios = {}, {}
    for case in bench.cases("suite"):
        launch = case.launch(bench.options.size)
        if not any(map(is_float_input, launch.args)):
            continue
        launches = launch, with_exponent(launch, EXPONENT_BITS), with_exponent(launch, 0)
        variants = [(case, each, bench.prepare(case, each)) for each in launches]
        ordinary, nans, denormals = bench.fastest(*(bench.runner(*variant) for variant in variants))
        require_right(case, launch.reference(), ordinary)
        bench.require_exact(*variants[1], nans)
        bench.require_exact(*variants[2], denormals)
        nan_ratios[case.name], denormal_ratios[case.name] = nans.ms / ordinary.ms, denormals.ms / ordinary.ms
        print_row(case.name, ordinary.ms, nans.ms, denormals.ms, nan_ratios[case.name], denormal_ratios[case.name])
    print_summary("NaN ratio", nan_ratios)
    print_summary("denormal ratio", denormal_ratios)
