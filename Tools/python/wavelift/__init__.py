"""Runs AMD RDNA machine code on the CPU: a thin layer over wavelift's C API."""

import ctypes as ct
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from ._library import ENGINES, CLaunch, CRawCode, Error, Fault, library

__all__ = ["Context", "Error", "Fault", "Module"]


def _u32(value: int) -> int:
    """ctypes would cut a larger number short without a word."""
    if not 0 <= value < 1 << 32:
        raise Error(f"{value} does not fit in 32 unsigned bits")
    return value


def _sizes(sizes: Sequence[int]) -> tuple[int, ...]:
    if not 1 <= len(sizes) <= 3:
        raise Error(f"expected one to three sizes, not {len(sizes)}")
    return (*map(_u32, sizes), 1, 1)[:3]


def _create(owner: object, create: Callable[..., None], destroy: Any, *args: Any) -> ct.c_void_p:
    """A handle that is destroyed with `owner`."""
    handle = ct.c_void_p()
    create(*args, ct.byref(handle))
    weakref.finalize(owner, destroy, handle)
    return handle


class Context:
    """One guest address space."""

    def __init__(self) -> None:
        self._handle = _create(self, library.wavelift_context_create, library.wavelift_context_destroy, None)
        self._lent: dict[int, object] = {}

    def map(self, buffer: Any) -> int:
        """Lends the guest a writable, contiguous buffer, such as a NumPy array. Returns its address."""
        view = (ct.c_char * memoryview(buffer).nbytes).from_buffer(buffer)
        address = ct.addressof(view)
        self.map_range(address, len(view))
        self._lent[address] = view
        return address

    def map_range(self, address: int, size: int, *, writable: bool = True) -> None:
        """Lends the guest host memory at the host's own address. It must stay valid until unmapped."""
        library.wavelift_map(self._handle, address, address, size, writable)

    def unmap(self, address: int) -> None:
        library.wavelift_unmap(self._handle, address)
        self._lent.pop(address, None)

    def load(self, file: bytes, target: str = "") -> "Module":
        """A code object, an offload bundle, or a host program or library that holds bundles."""
        return Module(self, library.wavelift_module_load, file, len(file), target.encode())

    def assemble(self, text: str, target: str = "", wave_size: int = 0) -> "Module":
        source = text.encode()
        arguments = source, len(source), target.encode(), _u32(wave_size)
        return Module(self, library.wavelift_module_assemble, *arguments)

    def load_raw(
        self,
        code: bytes,
        target: str,
        *,
        rsrc1: int,
        rsrc2: int,
        wave_size: int = 32,
        scratch_bytes: int = 0,
        address: int = 0,
    ) -> "Module":
        """Machine code with its COMPUTE_PGM_RSRC registers; see wavelift_raw_code."""
        registers = map(_u32, (wave_size, rsrc1, rsrc2, scratch_bytes))
        raw = CRawCode(target.encode(), code, len(code), address, *registers)
        return Module(self, library.wavelift_module_load_raw, raw)


class Module:
    """The kernels of one input. A Context makes it."""

    def __init__(self, context: Context, load: Callable[..., None], *args: Any) -> None:
        self._context = context  # which keeps the mapped buffers alive
        self._handle = _create(self, load, library.wavelift_module_destroy, context._handle, *args)

    def run(
        self,
        global_size: Sequence[int],
        block: Sequence[int],
        arguments: bytes = b"",
        *,
        kernel: str = "",
        user_sgprs: Sequence[int] = (),
        lds_bytes: int = 0,
        engine: str = "auto",
        threads: int = 0,
        timeout: float = 0,
    ) -> None:
        """Runs a kernel to its end, or raises Fault. Both sizes count work-items."""
        if engine not in ENGINES:
            raise Error(f"the engine is one of {', '.join(ENGINES)}, not {engine!r}")
        found = ct.c_void_p()
        library.wavelift_module_find_kernel(self._handle, kernel.encode(), ct.byref(found))
        launch = CLaunch(
            global_size=_sizes(global_size),
            block=_sizes(block),
            dimensions=len(global_size),
            arguments=arguments,
            arguments_size=len(arguments),
            user_sgprs=(ct.c_uint32 * len(user_sgprs))(*map(_u32, user_sgprs)),
            user_sgpr_count=len(user_sgprs),
            lds_bytes=_u32(lds_bytes),
            engine=ENGINES.index(engine),
            threads=_u32(threads),
            timeout_seconds=timeout,
        )
        library.wavelift_dispatch(found, launch)
