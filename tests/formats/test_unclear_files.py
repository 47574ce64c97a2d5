"""A file is read as its author meant it, or refused with the way to write each reading."""

import nltk
import pytest

from relsub_verify.errors import InputError
from relsub_verify.formats.files import file, read
from relsub_verify.languages.language import automaton_of
from relsub_verify.languages.notation.regex import regex

DRAWN = 'digraph {{ 0 [style=bold]; 1 [label="1/2", shape=doublecircle]; 0 -> 1 [label="{}"] }}'


@pytest.mark.parametrize(
    ("extension", "text", "expression"),
    [
        (".ebnf", "[7] a ::= b 'x' [ WFC: No y ]\n[7a] b ::= [#x61-#x63#x7A]", "[abcz] x"),
        (".ebnf", "n ::= [-+]? [xX] [0-2_] ['\"]", """['-' '+']? [xX] [012_] ["'" '"']"""),
        (".ebnf", "n ::= [xyz]", "[xyz]"),
        (".ebnf", "n ::= [sign] 'x' ['y']\nsign ::= '-'", "'-'? x y?"),
        (".ebnf", "n = odd digit | '0' ;\nodd digit = '1' | '3' ;", "[013]"),
        (".ebnf", r'n = "\\", "x" ;', r"'\' x"),
        (".iso", "n = 'x' | 'y', n ;", "y*x"),
        (".txt", "n: 'x' | 'y' n", "y*x"),
        (".bnf", "⟨n⟩ ::= y⟨n⟩ | x", "y*x"),
        (".csv", '"xy","TRUE"\n"",TRUE\nyx,FALSE', "xy | λ"),
        (".csv", "xy;TRUE\nyx;FALSE", "xy"),
        (".y", "%%\nt: 'x' { n = 1'000; } | 'y' { c = 'c'; };", "x|y"),
        (".cfg", "S -> ε 'x'\nε -> 'y'", "yx"),
        (".att", "0\t1\t\t1.5\n1\t2\tx\t0.5\n2", "x"),
        (".att", "1 0 x\n0 1 y\n0", "x(yx)*"),
        (".dot", DRAWN.format("x:x/0.5"), "x"),
        (".conllu", "# global.columns = ID UPOS FORM\n1\tNOUN\tcats", "'cats'"),
    ],
)
def test_read_as_meant(extension, text, expression):
    assert automaton_of(read(text, extension=extension)).to_json() == regex(expression).to_json()


@pytest.mark.parametrize(
    ("extension", "text", "cause"),
    [
        (".txt", "Homework\nDue on Monday\nT -> x T | y", "no arrow"),
        (".txt", "T ⇒ x T\nT ⇒ y", "no arrow"),
        (".txt", "1. T -> xT\n2. T -> y", "one nonterminal"),
        (".txt", "T = xT | y", "two ways"),
        (".txt", "T\u00a0=>\u00a0x\nT\u00a0=>\u00a0y", "no arrow"),
        (".txt", "T : x T ;\nT : y ;", "x has no rule"),
        (".txt", "(x|y)*", "may be no corpus"),
        (".machine", "states: p q\np x q", "may be no corpus"),
        (".txt", "1 2\n1 3", "`pautomac` and `corpus`"),
        (".txt", "+ x y\n- y", "label or a symbol"),
        (".txt", "xy,yes\nyx,no", "have a label"),
        (".txt", "word\tlabel\nxy\tTRUE\nyx\tFALSE", "no header"),
        (".txt", "xy\t12\nyx\t3", "column of numbers"),
        (".csv", '"xy"\n"yx"', "quotes around it"),
        (".txt", "```\nxy,TRUE\nyx,FALSE\nx,TRUE\n```", "have a label"),
        (".txt", "{xy, xxyy, λ}", "several words or one"),
        (".txt", "T = xTy + z", "operator or a terminal"),
        (".regex", "x_1 x_2*", "subscript"),
        (".bnf", '<t> ::= "x" <t> | E', "λ for the empty word"),
        (".bnf", "<t> ::= <t> || <t> | x", "Write '||'"),
        (".ebnf", "t ::= t || 'x' | 'y'", "Write '||'"),
        (".y", "%token NUM\n%%\nsum: NUM | NUMS sum;", "NUMS has no rule and is not a token"),
        (".cfg", "S -> 'x' Verb", "no rule, and can be read in two ways"),
        (".cfg", "Grammar with 2 productions (start state = S)\nS -> 'x'", "promises 2 rules"),
        (".bnf", "<t> ::= x t | y", "write <t>"),
        (".bnf", "<t> ::= <u>* y\n<u> ::= x", "For a repeat"),
        (".bnf", "<t> ::= x { <t> }", "For a repeat"),
        (".gram", "T -> x | ( T )", "operator or a terminal"),
        (".gram", "T -> [ T ] T | ''", "operator or a terminal"),
        (".gram", "T -> T + T | x", "operator or a terminal"),
        (".gram", "t -> u ;\nu -> x", "operator or a terminal"),
        (".ebnf", "t = 'x', ? a digit ? ;", "special sequence"),
        (".ebnf", "t = ? a digit ? ;", "special sequence"),
        (".ebnf", "t = 'x', digjit ; digit = '1' ;", "write digit"),
        (".ebnf", r"t ::= '\n'", "backslash"),
        (".ebnf", "t ::= [xyz] { 'x' }", "two ways"),
        (".ebnf", r"t ::= [\d]", "two ways"),
        (".ebnf", "bit = '0' ; bits = bit, { bit } ;", 'start="bits"'),
        (".att", "3 4 y\n0 3 x\n4", 'start="0"'),
        (".att", "0 1 β\n1 2 λ\n2", "two ways"),
        (".att", "0 1 0\n1", "`openfst`"),
        (".att", "0\t1\t\n1", "no label"),
        (".dot", DRAWN.format("0"), "two ways"),
        (".conllu", "1\t_\t_\tNOUN" + "\t_" * 6, "conllu-tags"),
    ],
)
def test_refused(extension, text, cause):
    with pytest.raises(InputError) as caught:
        read(text, extension=extension)
    assert cause in caught.value.message


def test_a_verdict_says_that_an_inner_eof_was_dropped():
    lines = "grammar T; text: line+ {}; line: WORD ({});"
    assert "EOF" in read(lines.format("", "NL | EOF"), "antlr").notes[0]
    assert not read(lines.format("EOF", "NL"), "antlr").notes


def test_what_is_named_is_not_in_doubt():
    assert read("bit = '0' ; bits = bit, bit ;", "ebnf", start="bits").names[0] == "bits"
    assert read("<u> ::= x\n<t> ::= <u>", "bnf", start="t").names[0] == "<t>"
    assert read("3 4 y\n0 3 x\n4", "att", start="0").to_json() == regex("xy").to_json()
    assert read("0 1 0\n1", "att").to_json() == regex("0").to_json()
    assert read("T -> x", "corpus").entries == (("T", "->", "x"),)
    with pytest.raises(InputError, match="takes no start"):
        read("x y", start="S")


@pytest.mark.parametrize("has_title", [True, False])
def test_what_nltk_prints_reads_back(has_title):
    tree = nltk.Tree.fromstring(r"""(TOP (NP (# #) (CD 1\/2) ('' '')) (POS 's) (`` "x") (. .))""")
    words = tree.leaves()
    tree.chomsky_normal_form()
    printed = str(nltk.induce_pcfg(nltk.Nonterminal("TOP"), tree.productions()))
    found = read(printed if has_title else printed.partition("\n")[2])
    assert (found.alphabet, len(found.rules)) == (tuple(sorted(words)), len(tree.productions()))
    assert "empty" not in " ".join(found.notes)


def test_utf_8_that_is_dense_with_signs_is_utf_8(tmp_path):
    (path := tmp_path / "signs.txt").write_text("¬p ∧ q", encoding="utf-8")
    assert file(path).entries == (("¬p", "∧", "q"),)
