"""All parse trees of one word, packed into a hypergraph."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from functools import cached_property

from relsub_verify import limits, settings
from relsub_verify.languages.best_trees import Edge, best_trees
from relsub_verify.languages.grammar import Derivation
from relsub_verify.languages.graphs import strong_components
from relsub_verify.languages.semirings import COUNTING, SUM_PRODUCT, best_edges, inside

_STEPS_BETWEEN_CHECKS = 1 << 16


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

    def derivation(self, choose: Callable[[int], int]) -> Derivation:
        """The tree that takes edge `choose(node)` at each node, asked in preorder."""
        rules, pending = [], [self.root]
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
