from decimal import Decimal, localcontext
from fractions import Fraction
from functools import partial
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify import settings as search_settings
from relsub_verify.errors import InputError, LimitError
from relsub_verify.figures import ParseTree
from relsub_verify.languages.sample import Sample
from relsub_verify.training.exact_values import scaled_log
from relsub_verify.training.optimum.count_tables import search_tables
from relsub_verify.training.optimum.incumbent import Incumbent
from relsub_verify.training.optimum.search import optimum, optimum_within
from relsub_verify.training.optimum.split_search import search_splits
from relsub_verify.training.parses import NoParse, Parses
from relsub_verify.verdict import OutOfTime
from tests.hits import hit, least_hits
from tests.plain_training import (
    ALL_EIGHT,
    EXAMPLE,
    TIGHT,
    brute_optimum,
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
@least_hits(parsed=20)
@given(problem=problems(sentences=4))
def test_each_search_alone_brackets_the_optimum(search, problem):
    expected = brute_optimum(problem)
    if not expected:
        with pytest.raises(NoParse):
            alone(search, problem)
        return
    hit("parsed")
    best = alone(search, problem)
    assert best.whole_value <= expected <= best.whole_ceiling
    has_empty_rule = not all(rule.body for rule in problem.grammar.rules)
    assert best.settled or (search is search_splits and has_empty_rule)


@given(problem=problems(sentences=4, rules=7).filter(brute_optimum))
def test_the_sieve_and_the_beam_lose_no_optimum(problem):
    search = partial(search_tables, beam=1, sift=True)
    assert alone(search, problem).whole_value == brute_optimum(problem)


def test_a_dense_grammar_has_the_same_optimum_with_and_without_the_sieve():
    moves = " | ".join(f"{letter} {state}" for letter in "ab" for state in "SAB")
    text = ";".join(f"{state} -> {moves} | a | b" for state in "SAB")
    problem = task(text, "bba", "bab", "abb", "aabb")
    expected = alone(partial(search_tables, sift=False), problem)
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


@given(st.integers(1, 10**60))
def test_integer_logarithms_are_tight_lower_bounds(number):
    with localcontext(prec=60):
        exact = Decimal(number).ln() / Decimal(2).ln() * 2**40
        assert Decimal("-1e-30") < exact - scaled_log(number) < 2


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


@pytest.mark.parametrize("seed", range(20))
def test_cutting_by_lengths_finds_the_trees_of_the_chart(seed):
    random = Random(seed)
    bodies = {"S": ["P P", "A Q", "a Q", "P A b"], "Q": ["A P", "P B"], "P": ["A B", "B A", "a b"]}
    rules = [f"{head} -> {' | '.join(random.sample(own, 2))}" for head, own in bodies.items()]
    g = rv.grammar("; ".join([*rules, "A -> a | b | B", f"B -> a | {random.choice('bbbA')}"]))
    words = [word for word in product("ab", repeat=4) if rv.parses(g, word)]
    parses = Parses(g, Sample(tuple(random.sample(words, 2))))
    counts = parses.shared.counts()
    assert [counts[node] for node in parses.shared.sentences] == [f.count() for f in parses.forests]
