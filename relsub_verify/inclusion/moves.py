"""The ways in which a goal, that a form lies within a nonterminal, follows from other goals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from relsub_verify.inclusion.joint import Form, JointGrammar
from relsub_verify.inclusion.sampling import Samples, members

Goal = tuple[Form, str]

_WIDEST_FACTOR = 4  # that is replaced on its own
_MOST_BOUNDS = 16


class Move(NamedTuple):
    """Either a case for each alternative of the symbol at `split`, or factors replaced in turn."""

    whole: tuple[Goal, ...]  # about the goal's own word: the cases, or the form that is left
    parts: tuple[tuple[int, Goal], ...] = ()  # proper factors by their start, from the right
    split: int | None = None

    @property
    def goals(self) -> list[Goal]:
        return [*(goal for _, goal in self.parts), *self.whole]


class Moves:
    """To trust the twins is to try nothing else where they fit. Otherwise a failure deep in a large
    grammar sends each goal above it on a search of its own."""

    def __init__(
        self, grammar: JointGrammar, samples: Samples, twins: dict[str, str], trusting: bool
    ) -> None:
        self._trusting = trusting
        self._grammar = grammar
        self._samples = samples
        self._split = partial(split, grammar)
        self._outlines = set(grammar.outlines.values())
        self._twins = str.maketrans(twins)
        targets = grammar.used_by([grammar.outer[0], *grammar.auxiliary])
        self._targets = sum(1 << ord(head) for head in targets)

    def of(self, goal: Goal, depth: int, is_assumed: Callable[[Goal], bool]) -> Iterator[Move]:
        """The likeliest first. A greater depth splits longer forms and tries more factors."""
        form, symbol = goal
        alternatives = self._grammar.alternatives
        if form == symbol or form in alternatives[symbol]:
            yield Move(())
            return
        if (twin := form.translate(self._twins)) == symbol or twin in alternatives[symbol]:
            yield self._split(goal, 0) if twin == symbol else matched(list(form), twin, symbol)
            if self._trusting:
                return
        if symbol in self._outlines and (move := self._towards_outline(goal, twin)):
            yield move
        if not self._samples.within(form, symbol):
            return
        novelty = partial(self._novelty, is_assumed)
        yield from sorted(self._matches(goal), key=novelty)
        yield from sorted(self._replacements(goal), key=novelty)[: depth + 2]
        if len(form) <= depth:
            splits = [self._split(goal, n) for n, s in enumerate(form) if s in alternatives]
            for move in sorted(splits, key=novelty):
                if all(self._samples.within(*case) for case in move.whole):
                    yield move

    def _towards_outline(self, goal: Goal, twin: Form) -> Move | None:
        """The way in which the outline was found: bound each symbol, spell it out, and fold."""
        form, symbol = goal
        if twin != form:
            return matched(list(form), twin, symbol)
        if outline := next(filter(self._outlines.__contains__, form), None):
            return self._split(goal, form.index(outline))
        if form not in self._grammar.folds:
            return None
        start, factor, bound = self._grammar.folds[form]
        rest = form[:start] + bound + form[start + len(factor) :]
        if rest == bound:
            return matched([form], bound, symbol)
        return Move(((rest, symbol),), ((start, (factor, bound)),))

    def _novelty(self, is_assumed: Callable[[Goal], bool], move: Move) -> int:
        """How much the move leaves to prove."""
        self._grammar.effort.spend(10 * len(move.goals))
        return sum(
            len(form) ** 2
            for form, symbol in move.goals
            if not (is_assumed((form, symbol)) or self._samples.parser.derives(symbol, form))
        )

    def _matches(self, goal: Goal) -> Iterator[Move]:
        """The form cut up to fit an alternative."""
        form, symbol = goal
        for body in self._grammar.alternatives[symbol]:
            for parts in self._partitions(form, body):
                yield matched(parts, body, symbol)

    def _partitions(self, form: Form, body: Form) -> Iterator[list[Form]]:
        is_nonterminal = self._grammar.is_nonterminal
        pending: list[tuple[int, list[Form]]] = []
        if len(form) >= len(body) and (body[-1] == form[-1] or is_nonterminal(body[-1])):
            pending.append((0, []))
        while pending:
            start, parts = pending.pop()
            if len(parts) == len(body):
                yield parts
                continue
            symbol, latest = body[len(parts)], len(form) - len(body) + len(parts) + 1
            earliest = latest if latest == len(form) else start + 1
            for stop in range(latest if is_nonterminal(symbol) else start + 1, earliest - 1, -1):
                self._grammar.effort.spend(4)
                part = form[start:stop]
                if part == symbol or (
                    is_nonterminal(symbol) and self._samples.within(part, symbol)
                ):
                    pending.append((stop, [*parts, part]))

    def _replacements(self, goal: Goal) -> Iterator[Move]:
        """A proper factor replaced by a nonterminal. Alone, only an inner nonterminal is."""
        form, symbol = goal
        for width in range(min(len(form) - 1, _WIDEST_FACTOR), 0, -1):
            for start in range(len(form) - width + 1):
                factor = form[start : start + width]
                if width > 1 or factor in self._grammar.inner:
                    for target in self._bounds(factor):
                        rest = form[:start] + target + form[start + width :]
                        if self._samples.within(rest, symbol):
                            yield Move(((rest, symbol),), ((start, (factor, target)),))

    def _bounds(self, factor: Form) -> list[str]:
        """Of a long chain of unit rules, only the lowest few."""
        bounds = list(map(chr, members(self._samples.bounds(factor, self._targets))))
        if len(bounds) > _MOST_BOUNDS:
            bounds.sort(key=lambda head: len(self._grammar.below(head)))
        return bounds[:_MOST_BOUNDS]


def split(grammar: JointGrammar, goal: Goal, place: int) -> Move:
    form, symbol = goal
    bodies = grammar.cases(form[place]).bodies
    grammar.effort.spend(2 * len(bodies))
    cases = tuple((form[:place] + body + form[place + 1 :], symbol) for body in bodies)
    return Move(cases, split=place)


def matched(parts: list[Form], body: Form, symbol: str) -> Move:
    """Each part lies within its symbol of the body, and the body within the nonterminal."""
    if len(body) == 1:
        return Move(((parts[0], body), (body, symbol)))
    placed, start = [], sum(map(len, parts))
    for part, target in zip(reversed(parts), reversed(body), strict=True):
        start -= len(part)
        if part != target:
            placed.append((start, (part, target)))
    return Move(((body, symbol),), tuple(placed))
