"""Knuth's test: a grammar that is LR(1), from the left or from the right, is unambiguous."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.parser import Body
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import reachable, useful_bodies

_Item = tuple[int, Body, int, str | None]  # a rule, its dot, and the next letter or None at the end
_NEW_START = -1


def is_lr1(grammar: Grammar, meter: Meter) -> bool:
    bodies = useful_bodies(grammar, meter)
    sides = ({head: [b[::way] for b in bodies[head]] for head in bodies} for way in (1, -1))
    return not bodies or any(_has_no_conflict(side, meter) for side in sides)


def _has_no_conflict(bodies: dict[int, list[Body]], meter: Meter) -> bool:
    first: dict[int, set[str | None]] = {head: set() for head in bodies}  # None: it may be empty

    def letters(form: Body, then: str | None) -> set[str | None]:
        found: set[str | None] = set()
        for symbol in form:
            own = first[symbol] if isinstance(symbol, int) else {symbol}
            meter.spend(len(own) + 1)
            found |= own - {None}
            if None not in own:
                return found
        return found | {then}

    size = -1
    while size != (size := sum(map(len, first.values()))):
        for head, own in bodies.items():
            first[head].update(*(letters(body, None) for body in own))

    def predicted(item: _Item) -> Iterator[_Item]:
        _, body, dot, then = item
        if dot < len(body) and isinstance(head := body[dot], int):
            for letter in letters(body[dot + 1 :], then):
                yield from ((head, own, 0, letter) for own in bodies[head])

    conflicts: list[frozenset[_Item]] = []

    def successors(kernel: frozenset[_Item]) -> Iterable[frozenset[_Item]]:
        shifts, reductions = defaultdict(set), []
        for head, body, dot, then in () if conflicts else reachable(kernel, predicted, meter):
            if dot < len(body):
                shifts[body[dot]].add((head, body, dot + 1, then))
            else:
                reductions.append(then)
        if len(set(reductions) - shifts.keys()) < len(reductions):
            conflicts.append(kernel)
        return map(frozenset, shifts.values())

    reachable([frozenset[_Item]([(_NEW_START, (0,), 0, None)])], successors, meter)
    return not conflicts
