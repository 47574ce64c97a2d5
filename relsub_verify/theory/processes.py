"""Starts child processes that ask nothing of the program that wants them, and end with it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from multiprocessing.context import SpawnProcess
from types import ModuleType
from typing import Any

GRACE_SECONDS = 1.0  # for an engine to notice its deadline and say what it completed

_spawning = threading.Lock()


class _Spawned(SpawnProcess):
    """Spawning runs the main script again in the child, unless there seems to be none."""

    def start(self) -> None:
        with _spawning:
            script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = script


def process_context(
    method: str | None = None, busy: AbstractContextManager[object] | None = None
) -> Any:
    """A fork waits for `busy`: a lock that another thread held would stay held in the child."""
    method = method or ("fork" if sys.platform == "linux" else "spawn")
    context: Any = copy(multiprocessing.get_context(method))
    # The workers of dask and of pools are daemons, which may have no children. Ours exit with them.
    if multiprocessing.current_process().daemon:
        multiprocessing.current_process().daemon = False

    class Forked(context.Process):  # type: ignore[misc]
        def start(self) -> None:
            with busy or nullcontext():
                super().start()

    context.Process = Forked if method == "fork" else _Spawned
    return context


def prepare_child() -> None:
    # Each BLAS thread reserves memory that would count against the claim.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An inherited handler is Python code, which would have to wait for compiled code to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)
