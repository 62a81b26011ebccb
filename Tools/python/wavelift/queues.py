"""AQL and SDMA queues, whose rings are in guest memory."""

import ctypes as ct
from typing import NamedTuple

from ._library import (
    ENGINES,
    QUEUE_KINDS,
    QUEUE_STATES,
    CQueueOptions,
    CQueueStatus,
    c_string,
    enum_value,
    library,
    unsigned,
)
from ._lifetime import create
from .context import Context
from .launch import Cancel
from .module import Kernel


class QueueStatus(NamedTuple):
    """`state` is "idle", "waiting" or "unmapped". A position counts packets for AQL, and bytes for SDMA."""

    state: str
    read_position: int
    write_position: int
    address: int
    reason: str


class Queue:
    """Runs packets on the caller's thread. `kind` is "aql" or "sdma"; the options for kernels are those of `bind`."""

    def __init__(
        self,
        context: Context,
        kind: str,
        target: str,
        ring_address: int,
        ring_bytes: int,
        *,
        read_pointer_address: int = 0,
        lds_barrier_width: int = 0,
        engine: str = "auto",
        threads: int = 0,
        timeout: float = 0,
        cancel: Cancel | None = None,
    ) -> None:
        options = CQueueOptions(enum_value(QUEUE_KINDS, kind, "queue kind"), c_string(target))
        options.ring_address, options.ring_bytes = unsigned(ring_address, 64), unsigned(ring_bytes, 64)
        options.read_pointer_address = unsigned(read_pointer_address, 64)
        options.engine, options.threads = enum_value(ENGINES, engine, "engine"), unsigned(threads)
        options.timeout_seconds, options.cancel = timeout, cancel._handle if cancel else None
        options.lds_barrier_width = unsigned(lds_barrier_width)
        make, destroy = library.wavelift_queue_create, library.wavelift_queue_destroy
        self._handle = create(self, make, destroy, context._handle, ct.byref(options), needed=(context, cancel))

    def add_kernel(self, kernel: Kernel) -> int:
        """The kernel object by which AQL packets name it."""
        kernel_object = ct.c_uint64()
        library.wavelift_queue_add_kernel(self._handle, kernel._handle, ct.byref(kernel_object))
        return kernel_object.value

    def ring_doorbell(self, value: int) -> QueueStatus:
        """Takes the position of the last AQL packet written, or the one after the last SDMA packet, and runs."""
        status = CQueueStatus()
        library.wavelift_queue_ring_doorbell(self._handle, unsigned(value, 64), ct.byref(status))
        return _read(status)

    def run(self) -> QueueStatus:
        """Runs packets until none is left or one must wait."""
        status = CQueueStatus()
        library.wavelift_queue_run(self._handle, ct.byref(status))
        return _read(status)

    def seek(self, position: int) -> None:
        """Moves the read position forward without running anything."""
        library.wavelift_queue_seek(self._handle, unsigned(position, 64))


def _read(status: ct.Structure) -> QueueStatus:
    state = QUEUE_STATES[status.state]
    return QueueStatus(state, status.read_position, status.write_position, status.address, status.reason.decode())
