"""Kuriyama's hypothesis grammar (2014, section 5), reduced without changing its language.

Under `trivial()` this is Clark and Eyraud's learner, and under `window(k, l)` Yoshinaka's.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from relsub_verify import limits
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InputError
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule, Symbol
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import WordLike, as_word, show
from relsub_verify.learning.collapse import superfluous
from relsub_verify.learning.factors import Factors, Ints, ranks
from relsub_verify.learning.primes import Cuts, Primes
from relsub_verify.learning.tidy import named, tidied

_rule_from_pair = partial(tuple.__new__, Rule)  # several times faster than calling Rule


@collector_paused()
def learn(sample: Sample, r: Relation, factor: WordLike | None = None) -> Grammar:
    """The learner's hypothesis: related factors that share a context may replace each other.

    With a `factor` of the sample, it is the language of that factor's nonterminal instead.
    """
    if factor is not None:
        part = as_word(factor, sample.alphabet)
        factors = Factors(sample, r) if any(sample.entries) else None
        if factors is None or (number := factors.number(part)) is None:
            raise InputError(f"{show(part)} is not a non-empty factor of the sample.")
        return tidied(_Writer(factors).grammar(np.array([number]), has_empty_word=False))
    return tidied(untidied(sample, r))


@collector_paused()
def untidied(sample: Sample, r: Relation) -> Grammar:
    """The hypothesis with the same language, at less cost, for a parser and not for a reader."""
    if not any(sample.entries):
        return named([Rule(START, ())] if sample.entries else [], 1, ())
    factors = Factors(sample, r)
    return _Writer(factors).grammar(factors.of_words, () in sample.distinct)


class _Writer:
    """Writes a grammar with a nonterminal for each prime class that the start leads to."""

    def __init__(self, factors: Factors) -> None:
        self._factors = factors
        self._primes = Primes(factors)
        self._needed = ~superfluous(factors)
        # By class: its symbol, whether its rules are written, and whether a rule uses it.
        self._symbols = np.full(len(factors.class_of), None, dtype=object)
        self._written = np.zeros(len(factors.class_of), dtype=bool)
        # A letter alone in its class is written as itself.
        alone = np.flatnonzero(np.bincount(factors.class_of)[factors.levels[0]] == 1)
        self._symbols[alone] = [factors.alphabet[letter] for letter in alone]
        self._written[alone] = True
        self._used = np.zeros_like(self._written)
        self._size = 0

    def grammar(self, starts: Ints, has_empty_word: bool) -> Grammar:
        rules = self._start_rules(np.unique(self._factors.class_of[starts]), has_empty_word)
        while (fresh := self._used & ~self._written).any():
            rules += self._rules_of(fresh)
        return named(rules, self._size, self._factors.alphabet)

    def _start_rules(self, tops: Ints, has_empty_word: bool) -> list[Rule]:
        one_prime = len(tops) == 1 and self._primes.is_prime[tops[0]] and not self._written[tops[0]]
        if one_prime and not has_empty_word:
            self._number(tops)
            return []
        self._size = 1
        bodies = [body for cuts in self._primes.rows(tops) for body in self._bodies(cuts.pieces)]
        return [Rule(START, body) for body in dict.fromkeys(bodies + [()] * has_empty_word)]

    def _rules_of(self, chosen: NDArray[np.bool_]) -> list[Rule]:
        factors = self._factors
        self._written |= chosen
        members = np.flatnonzero(chosen[factors.class_of] & self._needed)
        rules = [
            Rule(self._symbols[factors.class_of[letter]], (factors.alphabet[letter],))
            for letter in members[members < len(factors.alphabet)]
        ]
        by_width: dict[int, list[Ints]] = {}
        for cuts in self._primes.rules(members):
            by_width.setdefault(cuts.pieces.shape[1], []).append(self._distinct_rows(cuts))
        for tables in by_width.values():
            table = _distinct(np.concatenate(tables)) if len(tables) > 1 else tables[0]
            limits.GRAMMAR_RULES.enforce(len(rules) + len(table), "The learned grammar")
            heads = self._symbols[table[:, 0]].tolist()
            rules += map(_rule_from_pair, zip(heads, self._bodies(table[:, 1:]), strict=True))
        return rules

    def _distinct_rows(self, cuts: Cuts) -> Ints:
        return _distinct(self._factors.class_of[np.column_stack(cuts)])

    def _bodies(self, pieces: Ints) -> Iterator[tuple[Symbol, ...]]:
        classes = self._factors.class_of[pieces]
        self._number(classes)
        return zip(*self._symbols[classes.T].tolist(), strict=True)

    def _number(self, classes: Ints) -> None:
        """Give a nonterminal to each of these classes that needs one."""
        new = np.unique(classes[~(self._used[classes] | self._written[classes])])
        self._used[new] = True
        self._symbols[new] = range(self._size, self._size + len(new))
        self._size += len(new)


def _distinct(table: Ints) -> Ints:
    if len(table) == 1:
        return table
    base = int(table.max()) + 1
    keys = table[:, 0]
    for column in table.T[1:]:
        if (int(keys.max()) + 1) * base >= 2**63:
            keys, _ = ranks(keys)
        keys = keys * base + column
    return table[ranks(keys)[1]]
