#!/usr/bin/python3
"""Time the HIP programs of tests/Hip beside plain single-threaded C++, and a launch through HIP beside the C API's.

Each program checks its answers. `make bench-hip` builds them and runs this.
"""

import argparse
import subprocess
import sys
from pathlib import Path

WORKLOADS = ["saxpy", "matrix", "sum", "histogram", "pointers"]
PROGRAMS = {"workloads-O3": WORKLOADS, "workloads-O0": WORKLOADS, "primitives": [], "generators": []}


def output_of(options: argparse.Namespace, program: str, *arguments: str, target: str = "") -> str:
    command = [options.build / "bin/wavelift", "hip", "--threads", str(options.threads), "--engine", options.engine]
    command += ["--target", target] if target else []
    command += ["--no-cache", "--", options.build / "tests/hip" / program, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[1] / "build", metavar="DIR")
    parser.add_argument("--only", choices=[*PROGRAMS, "overhead"])
    parser.add_argument("--target", choices=("gfx1030", "gfx1100", "gfx1200"), default="gfx1100", help="of workloads")
    parser.add_argument("--engine", choices=("auto", "jit", "interp"), default="jit")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()

    if options.only in (None, "overhead"):
        hip, direct = map(float, output_of(options, "overhead").split())
        print(f"A launch and a wait: {hip:.2f} us through HIP, {direct:.2f} us through the C API\n")
    print(f"{'program':<14}{'case':<11}{'first ms':>10}{'best ms':>10}{'C++ ms':>10}{'ratio':>8}")
    for program, cases in PROGRAMS.items():
        if options.only not in (None, program):
            continue
        for line in output_of(options, program, "--time", *cases, target=options.target if cases else "").splitlines():
            _, case, *times = line.split()
            first, best, native = map(float, times)
            print(f"{program:<14}{case:<11}{first:>10.1f}{best:>10.2f}{native:>10.2f}{best / native:>8.2f}", flush=True)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"error: {error}")
