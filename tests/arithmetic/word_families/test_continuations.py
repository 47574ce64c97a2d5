import pytest
from hypothesis import given, settings

from relsub_verify.arithmetic.word_families.continuations import not_regular
from relsub_verify.arithmetic.word_families.decide import contains_all, contains_none
from relsub_verify.comparison.regularity import regular
from relsub_verify.languages.language import automaton_of
from relsub_verify.languages.notation.grammar_text import grammar
from tests.evidence import record, refuses_however_damaged, replay
from tests.hits import hit, least_hits
from tests.plain import grammars


@pytest.mark.parametrize(
    "text",
    [
        "S -> a S b S | λ",
        "S -> a S a | b S b | a | b | λ",
        "S -> A T | T B; T -> a T b | λ; A -> a A | a; B -> b B | b",
        "S -> A B | B A; A -> C A C | a; B -> C B C | b; C -> a | b",
        "S -> if c then S | if c then S else S | x",
        "S -> S S | a S b S b | b S a S b | b S b S a | λ",
        "E -> E + E | ( E ) | id",
    ],
)
def test_textbook_languages_are_not_regular(text):
    verdict = regular(grammar(text))
    assert verdict.status == "refuted"
    replay(regular, record(verdict), grammar(text))


def test_the_witness_can_be_put_to_the_test():
    language = grammar("S -> a a S b | c")
    assert regular(language).witness == {"prefix": "a^(2*i)", "suffix": "c b^i", "fits": "i"}
    assert contains_all(language, "a^(2*i) c b^i")
    assert contains_none(language, "a^(2*j) c b^i", "i < j")


@pytest.mark.parametrize(
    "text", ["S -> a S a | λ", "S -> a S b | a S | S b | λ", "S -> S S S | a | b", "S -> S"]
)
def test_a_regular_language_in_disguise_is_not_refuted(text):
    assert not_regular(grammar(text), 100_000) is None


@least_hits(refuted=5)
@settings(max_examples=100)
@given(grammars(width=4))
def test_every_refutation_replays(language):
    if (verdict := not_regular(language, 30_000)) is not None:
        assert automaton_of(language) is None
        replay(regular, record(verdict), language)
        hit("refuted")


def test_the_evidence_is_refused_for_a_regular_language():
    evidence = record(regular(grammar("S -> a S b | λ")))
    refuses_however_damaged(regular, evidence, grammar("S -> a S b | λ | a S | S b"))
