"""Z3's search for a monoid of a given size that keeps given pairs of words apart.

An automaton whose states are all reached from its start is the Cayley graph of a monoid exactly
when each letter also has a left action: a map that sends the start where the letter does, and
commutes with every move. Words that are known to need different elements take the first numbers,
then come the identity and the rest, breadth first. So each monoid with its generators is one
solution.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from relsub_verify import limits, settings
from relsub_verify.algebra.relations import Table
from relsub_verify.languages.words import Word
from relsub_verify.solver.cnf import Cnf
from relsub_verify.verdict import Undecided

_Z3_EFFORT = 200_000_000  # for each query, in Z3's own reproducible units
_Choice = list[int]  # a variable for each element


class MonoidSearch:
    """The monoids of exactly `size` elements, each with images of `letters` that generate it."""

    def __init__(self, size: int, letters: Sequence[str], distinct: Sequence[Word] = ()) -> None:
        self._elements = range(size)
        self._letters = letters
        self.cnf = Cnf()
        self._reserve(2 * len(letters) ** 2 * size**3)
        self.right = {(p, a): self._exactly_one() for p in self._elements for a in letters}
        self._images: dict[Word, _Choice] = {(): self._exactly_one()}
        for element, word in enumerate(distinct):
            self.cnf.clauses += [[-q] for q in self._image(word) if q != self._image(word)[element]]
        self._number_breadth_first(len(distinct))
        for letter in letters:
            self._add_left_action(letter)

    def keep_apart(self, x: Word, y: Word) -> None:
        self.cnf.clauses += [[-p, -q] for p, q in zip(self._image(x), self._image(y), strict=True)]

    def forbid(self, element: int, letter: str, product: int) -> None:
        self.cnf.clauses.append([-self.right[element, letter][product]])

    def solve(self) -> Table | None:
        model = self.cnf.solve(effort=_Z3_EFFORT)
        if model is None:
            return None

        def chosen(choice: _Choice) -> int:
            return next(q for q, variable in enumerate(choice) if variable in model)

        right = {move: chosen(choice) for move, choice in self.right.items()}
        order = [chosen(self._images[()])]
        columns = {order[0]: list(self._elements)}
        for p in order:
            for letter in self._letters:
                if (q := right[p, letter]) not in columns:
                    order.append(q)
                    columns[q] = [right[x, letter] for x in columns[p]]
        rows = tuple(tuple(order.index(columns[y][x]) for y in order) for x in order)
        return Table(rows, tuple((a, order.index(right[order[0], a])) for a in self._letters))

    def _reserve(self, clauses: int) -> None:
        settings.checkpoint()
        name, most = limits.TYPING_CLAUSES
        if len(self.cnf.clauses) + clauses > most:
            raise Undecided(f"It is past the limit on {name} ({most:,}).")

    def _fresh(self) -> _Choice:
        return [self.cnf.fresh() for _ in self._elements]

    def _exactly_one(self) -> _Choice:
        return self.cnf.one_of(len(self._elements), pairwise_to=len(self._elements))

    def _compose(self, first: _Choice, then: Iterable[_Choice], result: _Choice) -> None:
        for p, targets in zip(first, then, strict=True):
            self.cnf.clauses += [(-p, -q, r) for q, r in zip(targets, result, strict=True)]

    def _moves(self, letter: str) -> list[_Choice]:
        return [self.right[p, letter] for p in self._elements]

    def _number_breadth_first(self, pinned: int) -> None:
        """A further element first appears after the one before it, and in a row above its own."""
        identity, seen = self._images[()], self._fresh()
        self.cnf.clauses.append(identity[: pinned + 1])
        self.cnf.clauses += [[-seen[q], identity[q]] for q in self._elements[pinned:]]
        for place, choice in enumerate(self.right.values(), 1):
            earlier, seen = seen, self._fresh()
            for q in self._elements[pinned:]:
                self.cnf.clauses.append([-seen[q], earlier[q], choice[q]])
                if q > pinned:
                    self.cnf.clauses.append([-choice[q], earlier[q - 1]])
                if place == q * len(self._letters):
                    self.cnf.clauses.append([seen[q]])

    def _add_left_action(self, letter: str) -> None:
        left = [self._exactly_one() for _ in self._elements]
        first = self._exactly_one()
        self._compose(self._images[()], left, first)
        self._compose(self._images[()], self._moves(letter), first)
        for (p, other), move in self.right.items():
            both = self._exactly_one()
            self._compose(move, left, both)
            self._compose(left[p], self._moves(other), both)

    def _image(self, word: Word) -> _Choice:
        """Variables of which at least that of the word's image is true."""
        for end, letter in enumerate(word):
            if (longer := word[: end + 1]) not in self._images:
                self._reserve(len(self._elements) ** 2)
                self._images[longer] = self._fresh()
                self._compose(self._images[word[:end]], self._moves(letter), self._images[longer])
        return self._images[word]
