"""How a claim's result stands against what its author expected, and the exit status."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

EXPECTATIONS = {"holds": ("proved", "bounded"), "proved": ("proved",), "refuted": ("refuted",)}


class Outcome(IntEnum):
    """The values are the exit statuses."""

    EXPECTED = 0
    AGAINST = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERNAL_ERROR = 4
    INTERRUPTED = 130


_WORST_FIRST = (Outcome.INTERNAL_ERROR, Outcome.BAD_INPUT, Outcome.AGAINST, Outcome.UNDECIDED)


def judge(verdict: str, expect: str = "holds") -> Outcome:
    if verdict == "unchecked" or verdict in EXPECTATIONS[expect]:
        return Outcome.EXPECTED
    if verdict == "unknown" or (verdict, expect) == ("bounded", "proved"):
        return Outcome.UNDECIDED
    return Outcome.AGAINST


def worst(outcomes: Iterable[Outcome]) -> Outcome:
    met = set(outcomes)
    return next((outcome for outcome in _WORST_FIRST if outcome in met), Outcome.EXPECTED)
