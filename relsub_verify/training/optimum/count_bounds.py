"""Which entries of a count table can still beat the incumbent, by bounds on logarithms.

The logarithms are integers, rounded so that a doubtful entry is kept.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import lru_cache, reduce
from itertools import compress
from operator import or_

from relsub_verify.effort import Effort
from relsub_verify.training.exact_values import scaled_log
from relsub_verify.training.optimum.count_values import log_factor_above
from relsub_verify.training.optimum.incumbent import Incumbent
from relsub_verify.training.optimum.packing import Packing
from relsub_verify.training.optimum.table_entries import (
    Closed,
    Entry,
    Table,
)

Sieve = Callable[[int, Closed], Collection[tuple[int, Entry]]]

_FEWEST_TO_SIFT = 8
_PAIRS_PER_BOUND = 2
_MOST_CELLS = 10_000_000


class Bounds:
    def __init__(
        self, incumbent: Incumbent, packing: Packing, effort: Effort, sift: bool | None
    ) -> None:
        self._incumbent = incumbent
        self._packing = packing
        self._best_log = lru_cache(1 << 18)(self._find_best_log)
        self._effort, self._sift = effort, sift

    def bar(self) -> int:
        """Whatever has a bound below this is hopeless."""
        return -_log_above(1 / self._incumbent.bar)

    def most(self, open_counts: int, closed: Closed) -> int:
        """The bound for all trees that have these counts and more."""
        most = _log_above(closed)
        for head, fields in self._packing.by_head(open_counts):
            most += self._best_log(head, fields)
            self._effort.spend(2)
        return most

    def sieve(self, left: Table, right: Table, to_come: int) -> Sieve | None:
        """For an entry of `left`, the entries of `right` whose sum with it is not hopeless.

        One nonterminal's counts recur in many entries, so its bounds are found a row at a time.
        None if they recur too little for that to pay.
        """
        if not right or not (len(left) >= _FEWEST_TO_SIFT if self._sift is None else self._sift):
            return None
        fields_of = self._packing.fields_of
        heads = [head for head, _ in self._packing.by_head(reduce(or_, [*left, *right], to_come))]
        columns = {head: [fields_of(head, key + to_come) for key in right] for head in heads}
        distinct = {head: set(column) for head, column in columns.items()}
        needed = sum(len(distinct[h]) * len({fields_of(h, key) for key in left}) for h in heads)
        self._effort.spend(len(heads) * len(right))
        if not self._sift and len(left) * len(right) < _PAIRS_PER_BOUND * needed:
            return None
        bar, closed_logs = self.bar(), [_log_above(entry[0]) for entry in right.values()]

        @lru_cache(_MOST_CELLS // len(right))
        def row(head: int, fields: int) -> list[int]:
            logs = {more: self._best_log(head, fields + more) for more in distinct[head]}
            self._effort.spend(len(logs))
            return list(map(logs.__getitem__, columns[head]))

        def partners(key: int, closed: Closed) -> list[tuple[int, Entry]]:
            rows = [row(head, fields_of(head, key)) for head in heads]
            most = map(sum, zip(closed_logs, *rows, strict=True))
            self._effort.spend(len(right) * (3 + len(heads)) // 16)
            return list(compress(right.items(), map((bar - _log_above(closed)).__le__, most)))

        return partners

    def _find_best_log(self, head: int, fields: int) -> int:
        if not fields:  # it may be closed already, and must not count twice
            return 0
        counts = self._packing.counts_of(head, fields)
        self._effort.spend(5 * len(counts))
        return log_factor_above(self._incumbent.floors.best_counts(head, counts))


def _log_above(value: Closed) -> int:
    return scaled_log(value.numerator) + 2 - scaled_log(value.denominator)
