#!/usr/bin/python3
"""Runs the libFuzzer targets, each from seeds that are made here out of files in the repository."""

import argparse
import os
import re
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
# The longest input that each target is given.
TARGETS = {"instructions": 66, "code-object": 16384, "assembly": 8192, "ir": 8192, "npy": 512, "recording": 16384}
TARGETS |= {"wbin": 1024, "wave-assembly": 2048}
QUICK_RUNS = {"instructions": 400, "assembly": 2000}
GPUS = ("gfx1010", "gfx1030", "gfx1100", "gfx1200")


def tool(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def case_texts():
    """The assembly of every instruction case."""
    for path in sorted((ROOT / "tests/Instructions/Cases").glob("*.s")):
        for case in path.read_text().split("; case:")[1:]:
            yield "".join(line for line in case.splitlines(keepends=True)[1:] if not line.startswith(";"))


def seed_instructions(folder):
    table = (ROOT / "RdnaDecoder/Generated/Targets.def").read_text()
    names = re.findall(r'"(gfx[\w-]+)"', table)
    lines = sorted({line for text in case_texts() for line in text.splitlines() if re.match(r"\s*[a-z]+_\w+ ", line)})
    for number, gpu in enumerate(GPUS):
        # Lines that this GPU does not have are errors, and leave no encoding.
        command = ("llvm-mc-22", "-triple=amdgcn", f"-mcpu={gpu}", "--show-encoding")
        text = "\n".join(lines[number :: 2 * len(GPUS)])
        listing = subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout
        encodings = re.findall(r"encoding: \[((?:0x\w\w,?)+)\]", listing)
        for first in range(0, len(encodings), 4):
            code = [int(byte, 16) for encoding in encodings[first : first + 4] for byte in encoding.split(",")]
            (folder / f"{gpu}-{first}").write_bytes(bytes([names.index(gpu), 0, *code]))


def seed_wave(wavelift: Path, files: Path, assembly: Path) -> None:
    """Each WAVE case as text, and some as the .wbin that a recording holds."""
    paths = sorted((ROOT / "tests/Wave/Cases").glob("*.wave"))
    cases = [case for path in paths for case in path.read_text().split("; case:")[1:]]
    recording = files.parent / "case.wlrec"
    for number, case in enumerate(cases):
        lines = [line for line in case.splitlines()[1:] if line and not line.startswith(";")]
        source = assembly / f"case-{number}.wave"
        source.write_text("\n".join([".kernel k", *lines, *([] if lines[-1] == ".end" else ["halt", ".end"])]))
        if number % 3 == 0 and ".end" not in lines:
            target = "wave-wide" if number % 2 or "only: wide" in case else "wave-narrow"
            recording.unlink(missing_ok=True)
            command = (wavelift, "run", source, "--target", target, "--grid=1", "--timeout=0.01", "--record", recording)
            subprocess.run(command, capture_output=True, check=False)  # most fault, having no memory
            data = recording.read_bytes()
            data = data[data.index(b"WAVE\1\0") :]
            metadata_offset, metadata_size = struct.unpack_from("<II", data, 24)
            (files / f"case-{number}").write_bytes(data[: metadata_offset + metadata_size])


def make_seeds(wavelift, seeds):
    folders = {target: seeds / target for target in TARGETS}
    for folder in folders.values():
        folder.mkdir(parents=True, exist_ok=True)
    seed_instructions(folders["instructions"])
    seed_wave(wavelift, folders["wbin"], folders["wave-assembly"])

    objects, assembly = folders["code-object"], folders["assembly"]
    for gpu in GPUS[1:]:
        clang = ("clang-22", "-O2", "--target=amdgcn-amd-amdhsa", f"-mcpu={gpu}", "-nogpulib", "-cl-std=CL2.0")
        tool(*clang, ROOT / "examples/saxpy.cl", "-o", objects / gpu)
        tool(*clang, ROOT / "tests/Cli/kernels/linking.cl", "-c", "-o", objects / f"{gpu}-relocatable")
        tool(*clang, ROOT / "examples/saxpy.cl", "-S", "-fno-verbose-asm", "-o", assembly / gpu)
    bundler = (
        *("clang-offload-bundler-22", "--type=o", "--input=/dev/null", f"--input={objects / 'gfx1100'}"),
        "--targets=host-x86_64-unknown-linux-gnu-,hipv4-amdgcn-amd-amdhsa--gfx1100",
    )
    tool(*bundler, f"--output={objects / 'bundle'}")
    tool(*bundler, f"--output={objects / 'compressed'}", "--compress")

    (assembly / "macros").write_text(
        ".macro m a, b=2\n.if \\a < \\b\nv_mov_b32 v\\a, \\b\n.endif\n.endm\n.set n, 1\n.rept 2\nm n\n.endr\n"
        ".irp r, 1, 2\nm \\r\n.endr\n.p2align 3\n.fill 2, 4, 0\n.section .rodata\nx: .quad x + 1\n"
    )
    directives = re.findall(r'"(\.\w+)"', (ROOT / "Api/Assembler/GuardedParser.cpp").read_text())
    for directive in sorted(set(directives)):
        (assembly / f"directive{directive}").write_text(f"x: s_nop 0\n{directive} 4\n{directive} x, 2\n")
    source = seeds / "case.s"
    for number, text in enumerate(list(case_texts())[::40]):
        (assembly / f"case-{number}").write_text(text)
        source.write_text(text)
        command = (wavelift, "compile", source, "--target=gfx1100", "--emit=ir")
        (folders["ir"] / f"case-{number}").write_bytes(subprocess.run(command, capture_output=True, check=False).stdout)
    (folders["ir"] / "saxpy").write_bytes(tool(wavelift, "compile", objects / "gfx1100", "--emit=ir"))

    arrays = np.arange(4, dtype="f4"), np.zeros((2, 3), "i2"), np.array(True), np.zeros((0, 2), "c8")
    for number, array in enumerate(arrays):
        with (folders["npy"] / f"{number}.npy").open("wb") as file:
            np.lib.format.write_array(file, array, (1 + number % 3, 0))

    buffer = f"--arg=in={folders['npy'] / '0.npy'}"
    for gpu in GPUS[1:]:
        launch = ("--global=4", "--block=4", "--arg=i32=4", "--arg=f32=2", buffer, buffer)
        tool(wavelift, "run", objects / gpu, *launch, "--record", folders["recording"] / gpu)
    (folders["recording"] / "stored").write_bytes((ROOT / "tests/Cli/recordings/version1.wlrec").read_bytes())


def fuzz(target, work, options):
    """Whether it failed."""
    corpus, log = work / "corpus" / target, work / f"{target}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    count = QUICK_RUNS.get(target, 5000) if options.quick else -1
    command = (
        *(options.build / "tests/bin/FuzzInputs", f"--target={target}", corpus, work / "seeds" / target),
        *(f"-max_total_time={options.seconds}", f"-runs={count}", f"-max_len={TARGETS[target]}"),
        # Compared values include host addresses, which would make a quick run differ from the last.
        f"-use_cmp={int(not options.quick)}",
        *("-seed=1", "-timeout=60", "-print_final_stats=1", f"-artifact_prefix={work / target}-"),
    )
    # LLVM's parser loses 32 bytes for each macro or loop that an error leaves open.
    environment = {**os.environ, "ASAN_OPTIONS": f"detect_leaks={int(target != 'assembly')}"}
    with log.open("w") as file:
        failed = subprocess.run(command, stdout=file, stderr=file, env=environment, check=False).returncode != 0
    text = log.read_text(errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", text)
    print(text[-6000:] if failed else f"{target}: {runs[1]} inputs, no failure", flush=True)
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(TARGETS)}; all by default")
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--quick", action="store_true", help="a fixed number of inputs, for a few seconds' work each")
    parser.add_argument("--jobs", type=int, default=1, help="targets at a time")
    parser.add_argument("--build", type=Path, default=ROOT / "build-sanitize")
    parser.add_argument("--wavelift", type=Path, default=ROOT / "build/bin/wavelift", help="makes seeds")
    options = parser.parse_args()

    work = options.build / "inputs"
    if not all((work / "seeds" / name).exists() for name in (*TARGETS, "recording/stored")):
        make_seeds(options.wavelift, work / "seeds")
    with ThreadPoolExecutor(options.jobs) as pool:
        return sum(pool.map(lambda target: fuzz(target, work, options), options.targets or TARGETS)) != 0


if __name__ == "__main__":
    sys.exit(main())
