"""A guest's memory, and loading code into it."""

import ctypes as ct
import functools
import os
import weakref
from collections.abc import Callable
from typing import Any

from ._buffers import Pinned, Windows
from ._library import (
    CContextOptions,
    CDiffOptions,
    CLaunch,
    CRawCode,
    UnmappedCallback,
    Writer,
    c_string,
    library,
    unsigned,
)
from ._lifetime import callback, create, release_with
from .errors import Error
from .info import Allocation
from .launch import Launch
from .module import Module

File = bytes | str | os.PathLike[str]
Folder = str | os.PathLike[str] | None


def _c_folder(folder: Folder) -> bytes | None:
    return None if folder is None else c_string(os.fspath(folder))


def _contents(file: File) -> bytes:
    if not isinstance(file, str | os.PathLike):
        return memoryview(file).tobytes()
    with open(file, "rb") as opened:
        return opened.read()


class Context:
    """One guest address space, and the threads that run its dispatches."""

    def __init__(
        self,
        *,
        on_unmapped: Callable[["Context", int, bool], object] | None = None,
        own_addresses: tuple[int, int] = (0, 0),
        limit_to_avx2: bool = False,
        disk_cache: bool = True,
        cache_folder: Folder = None,
        disk_cache_bytes: int = 0,
        memory_cache_bytes: int = 0,
    ) -> None:
        """`on_unmapped(context, address, is_write)` may map an address that a kernel reaches, or else it faults."""
        start, end = (unsigned(address, 64) for address in own_addresses)
        options = CContextOptions(own_addresses_start=start, own_addresses_end=end, limit_to_avx2=limit_to_avx2)
        options.no_disk_cache, options.cache_folder = not disk_cache, _c_folder(cache_folder)
        options.disk_cache_bytes = unsigned(disk_cache_bytes, 64)
        options.memory_cache_bytes = unsigned(memory_cache_bytes, 64)
        if on_unmapped:
            context: Any = weakref.ref(self)
            options.on_unmapped = callback(UnmappedCallback, lambda _, *access: on_unmapped(context(), *access))
        self._options = options
        self._handle = create(
            self, library.wavelift_context_create, library.wavelift_context_destroy, ct.byref(options)
        )
        self._windows = Windows()
        self._lent: dict[int, Pinned] = {}
        self._partly_lent: list[Pinned] = []
        self._allocated: set[int] = set()

    def allocate(self, size: int) -> Allocation:
        """Zeroed memory."""
        host, address = ct.c_void_p(), ct.c_uint64()
        library.wavelift_allocate(self._handle, unsigned(size, 64), ct.byref(host), ct.byref(address))
        memory = (ct.c_char * size).from_address(host.value or 0)
        self._allocated.add(address.value)
        release_with(memory, functools.partial(self._free, address.value))
        return Allocation(address.value, memoryview(memory).cast("B"))

    def _free(self, address: int) -> None:
        self._allocated.remove(address)
        library.wavelift_unmap(self._handle, address)

    def map(self, buffer: Any, address: int | None = None, *, writable: bool | None = None) -> int:
        """Lends the guest a contiguous buffer until it is unmapped, by default at the host's address. Returns that."""
        pinned = Pinned(buffer)
        if writable and pinned.view.readonly:
            raise Error("the buffer is read-only")
        address = pinned.host if address is None else address
        writable = not pinned.view.readonly if writable is None else writable
        self.map_range(address, pinned.view.nbytes, host=pinned.host, writable=writable)
        self._lent[address] = pinned
        return address

    def map_range(self, address: int, size: int, *, host: int | None = None, writable: bool = True) -> None:
        """Lends the guest the memory at `host`, by default the same address. It must stay valid until unmapped."""
        host = address if host is None else host
        library.wavelift_map(self._handle, unsigned(address, 64), unsigned(host, 64), unsigned(size, 64), writable)

    def unmap(self, address: int) -> None:
        """Ends the mapping that starts at `address`."""
        if address in self._allocated:
            raise Error(f"{address:#x} is an allocation, which is freed when nothing refers to its memory")
        library.wavelift_unmap(self._handle, unsigned(address, 64))
        self._lent.pop(address, None)

    def unmap_range(self, address: int, size: int) -> None:
        """Ends whatever is mapped in the range. A buffer that is cut by it is held for as long as the context lives."""
        lent = [(start, pinned, start + pinned.view.nbytes) for start, pinned in list(self._lent.items())]
        library.wavelift_unmap_range(self._handle, unsigned(address, 64), unsigned(size, 64))
        for start, pinned, end in lent:
            if start < address + size and address < end:
                if start < address or address + size < end:
                    self._partly_lent.append(pinned)
                self._lent.pop(start, None)

    def load(self, file: File, target: str = "") -> Module:
        """A code object, an offload bundle, or a host program or library that holds bundles, as bytes or a path."""
        data = _contents(file)
        return Module(self, library.wavelift_module_load, data, len(data), c_string(target))

    def load_wave(self, file: File, target: str = "", wave_size: int = 0) -> Module:
        """A .wbin file, to run with 8, 16, 32 or 64 lanes; see wavelift_module_load_wave."""
        data = _contents(file)
        return Module(self, library.wavelift_module_load_wave, data, len(data), c_string(target), unsigned(wave_size))

    def assemble(self, text: str, target: str = "", wave_size: int = 0) -> Module:
        source = text.encode()
        return Module(
            self, library.wavelift_module_assemble, source, len(source), c_string(target), unsigned(wave_size)
        )

    def load_raw(
        self,
        code: bytes,
        target: str,
        *,
        rsrc1: int,
        rsrc2: int,
        wave_size: int = 32,
        scratch_bytes: int = 0,
        mode: int | None = None,
        address: int = 0,
    ) -> Module:
        """Machine code with its COMPUTE_PGM_RSRC registers; see wavelift_raw_code."""
        data = memoryview(code).tobytes()
        raw = CRawCode(c_string(target), data, len(data), unsigned(address, 64))
        raw.wave_size, raw.rsrc1, raw.rsrc2, raw.scratch_bytes = map(unsigned, (wave_size, rsrc1, rsrc2, scratch_bytes))
        raw.has_mode, raw.mode = mode is not None, unsigned(mode or 0)
        return Module(self, library.wavelift_module_load_raw, ct.byref(raw))

    def load_recording(self, file: File) -> Launch:
        """The launch that Launch.record saved, with its memory, whose addresses must be free in this context."""
        data, launch = _contents(file), CLaunch()

        def load(context: ct.c_void_p, module: Any) -> None:
            library.wavelift_module_load_recording(context, data, len(data), module, ct.byref(launch))

        kernel = Module(self, load).kernel()
        arguments = bytearray(ct.string_at(launch.arguments or 0, launch.arguments_size))
        user_sgprs = (ct.c_uint32 * launch.user_sgpr_count).from_address(launch.user_sgprs or 0)
        return Launch(kernel, launch, arguments, user_sgprs[:])

    def diff_dispatches(self, record_folder: Folder = None, on_skipped: Callable[[str], object] | None = None) -> None:
        """From now on, a dispatch on which the engines differ raises Mismatch, and is recorded in the folder.

        `on_skipped` is told of a dispatch that cannot be repeated, as it depends on what other threads wrote.
        """
        options = CDiffOptions(_c_folder(record_folder))
        if on_skipped:
            options.on_skipped = callback(
                Writer, lambda *text: on_skipped(ct.string_at(*text).decode(errors="replace"))
            )
        library.wavelift_diff_dispatches(self._handle, ct.byref(options))
        self._diff_options = options
