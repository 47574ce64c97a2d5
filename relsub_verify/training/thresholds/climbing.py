"""Hill climbing over weights, in floating point. It only suggests; nothing is proved here."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from random import Random

from relsub_verify import settings
from relsub_verify.effort import Effort
from relsub_verify.languages.parsing.forest import inside
from relsub_verify.languages.parsing.semirings import SUM_PRODUCT, Semiring
from relsub_verify.training.parses import Parses

_EDGE_VISITS = 3_000_000
_MOST_STARTS = 30
_STEPS = (1024.0, 4.0, 1.5, 1.1, 1.01, 1.001)
_LEAST_GAIN = 1e-9
_MAX_PRODUCT = Semiring(0.0, 1.0, max, SUM_PRODUCT.times)


def climb(
    parses: Parses, objective: str, starts: Sequence[Sequence[Fraction | int]]
) -> Iterator[list[float]]:
    """Ever better weights, from the given starts and then from seeded random ones."""
    climber = _Climber(parses, objective)
    random = Random(settings.current().seed)
    drawn = ([random.random() ** 4 for _ in parses.grammar.rules] for _ in range(_MOST_STARTS))
    record = -math.inf
    for start in chain(starts, drawn):
        score, weights = climber.ascend([float(share) for share in start])
        if score > record:
            record = score
            yield weights
        if climber.effort.spent > _EDGE_VISITS:
            return


class _Climber:
    def __init__(self, parses: Parses, objective: str) -> None:
        self._parses = parses
        self._objective = objective
        self._forest = forest = parses.acyclic
        groups = ([r for r in rules if r in forest.rules] for rules in parses.grammar.rules_of)
        self._groups = list(filter(None, groups))
        self.effort = Effort()

    def ascend(self, start: list[float]) -> tuple[float, list[float]]:
        weights = [0.0] * len(start)
        for group in self._groups:
            shares = [start[rule] for rule in group]
            _assign(weights, group, shares if any(shares) else [1.0] * len(group))
        score = self._score(weights)
        for step in _STEPS:
            before = -math.inf
            while score > before:
                before = score
                for group in self._groups:
                    for shares in _moves(weights, group, step):
                        if self.effort.spent > _EDGE_VISITS:
                            return score, weights
                        moved = weights.copy()
                        _assign(moved, group, shares)
                        if (reached := self._score(moved)) > score + _LEAST_GAIN:
                            score, weights[:] = reached, moved
        return score, weights

    def _score(self, weights: list[float]) -> float:
        forest = self._forest
        self.effort.spend(2 * forest.size + 20)
        sums = inside(forest, SUM_PRODUCT, weights.__getitem__)
        above, below = sums, [1.0] * len(sums)
        if self._objective == "conditional":
            above, below = inside(forest, _MAX_PRODUCT, weights.__getitem__), sums
        return sum(
            times * math.log(above[node] / below[node]) if above[node] else -math.inf
            for node, times in zip(forest.sentences, self._parses.repeats, strict=True)
        )


def _moves(weights: list[float], group: list[int], step: float) -> Iterator[list[float]]:
    """Other shares for one nonterminal: one rule alone, left out, raised or lowered."""
    for moved in group if len(group) > 1 else ():
        yield [float(rule == moved) for rule in group]
        for scale in 0.0, step, 1 / step:
            shares = [weights[rule] for rule in group]
            shares[group.index(moved)] = (weights[moved] or 1 / step) * scale
            if any(shares):
                yield shares


def _assign(weights: list[float], group: list[int], shares: list[float]) -> None:
    total = sum(shares)
    for rule, share in zip(group, shares, strict=True):
        weights[rule] = share / total
