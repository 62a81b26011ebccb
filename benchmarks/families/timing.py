"""Times loops on both engines, and the host's own rates."""

import ctypes as ct
import functools
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import wavelift

from . import loop
from .loop import Loop, Variant

ENGINES = ("jit", "interp")
SECONDS_PER_RUN = 0.0005
RUNS = 7


def nanoseconds_each(prepare: Callable[[int], Callable[[], object]]) -> float:
    """`prepare(count)` gives a function that does the work so many times. What a call costs anyway is left out."""

    def fastest(count: int, runs: int) -> float:
        run, best = prepare(count), float("inf")
        for _ in range(runs):
            start = time.perf_counter()
            run()
            best = min(best, time.perf_counter() - start)
        return best

    fixed, count = fastest(1, RUNS), 16
    while (seconds := fastest(count, 2)) < SECONDS_PER_RUN / 8:
        count *= 8
    count = max(int(count * SECONDS_PER_RUN / seconds), 16)
    return (fastest(count + 1, RUNS) - fixed) / count * 1e9


def host_rate(library: Path, unit: str) -> float:
    """Nanoseconds for one unit of a function in Rates.cpp."""
    function, rounds = ct.CDLL(str(library))[unit], 64
    function.argtypes, function.restype = [ct.c_int64], ct.c_int64
    return nanoseconds_each(lambda count: lambda: function(count * rounds)) / int(function(rounds))


class Timer:
    def __init__(self, limit_to_avx2: bool) -> None:
        self.context = wavelift.Context(disk_cache=False, limit_to_avx2=limit_to_avx2)
        self.data = self.context.allocate(loop.MEMORY_BYTES)
        self.lanes = self.context.allocate(loop.seeds(4 * loop.LANES).nbytes)
        values = loop.plausible_values(np.random.default_rng(0), loop.MEMORY_BYTES // 4)
        self.initial = values.tobytes(), loop.seeds(4 * loop.LANES).tobytes()
        self.controls: dict[tuple[str, str, int], list[float]] = {}

    def bind(self, kernel: wavelift.Kernel, waves: int, engine: str, iterations: int) -> Callable[[], None]:
        self.data.memory[:], self.lanes.memory[:] = self.initial
        size = [waves * loop.LANES]
        arguments = loop.arguments(self.data.address, self.lanes.address, iterations)
        return kernel.bind(size, size, arguments, engine=engine, threads=1).run

    def per_iteration(self, text: str, target: str, waves: int) -> list[float]:
        """Nanoseconds on each engine, then milliseconds to compile."""
        kernel, outcomes = self.context.assemble(text, target).kernel(), set()
        for engine in ENGINES:
            self.bind(kernel, waves, engine, 3)()
            outcomes.add(bytes(self.data.memory) + bytes(self.lanes.memory))
        if len(outcomes) != 1:
            raise wavelift.Error("the engines give different results")
        times = [nanoseconds_each(functools.partial(self.bind, kernel, waves, engine)) / waves for engine in ENGINES]
        return [*times, kernel.compile_ms]

    def measure(self, subject: Loop, target: str, variant: Variant) -> list[float]:
        """The same for one copy of the instructions, without the loop around them."""
        control = (subject.text(variant, is_control=True), target, subject.waves)
        if control not in self.controls:
            self.controls[control] = self.per_iteration(*control)
        whole = self.per_iteration(subject.text(variant), target, subject.waves)
        return [max(total - around, 0) / subject.copies for total, around in zip(whole, self.controls[control])]
