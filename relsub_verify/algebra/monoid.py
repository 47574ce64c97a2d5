"""The monoid of the elements that a relation's morphism reaches."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from relsub_verify.algebra.listing import Listing, least_word_of
from relsub_verify.algebra.notebook import monoid_html
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import quoted
from relsub_verify.algebra.syntactic import StateMaps
from relsub_verify.errors import InputError
from relsub_verify.languages.words import Word, show

# Arrays repay the import of numpy once this many products are waiting.
_PRODUCTS_FOR_ARRAYS = 20_000


@dataclass(frozen=True, eq=False, repr=False)
class Monoid:
    """Elements are 0 to size - 1 in shortlex order of their least words, so 0 is the identity."""

    alphabet: tuple[str, ...]
    generators: tuple[str, ...]  # the first letter with each image
    columns: dict[str, int]  # each letter's place in `generators`
    steps: Sequence[int]  # element times generator, at element * len(generators) + column
    origins: Sequence[int]  # the place in `steps` that first reached each element

    @property
    def size(self) -> int:
        return len(self.origins)

    @cached_property
    def right(self) -> list[list[int]]:
        """The product of each element with each letter, by the letter's place in the alphabet."""
        return [[self.image([a], p) for a in self.alphabet] for p in range(self.size)]

    def image(self, word: Iterable[str], start: int = 0) -> int:
        element, width = start, len(self.generators)
        for letter in word:
            if letter not in self.columns:
                raise InputError(f"The letter {quoted(letter)} is not in the monoid's alphabet.")
            element = self.steps[element * width + self.columns[letter]]
        return element

    def word(self, element: int) -> Word:
        """The least word with this image."""
        return least_word_of(element, self.origins, self.generators)

    def name(self, element: int) -> str:
        return show(self.word(element), self.alphabet)

    def multiply(self, left: int, right: int) -> int:
        return self.image(self.word(right), left)

    def __repr__(self) -> str:
        return f"<monoid of size {self.size:,} over {{{', '.join(self.alphabet)}}}>"

    def _repr_html_(self) -> str:
        return monoid_html(self.alphabet, self.size, self.name, self.multiply)


def monoid_of(relation: Relation, alphabet: Iterable[str]) -> Monoid:
    """The monoid of the relation's classes of words over `alphabet`."""
    listing = Listing(relation, alphabet)
    listing.refuse_if_too_large(relation.factors)
    steps: Sequence[int] = listing.steps
    origins: Sequence[int] = listing.origins
    width = len(listing.generators)
    for _ in listing:
        if len(origins) * width - len(steps) > _PRODUCTS_FOR_ARRAYS and (
            isinstance(relation, StateMaps)
        ):
            from relsub_verify.algebra.state_maps import list_state_maps

            maps: list[Any] = [relation.letter(letter) for letter in listing.generators]
            steps, origins = list_state_maps(len(relation.automaton.moves), maps)
            break
    return Monoid(listing.alphabet, listing.generators, listing.columns, steps, origins)
