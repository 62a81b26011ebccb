"""A pytest plugin that runs tinygrad's emulated AMD kernels on wavelift: `-p wavelift.tinygrad`.

WAVELIFT_ENGINE is auto (the default), jit or interp.
"""

import ctypes as ct
import functools
import importlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from . import Context, Module
from ._library import ENGINES

# tinygrad names only the generation, and its RDNA3 tests use some RDNA3.5 instructions.
TARGETS = {"rdna3": "gfx1150", "rdna4": "gfx1201"}
MAPPABLE_LIMIT = 0xFF00_0000_0000


@dataclass(frozen=True)
class Registers:
    """What tinygrad's emulator is not told. The defaults are what its instruction tests assume."""

    # Every VGPR, f32 denormals flushed and the others kept, DX10_CLAMP and IEEE.
    rsrc1: int = 0x3F | 0xC0 << 12 | 1 << 21 | 1 << 23
    wave_size: int = 32


def process_memory() -> set[tuple[int, int, bool]]:
    """The start, size and writability of each readable mapping of this process."""
    ranges = set()
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, access, _ = line.split(maxsplit=2)
        start, end = (int(address, 16) for address in span.split(b"-"))
        if access.startswith(b"r") and end <= MAPPABLE_LIMIT:
            ranges.add((start, end - start, b"w" in access))
    return ranges


class Emulator:
    def __init__(self, engine: str) -> None:
        self.engine = engine
        self.registers = Registers()
        self.context = Context()
        self.mapped: set[tuple[int, int, bool]] = set()
        # By content, as tinygrad puts new code at old addresses.
        self.load = functools.lru_cache(maxsize=256)(self.context.load_raw)

    def mirror_memory(self) -> None:
        """Kernels get host pointers with no sizes. This way a wild one faults, and does not crash."""
        now = process_memory()
        for start, _, _ in self.mapped - now:
            self.context.unmap(start)
        for start, size, writable in now - self.mapped:
            self.context.map_range(start, size, writable=writable)
        self.mapped = now

    def run_asm(
        self,
        lib: int,
        lib_sz: int,
        gx: int,
        gy: int,
        gz: int,
        lx: int,
        ly: int,
        lz: int,
        args_ptr: int,
        rsrc2: int = 0x19C,
        scratch_size: int = 0,
        arch: str = "rdna3",
        user_data: Sequence[int] | None = None,
    ) -> int:
        """Takes the place of tinygrad's function of this name, and so has its parameters."""
        if arch not in TARGETS:
            pytest.skip(f"wavelift runs RDNA code, not {arch}")
        if 0 in (gx, gy, gz):
            return 0
        module: Module = self.load(
            ct.string_at(lib, lib_sz),
            TARGETS[arch],
            rsrc1=self.registers.rsrc1,
            rsrc2=rsrc2,
            wave_size=self.registers.wave_size,
            scratch_bytes=scratch_size,
            address=lib,
        )
        user_sgprs = user_data or (args_ptr & 0xFFFF_FFFF, args_ptr >> 32)
        self.mirror_memory()
        module.run(
            (gx * lx, gy * ly, gz * lz),
            (lx, ly, lz),
            user_sgprs=user_sgprs[: rsrc2 >> 1 & 0x1F],
            engine=self.engine,
        )
        return 0

    def follow_mock_gpu(self, amdgpu: Any) -> None:
        """Reads the float mode and wave size of each launch from the mock GPU's command processor."""
        dispatch = amdgpu.PM4Executor._exec_dispatch_direct

        def dispatch_with_registers(queue: Any, count: int) -> None:
            initiator = queue.queue[(queue.rptr[0] + 3) % (queue.size // 4)]
            rsrc1 = queue.gpu.regs[amdgpu.regCOMPUTE_PGM_RSRC2 - 1]
            self.registers = Registers(rsrc1, 32 if initiator & 1 << 15 else 64)
            try:
                dispatch(queue, count)
            finally:
                self.registers = Registers()

        amdgpu.PM4Executor._exec_dispatch_direct = dispatch_with_registers


def chosen_engine() -> str:
    engine = os.environ.get("WAVELIFT_ENGINE", "").lower() or "auto"
    if engine not in ENGINES:
        raise pytest.UsageError(f"WAVELIFT_ENGINE is one of {', '.join(ENGINES)}, not {engine!r}")
    return engine


def pytest_configure() -> None:
    emulator = Emulator(chosen_engine())
    try:
        emu: Any = importlib.import_module("test.mockgpu.amd.emu")
        amdgpu = importlib.import_module("test.mockgpu.amd.amdgpu")
    except ModuleNotFoundError as error:
        raise pytest.UsageError(f"put tinygrad's checkout on PYTHONPATH: {error}") from error
    emu.run_asm = emulator.run_asm
    emulator.follow_mock_gpu(amdgpu)


def pytest_report_header() -> str:
    return f"wavelift: engine {chosen_engine()}"
