from collections import Counter

import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings

from relsub_verify import settings
from relsub_verify.languages.counting import count_words
from relsub_verify.languages.grammars.linear import is_settled_by_its_ends
from relsub_verify.languages.grammars.lr1 import is_deterministic
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.questions.unambiguous import unambiguous
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.verdict import Status
from tests.hits import hit, least_hits
from tests.plain import grammars

LAYERED = "E -> E + T | T; T -> T * F | F; F -> ( E ) | x"


def trees_by_word(g, bound):
    """The number of trees of each word up to `bound`, where 2 stands for any larger number."""
    found, earlier = [Counter() for _ in g.names], None
    while found != earlier:
        earlier, found = found, [Counter() for _ in g.names]
        for head, body in g.rules:
            starts = Counter({(): 1})
            for symbol in body:
                ends = {(symbol,): 1} if isinstance(symbol, str) else earlier[symbol]
                shorter, starts = starts, Counter()
                for u in shorter:
                    for v in ends:
                        if len(u + v) <= bound:
                            starts[u + v] += shorter[u] * ends[v]
            for word, trees in starts.items():
                found[head][word] = min(2, found[head][word] + trees)
    return found[0]


def check(g, bound, engine="auto"):
    with settings.using(bound=bound, engine=engine):
        return unambiguous(g)


@least_hits(ambiguous=20)
@hypothesis_settings(max_examples=200)
@given(grammars(rules=4))
def test_the_shortest_ambiguous_word_is_found(g):
    ambiguous = [word for word, trees in trees_by_word(g, 5).items() if trees > 1]
    verdict = check(g, 5, "slices")
    assert (verdict.status is Status.REFUTED) == bool(ambiguous)
    if ambiguous:
        hit("ambiguous")
        assert tuple(verdict.witness["word"]) in ambiguous
        assert len(verdict.witness["word"]) == min(map(len, ambiguous))
        first, second = verdict.witness["trees"]
        assert first != second


@least_hits(proved=100)
@hypothesis_settings(max_examples=300)
@given(grammars(rules=3))
def test_a_proof_is_never_contradicted_further_out(g):
    if check(g, 3).status is Status.PROVED:
        hit("proved")
        assert check(g, 14, "slices").status is not Status.REFUTED
    diagram = Diagram(g.alphabet)
    assert count_words(g, 13) == diagram.count(diagram.slices(g).at(13))


@pytest.mark.parametrize(
    "text", ["S -> S | a", "S -> A; A -> S | a", "S -> S S | λ", "S -> a A; A -> B | λ; B -> λ"]
)
def test_cycles_and_empty_rules_are_ambiguous(text):
    assert check(grammar(text), 3).status is Status.REFUTED


def test_a_useless_cycle_does_not_count():
    assert check(grammar("S -> a | A; A -> A | A b"), 3).status is Status.PROVED


def test_lookahead_proves_from_either_end_and_a_named_engine_does_not():
    assert check(grammar(LAYERED), 5).status is Status.PROVED
    assert check(grammar(LAYERED), 30, "slices").status is Status.BOUNDED
    assert is_deterministic(grammar("S -> A b | B c; A -> A a | a; B -> B a | a"))
    assert check(grammar("S -> a S a | b S b | λ"), 10, "slices").status is Status.BOUNDED


def test_a_finite_language_is_decided_past_the_bound():
    halves = "; A -> a a | b; B -> a a | c"
    assert check(grammar("S -> x A y | x B y" + halves), 1).status is Status.REFUTED
    needs_more_lookahead = grammar("S -> p x A x p | q x A x q | p x B x q | q x B x p" + halves)
    assert not is_deterministic(needs_more_lookahead)
    assert check(needs_more_lookahead, 1).status is Status.PROVED


def test_late_ambiguity_is_bounded_then_refuted():
    late = grammar("S -> A | B; A -> a A b | c; B -> " + "a " * 30 + "c" + " b" * 30)
    assert check(late, 60, "slices").status is Status.BOUNDED
    assert len(check(late, 70).witness["word"]) == 61


def test_no_word_within_the_bound_is_unknown():
    assert check(grammar("S -> S S | a a a a"), 3, "slices").status is Status.UNKNOWN


def test_palindromes_are_counted_far_beyond_their_slices():
    assert count_words(grammar("S -> a S a | b S b | c"), 201) == 2**100


def test_long_palindromes_are_counted():
    assert count_words(grammar("S -> a S a | b S b | a | b | λ"), 201) == 2**101


@least_hits(settled=10)
@given(grammars())
def test_a_grammar_settled_by_its_ends_gives_no_word_two_trees(g):
    if is_settled_by_its_ends(g):
        hit("settled")
        assert check(g, 8, "slices").status is not Status.REFUTED
