"""Comparisons with PoCL. Each runs suite.py, since PoCL reads its settings once per process."""

import json
import subprocess
import sys

from driver import report
from driver.model import SuiteError

from .bench import BENCHMARKS, Bench
from .chart import bar_chart

PASSED_ON = ("size", "target", "engine", "threads", "repeat", "rounds")


def compare(bench: Bench, name: str, folder: str, *flags: str) -> None:
    """Prints the table, and saves it as benchmarks/`name`.json and .svg in the build folder."""
    if not (cases := bench.cases(folder)):
        return
    command = [
        *(sys.executable, str(BENCHMARKS / "suite/suite.py"), "compare", "--json", *flags),
        *(f"--wavelift={bench.program}", f"--cases={BENCHMARKS / folder}"),
        f"--only={','.join(case.name for case in cases)}",
        *(f"--{option}={getattr(bench.options, option)}" for option in PASSED_ON),
        *(["--wave64"] if bench.options.wave64 else []),
    ]
    # With --json, the table comes on standard error.
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=sys.stdout, text=True, check=False)
    if done.returncode != 0:
        raise SuiteError(f"suite.py ended with status {done.returncode}")
    results = json.loads(done.stdout)
    print(report.last_line([report.Row(**row) for row in results["cases"]]))

    saved = bench.options.build / "benchmarks" / name
    saved.parent.mkdir(exist_ok=True)
    saved.with_suffix(".json").write_text(done.stdout)
    saved.with_suffix(".svg").write_text(bar_chart(results))


def suite(bench: Bench) -> None:
    """The suite against PoCL."""
    compare(bench, "suite", "suite")


def extra(bench: Bench) -> None:
    """Kernels in other styles against PoCL."""
    compare(bench, "extra", "extra")


def unseen(bench: Bench) -> None:
    """Kernels that the JIT was not tuned to, against PoCL."""
    compare(bench, "unseen", "unseen")


def avx2(bench: Bench) -> None:
    """The suite against PoCL, with both limited to AVX2."""
    compare(bench, "avx2", "suite", "--avx2")
