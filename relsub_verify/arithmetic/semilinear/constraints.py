"""Linear conditions on natural-number parameters, with and, or and not."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from relsub_verify.arithmetic.semilinear.linear_sets import Piece, Vector, dot, less, unit
from relsub_verify.arithmetic.terms import COMPARISONS, Operation, Term
from relsub_verify.errors import InputError
from relsub_verify.solver import smt


class Affine(NamedTuple):
    constant: int
    weights: Vector

    def at(self, point: Sequence[int]) -> int:
        return self.constant + dot(self.weights, point)

    def below_zero(self) -> Atom:
        return Atom(Affine(-self.constant - 1, tuple(-x for x in self.weights)))


class Atom(NamedTuple):
    """The form is not negative or, with a modulus, is a multiple of it."""

    form: Affine
    modulus: int = 0


class Junction(NamedTuple):
    sign: str  # "and", "or", or "not" for "none of"
    parts: tuple[Constraint, ...]


Constraint = Atom | Junction


def affine(term: Term, names: Sequence[str]) -> Affine:
    """An exponent as a linear form."""
    form = _linear(term, names)
    if any(x.denominator != 1 for x in form):
        raise InputError("An exponent in a pattern must have whole coefficients, as in a^(2*i+1).")
    return _scaled(form)


def constraint(condition: Any, names: Sequence[str]) -> Constraint:
    sign, parts = condition
    if sign not in COMPARISONS:
        return Junction(sign, tuple(constraint(part, names) for part in parts))
    match parts:
        case Operation("%", (term, Fraction() as modulus)), Fraction() as rest if (
            sign in ("==", "!=") and 0 <= rest < modulus
        ):
            form = _linear(Operation("-", (term, rest)), names)
            if all(x.denominator == 1 for x in (*form, rest, modulus)):
                atom = Atom(_scaled(form), _scaled([modulus]).constant)
                return atom if sign == "==" else Junction("not", (atom,))
    difference = _scaled(_linear(Operation("-", parts), names))
    at_least, below = Atom(difference), difference.below_zero()
    at_most = Atom(below.form._replace(constant=-difference.constant))
    if sign in ("==", "!="):
        equal = Junction("and", (at_least, at_most))
        return equal if sign == "==" else Junction("not", (equal,))
    return {">=": at_least, "<": below, "<=": at_most, ">": at_most.form.below_zero()}[sign]


def in_piece(piece: Piece, coordinates: Sequence[Affine], width: int) -> Junction:
    """That the vector of these forms, each in `width` parameters, lies in the piece."""
    offset = less(tuple(form.constant for form in coordinates), piece.base)
    columns = [[form.weights[place] for form in coordinates] for place in range(width)]
    atoms = (
        Atom(Affine(dot(weights, offset), tuple(dot(weights, c) for c in columns)), modulus)
        for weights, modulus in piece.conditions
    )
    return Junction("and", tuple(atoms))


def satisfied(formula: Constraint, point: Vector) -> bool:
    if isinstance(formula, Atom):
        value = formula.form.at(point)
        return value % formula.modulus == 0 if formula.modulus else value >= 0
    truths = (satisfied(part, point) for part in formula.parts)
    return all(truths) if formula.sign == "and" else any(truths) == (formula.sign == "or")


def to_smt(formula: Constraint, terms: Sequence[str]) -> str:
    if isinstance(formula, Atom):
        value = smt.combination(*formula.form, terms)
        return f"(= (mod {value} {formula.modulus}) 0)" if formula.modulus else f"(>= {value} 0)"
    parts = [to_smt(part, terms) for part in formula.parts]
    if formula.sign == "and":
        return smt.all_of(parts)
    return smt.any_of(parts) if formula.sign == "or" else f"(not {smt.any_of(parts)})"


def _linear(term: Term, names: Sequence[str]) -> list[Fraction]:
    """The constant, then each parameter's coefficient."""
    if isinstance(term, Fraction):
        return [term, *[Fraction(0)] * len(names)]
    if isinstance(term, str):
        return list(map(Fraction, unit(1 + names.index(term), 1 + len(names))))
    left, right = (_linear(part, names) for part in term.parts)
    if term.sign in ("+", "-"):
        return [x + y if term.sign == "+" else x - y for x, y in zip(left, right, strict=True)]
    if term.sign == "*" and not (any(left[1:]) and any(right[1:])):
        return [x * right[0] for x in left] if any(left[1:]) else [left[0] * y for y in right]
    if term.sign == "/" and right[0] and not any(right[1:]):
        return [x / right[0] for x in left]
    raise InputError(
        "The exponents and conditions of a word family must be linear, such as 2*i + 1 <= j; "
        "a remainder is written (i - j) % 3 == 1."
    )


def _scaled(form: Sequence[Fraction]) -> Affine:
    scale = lcm(*(x.denominator for x in form))
    constant, *weights = (int(x * scale) for x in form)
    if max(map(abs, (constant, *weights))) > 10**100:
        raise InputError("A number in a word family may have at most 100 digits.")
    return Affine(constant, tuple(weights))
