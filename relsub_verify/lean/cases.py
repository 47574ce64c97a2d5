"""Trees of cases on linear sets, as Lean takes them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from relsub_verify.arithmetic.semilinear.case_splitting import by_splitting
from relsub_verify.arithmetic.semilinear.constraints import (
    Affine,
    Atom,
    Constraint,
    Junction,
    constraint,
)
from relsub_verify.arithmetic.terms import read_where
from relsub_verify.effort import Effort
from relsub_verify.lean.arithmetic import variables
from relsub_verify.lean.script import listed
from relsub_verify.replay.certificates.linear_sets import Linear, cover, dot
from relsub_verify.replay.kernel.outcome import Meter


def written(splits: Iterable[Any], leaf: Callable[[], str] = lambda: "()") -> str:
    def one(split: list[Any]) -> str:
        match split:
            case ["trade", multiples]:
                sides = (listed(max(0, sign * n) for n in multiples) for sign in (1, -1))
                return f".trade {' '.join(sides)}"
            case ["peel" | "compare" | "residue" as kind, *numbers]:
                return " ".join([f".{kind}", *(f"{number:d}" for number in numbers)])
        return f".leaf {leaf()}"

    return listed(map(one, splits))


def with_natural_exponents(
    splits: list[Any], where: str, exponents: list[str], names: list[str], meter: Meter
) -> Iterator[Any]:
    """The tree, split further until each case misses `where` or has no negative exponent."""
    negative = " or ".join(f"{exponent} < 0" for exponent in [*exponents, "0"])
    parts = constraint(read_where(where), names), constraint(read_where(negative), variables(names))
    units = tuple(tuple(int(row == column) for column in names) for row in names)
    leaves = cover([((0,) * len(names), units)], splits, meter)
    for split in splits:
        if split:
            yield split
        else:
            case = next(leaves)
            formula = _within(Junction("and", parts), case)
            yield from by_splitting(formula, len(case[1]), Effort(meter.left))[1].splits


def _within(formula: Constraint, case: Linear) -> Constraint:
    """The same formula, about how often each period of the case is taken."""
    if isinstance(formula, Junction):
        return Junction(formula.sign, tuple(_within(part, case) for part in formula.parts))
    base, periods = case
    gains = tuple(dot(formula.form.weights, period) for period in periods)
    return Atom(Affine(formula.form.at(base), gains), formula.modulus)
