"""The parts of wavelift.h that the package uses, for ctypes. A test compares each struct with the header's."""

import ctypes as ct
import operator
import os
from collections.abc import Callable
from typing import Any

from .errors import Error, Fault, Mismatch

u32, u64, size, pointer, text, boolean = ct.c_uint32, ct.c_uint64, ct.c_size_t, ct.c_void_p, ct.c_char_p, ct.c_bool

# The enums' members, in order.
ENGINES = ("auto", "jit", "interp")
EMITS = ("nothing", "ir", "llvm", "asm", "obj")
GUESTS = ("rdna", "wave")
ARGUMENT_KINDS = ("value", "buffer", "local", "other")
ERROR_CODES = ("", "bad_input", "unsupported", "over_limit", "internal", "fault", "mismatch")
FAULT_KINDS = (
    *("load", "store", "misaligned", "trap", "bad_instruction"),
    *("bad_jump", "deadlock", "cancelled", "timed_out", "bad_descriptor"),
)
QUEUE_KINDS = ("aql", "sdma")
QUEUE_STATES = ("idle", "waiting", "unmapped", "failed")
STOPS = ("at_end", "after_barrier", "after_instruction")
SCALARS = dict(vcc_lo=106, vcc_hi=107, ttmp0=108, m0=124, exec_lo=126, exec_hi=127, scc=128, mode=129, pc=130)

Writer = ct.CFUNCTYPE(None, pointer, pointer, size)
UnmappedCallback = ct.CFUNCTYPE(None, pointer, pointer, u64, boolean)
JobCallback = ct.CFUNCTYPE(None, pointer, pointer)

STRUCTS: dict[str, Any] = {}


def _struct(c_name: str, /, *, total: int = 0, **fields: Any) -> Any:
    """A struct's leading fields. One that we allocate is padded to `total` bytes with zeros, the defaults."""
    known = type(c_name, (ct.Structure,), {"_fields_": list(fields.items())})
    if total:
        known = type(c_name, (known,), {"_fields_": [("_rest", ct.c_char * (total - ct.sizeof(known)))]})
    STRUCTS[f"wavelift_{c_name}"] = known, tuple(fields), total
    return known


CFault = _struct("fault", kind=ct.c_int, workgroup=u32 * 3, wave=u32, lane=u32, pc=u64, address=u64, size=u32)
CError = _struct("error", code=ct.c_int, message=text, fault=CFault)
CContextOptions = _struct(
    "context_options",
    total=256,
    on_unmapped=UnmappedCallback,
    user=pointer,
    own_addresses_start=u64,
    own_addresses_end=u64,
    limit_to_avx2=boolean,
    no_disk_cache=boolean,
    cache_folder=text,
    disk_cache_bytes=u64,
    memory_cache_bytes=u64,
)
CDiffOptions = _struct("diff_options", total=64, record_folder=text, on_skipped=Writer)
CRawCode = _struct(
    "raw_code",
    total=128,
    target=text,
    code=text,
    size=size,
    address=u64,
    wave_size=u32,
    rsrc1=u32,
    rsrc2=u32,
    scratch_bytes=u32,
    has_mode=boolean,
    mode=u32,
)
CArgument = _struct("argument", total=48, name=text, type=text, kind=ct.c_int, offset=u32, size=u32, alignment=u32)
CKernelInfo = _struct(
    "kernel_info",
    name=text,
    target=text,
    code_object_version=u32,
    wave_size=u32,
    vgprs=u32,
    mode=u32,
    lds_bytes=u32,
    scratch_bytes=u32,
    max_block_size=u32,
    required_block=u32 * 3,
    argument_bytes=u32,
    code_bytes=u64,
    has_dynamic_stack=boolean,
    has_argument_list=boolean,
    arguments=ct.POINTER(CArgument),
    argument_count=size,
    guest=ct.c_int,
    default_block=u32 * 3,
)
CLaunch = _struct(
    "launch",
    total=256,
    global_=u32 * 3,
    block=u32 * 3,
    dimensions=u32,
    arguments=pointer,
    arguments_size=size,
    user_sgprs=pointer,
    user_sgpr_count=u32,
    lds_bytes=u32,
    stack_bytes=u32,
    engine=ct.c_int,
    threads=u32,
    timeout_seconds=ct.c_double,
    cancel=pointer,
    listener=pointer,
    cluster=u32 * 3,
    lds_barrier_width=u32,
    cooperative=boolean,
)
CQueueOptions = _struct(
    "queue_options",
    total=256,
    kind=ct.c_int,
    target=text,
    ring_address=u64,
    ring_bytes=u64,
    read_pointer_address=u64,
    engine=ct.c_int,
    threads=u32,
    timeout_seconds=ct.c_double,
    cancel=pointer,
    lds_barrier_width=u32,
)
CQueueStatus = _struct(
    "queue_status", state=ct.c_int, read_position=u64, write_position=u64, address=u64, reason=ct.c_char * 224
)
CWaveOptions = _struct(
    "wave_options",
    total=128,
    launch=pointer,
    workgroup=u32 * 3,
    index=u32,
    lds=pointer,
    lds_bytes=u32,
    engine=ct.c_int,
    timeout_seconds=ct.c_double,
)

library = ct.CDLL(os.path.join(os.path.dirname(__file__), "libwavelift.so.0"))


def read_error(address: int) -> Error:
    found = CError.from_address(address)
    message, code, fault = found.message.decode(errors="replace"), ERROR_CODES[found.code], found.fault
    if code == "fault":
        where = tuple(fault.workgroup), fault.wave, fault.lane, fault.pc
        return Fault(message, FAULT_KINDS[fault.kind], *where, fault.address, fault.size)
    return Mismatch(message, code) if code == "mismatch" else Error(message, code)


def raise_error(address: int | None, *_: Any) -> None:
    """Turns a function's result into an exception, if it is an error."""
    if address:
        error = read_error(address)
        library.wavelift_error_free(address)
        raise error


def _returns(result: Any, name: str, *parameters: Any) -> Any:
    function = getattr(library, f"wavelift_{name}")
    function.argtypes, function.restype = parameters, result
    return function


def _can_fail(name: str, *parameters: Any) -> None:
    _returns(pointer, name, *parameters).errcheck = raise_error


for _kind in ("context", "module", "cancel", "job", "wave", "queue"):
    _returns(None, f"{_kind}_destroy", pointer)
_returns(text, "version")
_returns(None, "error_free", pointer)
_can_fail("context_create", pointer, pointer)
_can_fail("allocate", pointer, u64, pointer, pointer)
_can_fail("map", pointer, u64, pointer, u64, boolean)
_can_fail("unmap", pointer, u64)
_can_fail("unmap_range", pointer, u64, u64)
_can_fail("diff_dispatches", pointer, pointer)
_can_fail("module_load", pointer, text, size, text, pointer)
_can_fail("module_load_wave", pointer, text, size, text, u32, pointer)
_can_fail("module_assemble", pointer, text, size, text, u32, pointer)
_can_fail("module_load_raw", pointer, pointer, pointer)
_can_fail("module_load_recording", pointer, text, size, pointer, pointer)
_returns(None, "module_reset", pointer)
_can_fail("module_construct", pointer, ct.c_double)
_can_fail("module_disassemble", pointer, Writer, pointer)
_returns(size, "module_kernel_count", pointer)
_returns(pointer, "module_kernel", pointer, size)
_can_fail("module_find_kernel", pointer, text, pointer)
_returns(ct.POINTER(CKernelInfo), "kernel_get_info", pointer)
_can_fail("kernel_disassemble", pointer, Writer, pointer)
_can_fail("kernel_compile", pointer, pointer, ct.c_int, Writer, pointer, pointer)
_returns(ct.c_double, "kernel_compile_ms", pointer)
_can_fail("cancel_create", pointer)
_returns(None, "cancel_trigger", pointer)
_can_fail("prepare", pointer, pointer, pointer)
_can_fail("dispatch_range", pointer, pointer, u64, u64)
_can_fail("dispatch_async", pointer, pointer, JobCallback, pointer, pointer)
_returns(boolean, "job_poll", pointer, ct.c_double)
_can_fail("job_wait", pointer)
_returns(None, "job_cancel", pointer)
_can_fail("record", pointer, pointer, text)
_can_fail("queue_create", pointer, pointer, pointer)
_can_fail("queue_add_kernel", pointer, pointer, pointer)
_can_fail("queue_ring_doorbell", pointer, u64, pointer)
_can_fail("queue_run", pointer, pointer)
_can_fail("queue_seek", pointer, u64)
_can_fail("wave_create", pointer, pointer, pointer)
for _access in ("get_scalars", "set_scalars", "get_vectors", "set_vectors"):
    _can_fail(f"wave_{_access}", pointer, u32, u32, pointer)
_can_fail("wave_run", pointer, ct.c_int)
_returns(boolean, "wave_has_ended", pointer)
# Converting arguments and checking the result in ctypes would cost more than a small dispatch does.
library.wavelift_dispatch.restype = pointer


def unsigned(value: int, bits: int = 32) -> int:
    """ctypes would cut a larger number short without a word."""
    value = operator.index(value)
    if not 0 <= value < 1 << bits:
        raise Error(f"{value} does not fit in {bits} unsigned bits")
    return value


def c_string(value: str) -> bytes:
    if "\0" in value:
        raise Error(f"{value!r} holds a NUL character")
    return value.encode(errors="surrogateescape")


def enum_value(names: tuple[str, ...], name: str, what: str) -> int:
    if name not in names:
        raise Error(f"the {what} is one of {', '.join(names)}, not {name!r}")
    return names.index(name)


def collect(write_to: Callable[[Any], None]) -> bytes:
    """All that a function hands to the wavelift_writer that it is given."""
    pieces = []
    write_to(Writer(lambda _, start, count: pieces.append(ct.string_at(start, count))))
    return b"".join(pieces)
