"""How a replay ends, and the meter that keeps it finite."""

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


def recorded_word(symbols: object) -> tuple[str, ...]:
    """A word from a witness, where it must be a list of symbols."""
    require(isinstance(symbols, list) and all(type(s) is str for s in symbols), "not a word")
    return tuple(symbols)  # type: ignore[arg-type]


class Meter:
    """Counts work, about one unit for each pass of an inner loop, so limits are reproducible."""

    def __init__(self, units: int, within: "Meter | None" = None) -> None:
        self.left, self._within = units, within

    def spend(self, units: int = 1) -> None:
        if self._within is not None:
            self._within.spend(min(units, self.left))
        self.left -= units
        if self.left < 0:
            raise NotReplayed("too large for the checker")


@dataclass(frozen=True)
class Recorded:
    """One step's result as the record gives it. None of it is believed until it is checked.

    A check reads `verdict` or `value`, which is how a result of the wrong kind is rejected.
    """

    _verdict: str | None
    _value: Any  # decoded: a Fraction, a list, a Grammar and so on
    bound: int | None
    witness: dict[str, Any] | None
    certificate: dict[str, Any] | None
    meter: Meter
    convention: str | None = None

    @property
    def verdict(self) -> str:
        require(self._verdict is not None, "it has a value in place of a verdict")
        return str(self._verdict)

    @property
    def value(self) -> Any:
        require(self._verdict is None, "it has a verdict in place of a value")
        return self._value

    def require_answer(self, truth: object) -> None:
        require(self.verdict == ("proved" if truth else "refuted"), "the answer is the other one")

    def require_value(self, value: object) -> None:
        require(self.value == value, "the value is wrong")

    def word(self, key: str = "word") -> tuple[str, ...]:
        return recorded_word((self.witness or {})[key])

    def stop_if_bounded(self) -> None:
        if self.bound is not None:
            raise NotReplayed("the search that found no counterexample up to the bound")

    def fields(self, needed: set[str], optional: Any = ()) -> dict[str, Any]:
        witness = self.witness or {}
        require(witness.keys() - optional == needed, "the witness has other fields")
        return witness
