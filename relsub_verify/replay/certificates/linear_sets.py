"""Linear sets (a base plus any sum of periods), their covers, and arithmetic on all of one."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from relsub_verify.replay.kernel.arithmetic import OPERATIONS, evaluate, names_in
from relsub_verify.replay.kernel.outcome import Meter, Rejected, require

Vector = tuple[int, ...]
Linear = tuple[Vector, tuple[Vector, ...]]
Form = list[Fraction]  # a number's value at a set's base, then what each period adds to it


def integers(listed: Iterable[Any]) -> Vector:
    vector = tuple(listed)
    require(all(type(x) is int for x in vector), "not a list of integers")
    return vector


def plus(left: Vector, right: Vector, times: int = 1) -> Vector:
    return tuple(x + times * y for x, y in zip(left, right, strict=True))


def dot(left: Vector, right: Vector) -> int:
    return sum(x * y for x, y in zip(left, right, strict=True))


def is_within(inner: Linear, outer: Linear, meter: Meter) -> bool:
    """That the difference of the bases, and each inner period, is a sum of outer periods."""
    periods = outer[1]
    for target in (plus(inner[0], outer[0], -1), *inner[1]):
        meter.spend()
        rests = {target}
        for place, period in enumerate(periods):
            is_last = any(
                x and not any(p[n] for p in periods[place + 1 :]) for n, x in enumerate(period)
            )
            earlier, rests = rests, set()
            for rest in earlier:
                most = max(0, min(have // x for have, x in zip(rest, period, strict=True) if x))
                meter.spend(1 if is_last else most + 1)
                rests.update(plus(rest, period, -n) for n in range(most * is_last, most + 1))
        if all(any(rest) for rest in rests):
            return False
    return True


def cover(wholes: Sequence[Linear], splits: Iterable[Any], meter: Meter) -> Iterator[Linear]:
    """The leaves of trees of splits, given in preorder. Their union is that of `wholes`."""
    waiting = list(reversed(wholes))
    for split in splits:
        meter.spend()
        if split == []:
            yield waiting.pop()
        else:
            waiting += reversed(_parts(waiting.pop(), split[0], split[1:], meter))
    require(not waiting, "the cases do not cover all values")


def _parts(whole: Linear, kind: str, given: list[Any], meter: Meter) -> list[Linear]:
    base, periods = whole

    def part(place: int, times: int, changed: int, *new: Vector) -> Linear:
        """Period `place` is taken `times` times, and period `changed` gives way to `new`."""
        require(min(place, changed) >= 0, "no such period")
        return plus(base, periods[place], times), (
            *periods[:changed],
            *new,
            *periods[changed + 1 :],
        )

    match kind, integers(given[0] if kind == "trade" else given):
        case "peel", (k,):  # period k is taken never, or at least once
            return [part(k, 0, k), part(k, 1, k, periods[k])]
        case "compare", (j, k) if j != k:  # j is taken at least as often as k, or less often
            both = plus(periods[j], periods[k])
            return [part(j, 0, k, both), part(k, 1, j, both)]
        case "residue", (k, modulus) if modulus > 0:
            meter.spend(modulus)
            return [part(k, r, k, tuple(modulus * x for x in periods[k])) for r in range(modulus)]
        case "trade", multiples if max(multiples) > 0:
            # Trading the positive multiples for the negative ones ends with one of them short.
            columns = zip(*periods, strict=True)
            require(len(multiples) == len(periods), "a trade has the wrong length")
            require(not any(dot(multiples, column) for column in columns), "an unequal trade")
            meter.spend(sum(map(abs, multiples)))
            return [part(k, n, k) for k, multiple in enumerate(multiples) for n in range(multiple)]
    raise Rejected("not a way to split a case")


def form_of(node: ast.expr, variables: Mapping[str, Form], size: int) -> Form:
    """A linear expression on a whole case, from the forms of its variables."""
    if not names_in(node):
        return [Fraction(evaluate(node, {}, Meter(1_000))), *[Fraction(0)] * size]
    match node:
        case ast.Name(name):
            return variables[name]
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, part):
            return [-x if isinstance(sign, ast.USub) else x for x in form_of(part, variables, size)]
        case ast.BinOp(first, sign, second):
            left, right = form_of(first, variables, size), form_of(second, variables, size)
            apply = OPERATIONS[type(sign)]
            if isinstance(sign, ast.Add | ast.Sub):
                return list(map(apply, left, right))
            if isinstance(sign, ast.Mult) and not any(left[1:]):
                return [left[0] * x for x in right]
            require(not any(right[1:]), "the arithmetic is not linear")
            if isinstance(sign, ast.Mult | ast.Div):
                require(right[0] or isinstance(sign, ast.Mult), "the arithmetic divides by zero")
                return [apply(x, right[0]) for x in left]
    raise Rejected("the arithmetic is not linear")


def truths_of(node: ast.expr, variables: Mapping[str, Form], size: int) -> set[bool]:
    """Every truth value that a condition takes on a case, and perhaps one that it does not."""
    match node:
        case ast.UnaryOp(ast.Not(), part):
            return {not truth for truth in truths_of(part, variables, size)}
        case ast.BoolOp(sign, parts):
            truths = [truths_of(part, variables, size) for part in parts]
            join = all if isinstance(sign, ast.And) else any
            return {join(map(min, truths)), join(map(max, truths))}
        case ast.Compare(first, signs, rest):
            links = zip([first, *rest], signs, rest, strict=False)
            truths = [_compared(*link, variables, size) for link in links]
            return {all(map(min, truths)), all(map(max, truths))}
    raise Rejected("not a condition")


def _compared(
    left: ast.expr, sign: ast.cmpop, right: ast.expr, variables: Mapping[str, Form], size: int
) -> set[bool]:
    compare = OPERATIONS[type(sign)]
    if isinstance(left, ast.BinOp) and isinstance(left.op, ast.Mod):
        form, modulus, rest = (form_of(x, variables, size) for x in (left.left, left.right, right))
        require(modulus[0] and not any(modulus[1:] + rest[1:]), "a remainder is not linear")
        varies = any(step % modulus[0] for step in form[1:])
        return {True, False} if varies else {compare(form[0] % modulus[0], rest[0])}
    start, *steps = form_of(ast.BinOp(left, ast.Sub(), right), variables, size)
    signs = {(x > 0) - (x < 0) for x in (start, *filter(None, steps))}
    return {compare(x, 0) for x in range(min(signs), max(signs) + 1)}
