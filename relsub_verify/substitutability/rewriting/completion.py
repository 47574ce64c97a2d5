"""The rewriting system that a language must have if it is substitutable.

This is Knuth and Bendix's completion with two more sources of equations: related words of one
nonterminal, and related words that a letter makes equal. Each equation joins related words that
share a context, so nothing is guessed. If the completion ends, all that is left to show is that the
grammar derives every word which rewrites to one of its own.
"""

from __future__ import annotations

from itertools import islice

from relsub_verify.effort import TooHard
from relsub_verify.replay.certificates.rewriting.classes import Examples, Kind, find_examples
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.normal_forms import open_overlaps, uncancelled
from relsub_verify.replay.certificates.rewriting.system import Pair, System
from relsub_verify.replay.kernel.outcome import NotReplayed


def completed(factors: Factors, kind: Kind, strict: bool = True) -> tuple[System, Examples]:
    """The rules, and the normal forms of each nonterminal's words. If `strict`, it gives up on a
    rule that plainly does not keep contexts."""
    system = System([], factors.meter)
    examples: Examples = {}
    while pairs := _equations(system, examples, factors, kind):
        shortest = min(map(_size, pairs))
        for pair in pairs:
            if _size(pair) == shortest:
                system = _with_equation(system, pair)
        if strict and any((l in factors) != (r in factors) for l, r in system.rules.items()):
            raise TooHard
    return system, examples


def _size(pair: Pair) -> int:
    return max(map(len, pair))


def _equations(system: System, examples: Examples, factors: Factors, kind: Kind) -> list[Pair]:
    """Overlaps alone may go on for ever where one cancellation would settle them all."""
    if pairs := list(find_examples(examples, factors, kind, system.normal)):
        return pairs
    pairs, settled = list(open_overlaps(system, factors)), True
    for side in uncancelled(system, factors, kind):
        try:
            pairs += islice(side, 1)
        except NotReplayed:
            settled = False
    if not pairs and not settled:
        raise TooHard
    return pairs


def _with_equation(system: System, pair: Pair) -> System:
    """The system with one more rule, and with no left side within another."""
    pending = [pair]
    while pending:
        right, left = sorted(map(system.normal, pending.pop()), key=lambda w: (len(w), w))
        if left == right:
            continue
        alone = System([(left, right)], system.meter)
        kept = {old: new for old, new in system.rules.items() if alone.irreducible(old)}
        pending += [rule for rule in system.rules.items() if rule[0] not in kept]
        system = System({**kept, left: right}.items(), system.meter)
    rules = [(left, system.normal(right)) for left, right in system.rules.items()]
    return System(sorted(rules, key=lambda rule: (len(rule[0]), rule[0])), system.meter)
