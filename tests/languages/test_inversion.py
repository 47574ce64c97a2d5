"""Python's operators on languages give the right answer or raise."""

import pytest

import relsub_verify as rv


def test_an_inverted_membership_raises():
    language = rv.regex("x*")
    with pytest.raises(rv.InputError, match="not in"):
        print(~("x" in language))
    with pytest.raises(rv.InputError, match="not in"):
        assert ~("x" in language)


def test_other_inversions_are_left_alone():
    language, number = rv.regex("x*"), 1
    assert ("x" in language, ~number) == (True, -2)
    found = "y" in language
    inverted = ~number
    assert (found, inverted) == (False, -2)


@pytest.mark.parametrize("word", [1, None, ["x", 1], b"x"])
def test_only_a_word_stands_before_in(word):
    with pytest.raises(rv.InputError, match="string"):
        print(word in rv.regex("x*"))


def test_a_token_is_not_compared_with_its_letters():
    spelt, spaced = rv.grammar("E -> E+E | id"), rv.grammar("E -> E + E | id")
    with pytest.raises(rv.InputError, match="split into characters"):
        rv.equal(spelt, spaced)
    assert not rv.equal(rv.regex("[a-z]*"), spaced)
