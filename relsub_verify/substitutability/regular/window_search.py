"""Which windows make a regular language substitutable.

Let M be the syntactic monoid. For k + l > 0, window(k, l) fails exactly when some set u·M·v with
|u| = k and |v| = l holds a conflict. If u·M·v holds one, so does the set for any prefix of u and
any prefix of v. So the search walks u through the classes and v through the sets, letter by
letter, and turns back where the conflict is gone. Both graphs are finite: a walk can go on for
ever exactly when it meets a cycle, and then windows of every width on that side fail.

A conflict within part of u·M is one within u·M, so the search first tries small parts.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from math import inf
from typing import Generic, NamedTuple, TypeVar

from relsub_verify import settings
from relsub_verify.algebra.factor_classes import IDENTITY
from relsub_verify.errors import InternalError
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.regular.conflicts import Contexts, Rivals

_Node = TypeVar("_Node", bound=Hashable)
_Set = frozenset[int]
_Routes = dict[int, tuple[int, str]]  # each class with the one before it and the letter between
_FIRST_PART, _PART_GROWTH = 2, 4


class Failure(NamedTuple):
    """Conflicting factors with a common prefix and suffix, each of which may have a pump.

    `left_pump` after the first `prefix` symbols, or `right_pump` at the end, leaves both factors
    in their syntactic classes, however often it is repeated. A pump that is not asked for is empty.
    """

    x: Word
    y: Word
    prefix: int
    left_pump: Word
    right_pump: Word


class _Walk(NamedTuple, Generic[_Node]):
    letters: Word
    end: _Node
    cycle: Word  # leads from the walk's end back to it


class WindowSearch:
    def __init__(self, classes: Contexts) -> None:
        self._classes = classes
        self._parts: dict[tuple[int, int], _Routes] = {}
        self._sets: dict[_Set, _Set] = {}
        self._images: dict[_Set, list[tuple[str, _Set]]] = {}
        self._has_conflict: dict[_Set, bool] = {}
        self._heights: dict[_Set, int] = {}

    def failure(self, k: float, l: float) -> Failure | None:
        """Why window(k, l) fails, for k + l > 0. An infinite side stands for every width."""
        most = _FIRST_PART
        while True:
            failure, complete = self._attempt(k, l, most)
            if failure is not None or complete:
                return failure
            most *= _PART_GROWTH

    def _attempt(self, k: float, l: float, most: int) -> tuple[Failure | None, bool]:
        """Search with at most `most` classes of each u·M; say whether that left nothing out."""
        suffixes: dict[int, _Walk[_Set] | None] = {}

        def fails(prefix: int) -> bool:
            if prefix not in suffixes:
                part = self._set(self._part(prefix, most))
                walkable = self._conflict_in(part)
                suffixes[prefix] = _walk(part, self._moves, l, self._heights) if walkable else None
            return suffixes[prefix] is not None

        def prefix_moves(prefix: int) -> Iterator[tuple[str, int]]:
            return (move for move in self._classes.successors(prefix).items() if fails(move[1]))

        left = _walk(IDENTITY, prefix_moves, k, {}) if k or fails(IDENTITY) else None
        if left is None:
            given_up = (prefix for prefix, suffix in suffixes.items() if suffix is None)
            return None, all(len(self._part(prefix, most)) < most for prefix in given_up)
        return self._failure(left, self._part(left.end, most), suffixes[left.end]), True

    def _part(self, prefix: int, most: int) -> _Routes:
        """The first classes of prefix·M, breadth first."""
        if (prefix, most) not in self._parts:
            routes, queue = {prefix: (prefix, "")}, [prefix]
            for element in queue:
                if len(queue) == most:
                    break
                for letter, successor in self._classes.successors(element).items():
                    if successor not in routes and len(queue) < most:
                        routes[successor] = element, letter
                        queue.append(successor)
            self._parts[prefix, most] = routes
            self._classes.account(2 * len(routes))
        return self._parts[prefix, most]

    def _moves(self, elements: _Set) -> Iterator[tuple[str, _Set]]:
        if elements not in self._images:
            images: dict[str, list[int]] = {}
            for element in elements:
                for letter, successor in self._classes.successors(element).items():
                    images.setdefault(letter, []).append(successor)
            self._images[elements] = [(a, self._set(images[a])) for a in sorted(images)]
            self._classes.account(len(images))
        return (move for move in self._images[elements] if self._conflict_in(move[1]))

    def _set(self, elements: Iterable[int]) -> _Set:
        """Equal sets are one object, which makes them quick to look up."""
        if (members := frozenset(elements)) not in self._sets:
            self._sets[members] = members
            self._classes.account(len(members) + 4)
        return self._sets[members]

    def _conflict_in(self, elements: _Set) -> bool:
        if len(elements) < 2:
            return False
        if elements not in self._has_conflict:
            self._has_conflict[elements] = self._conflict(sorted(elements)) is not None
        return self._has_conflict[elements]

    def _conflict(self, elements: Iterable[int]) -> list[int] | None:
        rivals = Rivals(self._classes)
        for element in elements:
            settings.checkpoint()
            if (rival := rivals.add(element)) is not None:
                return [rival, element]
        return None

    def _failure(self, left: _Walk[int], part: _Routes, right: _Walk[_Set] | None) -> Failure:
        origins: dict[int, int] = {}
        for element in part:
            if (
                right is not None
                and (end := self._classes.times(element, right.letters)) is not None
            ):
                origins.setdefault(end, element)
        if right is None or (pair := self._conflict(origins)) is None:
            raise InternalError("The search for a window lost the conflict that it followed.")
        # The cycle permutes its set of classes, so some power of it fixes these two.
        pump = right.cycle
        while [self._classes.times(end, pump) for end in pair] != pair:
            settings.checkpoint()
            pump += right.cycle
        prefix, suffix = left.letters + left.cycle, right.letters + pump
        x, y = (prefix + _route(part, origins[end]) + suffix for end in pair)
        return Failure(x, y, len(prefix), left.cycle, pump)


def _route(routes: _Routes, element: int) -> Word:
    letters = []
    while routes[element][0] != element:
        element, letter = routes[element]
        letters.append(letter)
    return tuple(reversed(letters))


def _walk(
    start: _Node,
    moves: Callable[[_Node], Iterator[tuple[str, _Node]]],
    length: float,
    heights: dict[_Node, int],
) -> _Walk[_Node] | None:
    """A walk of `length` moves, or one into a cycle if that is infinite.

    `heights` remembers the longest walk from each node that was searched in full.
    """
    if heights.get(start, inf) < length:
        return None
    nodes, rests, tallest = [start], [moves(start)], [0]
    letters: list[str] = []
    depths = {start: 0}
    while len(letters) < length:
        for letter, node in rests[-1]:
            if len(nodes) + heights.get(node, inf) < length:
                tallest[-1] = max(tallest[-1], heights[node] + 1)
                continue
            letters.append(letter)
            if length == inf and depths.setdefault(node, len(nodes)) < len(nodes):
                return _Walk(tuple(letters[: depths[node]]), node, tuple(letters[depths[node] :]))
            nodes.append(node)
            rests.append(moves(node))
            tallest.append(0)
            break
        else:
            settings.checkpoint()
            height = heights[nodes.pop()] = tallest.pop()
            rests.pop()
            if not nodes:
                return None
            letters.pop()
            tallest[-1] = max(tallest[-1], height + 1)
    return _Walk(tuple(letters), nodes[-1], ())
