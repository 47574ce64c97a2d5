"""Where a word that is outside a grammar's language goes wrong, and what could come there.

If every rule is useful, the chart reaches a position exactly when some word of the language begins
with the symbols before it.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.graph_search import reachable
from relsub_verify.languages.parsing.items import Chart
from relsub_verify.languages.words import Word, separator
from relsub_verify.phrases import listed

_SYMBOLS_BEFORE, _SYMBOLS_AFTER, _MOST_EXPECTED = 12, 4, 60
_useful = lru_cache(maxsize=2)(trimmed)


class Failure(NamedTuple):
    position: int  # the length of the longest prefix that some word of the language has
    expected: tuple[str, ...]  # the symbols that follow that prefix in such words
    may_end: bool  # whether that prefix is itself in the language


def failure(grammar: Grammar, word: Word, budget: float = math.inf) -> Failure:
    """Raises TooHard if a chart takes more steps than the budget."""
    grammar = _useful(grammar)
    chart = Chart(grammar, word, keep_items=True, budget=budget)
    position = max((end for _, end in chart.furthest_ends()), default=0)
    if position < len(word):  # that chart followed only the moves that fit the next symbol
        chart = Chart(grammar, word[:position], keep_items=True, budget=budget)
    following = [
        s for prefix, end in chart.furthest_ends() if end == position for s in prefix.longer
    ]

    def first_symbols(symbol: Symbol) -> list[Symbol]:
        found = []
        for number in grammar.rules_of[symbol] if isinstance(symbol, int) else ():
            for first in grammar.rules[number].body:
                found.append(first)
                if first not in chart.prefixes.nullable:
                    break
        return found

    symbols = reachable(following if position else [START], first_symbols)
    return Failure(position, tuple(sorted(s for s in symbols if isinstance(s, str))), chart.accepts)


def show_failure(found: Failure, word: Word, alphabet: Word) -> tuple[str, ...]:
    """The place, marked in the word, and what could come there."""
    position, expected, may_end = found
    if not expected and not may_end:
        return ()  # the language is empty
    before = [*word[max(0, position - _SYMBOLS_BEFORE) : position]]
    after = [*word[position : position + _SYMBOLS_AFTER]]
    marked = separator([*alphabet, *word]).join(
        ["…"] * (len(before) < position)
        + [*before, "▸", *after]
        + ["…"] * (position + len(after) < len(word))
    )
    place = f"at symbol {position + 1:,}, {word[position]!r}" if after else "at its end"
    choices = [listed(map(repr, expected), _MOST_EXPECTED)] * bool(expected) + ["the end"] * may_end
    return f"It fails {place}: {marked}", f"Could come there: {', or '.join(choices)}."
