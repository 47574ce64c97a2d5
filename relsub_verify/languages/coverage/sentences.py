"""The shortest sentence through each useful rule: its shortest word in its shortest context."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from operator import add

from relsub_verify import settings
from relsub_verify.languages.best_trees import Edge, best_trees
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule, Symbol
from relsub_verify.languages.grammars.shortest import least_words, shortest_lengths
from relsub_verify.languages.words import Word
from relsub_verify.phrases import counted

METHOD = "rule coverage"
# How far the exhaustive search goes on, to put a shortest witness in the place of one found here.
NODES_PAST_THE_BOUND, LONGEST_SHORTENED = 60_000, 200
_LONGEST_SENTENCE = 5_000  # a few rules that double can make one that no memory holds

Use = tuple[Rule, int]  # a position in a body


class RuleSentences:
    """`grammar` keeps the useful rules within reach, those with the shortest sentences first."""

    def __init__(self, whole: Grammar) -> None:
        shortest = shortest_lengths(whole)
        sizes: dict[Rule, int] = {}
        uses: list[list[Use]] = [[] for _ in whole.names]
        above: list[list[Edge]] = [[] for _ in whole.names]  # labelled by the letters around a use
        for rule in whole.rules:
            parts = [1 if isinstance(s, str) else shortest[s] for s in rule.body]
            if None not in parts:
                sizes[rule] = sum(filter(None, parts))
                for position, symbol in enumerate(rule.body):
                    if isinstance(symbol, int):
                        uses[symbol].append((rule, position))
                        above[symbol].append((sizes[rule] - (parts[position] or 0), (rule.head,)))
        above[START] = [(0, ())]
        self.widths, best = best_trees(above, [range(len(above))], int, add)
        self._parents = {head: places[best[head]] for head, places in enumerate(uses) if places}
        lengths = {r: w + n for r, n in sizes.items() if (w := self.widths[r.head]) is not None}
        self.lengths = {rule: n for rule, n in lengths.items() if n <= _LONGEST_SENTENCE}
        self.left_out = len(lengths) - len(self.lengths)
        self.uses = [[use for use in places if use[0] in self.lengths] for places in uses]
        rules = tuple(sorted(self.lengths, key=self.lengths.__getitem__))
        self.grammar = Grammar(whole.names, rules, whole.alphabet)
        self._contexts: dict[int, tuple[Word, Word]] = {START: ((), ())}

    @cached_property
    def _least(self) -> dict[int, Word]:
        return least_words(self.grammar, range(len(self.grammar.names)))

    def word(self, form: Sequence[Symbol]) -> Word:
        """The least word of part of a body."""
        return tuple([a for s in form for a in ((s,) if isinstance(s, str) else self._least[s])])

    def in_context(self, head: int, word: Word) -> Word:
        """A shortest sentence in which the nonterminal derives this word."""
        settings.checkpoint()
        path = []
        while head not in self._contexts:
            path.append(head)
            head = self._parents[head][0].head
        left, right = self._contexts[head]
        for below in reversed(path):
            (_, body), position = self._parents[below]
            left, right = left + self.word(body[:position]), self.word(body[position + 1 :]) + right
            self._contexts[below] = left, right
        return left + word + right

    def through(self, rule: Rule) -> Word:
        return self.in_context(rule.head, self.word(rule.body))

    def longer_than(self, length: int) -> list[Rule]:
        """The rules that no sentence of that length uses."""
        return [rule for rule in self.grammar.rules if self.lengths[rule] > length]

    def fit_twice(self, bound: int) -> bool:
        """Whether the bound leaves room for any two rules to meet, so that it is search enough."""
        return not self.longer_than(bound // 2)


def rules_tried(*tried: RuleSentences) -> str:
    """A sentence to append to the reason of a bounded verdict, if any grammar was tried."""
    said = " The search was exhaustive that far, and each useful rule was tried"
    if left_out := sum(one.left_out for one in tried):
        reach = f"no sentence of up to {_LONGEST_SENTENCE:,} symbols"
        return f"{said}, except for {counted(left_out, 'rule')} in {reach}."
    return f"{said}." if tried else ""
