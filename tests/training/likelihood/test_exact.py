from fractions import Fraction
from math import prod

import pytest
from hypothesis import given

import relsub_verify as rv
from relsub_verify.errors import InputError, LimitError
from relsub_verify.languages.grammars.grammar import START
from relsub_verify.training.weights import weights_of
from relsub_verify.verdict import Undecided
from tests.plain_training import rule_bags, weighted_problems


def iterated(grammar, word):
    """The probability of the trees up to a height, which rises to that of the word."""
    spans = [(i, j) for j in range(len(word) + 1) for i in range(j + 1)]
    known = {(word[i], i, j): 1.0 for i, j in spans if j == i + 1}

    def of_body(body, i, j):
        if not body:
            return float(i == j)
        cuts = (k for k in range(i, j + 1) if known.get((body[0], i, k)))
        return sum(known[body[0], i, k] * of_body(body[1:], k, j) for k in cuts)

    for _ in range(300):
        before = dict(known)
        for i, j in spans:
            for head, numbers in enumerate(grammar.rules_of):
                known[head, i, j] = sum(
                    float(grammar.weights[n]) * of_body(grammar.rules[n].body, i, j)
                    for n in numbers
                )
        if known == before:
            break
    return known[START, 0, len(word)]


@given(weighted_problems())
def test_the_objectives_follow_their_definitions(problem):
    grammar, corpus = problem.grammar, problem.corpus
    best = prod(
        max((prod(grammar.weights[n] for n in bag) for bag in rule_bags(grammar, word)), default=0)
        for word in corpus.entries
    )
    assert rv.likelihood(grammar, corpus) == best
    try:
        whole = rv.likelihood(grammar, corpus, "marginal")
    except Undecided:
        assert any(not rule.body for rule in grammar.rules)
        return
    # At a critical point the iteration creeps, hence the wide tolerance from below.
    assert 0.9 * whole <= prod(iterated(grammar, w) for w in corpus.entries) <= whole * (1 + 1e-9)
    assert rv.likelihood(grammar, corpus, "conditional") == (whole and best / whole)


@pytest.mark.parametrize(
    ("text", "sentence", "expected"),
    [
        ("S -> S S [0.25] | a [0.75]", "aaa", Fraction(27, 512)),
        ("S -> S [0.5] | a [0.5]", "a", 1),
        ("S -> A [0.5] | a [0.5]; A -> S [1/3] | b [2/3]", "a", Fraction(3, 5)),
        ("S -> S [1] | a [0]", "a", 0),
        ("S -> S S [1/2] | λ [1/2]", "", 1),
        ("S -> S S [3/4] | λ [1/4]", "", Fraction(1, 3)),  # 1 is a solution too, but not the least
        ("S -> S S [500001/1000000] | λ [499999/1000000]", "", Fraction(499999, 500001)),
        ("S -> S S [1/4] | a [5/16] | λ [7/16]", "a", Fraction(5, 12)),
        ("S -> a | b | c", "a", Fraction(1, 3)),
    ],
)
def test_marginals_through_cycles(text, sentence, expected):
    assert rv.likelihood(rv.grammar(text), rv.words(sentence), "marginal") == expected


def test_an_irrational_value_is_undecided():
    with pytest.raises(Undecided, match="irrational"):
        rv.likelihood(rv.grammar("S -> S S | a | λ"), rv.words("a"), "marginal")


def test_a_zero_is_explained():
    grammar = rv.grammar("S -> a [1] | b [0]")
    zero_weight, no_parse = (rv.likelihood(grammar, rv.words("a", w), explain=True) for w in "bc")
    assert zero_weight.reason == 'Sentence 2 of the corpus, "b", has no parse of positive weight.'
    assert no_parse.reason == 'Sentence 2 of the corpus, "c", has no parse.'


def test_rounded_weights_start_training_but_give_no_exact_value():
    rounded = rv.grammar("S -> a [0.333] | b [0.333] | c [0.333]")
    assert weights_of(rounded) == (Fraction(1, 3),) * 3
    with pytest.raises(InputError, match=r"sum to 999/1000, not 1\. They look rounded"):
        rv.likelihood(rounded, rv.words("a"))
    assert rv.likelihood(rv.normalised(rounded), rv.words("a")) == Fraction(1, 3)


def test_wrong_weights_are_refused():
    with pytest.raises(InputError, match="weights of S sum to 7/10, not 1"):
        weights_of(rv.grammar("S -> a [0.5] | b [0.2]"))
    with pytest.raises(InputError, match="all 0"):
        rv.normalised(rv.grammar("S -> a [0]"))


@pytest.mark.parametrize("objective", ["viterbi", "marginal"])
def test_a_value_too_long_to_write_is_refused(objective):
    doubling = "".join(f"A{i} -> A{i + 1} A{i + 1};" for i in range(60)) + "A60 -> λ | b"
    with pytest.raises(LimitError, match="digits"):
        rv.likelihood(rv.grammar(doubling), rv.words(""), objective)
