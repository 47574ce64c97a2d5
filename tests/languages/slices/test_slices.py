from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify import settings
from relsub_verify.errors import InputError, LimitError
from relsub_verify.languages.counting import count_words, words_upto
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.sample import words
from relsub_verify.languages.slices.bounded_verdicts import out_of_reach
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import shortlex
from relsub_verify.verdict import OutOfTime, Status
from tests.plain import grammars, words_of


@given(grammars(nonterminals=4, rules=8, width=4))
def test_slices_hold_the_words_of_the_grammar(g):
    expected = sorted(words_of(g, 6), key=shortlex)
    assert list(words_upto(g, 6).entries) == expected
    assert [count_words(g, n) for n in range(7)] == [
        sum(len(word) == n for word in expected) for n in range(7)
    ]


@given(grammars(), grammars(), st.integers(0, 5))
def test_operations_on_nodes_are_those_on_sets(g, h, n):
    diagram = Diagram("ab")
    first, second = diagram.slices(g).upto(5), diagram.slices(h).upto(5)
    left, right = words_of(g, 5), words_of(h, 5)
    for node, expected in [
        (diagram.union(first, second), left | right),
        (diagram.difference(first, second), left - right),
        (diagram.intersection(first, second), left & right),
        (diagram.cut(first, n), words_of(g, n)),
    ]:
        assert list(diagram.words(node)) == sorted(expected)
        assert diagram.count(node) == len(expected)
    assert (first == second) == (left == right)
    assert diagram.first_difference(first, second) == min(left - right, default=None)


def test_two_grammars_for_one_language_give_the_same_nodes():
    diagram = Diagram("ab")
    plain = diagram.slices(grammar("S -> a S b S | λ"))
    cyclic = diagram.slices(grammar("S -> S | S S | a S b | λ"))
    assert all(plain.at(n) == cyclic.at(n) for n in range(61))
    assert diagram.count(plain.at(60)) == comb(60, 30) // 31


def test_automata_and_samples_are_counted():
    assert count_words(regex("(a|b)*a(a|b){3}"), 70) == 2**69
    assert count_words(words("ab", "ba", "ab", "b"), 2) == 2


def test_long_words_and_long_chains_need_no_recursion():
    assert count_words(grammar("S -> a S b | c"), 2001) == 1
    builder = GrammarBuilder(0)
    for link in range(5000):
        builder.add(builder.nonterminal(link), [builder.nonterminal(link + 1)])
    builder.add(builder.nonterminal(5000), ["a"])
    assert words_upto(builder.build(), 2).entries == (("a",),)


def test_bad_lengths_and_endless_lists_are_refused():
    with pytest.raises(InputError, match="natural number"):
        count_words(regex("a*"), -1)
    with pytest.raises(LimitError):
        count_words(regex("a*"), 10**9)
    with pytest.raises(LimitError):
        words_upto(regex("(a|b)*"), 100)


def test_slices_can_go_on_after_the_time_ran_out():
    diagram = Diagram("ab")
    slices = diagram.slices(grammar("S -> a S S | b"))
    with settings.using(timeout=0), pytest.raises(OutOfTime):
        slices.at(21)
    assert diagram.count(slices.at(21)) == 16796


def test_a_bound_below_every_word_is_out_of_reach():
    unknown = out_of_reach([regex("a{9}"), regex("a{7}b*")], 6)
    assert unknown.status is Status.UNKNOWN
    assert "length 7" in unknown.reason
    assert out_of_reach([regex("a{9}"), regex("a{7}b*")], 7) is None
    assert out_of_reach([grammar("S -> a S")], 6) is None
