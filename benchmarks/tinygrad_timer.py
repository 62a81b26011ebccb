"""A pytest plugin that reports the CPU time inside tinygrad's emulator call, whichever emulator answers it.

It is the time of the process and its children, so it includes wavelift's other threads and the compiler that
tinygrad's own emulator starts.
"""

import importlib
import os
import resource
import time
from typing import Any

import pytest

times: dict[str, list[float]] = {}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def pytest_sessionstart() -> None:
    emu: Any = importlib.import_module("test.mockgpu.amd.emu")
    run_asm = emu.run_asm

    def timed(*arguments: Any, **keywords: Any) -> Any:
        children, start = children_seconds(), time.process_time()
        try:
            return run_asm(*arguments, **keywords)
        finally:
            seconds = time.process_time() - start + children_seconds() - children
            times.setdefault(os.environ.get("PYTEST_CURRENT_TEST", "").partition("::")[0], []).append(seconds)

    emu.run_asm = timed


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    for file, calls in times.items():
        median = sorted(calls)[len(calls) // 2]
        terminalreporter.write_line(f"{file}: {len(calls)} calls, {sum(calls):.4f} s, median {median * 1e6:.0f} us")
