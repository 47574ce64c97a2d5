"""Quotients of polynomials, kept in lowest terms by sympy and compared in SMT-LIB."""

from __future__ import annotations

from functools import cache
from math import comb
from typing import Any

from sympy import ZZ
from sympy.polys.fields import field

from relsub_verify.effort import TooHard
from relsub_verify.solver import smt

Quotient = Any  # sympy's FracElement

_MOST_TERMS = 3_000
_MOST_BITS = 10_000
_SMT_SIGNS = {"==": "=", "!=": "distinct"}


@cache
def unknowns(count: int) -> tuple[Quotient, ...]:
    """Unknowns x0, x1, ... of one field. No name that a user wrote reaches sympy or Z3."""
    return tuple(field([f"x{n}" for n in range(count)], ZZ)[1:])


def is_constant(value: Quotient) -> bool:
    return bool(value.numer.is_ground and value.denom.is_ground)


def places_in(value: Quotient) -> set[int]:
    """The numbers of the unknowns that occur."""
    monomials = (*value.numer, *value.denom)
    return {place for monomial in monomials for place, power in enumerate(monomial) if power}


def manageable(value: Quotient, exponent: int = 1) -> Quotient:
    """The value itself, if that power of it is small enough to write out."""
    for polynomial in (value.numer, value.denom):
        degree = max(map(sum, polynomial), default=0) * exponent
        longest = max((int(c).bit_length() for c in polynomial.values()), default=0)
        if degree > 120 or longest * exponent > _MOST_BITS:
            raise TooHard
        by_degree = comb(degree + len(places_in(value)), degree)
        if min(by_degree, comb(len(polynomial) + exponent, len(polynomial))) > _MOST_TERMS:
            raise TooHard
    return value


def raised(value: Quotient, exponent: int) -> Quotient:
    one = value.field.one
    power = manageable(value, abs(exponent)) ** abs(exponent) if exponent else one
    return one * power if exponent >= 0 else one / power


def written(polynomial: Any) -> str:
    return smt.total(
        smt.times(
            [smt.number(int(factor)), *(f"x{n}" for n, k in enumerate(powers) for _ in range(k))]
        )
        for powers, factor in polynomial.terms()
    )


def minus(value: Quotient, number: int) -> Quotient:
    """sympy's own `zero - 1` is a Python int."""
    return value - value.field(number)


def compared(value: Quotient, sign: str, number: int = 0) -> str:
    """That `value sign number`, without division. It is false where the denominator is zero."""
    value = manageable(minus(value, number))
    top, bottom = written(value.numer), written(value.denom)

    def by_numerator(sign: str) -> str:
        return f"({_SMT_SIGNS.get(sign, sign)} {top} 0)"

    if value.denom.is_ground and value.denom.LC > 0:
        return by_numerator(sign)
    turned = sign.translate(str.maketrans("<>", "><"))
    above = f"(and (> {bottom} 0) {by_numerator(sign)})"
    return f"(or {above} (and (< {bottom} 0) {by_numerator(turned)}))"
