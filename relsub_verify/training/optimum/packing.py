"""Counts of the contested rules as fields of one integer, so that one addition adds them all."""

from collections import Counter
from collections.abc import Iterator

from relsub_verify.training.corpus_forest import Counts
from relsub_verify.training.optimum.incumbent import Incumbent


class Packing:
    def __init__(self, incumbent: Incumbent) -> None:
        forest, contest = incumbent.forest, incumbent.contest
        most = [0] * len(forest.edges)
        for node in forest.upwards:
            most[node] = max(
                (rule in contest.head_of) + sum(most[child] for child in children)
                for rule, children in forest.edges[node]
            )
        # The spare bit makes the difference of two packed values determine that of the counts.
        self._width = (most[forest.root] * max(incumbent.repeats)).bit_length() + 1
        self._rules = list(contest.head_of)
        self.unit = {rule: 1 << self._width * place for place, rule in enumerate(self._rules)}
        self._head_of = contest.head_of
        self._rules_of = contest.rules_of
        self.bytes = self._width * len(self._rules) // 8
        self._shift = {
            h: self.unit[rules[0]].bit_length() - 1 for h, rules in self._rules_of.items()
        }

    def pack(self, counts: Counts) -> int:
        return sum(self.unit[rule] * count for rule, count in counts.items())

    def unpack(self, packed: int) -> Counts:
        counts: Counts = Counter()
        while packed:
            place = (packed.bit_length() - 1) // self._width
            counts[self._rules[place]] = count = packed >> place * self._width
            packed -= count << place * self._width
        return counts

    def by_head(self, packed: int) -> Iterator[tuple[int, int]]:
        """Each nonterminal that is used, with its own fields."""
        while packed:
            head = self._head_of[self._rules[(packed.bit_length() - 1) // self._width]]
            shift = self._shift[head]
            fields = packed >> shift
            packed -= fields << shift
            yield head, fields

    def fields_of(self, head: int, packed: int) -> int:
        return (packed & self.mask(head)) >> self._shift[head]

    def counts_of(self, head: int, fields: int) -> list[int]:
        width = self._width
        return [fields >> i * width & (1 << width) - 1 for i in range(len(self._rules_of[head]))]

    def mask(self, head: int) -> int:
        return (1 << self._width * len(self._rules_of[head])) - 1 << self._shift[head]
