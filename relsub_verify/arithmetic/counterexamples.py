"""The search for values at which a claim fails, by exact evaluation."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count, product

from relsub_verify.arithmetic.terms import (
    Operation,
    Undefined,
    bits,
    holds,
    subterms,
    variables,
)
from relsub_verify.effort import Effort, TooHard

Point = tuple[int, ...]

MOST_BITS_IN_A_VALUE = 4_000


class Search:
    """What has been seen so far of `claim` at the points that satisfy `where`."""

    def __init__(self, claim: Operation, where: Operation) -> None:
        self.claim, self.where = claim, where
        self.names = variables(claim, where)
        self.complete_to = -1  # every point with no value above this has been tried
        self.has_instance = False  # some point satisfies `where`
        self.passed: set[Point] = set()
        self.failure: Point | None = None
        self.undefined: tuple[Point, str] | None = None

    def values(self, point: Point) -> dict[str, int]:
        return dict(zip(self.names, point, strict=True))

    def fill_box(self, effort: Effort) -> None:
        """Try every point, in order of its largest value, for as long as the effort lasts."""
        with suppress(TooHard):
            for top in count(self.complete_to + 1) if self.names else [0]:
                if any(self._fails(point, effort) for point in _shell(top, len(self.names))):
                    return
                self.complete_to = top

    def probe(self, points: Iterable[Point], effort: Effort) -> None:
        """Try scattered points. A failure among them is moved down as far as bisection goes."""
        for point in points:
            if self.failure is not None or effort.left < 0:
                return
            with suppress(TooHard):
                if self._fails(point, effort):
                    self._shrink(point, Effort(300_000))

    def far_points(self) -> Iterator[Point]:
        """Values beside the constants of the text, and then ever larger ones."""
        constants = {
            abs(int(term))
            for term in (*subterms(self.claim), *subterms(self.where))
            if isinstance(term, Fraction) and bits(term) < MOST_BITS_IN_A_VALUE
        }
        anchors = sorted({max(0, c + step) for c in (1, *constants) for step in (-1, 0, 1)})
        sizes = (size for n in range(3, 130) for size in (2**n, 2**n + 2 ** (n - 1) + 1))
        for size in (*anchors, *sizes):
            others = sorted({size, size + 1, size // 2, *anchors[:6]})
            for place in range(len(self.names)):
                for other in others if len(self.names) > 1 else others[:1]:
                    yield tuple(size if n == place else other for n in range(len(self.names)))

    def _fails(self, point: Point, effort: Effort) -> bool:
        effort.spend(1 + len(point))
        values = self.values(point)
        try:
            if not holds(self.where, values, effort):
                return False
            self.has_instance = True
            if holds(self.claim, values, effort):
                self.passed.add(point)
                return False
        except Undefined as why:
            self.undefined = self.undefined or (point, str(why))
            return False
        self.failure = point
        return True

    def _shrink(self, point: Point, effort: Effort) -> None:
        for place in range(len(point)):
            below = -1
            while below + 1 < point[place]:
                middle = (below + point[place]) // 2
                lower = (*point[:place], middle, *point[place + 1 :])
                if self._fails(lower, effort):
                    point = lower
                else:
                    below = middle


def points_near(reals: Sequence[Fraction]) -> Iterator[Point]:
    if all(abs(int(real)).bit_length() < MOST_BITS_IN_A_VALUE for real in reals):
        yield from product(*([max(0, int(real)), max(0, int(real) + 1)] for real in reals))


def points_in_order(width: int) -> Iterator[Point]:
    for top in count() if width else [0]:
        yield from _shell(top, width)


def _shell(top: int, width: int) -> Iterator[Point]:
    """The points whose largest value is `top`."""
    if width <= 1:
        yield (top,) * width
        return
    for first in reversed(range(width)):
        yield from product(*[range(top)] * first, [top], *[range(top + 1)] * (width - first - 1))
