"""What the searches for the Viterbi optimum share: the best trees so far, and a ceiling."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from math import gcd, prod
from random import Random

from relsub_verify import settings
from relsub_verify.languages.parsing.forest import best_edges
from relsub_verify.training.corpus_forest import Counts
from relsub_verify.training.exact_values import ONE, power
from relsub_verify.training.optimum.count_values import Contest, Floors, factor
from relsub_verify.training.parses import Parses
from relsub_verify.verdict import Basis

_RESTARTS = 50
_WORK_PER_EDGE = 100


class Incumbent:
    """Values here are for the corpus with the common factor `copies` of its repeats taken out.

    With a `target`, which is for the whole corpus, it is enough to reach that or rule it out.
    """

    def __init__(self, parses: Parses, target: Fraction | None) -> None:
        self.parses = parses
        self.forest = parses.acyclic
        self.contest = Contest(parses.grammar, self.forest)
        self.copies = gcd(*parses.repeats)
        self.repeats = [times // self.copies for times in parses.repeats]
        self._target = target
        self._least_wanted = _root_below(target, self.copies) if target else Fraction(0)
        self.chosen = [0] * len(self.forest.edges)
        self.value = self.contest.value(self.forest.rule_counts(self.chosen, self.repeats))
        self.ceiling = factor(self.repeats)  # no distribution beats the corpus's own
        self.basis = Basis.EXHAUSTIVE  # of the ceiling

    @cached_property
    def floors(self) -> Floors:
        return Floors(self.contest, self.forest, self.repeats)

    def start(self) -> None:
        """Viterbi EM from the first trees and from uniform weights, then a first ceiling."""
        self.offer(self.forest.rule_counts(self.chosen, self.repeats))
        self.offer(Counter())
        if not self.settled:
            self.cap(prod(map(self.floors.plain_factor, self.contest.rules_of), start=ONE))

    def restarts(self) -> Iterator[int]:
        """Viterbi EM from seeded random weights, yielding an estimate of the work before each."""
        random = Random(settings.current().seed)
        for done in range(1, _RESTARTS):
            yield _WORK_PER_EDGE * self.forest.size * done
            self.offer(Counter({rule: random.randint(1, 8) ** 2 for rule in self.contest.head_of}))

    def offer(self, counts: Counts) -> None:
        """Run Viterbi EM from these counts, which ends at least as well as trees that have them."""
        value = Fraction(0)
        while not self.settled:
            _, chosen = best_edges(self.forest, self._weights(counts).__getitem__)
            counts = self.forest.rule_counts(chosen, self.repeats)
            before, value = value, self.contest.value(counts)
            if value <= before:
                return
            if value > self.value:
                self.value, self.chosen = value, chosen

    def cap(self, bound: Fraction, basis: Basis = Basis.EXHAUSTIVE) -> None:
        """Record that all trees which are still wanted have at most this value."""
        if bound < self.ceiling:
            self.ceiling, self.basis = bound, basis

    def is_hopeless(self, bound: Fraction) -> bool:
        return bound <= self.value or bound < self._least_wanted

    @property
    def bar(self) -> Fraction:
        """Whatever is below this is hopeless."""
        return max(self.value, self._least_wanted)

    @property
    def whole_value(self) -> Fraction:
        return power(self.value, self.copies)

    @property
    def whole_ceiling(self) -> Fraction:
        return power(max(self.ceiling, self.bar), self.copies)

    @property
    def reached(self) -> bool:
        if self._target is None or self.value < self._least_wanted:  # spares a very long power
            return False
        return self.whole_value >= self._target

    @property
    def settled(self) -> bool:
        return self.is_hopeless(self.ceiling) or self.reached

    def _weights(self, counts: Counts) -> list[Fraction | int]:
        """Relative frequencies of the contested rules; the other rules cost nothing."""
        weights: list[Fraction | int] = [1] * len(self.parses.grammar.rules)
        for rules in self.contest.rules_of.values():
            total = sum(counts[rule] for rule in rules)
            for rule in rules:
                share = Fraction(counts[rule], total) if total else Fraction(1, len(rules))
                weights[rule] = share.numerator if share.denominator == 1 else share  # faster
        return weights


def _root_below(value: Fraction, degree: int) -> Fraction:
    """A lower bound on that root of a value between 0 and 1."""
    halvings = (value.denominator // value.numerator).bit_length()
    return max(value, Fraction(1, 2 ** ((halvings + degree - 1) // degree)))
