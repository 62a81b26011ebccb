"""Runs AMD RDNA machine code on the CPU: a thin layer over wavelift's C API. Start with a Context."""

from . import _library
from .context import Context
from .errors import Error, Fault, Mismatch
from .info import Allocation, Argument, KernelInfo
from .launch import Cancel, Job, Launch
from .module import Kernel, Module
from .queues import Queue, QueueStatus
from .wave import Wave

__all__ = [
    "Allocation",
    "Argument",
    "Cancel",
    "Context",
    "Error",
    "Fault",
    "Job",
    "Kernel",
    "KernelInfo",
    "Launch",
    "Mismatch",
    "Module",
    "Queue",
    "QueueStatus",
    "Wave",
]
__version__: str = _library.library.wavelift_version().decode()
