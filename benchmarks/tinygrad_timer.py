"""A pytest plugin that reports each test file's time inside tinygrad's emulator call, whichever emulator answers.

Elapsed time needs an idle machine. CPU time adds other threads, such as wavelift's background compiler, and children,
such as the compiler that tinygrad's own emulator starts. Set PARALLEL=0, or its compile workers count as children too.
"""

import importlib
import os
import resource
import time
from typing import Any

import pytest

COLUMNS = ("elapsed", "this thread", "all threads", "children")
calls: dict[str, list[tuple[float, ...]]] = {}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def pytest_sessionstart() -> None:
    emu: Any = importlib.import_module("test.mockgpu.amd.emu")
    run_asm = emu.run_asm

    def timed(*arguments: Any, **keywords: Any) -> Any:
        children, process, thread, elapsed = (
            children_seconds(),
            time.process_time(),
            time.thread_time(),
            time.perf_counter(),
        )
        result = run_asm(*arguments, **keywords)
        taken = (
            time.perf_counter() - elapsed,
            time.thread_time() - thread,
            time.process_time() - process,
            children_seconds() - children,
        )
        calls.setdefault(os.environ.get("PYTEST_CURRENT_TEST", "").partition("::")[0], []).append(taken)
        return result

    emu.run_asm = timed


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    for file, rows in calls.items():
        terminalreporter.write_line(f"{file}: {len(rows)} calls")
        for name, column in zip(COLUMNS, map(sorted, zip(*rows))):
            median, longest = column[len(rows) // 2] * 1e6, column[-1] * 1e6
            terminalreporter.write_line(
                f"  {name}: {sum(column):.4f} s, median {median:.0f} us, longest {longest:.0f} us"
            )
