"""Running a kernel: here and now, in part, or in the background."""

import ctypes as ct
import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ._library import ENGINES, JobCallback, c_string, library, raise_error, read_error, unsigned
from ._lifetime import callback, create
from .errors import Error

if TYPE_CHECKING:
    from .module import Kernel

_dispatch = library.wavelift_dispatch
_NO_SGPRS = (ct.c_uint32 * 0)()


class Cancel:
    """Once triggered, from any thread, it stops every launch that is bound to it, present and future."""

    def __init__(self) -> None:
        self._handle = create(self, library.wavelift_cancel_create, library.wavelift_cancel_destroy)

    def trigger(self) -> None:
        library.wavelift_cancel_trigger(self._handle)


class Launch:
    """A kernel with its sizes and arguments. Kernel.bind makes it.

    The contents of `arguments` (bytes) and `user_sgprs` may be changed in place between runs.
    """

    def __init__(
        self, kernel: "Kernel", fields: Any, arguments: bytearray, user_sgprs: Sequence[int], needed: object = None
    ) -> None:
        self.kernel = kernel
        self._needed = needed
        self._end_loan: Callable[[], object] | None = None
        self._arguments = (ct.c_char * len(arguments)).from_buffer(arguments)
        self._user_sgprs = _NO_SGPRS
        fields.arguments, fields.arguments_size = ct.addressof(self._arguments), len(arguments)
        if len(user_sgprs) != 0:
            self._user_sgprs = (ct.c_uint32 * len(user_sgprs))(*map(unsigned, user_sgprs))
            fields.user_sgprs, fields.user_sgpr_count = ct.addressof(self._user_sgprs), len(user_sgprs)
        # ctypes passes these two as they are, with no conversion.
        self._kernel = ct.c_void_p.from_param(kernel._handle.value)
        self._fields = ct.byref(fields)

    @property
    def arguments(self) -> memoryview:
        return memoryview(self._arguments).cast("B")

    @property
    def user_sgprs(self) -> "ct.Array[ct.c_uint32]":
        return self._user_sgprs

    def run(self) -> None:
        """Returns when the kernel has ended, or raises Fault."""
        if error := _dispatch(self._kernel, self._fields):
            raise_error(error)

    def run_range(self, first: int, count: int) -> None:
        """Runs `count` workgroups on this thread, from number `first` in x, then y, then z order."""
        library.wavelift_dispatch_range(self._kernel, self._fields, unsigned(first, 64), unsigned(count, 64))

    def start(self, on_end: Callable[[Error | None], object] | None = None) -> "Job":
        """Runs it on the context's threads. One of them calls `on_end`, which must not wait for the job."""
        return Job(self, on_end)

    def prepare(self) -> str:
        """Checks the launch, and compiles it if its engine is the JIT. Returns the engine that it would start on."""
        engine = ct.c_int()
        library.wavelift_prepare(self._kernel, self._fields, ct.byref(engine))
        return ENGINES[engine.value]

    def record(self, path: str | os.PathLike[str]) -> None:
        """Saves it with the context's memory, for `wavelift run`, `wavelift diff` and Context.load_recording."""
        library.wavelift_record(self._kernel, self._fields, c_string(os.fspath(path)))


class Job:
    """A launch that runs in the background. It is cancelled if nothing refers to it any longer."""

    _ends_at_exit = True

    def __init__(self, launch: Launch, on_end: Callable[[Error | None], object] | None) -> None:
        ended = callback(JobCallback, lambda error: on_end(error and read_error(error))) if on_end else JobCallback()
        start, destroy = library.wavelift_dispatch_async, library.wavelift_job_destroy
        self._handle = create(self, start, destroy, launch._kernel, launch._fields, ended, None, needed=(launch, ended))

    def poll(self, seconds: float = 0) -> bool:
        """Whether the job is done, after waiting for up to `seconds`."""
        # Python handles signals, such as Ctrl-C, only between calls to the library.
        deadline = time.monotonic() + seconds
        while not library.wavelift_job_poll(self._handle, max(0, min(deadline - time.monotonic(), 0.1))):
            if not time.monotonic() < deadline:
                return False
        return True

    def wait(self) -> None:
        """Returns when the kernel has ended, or raises Fault."""
        self.poll(float("inf"))
        library.wavelift_job_wait(self._handle)

    def cancel(self) -> None:
        """Returns at once. Unless the job ends first, `wait` then raises a Fault of the kind "cancelled"."""
        library.wavelift_job_cancel(self._handle)
