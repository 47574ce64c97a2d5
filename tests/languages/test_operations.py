import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex, words
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.grammar_product import restricted
from relsub_verify.languages.grammars.dependencies import useless
from relsub_verify.languages.operations import concat, star
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.public import wrapped
from tests.odd import automata
from tests.plain import all_words, grammars, samples, words_of

BOUND = 4
regular = automata(alphabets=st.sampled_from(["ab", "bc"]), size=3) | samples().map(
    lambda s: words(*s)
)
languages = regular | grammars()


def short(language):
    return words_of(language.to_grammar(), BOUND)


def joined(left, right):
    return {u + v for u in left for v in right if len(u + v) <= BOUND}


@settings(max_examples=100)
@given(languages, languages)
def test_union_concatenation_and_star(left, right):
    assert short(wrapped(left) | right) == short(left) | short(right)
    assert short(concat(left, right)) == joined(short(left), short(right))
    repeated = {()}
    for _ in range(BOUND):
        repeated |= joined(repeated, short(left))
    assert short(star(left)) == repeated


@settings(max_examples=100)
@given(languages, regular)
def test_intersection_and_difference_with_a_regular_side(left, right):
    left, right = wrapped(left), wrapped(right)
    assert short(left & right) == short(right & left) == short(left) & short(right)
    assert short(left - right) == short(left) - short(right)
    assert {*(left - right).alphabet} == {*left.alphabet, *right.alphabet}


@given(grammars(), automata(size=3))
def test_restriction_is_trim_and_keeps_parse_counts(original, automaton):
    product = restricted(original, automaton)
    assert useless(product) == ([] if product.rules else [0])
    for word in all_words("ab", 3):
        before, after = parse(original, word), parse(product, word)
        assert (after and after.count()) == (
            before and before.count() if automaton.accepts(word) else None
        )


def test_a_finite_language_less_any_grammar():
    nested = grammar("S -> a S b | λ")
    for finite in words("ab", "aab"), regex("a{1,2}b"):
        assert short(finite - nested) == {tuple("aab")}


def test_results_that_may_not_be_context_free_are_refused():
    nested = grammar("S -> a S b | λ")
    with pytest.raises(InputError, match="regular language on one side"):
        nested & nested
    for left in nested, regex("a*b*"):
        with pytest.raises(InputError, match="regular language on its right"):
            left - nested
