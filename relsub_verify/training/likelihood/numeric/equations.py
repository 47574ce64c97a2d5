"""The weights that a normal form derives, as the least solution of polynomial equations.

An unknown is a sum over pieces of trees, such as all trees of the empty word under one
nonterminal. Cyclic sums are solved by Newton's method, which converges from below on such a system
(Etessami and Yannakakis); maxima by relaxation, which ends because no cycle weighs more than 1.
All values are logarithms to base 2.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from relsub_verify import settings
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.training.likelihood.numeric.sweeps import Floats

_NEWTON_STEPS = 100
_DAMPING = 1 - 2.0**-48  # keeps a loop of weight exactly 1 from making a matrix singular


class Monomial(NamedTuple):
    """A piece of a derivation, as what comes before and after the subtrees in its hole.

    An item v stands for what variable v has before its hole, and ~v for what it has after.
    """

    before: tuple[int, ...]
    after: tuple[int, ...] = ()


class Equations:
    """Variables below `given` are supplied: they are the rules. The others are unknowns."""

    def __init__(self, given: int) -> None:
        self.given = given
        self.sums: dict[int, list[Monomial]] = {}

    def unknown(self, monomials: Iterable[Monomial] = ()) -> int:
        variable = self.given + len(self.sums)
        self.sums[variable] = list(monomials)
        return variable

    @cached_property
    def factors(self) -> dict[int, list[list[int]]]:
        return {
            variable: [[item for item in before + after if item >= 0] for before, after in terms]
            for variable, terms in self.sums.items()
        }

    @cached_property
    def order(self) -> list[tuple[list[int], bool]]:
        """Groups of unknowns, each after those it reads, and whether the group reads itself."""
        given = self.given
        reads = [
            [factor - given for term in terms for factor in term if factor >= given]
            for terms in self.factors.values()
        ]
        return [
            ([given + member for member in group], len(group) > 1 or group[0] in reads[group[0]])
            for group in strong_components(reads)
        ]


class Solution:
    """The value of each variable, and the share that each monomial has in it.

    With `shortcuts`, cycles are not summed, but left by the way that this other solution takes.
    """

    def __init__(
        self, equations: Equations, logs: Floats, maximise: bool, shortcuts: Solution | None = None
    ) -> None:
        self._equations = equations
        self._logs: list[float] = logs.tolist() + [-math.inf] * len(equations.sums)
        self.shares: dict[int, dict[int, float]] = {variable: {} for variable in equations.sums}
        for group, cyclic in equations.order:
            settings.checkpoint()
            if cyclic and shortcuts is not None:
                for variable in group:
                    self.shares[variable] = shortcuts.shares[variable]
                    self._logs[variable] = 0.0 if self.shares[variable] else -math.inf
            elif cyclic or maximise:
                self._maximise(group, rounds=len(group) if cyclic else 1)
                if not maximise:
                    self._sum_cycle([variable for variable in group if self.shares[variable]])
            else:
                self._sum(group[0])
        self.logs = np.array(self._logs) if equations.sums else logs

    def _monomials(self, variable: int) -> list[float]:
        log = self._logs.__getitem__
        return [sum(map(log, term)) for term in self._equations.factors[variable]]

    def _sum(self, variable: int) -> None:
        logs = self._monomials(variable)
        if (top := max(logs, default=-math.inf)) > -math.inf:
            parts = [2.0 ** (log - top) for log in logs]
            total = sum(parts)
            self._logs[variable] = top + math.log2(total)
            self.shares[variable] = {k: part / total for k, part in enumerate(parts) if part}

    def _maximise(self, group: list[int], rounds: int) -> None:
        for _ in range(rounds):
            improved = False
            for variable in reversed(group):
                logs = self._monomials(variable)
                if (top := max(logs, default=-math.inf)) > self._logs[variable]:
                    self._logs[variable], improved = top, True
                    self.shares[variable] = {logs.index(top): 1.0}
            if not improved:
                return

    def _sum_cycle(self, group: list[int]) -> None:
        """Newton's method from the maxima, on each unknown divided by its current value."""
        for _ in range(_NEWTON_STEPS):
            settings.checkpoint()
            for variable in group:
                logs, own = self._monomials(variable), self._logs[variable]
                self.shares[variable] = {k: 2.0 ** (log - own) for k, log in enumerate(logs)}
            errors = np.array([sum(self.shares[variable].values()) - 1 for variable in group])
            noise = 2.0**-50 * max([1.0, *(-self._logs[variable] for variable in group)])
            if (errors < noise).all():
                return
            growth = np.linalg.solve(self._loop_matrix(group), errors)
            for variable, step in zip(group, growth.tolist(), strict=True):
                self._logs[variable] += math.log2(1 + max(step, 0))

    def _loop_matrix(self, group: list[int]) -> Floats:
        """I - J, where J says how often an unknown's monomials use each other one."""
        places = {variable: place for place, variable in enumerate(group)}
        matrix = np.eye(len(group))
        for variable, place in places.items():
            for number, share in self.shares[variable].items():
                for factor in self._equations.factors[variable][number]:
                    if factor in places:
                        matrix[place, places[factor]] -= share * _DAMPING
        return matrix

    def pull_back(self, uses: Floats, random: np.random.Generator | None = None) -> Floats:
        """The rule counts behind so many uses of each variable: expected ones, or drawn ones."""
        counts = uses.copy()
        for group, cyclic in reversed(self._equations.order):
            totals = counts[group]
            if not totals.any():
                continue
            if cyclic:
                totals = np.maximum(np.linalg.solve(self._loop_matrix(group).T, totals), 0)
            for variable, total in zip(group, totals.tolist(), strict=True):
                shares = self.shares[variable]
                parts = [total * share for share in shares.values()]
                if random is not None and len(parts) > 1:
                    parts = random.multinomial(round(total), list(shares.values())).tolist()
                for number, part in zip(shares, parts, strict=True):
                    for factor in self._equations.factors[variable][number]:
                        counts[factor] += part
        return counts[: self._equations.given]

    def spell(self, items: list[int]) -> list[int]:
        """The rules that these items stand for, in a solution that maximises."""
        rules, pending = [], items[::-1]
        while pending:
            item = pending.pop()
            variable = max(item, ~item)
            if variable >= self._equations.given:
                (number,) = self.shares[variable]
                pending += self._equations.sums[variable][number][item < 0][::-1]
            elif item >= 0:
                rules.append(item)
        return rules
