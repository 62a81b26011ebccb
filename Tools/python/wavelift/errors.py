"""The exceptions that stand for the C API's errors."""


class Error(Exception):
    """`code` is "bad_input", "unsupported", "over_limit" or "internal", or names the subclass."""

    def __init__(self, message: str, code: str = "bad_input") -> None:
        super().__init__(message)
        self.code = code


class Mismatch(Error):
    """The engines differ on a dispatch; see Context.diff_dispatches."""


class Fault(Error):
    """The kernel was stopped. `kind` is "load", "store", "cancelled", "timed_out" and so on."""

    # The defaults let pickle make one from its message, before it restores the attributes.
    def __init__(
        self,
        message: str,
        kind: str = "",
        workgroup: tuple[int, ...] = (),
        wave: int = 0,
        lane: int = 0,
        pc: int = 0,
        address: int = 0,
        size: int = 0,
    ) -> None:
        super().__init__(message, "fault")
        self.kind, self.workgroup, self.wave, self.lane = kind, workgroup, wave, lane
        self.pc, self.address, self.size = pc, address, size
