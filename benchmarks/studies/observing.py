"""What `wavelift check` finds, and what it and `wavelift profile` cost."""

import json
import math
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from driver import workdir
from driver.model import Launch, SuiteError

from .bench import MEASURE, Bench, print_row, print_summary
from .needs import is_wait, unneeded

S_NOP = (0xBF800000).to_bytes(4, "little")


@dataclass(frozen=True)
class Prepared:
    bench: Bench
    launch: Launch
    directory: Path

    def command(self, *words: str, code: str = workdir.CODE_OBJECT) -> list[str]:
        return [
            *(str(self.bench.program.absolute()), words[0], code, *words[1:]),
            *("--global", ",".join(map(str, self.launch.global_size))),
            *("--block", ",".join(map(str, self.launch.block))),
            *(word for arg in self.launch.args for word in ("--arg", workdir.describe(arg)["spec"])),
        ]

    def run(self, command: list[str]) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(command, cwd=self.directory, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            raise SuiteError(f"exit status {done.returncode}: {done.stderr.strip()}")
        return done

    def output(self, command: list[str]) -> str:
        return self.run(command).stdout

    def findings(self, code: str) -> list[str]:
        return [
            each["kind"] for each in json.loads(self.output(self.command("check", "--json", code=code)))["findings"]
        ]


def deletions(kernel: Prepared) -> dict[tuple[int, ...], str]:
    """The offsets of each wait or barrier that runs, with its text. A split barrier is deleted whole."""
    (profile,) = json.loads(kernel.output(kernel.command("profile", "--json")))["kernels"]
    found: dict[tuple[int, ...], str] = {}
    signals: list[int] = []
    for row in profile["instructions"]:
        offset, text = int(row["place"].rpartition("+")[2], 16), row["instruction"]
        if text.startswith("s_barrier_signal"):
            signals.append(offset)
        elif text.startswith("s_barrier"):
            found[(*signals, offset)], signals = text, []
        elif is_wait(text):
            found[offset,] = text
    return found


def entry_in_file(kernel: Prepared, code: bytes) -> int:
    listing = kernel.output(kernel.command("disasm")[:3])
    words = " ".join(re.findall(r"; 0x\w+:((?: [0-9a-f]{8})+)", listing)).split()
    return code.index(b"".join(int(word, 16).to_bytes(4, "little") for word in words))


def mutants(bench: Bench) -> None:
    """check on each suite kernel, whole and with one wait or barrier deleted."""
    print_row("case", "needed", "found", "not needed", "reported")
    totals = [0, 0, 0, 0]
    for case in bench.cases("suite"):
        launch = case.launch("small")
        kernel = Prepared(bench, launch, bench.prepare(case, launch))
        if kinds := kernel.findings(workdir.CODE_OBJECT):
            raise SuiteError(f"{case.name} is race-free, but check reports {', '.join(kinds)}")
        code = (kernel.directory / workdir.CODE_OBJECT).read_bytes()
        entry = entry_in_file(kernel, code)
        last = ",".join(str((size - 1) // block) for size, block in zip(launch.global_size, launch.block))
        spare = unneeded(kernel.output(kernel.command("run", "--trace", "--workgroup", group)) for group in ("0", last))
        counts, surprises = [0, 0, 0, 0], ""
        for offsets, text in deletions(kernel).items():
            mutant = bytearray(code)
            for offset in offsets:
                mutant[entry + offset : entry + offset + 4] = S_NOP
            (kernel.directory / "mutant.hsaco").write_bytes(mutant)
            is_needed, is_found = offsets[-1] not in spare, bool(kernel.findings("mutant.hsaco"))
            counts[0 if is_needed else 2] += 1
            counts[1 if is_needed else 3] += is_found
            if is_needed != is_found:
                surprises += f"  {'reported' if is_found else 'not found'}: {case.name}+{offsets[-1]:#x}: {text}\n"
        print_row(case.name, *counts)
        print(surprises, end="")
        totals = [total + count for total, count in zip(totals, counts)]
    needed, found, not_needed, reported = totals
    print(f"found {found} of {needed} that were needed, and {reported} of {not_needed} that were not")


def cost(kernel: Prepared, command: list[str]) -> tuple[float, int]:
    """The least processor milliseconds and peak MiB of a command."""

    def once() -> tuple[float, int]:
        *_, seconds, peak_kib = kernel.run([sys.executable, "-S", str(MEASURE), *command]).stderr.split()
        return 1000 * float(seconds), int(peak_kib) >> 10

    return min(once() for _ in range(kernel.bench.options.rounds))


def observers(bench: Bench) -> None:
    """The processor time of profile and check over the plain interpreter's, and their peak memory."""
    print_row("case", "plain ms", "profile", "check", "plain MiB", "profile MiB", "check MiB")
    ratios: dict[str, dict[str, float]] = {"profile": {}, "check": {}}
    for case in bench.cases("suite"):
        launch = case.launch(bench.options.size)
        kernel = Prepared(bench, launch, bench.prepare(case, launch))
        plain = kernel.command("run", "--engine", "interp", "--threads", "1")
        # Starting up and reading and writing files would flatter the ratios, so they are taken out.
        once, peak = cost(kernel, plain)
        repeats = max(5, math.ceil(1000 / once))
        interpreted = (cost(kernel, [*plain, "--repeat", str(repeats)])[0] - once) / (repeats - 1)
        peaks = [peak]
        for name, ratio in ratios.items():
            observed, peak = cost(kernel, kernel.command(name))
            ratio[case.name] = 1 + max(observed - once, 0) / interpreted
            peaks.append(peak)
        print_row(case.name, interpreted, *(ratio[case.name] for ratio in ratios.values()), *peaks)
    for name, ratio in ratios.items():
        print_summary(f"{name} / interpreter", ratio)
