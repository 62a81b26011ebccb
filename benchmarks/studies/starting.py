"""How soon a kernel's first launch ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from driver.model import Run
from driver.product import Wavelift

from .bench import Bench, Runner, print_row, print_summary, require_right


def compile_ms(run: Run) -> float:
    return run.compile_ms or 0.0


def timed_by(measure: Callable[[Run], float], runner: Runner) -> Runner:
    def run() -> Run:
        result = runner()
        return replace(result, ms=measure(result))

    return run


def cold(bench: Bench) -> None:
    """One launch with `auto` and no cache, against the better of interpreting and of compiling, then running."""
    print_row("case", "interp ms", "jit ms", "auto ms", "ratio")
    ratios = {}
    for case in bench.cases("suite"):
        launch = case.launch(bench.options.size)
        directory = bench.prepare(case, launch)
        runners = [
            bench.having(engine=engine, repeat=1).runner(case, launch, directory)
            for engine in ("interp", "jit", "auto")
        ]
        runs = bench.fastest(*(timed_by(lambda run: compile_ms(run) + run.ms, runner) for runner in runners))
        require_right(case, launch.reference(), *runs)
        interpreted, compiled, chosen = (run.ms for run in runs)
        ratios[case.name] = chosen / min(interpreted, compiled)
        print_row(case.name, interpreted, compiled, chosen, ratios[case.name])
    print_summary("ratio", ratios)


def cache(bench: Bench) -> None:
    """Compiling against loading from the disk cache, each in a new process."""
    print_row("case", "compile ms", "load ms", "speed-up")
    ratios = {}
    for case in bench.cases("suite"):
        launch = case.launch(bench.options.size)
        directory = bench.prepare(case, launch)
        afresh, cached = (
            timed_by(
                compile_ms,
                partial(Wavelift(bench.program, "jit", 1, cache=folder).run, case, launch, 1, directory),
            )
            for folder in (None, bench.scratch / "cache")
        )
        cached()
        compiled, loaded = bench.fastest(afresh, cached)
        require_right(case, launch.reference(), compiled, loaded)
        ratios[case.name] = compiled.ms / loaded.ms
        print_row(case.name, compiled.ms, loaded.ms, ratios[case.name])
    print_summary("speed-up", ratios, min)
