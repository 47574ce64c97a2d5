"""Typed text is read as people mean it, or refused with the way to write each reading."""

import pytest

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.printing import show_grammar
from relsub_verify.languages.words import as_alphabet, as_word, as_words
from tests.odd import rules_with_weights


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"T \to xTy \mid \varepsilon", "T -> x T y | λ"),
        (r"$T \rightarrow x\,T\,y \;|\; \lambda$", "T -> x T y | λ"),
        (r"T_{1} &\to \{T_1\} \mid U \\ U &\to x \\", "T -> { T } | U; U -> x"),
        ("T → xT₂; T₂ → y₁T₂ | ''", "T -> x U; U -> 'y₁' U | λ"),
        ("T –> xT_1; T_1 -> yT_1 │ %empty", "T -> x U; U -> y U | λ"),
        ("⟨a list⟩ ::= x⟨a list⟩ | y", "T -> x T | y"),
        ("T → T+F | T*F | F; F → (T) | x", "T -> T '+' F | T '*' F | F; F -> '(' T ')' | x"),
        ("T → FU; U → +FU | ε; F → x", "T -> F U; U -> '+' F U | λ; F -> x"),
        ("T -> T T + | T / T | x", "T -> T T '+' | T '/' T | x"),
        ("T -> ( | ) | [T] | [x]", "T -> '(' | ')' | '[' T ']' | '[' x ']'"),
        (r"\mathit{T} \to \texttt{x}\mathit{T}\mathtt{0} \mid \#", "T -> x T 0 | '#'"),
        (r"\( T \to \text{if } T \text{ fi} \mid x \& y \)", "T -> 'if' T 'fi' | x '&' y"),
        (
            "% lists\n\\begin{array}{rcl} T & \\to & xT \\\\[2pt] % more\n& | & y \\label{g:1}",
            "T -> x T | y",
        ),
        (r"T &::= x\,T \mid y", "T -> x T | y"),
        ("<x> ::= x<x> | x", "T -> x T | x"),
        ("<t> ::= <if> | x; <if> ::= if <t>", "T -> U | x; U -> 'if' T"),
        ("T -> nil | cons x T", "T -> 'nil' | 'cons' x T"),
        ("T -> e | f", "T -> 'e' | 'f'"),
        ("T -> x U ;\nU -> y ;\nU -> z", "T -> x U; U -> y | z"),
        ("T -> d | e", "T -> 'd' | 'e'"),
        ("S -> Name runs; Name -> Ann | I", "S -> N 'runs'; N -> 'Ann' | 'I'"),
        ("V -> true | null | [ V ]", "V -> 'true' | 'null' | '[' V ']'"),
    ],
)
def test_read_as_meant(text, plain):
    assert rules_with_weights(grammar(text)) == rules_with_weights(grammar(plain))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("T -> (xy)+", "For a repeat"),
        ("T -> x*y", "For a repeat"),
        ("T -> xT?y", "For a repeat"),
        ("T -> x T* | y", "For a repeat"),
        ("T -> ( x y ) *", "For a repeat"),
        ("T -> x{2}", "For a repeat"),
        ("T -> a | b | … | z", "For a range"),
        ("T -> 1 .. 5", "For a range"),
        ("T -> UT | U; U -> [x-z]", "For a range"),
        ("T -> [xy]T | z", "option or a class"),
        ("<t> ::= x [<t>]", "option or a class"),
        ("T -> x^n y^n", "For a power"),
        ("T -> x²", "For a power"),
        ("T -> x(y|z)T | λ", "group of alternatives"),
        ("T -> ( x | y ) T | λ", "group of alternatives"),
        ("T -> xTy / z", "For a choice"),
        ("T -> xT,y", "For a choice"),
        ("T -> x T or y", "For a choice"),
        ("T -> xTy | z.", "For punctuation"),
        ("T -> xU,\nU -> y | z", "For punctuation"),
        ("T -> x U .\nU -> y .", "For punctuation"),
        ("T -> x T %prec y | z", "For a directive"),
        ("T -> x T y -- nested", "For a comment"),
        ("T -> x·T·y | z", "For concatenation"),
        ("T -> `x` T | y", "plain quotes"),
        ("T -> xTy | ^", "λ for the empty word"),
        ("T -> xTy | e", "λ for the empty word"),
        ("T -> xTy | ∈", "λ for the empty word"),
        ("T -> x T | null", "λ for the empty word"),
        ("T -> λ x T | x", "beside other symbols"),
        ("T -> xU | y", "U has no rule"),
        ("T -> xT₁ | y", "T₁ has no rule"),
        ("S -> NP VP; NP -> cats", "VP has no rule"),
        ("<t> -> x t | y", "write <t>"),
        ("T -> x <T> | y", "two ways"),
        ("sum -> number + sum | x; numbers -> 1", "write numbers"),
        ("T -> T || T | x", "for a terminal, or"),
        ("T -> T | U | U; U -> x", "repeated alternative"),
        ("T -> T|T | TT | x", "repeated alternative"),
        ("T -> x = U ;\nU -> y\nU -> z", "; could be a terminal"),
        ("T -> x T | /* empty */ | y", "For a comment"),
        ("T -> x T 1/3 | U 2/3; U -> y 1", "Write a weight as"),
        ("T -> x T | NULL", "λ for the empty word"),
        (r"T \to U $ \\ U \to x", r"Write \\\$"),
        (r"T \to T & T \mid x", r"Write \\&"),
        (r"\mathit{if} \to \textbf{if}\ x", "textbf"),
        ("T -> T T | xy", "two ways"),
        ("Term -> f(x) | Term Term", "two ways"),
        ("S -> the N; N -> cat # the cat", "comment or be a terminal"),
        (r"T \to \alpha T \mid x", r"command \\alpha"),
    ],
)
def test_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        grammar(text)


def test_a_start_in_doubt_must_be_given():
    text = "Item -> x | ( Pair ); Pair -> Item Item; Top -> Pair !"
    with pytest.raises(InputError, match='start="Top"'):
        grammar(text)
    assert grammar(text, start="Top").names[0] == "Top"
    assert grammar(show_grammar(grammar(text, start="Item"))).names[0] == "Item"
    assert grammar("S -> x; T -> S S").names[0] == "S"
    with pytest.raises(InputError, match="Did you mean 'Top'"):
        grammar(text, start="top")


@pytest.mark.parametrize(
    ("word", "alphabet", "cause"),
    [
        ("x^2 y", "xy", "no powers"),
        ("x³", "xy", "no powers"),
        ("xy yx", "xy", "x y y x"),
        ("ϵ", "xy", "For the empty word"),
        ("id+id", ["id", "+"], "id \\+ id"),
        (("o", "n"), ["on", "off"], "split into characters"),
    ],
)
def test_words_with_two_readings(word, alphabet, cause):
    with pytest.raises(InputError, match=cause):
        as_word(word, alphabet)


def test_the_words_of_a_call_are_split_alike():
    assert as_word("x^2", [*"x^2"]) == ("x", "^", "2")
    assert as_words(["xy", "y x"]) == [("x", "y"), ("y", "x")]
    assert as_words(["go", "go on"], ["go"]) == [("go",), ("go", "on")]
    with pytest.raises(InputError, match="two ways"):
        as_words(["go", "go on"])
    with pytest.raises(InputError, match="two ways"):
        as_alphabet("x,y")
