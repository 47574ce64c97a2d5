"""The bound, engine and deadline in force, and the channels an engine reports through."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import Any

from relsub_verify import limits
from relsub_verify.errors import InputError, suggestion
from relsub_verify.verdict import Json, OutOfTime

ENGINES = ("auto", "slices", "z3", "enumerate")
DEFAULT_BOUND = 12
DEFAULT_SEED = 0


@dataclass(frozen=True)
class Settings:
    bound: int = DEFAULT_BOUND
    engine: str = "auto"
    seed: int = DEFAULT_SEED
    deadline: float | None = None  # on the clock of time.monotonic
    on_bound: Callable[[int], None] | None = None
    on_progress: Callable[[str, int, int | None], None] | None = None
    on_query: Callable[[str, str], None] | None = None  # file extension, text of an unsat query
    on_automaton: Callable[[object, Json], None] | None = None  # a grammar, its automaton's proof

    def __post_init__(self) -> None:
        if type(self.bound) is not int or self.bound < 0:
            raise InputError(f"The bound must be a natural number, not {self.bound!r}.")
        limits.BOUND.enforce(self.bound, "The bound")
        if self.engine not in ENGINES:
            hint = suggestion(str(self.engine), ENGINES) or f" Choose from {', '.join(ENGINES)}."
            raise InputError(f"There is no engine {self.engine!r}.{hint}")


_current = ContextVar("settings", default=Settings())  # noqa: B039 (frozen)


def current() -> Settings:
    return _current.get()


@contextmanager
def using(*, timeout: float | None = None, **changes: Any) -> Iterator[Settings]:
    """Change settings inside a `with` block. A `timeout` can only bring the deadline nearer."""
    if timeout is not None:
        left = seconds_left()
        changes["deadline"] = time.monotonic() + (timeout if left is None else min(timeout, left))
    token = _current.set(replace(current(), **changes))
    try:
        yield current()
    finally:
        _current.reset(token)


def seconds_left() -> float | None:
    deadline = current().deadline
    return None if deadline is None else deadline - time.monotonic()


def checkpoint() -> None:
    """Call this in long loops: it raises OutOfTime once the deadline has passed."""
    left = seconds_left()
    if left is not None and left <= 0:
        raise OutOfTime("The time ran out; raise `timeout`.")


def completed_bound(bound: int) -> None:
    """Say that a search is complete up to `bound`, so that this is known even after a kill."""
    if (listener := current().on_bound) is not None:
        listener(bound)


def progress(stage: str, done: int, total: int | None = None) -> None:
    """Move the progress bar, if anyone shows one."""
    if (listener := current().on_progress) is not None:
        listener(stage, done, total)
