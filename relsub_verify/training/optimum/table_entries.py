"""The entries of a count table, and the directions that tell which of them are vertices."""

from collections.abc import Iterable
from fractions import Fraction
from math import gcd

from relsub_verify.effort import Effort
from relsub_verify.training.optimum.packing import Packing

Closed = Fraction | int  # the product of the closed factors
# That product, all counts, and as sets of bits the directions in which other trees lie (ahead) and
# their opposites (behind). A direction in both sets makes the counts no vertex.
Entry = tuple[Closed, int, int, int]
Table = dict[int, Entry]  # by open counts

_MOST_DIRECTIONS = 1024


def keep(table: Table, key: int, entry: Entry) -> None:
    """Of two entries with the same open counts, keep the better; of equal ones, all directions."""
    rival = table.setdefault(key, entry)
    if rival is not entry:
        (_, counts, ahead, behind), (closed, rival_counts, more_ahead, more_behind) = entry, rival
        if counts == rival_counts:
            table[key] = closed, counts, ahead | more_ahead, behind | more_behind
        elif entry > rival:
            table[key] = entry


def keep_sums(table: Table, key: int, entry: Entry, others: Iterable[tuple[int, Entry]]) -> None:
    """Keep the entry's sum with each of the others, unless that is no vertex."""
    closed, counts, ahead, behind = entry
    for other_key, (factor, more, more_ahead, more_behind) in others:
        if not behind & more_ahead:
            total = closed * factor, counts + more, ahead | more_ahead, behind | more_behind
            keep(table, key + other_key, total)


class Directions:
    """A bit for each direction between counts, until too many have been numbered."""

    def __init__(self, packing: Packing, effort: Effort) -> None:
        self._packing, self._effort = packing, effort
        self._bits: dict[int, tuple[int, int]] = {}  # of a difference, and of its opposite
        self._numbered = 0

    def towards(self, others: list[int], entry: Entry) -> Entry | None:
        """The entry with its directions to these counts, or None if it lies between them."""
        closed, counts, ahead, behind = entry
        for other in others:
            forth, back = self._bits.get(other - counts) or self._number(counts, other)
            ahead, behind = ahead | forth, behind | back
        return None if ahead & behind else (closed, counts, ahead, behind)

    def _number(self, start: int, end: int) -> tuple[int, int]:
        if start == end or self._numbered >= _MOST_DIRECTIONS:
            return 0, 0
        difference = self._packing.unpack(end)
        difference.subtract(self._packing.unpack(start))
        self._effort.spend(10)
        step = (end - start) // gcd(*difference.values())
        if step not in self._bits:
            forth, back = 1 << self._numbered, 2 << self._numbered
            self._bits[step], self._bits[-step] = (forth, back), (back, forth)
            self._numbered += 2
        self._bits[end - start] = self._bits[step]
        return self._bits[step]
