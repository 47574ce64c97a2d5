import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex
from relsub_verify.algebra.relations import count, length, modulo, trivial, window
from relsub_verify.arithmetic.semilinear.skeletons import skeletons
from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.settings import using
from relsub_verify.substitutability.bounded.search import check_bounded
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.presburger.decide import decide_exactly
from relsub_verify.verdict import Basis
from tests.hits import hit, least_hits
from tests.plain import grammars, words_of
from tests.plain_arithmetic import linear_grammars
from tests.plain_substitutability import longest_word

MARKED = grammar("S -> a S b | c")
RELATIONS = [trivial(), window(1, 1), window(0, 2), count("a", 1), length(2), modulo("b", 3)]


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("S -> a b S b a | c", trivial()),
        ("S -> a a a S b b | c", length(5)),
        ("S -> a S a | b", trivial()),
        ("S -> A B; A -> a A b | a b; B -> c B d | c d", window(1, 1)),
        ("S -> a S d | T; T -> b T c | e", window(1, 1)),
        ("S -> a S b | λ", count("a", 0) & count("b", 0)),
    ],
)
def test_bounded_languages_are_proved(text, relation):
    verdict = decide_exactly(grammar(text), relation, False)
    assert (verdict.status, verdict.basis) == ("proved", Basis.SOLVER)


@pytest.mark.parametrize(
    ("language", "relation"),
    [
        (MARKED - regex("a{35} c b{35}"), trivial()),
        (MARKED | regex("a{30} c b{31}"), window(1, 1)),
        (MARKED | regex("a{40} d b{40}"), trivial()),
        (grammar("S -> a b S b a | c") | regex("(ab){20} d (ba){20}"), trivial()),
    ],
)
def test_late_failures_are_refuted(language, relation):
    verdict = substitutable(language, relation)
    assert (verdict.status, verdict.basis) == ("refuted", Basis.EXHAUSTIVE)
    assert longest_word(verdict.witness) >= 60


@pytest.mark.parametrize(
    "text",
    [
        "S -> a S S | b",
        "S -> a S a | b S b | c",
        "S -> A S c | c; A -> a | b",
        "S -> A S | λ; A -> a A b | c",
        "S -> a S b | a S c | d",
    ],
)
def test_unbounded_languages_get_no_answer(text):
    assert decide_exactly(grammar(text), trivial(), False) is None


@least_hits(found=50)
@settings(max_examples=200)
@given(grammars())
def test_skeletons_match_every_word(language):
    if (found := skeletons(trimmed(language), Effort(10**6))) is not None:
        hit("found")
        shapes = [
            "".join(p if isinstance(p, str) else f"({''.join(p)})*" for p in s) for s in found
        ]
        for word in words_of(language, 8):
            assert any(re.fullmatch(shape, "".join(word)) for shape in shapes)


@least_hits(holds=5, refuted=5)
@settings(max_examples=30)
@given(linear_grammars(), st.sampled_from(RELATIONS), st.booleans())
def test_the_decision_agrees_with_the_bounded_search(language, relation, empty):
    exact = decide_exactly(language, relation, empty)
    with using(bound=14):
        shortest = check_bounded(language, relation, empty).witness
    if shortest is None:
        hit("holds")
        assert exact.status == "proved" or longest_word(exact.witness) > 14
    else:
        hit("refuted")
        assert exact.status == "refuted"
        assert longest_word(exact.witness) >= longest_word(shortest)


def test_a_sparse_language_is_searched_past_the_bound_before_any_prover():
    holed = MARKED - regex("a{10} c b{10}")
    verdict = substitutable(holed, trivial())
    assert (verdict.status, verdict.method, verdict.bound) == ("refuted", "slices", None)
    assert longest_word(verdict.witness) == 21
    with using(engine="slices"):
        assert substitutable(holed, trivial()).status == "bounded"
