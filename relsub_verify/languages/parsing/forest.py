"""All parse trees of one word, packed into a hypergraph; sums and best trees over them."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from relsub_verify import limits, settings
from relsub_verify.errors import InternalError
from relsub_verify.languages.best_trees import Edge, best_trees
from relsub_verify.languages.grammars.grammar import Derivation
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.parsing.semirings import (
    COUNTING,
    SUM_PRODUCT,
    Semiring,
    T,
    Weight,
    short_product,
)

_STEPS_BETWEEN_CHECKS = 1 << 16
NODES_BETWEEN_CHECKPOINTS = 64


class Forest:
    """Every node occurs in some full parse, and always taking edge 0 gives a finite tree.

    A node is a nonterminal over a span, or (symbol -1) the first part of one or more rule bodies.
    An edge has a rule, or -1 at such a part, and at most two children; terminals are left out.
    """

    root = 0

    def __init__(
        self, symbols: list[int], spans: list[tuple[int, int]], edges: list[list[Edge]]
    ) -> None:
        self.symbols = symbols
        self.spans = spans
        self.edges = edges
        below = [[child for _, children in options for child in children] for options in edges]
        self.components = strong_components(below)  # children first
        self.on_cycle = frozenset(
            node
            for component in self.components
            if len(component) > 1 or component[0] in below[component[0]]
            for node in component
        )
        self.cyclic = bool(self.on_cycle)
        if self.cyclic:
            _, grounded = best_edges(self, lambda _: 1)
            for node in self.on_cycle:
                edges[node].insert(0, edges[node].pop(grounded[node]))

    @cached_property
    def has_empty_span(self) -> bool:
        """Only then can a tree use a node twice, and so be exponentially larger than the forest."""
        return any(start == end for start, end in self.spans[1:])

    @cached_property
    def _smallest(self) -> tuple[list[int], list[int]]:
        return best_trees(self.edges, self.components, lambda rule: int(rule >= 0), operator.add)

    def fewest_rules(self, node: int = root) -> int:
        """The size of the smallest tree under a node."""
        return self._smallest[0][node]

    def derivation(self, choose: Callable[[int], int], top: int = root) -> Derivation:
        """The tree that takes edge `choose(node)` at each node, asked in preorder."""
        rules, pending = [], [top]
        while pending:
            node = pending.pop()
            rule, children = self.edges[node][choose(node)]
            if rule >= 0:
                rules.append(rule)
                if not len(rules) % _STEPS_BETWEEN_CHECKS:
                    settings.checkpoint()
                    to_come = sum(map(self.fewest_rules, (*pending, *children)))
                    limits.TREE_NODES.enforce(len(rules) + to_come, "A parse tree")
            pending += children[::-1]
        return tuple(rules)

    def derivations(self) -> Iterator[Derivation]:
        """Each tree once. A cyclic forest gives distinct trees for ever, but not every tree."""
        choices: list[int] = []
        met: list[int] = []
        first = self._smallest[1] if self.has_empty_span else [0] * len(self.edges)

        def choose(node: int) -> int:
            met.append(node)
            if len(choices) < len(met):
                choices.append(0)
            return (first[node] + choices[len(met) - 1]) % len(self.edges[node])

        while True:
            met.clear()
            yield self.derivation(choose)
            while choices and choices[-1] + 1 == len(self.edges[met[len(choices) - 1]]):
                choices.pop()
            if not choices:
                return
            choices[-1] += 1

    def counts(self) -> list[int | float]:
        """The number of trees below each node: infinity on or above a cycle."""
        return inside(self, COUNTING, lambda _: 1, on_cycle=math.inf)

    def count(self) -> int | float:
        if self.cyclic:
            return math.inf
        semiring = COUNTING if self.has_empty_span else SUM_PRODUCT
        return inside(self, semiring, lambda _: 1)[self.root]


def inside(
    forest: Forest,
    semiring: Semiring[T],
    weight_of_rule: Callable[[int], T],
    on_cycle: T | None = None,
) -> list[T]:
    """For each node, the sum over its trees of the product of their rules' weights.

    A cyclic forest needs `on_cycle`, the value of every node that lies on a cycle.
    """
    plus, times = semiring.plus, semiring.times
    values = [semiring.zero] * len(forest.edges)
    for node in chain.from_iterable(forest.components):
        if not node % NODES_BETWEEN_CHECKPOINTS:
            settings.checkpoint()
        if node in forest.on_cycle:
            if on_cycle is None:
                raise InternalError("A sum over a cyclic forest was asked for.")
            values[node] = on_cycle
            continue
        total = semiring.zero
        for rule, children in forest.edges[node]:
            value = weight_of_rule(rule) if rule >= 0 else semiring.one
            for child in children:
                value = times(value, values[child])
            total = plus(total, value)
        values[node] = total
    return values


def best_derivation(forest: Forest, weights: Sequence[Weight]) -> tuple[Weight, Derivation]:
    """A tree with the greatest product of weights, which lie between 0 and 1.

    Outside cycles a tie goes to the earliest rule, and then to the shortest left part.
    """
    values, chosen = best_edges(forest, weights.__getitem__)
    return values[forest.root], forest.derivation(chosen.__getitem__)


def best_edges(forest: Forest, weight_of_rule: Callable[[int], Any]) -> tuple[list[Any], list[int]]:
    """For each node, the weight of its best tree and the edge at the top of that tree."""
    return best_trees(
        forest.edges,
        forest.components,
        lambda rule: weight_of_rule(rule) if rule >= 0 else 1,
        short_product if forest.has_empty_span else operator.mul,
        greatest=True,
    )
