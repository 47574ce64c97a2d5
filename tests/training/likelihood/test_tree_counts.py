import json
from math import comb

import pytest
from hypothesis import given

import relsub_verify as rv
from relsub_verify.training.likelihood.numeric.batching import is_sparse
from relsub_verify.training.likelihood.tree_counts import tree_counts
from tests.plain import all_words, grammars
from tests.running import run

WORDS = [word for word in all_words("ab", 4) if word]


@given(grammars().filter(lambda g: not is_sparse(g)))
def test_counts_agree_with_the_forests(g):
    assert tree_counts(g, WORDS) == {word: rv.parses(g, word) for word in WORDS}


def test_counts_far_beyond_floats_are_exact():
    words = [("a",) * n for n in (1, 2, 19, 40)]
    expected = [comb(2 * n - 2, n - 1) // n * 5 ** (2 * n - 2) for n in map(len, words)]
    counts = tree_counts(rv.dense_grammar(5, words), [*words, ("a", "b")])
    assert [counts[word] for word in words] == expected and counts["a", "b"] == 0


@pytest.mark.parametrize(
    "rules",
    [
        "S -> S S | A S A | a; A -> λ | B B | b; B -> λ | C; C -> λ",  # finitely many empty trees
        "S -> S S | a | b A; A -> B | a; B -> A",  # a cycle that only some words meet
        "S -> S S | a | b | λ",
    ],
)
def test_counts_with_empty_rules_and_unit_cycles(rules):
    g, words = rv.grammar(rules), [*WORDS, tuple("ab" * 9), ("a",) * 20]
    assert tree_counts(g, words) == {word: rv.parses(g, word) for word in words}


def test_a_corpus_is_parsed_as_its_words_are(tmp_path):
    rules, words = "S -> S S [0.3] | a S [1/3] | a [11/30]", ["aaaa", "ab", "λ", "a"]
    (tmp_path / "corpus.txt").write_text("\n".join(words))
    in_bulk, singly = (
        json.loads(run("parse", rules, *given, "--trees", 1, "--json").stdout)
        for given in (["--corpus", tmp_path / "corpus.txt"], words)
    )
    assert in_bulk == singly
    assert "weight 0.366667 (11/30):" in run("parse", rules, "a").stdout
    assert "weight 0.0000186286:" in run("parse", rules, "a" * 10).stdout
