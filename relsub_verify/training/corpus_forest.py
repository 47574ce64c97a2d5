"""The parse forests of a whole corpus as one forest, and the trees that a choice of edges gives."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import TypeVar

from relsub_verify import settings
from relsub_verify.languages.best_trees import Edge
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import Derivation
from relsub_verify.languages.parsing.forest import Forest

Counts = Counter[int]  # uses of each rule
Key = TypeVar("Key", bound=Hashable)
Expansion = tuple[int, tuple[int, int], list[tuple[int, tuple[Key, ...]]]]  # symbol, span, edges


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

    def trees(self, chosen: Sequence[int]) -> list[Derivation]:
        return [self.derivation(chosen.__getitem__, top) for top in self.sentences]


@collector_paused()
def collected(root: Key, expand: Callable[[Key], Expansion[Key]]) -> CorpusForest:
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


def unrolled(forest: CorpusForest) -> CorpusForest:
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
    return collected(latest[forest.root], copies.__getitem__)
