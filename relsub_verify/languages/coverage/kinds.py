"""A word's kind is the set of a grammar's symbols that derive it, as a bit set.

This is the table of Cocke, Younger and Kasami, kept by factor and not by position. Thousands of
short words that differ in one place then cost little more than their new factors.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.graph_search import reachable
from relsub_verify.languages.parsing.items import members
from relsub_verify.languages.words import Word

LONGEST_WORD = 100  # the table is cubic, and recurses on factors
_SYMBOLS_PER_STEP = 4_000  # of a bit set


def _bits(symbols: Iterable[int]) -> int:
    return sum(1 << symbol for symbol in set(symbols))


class Kinds:
    def __init__(self, grammar: Grammar, effort: Effort) -> None:
        binary = self.binary = BinaryGrammar(grammar)
        self.nonterminals = (1 << binary.empty) - 1
        # Each word met that some symbols derive by two choices of rule and cut, with those symbols.
        self.ambiguous: list[tuple[Word, int]] = []
        self._effort, self._step = effort, 1 + len(binary.shortest) // _SYMBOLS_PER_STEP
        self._letters = {letter: symbol for symbol, letter in binary.letters.items()}
        self._as_left: dict[int, list[tuple[int, int]]] = defaultdict(list)  # (head, right)
        self._as_right: dict[int, list[tuple[int, int]]] = defaultdict(list)  # (head, left)
        for head in binary.places:
            for left, right in binary.alternatives[head]:
                self._as_left[left].append((head, right))
                self._as_right[right].append((head, left))
        self._known: dict[Word, int] = {(): _bits(filter(binary.nullable, binary.places))}
        self._edge, self._across = cache(self._find_edge), cache(self._find_across)
        self._joined, self._closed = cache(self._join), cache(self._close)

    def of(self, word: Word) -> int:
        kind = self._known.get(word)
        if kind is None:
            kind = self._known[word] = self._derive(word)
        return kind

    def _derive(self, word: Word) -> int:
        self._effort.spend(len(word) * self._step)
        once = twice = 0
        if len(word) == 1 and word[0] in self._letters:
            once = 1 << self._letters[word[0]]
        possible = self._edge(word[0], True) & self._edge(word[-1], False)
        for cut in range(1, len(word) if possible else 0):
            if (
                possible & self._across(word[cut - 1], word[cut])
                and (left := self.of(word[:cut]))
                and (right := self.of(word[cut:]))
            ):
                heads, repeated = self._joined(left, right)
                twice |= repeated | once & heads
                once |= heads
        kind, repeated = self._closed(once)
        if twice | repeated:
            self.ambiguous.append((word, twice | repeated))
        return kind

    def _join(self, left: int, right: int) -> tuple[int, int]:
        """The symbols with a rule whose sides are of these kinds, and those with several."""
        once = twice = 0
        for symbol in members(0, left):
            self._effort.spend(len(self._as_left[symbol]) * self._step // 4)
            for head, other in self._as_left[symbol]:
                if right >> other & 1:
                    twice |= once & 1 << head
                    once |= 1 << head
        return once, twice

    def _close(self, kind: int) -> tuple[int, int]:
        """Adds the symbols that these can stand alone for. Also gives those reached twice."""
        twice, symbols = 0, members(0, kind)
        for symbol in symbols:  # grows as it is read
            self._effort.spend(self._step)
            for head, other in self._as_left[symbol] + self._as_right[symbol]:
                if not self.binary.shortest[other]:
                    if kind >> head & 1:
                        twice |= 1 << head
                    else:
                        kind |= 1 << head
                        symbols.append(head)
        return kind, twice

    def _find_edge(self, letter: str, first: bool) -> int:
        """The symbols with a word that has this first, or last, letter."""
        outer, inner = (self._as_left, self._as_right)[:: 1 if first else -1]

        def above(symbol: int) -> list[int]:
            exposed = [use for use in inner[symbol] if not self.binary.shortest[use[1]]]
            return [head for head, _ in outer[symbol] + exposed]

        found = reachable([self._letters[letter]] if letter in self._letters else [], above)
        self._effort.spend(len(found) * self._step)
        return _bits(found)

    def _find_across(self, before: str, after: str) -> int:
        """The symbols with a rule whose two sides can meet between these letters."""
        return self._joined(self._edge(before, False), self._edge(after, True))[0]
