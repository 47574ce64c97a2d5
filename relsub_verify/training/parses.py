"""Parsing a corpus into one forest, with or without cycles and shared nodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any

from relsub_verify import settings
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word
from relsub_verify.training.corpus_forest import CorpusForest, Expansion, collected, unrolled
from relsub_verify.training.problem import name_sentence

_LONGEST_COMPARED = 64  # longer words seldom recur, and comparing them all is quadratic


class NoParse(Exception):
    """A sentence has no parse, which makes every objective 0. The message names it."""

    def __init__(self, corpus: Sample, sentence: Word) -> None:
        super().__init__(f"{name_sentence(corpus, sentence)} has no parse.")
        self.sentence = sentence
        self.grounds: dict[str, Any] = {
            "reason": str(self),
            "witness": {"unparsed": list(sentence)},
        }


class Parses:
    """All trees of each distinct sentence. Raises NoParse."""

    def __init__(self, grammar: Grammar, corpus: Sample) -> None:
        self.grammar = grammar
        self.words = list(corpus.distinct)
        self.repeats = list(Counter(corpus.entries).values())
        self._corpus = corpus
        if (forest := _cut_by_lengths(grammar, self.words)) is not None:
            self.shared = forest
        else:
            _ = self.forests  # now, so that NoParse comes from here

    @cached_property
    @collector_paused()
    def forests(self) -> list[Forest]:
        forests: list[Forest] = []
        for word in self.words:
            if (forest := parse(self.grammar, word)) is None:
                raise NoParse(self._corpus, word)
            forests.append(forest)
            settings.progress("Parsing", len(forests), len(self.words))
        return forests

    @cached_property
    def shared(self) -> CorpusForest:
        """One node for each nonterminal and word, wherever that word occurs."""
        first_of_length: dict[tuple[int, int], tuple[int, int]] = {}
        first_of_word: dict[tuple[int, Word], tuple[int, int]] = {}

        def word_at(sentence: int, node: int) -> Word:
            return self.words[sentence][slice(*self.forests[sentence].spans[node])]

        def first_alike(sentence: int, node: int) -> tuple[int, int]:
            # Words are compared only when lengths agree: most long spans are alone of their length.
            symbol = self.forests[sentence].symbols[node]
            start, end = self.forests[sentence].spans[node]
            place = sentence, node
            if (
                symbol < 0
                or (first := first_of_length.setdefault((symbol, end - start), place)) == place
            ):
                return place
            word = word_at(*place)
            return (
                first
                if word == word_at(*first)
                else first_of_word.setdefault((symbol, word), place)
            )

        return self._joined(first_alike)

    @cached_property
    def acyclic(self) -> CorpusForest:
        return unrolled(self.shared)

    def occurrences(self) -> CorpusForest:
        """No cycle and no sharing, so that only a node of an empty span can be used twice."""
        return unrolled(self._joined(lambda sentence, node: (sentence, node)))

    def _joined(self, identify: Callable[[int, int], tuple[int, int]]) -> CorpusForest:
        def expand(place: tuple[int, int]) -> Expansion[tuple[int, int]]:
            sentence, node = place
            if sentence < 0:
                roots = tuple(identify(i, Forest.root) for i in range(len(self.forests)))
                return -1, (0, 0), [(-1, roots)]
            forest = self.forests[sentence]
            edges = [
                (rule, tuple([identify(sentence, child) for child in children]))
                for rule, children in forest.edges[node]
            ]
            return forest.symbols[node], forest.spans[node], edges

        return collected((-1, 0), expand)


def _fixed_lengths(grammar: Grammar) -> list[int] | None:
    """Each nonterminal's length by its first rule, if that is positive and all its rules agree."""
    firsts = [grammar.rules[numbers[0]].body if numbers else () for numbers in grammar.rules_of]
    lengths = [0] * len(firsts)

    def length(body: Sequence[Symbol]) -> int:
        return sum([lengths[s] if isinstance(s, int) else 1 for s in body])

    for head, *_ in strong_components([[s for s in b if isinstance(s, int)] for b in firsts]):
        lengths[head] = length(firsts[head])
    agree = all(lengths) and all(length(body) == lengths[head] for head, body in grammar.rules)
    return lengths if agree else None


@collector_paused()
def _cut_by_lengths(grammar: Grammar, words: list[Word]) -> CorpusForest | None:
    """The shared forest with no chart, if all words of each nonterminal are equally long.

    A rule can then cut its span in only one way. None also if some cut leads to no tree.
    """
    lengths = _fixed_lengths(grammar)
    if lengths is None or any(len(word) != lengths[START] for word in words):
        return None
    text = tuple(chain.from_iterable(words))
    first: dict[tuple[int, Word], int] = {}

    @cache
    def node(symbol: int, start: int) -> tuple[int, int]:
        if lengths[symbol] <= _LONGEST_COMPARED:
            start = first.setdefault((symbol, text[start : start + lengths[symbol]]), start)
        return symbol, start

    def expand(key: tuple[int, int]) -> Expansion[tuple[int, int]]:
        (head, start), edges = key, []
        if head < 0:
            return -1, (0, 0), [(-1, tuple(node(START, k) for k in range(0, len(text), start)))]
        for number in grammar.rules_of[head]:
            place, children = start, []
            for symbol in grammar.rules[number].body:
                if isinstance(symbol, int):
                    children.append(node(symbol, place))
                    place += lengths[symbol]
                elif text[place] == symbol:
                    place += 1
                else:
                    break
            else:
                edges.append((number, tuple(children)))
        return head, (start, start + lengths[head]), edges

    forest = collected((-1, lengths[START]), expand)
    return forest if all(forest.edges) and not forest.cyclic else None
