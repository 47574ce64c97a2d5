"""The chart parser's two questions: is a word derived, and by which trees?"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from relsub_verify import settings
from relsub_verify.effort import TooHard
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.languages.parsing.forest_builder import ForestBuilder
from relsub_verify.languages.parsing.items import Chart
from relsub_verify.languages.words import Word

if TYPE_CHECKING:
    from relsub_verify.languages.parsing.dense import DenseTable

# Arrays can pay only from this many rules, and hold words up to this length.
_FEWEST_DENSE_RULES, _LONGEST_DENSE_WORD = 5_000, 64
_RULES_PER_STEP = 1_000  # that arrays try at one cut in the time of one step of the chart

_dense_tables: WeakKeyDictionary[Grammar, DenseTable] = WeakKeyDictionary()
_unchained: WeakKeyDictionary[Grammar, Grammar] = WeakKeyDictionary()


def recognises(grammar: Grammar, word: Word) -> bool:
    return bool(recognised(grammar, [word]))


@collector_paused()
def recognised(grammar: Grammar, words: Collection[Word]) -> set[Word]:
    """Those of the words that the grammar derives. Once a chart proves dense, arrays take over."""
    found: set[Word] = set()
    for_arrays: list[Word] = []
    for done, word in enumerate(words):
        if len(words) > 1:
            settings.progress("Parsing", done, len(words))
        rules, budget = grammar, math.inf
        if len(word) > _LONGEST_DENSE_WORD:
            rules = _without_unit_chains(grammar)
        elif word and len(grammar.rules) >= _FEWEST_DENSE_RULES:
            if for_arrays or grammar in _dense_tables:
                for_arrays.append(word)
                continue
            budget = len(grammar.rules) * (1 + len(word) ** 2 / _RULES_PER_STEP)
        try:
            if Chart(rules, word, keep_items=False, budget=budget).accepts:
                found.add(word)
        except TooHard:
            for_arrays.append(word)
    if for_arrays:
        from relsub_verify.languages.parsing.dense import DenseTable

        if grammar not in _dense_tables:
            _dense_tables[grammar] = DenseTable(_without_unit_chains(grammar))
        found |= _dense_tables[grammar].accepted(for_arrays)
    return found


def _without_unit_chains(grammar: Grammar) -> Grammar:
    """If A → B is the only mention of B, A takes over B's rules. That keeps the language.

    A chart would walk the whole of such a chain at each position.
    """
    if grammar not in _unchained:
        mentions = Counter(symbol for _, body in grammar.rules for symbol in body)
        mentions[START] += 1
        rules, seen, heads = [], {START}, [START]
        for head in heads:  # grows as it is read
            numbers = list(grammar.rules_of[head])
            for number in numbers:  # so does this
                body = grammar.rules[number].body
                if len(body) == 1 and isinstance(body[0], int) and mentions[body[0]] == 1:
                    numbers += grammar.rules_of[body[0]]
                    continue
                rules.append(Rule(head, body))
                for symbol in body:
                    if isinstance(symbol, int) and symbol not in seen:
                        seen.add(symbol)
                        heads.append(symbol)
        _unchained[grammar] = Grammar(grammar.names, tuple(dict.fromkeys(rules)), grammar.alphabet)
    return _unchained[grammar]


@collector_paused()
def parse(grammar: Grammar, word: Word) -> Forest | None:
    """All trees of the word, or None if it has none."""
    chart = Chart(grammar, word, keep_items=True)
    return ForestBuilder(chart).build() if chart.accepts else None
