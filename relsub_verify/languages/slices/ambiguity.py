"""The shortest word with two trees, found on slices.

A grammar is ambiguous exactly when, for some useful symbol, two choices of rule and cut give the
same word. That covers empty rules and cycles, since a way round a cycle overlaps the way out of it.
The choices are disjoint exactly when their sizes add up to the size of the symbol's slice.
"""

from collections.abc import Iterator
from itertools import count

from relsub_verify.errors import InternalError
from relsub_verify.languages.grammars.grammar import START
from relsub_verify.languages.slices.by_length import Slices
from relsub_verify.languages.slices.diagram import NOTHING
from relsub_verify.languages.words import Word


def ambiguous_by_length(slices: Slices) -> Iterator[Word | None]:
    """None for each length from 0 at which every word has one tree; then a word that has more."""
    grammar = slices.grammar
    sizes: dict[int, list[int]] = {symbol: [] for symbol in slices.table}
    for length in count():
        slices.at(length)
        grown = [(s, length - at.width) for s, at in grammar.places.items() if at.width <= length]
        for symbol, inner in grown:
            sizes[symbol].append(slices.diagram.count(slices.table[symbol][inner]))
        for symbol, inner in grown:
            if grammar.ways(symbol, inner, sizes) > sizes[symbol][inner]:
                yield _in_shortest_context(slices, symbol, _overlap(slices, symbol, inner))
                return
        yield None


def _overlap(slices: Slices, symbol: int, length: int) -> Word:
    """A word that the symbol derives by two choices of rule and cut."""
    diagram, shortest = slices.diagram, slices.grammar.shortest
    seen = NOTHING
    for left, right in slices.grammar.alternatives[symbol]:
        complete = diagram.completer(slices.table[right])
        for cut in range(shortest[left], length - shortest[right] + 1):
            choice = complete(slices.table[left][cut], length)
            if common := diagram.intersection(seen, choice):
                return next(diagram.words(common))
            seen = diagram.union(seen, choice)
    raise InternalError("A symbol has more derivations than words, but none of them overlap.")


def _in_shortest_context(slices: Slices, symbol: int, word: Word) -> Word:
    grammar = slices.grammar
    while symbol != START:
        _, symbol, sibling, is_left = grammar.places[symbol]
        beside = next(slices.diagram.words(slices.table[sibling][grammar.shortest[sibling]]))
        word = word + beside if is_left else beside + word
    return word
