"""The Viterbi optimum by asking Z3 for trees that split few nonterminals between rules.

Z3 proposes trees; exact arithmetic scores them. From each proposal we learn a pattern of factors
whose product is hopeless, and forbid all trees whose nonterminals do as badly, whichever those are.
When no trees with k split nonterminals are left, the k + 1 mildest splits bound all that remain.

This is quick when the best trees split few nonterminals, however many could be split.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple, TypeVar

from relsub_verify import settings
from relsub_verify.solver.cnf import Cnf
from relsub_verify.training.corpus_forest import Counts
from relsub_verify.training.exact_values import ONE
from relsub_verify.training.optimum.forest_query import allowed_edges, require_tree
from relsub_verify.training.optimum.incumbent import Incumbent
from relsub_verify.training.optimum.value_one import unsplit_trees
from relsub_verify.verdict import Basis, OutOfTime, Undecided

T = TypeVar("T")

# Work is counted in steps of the table search.
_WORK_PER_QUERY = 5_000
_WORK_PER_CLAUSE = 5
_WORK_PER_EDGE = 20
_EFFORT_PER_WORK = 10
_FIRST_EFFORT = 2_000_000
_MOST_CLAUSES = 2_000_000
_MOST_EFFORT = 2**32 - 1


class _Penalty(NamedTuple):
    """`literal` is forced by some counts of `head`, under which its factor is at most `bound`."""

    head: int
    bound: Fraction
    literal: int


def search_splits(incumbent: Incumbent) -> Iterator[int]:
    """Yields the work done now and then. Ends with `incumbent` settled, unless it is stuck."""
    forest, contest = incumbent.forest, incumbent.contest
    patience = _Patience()
    yield _WORK_PER_QUERY + _WORK_PER_EDGE * forest.size
    if incumbent.ceiling == 1:
        chosen = yield from patience.ask(partial(unsplit_trees, forest, contest))
        if chosen is not None:
            incumbent.offer(forest.rule_counts(chosen, incumbent.repeats))
    mildest = sorted(map(incumbent.floors.split_factor, contest.rules_of), reverse=True)
    incumbent.cap(mildest[0], Basis.SOLVER)
    yield _WORK_PER_EDGE * sum(len(edges) for f in incumbent.parses.forests for edges in f.edges)
    query = _Query(incumbent)
    for splits in range(1, len(mildest) + 1):
        # Bisect on how severe a split may be, which finds good trees sooner. Only the last query,
        # which allows all, proves anything.
        too_few, enough = 0, 0
        while too_few < len(query.severities):
            settings.progress("Splitting nonterminals", splits)
            allowed = (too_few + enough) // 2 if too_few + 1 < enough else len(query.severities)
            cnf = query.with_at_most(splits, allowed)
            yield (_WORK_PER_QUERY + _WORK_PER_CLAUSE * len(cnf.clauses)) * query.handicap
            model = yield from patience.ask(cnf.solve)
            if model is None:
                too_few = allowed
                continue
            enough = query.severity_of(model)
            if not query.learn(model) or len(cnf.clauses) + query.growth > _MOST_CLAUSES:
                return
            yield _WORK_PER_EDGE * forest.size + _WORK_PER_CLAUSE * query.growth * query.handicap
        incumbent.cap(prod(mildest[: splits + 1], start=ONE), Basis.SOLVER)
    incumbent.cap(Fraction(0), Basis.SOLVER)


class _Patience:
    """Gives Z3 more effort each time that it runs out, and lets other searches run in between."""

    def __init__(self) -> None:
        self._effort = _FIRST_EFFORT

    def ask(self, question: Callable[..., T]) -> Generator[int, None, T]:
        while True:
            try:
                return question(effort=self._effort)
            except OutOfTime:
                raise
            except Undecided:
                if not self._effort:
                    raise
            yield self._effort // _EFFORT_PER_WORK
            self._effort = self._effort * 8 if self._effort * 8 <= _MOST_EFFORT else 0


class _Query:
    def __init__(self, incumbent: Incumbent) -> None:
        self._incumbent = incumbent
        self._forest = forest = incumbent.parses.occurrences()
        self._cnf = cnf = Cnf()
        contest, floors = incumbent.contest, incumbent.floors
        self._repeats = dict(zip(forest.sentences, incumbent.repeats, strict=True))
        self._used_at: dict[tuple[int, int], int] = {}
        self._places: dict[int, list[int]] = {rule: [] for rule in contest.head_of}
        for node in reversed(forest.upwards[:-1]):
            for rule, children in forest.edges[node]:
                self._repeats.update(dict.fromkeys(children, self._repeats[node]))
                if rule in self._places and (node, rule) not in self._used_at:
                    self._used_at[node, rule] = cnf.fresh()
                    self._places[rule].append(node)
        require_tree(cnf, forest, self._permit)
        self._counters: dict[tuple[int, int], int] = {}
        self._penalties: dict[tuple[int, tuple[int, ...]], _Penalty] = {}
        self._unwritten: list[tuple[list[tuple[int, int]], int]] = []  # counts and their penalty
        self._splits = [
            _Penalty(
                head, floors.split_factor(head), cnf.at_least(2, [self._often(r, 1) for r in rules])
            )
            for head, rules in contest.rules_of.items()
        ]
        self.severities = sorted({split.bound for split in self._splits}, reverse=True)
        self._patterns: dict[tuple[Fraction, ...], None] = {}

    @property
    def handicap(self) -> int:
        """Z3 counts badly, so the more counts it is told of, the more turns go to the tables."""
        return 1 + 2 * len(self._penalties) // len(self._splits)

    @property
    def growth(self) -> int:
        """About how many clauses the counters of the latest penalties will add."""
        needed = {use for uses, _ in self._unwritten for use in uses} - self._counters.keys()
        return sum(2 * count * len(self._places[rule]) for rule, count in needed)

    def severity_of(self, model: set[int]) -> int:
        """How many of the severities, mildest first, the model's splits need."""
        bounds = [split.bound for split in self._splits if split.literal in model]
        return self.severities.index(min(bounds, default=self.severities[0])) + 1

    def with_at_most(self, splits: int, severities: int) -> Cnf:
        while self._unwritten:
            uses, literal = self._unwritten.pop()
            self._cnf.implies([self._often(rule, count) for rule, count in uses], literal)
        cnf = self._cnf.copy()
        cnf.implies([cnf.at_least(splits + 1, [split.literal for split in self._splits])])
        worst = self.severities[severities - 1]
        cnf.clauses += [(-split.literal,) for split in self._splits if split.bound < worst]
        as_bad_as: dict[Fraction, list[int]] = {}
        counted: dict[tuple[int, Fraction], int] = {}
        for pattern in self._patterns:
            # The i-th worst factor is at most b exactly when i factors are.
            ranks = {bound: rank for rank, bound in enumerate(pattern, 1)}
            for bound, rank in ranks.items():
                if bound not in as_bad_as:
                    as_bad_as[bound] = self._as_bad_as(cnf, bound)
                if (rank, bound) not in counted:
                    counted[rank, bound] = cnf.at_least(rank, as_bad_as[bound])
            cnf.implies(counted[rank, bound] for bound, rank in ranks.items())
        return cnf

    def learn(self, model: set[int]) -> bool:
        """Score the model's trees and forbid their like. False if the query misses their cost."""
        incumbent, forest = self._incumbent, self._forest
        seen: Counts = Counter()
        actual: Counts = Counter()
        chosen = allowed_edges(forest, self._permit, model)
        for node, rule, times in forest.uses(chosen, incumbent.repeats):
            seen[rule] += self._repeats[node]  # fewer than `times` if an empty span is used twice
            actual[rule] += times
        incumbent.offer(actual)
        counts = {h: [seen[r] for r in rules] for h, rules in incumbent.contest.rules_of.items()}
        bounds = {head: incumbent.floors.best_factor(head, counts[head]) for head in counts}
        if not incumbent.is_hopeless(prod(bounds.values(), start=ONE)):
            return False
        bounds = self._loosened({head: bound for head, bound in bounds.items() if bound < 1})
        for head, bound in bounds.items():
            self._explain(head, counts[head], bound)
        self._patterns[tuple(sorted(bounds.values()))] = None
        return True

    def _permit(self, node: int, rule: int) -> int | None:
        return self._used_at.get((node, rule))

    def _often(self, rule: int, count: int) -> int:
        """A literal that is forced if the rule is used that often."""
        if (rule, count) not in self._counters:
            nodes = self._places[rule]
            self._counters[rule, count] = self._cnf.at_least(
                count,
                [self._used_at[node, rule] for node in nodes],
                [self._repeats[n] for n in nodes],
            )
        return self._counters[rule, count]

    def _as_bad_as(self, cnf: Cnf, bound: Fraction) -> list[int]:
        """For each nonterminal, a literal that is forced if its factor is known to be that low."""
        literals: dict[int, int] = {}
        for penalty in [*self._splits, *self._penalties.values()]:
            if penalty.bound <= bound:
                if penalty.head not in literals:
                    literals[penalty.head] = cnf.fresh()
                cnf.implies([penalty.literal], literals[penalty.head])
        return list(literals.values())

    def _loosened(self, bounds: dict[int, Fraction]) -> dict[int, Fraction]:
        """Raise the worst bounds step by step, or drop them, while the product stays hopeless."""
        steps = sorted({ONE, *(p.bound for p in [*self._splits, *self._penalties.values()])})
        total = prod(bounds.values(), start=ONE)
        movable = dict(bounds)
        while movable:
            settings.checkpoint()
            head = min(movable, key=movable.__getitem__)
            before = movable.pop(head)
            higher = steps[bisect_right(steps, before)]
            if self._incumbent.is_hopeless(raised := total / before * higher):
                bounds[head], total = higher, raised
                if higher < 1:
                    movable[head] = higher
        return {head: bound for head, bound in bounds.items() if bound < 1}

    def _explain(self, head: int, counts: list[int], bound: Fraction) -> None:
        """Make sure that these counts force a penalty as low as `bound`, from few of the uses."""
        floors = self._incumbent.floors
        if floors.split_factor(head) <= bound and sum(map(bool, counts)) > 1:
            return
        for place in sorted(range(len(counts)), key=lambda place: -counts[place]):
            low, high = 0, counts[place]
            while low < high:
                counts[place] = (low + high) // 2
                if floors.best_factor(head, counts) <= bound:
                    high = counts[place]
                else:
                    low = counts[place] + 1
            counts[place] = high
        if (head, tuple(counts)) not in self._penalties:
            penalty = _Penalty(head, floors.best_factor(head, counts), self._cnf.fresh())
            self._penalties[head, tuple(counts)] = penalty
            rules = self._incumbent.contest.rules_of[head]
            uses = [(rule, count) for rule, count in zip(rules, counts, strict=True) if count]
            self._unwritten.append((uses, penalty.literal))
