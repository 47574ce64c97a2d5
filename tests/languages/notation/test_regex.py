import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import limits, regex
from relsub_verify.errors import InputError, LimitError
from tests.odd import PIECES
from tests.plain import all_words

repeats = st.sampled_from(["*", "+", "?", "{2}", "{0}", "{0,2}", "{2,3}", "{2,}", "{,1}"])
regexes = st.recursive(
    st.sampled_from(["a", "b", "[ab]", "[a-c]", "()"]),
    lambda part: (
        st.builds("{}{}".format, part, part)
        | st.builds("({}|{})".format, part, part)
        | st.builds("({}){}".format, part, repeats)
    ),
    max_leaves=6,
)


@settings(max_examples=150)
@given(regexes)
def test_agrees_with_pythons_matcher(text):
    automaton, pattern = regex(f"{text} | ∅"), re.compile(text)
    for word in all_words("abc", 4):
        assert automaton.accepts(word) == bool(pattern.fullmatch("".join(word)))


@settings(max_examples=25)
@given(regexes)
def test_large_and_small_subset_constructions_agree(text):
    assert regex(f"{text} | ∅ a{{1100}}").to_json() == regex(f"{text} | ∅ a").to_json()


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("x y* | z", ["z", "xyy"], ["xz"]),
        ("'if' ‘(’⁺ λ", ["if ( ("], ["if"]),
        ("a | ", ["", "a"], ["aa"]),
        (r"\* ['ab' . \]-]", ["* ab", "*.", "*]", "*-"], ["*a"]),
        ("∅*", [""], ["∅"]),
        ("(a{ 1, 2 })?", ["", "aa"], ["aaa"]),
    ],
)
def test_notation(text, inside, outside):
    language = regex(text)
    assert all(word in language for word in inside)
    assert not any(word in language for word in outside)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("x+y+", "xx*yy*"),
        ("x+y | z", "xx*y | z"),
        ("(x+)y", "xx*y"),
        ("x⋆", "x*"),
        ("x$y", "x'$'y"),
    ],
)
def test_signs_that_are_beyond_doubt(text, same):
    assert regex(text).to_json() == regex(same).to_json()


@pytest.mark.parametrize(
    "text",
    ["(a", "a)", "*a", "a{3,1}", "a{x}", "a{", "[a", "[^a]", "[z-a]", "a.b", "a^2", r"\d", "'a"],
)
def test_refusals(text):
    with pytest.raises(InputError):
        regex(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("((a{1000}){1000}){1000}", "repeats written out"),
        ("((λ{1000}){1000}){1000}", "repeats written out"),
        ("a{" + "9" * 5000 + "}", "repeats written out"),
        ("(" * 10_000 + "a" + ")" * 10_000, "nested brackets"),
    ],
    ids=["repeats", "empty repeats", "digits", "brackets"],
)
def test_limits(text, limit):
    with pytest.raises(LimitError, match=limit):
        regex(text)


def test_the_limit_on_states_stops_the_subset_construction(monkeypatch):
    monkeypatch.setattr(limits, "AUTOMATON_STATES", limits.AUTOMATON_STATES._replace(most=5000))
    with pytest.raises(LimitError, match="automaton states"):
        regex("(a|b)*a(a|b){60}")


def test_sizes_below_the_limits():
    assert len(regex("(a|b)*a(a|b){12}").moves) == 2**13
    assert len(regex("a{10000}").moves) == 10_002
    assert len(regex("(" * 100 + "a" + ")*" * 100 + "?" * 3000).moves) == 1


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "{2}", "[a-c]"]), max_size=8))
def test_any_text_is_a_regex_or_an_input_error(pieces):
    try:
        automaton = regex("".join(pieces))
    except InputError as error:
        assert error.message
    else:
        assert all(automaton.alphabet)


@pytest.mark.parametrize(
    "text",
    [
        *["(x+y)*", "x*+y*", "x + y", "x+(y+z)", "x*+y | z", "x+?", "x{2,3}?", "xy$", "(x$|y)"],
        *["[x,y]", "[x|y]", "[x–z]", "[x..z]", "(x,y)*", "x-z", "x U y", "x ∨ y", "x ⊕ y", "x⁷"],
        *["x₁", "x | eps", "Λ | x", "Ø", "~(xy)", "x* & y*", "x* - y", "/xy*/"],
    ],
)
def test_signs_of_other_notations_are_refused(text):
    with pytest.raises(InputError):
        regex(text)
