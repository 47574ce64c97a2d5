"""Conflicts in a language of a few long words, whose syntactic classes are too many to list.

Factors that share a context are what remains of two words once a common prefix and a common suffix
are cut off. If two remainders are related and have the same contexts, so do those of any shallower
cut. So it is enough to compare, for each pair of words, the deepest cuts that leave related ones.

A text is a word with one character for each letter, which makes searching it fast.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, takewhile
from math import inf, isqrt
from operator import eq

from relsub_verify import settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InternalError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.regular.conflict_search import ConflictSearch
from relsub_verify.substitutability.regular.window_search import Failure
from relsub_verify.substitutability.staircase import steps
from relsub_verify.substitutability.witness import Context, Counterexample

_FEWEST_STATES = 100  # below this, listing the classes is quick and gives the shorter factors


def search_for(automaton: Automaton) -> ConflictSearch:
    """`FewWords` if the automaton has more states than the language has pairs of words."""
    states = len(automaton.moves)
    texts = _texts(automaton, isqrt(states)) if states >= _FEWEST_STATES else None
    return ConflictSearch(automaton) if texts is None else FewWords(automaton, texts)


def _texts(automaton: Automaton, most: int) -> list[str] | None:
    """All words of the language, unless there are more than `most`."""
    texts, pending, dead = [], [("", 0)], automaton.dead_state
    while pending:
        settings.checkpoint()
        text, state = pending.pop()
        if state in automaton.accepting:
            texts.append(text)
        row = automaton.moves[state]
        pending += [(text + chr(a), target) for a, target in enumerate(row) if target != dead]
        if len(texts) + len(pending) > most or len(text) > len(automaton.moves):
            return None
    return texts


class FewWords(ConflictSearch):
    def __init__(self, automaton: Automaton, texts: list[str]) -> None:
        super().__init__(automaton)
        self._words = {text: self._word(text) for text in sorted(texts, key=len)}

    def window_failure(self, k: float, l: float) -> Failure | None:
        return None if inf in (k, l) else self._first_conflict(int(k), int(l))  # words are finite

    def conflicts(self, relation: Relation, empty: bool) -> Iterator[tuple[Word, Word]]:
        letters = {a for group in self._letters_by_image(relation).values() for a in group.values()}
        texts = [text for text, word in self._words.items() if set(word).issubset(letters)]
        for first, second in combinations(texts, 2):
            for cut in self._deepest_cuts(first, second, relation, empty):
                x, y = first[cut], second[cut]
                if self._context(x, y, False) or self._context(y, x, False):
                    yield self._words[first][cut], self._words[second][cut]

    def _deepest_cuts(
        self, shorter: str, longer: str, relation: Relation, empty: bool
    ) -> Iterator[slice]:
        prefix = sum(takewhile(bool, map(eq, shorter, longer)))
        suffix = sum(takewhile(bool, map(eq, shorter[::-1], longer[::-1])))

        def cut(k: float, l: float) -> slice:
            """Keeps k letters of the common prefix and l of the common suffix."""
            return slice(int(max(prefix - k, 0)), int(min(l - suffix, 0)) or None)

        def leaves_related(k: float, l: float) -> bool:
            settings.checkpoint()
            if max(prefix - k, 0) + max(suffix - l, 0) + (not empty) > len(shorter):
                return False
            x, y = self._words[shorter][cut(k, l)], self._words[longer][cut(k, l)]
            return relation.image(x) == relation.image(y)

        return (cut(k, l) for k, l in steps(leaves_related))

    def counterexample(self, x: Word, y: Word) -> Counterexample:
        numbers = self.automaton.letter_numbers
        first, second = ("".join([chr(numbers[letter]) for letter in word]) for word in (x, y))
        if (separating := self._context(first, second, False)) is None:
            x, y, separating = y, x, self._context(second, first, False)
        if (shared := self._context(first, second, True)) is None or separating is None:
            raise InternalError(f"The factors {x} and {y} were taken to conflict, and do not.")
        return Counterexample(x, y, shared, separating)

    def _context(self, x: str, y: str, shared: bool) -> Context | None:
        """A shortest context of x that y fits too, or that y does not fit."""
        for text in self._words:
            start = -1
            while (start := text.find(x, start + 1)) >= 0:
                left, right = text[:start], text[start + len(x) :]
                if (left + y + right in self._words) == shared:
                    return self._word(left), self._word(right)
        return None

    def _word(self, text: str) -> Word:
        return tuple(map(self.automaton.alphabet.__getitem__, map(ord, text)))
