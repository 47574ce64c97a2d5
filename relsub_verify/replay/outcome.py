"""How a replay ends, and the meter that keeps it finite."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

# What evidence of the wrong shape raises.
MALFORMED = (
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError),
    *(SyntaxError, RecursionError, StopIteration),
)


class Rejected(Exception):
    """The evidence does not show what it is said to show."""


class NotReplayed(Exception):
    """The checker cannot confirm this step. The message says what has to be trusted."""


class Outdated(NotReplayed):
    """The step was right when it was recorded, but its call has another meaning now."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


class Meter:
    """Counts work, about one unit for each pass of an inner loop, so limits are reproducible."""

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise NotReplayed("too large for the checker")


@dataclass(frozen=True)
class Recorded:
    """One step's result as the record gives it. None of it is believed until it is checked."""

    verdict: str | None
    value: Any  # decoded: a Fraction, a list, a Grammar and so on
    bound: int | None
    witness: dict[str, Any] | None
    certificate: dict[str, Any] | None
    meter: Meter
    convention: str | None = None
