"""The counts that a product grammar derives, as a finite union of linear sets (Parikh's theorem).

Derivations are built smallest first. One that has a span inside the same span gives a pump, and
one whose counts are already known is dropped. So each linear set comes with a tree and its pumps,
which shows that all of it is derived; and at the end the sets are closed under the rules, which
shows that nothing else is.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, product

from relsub_verify.arithmetic.semilinear.linear_sets import (
    LinearSet,
    Vector,
    is_sum_of,
    less,
    plus,
    unit,
)
from relsub_verify.arithmetic.semilinear.product import Move, Product, Span
from relsub_verify.effort import Effort
from relsub_verify.languages.graph_search import strong_components


@dataclass(slots=True, eq=False)
class Tree:
    node: int
    counts: Vector
    before: Tree | None
    last: Tree | Move | None


Pumps = dict[Vector, tuple[Tree, Tree]]  # what a tree has beyond a subtree of the same span


@dataclass(slots=True, eq=False)
class Pumped:
    """A tree, and pumps whose spans occur in it."""

    tree: Tree
    pumps: Pumps
    subtrees: dict[int, Pumped]  # an outermost one for each span that can recur above

    def linear_set(self) -> LinearSet:
        return LinearSet(self.tree.counts, tuple(self.pumps))


class _Known:
    """The linear sets of one node, none within another. Single points are many, so kept apart."""

    def __init__(self) -> None:
        self.points: dict[Vector, Pumped] = {}
        self.infinite: list[Pumped] = []

    def __iter__(self) -> Iterator[Pumped]:
        yield from self.points.values()
        yield from self.infinite

    def admit(self, new: Pumped, effort: Effort) -> bool:
        if not new.pumps and new.tree.counts in self.points:
            return False
        if any(_within(new, old, effort) for old in self.infinite):
            return False
        if new.pumps:
            self.points = {
                k: old for k, old in self.points.items() if not _within(old, new, effort)
            }
            self.infinite = [*(old for old in self.infinite if not _within(old, new, effort)), new]
        else:
            self.points[new.tree.counts] = new
        return True


def parikh_image(grammar: Product, effort: Effort) -> dict[int, list[Pumped]]:
    """The linear sets of every node that some full derivation uses."""
    children = grammar.useful_children()
    useful = {*grammar.roots, *(child for below in children for child in below)}
    known: dict[int, _Known] = {}
    for group in strong_components(children):
        if group[0] in useful:
            _saturate(grammar, group, known, effort)
    return {node: list(sets) for node, sets in known.items()}


def _saturate(grammar: Product, group: list[int], known: dict[int, _Known], effort: Effort) -> None:
    queue: list[tuple[int, int, int, Pumped]] = []
    ticket = count()
    users: dict[int, list[tuple[int, int, int]]] = {node: [] for node in group}
    known.update({node: _Known() for node in group})

    def choices(part: int | Move | None) -> Iterable[Pumped | Move | None]:
        return known[part] if isinstance(part, int) else [part]

    def offer(node: int, sides: list[Iterable[Pumped | Move | None]]) -> None:
        for before, last in product(*sides):
            effort.spend(4)
            new = joined(grammar, node, before, last, users, effort)
            heappush(queue, (sum(new.tree.counts), -len(new.pumps), next(ticket), new))

    for node in group:
        for place, edge in enumerate(grammar.edges[node]):
            offer(node, list(map(choices, edge)))
            for side, part in enumerate(edge):
                if isinstance(part, int) and part in users:
                    users[part].append((node, place, side))
    while queue:
        new = heappop(queue)[-1]
        if known[new.tree.node].admit(new, effort):
            for node, place, side in users[new.tree.node]:
                sides = list(map(choices, grammar.edges[node][place]))
                sides[side] = [new]
                offer(node, sides)


def joined(
    grammar: Product,
    node: int,
    before: Pumped | Move | None,
    last: Pumped | Move | None,
    group: Container[int],
    effort: Effort,
) -> Pumped:
    """One edge's parts put together. `group` holds the nodes that can recur below `node`."""
    counts = unit(last.counter if isinstance(last, Move) else None, grammar.counters)
    pumps: Pumps = {}
    subtrees: dict[int, Pumped] = {}
    for part in (before, last):
        if isinstance(part, Pumped):
            counts = plus(counts, part.tree.counts)
            pumps = _merged(pumps, part.pumps, effort)
            if part.tree.node in group:
                subtrees |= part.subtrees
                effort.spend(len(subtrees) // 16)
                if isinstance(grammar.nodes[part.tree.node], Span):
                    subtrees[part.tree.node] = part
    first = before.tree if isinstance(before, Pumped) else None
    tree = Tree(node, counts, first, last.tree if isinstance(last, Pumped) else last)
    inner = subtrees.get(node)
    if inner is None or inner.tree.counts == counts:
        return Pumped(tree, pumps, subtrees)
    pump = {less(counts, inner.tree.counts): (tree, inner.tree)}
    from_inner = _merged(inner.pumps, pump, effort)
    if all(is_sum_of(period, from_inner, effort) for period in pumps):
        return Pumped(inner.tree, from_inner, inner.subtrees)
    return Pumped(tree, _merged(pumps, pump, effort), subtrees)


def _merged(some: Pumps, more: Pumps, effort: Effort) -> Pumps:
    """Without any pump that is a sum of others."""
    if not some or more.keys() <= some.keys():
        return some or more
    kept: Pumps = {}
    for period, pump in sorted((more | some).items(), key=lambda item: sum(item[0])):
        if not is_sum_of(period, kept, effort):
            kept[period] = pump
    return kept


def _within(inner: Pumped, outer: Pumped, effort: Effort) -> bool:
    effort.spend(1)
    offset = less(inner.tree.counts, outer.tree.counts)
    return all(is_sum_of(vector, outer.pumps, effort) for vector in (offset, *inner.pumps))
