from dataclasses import replace

import networkx
import pytest
from hypothesis import given, settings

import relsub_verify as rv
from relsub_verify.errors import LimitError
from relsub_verify.inclusion.regular import states
from relsub_verify.languages.grammars.dependencies import (
    dependency_graph,
    longest_length,
    trimmed,
    useless,
)
from relsub_verify.languages.grammars.grammar import GrammarBuilder, Rule
from relsub_verify.languages.grammars.shortest import least_words, nullable, shortest_lengths
from relsub_verify.languages.language import automaton_of
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.questions.basic import (
    finite,
    member,
    rule_count,
    self_embedding,
)
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.words import shortlex
from relsub_verify.verdict import Undecided
from tests.hits import hit, least_hits
from tests.plain import all_words, grammars, words_of


def starting_at(original, head):
    def swap(symbol):
        return {0: head, head: 0}.get(symbol, symbol)

    rules = tuple(Rule(swap(h), tuple(map(swap, body))) for h, body in original.rules)
    return replace(original, rules=rules)


@given(grammars())
def test_shortest_words(original):
    heads = range(len(original.names))
    lengths, least = shortest_lengths(original), least_words(original, heads)
    for head in heads:
        words = words_of(starting_at(original, head), lengths[head] or 4)
        assert least.get(head) == min(words, key=shortlex, default=None)
        assert lengths[head] == min(map(len, words), default=None)
        assert (head in nullable(original)) == (() in words)


@given(grammars())
def test_trimming_keeps_the_words_and_leaves_nothing_useless(original):
    trim = trimmed(original)
    assert words_of(trim, 5) == words_of(original, 5)
    assert useless(trim) == ([] if trim.rules else [0])
    graph = dependency_graph(trim)
    assert networkx.descendants(graph, trim.names[0]) | {trim.names[0]} == set(graph)


@given(grammars(alphabet="a", width=2))
def test_longest_length(original):
    # Three nonterminals with bodies of two derive no more than eight letters without a loop.
    longest = max(map(len, words_of(original, 24)), default=0)
    assert longest_length(original) == (longest if longest <= 8 else None)
    assert bool(finite(original)) == (longest <= 8)


@settings(max_examples=150)
@given(grammars())
def test_self_embedding_by_the_definition(original):
    trim = trimmed(original)
    solid = {h for h in range(len(trim.names)) if longest_length(starting_at(trim, h)) != 0}

    def shows(part):
        return any(isinstance(symbol, str) or symbol in solid for symbol in part)

    steps = {
        (head, symbol, shows(body[:place]), shows(body[place + 1 :]))
        for head, body in trim.rules
        for place, symbol in enumerate(body)
    }
    for _ in range(4):
        steps |= {(a, d, l or m, r or s) for a, b, l, r in steps for c, d, m, s in steps if b == c}
    embeds = any(a == b and left and right for a, b, left, right in steps)
    assert bool(self_embedding(original)) == embeds
    assert embeds or automaton_of(original) is not None


@least_hits(regular=50)
@settings(max_examples=250)
@given(grammars(nonterminals=4))
def test_an_automaton_has_the_words_of_its_grammar(original):
    if (automaton := automaton_of(original)) is not None:
        hit("regular")
        assert automaton.alphabet == original.alphabet
        assert set(filter(automaton.accepts, all_words("ab", 6))) == words_of(original, 6)


@settings(max_examples=100)
@given(grammars(alphabet="a", width=4))
def test_every_grammar_over_one_letter_is_regular(original):
    assert set(filter(automaton_of(original).accepts, all_words("a", 30))) == words_of(original, 30)


@pytest.mark.parametrize(
    ("rules", "expression"),
    [
        ("S -> S S | a", "a+"),
        ("S -> S S S | a a a a a", "a{5}(a{10})*"),
        ("E -> E + E | - E | E ! | x", "-* x !* ('+' -* x !*)*"),
        ("S -> A b A; A -> a A a | λ", "(aa)* b (aa)*"),
        ("S -> A a | b; A -> S c", "b(ca)*"),
        ("S -> E S E | a S | b; E -> E E | λ", "a*b"),
    ],
)
def test_regular_grammars_are_seen(rules, expression):
    assert automaton_of(grammar(rules)).to_json() == regex(expression).to_json()


def test_states_is_undecided_without_an_automaton():
    assert states(regex("(ab)*")) == 3
    with pytest.raises(Undecided):
        states(grammar("S -> a S b | λ"))


def test_member_names_unknown_symbols():
    assert member("ab", regex("(ab)*"))
    assert "lacks 'c'" in member("ac", grammar("S -> a b")).reason


@pytest.mark.parametrize("body", ["a N{}", "N{} a"])
def test_a_chain_of_ten_thousand_rules(body):
    lines = [f"N{n} -> {body.format(n + 1)}" for n in range(10_000)]
    chain = grammar("\n".join([*lines, "N10000 -> λ"]))
    assert rule_count(chain) == 10_001
    assert longest_length(chain) == len(shortest_word(chain)) == 10_000
    assert states(chain) == 10_002


def test_doubling_rules_are_too_large_to_write_out():
    builder = GrammarBuilder(0)
    for head in range(60):
        builder.add(head, [builder.nonterminal(head + 1)] * 2)
    builder.add(60, "a")
    assert automaton_of(builder.build()) is None
    assert longest_length(builder.build()) == 2**60
    with pytest.raises(LimitError):
        shortest_word(builder.build())


def test_the_dependency_graph_is_on_the_names_of_nonterminals():
    graph = rv.dependency_graph(rv.grammar("S -> a S T | U; T -> b; U -> c; V -> S"))
    assert isinstance(graph, networkx.DiGraph)
    assert set(graph.edges) == {("S", "S"), ("S", "T"), ("S", "U"), ("V", "S")}
