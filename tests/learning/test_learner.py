from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import learn
from relsub_verify.algebra.relations import count, length, modulo, trivial, window
from relsub_verify.comparison.decide import equal
from relsub_verify.errors import InputError, LimitError
from relsub_verify.languages.grammars.dependencies import useless
from relsub_verify.languages.grammars.grammar import Rule
from relsub_verify.languages.sample import Sample, words
from relsub_verify.learning.explanation import explain
from relsub_verify.learning.factors import Factors
from relsub_verify.learning.learner import untidied
from relsub_verify.learning.primes import Primes
from relsub_verify.learning.sampling import new_words
from relsub_verify.verdict import Status
from tests.hits import hit, least_hits
from tests.plain import samples, words_of
from tests.plain_learning import literal_grammar, relations


@settings(max_examples=300)
@given(samples("ab", 5, 5) | samples("abc", 6, 4), relations)
def test_the_learner_has_the_language_of_the_literal_rules(entries, r):
    sample = Sample(tuple(entries))
    learned = learn(sample, r)
    assert equal(learned, literal_grammar(entries, r)).status in (Status.BOUNDED, Status.PROVED)
    assert len(set(learned.rules)) == len(learned.rules)
    assert not useless(learned)


@given(samples("ab", 4, 4), relations)
def test_the_same_by_plain_enumeration_before_tidying(entries, r):
    reduced = untidied(Sample(tuple(entries)), r)
    assert words_of(reduced, 6) == words_of(literal_grammar(entries, r), 6)


def test_rules_written_in_batches_are_the_same():
    random = Random(1)
    sample = words(*("".join(random.choices("abc", k=random.randint(3, 9))) for _ in range(60)))
    primes = Primes(Factors(sample, window(1, 0)))

    def cuts(at_a_time):
        found = primes.rules(primes.is_prime.nonzero()[0], at_a_time)
        return sorted((whole, *row) for c in found for whole, row in zip(*c, strict=True))

    assert cuts(20) == cuts(10**6) and len(cuts(20)) > 100


@pytest.mark.parametrize(
    ("entries", "r", "text"),
    [
        (["c", "acb"], trivial(), "S -> a S b | c"),
        (["ab", "aabb"], window(1, 1), "S -> a S b | a b"),
        (["c", "aca", "bcb", "abcba"], trivial(), "S -> a S a | b S b | c"),
        (["a", "aa", "aaa"], trivial(), "S -> S S | a"),
        (["a", "aa"], length(2), "S -> a a | a"),
        (["", "ab"], count("a", 0), "S -> a b | λ"),
        (["abcde"], modulo("a", 2), "S -> a b c d e"),
    ],
)
def test_the_grammar_is_easy_to_read(entries, r, text):
    assert repr(learn(words(*entries), r)).replace("→", "->") == text


@least_hits(factor=20)
@given(samples("ab", 4, 4), relations, st.data())
def test_the_language_of_one_factor(entries, r, data):
    literal = literal_grammar(entries, r)
    if len(literal.names) > 1:
        hit("factor")
        head = data.draw(st.integers(1, len(literal.names) - 1))
        rules = (Rule(0, (head,)), *(rule for rule in literal.rules if rule.head))
        learned = learn(Sample(tuple(entries)), r, factor=literal.names[head])
        assert words_of(learned, 6) == words_of(replace(literal, rules=rules), 6)
    with pytest.raises(InputError, match="factor"):
        learn(Sample(tuple(entries)), r, factor="c")


def test_samples_without_a_letter():
    assert not learn(words(), trivial()).rules
    assert words_of(learn(words(""), trivial()), 3) == {()}


def test_no_nonterminal_is_named_like_a_terminal():
    learned = learn(words("S", "ASB"), trivial())
    assert set(learned.names).isdisjoint(learned.alphabet)


def test_long_words_work_up_to_the_limit():
    assert "a" * 500 + "c" + "b" * 500 in learn(words("c", "a" * 250 + "c" + "b" * 250), trivial())
    with pytest.raises(LimitError, match="factors"):
        learn(words("ab" * 50_000), trivial())


@least_hits(step=100)
@settings(max_examples=150)
@given(samples("ab", 5, 5) | samples("abc", 5, 3), relations, st.randoms(use_true_random=True))
def test_each_step_of_an_explanation_is_licensed(entries, r, random):
    if not any(entries):
        return
    sample = Sample(tuple(entries))
    factors = Factors(sample, r)
    for word in new_words(learn(sample, r), 3, sample.distinct, 6, random):
        current, steps = explain(factors, word)
        assert current in entries
        for before, old, new, after, (left, right) in steps:
            hit("step")
            assert current == before + old + after
            assert old and new and r.image(old) == r.image(new)
            assert left + old + right in entries and left + new + right in entries
            current = before + new + after
        assert current == word


def test_an_explanation_is_as_short_as_can_be():
    factors = Factors(words("c", "acb", "aaacbbb"), trivial())
    assert len(explain(factors, tuple("a" * 9 + "c" + "b" * 9)).steps) == 2


def test_a_word_that_is_not_generated_has_no_explanation():
    assert explain(Factors(words("c", "acb"), trivial()), tuple("acbb")) is None


def test_new_words_are_new_and_stop_when_there_are_no_more():
    sample = words("c", "acb")
    found = new_words(learn(sample, trivial()), 15, sample.distinct, 3, Random(0))
    assert len(set(found)) == 15
    assert all(w == ("a",) * (len(w) // 2) + ("c",) + ("b",) * (len(w) // 2) for w in found)
    sample = words("ab", "ad", "cb")
    assert new_words(learn(sample, trivial()), 5, sample.distinct, 2, Random(0)) == [("c", "d")]


def test_a_hypothesis_for_all_words_stays_small():
    random = Random(0)
    noise = ["".join(random.choices("abc", k=random.randint(5, 15))) for _ in range(500)]
    assert len(learn(words("a", "b", "c", "ab", *noise), trivial()).rules) == 4
