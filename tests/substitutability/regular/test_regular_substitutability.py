import csv
from itertools import product
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex, words
from relsub_verify.algebra.questions import size
from relsub_verify.algebra.relations import count, table, trivial, window
from relsub_verify.algebra.syntactic import syntactic
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.language import automaton_of
from relsub_verify.settings import using
from relsub_verify.substitutability.regular.conflict_search import ConflictSearch
from relsub_verify.substitutability.regular.decide import conflicting_factors, decide_regular
from relsub_verify.substitutability.regular.few_words import FewWords
from relsub_verify.substitutability.typings.least_typing import least_typing
from relsub_verify.substitutability.typings.windows import least_windows, some_window
from relsub_verify.verdict import Status, Undecided
from tests.plain_algebra import automata, is_substitutable, relations

AN_BN, LUK = "S -> a S b | a b", "S -> a S S | b"


@settings(max_examples=250)
@given(automata(), relations(), st.booleans())
def test_the_decision_is_the_definition(automaton, relation, empty):
    expected = is_substitutable(automaton, relation, empty)
    assert bool(decide_regular(automaton, relation, empty)) == expected


def test_the_conventions_differ_on_a_plus():
    assert decide_regular(regex("a+"), trivial(), False)
    assert decide_regular(regex("a+"), trivial(), True).witness["y"] == []


def test_two_windows_together_are_coarser_than_their_sum():
    language = automaton_of(words("aa", "aaa"))
    assert decide_regular(language, window(2, 2), False)
    assert not decide_regular(language, window(2, 0) & window(0, 2), False)


def test_a_few_long_words():
    assert decide_regular(automaton_of(words("ab" * 5000)), trivial(), True)
    assert least_windows(words("ab" * 5000)).value == [(0, 0)]
    left, right = ("".join(Random(seed).choices("ab", k=2000)) for seed in range(2))
    near = words(f"{left}ccac{right}", f"{left}ccbc{right}", "cac")
    assert least_windows(near).value == [(0, 2), (2, 0)]
    assert size(least_typing(near).value) == 2
    assert not decide_regular(automaton_of(near), count("c", 1), False)


@given(st.lists(st.text("ab", max_size=6), min_size=1, max_size=4), relations(), st.booleans())
def test_comparing_words_in_pairs_changes_no_answer(entries, relation, empty):
    def answers(search):
        windows = product((0, 1, 2, inf), repeat=2)
        failing = [search.window_failure(k, l) is not None for k, l in windows]
        factors = conflicting_factors(search, relation, empty)
        return failing, factors and holds(search.counterexample(*factors))

    def holds(found):
        x, y, (left, right), (before, after) = found
        fitting = left + x + right, left + y + right, before + x + after, before + y + after
        return [word in sample.distinct for word in fitting] == [True, True, True, False]

    sample = words(*entries)
    automaton = automaton_of(sample)
    texts = ["".join(chr(automaton.letter_numbers[a]) for a in word) for word in sample.distinct]
    assert answers(FewWords(automaton, texts)) == answers(ConflictSearch(automaton))


def test_a_long_cycle():
    assert decide_regular(regex("(a{300})*"), trivial(), False)
    assert not decide_regular(regex("(a{300})* | (a{300})*a{299}"), trivial(), False)


def test_a_table_must_map_every_letter():
    with pytest.raises(InputError, match='no image for the letter "b"'):
        decide_regular(regex("ab"), table([[0]], [("a", 0)]), False)


def test_monoids_too_large_to_list_are_no_obstacle():
    moves = [[(q + 1) % 30, {0: 1, 1: 0}.get(q, q), q or 1] for q in range(30)]
    every_map = minimise(("a", "b", "c"), moves, {0})
    assert not decide_regular(every_map, window(50, 50), False)
    assert not decide_regular(every_map, count("a", 2), False)
    assert not some_window(every_map)
    assert decide_regular(every_map, syntactic(every_map), False)
    assert decide_regular(regex("(a|b)*abb"), window(500, 500) & count("a", 10**9), False)


@settings(max_examples=100)
@given(automata(most=3))
def test_least_windows_give_the_whole_grid(automaton):
    steps = least_windows(automaton).value
    assert bool(some_window(automaton)) == bool(steps)
    assert steps == sorted(steps)
    for k, l in product(range(3), repeat=2):
        expected = is_substitutable(automaton, window(k, l))
        assert any(k >= i and l >= j for i, j in steps) == expected
    for k, l in [*steps, (0, 12), (12, 0), (12, 12)]:
        below = [(i, j) for i, j in steps if i <= k and j <= l]
        assert bool(decide_regular(automaton, window(k, l), False)) == bool(below)
        assert (k, l) not in steps or below == [(k, l)]


def test_wide_windows_are_found():
    assert least_windows(regex("a{30} | a{31}")).value == [(k, 31 - k) for k in range(32)]
    assert some_window(regex("a{30} | a{31}")).witness == {"window": [16, 16]}


def test_mlregtest(shared):
    from relsub_verify.formats.files import file

    folder = shared / "data" / "mlregtest"
    rows = list(csv.DictReader((folder / "answers.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 43
    for name, monoid, *verdicts in (row.values() for row in rows):
        language = file(str(folder / name))
        ours = [decide_regular(language, window(k, k), False) for k in range(3)]
        assert size(syntactic(language)) == int(monoid)
        assert [*map(bool, ours), bool(some_window(language))] == [v == "true" for v in verdicts]


@pytest.mark.parametrize("text", [LUK, "S -> a a a S S | b b b", "S -> aaaaSb | ccccSb | dd"])
def test_a_window_does_not_pass_on_words_too_short_for_it(text):
    with using(engine="slices"):
        assert some_window(grammar(text)).status is Status.UNKNOWN
        with pytest.raises(Undecided):
            least_windows(grammar(text))


def test_a_window_that_no_words_put_to_the_test_is_unknown():
    with using(engine="slices"):
        assert "to the test" in some_window(regex("a | aa | a{40}a*")).reason


def test_a_named_engine_proves_nothing():
    with using(engine="slices"):
        assert some_window(regex("a+")).status is Status.BOUNDED
        assert least_typing(regex("b* | b*ab*")).bound == 12


@settings(max_examples=25)
@given(automata(most=3))
def test_least_typing_works_and_nothing_smaller_does(automaton):
    typing = least_typing(automaton).value
    assert is_substitutable(automaton, typing) and size(typing) == len(typing.rows)
    for order in range(1, min(size(typing), 4)):
        for entries in product(range(order), repeat=(order - 1) ** 2):
            inner = iter(entries)
            rows = [
                [x + y if 0 in (x, y) else next(inner) for y in range(order)] for x in range(order)
            ]
            try:
                table(rows, [])
            except InputError:
                continue
            for images in product(range(order), repeat=2):
                smaller = table(rows, list(zip("ab", images, strict=True)))
                assert not decide_regular(automaton, smaller, False)


def test_a_word_may_map_to_the_identity():
    typing = least_typing(words("a", "aa")).value
    assert size(typing) == 2 and typing.image("aa") == typing.identity


def test_least_typing_of_languages_that_are_not_regular():
    found = least_typing(grammar("S -> a S a | b S b | c"))
    assert (size(found.value), found.bound) == (1, None)
    assert size(least_typing(grammar(AN_BN)).value) > 1
    with pytest.raises(Undecided, match="no least typing"):
        least_typing(grammar(LUK))
