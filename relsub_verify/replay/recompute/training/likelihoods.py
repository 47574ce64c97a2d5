"""Likelihoods by their definitions, and plain searches that confirm small negative answers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from math import prod
from typing import TypeVar

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, require
from relsub_verify.replay.kernel.parser import Word, bottom_up, chart_of
from relsub_verify.replay.kernel.values import Grammar, Problem

_SEARCH_UNITS = 300_000  # a plain search is for small cases, and must not use up the meter

T = TypeVar("T")
Bag = tuple[int, ...]  # the rules of some trees, sorted, with repeats


def over_trees(
    grammar: Grammar,
    word: Word,
    meter: Meter,
    of_rule: Callable[[int], T],
    times: Callable[[T, T], T],
    plus: Callable[[list[T]], T],
) -> T:
    """The sum over the word's trees of the product over their rules, by iterating until stable."""
    chart, root = chart_of(grammar.rules, word, meter), (0, 0, len(word))
    order, cyclic = bottom_up(chart, root)
    if cyclic and plus is sum:
        raise NotReplayed("the sum over a cycle of rules")
    values = dict.fromkeys([root, *order], plus([]))
    while True:
        before = dict(values)
        for node in order:
            meter.spend(len(chart[node]))
            values[node] = plus(
                [
                    reduce(times, [values[part] for part in parts]) if parts else of_rule(node[0])
                    for parts in chart[node]
                ]
            )
        if not cyclic or values == before:
            return values[root]


def product_of(factors: Iterable[tuple[Fraction, int]], meter: Meter) -> Fraction:
    """Of bases with their exponents. The meter stops numbers from growing without end."""
    total = Fraction(1)
    for base, exponent in factors:
        if base != 1:
            words = (total.denominator.bit_length() + base.denominator.bit_length() * exponent) >> 9
            meter.spend(1 + words * (1 + (words >> 6)))
            total *= base**exponent
    return total


def likelihood(
    problem: Problem, weights: Sequence[Fraction], objective: str, meter: Meter
) -> Fraction:
    used = [number for number, weight in enumerate(weights) if weight]
    grammar = replace(problem.grammar, rules=tuple(problem.grammar.rules[n] for n in used))

    def total(word: Word, plus: Callable[[list[Fraction]], Fraction]) -> Fraction:
        def times(x: Fraction, y: Fraction) -> Fraction:
            return product_of([(x, 1), (y, 1)], meter)

        return Fraction(over_trees(grammar, word, meter, lambda n: weights[used[n]], times, plus))

    def of_sentence(word: Word) -> Fraction:
        if objective == "marginal":
            return total(word, sum)  # type: ignore[arg-type]
        best = total(word, lambda values: max(values, default=Fraction(0)))
        return best if objective == "viterbi" or not best else best / total(word, sum)  # type: ignore[arg-type]

    repeats = Counter(problem.corpus.entries)
    return product_of(((of_sentence(word), times) for word, times in repeats.items()), meter)


def some_trees_pass(problem: Problem, passes: Callable[[Fraction], bool], meter: Meter) -> bool:
    """Whether the Viterbi value of some trees, with their best weights, passes a lower bound.

    Those weights are relative frequencies. More rules never raise the value, so parts that fail
    are dropped at once.
    """

    @cache
    def bag_passes(bag: Bag) -> bool:
        rules, heads = Counter(bag), Counter(problem.grammar.rules[n][0] for n in bag)
        return passes(Fraction(*(prod(n**n for n in uses.values()) for uses in (rules, heads))))

    def times(left: set[Bag], right: set[Bag]) -> set[Bag]:
        meter.spend(len(right) * sum(map(len, left)) + len(left) * sum(map(len, right)))
        return set(filter(bag_passes, (tuple(sorted(x + y)) for x in left for y in right)))

    def plus(options: list[set[Bag]]) -> set[Bag]:
        return set[Bag]().union(*options)

    bags: set[Bag] = {()}
    for word in problem.corpus.entries:
        own = over_trees(problem.grammar, word, meter, lambda n: set[Bag]([(n,)]), times, plus)
        bags = times(bags, own)
    return bool(bags)


def some_assignment_passes(clauses: Sequence[Sequence[int]], most_false: int, meter: Meter) -> bool:
    """Whether some assignment leaves at most that many clauses false: branch on a shortest one."""
    pending = [[frozenset(clause) for clause in clauses]]
    while pending:
        left = pending.pop()
        meter.spend(1 + len(left))
        if left.count(frozenset()) <= most_false:
            if not any(left):
                return True
            shortest = min((clause for clause in left if clause), key=len)
            literal = min(shortest)
            for true in -literal, literal:
                pending.append([c - {-true} if -true in c else c for c in left if true not in c])
    return False


def plain_search(recorded: Recorded, what: str, finds_better: Callable[[Meter], bool]) -> None:
    try:
        require(
            not finds_better(Meter(_SEARCH_UNITS, recorded.meter)),
            f"a plain search finds better {what}",
        )
    except NotReplayed:
        raise NotReplayed(f"that the search missed no better {what}") from None
