from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given

import relsub_verify as rv
from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.parser import count_trees
from tests.plain_training import (
    ALL_EIGHT,
    TIGHT,
    problems,
)

TINY = Fraction(1, 10**40)


def task(text, *sentences):
    return rv.problem(rv.grammar(text), rv.words(*sentences))


@given(problems(rules=4))
def test_conditional_value_one_means_some_rules_parse_each_sentence_once(problem):
    rules = problem.grammar.rules

    def parses_once(subset):
        return all(count_trees(subset, w, Meter(10**7)) == 1 for w in problem.corpus.entries)

    subsets = (subset for size in range(len(rules) + 1) for subset in combinations(rules, size))
    assert bool(rv.reaches(problem, 1, "conditional")) == any(map(parses_once, subsets))


def test_value_one_by_objective():
    spread = rv.grammar("S -> A [0.5] | B [0.5]; A -> a [1]; B -> a [1]")
    assert rv.likelihood(spread, rv.words("a"), "marginal") == 1
    assert rv.reaches(rv.problem(spread, rv.words("a")), 1, "marginal")
    two_sentences = task("S -> a | b", "a", "b")
    assert rv.reaches(two_sentences, 1, "conditional")
    assert not rv.reaches(two_sentences, 1, "marginal")
    assert not rv.reaches(task("S -> S S | a", "aaa"), 1, "conditional")
    # Both sentences need the cycle's rules, and going round it is a second tree.
    assert not rv.reaches(task("S -> A | a | A c; A -> S | b", "b", "ac"), 1, "conditional")


@pytest.mark.parametrize(
    ("text", "sentences", "objective", "best"),
    [
        ("S -> S S | a", ["aaa"], "marginal", Fraction(216, 3125)),
        ("S -> S S | a", ["aaa"], "conditional", Fraction(1, 2)),
        ("S -> a | a a | a S", ["a", "aaa"], "marginal", Fraction(1, 16)),
        ("S -> S | a S | λ", ["aa"], "marginal", Fraction(4, 27)),
        ("S -> a | b", ["a", "a", "b"], "marginal", Fraction(4, 27)),
    ],
)
def test_thresholds_below_one(text, sentences, objective, best):
    problem = task(text, *sentences)
    assert rv.reaches(problem, best, objective)
    assert not rv.reaches(problem, best + Fraction(1, 10**6), objective)


def test_a_threshold_out_of_reach_of_real_arithmetic_is_unknown():
    problem = rv.reduction(ALL_EIGHT, "conditional")
    assert rv.reaches(problem, Fraction(1, 2), "conditional")
    verdict = rv.reaches(problem, Fraction(3, 5), "conditional")
    assert verdict.status == "unknown"
    assert "best conditional value found is 1/2" in verdict.reason


@pytest.mark.parametrize(
    ("kind", "best"),
    [("viterbi", Fraction(1, 16)), ("universal", Fraction(1, 16)), ("hmm", Fraction(1, 4))],
)
def test_the_marginal_optimum_of_a_reduction_is_the_viterbi_one(kind, best):
    problem = rv.reduction(TIGHT, kind)
    assert rv.reaches(problem, best, "marginal")
    assert not rv.reaches(problem, best + TINY, "marginal")


def test_several_trees_can_beat_the_best_one():
    problem = task("S -> A A; A -> a | a a", "aaa")
    assert rv.optimum(problem) == Fraction(1, 4)
    assert rv.reaches(problem, Fraction(1, 2), "marginal")


def test_a_threshold_for_many_copies_needs_no_long_value():
    assert not rv.reaches(rv.reduction(ALL_EIGHT, copies=100_000), Fraction(1, 2))
    assert rv.reaches(rv.reduction(rv.formula(TIGHT.clauses[1:]), copies=100_000), Fraction(1, 2))


def test_thresholds_outside_the_unit_interval():
    assert rv.reaches(task("S -> a", "b"), 0)
    assert not rv.reaches(task("S -> a", "a"), 1 + TINY)
