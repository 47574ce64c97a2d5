"""Membership on arrays, for large grammars so ambiguous that nearly every item of a chart is used.

This is the bottom-up recurrence of Cocke, Younger and Kasami. For each length a symbol has one
machine word, whose bit i says that it derives that many symbols from position i. Several short
words share the bits, with a gap after each that no span can cross.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from relsub_verify import settings
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.words import Word


class DenseTable:
    def __init__(self, grammar: Grammar) -> None:
        binary = BinaryGrammar(grammar)
        self._size = len(binary.shortest)
        self._letters = {letter: symbol for symbol, letter in binary.letters.items()}
        pairs = [
            (head, *sides)
            for head, alternatives in enumerate(binary.alternatives)
            for sides in alternatives
            if binary.empty not in sides
        ]
        heads, self._left, self._right = np.array(pairs, dtype=np.intp).reshape(-1, 3).T.copy()
        self._heads, self._first_rules = np.unique(heads, return_index=True)
        # What can stand alone for a symbol. The members of a cycle go through its first.
        units = []
        for (first, *others), _, below, _ in binary.blocks:
            units += [(first, source) for source in below + others]
            units += [(other, first) for other in others]
        self._above, self._below = np.array(units, dtype=np.intp).reshape(-1, 2).T

    def accepted(self, words: Iterable[Word]) -> set[Word]:
        """Those of the words that the grammar derives. Each has from 1 to 64 symbols."""
        batches: list[list[Word]] = []
        room = 0
        for word in sorted(words, key=len):
            if len(word) > room:
                batches.append([])
                room = 64
            batches[-1].append(word)
            room -= len(word) + 1
        found: set[Word] = set()
        for done, batch in enumerate(batches):
            settings.progress("Parsing in batches", done, len(batches))
            found.update(self._accepted_together(batch))
        return found

    def _accepted_together(self, words: list[Word]) -> list[Word]:
        row = np.zeros(self._size, dtype=np.uint64)
        starts, position = [], 0
        for word in words:
            starts.append(position)
            for letter in word:
                if letter in self._letters:
                    row[self._letters[letter]] |= np.uint64(1 << position)
                position += 1
            position += 1
        table = {1: self._with_units(row)}
        for length in range(2, max(map(len, words)) + 1):
            settings.checkpoint()
            found = np.zeros(len(self._left), dtype=np.uint64)
            for cut in range(1, length):
                both = (table[length - cut] >> np.uint64(cut)).take(self._right)
                both &= table[cut].take(self._left)
                found |= both
            row = np.zeros(self._size, dtype=np.uint64)
            row[self._heads] = np.bitwise_or.reduceat(found, self._first_rules)
            table[length] = self._with_units(row)
        places = zip(words, starts, strict=True)
        return [word for word, start in places if int(table[len(word)][START]) >> start & 1]

    def _with_units(self, row: NDArray[np.uint64]) -> NDArray[np.uint64]:
        while (row[self._below] & ~row[self._above]).any():
            settings.checkpoint()
            np.bitwise_or.at(row, self._above, row[self._below])
        return row
