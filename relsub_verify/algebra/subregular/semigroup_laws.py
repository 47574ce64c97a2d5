"""Classes that are equations on the syntactic semigroup S. Each test gives a breach, or None."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from relsub_verify import settings
from relsub_verify.algebra.listing import Listing
from relsub_verify.algebra.subregular.automaton_laws import Breach, distinct_letters
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.graph_search import reachable
from relsub_verify.languages.words import Word

Words = dict[Any, Word]  # elements, each with a word


class Semigroup:
    def __init__(self, automaton: Automaton) -> None:
        self._relation = Syntactic(automaton)
        self._times = self._relation.multiply
        self._letters = {self._relation.letter(a): (a,) for a in distinct_letters(automaton)}
        self._listing = Listing(self._relation, automaton.alphabet)
        self._idempotents: Words = {
            x: w for x, w in self._letters.items() if x == self._relation.identity
        }
        self._ideals: dict[Any, Words] = {}

    def star_free(self) -> Breach | None:
        """SF: S is aperiodic (Schützenberger). This lists S, which the other tests need."""
        for number, element in enumerate(self._listing):
            power = element
            for _ in range(self._relation.index.bit_length()):
                if power == (power := self._times(power, power)):
                    break
            if self._times(power, element) != power:
                return "period", {"x": self._listing.word(number)}
            if number and power == element:
                self._idempotents[element] = self._listing.word(number)
        return None

    def locally_testable(self) -> Breach | None:
        """LT: each eSe is idempotent and commutative (Brzozowski and Simon; McNaughton)."""
        if breach := self.star_free():
            return breach
        for e, word in self._top_idempotents().items():
            local = self._between(e, e)
            for x in local:
                if self._times(x, x) != x:
                    return "repetition", {"e": word, "x": local[x]}
            if breach := self._commutes(word, local):
                return breach
        return None

    def locally_threshold_testable(self) -> Breach | None:
        """LTT: S is aperiodic, and xzy = yzx for x, y in eSf and z in fSe (Beauquier and Pin)."""
        if breach := self.star_free():
            return breach
        tops, times = self._top_idempotents(), self._times
        local = {e: self._between(e, e) for e in tops}
        for e, word in tops.items():
            if breach := self._commutes(word, local[e]):
                return breach
        # As eSe and fSf are commutative, generators of eSf and fSe over them are enough.
        spans = {(e, f): self._basis(local[e], self._between(e, f)) for e in tops for f in tops}
        for (e, f), forth in spans.items():
            settings.checkpoint()
            back = spans[f, e]
            for (x, y), z in product(combinations(forth, 2), back):
                if times(times(x, z), y) != times(times(y, z), x):
                    words = {"e": tops[e], "f": tops[f], "x": forth[x], "y": forth[y], "z": back[z]}
                    return "exchange", words
        return None

    def _commutes(self, word: Word, local: Words) -> Breach | None:
        for x in local:
            settings.checkpoint()
            for y in local:
                if y is x:
                    break
                if self._times(x, y) != self._times(y, x):
                    return "order", {"e": word, "x": local[y], "y": local[x]}
        return None

    def _top_idempotents(self) -> Words:
        """Every idempotent is a multiple of one of these, and inherits the equations from it."""
        tops: Words = {}
        multiples: set[Any] = set()

        def neighbours(x: Any) -> Iterator[Any]:
            if x not in multiples:
                yield from (self._times(x, a) for a in self._letters)
                yield from (self._times(a, x) for a in self._letters)

        for e, word in self._idempotents.items():
            if e not in multiples:
                tops[e] = word
                multiples.update(reachable([e], neighbours))
        return tops

    def _between(self, e: Any, f: Any) -> Words:
        """Each element exf, with a least word for x."""
        if e not in self._ideals:
            words: Words = {e: ()}
            queue = [e]
            for x in queue:
                for a, letter in self._letters.items():
                    if (longer := self._times(x, a)) not in words:
                        words[longer] = words[x] + letter
                        queue.append(longer)
            self._ideals[e] = words
        settings.checkpoint()
        found: Words = {}
        for x, word in self._ideals[e].items():
            found.setdefault(self._times(x, f), word)
        return found

    def _basis(self, scalars: Words, elements: Words) -> Words:
        """Some of the elements, of which all are multiples on the left."""
        basis: Words = {}
        multiples: set[Any] = set()
        for x, word in elements.items():
            if x not in multiples:
                basis[x] = word
                multiples.update(self._times(scalar, x) for scalar in scalars)
        return basis
