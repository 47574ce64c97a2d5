from collections import Counter

import pytest

import relsub_verify as rv
from relsub_verify.substitutability.rewriting.prover import prove_by_rewriting
from tests.soak import proofs

EQUAL = rv.grammar("S -> a S b S | b S a S | λ")
MIRROR = rv.grammar("S -> a S a | b S b | c")
BLOCKS = rv.grammar("S -> T S | λ; T -> a T b | λ")
TWICE = rv.grammar("S -> S S | a S b S b | b S a S b | b S b S a | λ")
SEEN = rv.window(1, 1) & rv.syntactic(rv.regex("a*b*"))
TRUE = [
    (EQUAL, rv.trivial(), "rewriting"),
    (MIRROR, rv.window(40, 3) & rv.modulo("a", 1000), "rewriting"),
    (BLOCKS, SEEN, "rewriting"),
    (rv.grammar("S -> ( S and S ) | ( not S ) | p | q"), rv.trivial(), "rewriting"),
    (rv.grammar("S -> S S | a S b | b S a | c S d | d S c | λ"), rv.trivial(), "rewriting"),
    (TWICE, rv.trivial(), "counter"),
    (rv.grammar("S -> a S c | T; T -> b T c | λ"), rv.window(1, 1), "counter"),
    (EQUAL & rv.regex("b*(ab*ab*)*"), rv.trivial(), "counter"),
    (MIRROR & rv.regex("(a|b)*a(a|b)*c(a|b)*"), rv.count("a", 1), "rewriting"),
    # These have nonterminals that derive only part of a class.
    (rv.grammar("S -> λ | S c A; A -> A a a c | S"), rv.window(1, 1), "rewriting"),
    (rv.grammar("S -> aBS | bAS | λ; A -> a | bAA; B -> b | aBB"), rv.trivial(), "rewriting"),
]


@pytest.mark.parametrize(("language", "relation", "method"), TRUE)
def test_substitutable_languages_are_proved(language, relation, method):
    verdict = rv.substitutable(language, relation)
    assert (verdict.status, verdict.method, verdict.bound) == ("proved", method, None)


@pytest.mark.parametrize(
    ("language", "relation"),
    [
        (rv.grammar("S -> S S | a S b | b S a | λ") | rv.regex("a{17}"), rv.trivial()),
        (MIRROR - rv.regex("a{7} b c b a{7}"), rv.trivial()),
        (BLOCKS | rv.regex("a{11} b{12}"), SEEN),
    ],
)
def test_one_long_word_more_or_less_is_not_proved(language, relation):
    assert prove_by_rewriting(language, relation, False) is None
    assert rv.substitutable(language, relation, bound=30).status == "refuted"


def test_each_convention_gets_its_own_verdict():
    not_empty = rv.grammar("S -> a B | b A; A -> a | a S | b A A; B -> b | b S | a B B")
    assert rv.substitutable(not_empty, rv.trivial()).status == "proved"
    assert rv.substitutable(not_empty, rv.trivial(), empty=True).status == "refuted"
    assert rv.substitutable(EQUAL, rv.trivial(), empty=True).convention == "factors may be empty"


def test_the_verdict_gives_the_rules_or_the_weights():
    assert "Rules: aca → c, bcb → c." in rv.substitutable(MIRROR, rv.trivial()).details
    assert "a counts 2, b counts -1" in rv.substitutable(TWICE, rv.trivial()).details[0]


def test_a_proof_spares_the_search_to_a_high_bound():
    assert rv.substitutable(MIRROR, rv.trivial(), bound=150).status == "proved"
    assert rv.substitutable(MIRROR, rv.trivial(), engine="slices").status == "bounded"


def test_what_the_checker_accepts_has_no_counterexample():
    tally = Counter()
    assert list(proofs.disagreements(120, 1, tally, bound=16, units=30_000)) == []
    assert min(tally["certificate", "proved"], tally["certificate", "open"]) > 30
