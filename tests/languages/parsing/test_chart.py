import math
import tracemalloc
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import islice

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import settings as run_settings
from relsub_verify.languages.grammars.grammar import GrammarBuilder, Rule
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.parsing import chart, forest_builder, items
from relsub_verify.languages.parsing.chart import parse, recognises
from relsub_verify.languages.parsing.dense import DenseTable
from relsub_verify.languages.parsing.forest import best_derivation, inside
from relsub_verify.languages.parsing.semirings import SUM_PRODUCT
from relsub_verify.languages.parsing.trees import bracketed, tree_figure
from relsub_verify.languages.questions.parse_counts import parses
from relsub_verify.verdict import OutOfTime, Undecided
from tests.hits import hit, least_hits
from tests.plain import all_words, grammars, words_of


def yield_of(g, derivation):
    form = [0]
    for number in derivation:
        place = next(i for i, symbol in enumerate(form) if isinstance(symbol, int))
        assert form[place] == g.rules[number].head
        form[place : place + 1] = g.rules[number].body
    return tuple(form)


def small_trees(g, word, most):
    """Every leftmost derivation of the word with at most `most` steps."""

    @cache
    def derive(form, rest, steps):
        if not form:
            return [] if rest else [()]
        if isinstance(form[0], str):
            return derive(form[1:], rest[1:], steps) if rest[:1] == form[:1] else []
        if sum(isinstance(symbol, int) for symbol in form) > steps:
            return []
        return [
            (number, *tail)
            for number in g.rules_of[form[0]]
            for tail in derive(g.rules[number].body + form[1:], rest, steps - 1)
        ]

    return set(derive((0,), word, most))


@settings(max_examples=200)
@given(grammars(rules=8, width=4))
def test_membership_follows_the_definition(g):
    assert {word for word in all_words("ab", 5) if recognises(g, word)} == words_of(g, 5)


@least_hits(listed=100)
@settings(max_examples=150)
@given(grammars(width=4))
def test_the_forest_holds_exactly_the_trees(g):
    for word in sorted(words_of(g, 4)):
        forest = parse(g, word)
        trees = list(islice(forest.derivations(), 30))
        assert len(set(trees)) == len(trees) == min(forest.count(), 30)
        assert all(yield_of(g, tree) == word for tree in trees)
        assert forest.counts()[forest.root] == forest.count()
        if len(trees) < 30:
            hit("listed")
            assert {tree for tree in trees if len(tree) <= 7} == small_trees(g, word, 7)


@least_hits(summed=50)
@given(grammars(), st.randoms())
def test_best_trees_and_sums(g, random):
    weights = [Fraction(random.randint(0, 4), 4) for _ in g.rules]

    def weigh(tree):
        return math.prod(weights[number] for number in tree)

    for word in sorted(words_of(g, 3)):
        forest = parse(g, word)
        value, tree = best_derivation(forest, weights)
        assert yield_of(g, tree) == word and weigh(tree) == value
        assert all(weigh(other) <= value for other in small_trees(g, word, 6))
        if forest.count() < 200:
            hit("summed")
            total = inside(forest, SUM_PRODUCT, weights.__getitem__)[forest.root]
            assert total == sum(map(weigh, forest.derivations()))


@given(st.lists(st.lists(st.integers(0, 6), max_size=3), min_size=7, max_size=7))
def test_components_come_children_first(successors):
    components = strong_components(successors)
    graph = networkx.DiGraph(dict(enumerate(successors)))
    assert sorted(map(sorted, components)) == sorted(
        map(sorted, networkx.strongly_connected_components(graph))
    )
    place = {node: index for index, component in enumerate(components) for node in component}
    assert all(place[target] <= place[source] for source, target in graph.edges)


@given(grammars(width=4))
def test_packing_far_positions_changes_nothing(g):
    def stretched(symbols):  # positions are packed from 256 on
        return tuple(s for s in symbols for _ in range(150 if isinstance(s, str) else 1))

    far = replace(g, rules=tuple(Rule(head, stretched(body)) for head, body in g.rules))
    for word in sorted(words_of(g, 4))[:8]:
        assert parse(far, stretched(word)).count() == parse(g, word).count()


def test_counts():
    assert parses(grammar("S -> S S | a"), "a" * 30).value == math.comb(58, 29) // 30
    assert parses(grammar("A -> B | x; B -> A"), "x").value == math.inf
    assert parses(grammar("S -> a | A b; A -> A | λ"), "a").value == 1
    assert parses(grammar("S -> a"), "z").value == 0


@pytest.mark.parametrize(
    "text", ["S -> a S | a", "S -> S A | a; A -> a", "S -> A a a; A -> a A | λ"]
)
def test_long_words(text):
    assert parses(grammar(text), "a" * 10_000).value == 1


@pytest.mark.parametrize("closed", [False, True])
def test_a_long_chain_of_rules(closed):
    builder = GrammarBuilder(0)
    for head in range(10_000):
        builder.add(head, [builder.nonterminal(head + 1)])
    builder.add(10_000, "a")
    if closed:
        builder.add(10_000, [0])
    chain = builder.build()
    forest = parse(chain, ("a",))
    assert forest.count() == (math.inf if closed else 1)
    assert bracketed(chain, next(forest.derivations())).count("(") == 10_001


@pytest.mark.parametrize("length", [60, 10_000])
def test_a_long_chain_entered_at_every_position(length):
    builder = GrammarBuilder("S")
    builder.add(0, [builder.nonterminal(1), 0])
    builder.add(0, "c")
    for head in range(1, 10_000):
        builder.add(head, [builder.nonterminal(head + 1)])
        builder.add(head, "b")
    builder.add(10_000, "a")
    chain, word = builder.build(), tuple("ab" * (length // 2))
    assert recognises(chain, (*word, "c")) and not recognises(chain, word)


@given(grammars(rules=8, width=2))
def test_merging_unit_chains_keeps_the_language(g):
    assert words_of(chart._without_unit_chains(g), 5) == words_of(g, 5)


@pytest.mark.parametrize(
    ("module", "limit"), [(items, "_MOST_ENTRIES"), (forest_builder, "_MOST_EDGES")]
)
def test_a_parse_too_large_for_memory_is_undecided(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 20)
    with pytest.raises(Undecided, match="over 20"):
        parse(grammar("S -> S S | a"), ("a",) * 200)


def test_a_long_body_takes_linear_space():
    builder = GrammarBuilder("S")
    builder.add(0, "a" * 20_000)
    long_body = builder.build()
    tracemalloc.start()
    assert recognises(long_body, ("a",) * 20_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30_000_000


def test_trees_are_shown():
    g = grammar("S -> ( S ) S | λ")
    tree = next(parse(g, ("(", ")")).derivations())
    assert bracketed(g, tree) == "(S '(' (S λ) ')' (S λ))"
    assert tree_figure(g, tree, "").nodes[:4] == [("S", 4), ("(", 0), ("S", 1), ("λ", 0)]


def test_the_deadline_stops_a_parse():
    with run_settings.using(timeout=0), pytest.raises(OutOfTime):
        recognises(grammar("S -> S S | a"), ("a",) * 50)


@settings(max_examples=100)
@given(grammars(rules=8, width=4))
def test_arrays_agree_with_the_definition(g):
    assert DenseTable(g).accepted(all_words("abc", 4)[1:]) == words_of(g, 4) - {()}


def test_arrays_take_over_from_a_dense_chart():
    names = ["S", *(f"S{n}" for n in range(17))]
    pairs = " | ".join(f"{left} {right}" for left in names for right in names)
    g = grammar("; ".join(f"{name} -> {pairs} | a {name} b | λ" for name in names))
    dyck = words_of(grammar("S -> S S | a S b | λ"), 6)
    nested = [("a",) * n + ("b",) * n for n in (31, 32, 33)]
    asked = [*nested, *((*word[:-1], "a") for word in nested), *all_words("ab", 6)]
    assert chart.recognised(g, asked) == dyck.union(nested)
    assert g in chart._dense_tables
