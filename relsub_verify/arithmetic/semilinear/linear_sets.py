"""Linear sets of vectors of naturals: a base plus any sum of periods."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import add, mul, sub
from typing import Any, NamedTuple

from relsub_verify.effort import Effort

Vector = tuple[int, ...]
Split = list[Any]  # a way to cover a linear set with smaller ones: see `LinearSet.split`


def plus(left: Vector, right: Vector, times: int = 1) -> Vector:
    return tuple(map(add, left, right if times == 1 else [times * x for x in right]))


def less(left: Vector, right: Vector) -> Vector:
    return tuple(map(sub, left, right))


def dot(left: Iterable[int], right: Iterable[int]) -> int:
    return sum(map(mul, left, right))


def unit(place: int | None, width: int) -> Vector:
    """The zero vector if there is no place."""
    return tuple(int(other == place) for other in range(width))


def is_sum_of(target: Vector, periods: Collection[Vector], effort: Effort) -> bool:
    """Whether periods, each taken any number of times, add up to `target`."""
    if not any(target) or target in periods:
        return True
    if min(target) < 0:
        return False
    rests = {target}
    waiting = list(periods)
    while waiting and rests:
        period = waiting.pop()
        # A coordinate that no later period can change fixes how often this one is taken.
        forced = any(x and not any(p[n] for p in waiting) for n, x in enumerate(period))
        earlier, rests = rests, set()
        for rest in earlier:
            most = min(have // x for have, x in zip(rest, period, strict=True) if x)
            effort.spend(2 if forced else most + 2)
            rests.update(plus(rest, period, -n) for n in range(most if forced else 0, most + 1))
    return (0,) * len(target) in rests


class Condition(NamedTuple):
    """weights · (v - base) is not negative or, with a modulus, is a multiple of it."""

    weights: Vector
    modulus: int = 0


class LinearSet(NamedTuple):
    base: Vector
    periods: tuple[Vector, ...]

    def split(self, how: Split) -> list[LinearSet]:
        """Sets whose union is this one, by how many times each period is taken."""
        base, periods = self

        def changed(start: Vector, place: int, *new: Vector) -> LinearSet:
            return LinearSet(start, (*periods[:place], *new, *periods[place + 1 :]))

        match how:
            case ["peel", k]:  # never, or at least once
                return [changed(base, k), LinearSet(plus(base, periods[k]), periods)]
            case ["compare", j, k]:  # j at least as often as k, or less often
                both = plus(periods[j], periods[k])
                return [changed(base, k, both), changed(plus(base, periods[k]), j, both)]
            case ["residue", k, modulus]:
                stride = tuple(modulus * x for x in periods[k])
                return [changed(plus(base, periods[k], r), k, stride) for r in range(modulus)]
            case _:  # "trade": these multiples sum to zero, so one positive one is not reached
                reached = ((k, n) for k, multiple in enumerate(how[1]) for n in range(multiple))
                return [changed(plus(base, periods[k], n), k) for k, n in reached]

    def describe(self, effort: Effort) -> list[Condition] | Split:
        """Conditions that define the set, or if its periods are dependent, a split that helps.

        Row reduction of (periods | identity) gives each period's multiple as a linear form.
        """
        width, count = len(self.base), len(self.periods)
        effort.spend(1 + width * (count + width) * (count + 1))
        rows = [
            [Fraction(x) for x in (*(period[n] for period in self.periods), *unit(n, width))]
            for n in range(width)
        ]
        for column in range(count):
            found = next((n for n in range(column, width) if rows[n][column]), None)
            if found is None:
                trade, _ = _whole([*(row[column] for row in rows[:column]), Fraction(-1)])
                sides = [trade, tuple(-x for x in trade)]
                smaller = min(sides, key=lambda side: sum(x for x in side if x > 0))
                effort.spend(sum(x for x in smaller if x > 0))
                return ["trade", [*smaller, *[0] * (count - len(trade))]]
            pivot = [x / rows[found][column] for x in rows[found]]
            rows[found] = rows[column]
            rows = [[x - row[column] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
            rows[column] = pivot
        conditions = []
        for place, row in enumerate(rows):
            weights, scale = _whole(row[count:])
            conditions.append(Condition(weights))
            if place >= count:
                conditions.append(Condition(tuple(-x for x in weights)))
            elif gcd(scale, *weights) != scale:
                conditions.append(Condition(weights, scale))
        return conditions


class Piece(NamedTuple):
    base: Vector
    conditions: list[Condition]


def in_pieces(whole: LinearSet, effort: Effort) -> tuple[list[Split], list[Piece]]:
    """The set as a union of pieces with no quantifier (Ginsburg), and its splits in preorder."""
    splits: list[Split] = []
    pieces = []
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        description = part.describe(effort)
        if description[:1] == ["trade"]:
            splits.append(description)
            waiting += reversed(part.split(description))
        else:
            splits.append([])
            pieces.append(Piece(part.base, description))
    return splits, pieces


def _whole(fractions: Sequence[Fraction]) -> tuple[Vector, int]:
    scale = lcm(*(x.denominator for x in fractions))
    return tuple(int(x * scale) for x in fractions), scale
