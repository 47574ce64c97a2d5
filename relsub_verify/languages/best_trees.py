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
    ready: list[tuple[Any, int, int, Any]] = []

    def offer(node: int, index: int) -> None:
        label, children = edges[node][index]
        value = value_of(label)
        for child in children:
            value = join(value, values[child])
        heappush(ready, (-value if greatest else value, node, index, value))

    for component in components:
        settings.checkpoint()
        waiting: dict[int, list[list[int]]] = {}  # for each node, the edges that lack it
        for node in component:
            for index, (_, children) in enumerate(edges[node]):
                lack = [0, node, index]
                for child in children:
                    if values[child] is None:
                        lack[0] += 1
                        waiting.setdefault(child, []).append(lack)
                if not lack[0]:
                    offer(node, index)
        unsettled = len(component)
        while ready and unsettled:
            _, node, index, value = heappop(ready)
            if values[node] is None:
                values[node], chosen[node], unsettled = value, index, unsettled - 1
                for lack in waiting.get(node, ()):
                    lack[0] -= 1
                    if not lack[0] and values[lack[1]] is None:
                        offer(lack[1], lack[2])
        ready.clear()
    return values, chosen
