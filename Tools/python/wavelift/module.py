"""Loaded code and its kernels."""

import ctypes as ct
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ._arguments import Packed
from ._buffers import Loan, WaveLoan
from ._library import ARGUMENT_KINDS, EMITS, ENGINES, GUESTS, CLaunch, c_string, collect, enum_value, library, unsigned
from ._lifetime import create, release_with
from .errors import Error
from .info import Argument, KernelInfo
from .launch import Cancel, Launch

if TYPE_CHECKING:
    from .context import Context


def _sizes(sizes: Sequence[int]) -> tuple[int, ...]:
    if not 1 <= len(sizes) <= 3:
        raise Error(f"expected one to three sizes, not {len(sizes)}")
    return (*map(unsigned, sizes), 1, 1)[:3]


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


class Module:
    """The kernels of one input. A Context makes it, and runs its global constructors."""

    def __init__(self, context: "Context", load: Callable[..., None], *arguments: Any) -> None:
        self.context = context
        self._handle = create(self, load, library.wavelift_module_destroy, context._handle, *arguments)
        library.wavelift_module_construct(self._handle, 0)

    @property
    def kernels(self) -> list["Kernel"]:
        count = library.wavelift_module_kernel_count(self._handle)
        return [Kernel(self, ct.c_void_p(library.wavelift_module_kernel(self._handle, i))) for i in range(count)]

    def kernel(self, name: str = "") -> "Kernel":
        """With no name, the only one."""
        found = ct.c_void_p()
        library.wavelift_module_find_kernel(self._handle, c_string(name), ct.byref(found))
        return Kernel(self, found)

    def reset(self) -> None:
        """Gives the module's variables, and a recording's memory, their initial values again."""
        library.wavelift_module_reset(self._handle)
        library.wavelift_module_construct(self._handle, 0)

    def disassemble(self) -> str:
        return _text(collect(lambda write: library.wavelift_module_disassemble(self._handle, write, None)))


class Kernel:
    """A Module makes it."""

    def __init__(self, module: Module, handle: ct.c_void_p) -> None:
        self.module = module
        self._handle = handle

    @functools.cached_property
    def info(self) -> KernelInfo:
        info = library.wavelift_kernel_get_info(self._handle).contents
        arguments = tuple(
            Argument(_text(one.name), _text(one.type), ARGUMENT_KINDS[one.kind], one.offset, one.size, one.alignment)
            for one in info.arguments[: info.argument_count]
        )
        fields = {name: getattr(info, name) for name in KernelInfo._fields}
        fields.update(name=_text(info.name), target=_text(info.target), guest=GUESTS[info.guest])
        fields["required_block"] = tuple(info.required_block) if info.required_block[0] else None
        fields["default_block"] = tuple(info.default_block) if info.default_block[0] else None
        fields["arguments"] = arguments if info.has_argument_list else None
        return KernelInfo(**fields)

    @property
    def compile_ms(self) -> float:
        """Spent so far compiling for the kernel's launches."""
        return library.wavelift_kernel_compile_ms(self._handle)

    def disassemble(self) -> str:
        return _text(collect(lambda write: library.wavelift_kernel_disassemble(self._handle, write, None)))

    def compile(self, emit: str = "nothing", block: Sequence[int] | None = None) -> bytes:
        """Recompiles the kernel, and returns it as "ir", "llvm", "asm" or "obj"."""
        form = enum_value(EMITS, emit, "form to emit")
        size = None if block is None else (ct.c_uint32 * 3)(*_sizes(block))
        return collect(lambda write: library.wavelift_kernel_compile(self._handle, size, form, write, None, None))

    def bind(
        self,
        global_size: Sequence[int],
        block: Sequence[int],
        arguments: bytes | bytearray | Sequence[Any] = b"",
        *,
        user_sgprs: Sequence[int] = (),
        lds_bytes: int = 0,
        stack_bytes: int = 0,
        cluster: Sequence[int] = (),
        lds_barrier_width: int = 0,
        engine: str = "auto",
        threads: int = 0,
        timeout: float = 0,
        cancel: Cancel | None = None,
    ) -> Launch:
        """A launch to run any number of times. Both sizes count work-items.

        `arguments` is a list with a value for each, or their packed bytes. Arrays in the list are lent to the guest,
        not copied, for as long as the launch lives.
        """
        fields = CLaunch(_sizes(global_size), _sizes(block), len(global_size))
        # Each field costs a third of what a small dispatch does, so those that stay zero are passed over.
        if lds_bytes or stack_bytes or lds_barrier_width:
            fields.lds_bytes, fields.stack_bytes = unsigned(lds_bytes), unsigned(stack_bytes)
            fields.lds_barrier_width = unsigned(lds_barrier_width)
        if len(cluster) != 0:
            fields.cluster = _sizes(cluster)
        if engine != "auto" or threads:
            fields.engine, fields.threads = enum_value(ENGINES, engine, "engine"), unsigned(threads)
        if timeout or cancel:
            fields.timeout_seconds, fields.cancel = timeout, cancel._handle if cancel else None
        if isinstance(arguments, (bytes, bytearray)):
            return Launch(self, fields, bytearray(arguments), user_sgprs, needed=cancel)

        packed = Packed(self.info, arguments, fields.lds_bytes)
        fields.lds_bytes = packed.lds_bytes
        launch = Launch(self, fields, packed.bytes, user_sgprs, needed=(cancel, packed.allocations))
        if packed.arrays:
            context = self.module.context
            lend = WaveLoan if self.info.guest == "wave" else Loan
            loan = lend(context._handle, context._windows, packed.arrays)
            launch._end_loan = release_with(launch, loan.end, needed=context)
            loan.begin()
            packed.fill(loan.addresses)
        return launch

    def run(
        self,
        global_size: Sequence[int],
        block: Sequence[int],
        arguments: bytes | bytearray | Sequence[Any] = b"",
        **options: Any,
    ) -> None:
        """Binds a launch and runs it once."""
        launch = self.bind(global_size, block, arguments, **options)
        try:
            launch.run()
        finally:
            # An exception's traceback would keep the launch, and so the arrays mapped.
            if launch._end_loan:
                launch._end_loan()
