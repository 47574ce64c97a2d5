"""Bracketed treebanks, and the way back to NLTK."""

from fractions import Fraction

import nltk
import pytest

import relsub_verify as rv
from tests.running import run

BANK = """*x* A remark (unbalanced *x*
( (S (NP-SBJ-1 (DT The) (NN cat))
     (VP (VBD tried) (S (NP-SBJ (-NONE- *-1)) (VP (VB it)))) (. .)) )
((S (NP (NN Rain)) (VP (VBD fell)) (. !)))
( (X (: --)) )
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "bank.mrg").write_text(BANK)
    return tmp_path / "bank.mrg"


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({}, ["The cat tried it .", "Rain fell !", "--"]),
        ({"tags": True, "punctuation": False}, ["DT NN VBD VB", "NN VBD"]),
        ({"empty": True, "punctuation": False}, ["The cat tried *-1 it", "Rain fell"]),
        ({"punctuation": False, "max_length": 2}, ["Rain fell"]),
    ],
)
def test_filters(path, filters, expected):
    bank = rv.treebank(path, **filters)
    assert list(map(" ".join, bank.entries)) == expected and expected[-1].split() in bank
    assert [" ".join(tree.leaves()) for tree in rv.to_nltk(bank)] == expected


def test_the_trees_and_their_grammar_agree_with_nltk(tmp_path):
    texts = ["(S (NP (D a) (N b)) (VP (V c) (NP (N b))))", "(S (NP (N d) e) (VP (V c) (E )))"]
    (tmp_path / "plain.txt").write_text("\n".join(texts))
    trees = list(map(nltk.Tree.fromstring, texts))
    assert rv.to_nltk(rv.file(tmp_path / "plain.txt")) == trees
    rules = [rule for tree in trees for rule in tree.productions()]
    theirs = nltk.induce_pcfg(nltk.Nonterminal("S"), rules)
    ours = rv.to_nltk(rv.file(tmp_path / "plain.txt", format="treebank-grammar"))
    assert (ours.start(), set(ours.productions())) == (theirs.start(), set(theirs.productions()))


def test_convert_writes_sentences_or_rules(path):
    for name in "tags.txt", "rules.pcfg":
        assert not run(
            "convert", path, path.with_name(name), "--tags", "--no-punctuation"
        ).exit_code
    rules, corpus = rv.file(path.with_name("rules.pcfg")), rv.file(path.with_name("tags.txt"))
    assert set(rules.names) == {"ROOT", "S", "NP", "VP"}
    assert rv.likelihood(rules, corpus) == Fraction(4, 27) * Fraction(1, 4) * Fraction(1, 27)
    refused = run("convert", path.with_name("tags.txt"), path.with_name("more.txt"), "--tags")
    assert refused.exit_code == 2 and "need a bracketed treebank" in refused.stderr


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("(S (A a))\n(S (A a)\n(S (A a))", 2, "never closed"),
        ("(S (A a))\n(S (A a)))", 2, "outside any tree"),
        ("(S (A a))\n\nword (S (A a))", 3, "outside any tree"),
        ("(S (A a))\n(S a b)", 2, "no tag of its own"),
        ("(S (-NONE- *))", None, "No tree"),
    ],
)
def test_damage_is_named_with_its_line(path, text, line, message):
    path.write_text(text)
    with pytest.raises(rv.InputError, match=message) as caught:
        rv.file(path, format="treebank-tags")
    assert caught.value.line == line and "bank.mrg" in str(caught.value)


def test_depth_is_no_obstacle(path):
    path.write_text("(S (A a) " * 2000 + ")" * 2000)
    assert len(rv.file(path, format="treebank-tags-grammar").rules) == 2


def test_brackets_and_lambda_survive_the_way_to_nltk():
    theirs = nltk.PCFG.fromstring("S -> '(' E 'λ' 'it' [0.75] | ')' [0.25]\nE -> [1.0]")
    (best,) = rv.viterbi_parses(theirs, [["(", "λ", "it"]])
    assert rv.to_nltk(best) == nltk.Tree("S", ["(", nltk.Tree("E", []), "λ", "it"])
    assert rv.to_nltk(rv.normalised(theirs)).productions() == theirs.productions()
