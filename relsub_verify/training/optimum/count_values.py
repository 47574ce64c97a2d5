"""The Viterbi value of rule counts, and what is known of those counts before any search.

For fixed trees the best weights are relative frequencies, so a nonterminal whose rules are used
c₁, …, cₖ times, n in all, contributes the factor ∏ (cᵢ/n)^cᵢ. The factor never grows when a count
does, and its logarithm is convex in the counts.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, prod

from relsub_verify import settings
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.training.corpus_forest import CorpusForest, Counts
from relsub_verify.training.exact_values import ONE, enforce_digits, scaled_log


def factor(counts: Iterable[int]) -> Fraction:
    """What one nonterminal contributes if its rules are used that often."""
    used = [count for count in counts if count]
    if len(used) < 2:
        return ONE
    total, common = sum(used), gcd(*used)
    enforce_digits(total // common, total)
    return Fraction(prod((count // common) ** count for count in used), (total // common) ** total)


def log_factor_above(counts: Sequence[int]) -> int:
    """An upper bound on the logarithm of `factor(counts)`, in the units of `scaled_log`."""
    total = sum(counts)
    return sum(c * (scaled_log(c) + 2 - scaled_log(total)) for c in counts if 0 < c < total)


class Contest:
    """Which nonterminals can be split between rules. All others contribute 1 to any trees."""

    def __init__(self, grammar: Grammar, forest: CorpusForest) -> None:
        options: dict[int, list[int]] = {}
        for rule in sorted(forest.rules):
            options.setdefault(grammar.rules[rule].head, []).append(rule)
        self._with_choice = sorted(head for head, rules in options.items() if len(rules) > 1)
        self.bit = {head: 1 << place for place, head in enumerate(self._with_choice)}
        # By node, as sets of those bits: the nonterminals that its trees can hold, and hold twice.
        self.within = [0] * len(forest.edges)
        twice = 0
        for node in forest.upwards:
            settings.checkpoint()
            for _, children in forest.edges[node]:
                held = self.bit.get(forest.symbols[node], 0)
                for child in children:
                    twice |= held & self.within[child]
                    held |= self.within[child]
                self.within[node] |= held
        self.rules_of = {h: options[h] for h, bit in self.bit.items() if bit & twice}
        self.head_of = {rule: head for head, rules in self.rules_of.items() for rule in rules}
        self._contested = twice

    def among(self, bits: int) -> Iterator[int]:
        """The contested nonterminals in a set of bits."""
        bits &= self._contested
        while bits:
            head = self._with_choice[bits.bit_length() - 1]
            bits ^= self.bit[head]
            yield head

    def value(self, counts: Counts) -> Fraction:
        heads = {self.head_of[rule] for rule in counts if rule in self.head_of}
        factors = (factor(counts[rule] for rule in self.rules_of[head]) for head in heads)
        return prod((f for f in factors if f is not ONE), start=ONE)


class Floors:
    """How often each contested rule and nonterminal is used at the least, whatever the trees."""

    def __init__(self, contest: Contest, forest: CorpusForest, repeats: Sequence[int]) -> None:
        self._rules_of = contest.rules_of
        head_of = contest.head_of
        self.by_sentence = _least(forest, repeats, lambda rule: rule if rule in head_of else None)
        self.of_rule = _total(self.by_sentence)
        self.of_head = _total(_least(forest, repeats, head_of.get))

    def best_factor(self, head: int, counts: Iterable[int]) -> Fraction:
        """The most that `head` can contribute once its rules are used at least that often."""
        return factor(self.best_counts(head, counts))

    def best_counts(self, head: int, counts: Iterable[int]) -> list[int]:
        rules = self._rules_of[head]
        raised = sorted(max(c, self.of_rule[rule]) for c, rule in zip(counts, rules, strict=True))
        raised[-1] += max(0, self.of_head[head] - sum(raised))  # by convexity, the kindest place
        return raised

    def plain_factor(self, head: int) -> Fraction:
        """The most that `head` can contribute at all."""
        return self.best_factor(head, [0] * len(self._rules_of[head]))

    def split_factor(self, head: int) -> Fraction:
        """The most that `head` can contribute if it uses two rules."""
        return min(self.plain_factor(head), factor([1, max(1, self.of_head[head] - 1)]))


def _total(parts: Iterable[Counts]) -> Counts:
    total: Counts = Counter()
    for part in parts:
        total.update(part)
    return total


def _least(
    forest: CorpusForest, repeats: Sequence[int], kind_of: Callable[[int], int | None]
) -> list[Counts]:
    """For each sentence with its repeats, the least number of uses of each kind of rule."""
    least: dict[int, dict[int, int]] = {}
    readers = Counter(c for edges in forest.edges for _, children in edges for c in children)
    for node in forest.upwards[:-1]:
        settings.checkpoint()
        for index, (rule, children) in enumerate(forest.edges[node]):
            parts = sorted((least[child] for child in children), key=len)
            uses = dict(parts.pop()) if parts else {}
            if (own := kind_of(rule)) is not None:
                parts.append({own: 1})
            for part in parts:
                for kind, count in part.items():
                    uses[kind] = uses.get(kind, 0) + count
            if index:
                uses = {k: min(count, uses[k]) for k, count in least[node].items() if k in uses}
            least[node] = uses
            for child in children:
                readers[child] -= 1
                if not readers[child]:
                    del least[child]
    return [
        Counter({kind: count * times for kind, count in least[node].items()})
        for node, times in zip(forest.sentences, repeats, strict=True)
    ]
