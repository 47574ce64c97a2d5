import pytest
from hypothesis import given, settings

from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.questions.unambiguity_proof import prove_unambiguous
from relsub_verify.languages.questions.unambiguous import unambiguous
from relsub_verify.settings import using
from tests.evidence import REFUSALS, record, refuses_however_damaged, replay
from tests.hits import hit, least_hits
from tests.plain import grammars

PALINDROMES = "S -> a S a | b S b | a | b | λ"
TWO_RATIOS = "S -> A | B; A -> a A b | a b; B -> a B b b | a b b"
BY_PARITY = "S -> E | O; E -> a E a | b E b | λ; O -> a O a | b O b | a | b"


@pytest.mark.parametrize(
    "text",
    [
        PALINDROMES,
        TWO_RATIOS,
        BY_PARITY,
        "S -> a S b | T; T -> a T b b | λ",
        "S -> a S a | b S b | a T b | b T a; T -> a T | b T | λ",
        "S -> A T | T B; T -> a T b | λ; A -> a A | a; B -> b B | b",
        "S -> C S C | a; C -> a | b",
        "S -> P D; P -> a P a | b P b | λ; D -> l D r D | λ",
        f"{PALINDROMES}; U -> U | U U",
    ],
)
def test_grammars_that_are_not_lr1_are_proved(text):
    verdict = unambiguous(grammar(text))
    assert verdict.status == "proved" and verdict.method != "LR(1) test"
    replay(unambiguous, record(verdict), grammar(text))


@least_hits(proved=20, ambiguous=20)
@settings(max_examples=120)
@given(grammars(rules=4))
def test_a_proved_grammar_has_no_word_with_two_trees(language):
    with using(engine="slices", bound=10):
        found = unambiguous(language).status == "refuted"
    evidence = ["proved", None, {"depths": [], "scales": []}]
    if found:
        hit("ambiguous")
        with pytest.raises(REFUSALS):
            replay(unambiguous, evidence, language)
    elif (proof := prove_unambiguous(language)) is not None:
        replay(unambiguous, record(proof), language)
        hit("proved")


@pytest.mark.parametrize(
    "text",
    [
        "S -> A C | D B; A -> a A b | a b; C -> c C | c; D -> a D | a; B -> b B c | b c",
        "S -> A | B; A -> a a a A b b | a a a b b; B -> a B | a T; T -> b b b b b b b b",
        "S -> A B; A -> a A | λ; B -> a a a a a B | b",
        "S -> a S a | T; T -> b | U; U -> V V b; V -> λ",
    ],
)
def test_ambiguity_past_the_bound_gets_no_proof(text):
    with using(bound=0):
        assert unambiguous(grammar(text)).status != "proved"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (TWO_RATIOS, TWO_RATIOS.replace("A -> a A b | a b", "A -> a A b | a b b")),
        (BY_PARITY, BY_PARITY.replace("| a | b", "| a | b b")),
        (PALINDROMES, "S -> a S a | b S b | a | a a | λ"),
    ],
)
def test_a_proof_for_another_grammar_is_refused(true, false):
    refuses_however_damaged(unambiguous, record(unambiguous(grammar(true))), grammar(false))
