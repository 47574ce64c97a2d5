"""Reads the forest of all parses off a finished chart."""

from operator import attrgetter

from relsub_verify import settings
from relsub_verify.languages.best_trees import Edge
from relsub_verify.languages.grammars.grammar import START
from relsub_verify.languages.parsing.forest import NODES_BETWEEN_CHECKPOINTS, Forest
from relsub_verify.languages.parsing.items import Chart, Positions, holds, members
from relsub_verify.languages.parsing.rule_tries import Prefix
from relsub_verify.verdict import Undecided

_MOST_EDGES = 15_000_000  # about 2 GB


class _Cuts:
    """Where the last nonterminal of an item can begin, given where it ends.

    It searches for each end until that has cost as much as an index of all ends, and then builds
    one. Searching alone is quadratic on left recursion, and indexing alone on right recursion.
    """

    def __init__(self, candidates: list[tuple[int, Positions]]) -> None:
        self._candidates = candidates
        self._budget = sum(bits.bit_count() for _, (_, bits) in candidates)
        self._index: dict[int, list[int]] = {}

    def before(self, end: int) -> list[int]:
        if self._budget > 0:
            self._budget -= len(self._candidates)
            return [cut for cut, ends in self._candidates if holds(ends, end)]
        if not self._index:
            for cut, ends in self._candidates:
                for position in members(*ends):
                    self._index.setdefault(position, []).append(cut)
        return self._index[end]


class ForestBuilder:
    """Walks down from the root, so it meets only what occurs in a full parse."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._numbers: dict[tuple[int | Prefix, int, int], int] = {}
        self._nodes: list[tuple[int | Prefix, int, int]] = []
        self._cuts: dict[tuple[Prefix, int], _Cuts] = {}

    def build(self) -> Forest:
        chart = self._chart
        self._node(START, 0, chart.length)
        edges: list[list[Edge]] = []
        size = 0
        for label, start, end in self._nodes:  # grows as it is read
            if not len(edges) % NODES_BETWEEN_CHECKPOINTS:
                settings.checkpoint()
                if size > _MOST_EDGES:
                    raise Undecided(f"The forest of this word has over {_MOST_EDGES:,} edges.")
            found: list[Edge] = []
            if isinstance(label, Prefix):
                self._add_edges(found, -1, label, start, end)
            elif len(bodies := chart.bodies(label, start)) == 1:
                self._add_edges(found, bodies[0].rule, bodies[0], start, end)
            else:
                for body in sorted(bodies, key=attrgetter("rule")):
                    if holds(chart.item(body, start), end):
                        self._add_edges(found, body.rule, body, start, end)
            edges.append(found)
            size += len(found)
        symbols = [-1 if isinstance(label, Prefix) else label for label, _, _ in self._nodes]
        return Forest(symbols, [(start, end) for _, start, end in self._nodes], edges)

    def _node(self, label: int | Prefix, start: int, end: int) -> int:
        key = label, start, end
        number = self._numbers.setdefault(key, len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(key)
        return number

    def _add_edges(
        self, found: list[Edge], rule: int, prefix: Prefix, start: int, end: int
    ) -> None:
        """The ways in which a prefix covers a span, each with at most two child nodes."""
        anchor, node = prefix.anchor, self._node
        if anchor is None:
            found.append((rule, ()))
            return
        end -= prefix.trail
        rest, right = anchor.shorter, int(anchor.last)
        if rest.anchor is None:
            found.append((rule, (node(right, start + rest.trail, end),)))
            return
        left: int | Prefix = rest.anchor
        begin, earlier = start, rest.anchor.shorter
        if earlier.anchor is None:  # a part with one nonterminal needs no node of its own
            left, begin = int(rest.anchor.last), start + earlier.trail
        for cut in self._cuts_before(anchor, start, end):
            found.append((rule, (node(left, begin, cut - rest.trail), node(right, cut, end))))

    def _cuts_before(self, anchor: Prefix, start: int, end: int) -> list[int]:
        if (anchor, start) not in self._cuts:
            cuts = members(*self._chart.item(anchor.shorter, start))
            if len(cuts) == 1:
                return cuts
            ends, right = self._chart.ends, int(anchor.last)
            candidates = [(cut, ends[cut][right]) for cut in cuts if right in ends[cut]]
            self._cuts[anchor, start] = _Cuts(candidates)
        return self._cuts[anchor, start].before(end)
