"""Plain descriptions of kernels and memory."""

from typing import NamedTuple


class Argument(NamedTuple):
    """See wavelift_argument. `kind` is "value", "buffer", "local" or "other"."""

    name: str
    type: str
    kind: str
    offset: int
    size: int
    alignment: int


class KernelInfo(NamedTuple):
    """See wavelift_kernel_info."""

    name: str
    target: str
    code_object_version: int
    wave_size: int
    vgprs: int
    mode: int
    lds_bytes: int
    scratch_bytes: int
    max_block_size: int
    argument_bytes: int
    code_bytes: int
    has_dynamic_stack: bool
    required_block: tuple[int, ...] | None
    arguments: tuple[Argument, ...] | None
    guest: str
    default_block: tuple[int, ...] | None


# Not a dataclass, whose imports take longer than all of this package's.
class Allocation:
    """Guest memory that the library owns. It is freed when `memory`, and every array made over it, is gone."""

    __slots__ = ("address", "memory")

    def __init__(self, address: int, memory: memoryview) -> None:
        self.address, self.memory = address, memory

    def __repr__(self) -> str:
        return f"Allocation({self.memory.nbytes} bytes at {self.address:#x})"

    def __index__(self) -> int:
        return self.address
