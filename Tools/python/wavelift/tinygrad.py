"""A pytest plugin that runs tinygrad's emulated AMD kernels on wavelift: `-p wavelift.tinygrad`.

WAVELIFT_ENGINE is auto (the default), jit, interp, or diff, which compares the two engines on every launch.
"""

import ctypes as ct
import importlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytest

from . import Context, Launch
from ._library import ENGINES

CHOICES = (*ENGINES, "diff")
# tinygrad names only the generation, and its RDNA3 tests use some RDNA3.5 instructions.
TARGETS = {"rdna3": "gfx1150", "rdna4": "gfx1201"}
# What its instruction tests assume: every VGPR, f32 denormals flushed and the others kept, DX10_CLAMP and IEEE.
USUAL_RSRC1 = 0x3F | 0xC0 << 12 | 1 << 21 | 1 << 23
HOST_ADDRESSES = 1 << 47
KEPT_LAUNCHES = 1024


def map_process_memory(context: Context, address: int, _is_write: bool) -> None:
    """Outside the mock GPU, kernels get host pointers with no sizes. This way a wild one faults, and does not crash."""
    for line in Path("/proc/self/maps").read_bytes().splitlines():
        span, access, _ = line.split(maxsplit=2)
        start, end = (int(number, 16) for number in span.split(b"-"))
        if start <= address < end <= HOST_ADDRESSES and access.startswith(b"r"):
            # A page at a time, as the process's mappings grow and merge while the kernel runs.
            context.map_range(address & -4096, 4096, writable=b"w" in access)


class Gpu:
    """An address space, the launches that it has seen, and the registers that tinygrad's emulator is not told."""

    def __init__(self, engine: str, **options: Any) -> None:
        # The guest has the host's addresses, so the library's own go above those.
        self.context = Context(own_addresses=(HOST_ADDRESSES + (1 << 46), HOST_ADDRESSES + (3 << 45)), **options)
        if engine == "diff":
            self.context.diff_dispatches()
        self.engine = "auto" if engine == "diff" else engine
        self.rsrc1, self.wave_size = USUAL_RSRC1, 32
        self.launches: dict[tuple[object, ...], tuple[Any, bytes, Any, Launch]] = {}

    def bind(self, key: tuple[Any, ...]) -> tuple[Any, bytes, Any, Launch]:
        lib, lib_sz, gx, gy, gz, lx, ly, lz, arch, rsrc1, wave_size, rsrc2, scratch_size = key
        memory = (ct.c_char * lib_sz).from_address(lib)
        code = memory.raw
        kernel = self.context.load_raw(
            code, TARGETS[arch], rsrc1=rsrc1, rsrc2=rsrc2, wave_size=wave_size, scratch_bytes=scratch_size, address=lib
        ).kernel()
        user_sgprs = [0] * (rsrc2 >> 1 & 0x1F)
        launch = kernel.bind((gx * lx, gy * ly, gz * lz), (lx, ly, lz), user_sgprs=user_sgprs, engine=self.engine)
        if len(self.launches) >= KEPT_LAUNCHES:
            del self.launches[next(iter(self.launches))]
        self.launches[key] = memory, code, launch.user_sgprs, launch
        return self.launches[key]


class Emulator:
    def __init__(self, engine: str) -> None:
        self.engine = engine
        self.gpu = self.host = Gpu(engine, on_unmapped=map_process_memory)
        self.mock_gpus: dict[object, Gpu] = {}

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
        gpu = self.gpu
        key = lib, lib_sz, gx, gy, gz, lx, ly, lz, arch, gpu.rsrc1, gpu.wave_size, rsrc2, scratch_size
        known = gpu.launches.get(key)
        # tinygrad puts new code at old addresses.
        if not known or known[0].raw != known[1]:
            if arch not in TARGETS:
                pytest.skip(f"wavelift runs RDNA code, not {arch}")
            if 0 in (gx, gy, gz):
                return 0
            known = gpu.bind(key)
        _, _, user_sgprs, launch = known
        if gpu is self.host:
            gpu.context.unmap_range(0, HOST_ADDRESSES)
            given = user_data or (args_ptr & 0xFFFF_FFFF, args_ptr >> 32)
            user_data = [*given, *[0] * len(user_sgprs)][: len(user_sgprs)]
        user_sgprs[:] = user_data
        launch.run()
        return 0

    def mock_gpu(self, device: object) -> Gpu:
        if device not in self.mock_gpus:
            self.mock_gpus[device] = Gpu(self.engine)
        return self.mock_gpus[device]

    def follow_mock_gpus(self, amdgpu: Any) -> None:
        """Gives each mock GPU the memory that its driver maps, and each launch its float mode and wave size."""
        device_class, queue_class = amdgpu.AMDGPU, amdgpu.PM4Executor
        map_range, unmap_range, dispatch = (
            device_class.map_range,
            device_class.unmap_range,
            queue_class._exec_dispatch_direct,
        )

        def map_in_both(device: Any, address: int, size: int) -> None:
            map_range(device, address, size)
            context = self.mock_gpu(device).context
            context.unmap_range(address, size)
            context.map_range(address, size)

        def unmap_in_both(device: Any, address: int, size: int) -> None:
            unmap_range(device, address, size)
            self.mock_gpu(device).context.unmap_range(address, size)

        def dispatch_with_registers(queue: Any, count: int) -> None:
            initiator = queue.queue[(queue.rptr[0] + 3) % (queue.size // 4)]
            self.gpu = self.mock_gpu(queue.gpu)
            self.gpu.rsrc1 = queue.gpu.regs[amdgpu.regCOMPUTE_PGM_RSRC2 - 1]
            self.gpu.wave_size = 32 if initiator & 1 << 15 else 64
            try:
                dispatch(queue, count)
            finally:
                self.gpu = self.host

        device_class.map_range, device_class.unmap_range = map_in_both, unmap_in_both
        queue_class._exec_dispatch_direct = dispatch_with_registers


def chosen_engine() -> str:
    engine = os.environ.get("WAVELIFT_ENGINE", "").lower() or "auto"
    if engine not in CHOICES:
        raise pytest.UsageError(f"WAVELIFT_ENGINE is one of {', '.join(CHOICES)}, not {engine!r}")
    return engine


def pytest_configure() -> None:
    emulator = Emulator(chosen_engine())
    try:
        emu: Any = importlib.import_module("test.mockgpu.amd.emu")
        amdgpu = importlib.import_module("test.mockgpu.amd.amdgpu")
    except ModuleNotFoundError as error:
        raise pytest.UsageError(f"put tinygrad's checkout on PYTHONPATH: {error}") from error
    emu.run_asm = emulator.run_asm
    emulator.follow_mock_gpus(amdgpu)


def pytest_report_header() -> str:
    return f"wavelift: engine {chosen_engine()}"
