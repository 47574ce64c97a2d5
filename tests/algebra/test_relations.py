import pickle
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify.algebra.factor_classes import FactorClasses
from relsub_verify.algebra.green import green_classes
from relsub_verify.algebra.monoid import monoid_of
from relsub_verify.algebra.pictures import automaton_graph, egg_box, multiplication_table
from relsub_verify.algebra.questions import aperiodic, refines, related, size
from relsub_verify.algebra.relations import count, length, modulo, table, trivial, window
from relsub_verify.algebra.state_maps import list_state_maps
from relsub_verify.algebra.syntactic import syntactic
from relsub_verify.errors import InputError, LimitError
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.sample import words
from tests.hits import hit, least_hits
from tests.plain import all_words
from tests.plain_algebra import FLIP_FLOP, automata, least_words, relations

WORDS = all_words("ab", 5)


def all_maps(n):
    moves = [[(q + 1) % n, {0: 1, 1: 0}.get(q, q), q or 1] for q in range(n)]
    return minimise(("a", "b", "c"), moves, {0})


@pytest.mark.parametrize(("k", "l"), list(product(range(3), repeat=2)))
def test_window_is_its_definition(k, l):
    r = window(k, l)
    for x, y in product(WORDS, repeat=2):
        long = min(len(x), len(y)) >= k + l
        ends_agree = x[:k] == y[:k] and x[len(x) - l :] == y[len(y) - l :]
        assert (r.image(x) == r.image(y)) == (x == y or (long and ends_agree))


def test_counters_are_their_definitions():
    for x, y in product(WORDS, repeat=2):
        m, n = x.count("a"), y.count("a")
        assert bool(related(count("a", 2), x, y)) == (m == n or min(m, n) > 2)
        assert bool(related(modulo("a", 3), x, y)) == ((m - n) % 3 == 0)
        assert bool(related(length(2), x, y)) == ((len(x) - len(y)) % 2 == 0)


@given(automata(most=3))
def test_syntactic_relates_words_with_the_same_contexts(automaton):
    n, r = len(automaton.moves), syntactic(automaton)
    sides = all_words("ab", min(n - 1, 4))
    pairs = {
        (r.image(x), tuple(automaton.accepts(u + x + v) for u in sides for v in sides))
        for x in all_words("abz", 2)
    }
    assert len(pairs) == len({image for image, _ in pairs}) == len({c for _, c in pairs})


@given(relations(), st.sampled_from(WORDS), st.sampled_from(WORDS))
def test_relations_are_morphisms_and_pickle(r, x, y):
    assert r.multiply(r.image(x), r.image(y)) == r.image(x + y)
    copy = pickle.loads(pickle.dumps(r))
    assert (copy.image(x), copy.to_json()) == (r.image(x), r.to_json())


@given(relations(), st.sampled_from(["a", "b", "ab"]))
def test_monoid_lists_the_least_words_in_order(r, alphabet):
    monoid, least = monoid_of(r, alphabet), list(least_words(r.image, alphabet).values())
    assert [monoid.word(element) for element in range(monoid.size)] == least
    assert size(r, list(alphabet)) == len(least)
    for p, q in product(range(min(monoid.size, 8)), repeat=2):
        assert r.image(least[monoid.multiply(p, q)]) == r.image(least[p] + least[q])
    assert monoid.right == [[monoid.image((*word, a)) for a in alphabet] for word in least]


@given(automata("abc", most=5) | st.just(regex("a{300} | b*")), st.sampled_from(["abc", "abz"]))
def test_arrays_list_the_same_monoid(automaton, alphabet):
    relation = syntactic(automaton)
    plain = monoid_of(relation, alphabet)
    maps = [relation.letter(letter) for letter in plain.generators]
    steps, origins = list_state_maps(len(relation.automaton.moves), maps)
    assert (list(steps), list(origins)) == (plain.steps, plain.origins)


@given(automata("abc"))
def test_partial_maps_count_the_same_monoid(automaton):
    listed = monoid_of(syntactic(automaton), automaton.alphabet)
    assert FactorClasses(automaton).monoid_size() == listed.size


def test_the_monoid_of_a_long_sentence():
    sentence = [f"w{n}" for n in range(40)]
    assert size(syntactic(words(sentence))) == 40 * 41 // 2 + 2


def test_all_maps_on_seven_states():
    assert size(syntactic(all_maps(7))) == 7**7


@least_hits(refuted=5)
@given(relations(), relations(), st.sampled_from(["a", "ab"]))
def test_refines_is_its_definition(r, s, alphabet):
    pairs = least_words(lambda word: (r.image(word), s.image(word)), alphabet)
    verdict = refines(r, s, list(alphabet))
    assert bool(verdict) == (len(pairs) == len({image for image, _ in pairs}))
    if not verdict:
        hit("refuted")
        assert related(r, **verdict.witness) and not related(s, **verdict.witness)


@given(relations())
def test_aperiodic_is_its_definition(r):
    def settles(word):
        return r.image(word * 30) == r.image(word * 31)

    verdict = aperiodic(r, "ab")
    assert bool(verdict) == all(map(settles, least_words(r.image, "ab").values()))
    assert verdict or not settles(verdict.witness["word"])


def test_size_without_an_alphabet():
    own = [syntactic(regex("(ab)*")), table(FLIP_FLOP, [("x", 1)])]
    free = [trivial(), length(7), count("a", 3), count("a", 0) & modulo("b", 3)]
    assert [size(r) for r in own + free] == [6, 2, 1, 7, 5, 6]
    assert size(syntactic(regex("a*")), "ab") == 2
    for r in [window(1, 0), count("a", 1) & length(2)]:
        with pytest.raises(InputError, match="depends on the alphabet"):
            size(r)


def test_huge_relations_are_answered_or_refused_at_once():
    assert size(window(1000, 1000), "ab") == 2**2001 - 1
    assert size(count("a", 10**30)) == 10**30 + 2
    assert refines(window(900, 900), window(800, 900), "ab")
    assert not refines(window(900, 900), window(901, 0), "ab")
    assert aperiodic(window(900, 900) & count("a", 10**30))
    assert not aperiodic(length(10**30))
    with pytest.raises(LimitError, match="monoid elements"):
        size(window(40, 40) & length(2), "ab")
    with pytest.raises(LimitError, match="width of a window"):
        window(10**9, 0)


def test_a_table_is_accepted_exactly_when_it_is_a_monoid():
    for p, q, r, s in product(range(3), repeat=4):
        rows = [[0, 1, 2], [1, p, q], [2, r, s]]
        bad = [
            f"triple ({x}, {y}, {z})"
            for x, y, z in product(range(3), repeat=3)
            if rows[rows[x][y]][z] != rows[x][rows[y][z]]
        ]
        if bad:
            with pytest.raises(InputError) as refusal:
                table(rows, [])
            assert any(triple in str(refusal.value) for triple in bad)
        else:
            assert size(table(rows, [("a", 1), ("b", 2)])) == 3


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: table([], []), "no row"),
        (lambda: table([[0, 1], [1]], []), "square"),
        (lambda: table([[0, 1], [1, -1]], []), "outside 0 to 1"),
        (lambda: table([[0, 0], [0, 1]], []), "identity"),
        (lambda: table([[0]], [("a", 1)]), "image of"),
        (lambda: table(FLIP_FLOP, [("a", 1), ("a", 2)]), "two images"),
        (lambda: size(table([[0]], [("a", 0)]), "ab"), 'no image for the letter "b"'),
        (lambda: refines(table([[0]], []), trivial(), "a"), 'no image for the letter "a"'),
        (lambda: window(-1, 0), "at least 0"),
        (lambda: count("", 1), "the empty word"),
        (lambda: modulo("a", 0), "at least 1"),
        (lambda: syntactic(grammar("S -> a S b | c")), "regular"),
    ],
)
def test_bad_input_is_named(make, complaint):
    with pytest.raises(InputError, match=complaint):
        make()


@given(automata(most=3))
def test_green_classes_are_those_of_equal_ideals(automaton):
    monoid = monoid_of(syntactic(automaton), automaton.alphabet)
    rows, elements = multiplication_table(monoid).rows, range(monoid.size)
    right = [set(row) for row in rows]
    left = [set(column) for column in zip(*rows, strict=True)]
    both = [set().union(*(left[y] for y in right[x])) for x in elements]
    green = green_classes(monoid)
    for found, ideals in zip(green, [right, left, both], strict=True):
        expected = {tuple(y for y in elements if ideals[y] == ideals[x]) for x in elements}
        assert set(map(tuple, found)) == expected
    assert not any(c[0] in both[d[0]] for i, c in enumerate(green.d) for d in green.d[i + 1 :])


def test_pictures():
    automaton = regex("(ab)*")
    picture = egg_box(monoid_of(syntactic(automaton), "ab"))
    assert picture.boxes == [[[["λ"]]], [[["a"], ["ab"]], [["ba"], ["b"]]], [[["aa"]]]]
    assert picture.idempotents == ["λ", "aa", "ab", "ba"]
    assert automaton_graph(automaton).edges == [(0, 1, "a"), (1, 0, "b")]


def test_notebook_display_keeps_markup_as_text():
    small, large = syntactic(words("<b> x")), syntactic(words("<b> " * 40))
    for shown in [small, large, count("<b>", 1), monoid_of(large, large.alphabet)]:
        assert "<b>" not in shown._repr_html_()
    assert "<td>&lt;b&gt; x</td>" in small._repr_html_()


def test_a_product_keeps_the_letters_that_it_counts():
    relation = syntactic(regex("a*")) & modulo("b", 2)
    assert size(relation) == 3 and not aperiodic(relation)
