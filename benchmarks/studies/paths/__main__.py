"""Time each command and API path on a small input, a usual one and one ten times that, beside a floor."""

import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .table import ROWS, Command, Row

STUDIES = Path(__file__).resolve().parents[1]
MAX_REPEATS, ENOUGH_SECONDS = 5, 0.2
LINE = "{:<23}{:>19}{:>10}{:>10}{:>10}{:>6}{:>8}{:>10}  {}"


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    peak_kib: int


def run_once(words: list[str], is_self_timed: bool, clock: int) -> Cost:
    with Path("stdout").open("w") as output:
        measured = [sys.executable, "-IS", str(STUDIES / "measure.py"), *words]
        done = subprocess.run(measured, stdout=output, stderr=subprocess.PIPE, text=True, check=True)
    figures = done.stderr.split()[-3:]
    return Cost(float((Path("stdout").read_text().split() if is_self_timed else figures)[clock]), int(figures[2]))


def measure(command: Command, size: int, clock: int) -> Cost:
    """The fastest of a few runs."""
    words = command.words(size).split()
    if words[0] == "python":
        words[0] = sys.executable
    costs: list[Cost] = []
    while len(costs) < MAX_REPEATS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        costs.append(run_once(words, command.is_self_timed, clock))
    return min(costs)


def report(row: Row, clock: int) -> float:
    """Prints the row, and returns its distance from its floor."""
    sizes = [row.small, row.usual, 10 * row.usual] if row.usual else [row.small]
    costs = [measure(row.command, size, clock) for size in sizes]
    times = [cost.seconds for cost in costs]
    growth = "-"
    # Without what the small input costs too, and scaled so that 10 is linear.
    if row.usual and times[1] > 1.2 * times[0]:
        growth = (
            f"{10 * (times[2] - times[0]) / (sizes[2] - sizes[0]) * (sizes[1] - sizes[0]) / (times[1] - times[0]):.1f}"
        )
    distance = times[1 if row.usual else 0] / max(measure(row.floor, row.usual or row.small, clock).seconds, 1e-6)
    cells = [f"{1e3 * seconds:.3f}" if seconds < 0.01 else f"{1e3 * seconds:.1f}" for seconds in times] + ["-", "-"]
    usual = f"{row.usual} {row.unit}" if row.usual else "-"
    peak = costs[-1].peak_kib // 1024
    print(LINE.format(row.command.name, usual, *cells[:3], peak, growth, f"{distance:.1f}", row.floor.name), flush=True)
    return distance


def main() -> int:
    parser = argparse.ArgumentParser("make bench-paths", description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="of the paths' names")
    parser.add_argument("--build", type=Path, default=STUDIES.parents[1] / "build", metavar="DIR")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a machine that is not idle")
    options = parser.parse_args()
    rows = [row for row in ROWS if options.only.search(row.command.name)]
    if not rows:
        parser.error(f"no path matches; there are: {', '.join(row.command.name for row in ROWS)}")

    build = options.build.resolve()
    os.environ["PATH"] = f"{build / 'bin'}:{os.environ['PATH']}"
    distances, status = {}, 0
    print(LINE.format("path", "usual input", "small ms", "usual ms", "10x ms", "MiB", "growth", "distance", "floor"))
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ |= {"PYTHONPATH": str(build / "python"), "XDG_CACHE_HOME": scratch}
        for row in rows:
            try:
                distances[row.command.name] = report(row, int(options.cpu))
            except (subprocess.CalledProcessError, OSError) as error:
                print(f"error: {row.command.name}: {error}\n{getattr(error, 'stderr', '')}", file=sys.stderr)
                status = 1
    farthest = sorted(distances, key=distances.__getitem__, reverse=True)[:10]
    print("\nFarthest from their floors:", ", ".join(f"{name} ({distances[name]:.0f})" for name in farthest))
    return status


if __name__ == "__main__":
    sys.exit(main())
