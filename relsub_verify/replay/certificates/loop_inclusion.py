"""That one grammar's words are another's, where the first lies within some w1*…wk*.

Each of its words fits one of a few patterns. There its exponents lie in linear sets that are closed
under its rules, and the other grammar derives the pattern at all of each set.
"""

from typing import Any

from relsub_verify.replay.certificates.inclusion import check_within_automaton
from relsub_verify.replay.certificates.linear_sets import cover
from relsub_verify.replay.certificates.word_families import (
    CountedPattern,
    invariant_sets,
    require_derived,
)
from relsub_verify.replay.kernel.arithmetic import read, read_pattern
from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.values import Automaton, Grammar
from relsub_verify.replay.recompute.automata import reachable

_States = frozenset[tuple[int, int]]  # patterns, each with a state of its own automaton


def check_loop_inclusion(
    certificate: dict[str, Any], inner: Grammar, outer: Grammar, meter: Meter
) -> None:
    patterns = []
    for entry in certificate["loops"]:
        pattern = CountedPattern(
            read_pattern(entry["pattern"], inner.alphabet), read(""), [], meter
        )
        sets = invariant_sets(pattern, inner, entry["invariant"])
        require_derived(pattern, outer, entry, cover(sets, entry["cases"], meter))
        patterns.append(pattern)
    check_within_automaton(inner, _any_of(patterns, inner.alphabet, meter), meter)


def _any_of(patterns: list[CountedPattern], alphabet: tuple[str, ...], meter: Meter) -> Automaton:
    def row(states: _States) -> list[_States]:
        meter.spend(len(states) * len(alphabet))
        return [
            frozenset((n, end) for n, state in states for end in patterns[n].moves[state, letter])
            for letter in alphabet
        ]

    start = frozenset((n, 0) for n in range(len(patterns)))
    numbers = {states: number for number, states in enumerate(reachable([start], row, meter))}
    moves = tuple(tuple(numbers[target] for target in row(states)) for states in numbers)
    ending = (numbers[s] for s in numbers if any(state in patterns[n].ends for n, state in s))
    return Automaton(alphabet, moves, frozenset(ending))
