import pytest
from hypothesis import given
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.public import wrapped
from tests.plain import all_words, grammars, samples, words_of
from tests.plain_algebra import automata

finite = samples(length=2).map(lambda entries: rv.words(*entries))
regular = automata(most=3) | finite
languages = regular | grammars()
small_words = st.text("bc", max_size=2)


def short(language, bound=4):
    return words_of(language.to_grammar(), bound)


@given(languages)
def test_reverse(language):
    assert short(rv.reverse(language)) == {word[::-1] for word in short(language)}


@given(languages, small_words, small_words)
def test_image(language, a, b):
    result = rv.image(language, {"a": a, "b": b})
    for word in all_words("bc", 3):
        # The words that map to this one are a regular language, with a state for each place.
        dead = len(word) + 1
        moves = [
            [n + len(w) if word[n : n + len(w)] == tuple(w) else dead for w in (a, b)]
            for n in range(dead + 1)
        ]
        assert (word in result) == bool(wrapped(minimise("ab", moves, [len(word)])) & language)


@given(languages, regular)
def test_quotients(language, removed):
    left, right = rv.left_quotient(removed, language), rv.right_quotient(language, removed)
    either = rv.regex("(a|b)*")
    for word in all_words("ab", 2):
        assert (word in left) == bool(rv.concat(either & removed, word) & language)
        assert (word in right) == bool(rv.concat(word, either & removed) & language)


@given(st.lists(languages | small_words, min_size=1, max_size=4))
def test_concat_of_languages_and_words(parts):
    expected = {()}
    for part in parts:
        ends = {tuple(part)} if isinstance(part, str) else short(part)
        expected = {u + v for u in expected for v in ends if len(u + v) <= 4}
    assert short(rv.concat(*parts)) == expected


@given(st.dictionaries(st.sampled_from("abc"), st.integers(-4, 4)))
def test_balanced_has_one_tree_for_each_word_of_weight_zero(weights):
    language = rv.balanced(weights)
    expected = {word for word in all_words(weights, 5) if sum(map(weights.get, word)) == 0}
    assert short(language, 5) == expected
    assert {rv.parses(language, word) for word in sorted(expected)[:12]} == {1}


@given(samples())
def test_a_finite_language_is_iterated_and_measured(entries):
    corpus = rv.words(*entries)
    assert (list(corpus), len(corpus)) == (entries, len(entries))
    for language in corpus | corpus, rv.chomsky_form(corpus):
        assert list(language) == sorted(set(entries), key=lambda word: (len(word), word))
        assert len(language) == len(set(entries))


def test_words_are_read_against_the_languages_symbols():
    sentence = rv.concat("the", rv.words("cat sat", "the dog"))
    assert "the cat sat" in sentence
    assert list(rv.image(rv.words("x the"), {"x": "the", "the": ""})) == [("the",)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rv.image(rv.regex("ab"), {"a": "c"}), "no word for 'b'"),
        (lambda: rv.image(rv.regex("a"), [("a", "c"), ("a", "d")]), "two images"),
        (lambda: rv.right_quotient(rv.regex("a"), rv.grammar("S -> a S b | c")), "The order is"),
        (lambda: rv.balanced([("a", 10**6), ("b", 1 - 10**6)]), "past the limit"),
        (lambda: rv.balanced([("a", "1")]), "a whole number.*holds the string `1`"),
        (lambda: rv.concat(rv.regex("a"), 3), "a language.*or a string.*is the number 3"),
        (lambda: list(rv.regex("a*")), "infinite"),
    ],
)
def test_what_cannot_be_built_is_refused(call, message):
    with pytest.raises(rv.InputError, match=message):
        call()


def test_a_new_word_beside_whole_words_is_not_cut_into_letters():
    sentence = rv.words("the dog")
    with pytest.raises(rv.InputError, match="two ways"):
        rv.concat(sentence, "barks")
    with pytest.raises(rv.InputError, match="two ways"):
        rv.image(sentence, {"the": "DET", "dog": "N"})
    assert "the dog barks" in rv.concat(sentence, ["barks"])
    assert "the N" in rv.image(sentence, {"the": "the", "dog": "N"})
