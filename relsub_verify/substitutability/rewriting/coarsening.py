"""A coarser relation that seems to work too. It needs fewer rules, and proves more."""

from __future__ import annotations

from functools import reduce

from relsub_verify.algebra.relation import Relation, product
from relsub_verify.algebra.relations import Window, trivial
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.substitutability.bounded.slices import search

_BEYOND_THE_SHORTEST = 14  # symbols
_MOST_NODES = 400
_WIDEST = 4


class ShortWords:
    """A grammar's words up to a length that is cheap to reach, whatever the bound in force."""

    def __init__(self, grammar: Grammar) -> None:
        self.slices = slices = Diagram(grammar.alphabet).slices(grammar)
        shortest = min(shortest_lengths(grammar)[START] or 0, _MOST_NODES)
        self.counts: list[int] = []  # by length
        while len(self.counts) < shortest + _BEYOND_THE_SHORTEST:
            self.counts.append(slices.diagram.count(slices.at(len(self.counts))))
            if len(slices.diagram.edges) > _MOST_NODES:
                break

    def allow(self, relation: Relation, empty: bool) -> bool:
        """Whether they hold no counterexample."""
        return search(self.slices, relation, empty, len(self.counts) - 1) is None

    def coarsest(self, relation: Relation, empty: bool) -> Relation:
        """Each part in turn is dropped or narrowed, as far as they allow."""
        parts = list(relation.factors)
        for place, part in enumerate(relation.factors):
            options = ([*parts[:place], other, *parts[place + 1 :]] for other in _narrower(part))
            parts = next((some for some in options if self.allow(intersection(some), empty)), parts)
        return intersection(parts)


def intersection(parts: list[Relation]) -> Relation:
    kept = [part for part in parts if not isinstance(part, Window) or part.index]
    return reduce(product, kept) if kept else trivial()


def _narrower(part: Relation) -> list[Window]:
    k, l = (min(part.k, _WIDEST), min(part.l, _WIDEST)) if isinstance(part, Window) else (0, 0)
    windows = [Window(i, j) for i in range(k + 1) for j in range(l + 1)]
    return sorted(windows, key=lambda window: window.index)
