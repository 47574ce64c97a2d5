"""Awkward symbols, names and weights for the tests of notations and formats."""

from dataclasses import replace
from unicodedata import normalize

from hypothesis import strategies as st

from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.grammars.grammar import Rule
from tests.plain import grammars

PIECES = [
    *"SAab01 \n\t|;#'\"[](){}<>*+?,.:=-/\\%$λε∅→’“é",
    *["  ", " -> ", "::=", "-->", "[0.5]", "[1/3]", "<S>", "'a'", '"b"', "eps", "//", "/*", "*/"],
    *["\nS -> ", "\nA -> ", "word", "\u0301", "\u200b", "\x85", "²", "٣", "@0@", "%start "],
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
symbols = texts.map(lambda text: normalize("NFC", text))
alphabets = st.lists(symbols, min_size=1, max_size=3, unique=True).map(sorted)


@st.composite
def odd_grammars(draw):
    plain = draw(grammars(alphabet="abc"))
    letters = dict(zip("abc", draw(alphabets) * 3, strict=False))
    rules = {Rule(h, tuple(letters.get(s, s) for s in body)): None for h, body in plain.rules}
    weights = st.tuples(*[st.fractions(0, 3, max_denominator=1000)] * len(rules))
    return replace(
        plain,
        names=draw(st.tuples(*[texts] * len(plain.names))),
        rules=tuple(rules),
        alphabet=tuple(sorted(set(letters.values()))),
        weights=draw(st.none() | weights),
    )


@st.composite
def tables(draw, alphabets=st.just(["a", "b"]), size=6):  # noqa: B008
    """The alphabet, moves and accepting states of a complete automaton."""
    alphabet = draw(alphabets)
    states = st.integers(0, (count := draw(st.integers(1, size))) - 1)
    moves = draw(st.lists(st.tuples(*[states] * len(alphabet)), min_size=count, max_size=count))
    return alphabet, moves, draw(st.sets(states))


def automata(**choices):
    return tables(**choices).map(lambda table: minimise(*table))


def rules_with_weights(grammar):
    """The rules below the start, with nonterminals numbered in the order in which they are met."""
    order, found = [0], []
    for head in order:
        for number in grammar.rules_of[head]:
            body = grammar.rules[number].body
            order += dict.fromkeys(s for s in body if isinstance(s, int) and s not in order)
            renamed = [s if isinstance(s, str) else order.index(s) for s in body]
            found.append((order.index(head), renamed, grammar.weights and grammar.weights[number]))
    return found
