"""The WAVE programs in wave/, against the RDNA kernels that they restate, and against WAVE's own emulator."""

import subprocess
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from driver.model import Buffer, Case, Launch, Local, Run, Scalar, SuiteError
from driver.product import Wavelift

from .bench import BENCHMARKS, Bench, print_row, print_summary, require_right
from .native import NATIVE_TARGET

PROGRAMS = BENCHMARKS / "wave"
ALIGNMENT = 256
# The emulator prints memory as text, so only the end of the first output is compared.
COMPARED_WORDS = 4096


def call(*command: str | Path) -> tuple[str, float]:
    """What it printed, and how many milliseconds it took."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    ms = (time.perf_counter() - start) * 1e3
    if done.returncode != 0:
        raise SuiteError(f"{Path(command[0]).name}: exit status {done.returncode}: {done.stderr.strip()}")
    return done.stdout, ms


def emulator_arguments(launch: Launch, directory: Path) -> list[str]:
    """Lays the buffers out in device memory, and asks for the words that are compared."""
    words, end = [], 0
    for register, arg in enumerate(launch.args):
        value = int(arg.value.view(np.uint32)) if isinstance(arg, Scalar) else end
        words += ["--set-reg", f"{register}:{value}"]
        if not isinstance(arg, Buffer):
            continue
        arg.data.tofile(directory / arg.name)
        words += ["--arg", f"{end}:{directory / arg.name}"]
        if arg is launch.outputs[0]:
            count = min(COMPARED_WORDS, arg.data.size)
            words += ["--dump-u32", f"{end + arg.data.nbytes - 4 * count}:{count}"]
        end += -(-arg.data.nbytes // ALIGNMENT) * ALIGNMENT
    return [*words, "--device-memory", str(end), "--max-instructions", "0"]


def emulate(tools: Path, source: Path, launch: Launch, directory: Path, ours: Run) -> float:
    """The emulator's time for the launch, less that of a kernel that only halts."""
    idle = directory / "idle.wave"
    idle.write_text(".kernel idle\nhalt\n.end\n")
    block = [*launch.block, 1, 1][:3]
    grid = [items // size for items, size in zip([*launch.global_size, 1, 1], block)]
    arguments = [*emulator_arguments(launch, directory), "--workgroup", ",".join(map(str, block))]

    def run(program: Path, groups: list[int]) -> tuple[str, float]:
        binary = directory / "program.wbin"
        call(tools / "wave-asm", program, "-o", binary)
        return call(tools / "wave-emu", binary, "--grid", ",".join(map(str, groups)), *arguments)

    _, overhead = run(idle, [1, 1, 1])
    printed, ms = run(source, grid)
    words = ours.outputs[launch.outputs[0].name].view(np.uint32)[-COMPARED_WORDS:]
    if printed.split() != list(map(str, words)):
        raise SuiteError(f"{source.stem}: the emulator's output differs")
    return ms - overhead


def measure(bench: Bench, case: Case) -> tuple[float, float, float | None]:
    """Milliseconds for the WAVE program, the RDNA kernel and the emulator."""
    launch, source = case.launch(bench.options.size), PROGRAMS / f"{case.name}.wave"
    directory = bench.prepare(case, launch)
    # A WAVE program declares its own local memory.
    wave_launch = replace(launch, args=[arg for arg in launch.args if not isinstance(arg, Local)])
    product = Wavelift(bench.program, bench.options.engine, threads=1, file=str(source))
    ours, rdna = bench.fastest(
        partial(product.run, case, wave_launch, bench.options.repeat, directory), bench.runner(case, launch, directory)
    )
    require_right(case, launch.reference(), ours, rdna)
    tools = bench.options.wave_tools
    return ours.ms, rdna.ms, emulate(tools, source, wave_launch, directory, ours) if tools else None


def wave(bench: Bench) -> None:
    """WAVE programs against the same algorithms on gfx1100, and WAVE's emulator (--wave-tools), on one thread."""
    bench = bench.having(threads=1, **NATIVE_TARGET)
    names = [source.stem for source in PROGRAMS.glob("*.wave")]
    shares, gains = {}, {}
    print_row("case", "WAVE ms", "RDNA ms", "RDNA / WAVE", "emulator ms", "emul. / WAVE")
    for case in bench.cases("suite", names) + bench.cases("native", names):
        ours, rdna, emulated = measure(bench, case)
        shares[case.name] = rdna / ours
        if emulated is not None:
            gains[case.name] = emulated / ours
        print_row(case.name, ours, rdna, rdna / ours, *([] if emulated is None else [emulated, gains[case.name]]))
    print_summary("speed against RDNA", shares, min)
    print_summary("speed against the emulator", gains, min)
