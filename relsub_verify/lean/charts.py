"""Earley's algorithm on an automaton: a derivation for a word, or a chart that bounds them all."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from relsub_verify.lean.script import Script, bodies_of, mask, packed, vector
from relsub_verify.replay.kernel.values import Grammar


class _Item(NamedTuple):
    head: int
    body: int
    start: int
    dot: int
    state: int


class Chart:
    """Where each nonterminal leads from the states in which it is wanted."""

    def __init__(
        self, script: Script, grammar: Grammar, start: int, step: Callable[[int, str], int | None]
    ) -> None:
        self._script, self._bodies = script, bodies_of(grammar)
        self._ends: dict[tuple[int, int], dict[int, _Item]] = {}
        self._causes: dict[_Item, tuple[_Item, _Item | None] | None] = {}
        self._pending: list[_Item] = []
        self._advances = 0
        waiting: dict[tuple[int, int], list[_Item]] = defaultdict(list)
        self._predict(0, start)
        for item in self._pending:
            body = self._bodies[item.head][item.body]
            if item.dot == len(body):
                if self._ends[item.head, item.start].setdefault(item.state, item) is item:
                    for parent in waiting[item.head, item.start]:
                        self._advance(parent, item.state, item)
            elif isinstance(symbol := body[item.dot], int):
                waiting[symbol, item.state].append(item)
                for end, child in self._predict(symbol, item.state).items():
                    self._advance(item, end, child)
            elif (target := step(item.state, symbol)) is not None:
                self._advance(item, target, None)

    def _predict(self, head: int, state: int) -> dict[int, _Item]:
        if (head, state) not in self._ends:
            self._ends[head, state] = {}
            for body in range(len(self._bodies[head])):
                self._add(_Item(head, body, state, 0, state), None)
        return self._ends[head, state]

    def _advance(self, item: _Item, state: int, child: _Item | None) -> None:
        self._advances += 1
        self._add(item._replace(dot=item.dot + 1, state=state), (item, child))

    def _add(self, item: _Item, cause: tuple[_Item, _Item | None] | None) -> None:
        self._script.meter.spend()
        if item not in self._causes:
            self._causes[item] = cause
            self._pending.append(item)

    def ends(self, state: int) -> set[int]:
        return set(self._ends[0, state])

    def choices(self, start: int, end: int) -> list[int]:
        """A leftmost derivation: the body for each nonterminal, and 0 for each letter."""
        choices = []
        pending: list[_Item | None] = [self._ends[0, start][end]]
        while pending:
            self._script.spend(10)
            item = pending.pop()
            choices.append(item.body if item else 0)
            self._script.spend(item.head + item.body if item else 0)
            while item and (cause := self._causes[item]):
                item, child = cause
                pending.append(child)
        return choices

    def text(self, states: int) -> str:
        depth = (states - 1).bit_length()
        heads = range(len(self._bodies))
        self._script.spend(2 * (depth + 1) * (self._advances + len(self._causes)))
        self._script.meter.spend(len(heads) * states)
        starts = [mask(p for p in range(states) if (head, p) in self._ends) for head in heads]
        ends = [[mask(self._ends.get((head, p), ())) for p in range(states)] for head in heads]
        return f"⟨{depth}, {vector(starts)}, {packed(ends)}⟩"
