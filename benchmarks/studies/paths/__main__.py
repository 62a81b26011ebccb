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
MIN_REPEATS, MAX_REPEATS, ENOUGH_SECONDS = 2, 5, 0.2
HEADER = """| Path | Usual input | Small, ms | Usual, ms | 10x, ms | 10x, MiB | Growth | Floor | Distance |
|---|---|--:|--:|--:|--:|--:|---|--:|
"""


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
    costs = [run_once(words, command.is_self_timed, clock) for _ in range(MIN_REPEATS)]
    while len(costs) < MAX_REPEATS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        costs.append(run_once(words, command.is_self_timed, clock))
    return min(costs)


def growth_of(sizes: list[int], times: list[float]) -> str:
    """Without what the small input costs too, and scaled so that 10 is linear."""
    if len(sizes) == 1 or times[1] < 1.2 * times[0]:
        return ""
    usual, large = ((times[index] - times[0]) / (sizes[index] - sizes[0]) for index in (1, 2))
    return f"{10 * large / usual:.0f}"


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:#.2g}".rstrip(".")


def report(row: Row, clock: int) -> tuple[float, str]:
    """The row's distance from its floor, and its line of the table."""
    sizes = [row.small, row.usual, 10 * row.usual] if row.usual else [row.small]
    costs = [measure(row.command, size, clock) for size in sizes]
    times = [cost.seconds for cost in costs]
    distance = times[1 if row.usual else 0] / max(measure(row.floor, row.usual or row.small, clock).seconds, 1e-6)
    cells = [row.command.name, f"{row.usual:,} {row.unit}" if row.usual else ""]
    cells += [*(rounded(1e3 * seconds) for seconds in times), "", ""][:3]
    cells += [str(costs[-1].peak_kib // 1024), growth_of(sizes, times), row.floor.name, rounded(distance)]
    return distance, f"| {' | '.join(cells)} |\n"


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)


def main() -> int:
    parser = argparse.ArgumentParser("make bench-paths", description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="of the paths' names")
    parser.add_argument("--build", type=Path, default=STUDIES.parents[1] / "build", metavar="DIR")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a machine that is not idle")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="also replace the table in this Markdown file")
    options = parser.parse_args()
    rows = [row for row in ROWS if options.only.search(row.command.name)]
    if not rows:
        parser.error(f"no path matches; there are: {', '.join(row.command.name for row in ROWS)}")
    old_table = re.compile(re.escape(HEADER) + r"(\|.*\n)*")
    if options.update and not (options.update.is_file() and old_table.search(options.update.read_text())):
        parser.error(f"{options.update} has no table of paths")

    build = options.build.resolve()
    os.environ["PATH"] = f"{build / 'bin'}:{os.environ['PATH']}"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    lines = []
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ |= {"PYTHONPATH": str(build / "python"), "XDG_CACHE_HOME": scratch}
        for index, row in enumerate(rows):
            show_progress(f"{index + 1} of {len(rows)}: {row.command.name}")
            try:
                lines.append(report(row, int(options.cpu)))
            except (subprocess.CalledProcessError, OSError) as error:
                print(f"error: {row.command.name}: {error}\n{getattr(error, 'stderr', '')}", file=sys.stderr)
    show_progress("")
    table = HEADER + "".join(line for _, line in sorted(lines, reverse=True))
    print(table, end="")
    if len(lines) != len(rows):
        return 1
    if options.update:
        options.update.write_text(old_table.sub(table, options.update.read_text()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
