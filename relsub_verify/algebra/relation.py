"""A relation is the kernel of a morphism from words onto a finite monoid."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import is_

from relsub_verify.algebra.listing import Element, Morphism
from relsub_verify.algebra.notebook import morphism_html
from relsub_verify.errors import InputError
from relsub_verify.verdict import Json


class Relation(Morphism):
    """Two words are related if they have the same image."""

    @abstractmethod
    def to_json(self) -> Json: ...

    @property
    @abstractmethod
    def index(self) -> int:
        """An exponent from which the powers of every element go round a cycle."""

    @property
    def alphabet(self) -> tuple[str, ...] | None:
        """The relation's own alphabet, if it has one."""
        return None

    @property
    def factors(self) -> tuple[Relation, ...]:
        """The relations whose intersection this is."""
        return (self,)

    @property
    def letters(self) -> tuple[str, ...]:
        """The letters that the relation owns or counts, sorted."""
        return self.alphabet or ()

    def against(self, symbols: frozenset[str]) -> Relation:
        """The relation with its words read against the symbols of the call that uses it."""
        return self

    def is_spelt_as(self, other: Relation) -> bool:
        return self is other or self.to_json() == other.to_json()

    def __eq__(self, other: object) -> bool:
        """Relations that are spelt differently may relate the same words, so they raise."""
        if isinstance(other, Relation) and not self.is_spelt_as(other):
            raise InputError("Relations are not compared with == or !=. Use refines both ways.")
        return isinstance(other, Relation)

    def __hash__(self) -> int:
        return hash(str(self.to_json()))

    def __and__(self, other: Relation) -> Relation:
        return product(self, other) if isinstance(other, Relation) else NotImplemented

    def _repr_html_(self) -> str:
        return morphism_html(self, self.alphabet)


@dataclass(frozen=True, eq=False, repr=False)
class Product(Relation):
    parts: tuple[Relation, ...]  # none is itself a product

    @cached_property
    def identity(self) -> tuple[Element, ...]:
        return tuple(part.identity for part in self.parts)

    @property
    def factors(self) -> tuple[Relation, ...]:
        return self.parts

    @property
    def alphabet(self) -> tuple[str, ...] | None:
        owned = [part.alphabet for part in self.parts if part.alphabet is not None]
        return tuple(sorted(set().union(*owned))) if owned else None

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(sorted({letter for part in self.parts for letter in part.letters}))

    def against(self, symbols: frozenset[str]) -> Relation:
        parts = tuple(part.against(symbols) for part in self.parts)
        return self if all(map(is_, parts, self.parts)) else Product(parts)

    @property
    def index(self) -> int:
        return max(part.index for part in self.parts)

    def letter(self, symbol: str) -> tuple[Element, ...]:
        return tuple([part.letter(symbol) for part in self.parts])

    def multiply(self, left: Sequence[Element], right: Sequence[Element]) -> tuple[Element, ...]:
        return tuple([part.multiply(left[i], right[i]) for i, part in enumerate(self.parts)])

    def bytes_of(self, element: Sequence[Element]) -> int:
        return sum(part.bytes_of(element[i]) for i, part in enumerate(self.parts))

    def to_json(self) -> Json:
        return {"type": "relation", "kind": "product", "parts": [p.to_json() for p in self.parts]}

    def __repr__(self) -> str:
        return " & ".join(map(repr, self.parts))


def product(r: Relation, s: Relation) -> Relation:
    """Words that both relations relate."""
    parts = tuple(dict.fromkeys(r.factors + s.factors))
    return parts[0] if len(parts) == 1 else Product(parts)
