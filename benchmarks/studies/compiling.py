"""What the JIT's compiling costs."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from driver import workdir
from driver.compiler import compile_kernel
from driver.model import Case, SuiteError

from . import generated
from .bench import MEASURE, Bench, print_row, print_summary, require_right


def clang_ms(bench: Bench, case: Case) -> float:
    start = time.perf_counter()
    compile_kernel(case.source, bench.scratch / workdir.CODE_OBJECT, bench.options.target, bench.options.wave64)
    return (time.perf_counter() - start) * 1e3


def latency(bench: Bench) -> None:
    """The JIT's compile time against clang's time to build the same kernel for the GPU."""
    bench = bench.having(engine="jit", repeat=1)
    print_row("case", "clang ms", "wavelift ms", "ratio")
    times = {}
    for case in bench.cases("suite"):
        launch = case.launch(bench.options.size)
        runner = bench.runner(case, launch, bench.prepare(case, launch))
        clang_times, runs = zip(*((clang_ms(bench, case), runner()) for _ in range(bench.options.rounds)))
        require_right(case, launch.reference(), *runs)
        times[case.name] = theirs, ours = min(clang_times), min(run.compile_ms for run in runs)
        print_row(case.name, theirs, ours, ours / theirs)
    if times:
        print_row("geomean", *map(geometric_mean, zip(*times.values())))
    print_summary("ratio", {name: ours / theirs for name, (theirs, ours) in times.items()})


@dataclass(frozen=True)
class Cost:
    instructions: int
    ms: float
    peak_kib: int


def compile_cost(bench: Bench, directory: Path) -> Cost:
    command = [
        *(sys.executable, str(MEASURE)),
        *(str(bench.program), "compile", str(directory / workdir.CODE_OBJECT), f"--block={generated.BLOCK}"),
        *("--no-cache", "--json"),
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SuiteError(f"exit status {done.returncode}: {done.stderr.strip()}")
    summary, peak_kib = json.loads(done.stdout), int(done.stderr.split()[-1])
    return Cost(summary["instructions"], float(summary["compile_ms"]), peak_kib)


def generated_cost(bench: Bench, instructions: int) -> Cost:
    case = generated.mixed_case(bench.scratch, instructions)
    launch = case.launch(bench.options.size)
    directory = bench.prepare(case, launch)
    bench.require_exact(case, launch, directory, bench.runner(case, launch, directory)())
    return min((compile_cost(bench, directory) for _ in range(bench.options.rounds)), key=lambda cost: cost.ms)


def scaling(bench: Bench) -> None:
    """Compile time and peak memory, in all and per instruction, for a generated kernel and one ten times as long."""
    bench = bench.having(engine="jit", repeat=1)
    shorter = 2000 if bench.options.size == "large" else 500
    print_row("instructions", "compile ms", "ms each", "peak MiB", "KiB each")
    # What a process holds anyway is left out of the memory per instruction.
    base = generated_cost(bench, 0)
    print_row(str(base.instructions), base.ms, "-", base.peak_kib // 1024, "-")
    per_instruction = []
    for length in (shorter, 10 * shorter):
        cost = generated_cost(bench, length)
        ms, kib = cost.ms / cost.instructions, (cost.peak_kib - base.peak_kib) / (cost.instructions - base.instructions)
        print_row(str(cost.instructions), cost.ms, ms, cost.peak_kib // 1024, kib)
        per_instruction.append(ms)
    print(f"time per instruction, longer over shorter: {per_instruction[1] / per_instruction[0]:.3f}")
