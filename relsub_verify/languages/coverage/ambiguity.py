"""A word with two trees, sought rule by rule. It need not be the shortest.

What a useful symbol derives in two ways has two trees in any context. So the symbols are searched
alone, and the length of their contexts costs nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from relsub_verify.effort import unless_too_hard
from relsub_verify.languages.coverage.kinds import Kinds
from relsub_verify.languages.coverage.sentences import (
    LONGEST_SHORTENED,
    NODES_PAST_THE_BOUND,
    RuleSentences,
)
from relsub_verify.languages.coverage.variants import allowance, variants
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule, Symbol
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.items import members
from relsub_verify.languages.slices.ambiguity import ambiguous_by_length
from relsub_verify.languages.slices.by_length import Diagram, Slices
from relsub_verify.languages.words import Word, shortlex
from relsub_verify.verdict import OutOfTime

_MOST_NODES = 40_000


def ambiguous_past(sentences: RuleSentences, bound: int) -> Word | None:
    """For a grammar in which no word within the bound has two trees."""
    if sentences.fit_twice(bound):
        return None
    found = chain(_in_each_nonterminal(sentences, bound), _through_each_rule(sentences, bound))
    word = next(found, None)
    return _among_variants(sentences) if word is None else word


def shortest_ambiguous(slices: Slices) -> Word | None:
    """For a grammar that is known to be ambiguous. None if the search grows too large first."""
    with suppress(OutOfTime):
        for length, word in enumerate(ambiguous_by_length(slices)):
            if word is not None:
                return word
            if len(slices.diagram.edges) > NODES_PAST_THE_BOUND or length == LONGEST_SHORTENED:
                break
    return None


def _in_each_nonterminal(sentences: RuleSentences, bound: int) -> Iterator[Word]:
    """Searches all their short words at once, each after a letter that marks its nonterminal."""
    grammar = sentences.grammar
    unlike_any_letter = "#" * max(map(len, grammar.alphabet), default=0)
    marks = {f"{unlike_any_letter}{head}": head for head, _ in grammar.rules}
    rules = [Rule(START, (mark, head + 1)) for mark, head in marks.items()]
    for head, body in grammar.rules:
        rules.append(Rule(head + 1, tuple(s if isinstance(s, str) else s + 1 for s in body)))
    marked = Grammar(("", *grammar.names), tuple(rules), tuple(sorted([*grammar.alphabet, *marks])))
    slices = Diagram(marked.alphabet).slices(marked)
    for word in islice(ambiguous_by_length(slices), bound + 2):
        if word is not None:
            yield sentences.in_context(marks[word[0]], word[1:])
        if len(slices.diagram.edges) > _MOST_NODES:
            return


def _through_each_rule(sentences: RuleSentences, bound: int) -> Iterator[Word]:
    for sentence in dict.fromkeys(map(sentences.through, sentences.longer_than(bound))):
        if (forest := parse(sentences.grammar, sentence)) is not None and forest.count() > 1:
            yield sentence


@collector_paused()
def _among_variants(sentences: RuleSentences) -> Word | None:
    effort = allowance(sentences)
    kinds = Kinds(sentences.grammar, effort)
    with unless_too_hard():
        for _ in variants(sentences, kinds, effort):
            if kinds.ambiguous:
                break
    found = (
        _in_context(sentences, kinds.binary, symbol, word)
        for word, symbols in kinds.ambiguous
        for symbol in members(0, symbols)
    )
    return min(found, key=shortlex, default=None)


def _in_context(sentences: RuleSentences, binary: BinaryGrammar, symbol: int, word: Word) -> Word:
    """The symbol may be the tail of a body, which the symbols before it make whole."""
    before: list[Symbol] = []
    while symbol > binary.empty:
        _, symbol, sibling, _ = binary.places[symbol]
        before.insert(0, binary.letters.get(sibling, sibling))
    return sentences.in_context(symbol, sentences.word(before) + word)
