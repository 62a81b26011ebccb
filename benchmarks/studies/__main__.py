"""Measure wavelift. With no study named, run suite, extra, unseen, images, native, limits and clusters."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from driver.compiler import TARGETS
from driver.model import SuiteError, load_cases
from suite import positive

from . import clusters, compiling, images, native, observing, pocl, starting, variations, wave
from .bench import BENCHMARKS, CASE_SETS, Bench

USUAL = [pocl.suite, pocl.extra, pocl.unseen, images.images, native.native, native.limits, clusters.clusters]
OTHERS = [pocl.avx2, variations.threads, variations.flush, variations.values, compiling.latency, compiling.scaling]
OTHERS += [starting.cold, starting.cache, observing.mutants, observing.observers, wave.wave]
STUDIES: dict[str, Callable[[Bench], None]] = {study.__name__: study for study in USUAL + OTHERS}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "benchmarks/run",
        description=__doc__,
        epilog="studies:\n" + "\n".join(f"  {name:<10}{study.__doc__}" for name, study in STUDIES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("studies", nargs="*", metavar="STUDY", help="one of those below, or all")
    parser.add_argument("--build", type=Path, default=BENCHMARKS.parent / "build", metavar="DIR")
    parser.add_argument("--only", type=lambda text: text.split(","), default=[], metavar="CASE,...")
    parser.add_argument("--size", choices=("small", "large"), default="large")
    parser.add_argument("--target", choices=TARGETS, default="gfx1100")
    parser.add_argument("--wave64", action="store_true")
    parser.add_argument("--engine", choices=("jit", "interp", "auto"), default="jit")
    parser.add_argument("--threads", type=positive, default=1)
    parser.add_argument("--repeat", type=positive, default=5, help="repetitions per round")
    parser.add_argument("--rounds", type=positive, default=2, help="turns for each side")
    parser.add_argument("--wave-tools", type=Path, metavar="DIR", help="a folder with WAVE's wave-asm and wave-emu")
    options = parser.parse_intermixed_args()

    cases = [case.name for folder in CASE_SETS for case in load_cases(BENCHMARKS / folder, None)]
    for kind, given, known in (("study", options.studies, [*STUDIES, "all"]), ("case", options.only, cases)):
        if unknown := [name for name in given if name not in known]:
            parser.error(f"no {kind} named {', '.join(unknown)}; there are: {', '.join(known)}")
    if "all" in options.studies:
        options.studies = list(STUDIES)
    return options


def main() -> int:
    options, status = parse_options(), 0
    for study in [STUDIES[name] for name in options.studies] or USUAL:
        print(f"\n{study.__name__}: {study.__doc__}", flush=True)
        try:
            with tempfile.TemporaryDirectory() as scratch:
                study(Bench(options, Path(scratch)))
        except (SuiteError, OSError) as error:
            print(f"error: {study.__name__}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
