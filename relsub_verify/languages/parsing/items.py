"""The chart: Earley's items, found top-down from each origin, as bit sets of positions.

What a nonterminal derives from position i depends only on positions from i on. So a call to a
later position is finished before its caller goes on, and only calls at the same position (left
corners) need a fixed point. One `or` then completes an item at all of its ends together: a word
costs at most quadratically many operations on bit sets, and recursion on either side linearly many.
"""

import math
from collections.abc import Iterator

from relsub_verify import settings
from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.parsing.rule_tries import END, Prefix, prefixes_of
from relsub_verify.languages.words import Word
from relsub_verify.verdict import Undecided

Positions = tuple[int, int]  # (low, bits) holds low + k for each set bit k

_STEPS_BETWEEN_CHECKPOINTS = 1024
_MOST_ENTRIES = 15_000_000  # about 2 GB
_NEAR = 256  # within this many positions, a set is small whatever it holds
_FAR = 1 << _NEAR
_NOWHERE: Positions = 0, 0


def _packed(origin: int, bits: int) -> Positions:
    """Drops the zeros before a far position, which would take quadratic space in all."""
    gap = (bits ^ bits - 1).bit_length() - 1
    return origin + gap, bits >> gap


def holds(positions: Positions, position: int) -> bool:
    low, bits = positions
    return position >= low and bits >> (position - low) & 1 == 1


def members(low: int, bits: int) -> list[int]:
    found = []
    while bits:
        top = bits.bit_length() - 1
        found.append(low + top)
        bits ^= 1 << top
    return found[::-1]


class Chart:
    def __init__(
        self, grammar: Grammar, word: Word, keep_items: bool, budget: float = math.inf
    ) -> None:
        self._effort = Effort(budget)
        self._steps = self._entries = 0
        self._next_checkpoint = 0.0
        self.prefixes = prefixes_of(grammar)
        self.length = len(word)
        self.ahead = (*word, END)
        self.keep_items = keep_items
        # By origin: where each nonterminal ends, and where each prefix does.
        self.ends: list[dict[int, Positions]] = [{} for _ in self.ahead]
        self._items: list[dict[Prefix, int]] = [{} for _ in self.ahead]
        self._bodies: dict[int, dict[int, list[Prefix]]] = {}
        self._lows: dict[tuple[Prefix, int], int] = {}  # of the items that are packed
        calls = [self._derive([START], 0)]
        while calls:
            call = next(calls[-1], None)
            if call is None:
                calls.pop()
            else:
                calls.append(self._derive(*call))
        self.accepts = holds(self.ends[0][START], self.length)

    def item(self, prefix: Prefix, origin: int) -> Positions:
        return self._lows.get((prefix, origin), origin), self._items[origin][prefix]

    def furthest_ends(self) -> Iterator[tuple[Prefix, int]]:
        """Each item, with the last position at which it ends."""
        for origin, items in enumerate(self._items):
            for prefix in items:
                low, bits = self.item(prefix, origin)
                yield prefix, low + bits.bit_length() - 1

    def bodies(self, head: int, origin: int) -> list[Prefix]:
        """The whole bodies of a nonterminal that derive some span from `origin`."""
        if origin not in self._bodies:
            by_head = self._bodies[origin] = {}
            for prefix in self._items[origin]:
                if prefix.rule >= 0:
                    by_head.setdefault(prefix.head, []).append(prefix)
        return self._bodies[origin][head]

    def _predict(
        self, goals: list[int], origin: int
    ) -> tuple[dict[int, list[Prefix]], dict[Prefix, int]]:
        """The goals' left corners, each with the prefixes that it extends, and the first items."""
        prefixes, symbol, finished = self.prefixes, self.ahead[origin], self.ends[origin]
        roots, nullable = prefixes.roots, prefixes.nullable
        waiting: dict[int, list[Prefix]] = {goal: [] for goal in goals}
        agenda: dict[Prefix, int] = {}
        empty = [roots[goal] or prefixes.root(goal) for goal in goals]
        for prefix in empty:  # grows as it is read
            scanned, calls = prefix.moves.get(symbol) or prefixes.moves(prefix, symbol)
            if not prefix.length and prefix.rule >= 0:
                agenda[prefix] = 1
            if scanned is not None:
                agenda[scanned] = 2
            for callee, longer in calls:
                if callee in waiting:
                    waiting[callee].append(longer)
                elif callee not in finished:
                    waiting[callee] = [longer]
                    empty.append(roots[callee] or prefixes.root(callee))
                elif finished[callee] is not _NOWHERE:
                    low, bits = finished[callee]
                    agenda[longer] = bits << low - origin
                if callee in nullable:
                    empty.append(longer)
        return waiting, agenda

    def _derive(self, goals: list[int], origin: int) -> Iterator[tuple[list[int], int]]:
        """Fill in the goals at `origin`, yielding the calls to later positions that they need.

        Bit k of a set here stands for position origin + k.
        """
        prefixes, ahead, ends = self.prefixes, self.ahead, self.ends
        last = self.length - origin
        waiting, agenda = self._predict(goals, origin)
        reached: dict[Prefix, int] = {}
        gaps: dict[Prefix, int] = {}  # the zeros dropped from far sets that were reached only once
        derived: dict[int, int] = {}
        self._steps += len(waiting)
        while agenda:
            self._steps += 1
            if self._steps > self._next_checkpoint:
                self._checkpoint()
            prefix, fresh = agenda.popitem()
            if known := reached.get(prefix):
                if prefix in gaps:
                    known <<= gaps.pop(prefix)
                reached[prefix] = known | fresh
                if not (fresh := fresh & ~known):
                    continue
            elif fresh < _FAR:
                reached[prefix] = fresh
            else:
                gaps[prefix], reached[prefix] = _packed(0, fresh)
            if prefix.rule >= 0:
                head = prefix.head
                so_far = derived.get(head, 0)
                new = fresh & ~so_far
                if last > _NEAR and head not in prefixes.followed:
                    new = new >> last << last  # keeps the sets small on long right recursion
                if new:
                    derived[head] = so_far | new
                    for longer in waiting[head]:
                        agenda[longer] = agenda.get(longer, 0) | new
            while fresh > 1 and prefix.longer:  # the prediction has made the moves from the origin
                offset = fresh.bit_length() - 1
                fresh ^= 1 << offset
                position = origin + offset
                symbol = ahead[position]
                scanned, calls = prefix.moves.get(symbol) or prefixes.moves(prefix, symbol)
                if scanned is not None:
                    agenda[scanned] = agenda.get(scanned, 0) | 2 << offset
                finished = ends[position]
                for callee, longer in calls:
                    if callee not in finished:
                        yield [other for other, _ in calls if other not in finished], position
                    low, bits = finished[callee]
                    if bits:
                        agenda[longer] = agenda.get(longer, 0) | bits << low - origin
        self._entries += len(waiting)
        finished = ends[origin]
        finished.update(dict.fromkeys(waiting, _NOWHERE))
        for head, bits in derived.items():
            finished[head] = (origin, bits) if bits < _FAR else _packed(origin, bits)
        if self.keep_items:
            self._keep(origin, reached, gaps)

    def _keep(self, origin: int, reached: dict[Prefix, int], gaps: dict[Prefix, int]) -> None:
        self._entries += len(reached)
        items = self._items[origin]
        items.update(reached)
        if self.length - origin >= _NEAR:
            for prefix, bits in reached.items():
                if bits >= _FAR or prefix in gaps:
                    low = origin + gaps.get(prefix, 0)
                    self._lows[prefix, origin], items[prefix] = _packed(low, bits)

    def _checkpoint(self) -> None:
        self._effort.spend(self._steps)
        self._steps, self._next_checkpoint = 0, min(_STEPS_BETWEEN_CHECKPOINTS, self._effort.left)
        settings.checkpoint()
        if self._entries > _MOST_ENTRIES:
            raise Undecided(f"Parsing this word needs a chart of over {_MOST_ENTRIES:,} entries.")
