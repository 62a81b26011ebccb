#!/usr/bin/python3
"""Runs the examples in the README and the other pages, in order, from the root of a built checkout.

What it does with each kind of block, and the marks that it knows, are in docs/development.md.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FRAGMENTS = Path(__file__).with_name("fragments.h")
MARK = re.compile(r"slow|skip|status=\d+|file=build/\S+")
COMPILERS = {"c": "clang-22 -x c -std=c11", "cpp": "clang++-22 -x c++ -std=c++17"}
LANGUAGES = {"sh", "console", "python", *COMPILERS}
# A reader answers apt's question, and root may have no sudo.
SHELL_START = """set -e -o pipefail
sudo() {
    if [ "$1 $2" = "apt-get install" ]; then shift 2; cmake/install-packages "$@"
    elif [ "$(id -u)" = 0 ]; then "$@"
    else command sudo "$@"; fi
}
"""


class ExampleError(Exception):
    pass


@dataclass
class Block:
    place: str
    language: str
    marks: dict[str, str]
    text: str


def git(*words):
    return subprocess.run(["git", *words], cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()


def blocks_of(page):
    text = (ROOT / page).read_text()
    for match in re.finditer(r"^( *)```(\w*)(.*)\n((?:.*\n)*?)\1```$", text, re.MULTILINE):
        indent, language, marks, body = match.groups()
        line = text.count("\n", 0, match.start()) + 1
        for mark in marks.split():
            if not MARK.fullmatch(mark):
                sys.exit(f"{page}:{line}: '{mark}' is not one of the marks slow, skip, status=N and file=build/NAME")
        body = re.sub(f"^{indent}", "", body, flags=re.MULTILINE)
        yield Block(f"{page}:{line}", language, dict(mark.partition("=")[::2] for mark in marks.split()), body)


def run(command, status=0, given=""):
    done = subprocess.run(
        command, cwd=ROOT, input=given, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )
    if done.returncode != status:
        raise ExampleError(f"the exit status is {done.returncode}, not {status}\n{done.stdout[-4000:]}")
    return done.stdout


def shell(script, status=0):
    return run(["bash", "-c", SHELL_START + script], status)


def expect_lines(shown, output):
    """Each line that is shown must be a line of the output, in that order."""
    lines = (line.rstrip() for line in output.splitlines())
    for line in filter(None, shown.splitlines()):
        pattern = re.compile(".*".join(map(re.escape, line.split("..."))))
        if line != "..." and not any(map(pattern.fullmatch, lines)):
            raise ExampleError(f"the output lacks the line: {line}\n{output[-4000:]}")


def run_session(text, last_status):
    commands = re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
    if not commands:
        raise ExampleError("no line starts with '$ '")
    for number, (command, shown) in enumerate(commands, 1):
        expect_lines(shown, shell(command, last_status if number == len(commands) else 0))


def compile_fragment(language, text):
    """Its static functions stay outside, and the rest becomes the body of one."""
    function = re.compile(r"^static [^;]*\{\n(?:.*\n)*?\}\n", re.MULTILINE)
    source = "".join(function.findall(text)) + "void fragment(void) {\n" + function.sub("", text) + "}\n"
    flags = ["-fsyntax-only", "-Werror", "-Ibuild/include", "-include", FRAGMENTS, "-"]
    run([*COMPILERS[language].split(), *flags], given=source)


def check(block):
    status = int(block.marks.get("status", 0))
    if "file" in block.marks:
        (ROOT / block.marks["file"]).write_text(block.text)
    elif block.language == "sh":
        shell(block.text, status)
    elif block.language == "console":
        run_session(block.text, status)
    elif block.language == "python":
        shown = re.findall(r"^print\(.*\)  # (.*)", block.text, re.MULTILINE)
        expect_lines("\n".join(shown), run([sys.executable, "-"], status, block.text))
    else:
        compile_fragment(block.language, block.text)


def outcome_of(block, runs_slow):
    if "skip" in block.marks or ("slow" in block.marks and not runs_slow):
        return "skipped"
    before, start = git("status", "--porcelain"), time.monotonic()
    try:
        check(block)
        if "slow" not in block.marks and (changed := set(git("status", "--porcelain")) - set(before)):
            raise ExampleError(f"it writes outside build/: {', '.join(sorted(changed))}")
    except ExampleError as error:
        print(f"{block.place}: FAILED: {error}", flush=True)
        return "failed"
    print(f"{block.place}: {time.monotonic() - start:.1f} s", flush=True)
    return "passed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", help="by default all; the README is always run, for the files it makes")
    parser.add_argument("--slow", action="store_true", help="also run the blocks marked slow, which takes hours")
    options = parser.parse_args()
    pages = dict.fromkeys(["README.md", *(options.pages or git("ls-files", "*.md"))])
    blocks = [each for page in pages for each in blocks_of(page) if each.language in LANGUAGES or "file" in each.marks]
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(
            PATH=f"{ROOT}/build/bin:{os.environ['PATH']}", PYTHONPATH=f"{ROOT}/build/python", XDG_CACHE_HOME=cache
        )
        outcomes = [outcome_of(block, options.slow) for block in blocks]
    print(", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("passed", "failed", "skipped")))
    return int("failed" in outcomes)


if __name__ == "__main__":
    sys.exit(main())
