"""Exponents and conditions, each as a reader sees it and as the data that Lean's checker takes."""

import ast
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from relsub_verify.lean.script import NotExported
from relsub_verify.replay.kernel.arithmetic import evaluate, names_in
from relsub_verify.replay.kernel.outcome import Meter

_SUMS = {ast.Add: ("+", "add"), ast.Sub: ("-", "sub")}
# The sign, and the same comparison as data.
_COMPARISONS = {
    ast.LtE: ("≤", "(.le {0} {1})"),
    ast.Lt: ("<", "(.lt {0} {1})"),
    ast.GtE: ("≥", "(.le {1} {0})"),
    ast.Gt: (">", "(.lt {1} {0})"),
    ast.Eq: ("=", "(.eq {0} {1})"),
    ast.NotEq: ("≠", "(.not (.eq {0} {1}))"),
}
SIGNS = {operation: sign for operation, (sign, _) in _COMPARISONS.items()}


class Written(NamedTuple):
    """`data` evaluates to `text` by definition, so Lean takes one for the other."""

    text: str
    data: str

    @property
    def bracketed(self) -> str:
        return self.text if self.text.isalnum() else f"({self.text})"


def variables(names: Sequence[str]) -> list[str]:
    """Longer names could be Lean's own."""
    plain = all(len(name) == 1 and name.isascii() and name.isalpha() for name in names)
    return list(names) if plain else [f"x{number}" for number, _ in enumerate(names, 1)]


def _number(node: ast.expr) -> Written:
    value = evaluate(node, {}, Meter(1_000))
    if value.denominator != 1:
        raise NotExported("arithmetic with fractions is not exported")
    return Written(str(value), f"(.number ({value}))")


def term(node: ast.expr, names: Sequence[str]) -> Written:
    if not names_in(node):
        return _number(node)
    match node:
        case ast.Name(name):
            return Written(variables(names)[names.index(name)], f"(.var {names.index(name)})")
        case ast.UnaryOp(sign, part):
            factor = ast.Constant(-1 if isinstance(sign, ast.USub) else 1)
            return term(ast.BinOp(factor, ast.Mult(), part), names)
        case ast.BinOp(first, ast.Add() | ast.Sub() as sign, second):
            (symbol, name), left, right = _SUMS[type(sign)], term(first, names), term(second, names)
            text = f"{left.text} {symbol} {right.bracketed}"
            return Written(text, f"(.{name} {left.data} {right.data})")
        case ast.BinOp(first, ast.Mult(), second) if not (names_in(first) and names_in(second)):
            factor_node, rest = (second, first) if names_in(first) else (first, second)
            times, inner = _number(factor_node).bracketed, term(rest, names)
            return Written(f"{times} * {inner.bracketed}", f"(.scale {times} {inner.data})")
        case ast.BinOp(first, ast.Mod(), second) if not names_in(second):
            modulus, inner = _number(second).text, term(first, names)
            if int(modulus) > 0:
                return Written(f"{inner.bracketed} % {modulus}", f"(.mod {inner.data} {modulus})")
    raise NotExported("arithmetic with division or products of variables is not exported")


def condition(node: ast.expr, names: Sequence[str]) -> Written:
    match node:
        case ast.UnaryOp(ast.Not(), part):
            inner = condition(part, names)
            return Written(f"¬ ({inner.text})", f"(.not {inner.data})")
        case ast.BoolOp(sign, parts):
            written = [condition(part, names) for part in parts]
            return _joined([w._replace(text=w.bracketed) for w in written], type(sign) is ast.And)
        case ast.Compare(first, signs, rest):
            sides = [term(side, names) for side in (first, *rest)]
            return _joined(list(map(_compared, signs, sides, sides[1:])), both=True)
    raise NotExported("its `where` is not a condition")


def _compared(operation: ast.cmpop, left: Written, right: Written) -> Written:
    sign, data = _COMPARISONS[type(operation)]
    return Written(f"({left.text} : Int) {sign} {right.text}", data.format(left.data, right.data))


def _joined(parts: list[Written], both: bool) -> Written:
    sign, name = ("∧", "and") if both else ("∨", "or")

    def join(right: Written, left: Written) -> Written:
        return Written(f"{left.text} {sign} {right.text}", f"(.{name} {left.data} {right.data})")

    return reduce(join, reversed(parts))
