"""A relation is the kernel of a morphism from words onto a finite monoid."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from sys import getsizeof
from typing import Any

from relsub_verify.errors import InputError
from relsub_verify.verdict import Json

Element = Hashable


class Relation(ABC):
    """Elements are computed on demand, so a relation needs no alphabet until it is used."""

    @property
    @abstractmethod
    def identity(self) -> Element: ...

    @abstractmethod
    def letter(self, symbol: str) -> Element: ...

    @abstractmethod
    def multiply(self, left: Any, right: Any) -> Element: ...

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

    def size_by_formula(self, alphabet: Sequence[str]) -> int | None:
        """The number of classes, where that is known without listing them."""
        return None

    def bytes_of(self, element: Any) -> int:
        """The memory that an element takes."""
        return getsizeof(element)

    def image(self, word: Iterable[str]) -> Element:
        return reduce(self.multiply, map(self.letter, word), self.identity)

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
        from relsub_verify.algebra.relations import product

        return product(self, other) if isinstance(other, Relation) else NotImplemented

    def _repr_html_(self) -> str:
        from relsub_verify.algebra.notebook import relation_html

        return relation_html(self)
