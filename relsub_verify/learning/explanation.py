"""Why the learner generates a word: the fewest substitutions that lead to it from the sample.

This parses with the paper's own rules, counting the uses of [x] → [x′]. For each span of the word
and each factor x of the sample, it finds the least count with which [x] derives that span.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from relsub_verify import settings
from relsub_verify.errors import InternalError
from relsub_verify.languages.words import Word
from relsub_verify.learning.factors import Factors
from relsub_verify.verdict import Undecided

_NEVER = 2**15 - 1  # twice this still fits the table's entries
_MOST_ENTRIES = 500_000_000


class Substitution(NamedTuple):
    """before + old + after becomes before + new + after."""

    before: Word
    old: Word
    new: Word
    after: Word
    shared: tuple[Word, Word]  # a context in which the sample has both `old` and `new`


class Explanation(NamedTuple):
    start: Word  # in the sample
    steps: list[Substitution]


def explain(factors: Factors, word: Word) -> Explanation | None:
    """A shortest chain that ends in a non-empty word, or None if the word is not generated."""
    size = len(word)
    if size * (size * len(factors.length) + 4 * int(factors.length.sum())) > 2 * _MOST_ENTRIES:
        raise Undecided("The sentence and the corpus are too long to search for substitutions.")
    costs = _Costs(factors, word)
    top = int(factors.of_words[costs.of(0, size)[factors.of_words].argmin()])
    if costs.of(0, size)[top] == _NEVER:
        return None
    steps = []
    # From left to right: a factor, the span that it must become, and what follows it for now.
    pending: list[tuple[int, int, int, Word]] = [(top, 0, size, ())]
    while pending:
        factor, start, end, after = pending.pop()
        if not costs.of(start, end)[factor]:
            continue
        if (halves := costs.best_halves(factor, start, end)) is not None:
            left, right, cut = halves
            pending += [(right, cut, end, after), (left, start, cut, factors.spell(right) + after)]
        else:
            other, shared = costs.best_replacement(factor, start, end)
            old, new = factors.spell(factor), factors.spell(other)
            steps.append(Substitution(word[:start], old, new, after, shared))
            pending.append((other, start, end, after))
    chain = [factors.spell(top), *(step.before + step.new + step.after for step in steps)]
    if chain != [*(step.before + step.old + step.after for step in steps), word]:
        raise InternalError("A chain of substitutions does not lead to its word.")
    return Explanation(chain[0], steps)


class _Costs:
    def __init__(self, factors: Factors, word: Word) -> None:
        self._factors = factors
        self._wholes, self._lefts, self._rights = factors.halves(np.arange(len(factors.length)))
        # Only an occurrence that shares its context with another can be replaced.
        self._occurrences = np.flatnonzero(np.bincount(factors.group_of)[factors.group_of] > 1)
        self._members = factors.factor_of[self._occurrences]
        self._groups = np.unique(factors.group_of[self._occurrences], return_inverse=True)[1]
        # By start and end. The half that is never written takes no memory.
        self._table = np.empty((len(word), len(word) + 1, len(factors.length)), dtype=np.uint16)
        for length in range(1, len(word) + 1):
            settings.progress("Looking for the fewest substitutions", length - 1, len(word))
            for start in range(len(word) - length + 1):
                settings.checkpoint()
                self._fill(start, start + length, word[start])

    def of(self, start: int, end: int) -> NDArray[np.uint16]:
        costs: NDArray[np.uint16] = self._table[start, end]
        return costs

    def _sums(self, start: int, end: int, splits: slice) -> NDArray[np.uint16]:
        """The cost of each split of a factor, with a row for each cut of the span."""
        sums: NDArray[np.uint16] = self._table[start, start + 1 : end].take(self._lefts[splits], 1)
        sums += self._table[start + 1 : end, end].take(self._rights[splits], 1)
        return sums

    def _fill(self, start: int, end: int, letter: str) -> None:
        costs = self.of(start, end)
        costs[:] = _NEVER
        if end > start + 1:
            sums = self._sums(start, end, slice(None)).min(axis=0)
            possible = np.flatnonzero(sums < _NEVER)
            np.minimum.at(costs, self._wholes[possible], sums[possible])
        elif letter in self._factors.alphabet:
            costs[self._factors.alphabet.index(letter)] = 0
        best = np.full(len(self._groups), _NEVER, dtype=np.uint16)
        while True:
            present = costs[self._members]
            np.minimum.at(best, self._groups, present)
            offered = best[self._groups] + 1
            better = np.flatnonzero(offered < present)
            if not len(better):
                return
            np.minimum.at(costs, self._members[better], offered[better])

    def best_halves(self, factor: int, start: int, end: int) -> tuple[int, int, int] | None:
        """Two halves of the factor and a cut of the span, if splitting costs nothing extra."""
        splits = slice(*np.searchsorted(self._wholes, [factor, factor + 1]))
        for cut, split in np.argwhere(
            self._sums(start, end, splits) == self.of(start, end)[factor]
        ):
            left, right = self._lefts[splits][split], self._rights[splits][split]
            return int(left), int(right), start + 1 + int(cut)
        return None

    def best_replacement(self, factor: int, start: int, end: int) -> tuple[int, tuple[Word, Word]]:
        """A factor that is one step nearer to the span, and a context that the two share."""
        costs = self.of(start, end)
        sharing = np.isin(self._groups, self._groups[self._members == factor])
        place = np.flatnonzero(sharing & (costs[self._members] < costs[factor]))[0]
        return int(self._members[place]), self._factors.context(self._occurrences[place])
