"""The exact probability of a sentence: the least solution of its forest's equations.

All weights here are positive, so each cycle's equations are irreducible. Where they are linear they
have one solution. Otherwise, which takes empty rules, Newton's method suggests a fraction. A
positive solution of x = f(x) is the least exactly when the spectral radius of f′(x) is at most 1
(convexity and Perron-Frobenius), that is, when eliminating in I − f′(x) meets only positive pivots,
except that the last may be 0.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor, isqrt, prod

from relsub_verify import settings
from relsub_verify.errors import InternalError
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.training.exact_values import ONE, within_limit
from relsub_verify.verdict import Undecided

Polynomial = list[tuple[Fraction, tuple[int, ...]]]  # coefficients with their unknown nodes
Equations = dict[int, Polynomial]
Point = dict[int, Fraction]

_CONSTANT = -1  # its place in a row
_GRID = 2**512  # Newton's steps are rounded down to this grid, which keeps them below the solution
_NEWTON_STEPS = 200


def inside_values(forest: Forest, weights: Sequence[Fraction]) -> Point:
    values: Point = {}
    for component in forest.components:
        settings.checkpoint()
        equations = {node: _polynomial(forest, node, weights, values) for node in component}
        degree = max(len(unknowns) for terms in equations.values() for _, unknowns in terms)
        values.update((_image, _solve_linear, _solve_quadratic)[degree](equations))
        within_limit(values[component[0]])
    return values


def _polynomial(forest: Forest, node: int, weights: Sequence[Fraction], known: Point) -> Polynomial:
    terms = []
    for rule, children in forest.edges[node]:
        coefficient = weights[rule] if rule >= 0 else ONE
        for child in children:
            if child in known:
                coefficient *= known[child]
        terms.append((coefficient, tuple(child for child in children if child not in known)))
    return terms


def _image(equations: Equations, point: Point | None = None) -> Point:
    value_of = (point or {}).__getitem__
    return {
        node: sum((prod(map(value_of, unknowns), start=c) for c, unknowns in terms), Fraction(0))
        for node, terms in equations.items()
    }


def _eliminate(equations: Equations) -> Iterator[tuple[int, Fraction, Point]]:
    """Each unknown with its pivot and its row over the later ones. Stop at a pivot of 0 or less."""
    rows: dict[int, Point] = {node: {} for node in equations}
    readers: dict[int, set[int]] = {node: set() for node in [_CONSTANT, *equations]}

    def add(node: int, unknown: int, amount: Fraction) -> None:
        rows[node][unknown] = rows[node].get(unknown, 0) + amount
        readers[unknown].add(node)

    for node, terms in equations.items():
        for coefficient, unknowns in terms:
            add(node, unknowns[0] if unknowns else _CONSTANT, coefficient)
    for node in reversed(equations):
        settings.checkpoint()
        row = rows.pop(node)
        pivot = 1 - row.pop(node, Fraction(0))
        yield node, pivot, row
        for reader in readers[node] & rows.keys():
            share = within_limit(rows[reader].pop(node) / pivot)
            for unknown, amount in row.items():
                add(reader, unknown, share * amount)


def _solve_linear(equations: Equations) -> Point:
    steps = []
    for node, pivot, row in _eliminate(equations):
        if pivot <= 0:
            raise InternalError("The sum over a cycle diverges, though the weights sum to 1.")
        steps.append((node, pivot, row))
    values = {_CONSTANT: ONE}
    for node, pivot, row in reversed(steps):
        values[node] = sum(amount * values[unknown] for unknown, amount in row.items()) / pivot
    del values[_CONSTANT]
    return values


def _tangent(equations: Equations, point: Point) -> Equations:
    tangent: Equations = {node: [] for node in equations}
    for node, terms in equations.items():
        for c, unknowns in terms:
            if len(unknowns) < 2:
                tangent[node].append((c, unknowns))
            else:
                u, v = unknowns
                tangent[node] += [(c * point[u], (v,)), (c * point[v], (u,))]
                tangent[node].append((-c * point[u] * point[v], ()))
    return tangent


def _solve_quadratic(equations: Equations) -> Point:
    point = dict.fromkeys(equations, Fraction(0))
    for _ in range(_NEWTON_STEPS):
        exact = _solve_linear(_tangent(equations, point))
        following = {node: Fraction(max(0, floor(x * _GRID)), _GRID) for node, x in exact.items()}
        step = max(abs(following[node] - point[node]) for node in point) + Fraction(1, _GRID)
        point, longest = following, 1 + isqrt(floor(1 / step) // 16)
        guess = {node: x.limit_denominator(longest) for node, x in point.items()}
        if _is_least_solution(equations, guess):
            return guess
        if step * _GRID < 100:
            break
    raise Undecided(
        "The likelihood has no exact value here. Through the empty rules, the probability of "
        "deriving the empty word solves a non-linear equation. Such a number is usually "
        "irrational, and no fraction was found that fits this one."
    )


def _is_least_solution(equations: Equations, point: Point) -> bool:
    if not all(point.values()) or _image(equations, point) != point:
        return False
    for done, (_, pivot, _) in enumerate(_eliminate(_tangent(equations, point)), 1):
        if pivot <= 0:
            return pivot == 0 and done == len(equations)
    return True
