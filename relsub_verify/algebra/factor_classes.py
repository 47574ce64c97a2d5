"""The syntactic classes of a regular language's factors, found on demand.

A class is the partial map that its words induce on the live states of the minimal automaton.
Zero, the class of the words that are no factor, is left out, and so costs nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from relsub_verify import limits, settings
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word

IDENTITY = 0
BYTES_PER_ENTRY = 64  # of a dictionary or set
_ENTRIES_PER_CHECK = 10_000


class FactorClasses:
    def __init__(self, automaton: Automaton, base: Sequence[int] | None = None) -> None:
        """`base`, if given, are states such that what a word does at them fixes its class."""
        self.automaton = automaton
        alike: dict[tuple[int, ...], list[str]] = {}
        columns = zip(*automaton.moves, strict=True)
        for letter, column in zip(automaton.alphabet, columns, strict=True):
            alike.setdefault(column, []).append(letter)
        self.alike = {letters[0]: letters for letters in alike.values()}
        dead = automaton.dead_state
        # Only the first of letters that act alike has moves here.
        self.moves: list[dict[str, int]] = [{} for _ in automaton.moves]
        for column, letter in zip(alike, self.alike, strict=True):
            for moves, target in zip(self.moves, column, strict=True):
                if target != dead:
                    moves[letter] = target
        identity = tuple(q for q in base or range(len(self.moves)) if q != dead for _ in range(2))
        self._maps = [identity]  # source, target, source, target and so on
        self._numbers = {identity: IDENTITY}
        self._successors: dict[int, dict[str, int]] = {}
        self._entries = 0
        self._next_check = _ENTRIES_PER_CHECK

    def account(self, entries: int) -> None:
        """Count what a search stores, against the limit and the deadline."""
        self._entries += entries
        if self._entries >= self._next_check:
            self._next_check = self._entries + _ENTRIES_PER_CHECK
            limits.MONOID_BYTES.enforce(self._entries * BYTES_PER_ENTRY, "The syntactic monoid")
            settings.checkpoint()

    def arcs(self, element: int) -> Iterator[tuple[int, int]]:
        states = iter(self._maps[element])
        return zip(states, states, strict=True)

    def domain_size(self, element: int) -> int:
        return len(self._maps[element]) // 2

    def successors(self, element: int) -> dict[str, int]:
        """The class times each letter, in the letters' order, where that is not zero."""
        if element not in self._successors:
            maps: defaultdict[str, list[int]] = defaultdict(list)
            for source, middle in self.arcs(element):
                for letter, target in self.moves[middle].items():
                    maps[letter] += source, target
            self._successors[element] = {a: self._number(tuple(maps[a])) for a in sorted(maps)}
            self.account(len(maps) + 4)
        return self._successors[element]

    def times(self, element: int, word: Word) -> int | None:
        """None is zero."""
        for letter in word:
            if (successor := self.successors(element).get(letter)) is None:
                return None
            element = successor
        return element

    def _number(self, state_map: tuple[int, ...]) -> int:
        number = self._numbers.setdefault(state_map, len(self._maps))
        if number == len(self._maps):
            self._maps.append(state_map)
            self.account(len(state_map) // 8 + 2)
        return number

    def monoid_size(self) -> int:
        """The number of classes, with the identity, and with zero if some word is no factor."""
        products = sum(len(self.successors(element)) for element, _ in enumerate(self._maps))
        has_zero = products < len(self._maps) * len(self.alike) and self._maps[IDENTITY] != ()
        return len(self._maps) + has_zero
