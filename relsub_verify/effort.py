"""Work is counted rather than timed, so that a method gives up at the same point everywhere."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from relsub_verify import settings
from relsub_verify.limits import Limit
from relsub_verify.verdict import OutOfTime, Undecided

_CHECKPOINT_EVERY = 4096


class TooHard(Exception):
    """A method has used up its effort, or does not apply. Its caller tries something else."""


@contextmanager
def unless_too_hard() -> Iterator[None]:
    """Leave the block if our effort or Z3's runs out. The user's deadline is not caught."""
    try:
        yield
    except OutOfTime:
        raise
    except (TooHard, Undecided):
        return


class Effort:
    """About one unit for each pass of an inner loop. Spending also watches the user's deadline."""

    def __init__(self, units: float = math.inf) -> None:
        self.units = units
        self.spent = 0

    @property
    def left(self) -> float:
        return self.units - self.spent

    def spend(self, units: int = 1) -> None:
        before = self.spent
        self.spent += units
        if self.spent > self.units:
            self._run_out()
        if before // _CHECKPOINT_EVERY != self.spent // _CHECKPOINT_EVERY:
            settings.checkpoint()

    @contextmanager
    def share(self, units: float) -> Iterator["Effort"]:
        """An allowance for one attempt. What the attempt uses comes out of this one."""
        part = Effort(min(units, self.left))
        try:
            yield part
        finally:
            self.spent += int(min(part.spent, part.units))

    def _run_out(self) -> None:
        raise TooHard


class StatedEffort(Effort):
    """Work that has a stated limit, so that running out refuses the input."""

    def __init__(self, limit: Limit, subject: str) -> None:
        super().__init__(limit.most)
        self._limit, self._subject = limit, subject

    def _run_out(self) -> None:
        self._limit.enforce(self.spent, self._subject)
