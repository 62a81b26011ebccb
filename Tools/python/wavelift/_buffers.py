"""Lends Python's buffers, such as NumPy arrays, to the guest without copying them."""

import collections
import ctypes as ct
import threading
from collections.abc import Sequence
from typing import Any

from ._library import library
from .errors import Error

# The buffer protocol's own functions, as ctypes gives an address only for writable buffers.
_PyBuffer = ct.c_void_p * 10
_get_buffer = ct.PYFUNCTYPE(ct.c_int, ct.py_object, ct.c_void_p, ct.c_int)(("PyObject_GetBuffer", ct.pythonapi))
_release_buffer = ct.PYFUNCTYPE(None, ct.c_void_p)(("PyBuffer_Release", ct.pythonapi))

PAGE = 4096


class Pinned:
    """A contiguous buffer, which cannot be freed or resized while this lives."""

    __slots__ = ("end", "host", "view")

    def __init__(self, buffer: Any) -> None:
        try:
            self.view = memoryview(buffer)
        except (TypeError, ValueError):
            raise Error(f"expected an array or another buffer, not {type(buffer).__name__}") from None
        if not self.view.c_contiguous:
            raise Error("the array is not contiguous in C order; numpy.ascontiguousarray makes a copy that is")
        # A format's odd pieces are the names of fields.
        if "O" in self.view.format and "O" in "".join(self.view.format.split(":")[::2]):
            raise Error("the array holds Python objects, not numbers")
        raw = _PyBuffer()
        _get_buffer(self.view, raw, 0)
        self.host: int = raw[0] or 0
        self.end = self.host + self.view.nbytes
        _release_buffer(raw)


class Windows:
    """Hands out guest addresses for a launch's arrays, above any of the host's, with unmapped space between them."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.next = 1 << 47
        self.free: dict[int, list[int]] = collections.defaultdict(list)

    def take(self, size: int) -> int:
        with self.lock:
            if self.free[size]:
                return self.free[size].pop()
            self.next += size
            return self.next - size


class _Span:
    __slots__ = ("end", "host", "members", "writable")

    def __init__(self, host: int, end: int, writable: bool) -> None:
        self.host, self.end, self.writable = host, end, writable
        self.members: list[int] = []


class Loan:
    """A launch's arrays, mapped until `end`. Those that share memory share it in the guest too."""

    def __init__(self, context: ct.c_void_p, windows: Windows, buffers: Sequence[Pinned]) -> None:
        self.context, self.windows, self.buffers = context, windows, buffers
        self.addresses = [0] * len(buffers)
        self.taken: list[tuple[int, int]] = []

    def begin(self) -> None:
        for span in self.spans():
            size = 1 << (2 * (span.end - span.host) + (1 << 20)).bit_length()
            window = self.windows.take(size)
            self.taken.append((window, size))
            address = window + span.host % PAGE
            if span.end > span.host:
                library.wavelift_map(self.context, address, span.host, span.end - span.host, span.writable)
            for index in span.members:
                self.addresses[index] = address + self.buffers[index].host - span.host

    def end(self) -> None:
        for window, size in self.taken:
            library.wavelift_unmap_range(self.context, window, size)
            self.windows.free[size].append(window)

    def spans(self) -> list[_Span]:
        """Runs of overlapping buffers. Read-only ones stay apart from writable ones, so that they stay read-only."""
        spans: list[_Span] = []
        ordered = sorted([(not one.view.readonly, one.host, one.end, index) for index, one in enumerate(self.buffers)])
        for writable, host, end, index in ordered:
            if not spans or spans[-1].writable != writable or host >= spans[-1].end:
                spans.append(_Span(host, end, writable))
            elif end > spans[-1].end:
                spans[-1].end = end
            spans[-1].members.append(index)
        return spans


class WaveLoan(Loan):
    """WAVE programs count on their arrays following one another from address 0."""

    def begin(self) -> None:
        address = 0
        for index, buffer in enumerate(self.buffers):
            size = buffer.view.nbytes
            if address + max(size, 1) > 1 << 32:
                raise Error("the arrays do not fit in the 4 GiB that WAVE addresses")
            if size:
                try:
                    library.wavelift_map(self.context, address, buffer.host, size, not buffer.view.readonly)
                except Error as error:
                    raise Error(f"a WAVE launch's arrays lie from address 0, so bind one at a time: {error}") from None
                self.taken.append((address, size))
            self.addresses[index] = address
            address += size

    def end(self) -> None:
        for address, size in self.taken:
            library.wavelift_unmap_range(self.context, address, size)
