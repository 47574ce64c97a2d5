from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from relsub_verify.errors import InputError, LimitError
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.printing import show_grammar, show_rule
from tests.odd import PIECES, odd_grammars, rules_with_weights
from tests.plain import words_of


def spelled(text):
    read = grammar(text)
    return [
        (read.names[head], *(s if isinstance(s, str) else f"<{read.names[s]}>" for s in body))
        for head, body in read.rules
    ]


@pytest.mark.parametrize(
    "text",
    [
        "S -> a S b | λ",
        "S->aSb|ε",
        "S → aSb | ϵ",
        "S ::= a S b | ''",
        "S --> a S b; S --> ",
        "S -> a S b |",
        "S -> a S \\\n b | 𝜀",
        "S -> a S b\n  | λ",
        "S -> a S b |\n  λ",
        "S -> a S b |\n  | λ",
        "S ->\n  a S b\n  | λ;",
        "# comment\r\n\r\nS -> a S b\r// comment\rS -> λ",
        "S -> a S b  # wraps | twice\nS -> λ // base case",
        "\ufeffS\u00a0->\ta\u00a0S\u200b b | λ",
        "S -> ‘a’ S “b” | “”",
        "S -> 'a'S 'b' | \"\"",
    ],
)
def test_spellings_of_one_grammar(text):
    assert spelled(text) == [("S", "a", "<S>", "b"), ("S",)]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("S -> [ S ] | [ 0 ]", [("S", "[", "<S>", "]"), ("S", "[", "0", "]")]),
        ("S -> [S]|()", [("S", "[", "<S>", "]"), ("S", "(", ")")]),
        ("S -> a S a | #", [("S", "a", "<S>", "a"), ("S", "#")]),
        ("S -> S # S | a", [("S", "<S>", "#", "<S>"), ("S", "a")]),
        ("S -> # N runs #; N -> x", [("S", "#", "<N>", "runs", "#"), ("N", "x")]),
        ("S -> x # NP; NP -> y", [("S", "x", "#", "<NP>"), ("NP", "y")]),
        ("S -> the dog  # the dog", [("S", "the", "dog")]),
        ("/* top */\nS -> a b /* base case */", [("S", "a", "b")]),
        ("S -> #aS|b", [("S", "#", "a", "<S>"), ("S", "b")]),
        ("E -> xE'; E' -> +E", [("E", "x", "<E'>"), ("E'", "+", "<E>")]),
        ("S -> a S a' | a'", [("S", "a", "<S>", "a'"), ("S", "a'")]),
        ("E -> E == E | id", [("E", "<E>", "==", "<E>"), ("E", "id")]),
        ("S -> IF S ELSE | x", [("S", "IF", "<S>", "ELSE"), ("S", "x")]),
        ("S -> 'S' '|' ';' '->' 'λ' '\\'", [("S", "S", "|", ";", "->", "λ", "\\")]),
        ("S -> S runs | Sam", [("S", "<S>", "runs"), ("S", "Sam")]),
        ("NP -> dog | cat", [("NP", "dog"), ("NP", "cat")]),
        ("<a b> ::= x<a b>|y", [("<a b>", "x", "<<a b>>"), ("<a b>", "y")]),
        ("S -> e\u0301", [("S", "é")]),
    ],
)
def test_signs_with_two_meanings(text, rules):
    assert spelled(text) == rules


def test_weights_are_exact_and_repeats_add_up():
    read = grammar("S -> aS [1/3] | b[0.1] | [ .5 ] | c [1e-2] | b [1 / 10]")
    assert read.weights == (Fraction(1, 3), Fraction(1, 5), Fraction(1, 2), Fraction(1, 100))
    assert show_rule(read, 0) == "S → a S [1/3]"
    assert "sum of its weights" in read.notes[0]


def test_start_directive():
    assert words_of(grammar("A -> a\n%start B\nB -> A A"), 3) == {("a", "a")}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("S -> aSb | S S", "3 symbols a S b, or as the one terminal 'aSb'"),
        ("S -> Sab | abc | S S", "two ways"),
        ("S -> a b | ba", "two ways"),
        ("S -> ( S ) | ()", "two ways"),
        ("Expr -> (Expr) | Expr + x", "two ways"),
        ("S1 -> aS1b | c", "3 symbols a S1 b"),
        ("S -> aSb | epsilon", "λ for the empty word"),
        ("S -> aA, A -> b", "second arrow"),
        ("S -> a ; b", "no arrow"),
        ("a S -> S a", "one nonterminal"),
        ("S -> 'a b", "never closed"),
        ("S -> S'+'S | a", "spaces"),
        ("S -> 'a'+", "Repeats need"),
        ("S -> a [0.5] | b", "no weight"),
        ("S -> [0.5] a", "ends its alternative"),
        ("S -> a [0,5]", "ends its alternative"),
        ("S -> a [-1]", "negative"),
        ("S -> a [1/0]", "zero"),
        ("S -> x # foo | y", "comment or be a terminal"),
        ("S -> W # end; W -> a", "comment or be a terminal"),
        ("S -> a S 0.5 | b 0.5", "Write a weight as"),
        ("S -> 'it\\'s'", "no escapes"),
        ("NP[NUM=?n] -> N", "feature grammar"),
        ("λ -> a", "name of a nonterminal"),
        ("# nothing", "no rule"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        grammar(text)


def test_an_error_has_its_line():
    with pytest.raises(InputError) as caught:
        grammar("S -> a\n\nS b")
    assert caught.value.line == 3


def test_a_huge_exponent_is_refused():
    with pytest.raises(LimitError, match="exponent"):
        grammar("S -> a [1e-99999999999]")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("S -> x S y", "empty: the recursion through S has no base case"),
        ("S -> a A; A -> ∅", "there is no rule for A"),
        ("expr -> expr + id | id", "since they have no rule: id"),
        ("S -> a S |", "gives S the empty word"),
    ],
)
def test_doubtful_readings_are_noted(text, note):
    assert note in " ".join(grammar(text).notes)


def test_plain_grammars_have_no_notes():
    assert grammar("S -> a S S | b").notes == grammar("S → aSb | ε").notes == ()


@settings(max_examples=200)
@given(odd_grammars())
@example(replace(grammar("S -> A; A -> a"), names=("A", "A")))
def test_printing_then_reading_keeps_rules_and_weights(original):
    assert rules_with_weights(grammar(show_grammar(original))) == rules_with_weights(original)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10))
def test_any_text_is_a_grammar_or_an_input_error(pieces):
    try:
        read = grammar("S -> " + "".join(pieces))
    except InputError as error:
        assert error.message
    else:
        assert rules_with_weights(grammar(show_grammar(read))) == rules_with_weights(read)
