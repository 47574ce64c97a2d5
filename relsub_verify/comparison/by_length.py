"""Two languages compared length by length, where equal slices are the same node."""

from __future__ import annotations

from functools import cache
from math import inf

from relsub_verify import settings
from relsub_verify.comparison.direction import Direction
from relsub_verify.languages.slices.by_length import Diagram


class StraySearch:
    """Looks for stray words by increasing length, and stops at the first length that has one."""

    def __init__(self, directions: list[Direction]) -> None:
        self._directions = directions
        self._languages = directions[0].inner, directions[0].outer
        self._diagram = Diagram(a for language in self._languages for a in language.alphabet)
        self._slices = cache(self._diagram.slices)
        self.completed: int | None = None
        self.words = 0

    def run(self, bound: int, most_nodes: float = inf) -> None:
        """Goes on from where it stopped, with the directions that are still open."""
        directions = [direction for direction in self._directions if not direction.method]
        diagram = self._diagram
        for length in range(0 if self.completed is None else self.completed + 1, bound + 1):
            if not directions or len(diagram.edges) > most_nodes:
                return
            settings.progress("Comparing words by length", length, bound)
            words = {language: self._slices(language).at(length) for language in self._languages}
            for one in directions:
                one.stray = diagram.first_difference(words[one.inner], words[one.outer])
            if any(direction.stray is not None for direction in directions):
                return
            self.words += diagram.count(words[self._languages[0]])
            self.completed = length
            settings.completed_bound(length)
