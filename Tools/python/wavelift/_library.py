"""The parts of wavelift.h that the package uses, for ctypes."""

import ctypes as ct
from pathlib import Path
from typing import Any

u32, u64, pointer = ct.c_uint32, ct.c_uint64, ct.c_void_p

ENGINES = ("auto", "jit", "interp")
FAULT_KINDS = (
    *("load", "store", "misaligned", "trap", "bad_instruction"),
    *("bad_jump", "deadlock", "cancelled", "timed_out", "bad_descriptor"),
)
ERROR_FAULT = 5


class CFault(ct.Structure):
    _fields_ = [
        ("kind", ct.c_int),
        ("workgroup", u32 * 3),
        ("wave", u32),
        ("lane", u32),
        ("pc", u64),
        ("address", u64),
        ("size", u32),
    ]


class CError(ct.Structure):
    _fields_ = [("code", ct.c_int), ("message", ct.c_char_p), ("fault", CFault)]


class CRawCode(ct.Structure):
    _fields_ = [
        ("target", ct.c_char_p),
        ("code", ct.c_char_p),
        ("size", ct.c_size_t),
        ("address", u64),
        ("wave_size", u32),
        ("rsrc1", u32),
        ("rsrc2", u32),
        ("scratch_bytes", u32),
        ("has_mode", ct.c_bool),
        ("mode", u32),
        ("reserved", u64 * 9),
    ]


class CLaunch(ct.Structure):
    _fields_ = [
        ("global_size", u32 * 3),
        ("block", u32 * 3),
        ("dimensions", u32),
        ("arguments", ct.c_char_p),
        ("arguments_size", ct.c_size_t),
        ("user_sgprs", ct.POINTER(u32)),
        ("user_sgpr_count", u32),
        ("lds_bytes", u32),
        ("stack_bytes", u32),
        ("engine", ct.c_int),
        ("threads", u32),
        ("timeout_seconds", ct.c_double),
        ("cancel", pointer),
        ("reserved", u64 * 20),
    ]


class Error(Exception):
    """Input that is bad, unsupported or past a limit."""


class Fault(Error):
    """The kernel was stopped. `kind` is "load", "store", "timed_out" and so on."""

    def __init__(self, message: str, fault: CFault) -> None:
        super().__init__(message)
        self.kind: str = FAULT_KINDS[fault.kind]
        self.workgroup: tuple[int, ...] = tuple(fault.workgroup)
        self.wave: int = fault.wave
        self.lane: int = fault.lane
        self.pc: int = fault.pc
        self.address: int = fault.address
        self.size: int = fault.size


def _raise_error(result: Any, *_: Any) -> None:
    if not result:
        return
    found = result.contents
    message = found.message.decode(errors="replace")
    error = Fault(message, found.fault) if found.code == ERROR_FAULT else Error(message)
    library.wavelift_error_free(result)
    raise error


def _declare(name: str, *parameters: Any, fails: bool = True) -> None:
    function = getattr(library, f"wavelift_{name}")
    function.argtypes, function.restype = parameters, ct.POINTER(CError) if fails else None
    if fails:
        function.errcheck = _raise_error


library = ct.CDLL(str(Path(__file__).with_name("libwavelift.so.0")))
_declare("error_free", pointer, fails=False)
_declare("context_create", pointer, pointer)
_declare("context_destroy", pointer, fails=False)
_declare("map", pointer, u64, pointer, u64, ct.c_bool)
_declare("unmap", pointer, u64)
_declare("module_load", pointer, ct.c_char_p, ct.c_size_t, ct.c_char_p, pointer)
_declare("module_assemble", pointer, ct.c_char_p, ct.c_size_t, ct.c_char_p, u32, pointer)
_declare("module_load_raw", pointer, ct.POINTER(CRawCode), pointer)
_declare("module_destroy", pointer, fails=False)
_declare("module_find_kernel", pointer, ct.c_char_p, pointer)
_declare("dispatch", pointer, ct.POINTER(CLaunch))
