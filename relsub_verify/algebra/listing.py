"""A morphism from words to a finite monoid, and its elements listed breadth first."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from sys import getsizeof
from typing import Any

from relsub_verify import limits, settings
from relsub_verify.languages.words import Word

Element = Hashable

_BOOKKEEPING_BYTES = 200  # for each element, beside the element itself
_CHECK_EVERY = 256


class Morphism(ABC):
    """Elements are computed on demand, so it needs no alphabet until it is used."""

    @property
    @abstractmethod
    def identity(self) -> Element: ...

    @abstractmethod
    def letter(self, symbol: str) -> Element: ...

    @abstractmethod
    def multiply(self, left: Any, right: Any) -> Element: ...

    def size_by_formula(self, alphabet: Sequence[str]) -> int | None:
        """The number of elements, where that is known without listing them."""
        return None

    def bytes_of(self, element: Any) -> int:
        """The memory that an element takes."""
        return getsizeof(element)

    def image(self, word: Iterable[str]) -> Element:
        return reduce(self.multiply, map(self.letter, word), self.identity)


class Listing:
    """Yields a morphism's elements in shortlex order of their least words; a caller may stop."""

    def __init__(self, morphism: Morphism, alphabet: Iterable[str]) -> None:
        self.morphism = morphism
        self.alphabet = tuple(sorted(set(alphabet)))
        self.images: dict[Element, int] = {}
        self.columns = {
            letter: self.images.setdefault(morphism.letter(letter), len(self.images))
            for letter in self.alphabet
        }
        first = {column: letter for letter, column in reversed(self.columns.items())}
        self.generators = tuple(first[column] for column in range(len(first)))
        self.elements = [morphism.identity]
        self.steps: list[int] = []
        self.origins = [0]

    def __iter__(self) -> Iterator[Any]:
        elements, steps, multiply = self.elements, self.steps, self.morphism.multiply
        numbers = {elements[0]: 0}
        yield elements[0]
        for done, element in enumerate(elements):
            if done % _CHECK_EVERY == 0:
                self._enforce_room(len(elements), elements[-1])
            for image in self.images:
                result = multiply(element, image)
                number = numbers.setdefault(result, len(elements))
                steps.append(number)
                if number == len(elements):
                    elements.append(result)
                    self.origins.append(len(steps) - 1)
                    yield result

    def word(self, number: int) -> Word:
        return least_word_of(number, self.origins, self.generators)

    def refuse_if_too_large(self, factors: Iterable[Morphism]) -> None:
        """Where a formula shows that one of these has too many elements to list, say so now."""
        for factor in factors:
            self._enforce_room(factor.size_by_formula(self.alphabet) or 1, self.elements[0])

    def _enforce_room(self, count: int, example: Element) -> None:
        own_bytes = self.morphism.bytes_of(example)
        enforce_room(count, _BOOKKEEPING_BYTES + 8 * len(self.images) + own_bytes)


def enforce_room(elements: int, bytes_each: int) -> None:
    limits.MONOID_ELEMENTS.enforce(elements, "The monoid")
    limits.MONOID_BYTES.enforce(elements * bytes_each, "The monoid")
    settings.checkpoint()


def least_word_of(element: int, origins: Sequence[int], generators: Sequence[str]) -> Word:
    letters = []
    while element:
        element, column = divmod(origins[element], len(generators))
        letters.append(generators[column])
    return tuple(reversed(letters))
