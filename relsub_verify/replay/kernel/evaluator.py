"""Works a claim's verdict out afresh from its text, taking each call from the checked steps."""

import ast
import operator
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from math import inf
from typing import Any
from unicodedata import normalize

from relsub_verify.replay.kernel.arithmetic import OPERATIONS
from relsub_verify.replay.kernel.lower_bounds import lower_bound_in
from relsub_verify.replay.kernel.outcome import Meter, Rejected, require
from relsub_verify.replay.kernel.steps import STRENGTH, Handle, Missing, StepTable, Truth, whole

_OPERATIONS: dict[type[ast.AST], Any] = OPERATIONS | {
    ast.Div: Fraction,
    ast.Pow: lambda base, exponent: Fraction(base) ** operator.index(exponent),
}
_ON_OBJECTS = {
    ast.BitOr: ["union"],
    ast.BitAnd: ["intersection", "product"],
    ast.Sub: ["difference"],
}
_PLAIN: dict[str, Any] = {
    "range": range,
    "len": len,
    "abs": abs,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
}
_NUMBERS = {int, Fraction, float}  # the one float is infinity
# A part that decides nothing has no steps. If it was a guard, what it guarded may have no value.
_NO_VALUE = (Missing, ArithmeticError, TypeError, ValueError)


def _negation(verdict: str) -> str:
    return {"proved": "refuted", "refuted": "proved"}.get(verdict, "unknown")


def _fold(verdicts: Iterator[str], universal: bool) -> str:
    """The weakest or the strongest, stopping at one that decides; unknown if there is none."""
    seen = []
    for verdict in verdicts:
        seen.append(verdict)
        if verdict == ("refuted" if universal else "proved"):
            break
    return (min if universal else max)(seen, key=STRENGTH.index, default="unknown")


def _implication(premise: str, conclusion: str) -> str:
    return max(_negation(premise), conclusion, key=STRENGTH.index)


def parse(text: str) -> ast.expr:
    source = f"({text}\n)"
    with warnings.catch_warnings(action="ignore"):
        root = ast.parse(source, mode="eval").body
    for node in ast.walk(root):
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            decimal = Decimal(ast.get_source_segment(source, node) or "")
            require(abs(decimal.adjusted()) < 10**6, "a number is too long")
            node.value = whole(Fraction(decimal))
    return root


class Interpreter:
    def __init__(self, table: StepTable, meter: Meter) -> None:
        self._table = table
        self._meter = meter
        self._defined: dict[str, Any] = {"infinity": inf}
        self._functions: dict[str, tuple[list[str], ast.expr]] = {}

    def define(self, name: str, text: str) -> None:
        if isinstance(head := parse(name), ast.Call):
            self._functions[ast.unparse(head.func)] = [*map(ast.unparse, head.args)], parse(text)
            return
        try:
            self._defined[normalize("NFKC", name)] = self.value(parse(text), {})
        except Missing:
            self._defined.pop(name, None)

    def verdict(self, node: ast.expr, scope: Mapping[str, Any]) -> str:
        try:
            value = self.value(node, scope)
        except _NO_VALUE:
            return "unknown"
        if isinstance(value, bool):
            return "proved" if value else "refuted"
        require(isinstance(value, Truth), "a statement has a value in place of a verdict")
        return str(value.verdict)

    def value(self, node: ast.expr, scope: Mapping[str, Any]) -> Any:
        self._meter.spend()
        match node:
            case ast.Constant():
                return node.value
            case ast.Name(id=name):
                if name not in scope and name not in self._defined:
                    raise Missing(name)
                return scope[name] if name in scope else self._defined[name]
            case ast.List(elts=entries) | ast.Tuple(elts=entries):
                return [self.value(entry, scope) for entry in entries]
            case ast.UnaryOp(op=ast.Not()):
                return Truth(_negation(self.verdict(node.operand, scope)))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                return self.value(node.operand, scope) * (
                    -1 if isinstance(node.op, ast.USub) else 1
                )
            case ast.BinOp():
                return self._apply(
                    node.op, self.value(node.left, scope), self.value(node.right, scope)
                )
            case ast.BoolOp():
                parts = (self.verdict(part, scope) for part in node.values)
                return Truth(_fold(parts, isinstance(node.op, ast.And)))
            case ast.Compare():
                if (found := lower_bound_in(node)) is not None:
                    with suppress(Missing, TypeError):  # it was then worked out as written
                        return self._lower_bound(*found, scope)
                sides = [self.value(side, scope) for side in (node.left, *node.comparators)]
                return Truth(_fold(map(self._compare, node.ops, sides, sides[1:]), True))
            case ast.Call(func=ast.Name(id="iff" | "implies" as name), args=[left, right]):
                p = self.verdict(left, scope)
                q = "unknown" if (name, p) == ("implies", "refuted") else self.verdict(right, scope)
                ways = [_implication(p, q), _implication(q, p)]
                return Truth(_fold(iter(ways), True) if name == "iff" else ways[0])
            case ast.Call(func=ast.Name(id="all" | "any" as name), args=[ast.GeneratorExp() as g]):
                return Truth(self._quantify(name == "all", g, scope))
            case ast.Call(func=ast.Name(id=name)):
                args = [self.value(argument, scope) for argument in node.args]
                keywords = {str(key.arg): self.value(key.value, scope) for key in node.keywords}
                if name in self._functions:
                    names, body = self._functions[name]
                    return self.value(body, dict(zip(names, args, strict=False)) | keywords)
                if name in _PLAIN and not keywords:
                    return _PLAIN[name](*args)
                return self._table.call(name, args, keywords)
        raise Rejected("the claim is not in the theory language")

    def _lower_bound(
        self, call: ast.Call, number: ast.expr, excess: int, holds: bool, scope: Mapping[str, Any]
    ) -> Truth:
        args = [self.value(call.args[0], scope), self.value(number, scope) + excess]
        keywords = {str(key.arg): self.value(key.value, scope) for key in call.keywords}
        verdict = self._table.call("no_typing_below", args, keywords).verdict
        return Truth(verdict if holds else _negation(verdict))

    def _apply(self, operation: ast.operator, left: Any, right: Any) -> Any:
        if isinstance(left, Handle):
            for name in _ON_OBJECTS[type(operation)]:
                try:
                    return self._table.call(name, [left, right], {})
                except Missing:
                    continue
            raise Missing("an operation")
        sizes = [_size(left), _size(right)]
        if isinstance(operation, ast.Pow):
            self._meter.spend(sizes[0] * abs(right) // 64)
        elif isinstance(operation, ast.Mult) and {type(left), type(right)} & {str, list}:
            self._meter.spend(max(sizes[0] * right if type(right) is int else left * sizes[1], 0))
        self._meter.spend(sum(sizes) // 64)
        require(not isinstance(left, str) or not isinstance(operation, ast.Mod), "% on a string")
        return whole(_OPERATIONS[type(operation)](left, right))

    def _compare(self, operation: ast.cmpop, left: Any, right: Any) -> str:
        if isinstance(right, Handle) and isinstance(operation, ast.In | ast.NotIn):
            inside = str(self._table.call("member", [left, right], {}).verdict)
            return inside if isinstance(operation, ast.In) else _negation(inside)
        return "proved" if _holds(operation, left, right) else "refuted"

    def _quantify(self, universal: bool, body: ast.GeneratorExp, outer: Mapping[str, Any]) -> str:
        finite = True

        def instances(depth: int, scope: Mapping[str, Any]) -> Iterator[str]:
            nonlocal finite
            if depth == len(body.generators):
                yield self.verdict(body.elt, scope)
                return
            clause = body.generators[depth]
            names = [name.id for name in ast.walk(clause.target) if isinstance(name, ast.Name)]
            try:
                source = self.value(clause.iter, scope)
            except _NO_VALUE:
                yield "unknown"
                return
            if isinstance(source, Handle) and (words := self._table.words(source)) is not None:
                source = words
            members, complete = (
                self._table.family(source) if isinstance(source, Handle) else (source, True)
            )
            finite &= complete
            for member in members:
                try:
                    member = (
                        self._table.member(source, member) if isinstance(source, Handle) else member
                    )
                except Missing:
                    yield "unknown"
                    continue
                values: Any = [member] if isinstance(clause.target, ast.Name) else member
                inner = {**scope, **dict(zip(names, values, strict=True))}
                conditions = (self.verdict(condition, inner) for condition in clause.ifs)
                admitted = _fold(conditions, True) if clause.ifs else "proved"
                for verdict in instances(depth + 1, inner) if admitted != "refuted" else ():
                    both = min(admitted, verdict, key=STRENGTH.index)
                    yield _implication(admitted, verdict) if universal else both

        verdict = _fold(instances(0, outer), universal)
        if not finite and verdict == ("proved" if universal else "refuted"):
            return "bounded" if universal else "unknown"
        return verdict


def _holds(operation: ast.cmpop, left: Any, right: Any) -> bool:
    """Only like is compared with like, and never handles: two steps can make equal languages."""
    kinds = {type(left), type(right)}
    if isinstance(operation, ast.In | ast.NotIn):
        if isinstance(right, range) and type(left) in _NUMBERS:
            found = type(left) is int and left in right
        else:
            require(isinstance(right, list), "`in` lacks a list")
            found = any(_holds(ast.Eq(), left, entry) for entry in right)
        return found == isinstance(operation, ast.In)
    is_equation = isinstance(operation, ast.Eq | ast.NotEq)
    if is_equation and kinds == {list}:
        same = len(left) == len(right) and all(map(partial(_holds, ast.Eq()), left, right))
        return same == isinstance(operation, ast.Eq)
    require(kinds <= _NUMBERS or (is_equation and kinds == {str}), "these cannot be compared")
    return bool(_OPERATIONS[type(operation)](left, right))


def _size(value: Any) -> int:
    if isinstance(value, str | list):
        return len(value)
    return int(value.numerator.bit_length() + value.denominator.bit_length())
