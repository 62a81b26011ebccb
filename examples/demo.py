#!/usr/bin/python3
"""Renders julia.cl on both of wavelift's engines, compares the pictures and saves one as a PNG."""

import argparse
import json
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path


def png(width: int, height: int, rgba: bytes) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + rgba[y * width * 4 : (y + 1) * width * 4] for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def render(build: Path, engine: str, width: int, height: int) -> tuple[bytes, float, float]:
    """The pixels, and the milliseconds spent running and compiling."""
    with tempfile.TemporaryDirectory() as scratch:
        pixels = Path(scratch, "pixels")
        command = [
            *(f"{build}/bin/wavelift", "run", f"{build}/examples/julia.hsaco", "--engine", engine),
            *("--global", f"{width},{height}", "--block", "16,16", "--json"),
            *("--arg", f"i32={width}", "--arg", f"i32={height}"),
            *("--arg", f"out={pixels}:u32:{width * height}"),
        ]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if done.returncode != 0:
            sys.exit(done.returncode)
        times = json.loads(done.stdout)
        return pixels.read_bytes(), times["run_ms"][0], times["compile_ms"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[1] / "build")
    parser.add_argument("--output", type=Path, default=Path("demo.png"))
    parser.add_argument("--size", type=int, nargs=2, default=(960, 720), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    width, height = options.size

    print(f"Rendering {width}x{height} pixels from gfx1100 machine code", flush=True)
    compiled, jit_ms, compile_ms = render(options.build, "jit", width, height)
    print(f"  JIT          {jit_ms:9.1f} ms, after {compile_ms:.0f} ms of compiling", flush=True)
    interpreted, interp_ms, _ = render(options.build, "interp", width, height)
    print(f"  interpreter  {interp_ms:9.1f} ms, {interp_ms / jit_ms:.1f} times as long")
    agree = compiled == interpreted
    print("The engines agree, bit for bit." if agree else "The engines differ.")
    options.output.write_bytes(png(width, height, compiled))
    print(f"Wrote {options.output}")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
