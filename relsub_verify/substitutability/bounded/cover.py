"""Prefixes and suffixes of the words up to a bound, one for each way of behaving.

A word of length k leaves room for bound - k more symbols. If an earlier word, in order of length,
behaves the same within that room, it can take the later one's place everywhere. The prefixes that
remain are the states of a minimal cover automaton (Câmpeanu, Sântean and Yu), which for a
counter has about as many states as the bound, and not its square.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from relsub_verify import settings
from relsub_verify.languages.slices.by_length import Slices

Behaviour = TypeVar("Behaviour", bound=Hashable)


@dataclass
class Representatives:
    """Words numbered by length from the empty one, 0. Each is an earlier one and a letter."""

    lengths: list[int]
    origins: list[tuple[int, int]]
    moves: list[dict[int, int]]  # by letter, the word that stands for the longer one, if it fits

    def letters(self, number: int) -> list[int]:
        """The letters of a word, starting with the one that was added last."""
        letters = []
        while number:
            number, letter = self.origins[number]
            letters.append(letter)
        return letters


def prefixes(slices: Slices, bound: int) -> tuple[Representatives, list[int]]:
    """A prefix behaves as the set of its endings. Also returns the prefixes that are words."""
    diagram = slices.diagram
    found, endings = _explore(slices.upto(bound), diagram.edges.__getitem__, diagram.cut, bound)
    return found, [number for number, node in enumerate(endings) if diagram.accepts[node]]


def suffixes(
    before: Representatives, accepting: list[int], bound: int
) -> tuple[Representatives, list[tuple[int, ...]]]:
    """A suffix behaves as the set of prefixes that it completes. Also returns those sets."""
    incoming: list[list[tuple[int, int]]] = [[] for _ in before.moves]
    for source, row in enumerate(before.moves):
        for letter, target in row.items():
            incoming[target].append((letter, source))

    fitting = [bisect_right(before.lengths, room) for room in range(bound)]

    def cut(completed: tuple[int, ...], room: int) -> tuple[int, ...]:
        return completed[: bisect_left(completed, fitting[room])]

    def steps(completed: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        if len(completed) == 1 and len(arrivals := incoming[completed[0]]) == 1:
            return [(arrivals[0][0], (arrivals[0][1],))]  # the common case, with no sorting
        sources = defaultdict(list)
        for target in completed:
            for letter, source in incoming[target]:
                sources[letter].append(source)
        return [(letter, tuple(sorted(sources[letter]))) for letter in sorted(sources)]

    return _explore(tuple(accepting), steps, cut, bound)


def _explore(
    first: Behaviour,
    steps: Callable[[Behaviour], Iterable[tuple[int, Behaviour]]],
    cut: Callable[[Behaviour, int], Behaviour],
    bound: int,
) -> tuple[Representatives, list[Behaviour]]:
    """Breadth first. `cut` keeps what shows within some room; a false behaviour fits nowhere."""
    found = Representatives([0], [(0, 0)], [{}])
    behaviours = [first]
    known = {first: 0}
    start = 0
    for length in range(1, bound + 1):
        if start == len(behaviours):
            break
        room = bound - length
        earlier, known = known, {}
        for behaviour, number in earlier.items():
            if seen := cut(behaviour, room):
                known.setdefault(seen, number)
        newest, start = range(start, len(behaviours)), len(behaviours)
        for source in newest:
            if not source % 256:
                settings.checkpoint()
            for letter, behaviour in steps(behaviours[source]):
                if seen := cut(behaviour, room):
                    target = found.moves[source][letter] = known.setdefault(seen, len(behaviours))
                    if target == len(behaviours):
                        behaviours.append(seen)
                        found.lengths.append(length)
                        found.origins.append((source, letter))
                        found.moves.append({})
    return found, behaviours
