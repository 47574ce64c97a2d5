"""Substitutability of a regular language, worked out afresh.

A relation works unless it relates words of two syntactic classes that share a context. They share
one exactly when they take some state of the minimal automaton to states with a common suffix.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Language, Relation
from relsub_verify.replay.recompute.automata import automaton_of, minimal, reachable
from relsub_verify.replay.recompute.relations import syntactic

_Map = Any  # a syntactic class: where it takes each live state, with None for nowhere


class RegularLanguage:
    def __init__(self, language: Language, meter: Meter) -> None:
        self.meter = meter
        self.automaton = automaton = minimal(automaton_of(language, meter), meter)
        self.syntactic = syntactic(meter, automaton)
        self.letter_class = {a: self.syntactic.image([a]) for a in automaton.alphabet}
        sources: list[dict[str, list[int]]] = [{} for _ in automaton.moves]
        for letter in self.letters():
            column = automaton.alphabet.index(letter)
            for state, row in enumerate(automaton.moves):
                sources[row[column]].setdefault(letter, []).append(state)

        def earlier(pair: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
            for letter, states in sources[pair[0]].items():
                meter.spend()
                yield from product(states, sources[pair[1]].get(letter, ()))

        meter.spend(len(automaton.accepting) ** 2)
        self.common_suffix = set(reachable(product(automaton.accepting, repeat=2), earlier, meter))

    def require_working(self, relation: Relation, empty: bool = False) -> None:
        """A product works if one of its windows does."""
        windows = [part.window for part in relation.parts or [relation] if part.window]
        if not any(self.window_works(k, l) for k, l in windows if k or l):
            require(self.works(relation, empty), "related factors share some contexts but not all")

    def works(self, relation: Relation, empty: bool) -> bool:
        letters = self.letters(relation)

        def longer(pair: tuple[Any, _Map]) -> Iterator[tuple[Any, _Map]]:
            image, state_map = pair
            for letter in letters:
                yield from product(
                    [relation.step(image, letter)], self.times([state_map], [letter])
                )

        start = relation.start, self.syntactic.start
        maps_in_class: dict[Any, list[_Map]] = {}
        for image, state_map in reachable([start] if empty else longer(start), longer, self.meter):
            maps_in_class.setdefault(image, []).append(state_map)
        return not any(map(self.has_conflict, maps_in_class.values()))

    def window_works(self, k: int, l: int) -> bool:
        """No set u·M·v holds a conflict, where M is the syntactic monoid, |u| = k and |v| = l."""
        self.meter.spend(k + l)
        letters, prefixes = self.letters(), frozenset([self.syntactic.start])
        for _ in range(k):
            prefixes = self.times(prefixes, letters)
        sets = {
            frozenset(reachable([prefix], lambda m: self.times([m], letters), self.meter))
            for prefix in prefixes
        }
        for _ in range(l):
            sets = {self.times(maps, [a]) for maps in sets if len(maps) > 1 for a in letters}
        return not any(map(self.has_conflict, sets))

    def letters(self, relation: Relation | None = None) -> list[str]:
        """One letter from each group that neither the language nor `relation` tells apart."""
        kinds = {(c, relation and relation.image([a])): a for a, c in self.letter_class.items()}
        return list(kinds.values())

    def times(self, maps: Iterable[_Map], letters: Sequence[str]) -> frozenset[_Map]:
        """Zero is left out, since it has no context."""
        products: Iterator[_Map] = (self.syntactic.step(m, a) for m in maps for a in letters)
        return frozenset(m for m in products if m.count(None) < len(m))

    def conflict(self, x: Word, y: Word) -> bool:
        return self.has_conflict({self.syntactic.image(x), self.syntactic.image(y)})

    def has_conflict(self, maps: Iterable[_Map]) -> bool:
        for targets in zip(*maps, strict=True):
            for pair in combinations([state for state in targets if state is not None], 2):
                self.meter.spend()
                if pair in self.common_suffix:
                    return True
        return False
