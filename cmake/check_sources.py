#!/usr/bin/python3
"""Runs clang-tidy, or the compiler's front end, on every source of a configured build.

Most of a source's time goes on its headers, so the sources of a folder are checked as one text. That only ever clears
them: one that the text's errors name, perhaps for a clash with its neighbour's private names, is checked alone.
An include that a source lacks is missed if a neighbour has it.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BATCH_SIZE = 20
# Not the .def files, which mean something else each time.
INCLUDE = re.compile(r'^#include (?:<.*>|".*\.(?:h|hpp)").*$', re.MULTILINE)

Command = Callable[[Path, tuple[str, ...]], list[str]]


@dataclass
class Batch:
    compiler: tuple[str, ...]  # with its options
    sources: list[Path]


def tidy(source: Path, compiler: tuple[str, ...]) -> list[str]:
    return ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(source), "--", *compiler[1:]]


def syntax(source: Path, compiler: tuple[str, ...]) -> list[str]:
    return [*compiler, "-fsyntax-only", str(source)]


def batches_of(builds: list[Path], folders: list[Path]) -> Iterator[Batch]:
    """A source that is in several builds is taken from the first."""
    compilers: dict[Path, tuple[str, ...]] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            source, words = Path(entry["file"]), shlex.split(entry["command"])
            is_wanted = any(source.resolve().is_relative_to(folder.resolve()) for folder in folders)
            if is_wanted and not source.resolve().is_relative_to(build.resolve()):
                compilers.setdefault(source, tuple(words[: words.index("-o")]))
    groups = defaultdict(list)
    for source, compiler in sorted(compilers.items()):
        groups[compiler, source.parent, source.suffix].append(source)
    for (compiler, _, _), sources in groups.items():
        count = -(-len(sources) // BATCH_SIZE)
        yield from (Batch(compiler, sources[first::count]) for first in range(count))


def joined(sources: list[Path]) -> tuple[str, list[Path | None]]:
    """The sources as one text with their includes first, and where each of its lines is from."""
    includes: list[str] = []
    lines: list[str] = []
    origins: list[Path | None] = []
    for source in sources:
        text = source.read_text()
        includes += [line for line in INCLUDE.findall(text) if line not in includes]
        body = INCLUDE.sub("", text).split("\n")
        lines += body
        origins += [source] * len(body)
    return "\n".join(includes + lines), [None] * len(includes) + origins


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


def suspects(command: Command, batch: Batch) -> list[Path]:
    """The sources that could not be cleared together."""
    left, compiler = batch.sources, (*batch.compiler, "-iquote", str(batch.sources[0].parent))
    while len(left) > 1:
        text, origins = joined(left)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "joined").with_suffix(left[0].suffix)
            path.write_text(text)
            done = run(command(path, compiler))
        if done.returncode == 0:
            return [source for source in batch.sources if source not in left]
        lines = re.findall(rf"^{re.escape(str(path))}:(\d+):\d+: error", done.stdout, re.MULTILINE)
        named = {origins[int(line) - 1] for line in lines}
        if named.isdisjoint(left):
            break
        left = [source for source in left if source not in named]
    return batch.sources


def check(command: Command, batch: Batch) -> bool:
    results = [run(command(source, batch.compiler)) for source in suspects(command, batch)]
    failures = [done.stdout for done in results if done.returncode != 0]
    print("".join(failures), end="", flush=True)
    return not failures


def main() -> int:
    commands = {"tidy": tidy, "syntax": syntax}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=commands)
    parser.add_argument("builds", nargs="+", type=Path, help="folders with a compile_commands.json")
    parser.add_argument("--only", nargs="+", type=Path, default=[ROOT], metavar="PATH", help="files or folders")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    batches = sorted(batches_of(options.builds, options.only), key=lambda batch: -len(batch.sources))
    if not batches:
        parser.error("the builds have no such source")
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda batch: check(commands[options.check], batch), batches))
    print(f"{options.check}: {sum(len(batch.sources) for batch in batches)} sources, ", end="")
    print("no findings" if all(passed) else "with the findings above")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
