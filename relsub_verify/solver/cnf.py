"""Building a propositional query clause by clause."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from relsub_verify import settings
from relsub_verify.solver import queries

_PAIRWISE = 5  # up to this many literals, "two of them" is shortest when said pair by pair


class Cnf:
    def __init__(self, variables: int = 0) -> None:
        self.variables = variables
        self.clauses: list[Sequence[int]] = []

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def implies(self, premises: Iterable[int], *conclusions: int) -> None:
        """If all premises hold, some conclusion does."""
        self.clauses.append((*(-premise for premise in premises), *conclusions))

    def at_least(
        self, amount: int, literals: Sequence[int], weights: Sequence[int] | None = None
    ) -> int:
        """A literal that is forced once the true `literals` weigh `amount`, a positive number."""
        reached = self.fresh()
        if amount == 2 and weights is None and len(literals) <= _PAIRWISE:
            for pair in combinations(literals, 2):
                self.implies(pair, reached)
            return reached
        # A sequential counter: `sums[s]` is forced if some of the literals so far weigh s.
        weights = weights or [1] * len(literals)
        remaining = sum(weights)
        sums: dict[int, tuple[int, ...]] = {0: ()}
        for literal, weight in zip(literals, weights, strict=True):
            settings.checkpoint()
            remaining -= weight
            following: dict[int, tuple[int, ...]] = {0: (), amount: (reached,)}
            for total, so_far in sums.items():
                for target, premises in (total, so_far), (total + weight, (*so_far, literal)):
                    if target and target + remaining >= amount:
                        if (target := min(target, amount)) not in following:
                            following[target] = (self.fresh(),)
                        self.implies(premises, *following[target])
            del following[amount]
            sums = following
        return reached

    def at_most_one(self, literals: Sequence[int], pairwise_to: int = _PAIRWISE) -> None:
        if len(literals) <= pairwise_to:
            self.clauses += [(-p, -q) for p, q in combinations(literals, 2)]
            return
        rungs = [(literal, self.fresh()) for literal in literals]  # true from the chosen one on
        self.clauses += [(-literal, rung) for literal, rung in rungs]
        for (_, below), (literal, rung) in pairwise(rungs):
            self.clauses += [(-below, rung), (-below, -literal)]

    def one_of(self, count: int, pairwise_to: int = _PAIRWISE) -> list[int]:
        """So many variables, of which exactly one is true."""
        choice = [self.fresh() for _ in range(count)]
        self.clauses.append(choice)
        self.at_most_one(choice, pairwise_to)
        return choice

    def both(self, first: int, second: int) -> int:
        result = self.fresh()
        self.clauses += [(-result, first), (-result, second), (result, -first, -second)]
        return result

    def either(self, ways: Sequence[int]) -> int:
        if len(ways) == 1:
            return ways[0]
        result = self.fresh()
        self.clauses += [(-result, *ways), *((result, -way) for way in ways)]
        return result

    def copy(self) -> Cnf:
        twin = Cnf(self.variables)
        twin.clauses += self.clauses
        return twin

    def solve(self, *units: int, effort: int = 0) -> set[int] | None:
        """The true variables of a model. `effort` caps Z3's counted work; 0 is no cap."""
        clauses = [*self.clauses, *((unit,) for unit in units)]
        return queries.solve_cnf(clauses, self.variables, {"rlimit": effort})
