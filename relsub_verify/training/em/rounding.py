"""From floating point back to numbers that are the same on every machine."""

import math
from collections.abc import Sequence
from fractions import Fraction

from relsub_verify.languages.grammars.grammar import Grammar

_DIGITS = 9
_NEGLIGIBLE = 1e-30
_SIMPLE_DENOMINATOR = 1000


def natural_log(log2: float) -> float:
    """A logarithm to base 2 as a natural one, without the digits that depend on the processor."""
    return round(float(f"{log2 * math.log(2):.{_DIGITS}g}"), _DIGITS - 2) + 0.0


def as_fractions(grammar: Grammar, weights: Sequence[float]) -> tuple[Fraction, ...]:
    """Weights that sum to exactly 1: simple fractions where those fit, else short decimals."""
    exact = [Fraction(0)] * len(weights)
    for numbers in filter(None, grammar.rules_of):
        own = [weights[number] for number in numbers]
        for number, weight in zip(numbers, _simple(own) or _decimal(own), strict=True):
            exact[number] = weight
    return tuple(exact)


def _simple(weights: list[float]) -> list[Fraction] | None:
    found = []
    for weight in weights:
        found.append(Fraction(weight).limit_denominator(_SIMPLE_DENOMINATOR))
        if not math.isclose(found[-1], weight, rel_tol=1e-11, abs_tol=_NEGLIGIBLE):
            return None
    return found if sum(found) == 1 else None


def _decimal(weights: list[float]) -> list[Fraction]:
    found = [Fraction(f"{w:.{_DIGITS}g}" if w > _NEGLIGIBLE else 0) for w in weights]
    found[found.index(max(found))] += 1 - sum(found)
    return found
