"""Plain definitions and random inputs for the tests of exact training."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from hypothesis import strategies as st

from relsub_verify.languages.sample import Sample
from relsub_verify.training.problem import Problem
from relsub_verify.training.reductions.formula import formula
from relsub_verify.training.weights import relative_frequencies, reweighted
from tests import plain

EXAMPLE = formula([[1, -2, 3], [-1, 2, 3], [4, -3, 1]])
ALL_EIGHT = formula(list(product((1, -1), (2, -2), (3, -3))))
TIGHT = formula([*ALL_EIGHT.clauses[:6], [-1, -2, 4], [-1, -2, -4]])


def rule_bags(grammar, word):
    """The sorted rules of each tree in which no nonterminal has the same span as one above it."""

    @cache
    def of_symbol(symbol, start, end, above):
        if isinstance(symbol, str):
            return {()} if word[start:end] == (symbol,) else set()
        if symbol in above:
            return set()
        return {
            tuple(sorted((number, *bag)))
            for number in grammar.rules_of[symbol]
            for bag in of_body(grammar.rules[number].body, start, end, above | {symbol})
        }

    @cache
    def of_body(body, start, end, above):
        if not body:
            return {()} if start == end else set()
        return {
            tuple(sorted(first + rest))
            for cut in range(start, end + 1)
            for rest in of_body(body[1:], cut, end, above if cut == start else frozenset())
            for first in of_symbol(body[0], start, cut, above if cut == end else frozenset())
        }

    return of_symbol(0, 0, len(word), frozenset())


def brute_optimum(problem):
    bags = {()}
    for word in problem.corpus.entries:
        own = rule_bags(problem.grammar, word)
        bags = {tuple(sorted(x + y)) for x in bags for y in own}

    def value(bag):
        heads = Counter(problem.grammar.rules[number].head for number in bag)
        return Fraction(
            prod(n**n for n in Counter(bag).values()), prod(n**n for n in heads.values())
        )

    return max(map(value, bags), default=Fraction(0))


def brute_least_false(phi):
    return min(
        sum(not set(clause) & set(literals) for clause in phi.clauses)
        for literals in product(*((v, -v) for v in range(1, phi.variables + 1)))
    )


@st.composite
def problems(draw, sentences=3, length=3, **shape):
    """The sentences are the grammar's own, unless it has none that short."""
    grammar = draw(plain.grammars(**{"width": 2, "rules": 5, **shape}))
    words = sorted(plain.words_of(grammar, length)) or [("a",)]
    entries = draw(st.lists(st.sampled_from(words), min_size=1, max_size=sentences))
    return Problem(grammar, Sample(tuple(entries)))


@st.composite
def weighted_problems(draw, **shape):
    problem = draw(problems(**shape))
    shares = [draw(st.sampled_from([1, 2, 3, 0])) for _ in problem.grammar.rules]
    weights = relative_frequencies(problem.grammar, shares)
    return Problem(reweighted(problem.grammar, weights), problem.corpus)


def formulas(variables=4, clauses=6, width=5):
    """With empty, unit and wide clauses, tautologies and repeated literals."""
    literal = st.sampled_from([sign * v for v in range(1, variables + 1) for sign in (1, -1)])
    clause = st.lists(literal, min_size=1, max_size=2) | st.lists(literal, max_size=width)
    return st.lists(clause, max_size=clauses).map(formula)
