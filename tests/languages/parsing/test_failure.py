import json

from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.operations import intersection
from relsub_verify.languages.parsing.failure import failure
from relsub_verify.languages.questions.basic import member
from relsub_verify.languages.questions.lexicographic import shortest_word
from tests.plain import grammars, words_of
from tests.running import run

CALLS = "call -> 'name' '(' args ')'; args -> call | call ',' args | λ"


@settings(max_examples=150)
@given(grammars(alphabet="ab"), st.text("ab", max_size=5))
def test_agrees_with_the_prefixes_of_the_language(rules, text):
    def begins_a_word(prefix):
        return shortest_word(intersection(rules, regex(f"{prefix} [ab]*"))) is not None

    viable = max((n for n in range(len(text) + 1) if begins_a_word(text[:n])), default=0)
    expected = tuple(letter for letter in "ab" if begins_a_word(text[:viable] + letter))
    may_end = tuple(text[:viable]) in words_of(rules, viable)
    assert failure(rules, tuple(text)) == (viable, expected, may_end)


def test_far_into_a_long_word():
    rules = grammar("S -> a S | b T; T -> c | λ")
    assert failure(rules, tuple("a" * 900 + "bb" + "a" * 400)) == (901, ("c",), True)
    assert failure(rules, tuple("a" * 900)) == (900, ("a", "b"), False)


def test_the_place_is_shown():
    lines = ["It fails at symbol 3, ',': name ( ▸ , )", "Could come there: ')', 'name'."]
    assert list(member("name ( , )", grammar(CALLS)).details) == lines
    assert run("parse", CALLS, "name ( , )").stdout.split("\n  ")[1] == lines[0]
    assert "at its end: name ▸" in run("parse", CALLS, "name").stdout
    [word] = json.loads(run("parse", CALLS, "name ( ) )", "--json").stdout)["words"]
    assert word["failure"] == {"position": 3, "expected": [], "may_end": True}
