"""What the studies share: choosing cases, running them, checking them and printing rows."""

import argparse
import tempfile
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from driver import checks, workdir
from driver.compiler import compile_kernel
from driver.model import Case, Launch, Run, SuiteError, load_cases
from driver.product import Wavelift

BENCHMARKS = Path(__file__).resolve().parents[1]
MEASURE = BENCHMARKS / "studies/measure.py"
CASE_SETS = ("suite", "extra", "unseen", "native")

Runner = Callable[[], Run]


@dataclass(frozen=True)
class Bench:
    """The user's options, and a scratch folder that lasts for one study."""

    options: argparse.Namespace
    scratch: Path

    @property
    def program(self) -> Path:
        return self.options.build / "bin/wavelift"

    def having(self, **changes: object) -> "Bench":
        return replace(self, options=argparse.Namespace(**vars(self.options) | changes))

    def cases(self, folder: str, among: Collection[str] = ()) -> list[Case]:
        cases = [case for case in load_cases(BENCHMARKS / folder, None) if not among or case.name in among]
        return [case for case in cases if not self.options.only or case.name in self.options.only]

    def prepare(self, case: Case, launch: Launch, flags: Sequence[str] = ()) -> Path:
        """A new folder with the inputs, and the kernel built with these extra clang flags."""
        directory = Path(tempfile.mkdtemp(dir=self.scratch))
        workdir.prepare(case, launch, directory, self.options.target, self.options.wave64)
        if flags:
            compile_kernel(
                case.source, directory / workdir.CODE_OBJECT, self.options.target, self.options.wave64, flags
            )
        return directory

    def runner(self, case: Case, launch: Launch, directory: Path) -> Runner:
        product = Wavelift(self.program, self.options.engine, self.options.threads)
        return partial(product.run, case, launch, self.options.repeat, directory)

    def fastest(self, *runners: Runner) -> list[Run]:
        """The best run of each. They take turns, so that a busy spell does not fall on one alone."""
        rounds = [[runner() for runner in runners] for _ in range(self.options.rounds)]
        return [min(runs, key=lambda run: run.ms) for runs in zip(*rounds)]

    def require_exact(self, case: Case, launch: Launch, directory: Path, run: Run) -> None:
        """Fails unless the interpreter writes the same bits."""
        interpreted = self.having(engine="interp", repeat=1).runner(case, launch, directory)()
        for name, data in run.outputs.items():
            if data.tobytes() != interpreted.outputs[name].tobytes():
                raise SuiteError(f"{case.name}: {name} differs from the interpreter's")


def require_right(case: Case, expected: dict[str, checks.Expected], *runs: Run) -> None:
    for run in runs:
        if problems := checks.problems(expected, run.outputs):
            raise SuiteError(f"{case.name}: {'; '.join(problems)}")


def print_row(label: str, *cells: str | int | float) -> None:
    print(f"{label:<16}" + "".join(f"{c:15.3f}" if isinstance(c, float) else f"{c:>15}" for c in cells), flush=True)


def print_summary(name: str, ratios: dict[str, float], worst: Callable[[Iterable[float]], float] = max) -> None:
    if ratios:
        value = worst(ratios.values())
        case = next(case for case, ratio in ratios.items() if ratio == value)
        print(f"{name}: geomean {geometric_mean(ratios.values()):.3f}, worst {value:.3f} ({case})")
