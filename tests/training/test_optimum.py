from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations, islice, product
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify import settings as search_settings
from relsub_verify.errors import InputError, LimitError
from relsub_verify.figures import ParseTree
from relsub_verify.languages.sample import Sample
from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.parser import count_trees
from relsub_verify.training import count_bounds, count_tables
from relsub_verify.training.cnf import Cnf
from relsub_verify.training.corpus_forest import NoParse, Parses
from relsub_verify.training.count_tables import search_tables
from relsub_verify.training.equivalences import solve_merged
from relsub_verify.training.exact import optimum, optimum_within
from relsub_verify.training.exact_values import scaled_log
from relsub_verify.training.incumbent import Incumbent
from relsub_verify.training.split_search import search_splits
from relsub_verify.verdict import OutOfTime
from tests.plain_training import (
    ALL_EIGHT,
    EXAMPLE,
    TIGHT,
    brute_optimum,
    formulas,
    problems,
    rule_bags,
)

TINY = Fraction(1, 10**40)


def task(text, *sentences):
    return rv.problem(rv.grammar(text), rv.words(*sentences))


class WithoutEm(Incumbent):
    """So that a search cannot pass on the strength of Viterbi EM."""

    def offer(self, counts):
        self.value = max(self.value, self.contest.value(counts))


def alone(search, problem):
    best = WithoutEm(Parses(problem.grammar, problem.corpus), None)
    if not best.settled:
        for _ in islice(search(best), 200):
            if best.settled:
                break
    return best


@given(problems())
@settings(max_examples=150)
def test_the_optimum_is_that_of_brute_force(problem):
    expected = brute_optimum(problem)
    assert rv.optimum(problem) == expected
    assert rv.reaches(problem, expected)
    assert not rv.reaches(problem, expected + TINY)
    assert bool(rv.reaches(problem, 1)) == (expected == 1)


@pytest.mark.parametrize("search", [search_tables, search_splits])
@given(problem=problems(sentences=4))
def test_each_search_alone_brackets_the_optimum(search, problem):
    expected = brute_optimum(problem)
    if not expected:
        with pytest.raises(NoParse):
            alone(search, problem)
        return
    best = alone(search, problem)
    assert best.whole_value <= expected <= best.whole_ceiling
    has_empty_rule = not all(rule.body for rule in problem.grammar.rules)
    assert best.settled or (search is search_splits and has_empty_rule)


@given(problem=problems(sentences=4, rules=7))
def test_the_sieve_and_the_beam_lose_no_optimum(problem):
    if expected := brute_optimum(problem):
        with (
            patch.multiple(count_bounds, _FEWEST_TO_SIFT=1, _PAIRS_PER_BOUND=0),
            patch.multiple(count_tables, _BEAM=1),
        ):
            assert alone(search_tables, problem).whole_value == expected


def test_a_dense_grammar_has_the_same_optimum_with_and_without_the_sieve():
    moves = " | ".join(f"{letter} {state}" for letter in "ab" for state in "SAB")
    text = ";".join(f"{state} -> {moves} | a | b" for state in "SAB")
    problem = task(text, "bba", "bab", "abb", "aabb")
    with patch.multiple(count_bounds, _FEWEST_TO_SIFT=10**9):
        expected = alone(search_tables, problem)
    assert expected.settled
    assert alone(search_tables, problem).value == expected.value


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", ["viterbi", "hmm"])
def test_the_searches_agree_where_several_nonterminals_must_split(seed, kind):
    random = Random(seed)
    literals = [1, 2, 3, -1, -2, -3]
    phi = rv.formula([random.sample(literals, random.randint(1, 2)) for _ in range(10)])
    tables, splits = (alone(s, rv.reduction(phi, kind)) for s in (search_tables, search_splits))
    assert tables.settled
    assert splits.settled
    assert tables.value == splits.value


@pytest.mark.parametrize(
    ("text", "sentences", "expected"),
    [
        ("S -> A A; A -> a | b", ["ab"], Fraction(1, 4)),
        ("S -> a | a a | a S", ["a", "aaa"], Fraction(1, 16)),
        ("S -> a | b", ["a", "a", "b"], Fraction(4, 27)),
        ("S -> S | a S | λ", ["aa"], Fraction(4, 27)),
        ("S -> A | a; A -> B | b; B -> S | c", ["c", "c"], 1),
        ("S -> E E a E; E -> λ | b", ["ab"], Fraction(4, 27)),
    ],
)
def test_known_optima(text, sentences, expected):
    assert rv.optimum(task(text, *sentences)) == expected


def test_the_witness_shows_tree_weights_and_assignment():
    verdict = rv.reaches(rv.reduction(EXAMPLE), 1)
    assert all(set(clause) & set(verdict.witness["assignment"]) for clause in EXAMPLE.clauses)
    assert [line.split()[0] for line in verdict.details] == ["Weights:", "Tree:", "Assignment"]
    assert isinstance(verdict.figures[0], ParseTree)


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


def test_a_sentence_without_a_parse_is_named_with_its_line():
    corpus = Sample((("a",), ("b",)), path="corpus.txt", lines=(2, 7))
    problem = rv.problem(rv.grammar("S -> a"), corpus)
    found, verdict = optimum(problem), rv.reaches(problem, TINY, "conditional")
    assert found.value == 0
    assert not verdict
    assert found.reason == verdict.reason
    assert 'line 7 of corpus.txt, "b"' in found.reason


def test_a_time_out_gives_the_best_value_and_a_bound():
    def give_up(stage, done, total):
        if stage != "Parsing":
            raise OutOfTime("The time ran out.")

    with search_settings.using(on_progress=give_up), pytest.raises(OutOfTime) as caught:
        optimum(rv.reduction(ALL_EIGHT))
    witness = caught.value.verdict.witness
    true_optimum = Fraction(7**7, 8**8) ** 2
    assert 0 < Fraction(witness["value"]) <= true_optimum <= Fraction(witness["upper_bound"])
    assert witness["trees"]


def test_effort_is_counted():
    assert optimum_within(rv.reduction(TIGHT)) == Fraction(1, 16)
    assert optimum_within(rv.reduction(TIGHT), effort=0) is None


def test_long_cycles_and_huge_trees():
    cycle = "".join(f"A{i} -> A{i + 1} | b;" for i in range(1500)) + "A1500 -> a | A0"
    assert rv.optimum(task(cycle, "a", "b")) == Fraction(1, 4)
    doubling = "".join(f"A{i} -> A{i + 1} A{i + 1};" for i in range(60)) + "A60 -> λ | b"
    verdict = rv.reaches(task(doubling, ""), 1)
    assert verdict
    assert "trees" not in verdict.witness
    with pytest.raises(LimitError, match="digits"):
        rv.optimum(task(doubling, "b"))


def test_bad_input():
    with pytest.raises(InputError, match="Did you mean 'marginal'"):
        rv.reaches(task("S -> a", "a"), 1, "margnal")
    with pytest.raises(InputError, match="corpus is empty"):
        task("S -> a")


@pytest.mark.parametrize("weights", [None, [1, 2, 1, 3, 1, 1]])
@pytest.mark.parametrize("amount", [1, 2, 4, 12])
def test_a_counter_is_forced_exactly_when_enough_holds(amount, weights):
    cnf = Cnf(6)
    reached = cnf.at_least(amount, range(1, 7), weights)
    for signs in islice(product((1, -1), repeat=6), 0, None, 5):
        total = sum(w for w, sign in zip(weights or [1] * 6, signs, strict=True) if sign > 0)
        units = [sign * variable for variable, sign in enumerate(signs, 1)]
        assert (cnf.solve(*units, -reached) is None) == (total >= amount)


@given(st.integers(1, 10**60))
def test_integer_logarithms_are_tight_lower_bounds(number):
    with localcontext(prec=60):
        exact = Decimal(number).ln() / Decimal(2).ln() * 2**40
        assert Decimal("-1e-30") < exact - scaled_log(number) < 2


@given(formulas(variables=5, clauses=9, width=3))
def test_merging_equivalent_literals_keeps_the_answer(phi):
    cnf = Cnf(phi.variables)
    cnf.clauses += phi.clauses + tuple((-c[0], -c[1]) for c in phi.clauses[::2] if len(c) == 2)
    model = solve_merged(cnf, effort=0)
    assert (model is None) == (cnf.solve() is None)
    assert model is None or all(any((abs(x) in model) == (x > 0) for x in c) for c in cnf.clauses)


def test_two_mild_splits_can_beat_one_severe_split():
    problem = task(
        "S -> A A A A A A A b A A A | B B b C C b a a a | B B b C C b D D;"
        "A -> a | b; B -> a | a a; C -> a | a a; D -> a | a a",
        "aaabaaabaaa",
    )
    assert brute_optimum(problem) == Fraction(1, 16)
    assert alone(search_splits, problem).value == Fraction(1, 16)


def test_unrolling_keeps_every_tree_that_repeats_no_node():
    problem = task(";".join(f"{head} -> A | B | C | D | a" for head in "ABCD"), "a")
    forest = Parses(problem.grammar, problem.corpus).acyclic
    assert not forest.cyclic
    kept = {tuple(sorted(tree)) for tree in forest.derivations()}
    assert kept >= rule_bags(problem.grammar, ("a",))
