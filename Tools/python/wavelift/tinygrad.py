"""A pytest plugin that runs tinygrad's emulated AMD kernels on wavelift: `-p wavelift.tinygrad`.

WAVELIFT_ENGINE is auto (the default), jit, interp, or diff, which compares the two engines on every launch.
"""

import ctypes as ct
import importlib
import os
from collections import deque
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
HOST_MEMORY: Any = (ct.c_char * HOST_ADDRESSES).from_address(0)
# Most kernels are tiny and soon forgotten. A second thread would first have to decode them again, and dropping them
# early lets the next ones reuse their memory. A launch that comes back after that is kept for longer.
KEPT_AT_FIRST, KEPT_AGAIN, REMEMBERED = 32, 1024, 65536
WORK_ITEMS_FOR_THREADS = 16384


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

    def __init__(self, engine: str, is_host: bool = False) -> None:
        self.is_host = is_host
        # The guest has the host's addresses, so the library's own go above those.
        self.context = Context(
            own_addresses=(HOST_ADDRESSES + (1 << 46), HOST_ADDRESSES + (3 << 45)),
            on_unmapped=map_process_memory if is_host else None,
        )
        if engine == "diff":
            self.context.diff_dispatches()
        self.engine = "auto" if engine == "diff" else engine
        self.rsrc1, self.wave_size = USUAL_RSRC1, 32
        self.launches: dict[tuple[object, ...], tuple[bytes, Any, Launch]] = {}
        self.seen: set[int] = set()
        self.new_keys: deque[tuple[object, ...]] = deque()
        self.old_keys: deque[tuple[object, ...]] = deque()

    def bind(self, key: tuple[Any, ...]) -> tuple[bytes, Any, Launch]:
        lib, lib_sz, gx, gy, gz, lx, ly, lz, arch, rsrc1, wave_size, rsrc2, scratch_size = key
        code = HOST_MEMORY[lib : lib + lib_sz]
        # The mock GPU passes the size of the device's scratch, whether or not RSRC2 enables it.
        if not self.is_host and not rsrc2 & 1:
            scratch_size = 0
        kernel = self.context.load_raw(
            code, TARGETS[arch], rsrc1=rsrc1, rsrc2=rsrc2, wave_size=wave_size, scratch_bytes=scratch_size, address=lib
        ).kernel()
        x, y, z = gx * lx, gy * ly, gz * lz
        user_sgprs, threads = [0] * (rsrc2 >> 1 & 0x1F), 1 if x * y * z < WORK_ITEMS_FOR_THREADS else 0
        launch = kernel.bind((x, y, z), (lx, ly, lz), user_sgprs=user_sgprs, engine=self.engine, threads=threads)
        if key not in self.launches:
            self.make_room(key)
        self.launches[key] = code, launch.user_sgprs, launch
        return self.launches[key]

    def make_room(self, key: tuple[object, ...]) -> None:
        keys, limit = (self.old_keys, KEPT_AGAIN) if hash(key) in self.seen else (self.new_keys, KEPT_AT_FIRST)
        keys.append(key)
        if len(keys) > limit:
            del self.launches[keys.popleft()]
        if len(self.seen) >= REMEMBERED:
            self.seen.clear()
        self.seen.add(hash(key))


class Emulator:
    def __init__(self, engine: str) -> None:
        self.engine = engine
        self.gpu = self.host = Gpu(engine, is_host=True)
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
        if not known or known[0] != HOST_MEMORY[lib : lib + lib_sz]:
            if arch not in TARGETS:
                pytest.skip(f"wavelift runs RDNA code, not {arch}")
            if 0 in (gx, gy, gz):
                return 0
            known = gpu.bind(key)
        _, user_sgprs, launch = known
        if gpu.is_host:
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
