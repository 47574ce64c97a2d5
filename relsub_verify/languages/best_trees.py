"""The best tree under each node of a hypergraph, by Knuth's form of Dijkstra's algorithm.

A tree's value joins the values of its edges, and must be no better than that of any subtree.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any

from relsub_verify import settings

Edge = tuple[int, tuple[int, ...]]  # a label, and the children in order


def best_trees(
    edges: Sequence[Sequence[Edge]],
    components: Iterable[Sequence[int]],
    value_of: Callable[[int], Any],
    join: Callable[[Any, Any], Any],
    greatest: bool = False,
) -> tuple[list[Any], list[int]]:
    """For each node the least value, or None if it has no tree, and the edge that gives it.

    `components` lists children first and splits no cycle. A node alone takes its first best edge.
    """
    values: list[Any] = [None] * len(edges)
    chosen = [0] * len(edges)
    ranks: list[Any] = [None] * len(edges)  # of the best offer so far; less is better
    ready: list[tuple[Any, int]] = []

    def offer(node: int, index: int, label: int, children: tuple[int, ...]) -> None:
        value = value_of(label)
        for child in children:
            value = join(value, values[child])
        rank = -value if greatest else value
        if ranks[node] is None or rank < ranks[node]:
            ranks[node], chosen[node] = rank, index
            heappush(ready, (rank, node))

    for component in components:
        settings.checkpoint()
        waiting: dict[int, list[list[int]]] = {}  # for each node, the edges that lack it
        for node in component:
            for index, (label, children) in enumerate(edges[node]):
                lack = [0, node, index]
                for child in children:
                    if values[child] is None:
                        lack[0] += 1
                        waiting.setdefault(child, []).append(lack)
                if not lack[0]:
                    offer(node, index, label, children)
        while ready:
            rank, node = heappop(ready)
            if values[node] is None:
                values[node] = -rank if greatest else rank
                for lack in waiting.get(node, ()):
                    lack[0] -= 1
                    missing, parent, index = lack
                    if not missing and values[parent] is None:
                        offer(parent, index, *edges[parent][index])
    return values, chosen
