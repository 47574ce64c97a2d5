"""Arithmetic over natural-number variables: read from text, never executed, evaluated exactly."""

from __future__ import annotations

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple
from unicodedata import normalize

from relsub_verify import limits
from relsub_verify.effort import Effort, TooHard
from relsub_verify.errors import InputError
from relsub_verify.phrases import clipped

Values = Mapping[str, int]


class Operation(NamedTuple):
    sign: str
    parts: tuple[Term, ...]


Term = Fraction | str | Operation  # a number, a variable, or an operation (a condition is one too)

ALWAYS = Operation("and", ())
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
RING_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_DIVISIONS = {"/": operator.truediv, "//": operator.floordiv, "%": operator.mod}

_SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Pow: "**",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.And: "and",
    ast.Or: "or",
}
_SPELLINGS = str.maketrans({"^": "**", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*"})
_NUMBER = re.compile(r"[0-9_.]{1,4000}([eE][-+]?[0-9]{1,3})?")
_WHAT_IS_ALLOWED = (
    "Use numbers, variables, brackets, + - * / // % ** ^, comparisons, and, or, not; "
    "write * between factors."
)
_MOST_BITS = limits.NUMBER_DIGITS.most * 10 // 3


class Undefined(Exception):
    """A term has no rational value at these values. The message says what it does there."""


def read_number(text: str) -> Term:
    return _read(text, condition=False)


def read_condition(text: str) -> Operation:
    return Operation("and", (_read(text, condition=True),))


def read_where(text: str) -> Operation:
    return read_condition(text) if text.strip() else ALWAYS


def _read(text: str, condition: bool) -> Term:
    source = re.sub(r"(?<![<>=!])=(?!=)", "==", " ".join(text.translate(_SPELLINGS).split()))
    quoted = repr(clipped(text, 80, "..."))
    unreadable = InputError(f"Cannot read {quoted} as arithmetic. {_WHAT_IS_ALLOWED}")
    # Python would drop a comment, and read a raised letter as part of a name.
    if "#" in source or normalize("NFKC", source) != source:
        raise unreadable
    encoded = source.encode(errors="replace")

    def convert(node: ast.expr, condition: bool, depth: int) -> Term:
        limits.NESTING.enforce(depth, f"With brackets around each operation, {quoted}")

        def number(child: ast.expr) -> Term:
            return convert(child, False, depth + 1)

        written = encoded[node.col_offset : node.end_col_offset].decode()
        is_condition = isinstance(node, ast.BoolOp | ast.Compare) or (
            isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        )
        if condition != is_condition:
            wanted = "a comparison such as n >= 1" if condition else "a number"
            raise InputError(f"In {quoted}, {written[:80]!r} stands where {wanted} is needed.")
        match node:
            case ast.Constant() if _NUMBER.fullmatch(written) and written != "...":
                return Fraction(written)
            case ast.Name(name):
                return name
            case ast.UnaryOp(ast.Not(), operand):
                return Operation("not", (convert(operand, True, depth + 1),))
            case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
                symbol = "-" if isinstance(sign, ast.USub) else "+"
                return _folded(symbol, Fraction(0), number(operand), quoted)
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return _folded(_SIGNS[type(sign)], number(left), number(right), quoted)
            case ast.BoolOp(sign, parts):
                inner = tuple(convert(part, True, depth + 1) for part in parts)
                return Operation(_SIGNS[type(sign)], inner)
            case ast.Compare(left, signs, rest) if all(type(sign) in _SIGNS for sign in signs):
                sides = [number(side) for side in (left, *rest)]
                links = (
                    Operation(_SIGNS[type(sign)], (sides[place], sides[place + 1]))
                    for place, sign in enumerate(signs)
                )
                return Operation("and", tuple(links))
        raise unreadable

    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise unreadable from None
    return convert(tree.body, condition, 0)


def _folded(sign: str, left: Term, right: Term, quoted: str) -> Term:
    """Constants are worked out at once, so that a huge one is refused before any search."""
    term = Operation(sign, (left, right))
    if sign == "**" and isinstance(right, Fraction):
        limits.EXPONENT.enforce(abs(int(right)), f"A power in {quoted}")
    if not (isinstance(left, Fraction) and isinstance(right, Fraction)):
        return term
    size = bits(left) * abs(int(right)) if sign == "**" else bits(left) + bits(right)
    limits.NUMBER_DIGITS.enforce(size * 3 // 10, f"A number in {quoted}")
    try:
        return Fraction(_apply(sign, left, right))
    except Undefined:
        return term


def subterms(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Operation):
        for part in term.parts:
            yield from subterms(part)


def variables(*terms: Term) -> list[str]:
    return sorted({part for term in terms for part in subterms(term) if isinstance(part, str)})


def bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def value_of(term: Term, values: Values, effort: Effort) -> Fraction:
    """Raises Undefined, or TooHard where the numbers grow too long. 0**0 is 1."""
    if isinstance(term, Fraction):
        return term
    if isinstance(term, str):
        return Fraction(values[term])
    left, right = (value_of(part, values, effort) for part in term.parts)
    size = bits(left) + bits(right)
    if term.sign == "**" and left not in (-1, 0, 1):
        size = bits(left) * abs(int(right))
    if size > _MOST_BITS:
        raise TooHard
    effort.spend(1 + size // 500 + (size // 3000) ** 2)
    return Fraction(_apply(term.sign, left, right))


def _apply(sign: str, left: Fraction, right: Fraction) -> Any:
    if sign == "**" and right.denominator != 1:
        raise Undefined("has an exponent that is not a whole number")
    try:
        return (
            left ** int(right)
            if sign == "**"
            else (RING_OPERATIONS | _DIVISIONS)[sign](left, right)
        )
    except ZeroDivisionError:
        raise Undefined("divides by zero") from None


def holds(condition: Any, values: Values, effort: Effort) -> bool:
    """`and` and `or` stop as soon as they know, so one part can guard the next."""
    sign, parts = condition
    if sign in COMPARISONS:
        return COMPARISONS[sign](*(value_of(part, values, effort) for part in parts))
    truths = (holds(part, values, effort) for part in parts)
    return all(truths) if sign == "and" else any(truths) if sign == "or" else not any(truths)


def show_number(number: Fraction | int) -> str:
    """Exactly if that is short, and otherwise to twelve digits."""
    from decimal import Context, Decimal

    if bits(Fraction(number)) <= 64:
        return str(number)
    quotient = Context(prec=12).divide(Decimal(number.numerator), Decimal(number.denominator))
    return f"about {quotient}"
