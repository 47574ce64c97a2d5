"""Empty rules allow trees, counts and weights that are far larger than their forests."""

import math

import pytest
from hypothesis import given

import relsub_verify as rv
from relsub_verify.languages.parsing.chart import parse
from tests.plain import all_words, grammars
from tests.running import run


def doubling(last, other=""):
    rules = [f"A{k} -> A{k + 1} A{k + 1}{other}" for k in range(30)]
    return "; ".join([*rules, f"A30 -> {last}"])


def test_a_tree_past_the_limit_is_refused_and_its_word_still_counted():
    refused = run("parse", doubling("λ"), "")
    assert refused.exit_code == 2
    assert "nodes in a parse tree" in refused.stderr and "--trees 0" in refused.stderr
    assert run("parse", doubling("λ"), "", "--trees", 0).stdout == "λ: in the language, 1 tree\n"
    assert rv.parses(rv.grammar(doubling("λ")), "") == 1
    assert rv.smallest_tree(rv.grammar(doubling("λ")), "") == 2**31 - 1


@pytest.mark.parametrize(
    ("question", "limit"),
    [
        (lambda g: rv.unambiguous(g), "nodes"),
        (lambda g: rv.parses(g, ""), "digits"),
        (lambda g: rv.tied(rv.problem(g, rv.words(""))), "digits"),
        (lambda g: rv.likelihood(g, rv.words("")), "digits"),
    ],
)
def test_whatever_builds_on_such_trees_is_refused(question, limit):
    with pytest.raises(rv.LimitError, match=limit):
        question(rv.grammar(doubling("λ | B; B -> λ")))


def test_a_word_past_the_limit_is_refused():
    with pytest.raises(rv.LimitError, match="symbols in a word"):
        rv.characteristic(rv.grammar(doubling("a")), rv.trivial())


def test_small_trees_come_before_huge_ones():
    verdict = rv.unambiguous(rv.grammar(doubling("λ", " | λ")))
    assert [len(tree) for tree in verdict.witness["trees"]] == [1, 3]


@given(grammars())
def test_the_fewest_rules_agree_with_plain_relaxation(g):
    forests = [forest for word in all_words("ab", 3) if (forest := parse(g, word))]
    expected = []
    for forest in forests:
        sizes = [math.inf] * len(forest.edges)
        for _ in forest.edges:
            sizes = [
                min((rule >= 0) + sum(sizes[c] for c in children) for rule, children in edges)
                for edges in forest.edges
            ]
        expected.append(sizes[0])
    assert [forest.fewest_rules() for forest in forests] == expected
