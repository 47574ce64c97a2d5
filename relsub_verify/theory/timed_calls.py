"""Holds a call from Python to its deadline. Z3 and long arithmetic stop only when killed."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from traceback import format_exc
from typing import Any, TypeVar

from relsub_verify import settings
from relsub_verify.errors import InputError
from relsub_verify.limits import long_numbers
from relsub_verify.theory.processes import GRACE_SECONDS, prepare_child, process_context
from relsub_verify.verdict import OutOfTime, Undecided

T = TypeVar("T")

# Children are used again, so that each loads the libraries once. By the pid of their parent.
_idle: dict[int, list[tuple[Any, Connection]]] = {}


def call_by_deadline(function: Callable[[], T]) -> T:
    """The result of the call, made in a child process under the settings in force."""
    idle = _idle.setdefault(os.getpid(), [])
    child, pipe = _child(idle)
    in_force = replace(settings.current(), on_bound=None, on_progress=None, on_query=None)
    try:
        pipe.send((function, vars(in_force), os.getcwd()))
        if not pipe.poll(max(settings.seconds_left() or 0, 0) + GRACE_SECONDS):
            raise OutOfTime("The time ran out; raise `timeout`.")
        outcome: T | Exception = pipe.recv()
    except BaseException as stop:
        child.kill()
        child.join()
        if isinstance(stop, EOFError | ConnectionError):
            raise Undecided(f"Its process died (status {child.exitcode}).") from None
        raise
    idle.append((child, pipe))
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _child(idle: list[tuple[Any, Connection]]) -> tuple[Any, Connection]:
    with suppress(IndexError):
        while True:
            child, pipe = idle.pop()
            if child.is_alive():
                return child, pipe
    context = process_context()
    pipe, far_end = context.Pipe()
    child = context.Process(target=_serve, args=[far_end], daemon=True)
    with far_end:
        child.start()
    return child, pipe


@long_numbers()
def _serve(pipe: Connection) -> None:
    prepare_child()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, ConnectionError):
        while True:
            function, in_force, folder = pipe.recv()
            try:
                os.chdir(folder)
                with settings.using(**in_force):
                    pipe.send(function())
            except Exception as error:
                if not isinstance(error, InputError | Undecided):
                    error.add_note(format_exc())
                pipe.send(error)
