#!/usr/bin/python3
"""Runs the examples, outside the checkout, against each kind of package. `make check-packages` calls it.

deb installs the .deb with apt and removes it again. fetch and pip each build the library from the last commit.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
PYTHON = BUILD / "wheel-tools/bin/python"
AS_ROOT = () if os.geteuid() == 0 else ("sudo",)


def run(*command):
    print("+", *command, flush=True)
    subprocess.run(command, check=True)


def expect(wanted, *command):
    output = subprocess.check_output(command, text=True)
    if wanted not in output:
        raise SystemExit(f"{command[0]} printed {output!r}, not {wanted!r}")


def build_consumer(*options):
    run("cmake", "-G", "Ninja", "-B", "consumer-build", *options)
    run("cmake", "--build", "consumer-build")
    expect("63 squared is 3969", "consumer-build/squares")


def run_python_example(python):
    expect("y[999] is 1999.0", python, "-I", "saxpy.py", "saxpy.hsaco")


def deb():
    if subprocess.run(["dpkg-query", "-s", "wavelift"], capture_output=True).returncode == 0:
        raise SystemExit("a wavelift package is installed already, and this check would remove it")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packed")
    (package,) = Path("packed").resolve().glob("*.deb")
    for needed in ("libfmt", "libzstd"):
        expect(needed, "dpkg-deb", "--field", package, "Depends")
    run(*AS_ROOT, "apt-get", "install", "-y", "-qq", "--no-install-recommends", package)
    try:
        build_consumer()
        run("sh", "-c", "cc squares.c $(pkg-config --cflags --libs wavelift) -o squares")
        expect("63 squared is 3969", "./squares")
        expect("saxpy", "/usr/bin/wavelift", "info", "saxpy.hsaco")
        run_python_example("/usr/bin/python3")
    finally:
        run(*AS_ROOT, "dpkg", "--purge", "wavelift")
    if Path("/usr/lib/python3/dist-packages/wavelift").exists():
        raise SystemExit("removing the package left its Python folder behind")


def fetch():
    commit = subprocess.check_output(["git", "-C", ROOT, "rev-parse", "HEAD"], text=True).strip()
    build_consumer(f"-DWAVELIFT_URL={ROOT.as_uri()}", f"-DWAVELIFT_TAG={commit}")


def pip():
    run("git", "clone", "-q", ROOT, "source")
    run(PYTHON, "-m", "venv", "--system-site-packages", "venv")
    run(
        "venv/bin/python", "-m", "pip", "install", "--no-index", "--no-build-isolation", "-Cbuild-dir=build", "./source"
    )
    shutil.rmtree("source")
    run_python_example("venv/bin/python")


def main():
    checks = {check.__name__: check for check in (deb, fetch, pip)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=checks)
    for name in parser.parse_args().only or checks:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for file in ("tests/Packages/consumer/CMakeLists.txt", "examples/squares.c", "examples/saxpy.py"):
                shutil.copy(ROOT / file, folder)
            shutil.copy(BUILD / "examples/saxpy.hsaco", folder)
            # With this, ccache sees the same paths in every temporary folder.
            os.environ["CCACHE_BASEDIR"] = folder
            checks[name]()
        print(f"{name}: passed")


if __name__ == "__main__":
    main()
