import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.arithmetic.word_families.inclusion import decide_within_loops
from relsub_verify.comparison.decide import equal, subset
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.operations import difference
from tests.evidence import record, refuses_however_damaged, replay
from tests.hits import hit, least_hits
from tests.plain import grammars, words_of

AN_BN = grammar("S -> a S b | λ")
DYCK = grammar("S -> a S b S | λ")


@st.composite
def within_loops(draw):
    """Each nonterminal has one pump, and then goes on to later ones."""
    builder, word = GrammarBuilder("S"), st.lists(st.sampled_from("ab"), max_size=2)
    later = builder.nonterminal("A")
    for head, rest in ((0, st.lists(st.just(later), max_size=2)), (later, word)):
        builder.add(head, [*draw(word), head, *draw(word)])
        builder.add(head, draw(rest))
    return builder.build("ab")


def by_loops(inner, outer):
    return ["proved", None, {"left": decide_within_loops(inner, outer).certificate}]


@least_hits(holds=12, refuted=12)
@settings(max_examples=80)
@given(within_loops(), grammars() | within_loops() | st.just(grammar("S -> S S | a | b | λ")))
def test_the_decision_is_the_definition(inner, outer):
    stray = decide_within_loops(inner, outer).stray
    if stray is None:
        assert words_of(inner, 7) <= words_of(outer, 7)
        replay(subset, by_loops(inner, outer), inner, outer)
    else:
        assert accepts(inner, stray) and not accepts(outer, stray)
    hit("holds" if stray is None else "refuted")


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("S -> a S b b | a S b | λ", "S -> a S b b | T; T -> a a T b b | a b | λ"),
        ("S -> a S c | T; T -> a T b | λ", "S -> a a S c c | a T c | T; T -> a T b | λ"),
        ("S -> a a a S b b b | a a a a a S b b b b b | λ", "S -> T | U; T -> a a a T b b b | U; "
         "U -> a a a a a U b b b b b | λ"),
    ],
)  # fmt: skip
def test_equal_languages_are_proved(left, right):
    verdict = equal(grammar(left), grammar(right))
    assert verdict.status == "proved"
    replay(equal, record(verdict), grammar(left), grammar(right))


def test_a_difference_past_the_bound_is_found():
    verdict = subset(AN_BN, difference(DYCK, regex("a{20} b{20}")))
    assert verdict.witness["word"] == list("a" * 20 + "b" * 20)


def test_a_language_of_no_such_shape_is_not_within_one():
    blocks = grammar("S -> T S | λ; T -> a a a a T b b b b | a a a a b b b b")
    verdict = subset(blocks, AN_BN)
    assert verdict.status == "refuted" and len(verdict.witness["word"]) > 12


@pytest.mark.parametrize(
    ("inner", "outer"),
    [
        (grammar("S -> a S b | λ | b a"), DYCK),
        (grammar("S -> a S b | λ | a"), DYCK),
        (AN_BN, grammar("S -> a T b T | λ; T -> λ")),
    ],
)
def test_a_proof_for_another_pair_is_refused(inner, outer):
    refuses_however_damaged(subset, by_loops(AN_BN, DYCK), inner, outer)
