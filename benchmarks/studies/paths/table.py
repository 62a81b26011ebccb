"""The paths. Each has three sizes of input, a command for any size, and a floor: the least that a host could do."""

import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from . import inputs, programs, wave_programs
from .inputs import ASSEMBLER, array, assembly, bundle, code_object, library, wave_binary, wave_text


@dataclass(frozen=True)
class Command:
    """`words` gives a command line for a size. A self-timed command prints the seconds of the part that counts."""

    name: str
    words: Callable[[int], str]
    is_self_timed: bool = False


@dataclass(frozen=True)
class Row:
    command: Command
    unit: str
    small: int
    usual: int  # the largest is ten times this
    floor: Command


def wavelift(name: str, words: Callable[[int], str]) -> Command:
    return Command(name, lambda size: f"wavelift {words(size)}")


def calls(name: str, times: int = 1) -> Command:
    """One of those in Calls.cpp."""
    return Command(name if times == 1 else f"{times} {name}", lambda size: f"path-calls {name} {times * size}", True)


def python(name: str, before: str, timed: str) -> Command:
    """The code sees the size as `n`. `file` has n kernels if the timed part loads it, and otherwise one empty one."""
    clocks = "time.perf_counter(), time.process_time()"
    script = f"import time\n{before}\nstart = {clocks}\n{timed}\nprint(*(b - a for a, b in zip(start, ({clocks}))))"

    def words(size: int) -> str:
        values = f"n, file = {size}, '{code_object(size) if 'file' in timed else code_object(1, True)}'\n"
        return f"python {inputs.write('script.py', values + script)}"

    return Command(name, words, True)


def copying(file: Callable[[int], str]) -> Command:
    return Command("cp", lambda size: f"cp {file(size)} copy")


def assembling(program: Callable[[int], str]) -> Command:
    return Command("llvm-mc", lambda size: f"{ASSEMBLER} {assembly(program, size)} -o out.o")


def loading(name: str, unit: str, usual: int, file: Callable[[int], str]) -> Row:
    return Row(wavelift(name, lambda size: f"info {file(size)} --kernel k0"), unit, 1, usual, copying(file))


def compiling(program: Callable[[int], str], unit: str, usual: int) -> Row:
    command = wavelift(
        f"compile-{program.__name__.replace('_', '-')}",
        lambda size: f"compile {assembly(program, size)} --target gfx1100 --no-cache",
    )
    return Row(command, unit, 1, usual, assembling(program))


def launch(workgroups: int) -> str:
    """Of 256 work-items, which each run 200 instructions."""
    return f"{code_object(1)} --grid {workgroups} --block 256 --arg in={array(4 * workgroups)} --no-cache"


def observing(name: str, words: str, usual: int) -> Row:
    floor = wavelift("run --engine interp", lambda size: f"run {launch(size)} --engine interp --threads 1")
    return Row(wavelift(name, lambda size: f"{words} {launch(size)}"), "workgroups", 1, usual, floor)


def wave_compiling(program: Callable[[int], str], like: Callable[[int], str], unit: str, usual: int) -> Row:
    command = wavelift(
        f"wave-compile-{program.__name__}", lambda size: f"compile {wave_text(program, size)} --no-cache"
    )
    return Row(command, unit, 1, usual, assembling(like))


def wave_launch(workgroups: int) -> str:
    """The like of `launch`."""
    program = wave_text(wave_programs.straight, 160)
    return f"{program} --grid {workgroups} --block 256 --arg in={array(4 * workgroups)} --no-cache"


def wave_running(name: str, words: str, usual: int) -> Row:
    floor = wavelift("the same on RDNA", lambda size: f"{words} {launch(size)}")
    return Row(wavelift(name, lambda size: f"{words} {wave_launch(size)}"), "workgroups", 1, usual, floor)


def with_array(kibibytes: int) -> str:
    return f"run {code_object(1, True)} --grid 1 --block 32 --arg inout={array(kibibytes)}:/dev/null"


@cache
def recording(kibibytes: int) -> str:
    inputs.tool(f"wavelift {with_array(kibibytes)} --record launch{kibibytes}.wlrec")
    return f"launch{kibibytes}.wlrec"


@cache
def trace(workgroups: int) -> str:
    with Path(f"trace{workgroups}.txt").open("w") as file:
        subprocess.run(f"wavelift run {launch(workgroups)} --trace".split(), stdout=file, check=True)
    return file.name


def hip_program(launches: int) -> str:
    shutil.copy(code_object(1, True), "hip.hsaco")
    return f"path-calls hip-launch {launches}"


def every_kernel(kernels: int) -> str:
    shutil.copy(code_object(kernels, True), "every.hsaco")
    return f"path-calls every-kernel {kernels}"


def straight(size: int) -> str:
    return f"{assembly(programs.straight, size)} --target gfx1100"


def arithmetic(count: int) -> str:
    return "\n".join(programs.Writer().arithmetic(count))


BARE = Command("a bare process", lambda _: "true")
OBJDUMP = Command("llvm-objdump", lambda size: f"llvm-objdump-22 -d {code_object(size)}")
COMPILING = wavelift("compile", lambda size: f"compile {code_object(size)} --no-cache")
PAGE_COPY = calls("memcpy-4k")
CONTEXT = "import wavelift\ncontext = wavelift.Context(disk_cache=False)"
KERNEL = f"{CONTEXT}\nkernel, data = context.load(file).kernel(), bytearray(4096)"
C_CALLS = python("a ctypes call", "import ctypes\ncall = ctypes.CDLL(None).abs", "for _ in range(n): call(1)")

ROWS = [
    Row(wavelift("start-up", lambda _: "--version"), "", 1, 0, BARE),
    Row(wavelift("coverage", lambda _: "coverage"), "", 1, 0, BARE),
    loading("load-code-object", "kernels", 300, code_object),
    loading("load-bundle", "kernels", 300, bundle),
    loading("load-library", "bundles", 30, library),
    Row(
        wavelift("load-assembly", lambda size: f"info {straight(size)}"),
        "instructions",
        1,
        5000,
        assembling(programs.straight),
    ),
    Row(
        wavelift("info", lambda size: f"info {code_object(size)} --json"),
        "kernels",
        1,
        300,
        Command("llvm-readelf", lambda size: f"llvm-readelf-22 --notes {code_object(size)}"),
    ),
    Row(wavelift("disasm", lambda size: f"disasm {code_object(size)}"), "kernels", 1, 100, OBJDUMP),
    compiling(programs.straight, "instructions", 2000),
    compiling(programs.branches, "branches", 200),
    compiling(programs.loops, "loops", 50),
    compiling(programs.nested_loops, "levels", 40),
    compiling(programs.barriers, "barriers", 100),
    compiling(programs.live_registers, "VGPRs", 24),
    compiling(programs.calls, "call sites", 40),
    compiling(programs.accesses, "pairs", 50),
    Row(wavelift("compile-kernels", lambda size: f"compile {code_object(size)} --no-cache"), "kernels", 1, 3, OBJDUMP),
    Row(
        wavelift("run-npy", lambda size: with_array(size).replace("/dev/null", "out.npy")),
        "KiB",
        4,
        8192,
        copying(array),
    ),
    Row(wavelift("record", lambda size: f"{with_array(size)} --record out.wlrec"), "KiB", 4, 8192, copying(array)),
    Row(wavelift("replay", lambda size: f"run {recording(size)}"), "KiB", 4, 8192, copying(array)),
    Row(
        wavelift("exec", lambda size: f"exec {assembly(arithmetic, size)} --target gfx1100"),
        "instructions",
        1,
        5000,
        assembling(arithmetic),
    ),
    Row(wavelift("trace", lambda size: f"run {launch(size)} --trace"), "workgroups", 1, 10, copying(trace)),
    observing("diff", "diff", 500),
    Row(wavelift("diff-memory", lambda size: f"diff {recording(size)} --no-cache"), "KiB", 4, 8192, copying(array)),
    observing("profile", "profile", 300),
    observing("check", "check", 100),
    Row(
        wavelift("fuzz", lambda size: f"fuzz --target gfx1100 --cases {200 * size} --no-cache"),
        "programs",
        1,
        3,
        COMPILING,
    ),
    Row(
        wavelift("wave-fuzz", lambda size: f"fuzz --target wave-wide --cases {200 * size} --no-cache"),
        "programs",
        1,
        3,
        COMPILING,
    ),
    Row(
        wavelift("wave-load", lambda size: f"info {wave_binary(size)} --kernel kernel_0"),
        "kernels",
        1,
        300,
        copying(wave_binary),
    ),
    Row(
        wavelift("wave-load-assembly", lambda size: f"info {wave_text(wave_programs.straight, size)}"),
        "instructions",
        1,
        5000,
        assembling(programs.straight),
    ),
    Row(wavelift("wave-disasm", lambda size: f"disasm {wave_binary(size)}"), "kernels", 1, 100, OBJDUMP),
    wave_compiling(wave_programs.straight, programs.straight, "instructions", 2000),
    wave_compiling(wave_programs.branches, programs.branches, "branches", 200),
    wave_compiling(wave_programs.loops, programs.loops, "loops", 50),
    wave_running("wave-run", "run --engine jit --threads 1", 2000),
    wave_running("wave-interpret", "run --engine interp --threads 1", 300),
    wave_running("wave-diff", "diff", 300),
    wave_running("wave-profile", "profile", 300),
    Row(calls("wave-dispatch"), "dispatches", 1, 10000, PAGE_COPY),
    Row(calls("context"), "contexts", 1, 1000, calls("calloc")),
    Row(calls("first-kernel"), "instructions", 1, 200, calls("calloc")),
    Row(calls("dispatch"), "dispatches", 1, 10000, PAGE_COPY),
    Row(calls("many-kernels"), "kernels", 1, 100, calls("memcpy-4k", 10)),
    Row(Command("every-kernel", every_kernel, True), "kernels", 1, 300, copying(code_object)),
    Row(calls("allocate"), "regions", 1, 5000, calls("calloc")),
    Row(calls("map"), "regions", 1, 10000, calls("std-map")),
    Row(calls("regions"), "regions", 1, 10000, calls("std-map")),
    Row(calls("jobs"), "jobs", 1, 500, calls("std-async")),
    Row(calls("lone-interp"), "waves", 1, 100, calls("memcpy-4k", 64)),
    Row(calls("lone-jit"), "waves", 1, 30, calls("memcpy-4k", 64)),
    Row(calls("step"), "steps", 1, 100000, PAGE_COPY),
    Row(calls("aql"), "packets", 1, 10000, PAGE_COPY),
    Row(calls("sdma-4k"), "copies", 1, 10000, PAGE_COPY),
    Row(calls("sdma-1m"), "copies", 1, 100, calls("memcpy-1m")),
    Row(calls("pixels"), "pixels", 4, 300000, calls("memcpy-16")),
    Row(calls("vertices"), "vertices", 3, 300000, calls("memcpy-16")),
    Row(python("python-import", "", "import wavelift"), "", 1, 0, python("import ctypes", "", "import ctypes")),
    Row(python("python-load", CONTEXT, "context.load(file).kernel('k0')"), "kernels", 1, 300, copying(code_object)),
    Row(
        python("python-launch", f"{KERNEL}\nrun = kernel.bind([32], [32], [data]).run", "for _ in range(n): run()"),
        "launches",
        1,
        3000,
        C_CALLS,
    ),
    Row(
        python("python-run", KERNEL, "for _ in range(n): kernel.run([32], [32], [data])"), "launches", 1, 1000, C_CALLS
    ),
    Row(Command("hip-start-up", hip_program), "", 1, 0, BARE),
    Row(Command("hip-launch", hip_program, True), "launches", 1, 3000, PAGE_COPY),
    Row(calls("hip-copy-4k"), "copies", 1, 10000, PAGE_COPY),
    Row(calls("hip-copy-1m"), "copies", 1, 100, calls("memcpy-1m")),
    Row(calls("hip-allocate"), "buffers", 1, 2000, calls("calloc")),
]
