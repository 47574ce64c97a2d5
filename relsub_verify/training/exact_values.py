"""Exact values: keeping them within the limit on digits, and showing them."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import floor, log10

from relsub_verify import limits
from relsub_verify.languages.notation.assembly import show_rounded

ONE = Fraction(1)

_LONGEST_BESIDE = 10**5
_LONGEST_SHOWN = 10**24


def enforce_digits(base: int, exponent: int = 1) -> None:
    """Refuse to compute base ** exponent if it is too long."""
    if base > 1:
        most = min(exponent, 4 * limits.NUMBER_DIGITS.most)  # 2 to that power is too long already
        limits.NUMBER_DIGITS.enforce(floor(log10(base) * most) + 1, "The exact value")


def within_limit(value: Fraction) -> Fraction:
    enforce_digits(value.denominator)
    return value


def power(base: Fraction, exponent: int) -> Fraction:
    enforce_digits(base.denominator, exponent)
    return base**exponent


@lru_cache(maxsize=1 << 16)
def scaled_log(number: int) -> int:
    """2⁴⁰·log₂ of a positive integer, too low by less than 2, found without floating point."""
    logarithm = number.bit_length() - 1
    leading = (number << 100) >> logarithm  # number / 2**logarithm, with 100 binary places
    for _ in range(40):
        leading = leading * leading >> 100
        bit = leading >> 101
        logarithm, leading = 2 * logarithm + bit, leading >> bit
    return logarithm


def show_decimal(weight: Fraction) -> str:
    """Six digits, and the fraction too where it is short: 0.333333 (1/3)."""
    is_short = 1 < weight.denominator < _LONGEST_BESIDE
    return f"{show_rounded(weight)} ({weight})" if is_short else show_rounded(weight)


def show_value(value: Fraction) -> str:
    """A short fraction as it is, and a long one by its first digits."""
    if max(abs(value.numerator), value.denominator) < _LONGEST_SHOWN:
        return str(value)
    logarithm = log10(abs(value.numerator)) - log10(value.denominator)
    leading = 10 ** (logarithm - floor(logarithm))
    return f"about {'-' if value < 0 else ''}{leading:.6g}e{floor(logarithm)}"
