"""Replays the learner with the paper's rules, written out literally."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, cast

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, require
from relsub_verify.replay.kernel.parser import Body, Word
from relsub_verify.replay.kernel.values import Grammar, Relation, Sample, read_word
from relsub_verify.replay.recompute.learning.reduced_hypothesis import have_same_words


class Learned(Grammar):
    """The product's reduced hypothesis. Its rules are not the paper's, but its words must be."""

    def __init__(self, literal: Grammar, meter: Meter) -> None:
        vars(self).update(alphabet=literal.alphabet, literal=literal, meter=meter)

    def accepts(self, word: Word, meter: Meter) -> bool:
        literal: Grammar = vars(self)["literal"]
        return literal.accepts(word, meter)

    def keep(self, recorded: Grammar) -> None:
        require(
            isinstance(recorded, Grammar) and recorded.alphabet == self.alphabet, "wrong letters"
        )
        vars(self).update(recorded=recorded)

    @cached_property
    def _confirmed(self) -> Grammar:
        """Only a check that reads the rules pays for this."""
        literal, meter, recorded = map(vars(self).get, ("literal", "meter", "recorded"))
        if not (literal and meter and recorded and have_same_words(literal, recorded, meter)):
            raise NotReplayed("that the reduced hypothesis has the words of the literal one")
        return cast(Grammar, recorded)

    @property
    def rules(self) -> tuple[tuple[int, Body], ...]:
        return self._confirmed.rules

    @property
    def names(self) -> tuple[str, ...]:
        return self._confirmed.names


def hypothesis(
    sample: Sequence[Word], relation: Relation, meter: Meter, starts: Sequence[Word] | None = None
) -> Grammar:
    """Every non-empty factor has a nonterminal, and the start leads to those of the sample's words.

    If `starts` are given, it leads to theirs instead.
    """
    meter.spend(sum(len(word) ** 3 for word in sample))
    number: dict[Word, int] = {}
    sharing: dict[tuple[Word, Word, Hashable], set[int]] = {}
    for word in sample:
        for start in range(len(word)):
            for end in range(start + 1, len(word) + 1):
                factor = word[start:end]
                number.setdefault(factor, len(number) + 1)
                key = word[:start], word[end:], relation.image(factor)
                sharing.setdefault(key, set()).add(number[factor])
    meter.spend(sum(len(group) ** 2 for group in sharing.values()))
    rules: list[tuple[int, tuple[int | str, ...]]] = []
    rules += [(0, (number[word],) if word else ()) for word in starts or sample]
    rules += [(x, (y,)) for group in sharing.values() for x in group for y in group if x != y]
    for factor, head in number.items():
        cuts = range(1, len(factor))
        rules += [(head, (number[factor[:cut]], number[factor[cut:]])) for cut in cuts]
        if len(factor) == 1:
            rules.append((head, factor))
    alphabet = tuple(sorted({symbol for word in sample for symbol in word}))
    return Grammar(alphabet, tuple(map(str, range(len(number) + 1))), tuple(dict.fromkeys(rules)))


def last_hypothesis(fed: Sequence[Word], relation: Relation, meter: Meter) -> Grammar:
    """The online learner rebuilds, from all words read, only when it misses one."""
    learned = hypothesis([], relation, meter)
    for count, word in enumerate(fed, 1):
        if not learned.accepts(word, meter):
            learned = hypothesis(fed[:count], relation, meter)
    return learned


def learn(meter: Meter, sample: Sample, r: Relation, factor: Any = None) -> Learned:
    starts = None if factor is None else [read_word(factor, sample.alphabet)]
    return Learned(hypothesis(sample.entries, r, meter, starts), meter)


def learn_online(meter: Meter, sample: Sample, r: Relation) -> Learned:
    return Learned(last_hypothesis(sample.entries, r, meter), meter)
