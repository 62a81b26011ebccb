"""Lays Python values out as a kernel's argument bytes."""

import numbers
import operator
import struct
from collections.abc import Sequence
from typing import Any

from ._buffers import Pinned
from ._library import unsigned
from .errors import Error
from .info import Allocation, Argument, KernelInfo

FLOAT_FORMATS = {2: "<e", 4: "<f", 8: "<d"}
FLOAT_TYPES = {"half", "float", "double"}
# Asking an abstract class is slow, and the built-in types come first to spare that.
INTEGERS, REALS = (int, numbers.Integral), (float, numbers.Real)
INTEGER_TYPES = {sign + name for sign in ("", "u") for name in ("char", "short", "int", "long")}


def _view(value: Any) -> memoryview:
    try:
        return memoryview(value)
    except (TypeError, ValueError):
        raise Error(f"expected a number or a buffer, not {type(value).__name__}") from None


def _integer_bytes(value: Any, size: int) -> bytes:
    number = operator.index(value)
    return number.to_bytes(size, "little", signed=number < 0)


def _value_bytes(value: Any, wanted: Argument) -> bytes:
    """Where the metadata does not name the type, the Python value's own type decides."""
    if wanted.type not in FLOAT_TYPES and isinstance(value, INTEGERS):
        return _integer_bytes(value, wanted.size)
    if isinstance(value, REALS):
        if wanted.type in INTEGER_TYPES or wanted.size not in FLOAT_FORMATS:
            raise Error(f"expected {wanted.type or f'{wanted.size} bytes'}, not a float")
        return struct.pack(FLOAT_FORMATS[wanted.size], value)
    given = _view(value)
    if given.nbytes != wanted.size:
        raise Error(f"expected {wanted.size} bytes, not {given.nbytes}")
    return given.tobytes()


class Packed:
    """Argument bytes, with holes for the addresses of `arrays`."""

    def __init__(self, info: KernelInfo, values: Sequence[Any], lds_bytes: int) -> None:
        self.info = info
        self.address_bytes = 4 if info.guest == "wave" else 8
        self.lds_bytes = lds_bytes
        self.arrays: list[Pinned] = []
        self.holes: list[int] = []
        self.allocations: list[Allocation] = []
        if not isinstance(values, (list, tuple)):
            raise Error(f"the arguments are a list, a tuple or bytes, not {type(values).__name__}")
        if info.arguments is not None and len(values) != len(info.arguments):
            raise Error(f"kernel '{info.name}' takes {len(info.arguments)} arguments, not {len(values)}")
        self.bytes = bytearray()
        for index, value in enumerate(values):
            try:
                self.add(value, self.infer(value) if info.arguments is None else info.arguments[index])
            except OverflowError:
                raise Error(f"argument {index + 1} of kernel '{info.name}': {value} does not fit") from None
            except Error as error:
                raise Error(f"argument {index + 1} of kernel '{info.name}': {error}", error.code) from None

    def infer(self, value: Any) -> Argument:
        """Without metadata, each argument has its own size, and follows the last at its natural alignment."""
        if self.info.guest == "wave":
            return self.next_registers(value)
        if type(value) in (int, float, bool):
            raise Error("the kernel has no metadata, so give a number that has a size, such as numpy.int32(1)")
        is_buffer = isinstance(value, Allocation) or _view(value).ndim > 0
        size = 8 if is_buffer else _view(value).nbytes
        alignment = min(size & -size, 8) or 1
        offset = -(-len(self.bytes) // alignment) * alignment
        return Argument("", "", "buffer" if is_buffer else "value", offset, size, 0)

    def next_registers(self, value: Any) -> Argument:
        """A WAVE argument takes one register, or two if it is a 64-bit NumPy number."""
        is_buffer = not isinstance(value, numbers.Number) and (isinstance(value, Allocation) or _view(value).ndim > 0)
        size = 4 if is_buffer else getattr(value, "nbytes", 4)
        size = max(size, 4) if isinstance(value, numbers.Integral) else size
        return Argument("", "", "buffer" if is_buffer else "value", -(-len(self.bytes) // 4) * 4, size, 0)

    def add(self, value: Any, wanted: Argument) -> None:
        if isinstance(value, Allocation):
            self.allocations.append(value)
            value = value.address
        if wanted.kind == "value":
            data = _value_bytes(value, wanted)
        elif wanted.kind == "other":
            raise Error("an image, sampler, pipe or queue can only be given in packed bytes", "unsupported")
        elif wanted.kind == "local":
            data = _integer_bytes(self.reserve_lds(value, wanted.alignment or 1), wanted.size)
        elif value is not None and not isinstance(value, numbers.Number) and wanted.size == self.address_bytes:
            self.arrays.append(Pinned(value))
            self.holes.append(wanted.offset)
            data = bytes(wanted.size)
        elif value is None or isinstance(value, INTEGERS):
            data = _integer_bytes(unsigned(int(value or 0), 64), wanted.size)
        else:
            raise Error(f"expected an array or an address, not {type(value).__name__}")
        if wanted.offset > len(self.bytes):
            self.bytes += bytes(wanted.offset - len(self.bytes))
        self.bytes[wanted.offset : wanted.offset + wanted.size] = data

    def reserve_lds(self, size: Any, alignment: int) -> int:
        if not isinstance(size, numbers.Integral):
            raise Error(f"expected the number of bytes of LDS, not {type(size).__name__}")
        offset = -(-(self.info.lds_bytes + self.lds_bytes) // alignment) * alignment
        self.lds_bytes = unsigned(offset + unsigned(int(size)) - self.info.lds_bytes)
        return offset

    def fill(self, addresses: Sequence[int]) -> None:
        for offset, address in zip(self.holes, addresses):
            self.bytes[offset : offset + self.address_bytes] = address.to_bytes(self.address_bytes, "little")
