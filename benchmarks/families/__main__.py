"""Time each family of RDNA instructions, in nanoseconds for a wave of 32 lanes, and rank them against the host."""

import argparse
import functools
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import wavelift

from .loop import Loop, Variant
from .timing import ENGINES, Timer, host_rate

HERE = Path(__file__).resolve().parent
VARIANTS = {
    "full": Variant(is_partial=False, flushes=False),
    "part": Variant(is_partial=True, flushes=False),
    "flush": Variant(is_partial=False, flushes=True),
    "both": Variant(is_partial=True, flushes=True),
}
# What the floor of every instruction gains on each engine. Generated code takes one operation, below which the
# timings are noise. An interpreter calls a handler, and keeps the registers in memory.
OVERHEADS = {"jit": "1 op", "interp": "1 call, 2 load, 1 store"}


@dataclass(frozen=True)
class Family:
    name: str
    target: str
    floor: str
    instructions: str


def read_table() -> list[Family]:
    lines = (HERE / "table.txt").read_text().splitlines()
    return [Family(*map(str.strip, line.split("|", 3))) for line in lines if line.strip() and not line.startswith("#")]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("families", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", type=re.compile, help="only families whose name matches")
    parser.add_argument("--build", type=Path, default=HERE.parents[1] / "build", metavar="DIR")
    parser.add_argument("--avx2", action="store_true", help="limit wavelift, but not the floors, to AVX2")
    parser.add_argument("--worst", type=int, default=10, metavar="N", help="the length of each ranking")
    options = parser.parse_args()
    options.families = [family for family in read_table() if options.pattern.search(family.name)]
    if not options.families:
        parser.error(f"no name in {HERE / 'table.txt'} matches '{options.pattern.pattern}'")
    return options


def print_row(label: str, *cells: str | float) -> None:
    print(f"{label:<24}" + "".join(f"{c:>8}" if isinstance(c, str) else f"{c:8.1f}" for c in cells), flush=True)


def main() -> int:
    options, status = parse_options(), 0
    timer = Timer(options.avx2)
    rates: dict[str, float] = {}

    def cost(floor: str) -> float:
        terms = [term.split() for term in floor.split(",")]
        for unit in {unit for _, unit in terms} - set(rates):
            rates[unit] = min(host_rate(options.build.absolute() / "lib/libhost-rates.so", unit) for _ in range(3))
        return sum(float(count) * rates[unit] for count, unit in terms)

    distances: dict[str, dict[str, float]] = {engine: {} for engine in ENGINES}
    print_row("", "", *(heading for engine in ENGINES for heading in (engine, "", "", "", "over")), "compile")
    print_row("family", "floor", *[*VARIANTS, "floor"] * len(ENGINES), "ms")
    for family in options.families:
        try:
            measure = functools.partial(timer.measure, Loop(family.instructions), family.target)
            *times, compiling = zip(*map(measure, VARIANTS.values()))
        except wavelift.Error as error:
            print(f"error: {family.name}: {error}", file=sys.stderr)
            status = 1
            continue
        cells = [cost(family.floor)]
        for engine, row in zip(ENGINES, times):
            distances[engine][family.name] = max(max(row) / (cost(family.floor) + cost(OVERHEADS[engine])), 1)
            cells += [*row, distances[engine][family.name]]
        print_row(family.name, *cells, min(compiling))

    print("\nHost, ns:", ", ".join(f"{unit} {rate:.2f}" for unit, rate in sorted(rates.items())))
    for engine, ratios in distances.items() if status == 0 else ():
        worst = sorted(ratios, key=ratios.__getitem__, reverse=True)[: options.worst]
        print(f"\n{engine} over the floor: geomean {geometric_mean(ratios.values()):.2f}, and at worst")
        for name in worst:
            print_row(f"  {name}", ratios[name])
    return status


if __name__ == "__main__":
    sys.exit(main())
