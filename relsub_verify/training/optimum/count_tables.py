"""The Viterbi optimum by a table of rule counts for each node of the forest, children first.

The logarithm of the value is convex in the counts, so some optimum is a vertex of their convex
hull, and its counts below each node are a vertex there too. Among optima take the one whose counts,
packed into one integer, are greatest: it is such a vertex. Three rules keep the tables small, and
none drops that optimum unless it is no better than the incumbent:

- Counts from which other trees lie in two opposite directions are no vertex.
- A nonterminal that cannot occur outside a node is closed there: its factor is final. Of entries
  that agree on all open counts, only the best is kept.
- Counts only grow on the way up, so those that are already worse than the incumbent stay so.

This is quick when few rules compete at once, however long the corpus.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from fractions import Fraction
from heapq import nlargest
from itertools import islice
from math import inf, prod

from relsub_verify import settings
from relsub_verify.effort import Effort, TooHard
from relsub_verify.training.corpus_forest import Counts
from relsub_verify.training.exact_values import ONE, power
from relsub_verify.training.optimum.count_bounds import Bounds
from relsub_verify.training.optimum.count_values import factor
from relsub_verify.training.optimum.incumbent import Incumbent
from relsub_verify.training.optimum.packing import Packing
from relsub_verify.training.optimum.table_entries import Directions, Entry, Table, keep, keep_sums

_MOST_BYTES = 400_000_000
_NEIGHBOURS = 64
_WORK_PER_TURN = 10_000


def search_tables(incumbent: Incumbent, beam: int = 200, sift: bool | None = None) -> Iterator[int]:
    """Yields the work done now and then. Ends with `incumbent` settled, unless memory is short.

    `beam` and `sift` change only the speed. By default sums are sifted where that pays.
    """
    try:
        table = yield from _Tables(incumbent, beam, sift).of_corpus()
    except TooHard:
        return
    if table is not None:
        incumbent.offer(table)
    incumbent.cap(Fraction(0))


class _Tables:
    def __init__(self, incumbent: Incumbent, beam: int, sift: bool | None) -> None:
        self._incumbent = incumbent
        self._packing = Packing(incumbent)
        self._beam, self._effort, self._reported = beam, Effort(), 0
        self._directions = Directions(self._packing, self._effort)
        self._bounds = Bounds(incumbent, self._packing, self._effort, sift)
        self._room = _MOST_BYTES // (600 + 2 * self._packing.bytes)
        self._step = 1 + self._packing.bytes // 200

    def of_corpus(self) -> Generator[int, None, Counts | None]:
        """The counts of the best trees, or None if all are hopeless."""
        incumbent, packing = self._incumbent, self._packing
        forest = incumbent.forest
        closing = self._closing()
        tables: dict[int, Table] = {}
        readers = Counter(c for edges in forest.edges for _, children in edges for c in children)
        for node in forest.upwards[:-1]:
            table: Table = {}
            for rule, children in forest.edges[node]:
                unit = packing.unit.get(rule, 0)
                sums: Table = {unit: (1, unit, 0, 0)}
                for child in children:
                    sums = yield from self._sums(sums, tables[child], 0)
                    readers[child] -= 1
                    if not readers[child]:
                        self._room += len(tables.pop(child))
                for key, entry in sums.items():
                    keep(table, key, entry)
            if len(forest.edges[node]) > 1:
                table = yield from self._vertices(table)
            tables[node] = yield from self._hopeful(table, closing[node], 0)
            self._room -= len(tables[node])
        return (yield from self._all_sentences([tables[node] for node in forest.sentences]))

    def _all_sentences(self, tables: list[Table]) -> Generator[int, None, Counts | None]:
        incumbent = self._incumbent
        # No sentence does better in company than alone.
        alone = (max(map(self._value, table.values()), default=Fraction(0)) for table in tables)
        incumbent.cap(prod(map(power, alone, incumbent.repeats), start=ONE))
        # A first pass along a narrow beam finds good trees, against which the second prunes.
        counts, complete = yield from self._combined(tables, self._beam)
        if not complete:
            if counts is not None:
                incumbent.offer(counts)
            counts, _ = yield from self._combined(tables, inf)
        return counts

    def _combined(
        self, tables: list[Table], beam: float
    ) -> Generator[int, None, tuple[Counts | None, bool]]:
        """The best counts if only `beam` entries go on at each step, and whether all did."""
        incumbent, packing, complete = self._incumbent, self._packing, True
        within = [incumbent.contest.within[node] for node in incumbent.forest.sentences]
        order = sorted(range(len(tables)), key=lambda sentence: len(tables[sentence]))
        closing, later = {}, 0
        for sentence in reversed(order):
            closing[sentence] = self._mask(within[sentence] & ~later)
            later |= within[sentence]
        to_come = packing.pack(incumbent.floors.of_rule)
        total: Table = {0: (1, 0, 0, 0)}
        for done, sentence in enumerate(order):
            settings.progress("Combining sentences", done, len(order))
            times = incumbent.repeats[sentence]
            repeated = {
                key * times: (closed**times, counts * times, ahead, behind)
                for key, (closed, counts, ahead, behind) in tables[sentence].items()
            }
            to_come -= packing.pack(incumbent.floors.by_sentence[sentence])
            total = yield from self._sums(total, repeated, to_come)
            total = yield from self._hopeful(total, closing[sentence], to_come)
            if len(total) > beam:
                promise = {k: self._bounds.most(k + to_come, total[k][0]) for k in total}
                total = {k: total[k] for k in nlargest(int(beam), total, promise.__getitem__)}
                complete = False
        return packing.unpack(total[0][1]) if total else None, complete

    def _value(self, entry: Entry) -> Fraction:
        settings.checkpoint()
        return self._incumbent.contest.value(self._packing.unpack(entry[1]))

    def _closing(self) -> list[int]:
        """By node, the fields of the nonterminals that are closed there and not in all children."""
        forest, contest = self._incumbent.forest, self._incumbent.contest
        outside = [0] * len(forest.edges)
        for node in reversed(forest.upwards):
            settings.checkpoint()
            above = outside[node] | contest.bit.get(forest.symbols[node], 0)
            for _, children in forest.edges[node]:
                for row in children, children[::-1]:
                    beside = above
                    for child in row:
                        outside[child] |= beside
                        beside |= contest.within[child]
        closing = []
        for node, edges in enumerate(forest.edges):
            still_open = contest.bit.get(forest.symbols[node], 0)
            for _, children in edges:
                for child in children:
                    still_open |= contest.within[child] & outside[child]
            closing.append(self._mask(still_open & ~outside[node]))
        return closing

    def _mask(self, heads: int) -> int:
        return sum(map(self._packing.mask, self._incumbent.contest.among(heads)))

    def _sums(self, left: Table, right: Table, to_come: int) -> Generator[int, None, Table]:
        sums: Table = {}
        if len(left) > len(right):
            left, right = right, left
        partners_of = self._bounds.sieve(left, right, to_come)
        for key, entry in left.items():
            partners = partners_of(key, entry[0]) if partners_of else right.items()
            keep_sums(sums, key, entry, partners)
            if len(sums) > self._room:
                raise TooHard
            yield from self._spend(2 + len(partners))
        return sums

    def _vertices(self, table: Table) -> Generator[int, None, Table]:
        """Drop the entries that lie between some of the others."""
        others = [counts for _, counts, _, _ in islice(table.values(), _NEIGHBOURS)]
        kept: Table = {}
        for key, entry in table.items():
            if (vertex := self._directions.towards(others, entry)) is not None:
                kept[key] = vertex
            yield from self._spend(len(others) // 2)
        return kept

    def _hopeful(self, table: Table, closing: int, to_come: int) -> Generator[int, None, Table]:
        """Close the fields `closing`, and drop what is hopeless with the counts `to_come`."""
        packing, kept = self._packing, Table()
        bar = self._bounds.bar()
        for key, (closed, counts, ahead, behind) in table.items():
            for head, fields in packing.by_head(key & closing):
                closed *= factor(packing.counts_of(head, fields))
                self._effort.spend(10)
            key &= ~closing
            if self._bounds.most(key + to_come, closed) >= bar:
                keep(kept, key, (closed, counts, ahead, behind))
            yield from self._spend(4)
        return kept

    def _spend(self, steps: int) -> tuple[int, ...]:
        """The work to report, once there is enough of it."""
        self._effort.spend(steps * self._step)
        if (work := self._effort.spent - self._reported) < _WORK_PER_TURN:
            return ()
        self._reported += work
        return (work,)
