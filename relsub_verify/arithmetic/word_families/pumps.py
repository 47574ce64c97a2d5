"""Pumps: where A derives uAv, a word of A can take u before it and v after it, again and again."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.grammars.shortest import least_words
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.words import Word

_Form = tuple[Symbol, ...]


class Node(NamedTuple):
    """A nonterminal over a stretch of a word, in some tree of that word."""

    symbol: int
    start: int
    stop: int


class Pump(NamedTuple):
    node: Node
    left: Word
    right: Word

    @property
    def size(self) -> int:
        return len(self.left) + len(self.right)


def nodes_and_pumps(grammar: Grammar, word: Word, effort: Effort) -> tuple[list[Node], list[Pump]]:
    """The nodes of all trees of the word, and the pumps that it has round them, shortest first."""
    effort.spend(len(word) * (20 + len(grammar.rules) // 20))
    if (forest := parse(grammar, word)) is None:
        return [], []
    nodes = [Node(symbol, *span) for symbol, span in zip(forest.symbols, forest.spans, strict=True)]
    below: dict[int, set[Node]] = {}
    pumps = set()
    for group in forest.components:
        children = [child for n in group for _, parts in forest.edges[n] for child in parts]
        own = {nodes[n] for n in group if nodes[n].symbol >= 0}
        inner = own.union(*(below.get(child, ()) for child in set(children)))
        effort.spend((len(children) + 4) * (1 + len(inner) // 4))
        below |= dict.fromkeys(group, inner)
        pumps |= {
            Pump(node, word[start : node.start], word[node.stop : stop])
            for symbol, start, stop in own
            for node in inner
            if node.symbol == symbol and node.stop - node.start < stop - start
        }
    return sorted(below[forest.root]), sorted(pumps, key=lambda pump: (pump.size, pump))


def pumps_of_short_words(grammar: Grammar, effort: Effort) -> Iterator[tuple[Word, Pump]]:
    """Pumps of ever longer words, until the effort or the language runs out."""
    for word in _words_by_rules(grammar, effort):
        for pump in nodes_and_pumps(grammar, word, effort)[1]:
            effort.spend(len(word))
            yield word, pump


def _words_by_rules(grammar: Grammar, effort: Effort) -> Iterator[Word]:
    """Short words that differ in their rules, so that a large lexicon does not hold up the rest.

    A sentential form stands for its shortest word. One that brings in a new rule goes first.
    """
    least = least_words(grammar, range(len(grammar.names)))
    ticket = count()
    queue: list[tuple[int, int, _Form, int]] = [(0, 0, (START,), 0)]
    used: set[int] = set()
    forms: set[_Form] = set()
    words: set[Word] = set()

    def spelt(form: _Form) -> Word:
        return tuple(x for s in form for x in (least[s] if isinstance(s, int) else (s,)))

    while queue and START in least:
        _, _, form, first = heappop(queue)
        if (word := spelt(form)) not in words:
            words.add(word)
            yield word
        for place, symbol in enumerate(form[first:], first):
            for number in grammar.rules_of[symbol] if isinstance(symbol, int) else ():
                body = grammar.rules[number].body
                longer = form[:place] + body + form[place + 1 :]
                effort.spend(4 + len(word) + len(longer))
                if longer not in forms and all(isinstance(s, str) or s in least for s in body):
                    rank = len(longer) + len(spelt(longer)) if number in used else 0
                    heappush(queue, (rank, next(ticket), longer, place))
                    forms.add(longer)
                    used.add(number)
