"""Exact arithmetic and comparison on the numbers, strings and lists of an expression."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import log10
from typing import Any

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.theory.expressions.argument_types import kind_of

Number = int | Fraction

_ARITHMETIC: dict[type[ast.AST], tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", Fraction),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", lambda base, exponent: Fraction(base) ** exponent),
}
_ORDER: dict[type[ast.AST], Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
SIGNS = {ast.BitOr: "|", ast.BitAnd: "&"} | {kind: s for kind, (s, _) in _ARITHMETIC.items()}


def _is_number(value: object) -> bool:
    return type(value) in (int, Fraction)


def _digits(number: Number) -> int:
    return int(log10(max(abs(number.numerator), number.denominator)) + 1)


def simplest(number: Number) -> Number:
    limits.NUMBER_DIGITS.enforce(_digits(number), "A number")
    return number.numerator if number.denominator == 1 else number


def calculate(operation: ast.AST, left: Any, right: Any) -> Any:
    kind = type(operation)
    if kind is ast.Mult and type(left) is int:
        left, right = right, left
    if isinstance(left, str | list | tuple):
        if kind is ast.Mult and type(right) is int:
            limits.WORD_LENGTH.enforce(max(extent(left), 1) * right, "The repetition")
            return left * max(right, 0)
        if kind is ast.Add and type(right) is type(left):
            limits.WORD_LENGTH.enforce(extent(left) + extent(right), "The concatenation")
            return operator.add(left, right)
    if kind not in _ARITHMETIC or not (_is_number(left) and _is_number(right)):
        raise InputError(f"{SIGNS[kind]} does not apply to {kind_of(left)} and {kind_of(right)}.")
    if kind is ast.Pow:
        if type(right) is not int:
            raise InputError("An exponent must be a whole number, so that the power is exact.")
        limits.EXPONENT.enforce(abs(right), "The exponent")
        size = log10(max(abs(left.numerator), left.denominator)) * abs(right)
        limits.NUMBER_DIGITS.enforce(int(size), "The power")
    try:
        return simplest(_ARITHMETIC[kind][1](left, right))
    except ZeroDivisionError:
        raise InputError("Division by zero.") from None


def extent(value: object) -> int:
    """The number of symbols and entries in a value, at any depth."""
    if isinstance(value, list | tuple):
        return sum(max(extent(entry), 1) for entry in value)
    return len(value) if isinstance(value, str) else 1


def compare(operation: ast.AST, left: Any, right: Any) -> bool:
    if isinstance(operation, ast.In | ast.NotIn):
        if isinstance(right, range) and _is_number(left):
            found = type(left) is int and left in right
        elif isinstance(right, list | tuple):
            found = any(compare(ast.Eq(), left, entry) for entry in right)
        else:
            raise InputError(f"`in` needs a language or a list after it, not {kind_of(right)}.")
        return found == isinstance(operation, ast.In)
    if all(_is_number(side) or isinstance(side, float) for side in (left, right)):
        if type(operation) in _ORDER:
            return _ORDER[type(operation)](left, right)
        equal = left == right
    elif type(operation) in _ORDER:
        raise InputError(f"Only numbers have an order, not {kind_of(left)} and {kind_of(right)}.")
    elif isinstance(left, list | tuple) and isinstance(right, list | tuple):
        pairs = zip(left, right, strict=False)
        equal = len(left) == len(right) and all(compare(ast.Eq(), a, b) for a, b in pairs)
    elif isinstance(left, str) and isinstance(right, str):
        equal = left == right
    else:
        raise InputError(
            f"Cannot compare {kind_of(left)} with {kind_of(right)}. "
            "For languages write equal(L, M), and for statements iff(p, q)."
        )
    return bool(equal) == isinstance(operation, ast.Eq)


def range_of(first: int, stop: int | None = None, step: int = 1) -> range:
    """The whole numbers below one, or between two, as in Python."""
    if step == 0:
        raise InputError("The step of a range cannot be 0.")
    numbers = range(first) if stop is None else range(first, stop, step)
    limits.FAMILY_SIZE.enforce((numbers.stop - numbers.start) // numbers.step, "The range")
    return numbers


def len_of(entries: Sequence[object]) -> int:
    """The number of entries in a list."""
    return len(entries)


def min_of(first: Fraction, *others: Fraction) -> Fraction:
    """The least of some numbers."""
    return min([first, *others])


def max_of(first: Fraction, *others: Fraction) -> Fraction:
    """The greatest of some numbers."""
    return max([first, *others])


def abs_of(number: Fraction) -> Fraction:
    """A number without its sign."""
    return abs(number)
