"""The operations on languages, each compared in full with its recorded value."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, Recorded
from relsub_verify.replay.kernel.values import Automaton, Grammar, Language, Sample, split_words
from relsub_verify.replay.recompute.automata import (
    automaton_of,
    grammar_of,
    minimal,
    reachable,
    require_same,
)


def words(meter: Meter, *entries: str | Sequence[str]) -> Sample:
    return Sample(tuple(split_words(entries)))


def combined(
    rule: Callable[[bool, bool], bool], left: Language, right: Language, meter: Meter
) -> Automaton:
    """The words for which `rule` holds of being in the left language and in the right."""
    first, second = automaton_of(left, meter), automaton_of(right, meter)
    letters = tuple(sorted({*first.alphabet, *second.alphabet}))

    def after(pair: tuple[Any, Any]) -> list[tuple[Any, Any]]:
        return [(first.step(pair[0], a), second.step(pair[1], a)) for a in letters]

    numbers = {pair: n for n, pair in enumerate(reachable([(0, 0)], after, meter))}
    moves = tuple(tuple(numbers[target] for target in after(pair)) for pair in numbers)
    kept = (n for (p, q), n in numbers.items() if rule(p in first.accepting, q in second.accepting))
    return Automaton(letters, moves, frozenset(kept))


def _check_operation(
    rule: Callable[[bool, bool], bool], recorded: Recorded, left: Language, right: Language
) -> None:
    built = combined(rule, left, right, recorded.meter)
    require_same(recorded.value, minimal(built, recorded.meter))


check_intersection = partial(_check_operation, lambda left, right: left and right)
check_difference = partial(_check_operation, lambda left, right: left and not right)


def _check_construction(
    bodies: list[tuple[int, ...]], recorded: Recorded, *operands: Language
) -> None:
    """`bodies` are the start's rules, with 0 for itself and 1, 2, ... for the operands."""
    starts, names, rules = [0], ["S"], []
    for grammar in map(grammar_of, operands):
        starts.append(shift := len(names))
        names += grammar.names
        rules += [
            (head + shift, tuple(s + shift if isinstance(s, int) else s for s in body))
            for head, body in grammar.rules
        ]
    rules[:0] = [(0, tuple(starts[place] for place in body)) for body in bodies]
    letters = tuple(sorted({letter for operand in operands for letter in operand.alphabet}))
    built: Language = Grammar(letters, tuple(names), tuple(rules))
    if not any(isinstance(operand, Grammar) for operand in operands):
        built = minimal(automaton_of(built, recorded.meter), recorded.meter)
    require_same(recorded.value, built)


def check_union(recorded: Recorded, left: Language, right: Language) -> None:
    if isinstance(left, Grammar) or isinstance(right, Grammar):
        _check_construction([(1,), (2,)], recorded, left, right)
    else:
        _check_operation(lambda first, second: first or second, recorded, left, right)


def check_concat(recorded: Recorded, left: Language, right: Language) -> None:
    _check_construction([(1, 2)], recorded, left, right)


def check_star(recorded: Recorded, language: Language) -> None:
    _check_construction([(), (1, 0)], recorded, language)
