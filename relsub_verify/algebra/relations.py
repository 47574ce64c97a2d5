"""The named relations and their intersections."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from relsub_verify import limits
from relsub_verify.algebra.factor_counter import FactorCounter
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.tables import Rows, checked_rows
from relsub_verify.errors import InputError
from relsub_verify.languages.words import Word, WordLike, by_letter
from relsub_verify.verdict import Json

_Ends = tuple[Hashable, ...]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


@dataclass(frozen=True, eq=False, repr=False)
class Ends(Relation):
    """An element is a word of at most k + l marks: a longer one loses its middle."""

    k: int
    l: int

    identity = ()

    def multiply(self, left: _Ends, right: _Ends) -> _Ends:
        word = left + right
        suffix_start = len(word) - self.l
        return word if suffix_start <= self.k else word[: self.k] + word[suffix_start:]

    @property
    def index(self) -> int:
        return self.k + self.l

    def size_by_formula(self, alphabet: Sequence[str]) -> int:
        marks, width = len(set(map(self.letter, alphabet))), self.k + self.l
        return width + 1 if marks == 1 else int(marks ** (width + 1) - 1) // (marks - 1)


@dataclass(frozen=True, eq=False, repr=False)
class Window(Ends):
    def letter(self, symbol: str) -> _Ends:
        return (symbol,) if self.k or self.l else ()

    def image(self, word: Iterable[str]) -> _Ends:
        return self.multiply(tuple(word), ())

    def to_json(self) -> Json:
        return {"type": "relation", "kind": "window", "k": self.k, "l": self.l}

    def __repr__(self) -> str:
        return f"window({self.k}, {self.l})" if self.k or self.l else "trivial()"


@dataclass(frozen=True, eq=False, repr=False)
class WordClasses(Ends):
    """A window over the classes of words. A word that is not listed is a class of its own."""

    path: str
    classes: tuple[tuple[str, tuple[str, ...]], ...]  # each word with all its classes, sorted

    @cached_property
    def _marks(self) -> Mapping[str, _Ends]:
        numbers: dict[tuple[str, ...], _Ends] = {}
        return {word: numbers.setdefault(names, (len(numbers),)) for word, names in self.classes}

    @property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(self._marks)

    def letter(self, symbol: str) -> _Ends:
        return self._marks.get(symbol, (symbol,)) if self.k or self.l else ()

    def to_json(self) -> Json:
        listing = [[word, list(names)] for word, names in self.classes]
        return {
            "type": "relation",
            "kind": "word_classes",
            "k": self.k,
            "l": self.l,
            "classes": listing,
        }

    def __repr__(self) -> str:
        return f"word_classes({quoted(self.path)}, {self.k}, {self.l})"


@dataclass(frozen=True, eq=False, repr=False)
class Count(Relation):
    symbol: str
    most: int

    identity = 0

    @property
    def letters(self) -> tuple[str, ...]:
        return (self.symbol,)

    def letter(self, symbol: str) -> int:
        return int(symbol == self.symbol)

    def multiply(self, left: int, right: int) -> int:
        total = left + right
        return total if total <= self.most else self.most + 1

    @property
    def index(self) -> int:
        return self.most + 1

    def size_by_formula(self, alphabet: Sequence[str]) -> int:
        return self.most + 2 if self.symbol in alphabet else 1

    def to_json(self) -> Json:
        return {"type": "relation", "kind": "count", "a": self.symbol, "d": self.most}

    def __repr__(self) -> str:
        return f"count({quoted(self.symbol)}, {self.most})"


@dataclass(frozen=True, eq=False, repr=False)
class Modulo(Relation):
    symbol: str | None  # None counts every symbol
    modulus: int

    identity = 0
    index = 0

    @property
    def letters(self) -> tuple[str, ...]:
        return () if self.symbol is None else (self.symbol,)

    def letter(self, symbol: str) -> int:
        return (self.symbol in (None, symbol)) % self.modulus

    def multiply(self, left: int, right: int) -> int:
        return (left + right) % self.modulus

    def size_by_formula(self, alphabet: Sequence[str]) -> int:
        return self.modulus if any(map(self.letter, alphabet)) else 1

    def to_json(self) -> Json:
        if self.symbol is None:
            return {"type": "relation", "kind": "length", "m": self.modulus}
        return {"type": "relation", "kind": "modulo", "a": self.symbol, "m": self.modulus}

    def __repr__(self) -> str:
        if self.symbol is None:
            return f"length({self.modulus})"
        return f"modulo({quoted(self.symbol)}, {self.modulus})"


@dataclass(frozen=True, eq=False, repr=False)
class Table(Relation):
    rows: Rows
    images: tuple[tuple[str, int], ...]  # sorted

    identity = 0

    @cached_property
    def _images(self) -> Mapping[str, int]:
        return dict(self.images)

    @property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(self._images)

    @property
    def index(self) -> int:
        return len(self.rows)

    def letter(self, symbol: str) -> int:
        if symbol not in self._images:
            raise InputError(
                f"The table gives no image for the letter {quoted(symbol)}. Add a pair such as "
                f"({quoted(symbol)}, 0) to its images; 0 makes the relation ignore the letter."
            )
        return self._images[symbol]

    def multiply(self, left: int, right: int) -> int:
        return self.rows[left][right]

    def to_json(self) -> Json:
        rows, images = [list(row) for row in self.rows], [list(pair) for pair in self.images]
        return {"type": "relation", "kind": "table", "rows": rows, "images": images}

    def __repr__(self) -> str:
        images = ", ".join(f"({quoted(letter)}, {image})" for letter, image in self.images)
        return f"table({[list(row) for row in self.rows]}, [{images}])"


def trivial() -> Relation:
    """All words are related: Clark and Eyraud's substitutability."""
    return Window(0, 0)


def window(k: int, l: int) -> Relation:
    """Equal words, and words of at least k + l symbols that agree on the first k and last l."""
    _check_window(k, l)
    return Window(k, l)


def word_classes(path: str, k: int = 1, l: int = 1) -> Relation:
    """Words whose classes, read from lines of word and class, are related by window(k, l)."""
    from relsub_verify.algebra.lexicon import read_lexicon

    _check_window(k, l)
    return WordClasses(k, l, str(path), read_lexicon(path))


def count(a: WordLike, d: int) -> Relation:
    """Words that add equally many of the symbol or factor `a`, all numbers above d being alike."""
    _check_at_least(0, d, "The threshold of `count`")
    factor, text = _counted(a)
    return FactorCounter(factor, Count(text, d)) if factor[1:] else Count(text, d)


def modulo(a: WordLike, m: int) -> Relation:
    """Words that add equally many of the symbol or factor `a`, modulo m."""
    _check_at_least(1, m, "The modulus")
    factor, text = _counted(a)
    return FactorCounter(factor, Modulo(text, m)) if factor[1:] else Modulo(text, m)


def length(m: int) -> Relation:
    """Words of equal length modulo m."""
    _check_at_least(1, m, "The modulus")
    return Modulo(None, m)


def _counted(a: WordLike) -> tuple[Word, str]:
    """The word's symbols, and its text."""
    factor = (a.split() if len(a.split()) > 1 else a.strip()) if isinstance(a, str) else a
    if not factor or not all(factor):
        raise InputError("A relation counts a symbol or a factor, and the empty word is neither.")
    limits.WINDOW.enforce(len(factor), "The factor")
    return tuple(factor), factor if isinstance(factor, str) else " ".join(factor)


def table(rows: Sequence[Sequence[int]], images: Sequence[tuple[str, int]]) -> Relation:
    """The monoid with this table, 0 being its identity; `images` pairs letters with elements."""
    checked = checked_rows(rows)
    for letter, image in images:
        if not 0 <= image < len(checked):
            raise InputError(
                f"The image of {quoted(letter)} is {image}, but the table's elements are "
                f"0 to {len(checked) - 1}."
            )
    return Table(checked, tuple(sorted(by_letter(images).items())))


def _check_at_least(least: int, number: int, subject: str) -> None:
    if number < least:
        raise InputError(f"{subject} must be at least {least}.")


def _check_window(k: int, l: int) -> None:
    _check_at_least(0, min(k, l), "Each side of a window")
    limits.WINDOW.enforce(max(k, l), "The window")
