"""Ties the library's objects to Python's."""

import collections
import ctypes as ct
import functools
import threading
import weakref
from collections.abc import Callable
from typing import Any

# Releasing may wait for running waves. The garbage collector can ask for it inside a callback that a wave waits on,
# so there it is put off until the next release elsewhere.
_thread = threading.local()
_put_off: collections.deque[tuple[Callable[[], object], object]] = collections.deque()


def _release(action: Callable[[], object], needed: object) -> None:
    _put_off.append((action, needed))
    while not getattr(_thread, "in_callback", False):
        try:
            action, needed = _put_off.popleft()
        except IndexError:
            return
        action()


def release_with(owner: object, action: Callable[[], object], needed: object = None) -> Callable[[], object]:
    """Calls `action` when `owner` is gone or the result is called, and keeps `needed` alive until it has returned."""
    # At exit, a daemon thread may still be inside the library. Only jobs, which run Python, must be ended then.
    finalizer: Any = weakref.finalize(owner, _release, action, needed)
    finalizer.atexit = getattr(owner, "_ends_at_exit", False)
    return finalizer


def create(
    owner: object, make: Callable[..., None], destroy: Any, *arguments: Any, needed: object = None
) -> ct.c_void_p:
    """The handle that `make` puts in its last parameter, which is destroyed with `owner`."""
    handle = ct.c_void_p()
    make(*arguments, ct.byref(handle))
    release_with(owner, functools.partial(destroy, handle), needed)
    return handle


def callback(c_type: Any, function: Callable[..., object]) -> Any:
    """`function` as a C function pointer, without the leading `user` parameter."""

    def call(_user: object, *arguments: Any) -> None:
        outer, _thread.in_callback = getattr(_thread, "in_callback", False), True
        try:
            function(*arguments)
        finally:
            _thread.in_callback = outer

    return c_type(call)
