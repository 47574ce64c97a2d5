"""Counting a factor. Equal counts are no congruence: for ab, a and b differ once b follows.

So words are related if they give equal counts in every context, which is the coarsest that is one.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.words import Word
from relsub_verify.verdict import Json

_Effect = tuple[tuple[int, int], ...]


@dataclass(frozen=True, eq=False, repr=False)
class FactorCounter(Relation):
    """An element is what a word does to a search for the factor: for each length matched so
    far, the length matched afterwards and the count that it adds.
    """

    factor: Word
    counter: Relation  # of the factor as it was written, which may prove to be one symbol

    @cached_property
    def identity(self) -> _Effect:
        return tuple(self._entry(matched, 0) for matched in range(len(self.factor)))

    @cached_property
    def _effects(self) -> dict[str | None, _Effect]:
        """Knuth, Morris and Pratt's automaton. None stands for any other letter."""
        after: dict[str | None, list[int]] = {letter: [] for letter in (*self.factor, None)}
        border = 0
        for matched, wanted in enumerate(self.factor):
            for row in after.values():
                row.append(row[border] if matched else 0)
            border, after[wanted][matched] = after[wanted][matched], matched + 1
        whole = len(self.factor)
        return {
            letter: tuple(self._entry(*((border, 1) if n == whole else (n, 0))) for n in row)
            for letter, row in after.items()
        }

    def _entry(self, matched: int, *counts: int) -> tuple[int, int]:
        """Once the count can change no more, the length matched is forgotten."""
        total: Any = self.counter.multiply(sum(counts), 0)
        return (0 if self.counter.multiply(total, 1) == total else matched), total

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.factor)))

    @property
    def index(self) -> int:
        return len(self.factor) + self.counter.index

    def against(self, symbols: frozenset[str]) -> Relation:
        return self.counter if symbols.issuperset(self.counter.letters) else self

    def letter(self, symbol: str) -> _Effect:
        return self._effects.get(symbol, self._effects[None])

    def multiply(self, left: _Effect, right: _Effect) -> _Effect:
        return tuple([self._entry(*right[matched], added) for matched, added in left])

    def to_json(self) -> Json:
        return self.counter.to_json() | {"factor": list(self.factor)}

    def __repr__(self) -> str:
        return repr(self.counter)
