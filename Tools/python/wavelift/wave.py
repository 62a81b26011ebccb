"""One wave under your control."""

import ctypes as ct
import numbers
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._buffers import Pinned
from ._library import ENGINES, SCALARS, STOPS, CWaveOptions, enum_value, library, unsigned
from ._lifetime import create
from .errors import Error
from .launch import Launch

if TYPE_CHECKING:
    from .module import Kernel

# Each name's first scalar register, and how many it spans.
_SCALARS = {
    **{f"s{index}": (index, 1) for index in range(SCALARS["vcc_lo"])},
    **{f"ttmp{index}": (SCALARS["ttmp0"] + index, 1) for index in range(16)},
    **{name: (index, 1) for name, index in SCALARS.items()},
    **{name: (SCALARS[f"{name}_lo"], 2) for name in ("vcc", "exec")},
}


def _vgpr_number(name: str) -> int:
    if not re.fullmatch("v[0-9]{1,9}", name):
        raise Error(f"{name!r} is not a register; some are s0, v0, vcc, exec, exec_lo, m0, ttmp0, scc, mode and pc")
    return int(name[1:])


class Wave:
    """A wave that runs on the caller's thread, and only when told to. It is for one thread at a time.

    Index it with a register's name. A scalar register is an int, and a VGPR a list of one int for each lane.
    """

    def __init__(
        self,
        start: "Kernel | Launch",
        *,
        workgroup: Sequence[int] = (0, 0, 0),
        index: int = 0,
        lds: Any = None,
        engine: str = "interp",
        timeout: float = 0,
    ) -> None:
        """It starts bare at a kernel's entry, or as wave `index` of a launch's `workgroup`."""
        if len(workgroup) > 3:
            raise Error(f"a workgroup's id has up to three numbers, not {len(workgroup)}")
        options = CWaveOptions(None, tuple(map(unsigned, workgroup)), unsigned(index))
        options.engine, options.timeout_seconds = enum_value(ENGINES, engine, "engine"), timeout
        kernel = start.kernel if isinstance(start, Launch) else start
        if isinstance(start, Launch):
            options.launch = ct.cast(start._fields, ct.c_void_p)
        pinned = None if lds is None else Pinned(lds)
        if pinned:
            if pinned.view.readonly:
                raise Error("the buffer for the LDS is read-only")
            options.lds, options.lds_bytes = pinned.host, unsigned(pinned.view.nbytes)
        self.lanes = kernel.info.wave_size
        make, destroy = library.wavelift_wave_create, library.wavelift_wave_destroy
        self._handle = create(self, make, destroy, kernel._handle, ct.byref(options), needed=(start, pinned))

    def __getitem__(self, name: str) -> Any:
        if place := _SCALARS.get(name.lower()):
            value = ct.c_uint64()
            library.wavelift_wave_get_scalars(self._handle, *place, ct.byref(value))
            return value.value
        lanes = (ct.c_uint32 * self.lanes)()
        library.wavelift_wave_get_vectors(self._handle, _vgpr_number(name.lower()), 1, lanes)
        return lanes[:]

    def __setitem__(self, name: str, bits: Any) -> None:
        """One int given to a VGPR fills every lane."""
        if place := _SCALARS.get(name.lower()):
            value = ct.c_uint64(unsigned(bits, 32 * place[1]))
            library.wavelift_wave_set_scalars(self._handle, *place, ct.byref(value))
            return
        number = _vgpr_number(name.lower())
        lanes = [bits] * self.lanes if isinstance(bits, numbers.Number) else bits
        if len(lanes) != self.lanes:
            raise Error(f"the wave has {self.lanes} lanes, not {len(lanes)}")
        library.wavelift_wave_set_vectors(self._handle, number, 1, (ct.c_uint32 * self.lanes)(*map(unsigned, lanes)))

    @property
    def has_ended(self) -> bool:
        return library.wavelift_wave_has_ended(self._handle)

    def step(self) -> None:
        library.wavelift_wave_run(self._handle, STOPS.index("after_instruction"))

    def run_to_barrier(self) -> None:
        """Stops after the next barrier, or at the end."""
        library.wavelift_wave_run(self._handle, STOPS.index("after_barrier"))

    def run(self) -> None:
        library.wavelift_wave_run(self._handle, STOPS.index("at_end"))
