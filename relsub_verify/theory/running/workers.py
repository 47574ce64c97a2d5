"""Child processes that run functions under hard limits on time and memory."""

from __future__ import annotations

import mmap
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import pebble

from relsub_verify import settings
from relsub_verify.errors import InternalError, describe_fault
from relsub_verify.limits import long_numbers
from relsub_verify.theory.options import Options
from relsub_verify.theory.processes import GRACE_SECONDS, prepare_child, process_context
from relsub_verify.verdict import Undecided

T = TypeVar("T")

_MARGIN_BYTES = 64 << 20
_OUT_OF_MEMORY = 71  # a worker's exit status


class Workers:
    """Processes that can be killed one by one, and that exit when this one does."""

    def __init__(self, number: int, start_method: str | None = None) -> None:
        pebble.CONSTS.sleep_unit = 0.01  # the default of 0.1 s would be most of a small run's time
        self._busy = threading.RLock()  # held by the thread that owns the pool, unless it waits
        self._busy.acquire()
        context = process_context(start_method, self._busy)
        self._pool = pebble.ProcessPool(number, initializer=prepare_child, context=context)

    def start(self, options: Options, function: Callable[..., T], *args: Any) -> Future[T]:
        """The function runs with `options` as the settings in force."""
        limit = options.seconds + GRACE_SECONDS
        return self._pool.schedule(_limited, [options, function, *args], timeout=limit)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Wait for results inside this block: only then can a lost worker be forked anew."""
        self._busy.release()
        try:
            yield
        finally:
            self._busy.acquire()

    def close(self) -> None:
        with suppress(RuntimeError):  # an interrupt may have come before it was taken back
            self._busy.release()
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def collect(future: Future[T], options: Options) -> T:
    """Raises Undecided if the process was stopped, and InternalError if the function raised."""
    try:
        return future.result()
    except TimeoutError:
        raise Undecided(f"The time ran out after {options.seconds:g} s; raise `timeout`.") from None
    except pebble.ProcessExpired as death:
        if death.exitcode == _OUT_OF_MEMORY:
            cause = f"It needed more than {options.megabytes} MB of memory;"
        else:
            cause = f"Its process died (status {death.exitcode}). "
            cause += f"If it outgrew {options.megabytes} MB,"
        raise Undecided(f"{cause} raise `memory`.") from None


@long_numbers()
def _limited(options: Options, function: Callable[..., T], *args: Any) -> T:
    # Every setting is given, since a forked process would inherit its parent's.
    fresh = vars(options.search_settings()) | {"deadline": time.monotonic() + options.seconds}
    try:
        with _memory_limit(options.megabytes), settings.using(**fresh):
            try:
                return function(*args)
            except Exception as fault:
                # Libraries report a lack of memory in ways of their own.
                if (
                    isinstance(fault, MemoryError)
                    or "out of memory" in str(fault)
                    or _limit_is_near()
                ):
                    raise MemoryError from None
                raise InternalError(describe_fault(fault)) from None
    except MemoryError:
        # A half-loaded library would spoil later jobs. The pool must first learn whose job it was.
        time.sleep(0.1)
        os._exit(_OUT_OF_MEMORY)


def _limit_is_near() -> bool:
    """Asks the system itself: the allocator could answer from free memory that it inherited."""
    try:
        mmap.mmap(-1, _MARGIN_BYTES, access=mmap.ACCESS_COPY).close()
    except OSError:
        return True
    return False


@contextmanager
def _memory_limit(megabytes: int) -> Iterator[None]:
    """Let this process allocate that much more than it holds now. Only Linux enforces this."""
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    held = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
    ceilings = [limit for limit in before if limit != resource.RLIM_INFINITY]
    resource.setrlimit(
        resource.RLIMIT_DATA, (min([held + (megabytes << 20), *ceilings]), before[1])
    )
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)
