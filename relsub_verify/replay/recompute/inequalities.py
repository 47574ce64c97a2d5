"""Inequalities that come down to a polynomial with no negative coefficient.

A condition x ≥ e is used by putting e + x for x. A power whose exponent varies is bounded by
Bernoulli's inequality: b^n ≥ 1 + n(b - 1) for b > 0 and natural n, and likewise for 1/b.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from relsub_verify.replay.kernel.arithmetic import names_in
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed

_Polynomial = dict[tuple[str, ...], Fraction]  # a monomial is its variables, sorted
_Quotient = tuple[_Polynomial, _Polynomial]  # whose denominator is positive
_ONE: _Polynomial = {(): Fraction(1)}
_UNIT: _Quotient = _ONE, _ONE
_MINUS_ONE: _Quotient = {(): Fraction(-1)}, _ONE


def require_evident(claim: ast.expr, where: ast.expr, meter: Meter) -> None:
    """Raises NotReplayed if this argument does not show the claim for all natural numbers."""
    bounds = _Bounds(
        {name: ({(name,): Fraction(1)}, _ONE) for name in names_in(claim, where)}, meter
    )
    used: set[str] = set()
    for small, large, strict in _comparisons(where):
        if isinstance(large, ast.Name) and large.id not in {*used, *names_in(small)}:
            least = bounds.whole(small)
            least = bounds.plus(least, _UNIT) if strict else least
            bounds.values[large.id] = bounds.plus(least, bounds.values[large.id])
        else:
            _need(bounds.shows(small, large, strict))  # so some values do satisfy `where`
        used.update(names_in(small, large))
    _need(all(bounds.shows(*comparison) for comparison in _comparisons(claim)))


def _need(condition: object) -> None:
    if not condition:
        raise NotReplayed("no plain argument")


def _comparisons(node: ast.expr) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
    """A conjunction as its smaller and larger sides, and whether they must differ."""
    match node:
        case ast.BoolOp(ast.And(), parts):
            for part in parts:
                yield from _comparisons(part)
        case ast.Compare(first, signs, rest):
            for left, sign, right in zip([first, *rest], signs, rest, strict=False):
                _need(isinstance(sign, ast.Lt | ast.LtE | ast.Eq | ast.GtE | ast.Gt))
                if isinstance(sign, ast.Lt | ast.LtE | ast.Eq):
                    yield left, right, isinstance(sign, ast.Lt)
                if isinstance(sign, ast.Gt | ast.GtE | ast.Eq):
                    yield right, left, isinstance(sign, ast.Gt)
        case _:
            _need(False)


def _is_positive(value: _Quotient, strictly: bool) -> bool:
    return all(x > 0 for x in value[0].values()) and (not strictly or () in value[0])


def _is_exact(node: ast.expr) -> bool:
    powers = (n for n in ast.walk(node) if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Pow))
    return all(isinstance(power.right, ast.Constant) for power in powers)


@dataclass
class _Bounds:
    values: dict[str, _Quotient]
    meter: Meter

    def shows(self, small: ast.expr, large: ast.expr, strict: bool) -> bool:
        match small, large:
            case ast.BinOp(a, ast.Pow(), m), ast.BinOp(b, ast.Pow(), n) if not strict:
                if (
                    ast.dump(m) == ast.dump(n)
                    and self.is_signless(small)
                    and self.shows(a, b, False)
                ):
                    return True
        return _is_positive(self.bound(ast.BinOp(large, ast.Sub(), small), False), strict)

    def is_signless(self, node: ast.expr) -> bool:
        """It is never negative."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            return _is_positive(self.whole(node.right), False) and self.is_signless(node.left)
        return _is_positive(self.bound(node, False), False)

    def whole(self, node: ast.expr) -> _Quotient:
        top, bottom = self.bound(node, False)
        _need(_is_exact(node) and bottom == _ONE and all(x.denominator == 1 for x in top.values()))
        return top, bottom

    def bound(self, node: ast.expr, upper: bool) -> _Quotient:
        self.meter.spend()
        match node:
            case ast.Constant(Fraction() as number):
                return {(): number} if number else {}, _ONE
            case ast.Name(name):
                return self.values[name]
            case ast.UnaryOp(ast.USub(), part):
                return self.times(_MINUS_ONE, self.bound(part, not upper))
            case ast.BinOp(left, ast.Add(), right):
                return self.plus(self.bound(left, upper), self.bound(right, upper))
            case ast.BinOp(left, ast.Sub(), right):
                return self.plus(
                    self.bound(left, upper), self.bound(ast.UnaryOp(ast.USub(), right), upper)
                )
            case ast.BinOp(left, ast.Mult(), right):
                x, y = self.bound(left, upper), self.bound(right, upper)
                if not _is_exact(node):
                    _need(self.is_signless(left) and self.is_signless(right))
                    _need(_is_positive(x, False) and _is_positive(y, False))
                return self.times(x, y)
            case ast.BinOp(left, ast.Div(), right) if _is_exact(right):
                return self.times(self.bound(left, upper), _inverse(self.bound(right, upper)))
            case ast.BinOp(left, ast.Pow(), right) if _is_exact(left):
                return self.power(self.bound(left, upper), right, upper)
        raise NotReplayed("no plain argument")

    def power(self, base: _Quotient, node: ast.expr, upper: bool) -> _Quotient:
        _need(_is_positive(exponent := self.whole(node), False))
        if isinstance(node, ast.Constant):
            result = _UNIT
            for _ in range(int(exponent[0].get((), 0))):
                result = self.times(result, base)
            return result
        _need(_is_positive(base, True))
        gain = self.plus(_inverse(base) if upper else base, _MINUS_ONE)
        linear = self.plus(_UNIT, self.times(exponent, gain))
        return _inverse(linear) if upper else linear

    def plus(self, x: _Quotient, y: _Quotient) -> _Quotient:
        return self._products((x[0], y[1]), (y[0], x[1])), self._products((x[1], y[1]))

    def times(self, x: _Quotient, y: _Quotient) -> _Quotient:
        return self._products((x[0], y[0])), self._products((x[1], y[1]))

    def _products(self, *pairs: tuple[_Polynomial, _Polynomial]) -> _Polynomial:
        total: _Polynomial = defaultdict(Fraction)
        for p, q in pairs:
            for m, a in p.items():
                self.meter.spend(len(q) * (5 + len(m) + a.numerator.bit_length() // 64))
                for n, b in q.items():
                    total[tuple(sorted(m + n))] += a * b
        return {monomial: x for monomial, x in total.items() if x}


def _inverse(value: _Quotient) -> _Quotient:
    _need(_is_positive(value, True))
    return value[1], value[0]
