import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex, settings
from relsub_verify.algebra.relations import window
from relsub_verify.comparison.decide import equal, subset
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.questions.lexicographic import has_first_word, least_word
from relsub_verify.languages.sample import Sample, words
from relsub_verify.languages.words import shortlex
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.kl_substitutable import kl_substitutable
from relsub_verify.verdict import Status
from tests.hits import hit, least_hits
from tests.plain import grammars, samples, words_of

ANBN = grammar("S -> a S b | a b")

states = st.integers(0, 2)
automata = st.builds(
    minimise,
    st.just(("a", "b")),
    st.lists(st.tuples(states, states), min_size=3, max_size=3),
    st.frozensets(states),
)
languages = grammars() | grammars("bc") | automata | samples().map(lambda s: Sample(tuple(s)))


@least_hits(refuted=100, proved=50)
@hypothesis_settings(max_examples=300)
@given(languages, languages, st.sampled_from(["auto", "slices"]))
def test_comparisons_follow_the_definition(left, right, engine):
    ours, theirs = words_of(left.to_grammar(), 6), words_of(right.to_grammar(), 6)
    for compare, strays in (subset, ours - theirs), (equal, ours ^ theirs):
        with settings.using(bound=6, engine=engine):
            verdict = compare(left, right)
        if strays:
            hit("refuted")
            word = min(strays, key=shortlex)
            assert verdict.status is Status.REFUTED
            assert verdict.witness == {
                "word": list(word),
                "in": "left" if word in ours else "right",
            }
        elif verdict.status is Status.REFUTED:
            assert len(verdict.witness["word"]) > 6
        elif verdict.status is Status.PROVED:
            hit("proved")
            with settings.using(bound=12, engine="slices"):
                assert engine == "auto" and compare(left, right).status is not Status.REFUTED


def test_one_regular_or_finite_side_is_often_enough_for_a_proof():
    with settings.using(bound=1):
        assert equal(regex("(a|b)*"), regex("(a*b*)*"))
        assert subset(ANBN, regex("a+b+"))
        assert subset(regex("a{30}b{30} | ab"), ANBN)
        assert subset(regex("(a|b){20}"), grammar("S -> a S a | b S b | a S b | b S a | λ"))
        assert not subset(regex("(a|b){20}"), grammar("S -> a S a | b S b | a S b | λ"))
        assert subset(words("a" * 50 + "b" * 50), ANBN)
        assert len(subset(ANBN, regex("a{0,40}b*")).witness["word"]) == 82
        assert len(equal(regex("a*"), regex("a{0,99}")).witness["word"]) == 100


def test_a_late_difference_is_never_proved_away():
    holed = ANBN - regex("a{20}b{20}")
    with settings.using(bound=39):
        assert len(equal(ANBN, holed).witness["word"]) == 40
    with settings.using(bound=40):
        assert equal(holed, ANBN).witness["in"] == "right"


def test_an_exact_witness_gives_way_to_a_shorter_one():
    assert equal(ANBN, regex("a{1,5}b+")).witness == {"word": list("aab"), "in": "right"}
    with settings.using(bound=1):
        assert "shorter" in equal(ANBN, regex("a{1,5}b+")).details[0]


def test_no_word_within_the_bound_is_unknown():
    late = grammar("S -> a S b | " + "c " * 20)
    assert subset(late, ANBN).witness["word"] == ["c"] * 20
    with settings.using(engine="slices"):
        verdict = subset(late, ANBN)
    assert verdict.status is Status.UNKNOWN and "20" in verdict.reason


def test_running_out_of_time_is_unknown():
    with settings.using(timeout=0, engine="slices"):
        assert equal(ANBN, ANBN).status is Status.UNKNOWN


@given(automata, st.integers(0, 2), st.integers(0, 2), st.booleans())
def test_yoshinakas_definition_is_that_of_a_window(language, k, l, empty):
    by_window = substitutable(language, window(k, l), empty)
    assert kl_substitutable(language, k, l, empty).status is by_window.status


def test_least_words():
    assert least_word(regex("a*bb | ca")) == ["b", "b"]
    with pytest.raises(InputError, match="empty"):
        least_word(words())


@given(automata)
def test_first_words(language):
    short, longer = (min(words_of(language.to_grammar(), n), default=None) for n in (3, 7))
    verdict = has_first_word(language)
    assert bool(verdict) == (short is not None and short == longer)
    assert not verdict or verdict.witness == {"word": list(short)}
