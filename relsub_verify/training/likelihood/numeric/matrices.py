"""Inside-outside as matrix products, for a dense grammar in Chomsky normal form.

Where most rules A → B C exist, the kernel's work on each term costs more than its arithmetic.
Sentences of one length go together. Each span is stored by its start and again by its end, so that
the left and right parts of all its splits are two slices.
"""

from __future__ import annotations

from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.words import Word
from relsub_verify.training.likelihood.numeric.sweeps import STEEPEST, Floats, Integers

_FEWEST_SYMBOLS = 12
_SPARSEST = 4  # one rule in so many possible ones
_LONGEST = 100  # only the words are scaled, so longer sentences would underflow
_GROUP_ENTRIES = 1_000_000


class Group(NamedTuple):
    sentences: Integers  # their numbers in the corpus
    letters: Integers  # by sentence and position


@cache
def blas() -> Any:
    """The controller of numpy's own threads, which only slow down products as small as these."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def suits_matrices(grammar: Grammar, sentences: list[Word]) -> bool:
    shapes = [tuple(map(type, body)) for _, body in grammar.rules]
    return (
        len(grammar.names) >= _FEWEST_SYMBOLS
        and {(int, int), (str,)}.issuperset(shapes)
        and shapes.count((int, int)) * _SPARSEST >= len(grammar.names) ** 3
        and all(0 < len(word) <= _LONGEST for word in sentences)
        and set().union(*sentences).issubset(grammar.alphabet)
    )


class Matrices:
    """A table has a row for each nonterminal, and a column for each pair and then each letter."""

    def __init__(self, grammar: Grammar, sentences: list[Word]) -> None:
        self._symbols = count = len(grammar.names)
        letters = {letter: number for number, letter in enumerate(grammar.alphabet)}
        self._width = count**2 + len(letters)

        def column(first: int | str, second: int | str = 0) -> int:
            return (
                count**2 + letters[first] if isinstance(first, str) else first * count + int(second)
            )

        self._places = np.array(
            [head * self._width + column(*body) for head, body in grammar.rules]
        )
        self.groups: list[Group] = []
        by_length = sorted(range(len(sentences)), key=lambda number: -len(sentences[number]))
        for length, alike in groupby(by_length, key=lambda number: len(sentences[number])):
            numbers, lanes = list(alike), 1 + 2 * _GROUP_ENTRIES // (length * count) ** 2
            for part in np.array_split(numbers, -(-len(numbers) // lanes)):
                spelt = [[letters[letter] for letter in sentences[k]] for k in part]
                self.groups.append(Group(part, np.array(spelt)))

    def table(self, logs: Floats) -> Floats:
        table = np.zeros(self._symbols * self._width)
        table[self._places] = np.exp2(logs)
        return table.reshape(self._symbols, -1)

    @np.errstate(all="ignore")
    def expected(
        self, table: Floats, group: Group, repeats: Integers
    ) -> tuple[Floats, Floats] | None:
        """Each sentence's logarithm and each rule's count, or None if a sum is out of range."""
        (lanes, length), count = group.letters.shape, self._symbols
        binary, leaves = table[:, : count**2], table[:, count**2 :].T[group.letters]
        scales = leaves.sum(axis=2, keepdims=True)
        inside, slopes = _Spans(lanes, length, count), _Spans(lanes, length, count)
        inside.put(1, leaves / scales)
        # One block, which the allocator keeps for the next group, instead of many fresh pages.
        block = np.empty((lanes * length * (length - 1) // 2, count**2))
        pairs = dict(enumerate(np.split(block, lanes * np.arange(length - 1, 1, -1).cumsum()), 2))
        for width in range(2, length + 1):
            left, right = inside.parts(width)
            np.matmul(left.mT, right, out=pairs[width].reshape(lanes, -1, count, count))
            inside.put(width, (pairs[width] @ binary.T).reshape(lanes, -1, count))
        tops = inside.by_start[:, 0, -1, START]
        slopes.by_start[:, 0, -1, START] = repeats / tops
        gains = np.zeros_like(table)
        for width in range(length, 1, -1):
            above = slopes.total(width).reshape(-1, count)
            gains[:, : count**2] += above.T @ pairs[width]
            below = (above @ binary).reshape(lanes, -1, count, count)
            (left, right), (to_left, to_right) = inside.parts(width), slopes.parts(width)
            to_left += right @ below.mT
            to_right += left @ below
        np.add.at(gains[:, count**2 :].T, group.letters, slopes.total(1) / scales)
        if not max(gains.max(), slopes.by_start.max(), slopes.by_end.max()) < STEEPEST:
            return None
        logs = np.log2(tops) + np.log2(scales).sum(axis=(1, 2))
        return logs, (gains * table).ravel()[self._places]


class _Spans:
    """A vector for each sentence and span. Widths rise along `by_start` and fall along `by_end`."""

    def __init__(self, lanes: int, length: int, symbols: int) -> None:
        self.by_start, self.by_end = np.zeros((2, lanes, length, length, symbols))
        self._length = length

    def put(self, width: int, vectors: Floats) -> None:
        spare = self._length - width
        self.by_start[:, : spare + 1, width - 1] = self.by_end[:, width - 1 :, spare] = vectors

    def total(self, width: int) -> Floats:
        spare = self._length - width
        return self.by_start[:, : spare + 1, width - 1] + self.by_end[:, width - 1 :, spare]

    def parts(self, width: int) -> tuple[Floats, Floats]:
        """For each span of this width and each split, the left part and the right part."""
        spare = self._length - width
        return self.by_start[:, : spare + 1, : width - 1], self.by_end[:, width - 1 :, spare + 1 :]
