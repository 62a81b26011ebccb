"""Writes WAVE programs that grow along one axis at a time. r0 is a buffer of 4 KiB for each workgroup."""

import random
import struct
from collections.abc import Iterable, Iterator

# r1 is the thread's address, r2 a number from the buffer, r3 a counter, r4 is 1, and the variables are from r8 up.
VARIABLES = range(8, 20)
ARITHMETIC = ["fma r{0}, r{1}, r{2}, r{0}", "fmul r{0}, r{0}, r{1}", "iadd r{0}, r{0}, r{1}", "xor r{0}, r{0}, r{2}"]
START = """.kernel k0
.registers 20
mov_sr r1, sr_workgroup_id_x
mov_imm r4, 4096
imad r0, r1, r4, r0
mov_sr r1, sr_thread_id_x
mov_imm r5, 4
imad r1, r1, r5, r0
device_load_u32 r2, r0
mov_imm r4, 1"""


def arithmetic(chooser: random.Random, count: int) -> Iterator[str]:
    """Even variables hold floats, and odd ones integers."""
    for _ in range(count):
        form = chooser.choice(ARITHMETIC)
        yield form.format(*chooser.sample(VARIABLES[form[0] != "f" :: 2], 3))


def kernel(body: Iterable[str]) -> str:
    loads = [f"device_load_u32 r{variable}, r1\niadd r1, r1, r5" for variable in VARIABLES]
    stores = [f"device_store_u32 r1, r{variable}" for variable in VARIABLES]
    return "\n".join([START, *loads, *body, *stores, "halt\n.end\n"])


def repeated(count: int, before: str, after: str) -> str:
    chooser = random.Random(1)
    return kernel(line for _ in range(count) for line in (before, *arithmetic(chooser, 4), after))


def straight(count: int) -> str:
    return kernel(arithmetic(random.Random(1), count))


def branches(count: int) -> str:
    return repeated(count, "icmp_lt p1, r2, r9\nif p1", "endif")


def loops(count: int) -> str:
    return repeated(count, "mov_imm r3, 0\nloop", "iadd r3, r3, r4\nicmp_ge p1, r3, r2\nbreak p1\nendloop")


def container(kernels: int) -> bytes:
    """In the wide encoding. Each has 200 instructions: `mov_imm r1, N`, and `halt` at the end."""
    moves = b"".join(struct.pack("<2I", 0x41 << 24 | 1 << 16 | 1 << 4, number) for number in range(199))
    code = moves + struct.pack("<I", 0x3F << 24 | 9 << 4)
    entries = [struct.pack("<8I", 0, 8, 0, 32, 1, 1, index * len(code), len(code)) for index in range(kernels)]
    metadata = struct.pack("<I", kernels) + b"".join(entries)
    end = 32 + kernels * len(code)
    header = struct.pack("<4sHH6I", b"WAVE", 1, 0, 32, kernels * len(code), end, 0, end, len(metadata))
    return header + kernels * code + metadata
