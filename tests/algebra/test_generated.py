from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import relsub_verify as rv
from tests.plain import all_words
from tests.plain_algebra import automata, is_substitutable, least_words, relations

WORDS = all_words("ab", 4)
words = st.text("ab", max_size=3)
state_maps = st.lists(st.integers(0, 2), min_size=3, max_size=3)


def partition(image, words=WORDS):
    first = {}
    return [first.setdefault(image(word), word) for word in words]


@given(state_maps, state_maps)
def test_maps_compose_left_to_right(a, b):
    def composed(word):
        points = range(3)
        for letter in word:
            points = [{"a": a, "b": b}[letter][point] for point in points]
        return tuple(points)

    assert partition(rv.maps({"a": a, "b": b}).image) == partition(composed)


@given(relations(), st.lists(st.tuples(words, words), max_size=2))
def test_merged_joins_just_what_the_pairs_force(relation, pairs):
    contexts = list(least_words(relation.image, "ab").values())
    block = {relation.image(word): number for number, word in enumerate(contexts)}
    for u, v, (x, y) in product(contexts, contexts, pairs):
        old, new = (block[relation.image((*u, *middle, *v))] for middle in (x, y))
        if old != new:
            block = {element: new if n == old else n for element, n in block.items()}
    merged = rv.merged(relation, pairs).against(frozenset("ab"))
    assert partition(merged.image) == partition(lambda word: block[relation.image(word)])


@given(st.text("ab", min_size=2, max_size=3), st.integers(1, 3), st.booleans())
def test_a_factor_is_counted_in_every_context(factor, number, is_modular):
    def counts(word):
        texts = ("".join(u + word + v) for u, v in product(all_words("ab", 2), repeat=2))
        found = [sum(text.startswith(factor, n) for n in range(len(text))) for text in texts]
        return tuple(n % number if is_modular else min(n, number + 1) for n in found)

    relation = (rv.modulo if is_modular else rv.count)(factor, number)
    assert partition(relation.image) == partition(counts)


@given(automata(most=3), st.sampled_from(["aa", "ab"]))
def test_the_engines_take_the_new_relations(automaton, factor):
    relation = rv.modulo(factor, 2) & rv.merged(rv.window(1, 1), [("a", "aa"), ("b", "b")])
    assert bool(rv.substitutable(automaton, relation)) == is_substitutable(automaton, relation)


def test_equal_counts_alone_do_not_relate_words():
    assert rv.related(rv.count("aa", 5), "aaa", "aabaa")
    assert not rv.related(rv.modulo("ab", 2), "abab", "ba")  # after a, the counts are 2 and 1


def test_a_string_is_one_symbol_where_the_language_has_it():
    assert not rv.related(rv.count("to", 1), "to x", "t o x")
    sizes = [rv.size(rv.count(a, 1), ["to", "t", "o"]) for a in ("to", ["to"], "t o")]
    assert sizes == [3, 3, 10]
    assert "x to" not in rv.learn(rv.words("to x", "x x"), rv.count("to", 1))


def test_merged_takes_its_alphabet_from_the_call():
    merged = rv.merged(rv.window(1, 0), [("a", "b")])
    found = [bool(rv.related(merged, x, y)) for x, y in combinations(["ac", "b", "c"], 2)]
    assert (found, rv.size(merged, "ab"), rv.size(merged, "abc")) == ([True, False, False], 2, 3)


def test_a_table_takes_a_dict():
    assert rv.size(rv.table([[0, 1], [1, 0]], {"a": 1, "b": 0})) == 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rv.maps({"a": [1, 2]}), "a target from 0 to 1"),
        (lambda: rv.maps({"a": [1, 0], "b": [0]}), "a target from 0 to 1"),
        (lambda: rv.maps([]), "needs a letter"),
        (lambda: rv.related(rv.maps({"a": [0]}), "a", "b"), "no map for the letter"),
        (lambda: rv.count("", 1), "the empty word"),
    ],
)
def test_bad_generators_are_refused(call, message):
    with pytest.raises(rv.InputError, match=message):
        call()


def test_a_quotient_asks_for_an_alphabet_where_other_letters_would_matter():
    first = rv.merged(rv.window(1, 0), [("a", "aa")])
    parity = rv.merged(rv.length(2) & rv.count("a", 0), [("a", "aa")])
    ignoring = rv.merged(rv.count("a", 1), [("a", "aa")])
    for question in (
        lambda **given: rv.obeys(first, "x y = y x", **given),
        lambda **given: rv.aperiodic(parity, **given),
        lambda **given: rv.aperiodic(rv.merged(rv.length(2), []), **given),
        lambda **given: rv.obeys(ignoring, "x = y", empty=False, **given),
    ):
        assert not question(alphabet="ab")
        with pytest.raises(rv.InputError, match="depends on the alphabet"):
            question()
    with pytest.raises(rv.InputError, match="depends on the alphabet"):
        rv.size(first)
    assert rv.size(ignoring) == 2
