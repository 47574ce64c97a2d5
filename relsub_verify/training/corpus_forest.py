"""The parse forests of a whole corpus as one forest, and the trees that a choice of edges gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from relsub_verify import settings
from relsub_verify.languages.best_trees import Edge
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import Derivation, Grammar
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word
from relsub_verify.training.problem import name_sentence

Counts = Counter[int]  # uses of each rule
Key = TypeVar("Key", bound=Hashable)
Expansion = tuple[int, tuple[int, int], list[tuple[int, tuple[Key, ...]]]]  # symbol, span, edges


class NoParse(Exception):
    """A sentence has no parse, which makes every objective 0. The message names it."""

    def __init__(self, corpus: Sample, sentence: Word) -> None:
        super().__init__(f"{name_sentence(corpus, sentence)} has no parse.")
        self.sentence = sentence
        self.grounds: dict[str, Any] = {
            "reason": str(self),
            "witness": {"unparsed": list(sentence)},
        }


class CorpusForest(Forest):
    """The root has one edge, whose children are the distinct sentences in order."""

    @property
    def sentences(self) -> tuple[int, ...]:
        return self.edges[self.root][0][1]

    @cached_property
    def upwards(self) -> list[int]:
        """The nodes, children first."""
        return [node for component in self.components for node in component]

    @cached_property
    def size(self) -> int:
        return sum(map(len, self.edges))

    @cached_property
    def rules(self) -> set[int]:
        return {rule for edges in self.edges for rule, _ in edges if rule >= 0}

    @cached_property
    def unavoidable(self) -> set[int]:
        """Nodes that plainly occur in every choice of trees."""
        found = {self.root}
        for node in reversed(self.upwards):
            if node in found and len(self.edges[node]) == 1:
                found.update(self.edges[node][0][1])
        return found

    def uses(self, chosen: Sequence[int], repeats: Sequence[int]) -> Iterator[tuple[int, int, int]]:
        """Each node of the chosen trees with its rule and its number of uses. Needs no cycle."""
        times = Counter(dict(zip(self.sentences, repeats, strict=True)))
        for node in reversed(self.upwards):
            if node in times:
                rule, children = self.edges[node][chosen[node]]
                for child in children:
                    times[child] += times[node]
                if rule >= 0:
                    yield node, rule, times[node]

    def rule_counts(self, chosen: Sequence[int], repeats: Sequence[int]) -> Counts:
        counts: Counts = Counter()
        for _, rule, times in self.uses(chosen, repeats):
            counts[rule] += times
        return counts

    def trees(self, chosen: Sequence[int], grammar: Grammar) -> list[Derivation]:
        trees: list[list[int]] = []
        unfinished = 0
        for number in self.derivation(chosen.__getitem__):
            if not unfinished:
                trees.append([])
                unfinished = 1
            trees[-1].append(number)
            unfinished += sum(isinstance(s, int) for s in grammar.rules[number].body) - 1
        return list(map(tuple, trees))


class Parses:
    """All trees of each distinct sentence. Raises NoParse."""

    def __init__(self, grammar: Grammar, corpus: Sample) -> None:
        self.grammar = grammar
        self.words = list(corpus.distinct)
        self.repeats = list(Counter(corpus.entries).values())
        self.forests: list[Forest] = []
        with collector_paused():
            for word in self.words:
                if (forest := parse(grammar, word)) is None:
                    raise NoParse(corpus, word)
                self.forests.append(forest)
                settings.progress("Parsing", len(self.forests), len(self.words))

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
        return _unrolled(self.shared)

    def occurrences(self) -> CorpusForest:
        """No cycle and no sharing, so that only a node of an empty span can be used twice."""
        return _unrolled(self._joined(lambda sentence, node: (sentence, node)))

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

        return _collected((-1, 0), expand)


@collector_paused()
def _collected(root: Key, expand: Callable[[Key], Expansion[Key]]) -> CorpusForest:
    numbers, keys = {root: 0}, [root]

    def number(key: Key) -> int:
        if key not in numbers:
            numbers[key] = len(keys)
            keys.append(key)
        return numbers[key]

    symbols, spans, edges = [], [], []
    for key in keys:  # grows as it is read
        settings.checkpoint()
        symbol, span, options = expand(key)
        symbols.append(symbol)
        spans.append(span)
        edges.append([(rule, tuple(map(number, children))) for rule, children in options])
    return CorpusForest(symbols, spans, edges)


def _unrolled(forest: CorpusForest) -> CorpusForest:
    """A forest without cycles that keeps every tree in which no node lies below itself.

    Each round copies a component in a fixed order, on top of the latest copies. A path that repeats
    no node goes against that order at most once for each node that can be reached that way.
    """
    if not forest.cyclic:
        return forest
    copies: list[Expansion[int]] = []
    latest: dict[int, int] = {}
    for component in forest.components:
        place = {node: index for index, node in enumerate(reversed(component))}
        met_early = {
            child
            for node in component
            for _, children in forest.edges[node]
            for child in children
            if place.get(child, -1) > place[node]
        }
        for _ in range(len(met_early) + 1):
            for node in place:
                settings.checkpoint()
                edges: list[Edge] = [
                    (rule, tuple(map(latest.__getitem__, children)))
                    for rule, children in forest.edges[node]
                    if all(child != node and child in latest for child in children)
                ]
                if edges and (node not in latest or edges != copies[latest[node]][2]):
                    latest[node] = len(copies)
                    copies.append((forest.symbols[node], forest.spans[node], edges))
    return _collected(latest[forest.root], copies.__getitem__)
