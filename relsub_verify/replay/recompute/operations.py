"""The operations on languages, each compared in full with its recorded value."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded
from relsub_verify.replay.kernel.parser import Node, chart_along
from relsub_verify.replay.kernel.values import (
    Automaton,
    Grammar,
    Language,
    Sample,
    read_word,
    split_words,
)
from relsub_verify.replay.recompute.automata import (
    automaton_of,
    grammar_of,
    minimal,
    reachable,
    require_same,
)
from relsub_verify.replay.recompute.grammars import NamedRule, require_renaming, trim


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


def check_intersection(recorded: Recorded, left: Language, right: Language) -> None:
    meter = recorded.meter
    if isinstance(left, Sample):
        _check_filter(True, recorded, left, right)
    elif isinstance(right, Sample):
        _check_filter(True, recorded, right, left)
    elif not isinstance(recorded.value, Grammar):
        _check_operation(lambda first, second: first and second, recorded, left, right)
    else:
        if _automaton_if_any(left, meter) is not None:
            left, right = right, left
            if _automaton_if_any(left, meter) is not None:
                raise NotReplayed("two regular languages should meet in an automaton")
        built = _restricted(grammar_of(left), automaton_of(right, meter), meter)
        require_renaming(recorded.value, built, meter)


def check_difference(recorded: Recorded, left: Language, right: Language) -> None:
    if isinstance(left, Sample):
        _check_filter(False, recorded, left, right)
        return
    meter = recorded.meter
    if _automaton_if_any(right, meter) is None:  # what it has of a finite language is finite
        right = _restricted(grammar_of(right), automaton_of(left, meter), meter)
    letters = Automaton(left.alphabet, ((0,) * len(left.alphabet),), frozenset())
    complement = combined(lambda _, inside: not inside, letters, right, meter)
    check_intersection(recorded, left, complement)


def _automaton_if_any(language: Language, meter: Meter) -> Automaton | None:
    try:
        return automaton_of(language, meter)
    except NotReplayed:
        meter.spend(0)  # stops here if the work ran out
        return None


def _check_filter(inside: bool, recorded: Recorded, sample: Sample, other: Language) -> None:
    kept = (w for w in set(sample.entries) if other.accepts(w, recorded.meter) == inside)
    letters = tuple(sorted({*sample.alphabet, *other.alphabet}))
    built = automaton_of(Grammar(letters, ("S",), tuple((0, w) for w in kept)), recorded.meter)
    require_same(recorded.value, minimal(built, recorded.meter))


def _restricted(grammar: Grammar, automaton: Automaton, meter: Meter) -> Grammar:
    """Bar-Hillel's grammar is the parse forest of the automaton.

    The first part of a body has a nonterminal of its own only where it splits in several ways.
    """
    automaton = minimal(automaton, meter)
    chart = chart_along(grammar.rules, automaton.step, meter)

    def bodies(item: Node) -> Iterator[list[Hashable]]:
        for parts in chart[item]:
            body: list[Hashable] = []
            while parts:
                meter.spend()
                before = parts[0]
                body.append(parts[1] if parts[1:] else grammar.rules[before[0]][1][before[1]])
                body += [before] if len(chart[before]) > 1 else []
                parts = () if len(chart[before]) > 1 else chart[before][0]
            yield body[::-1]

    goals = [goal for state in automaton.accepting if (goal := (0, 0, state)) in chart]
    rules: list[NamedRule] = [(None, [goal]) for goal in goals]
    for node, ways in chart.items():
        items = [item for (item,) in ways] if len(node) == 3 else [node] * (len(ways) > 1)
        rules += [(node, body) for item in items for body in bodies(item)]
    letters = tuple(sorted({*grammar.alphabet, *automaton.alphabet}))
    return trim(goals[0] if len(goals) == 1 else None, rules, letters, meter)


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


def check_concat(recorded: Recorded, left: Any, right: Any = None, *more: Any) -> None:
    parts = [part for part in (left, right, *more) if part is not None]
    letters = {letter for part in parts for letter in getattr(part, "alphabet", ())}
    operands = [Sample((read_word(p, letters),)) if isinstance(p, str | list) else p for p in parts]
    _check_construction([tuple(range(1, len(parts) + 1))], recorded, *operands)


def check_star(recorded: Recorded, language: Language) -> None:
    _check_construction([(), (1, 0)], recorded, language)
