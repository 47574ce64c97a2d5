"""Solving linear constraints over the naturals by splitting into cases (Elliott's algorithm).

Each case is a linear set of parameter values. On a small enough one every atom has one truth
value, by the signs of its coefficients. So the splits show that there is no solution, to a checker
that only adds and compares. Where they grow too many, Z3 decides instead.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from math import gcd
from typing import NamedTuple

from relsub_verify.arithmetic.semilinear.constraints import (
    Atom,
    Constraint,
    Junction,
    satisfied,
    to_smt,
)
from relsub_verify.arithmetic.semilinear.integer_queries import least_model
from relsub_verify.arithmetic.semilinear.linear_sets import LinearSet, Split, Vector, dot, unit
from relsub_verify.effort import Effort, TooHard
from relsub_verify.solver import smt

_EFFORT = 150_000


class Cover(NamedTuple):
    splits: list[Split]  # in preorder, [] being a leaf
    leaves: list[LinearSet]


class Solved(NamedTuple):
    solution: Vector | None  # one with the least sum
    covers: list[Cover] | None  # if there is none: why, for each formula, unless Z3 decided


def solve(formulas: Sequence[Constraint], width: int) -> Solved:
    """Look for a solution of any one of the formulas."""
    effort = Effort(_EFFORT)
    try:
        results = [by_splitting(formula, width, effort) for formula in formulas]
    except TooHard:
        return Solved(_by_solver(Junction("or", tuple(formulas)), width), None)
    solutions = (solution for solution, _ in results if solution is not None)
    return Solved(min(solutions, key=sum, default=None), [cover for _, cover in results])


def needed(parts: Sequence[Constraint], truth: bool, where: Constraint, cover: Cover) -> set[int]:
    """The places of enough parts that one has this truth value on each case that meets `where`."""
    effort = Effort(100 * _EFFORT)
    places: set[int] = set()
    for case in cover.leaves:
        if _simplified(where, case, effort) is not False:
            order = chain(sorted(places, reverse=True), range(len(parts)))
            places.add(next(n for n in order if _simplified(parts[n], case, effort) is truth))
    return places


def by_splitting(
    formula: Constraint,
    width: int,
    effort: Effort,
    rule_out: Callable[[Vector], Constraint | None] = lambda _: None,
) -> tuple[Vector | None, Cover]:
    """`rule_out` may answer a solution with a further constraint, which that solution breaks."""
    everything = LinearSet((0,) * width, tuple(unit(place, width) for place in range(width)))
    best: Vector | None = None
    cover = Cover([], [])
    waiting: list[tuple[LinearSet, Constraint, Atom | None]] = [(everything, formula, None)]
    while waiting:
        case, open_part, focus = waiting.pop()
        if best is not None and sum(case.base) >= sum(best):
            continue
        rest = _simplified(open_part, case, effort)
        if rest is False:
            cover.splits.append([])
            cover.leaves.append(case)
        elif rest is True or satisfied(rest, case.base):
            if (further := rule_out(case.base)) is None:
                best = case.base
            else:
                waiting.append((case, _both(rest, further), focus))
        else:
            # Splitting ends only if it keeps to one atom until that is settled.
            atoms = list(_atoms(rest))
            if focus is None or focus not in atoms:
                focus = min(atoms, key=lambda atom: _difficulty(atom, case))
            cover.splits.append(split := _split_for(focus, case, effort))
            waiting += [(part, rest, focus) for part in reversed(case.split(split))]
    return best, cover


def _both(formula: Constraint | bool, further: Constraint) -> Junction:
    """Kept flat, since there may be thousands of steps. A `formula` that is a bool is True."""
    if isinstance(formula, Junction) and formula.sign == "and":
        return Junction("and", (*formula.parts, further))
    return Junction("and", (further,) if isinstance(formula, bool) else (formula, further))


def _on(atom: Atom, case: LinearSet) -> tuple[int, list[int]]:
    return atom.form.at(case.base), [dot(atom.form.weights, period) for period in case.periods]


def _simplified(formula: Constraint, case: LinearSet, effort: Effort) -> Constraint | bool:
    """Without the parts that have one truth value throughout the case."""
    effort.spend(1)
    if isinstance(formula, Atom):
        start, steps = _on(formula, case)
        if formula.modulus:
            varies = any(step % formula.modulus for step in steps)
            return formula if varies else start % formula.modulus == 0
        varies = any(step < 0 if start >= 0 else step > 0 for step in steps)
        return formula if varies else start >= 0
    decisive, result = formula.sign != "and", formula.sign == "or"
    kept = []
    for part in formula.parts:
        rest = _simplified(part, case, effort)
        if rest is decisive:
            return result
        if not isinstance(rest, bool):
            kept.append(rest)
    return Junction(formula.sign, tuple(kept)) if kept else not result


def _atoms(formula: Constraint) -> Iterator[Atom]:
    if isinstance(formula, Atom):
        yield formula
    else:
        for part in formula.parts:
            yield from _atoms(part)


def _difficulty(atom: Atom, case: LinearSet) -> int:
    start, steps = _on(atom, case)
    return atom.modulus or abs(start) + sum(map(abs, steps))


def _split_for(atom: Atom, case: LinearSet, effort: Effort) -> Split:
    _, steps = _on(atom, case)
    if atom.modulus:
        place = next(place for place, step in enumerate(steps) if step % atom.modulus)
        modulus = atom.modulus // gcd(atom.modulus, steps[place])
        effort.spend(modulus)
        return ["residue", place, modulus]
    if min(steps) < 0 < max(steps):
        return ["compare", steps.index(max(steps)), steps.index(min(steps))]
    return ["peel", steps.index(max(steps, key=abs))]


def _by_solver(formula: Constraint, width: int) -> Vector | None:
    names = [f"p{place}" for place in range(width)]
    assertions = [*(f"(>= {name} 0)" for name in names), to_smt(formula, names)]
    model = least_model(smt.script(names, "Int", assertions), names)
    return None if model is None else tuple(map(model.integer, names))
