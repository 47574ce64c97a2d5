"""Weights that a method cannot leave for want of a reason to prefer one way to another."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations, islice

import numpy as np

from relsub_verify.languages.grammars.grammar import START, Grammar, Rule
from relsub_verify.languages.graph_search import reachable
from relsub_verify.training.likelihood.numeric.scorer import Scorer
from relsub_verify.training.likelihood.numeric.sweeps import Floats

_NUDGE = 2.0**-26  # of a logarithm: far above rounding, and too little to do more than break ties
_MOST_PAIRS = 100_000


def interchangeable(grammar: Grammar, logs: Floats) -> tuple[str, str] | None:
    """Two nonterminals in use whose swap changes no weight. EM treats them alike for ever."""
    rounded = zip(grammar.rules, np.round(logs, 6).tolist(), strict=True)
    weights = {rule: log for rule, log in rounded if log > -np.inf}

    def below(head: int) -> list[int]:
        rules = (grammar.rules[number] for number in grammar.rules_of[head])
        return [s for rule in rules if rule in weights for s in rule.body if isinstance(s, int)]

    used = set(reachable([START], below))
    mentions: defaultdict[int | str, list[Rule]] = defaultdict(list)
    for rule in weights:
        for symbol in (rule.head, *rule.body) if rule.head in used else ():
            mentions[symbol].append(rule)

    def swaps(one: int, other: int) -> bool:
        image: dict[int | str, int] = {one: other, other: one}
        return all(
            weights.get(Rule(image.get(head, head), tuple(image.get(s, s) for s in body)))
            == weights[Rule(head, body)]
            for head, body in mentions[one]
        )

    alike: defaultdict[tuple[float, ...], list[int]] = defaultdict(list)
    for head in sorted(used):
        alike[tuple(sorted(map(weights.__getitem__, mentions[head])))].append(head)
    pairs = islice(
        (pair for group in alike.values() for pair in combinations(group, 2)), _MOST_PAIRS
    )
    return next(((grammar.names[a], grammar.names[b]) for a, b in pairs if swaps(a, b)), None)


def ties_broken(scorer: Scorer, logs: Floats, random: np.random.Generator) -> Floats | None:
    """These weights but for a nudge, under which the best parses have other rule counts.

    None if all best parses have the same counts: a random nudge or its opposite would show others.
    """
    counts, nudge = scorer.best(logs).counts, _NUDGE * random.random(len(logs))
    nudged = logs - nudge, np.minimum(logs + nudge, 0)  # no weight above 1, or a cycle could gain
    return next((x for x in nudged if not np.array_equal(scorer.best(x).counts, counts)), None)
