"""`inequality`: refuted by exact evaluation, proved by Z3, and otherwise only bounded."""

from __future__ import annotations

from typing import TYPE_CHECKING

from relsub_verify.arithmetic.counterexamples import Point, Search
from relsub_verify.arithmetic.terms import (
    COMPARISONS,
    Operation,
    holds,
    read_condition,
    read_where,
    show_number,
    subterms,
    value_of,
)
from relsub_verify.effort import Effort
from relsub_verify.phrases import restricted_to, show_values
from relsub_verify.verdict import Basis, Status, Verdict

if TYPE_CHECKING:
    from relsub_verify.arithmetic.inequalities.induction import Attempt

_EVALUATION = "exact evaluation"


def inequality(text: str, where: str = "") -> Verdict:
    """The comparison holds at all natural values of its variables that satisfy `where`."""
    search = Search(read_condition(text), read_where(where))
    search.fill_box(Effort(3_000 if search.names else 1_000_000))
    proof = _settle(search) if search.names and search.failure is None else None
    if search.failure is not None:
        return _refuted(search, search.failure)
    if search.undefined is not None:
        point, why = search.undefined
        reason = f"The arithmetic {why}."
        if point:
            reason = (
                f"At {show_values(search.values(point))} the arithmetic {why}; "
                "rule such values out in `where`."
            )
        return Verdict(Status.UNKNOWN, reason=reason, method=_EVALUATION)
    if not search.has_instance:
        reason = f"No values were found{restricted_to(where)}, so there is no instance to check."
        return Verdict(Status.UNKNOWN, reason=reason, method=_EVALUATION)
    if proof is not None:
        return _proved(search, proof, where)
    if not search.passed:
        reason = "No proof was found, and the numbers are too long to evaluate."
        return Verdict(Status.UNKNOWN, reason=reason, method=_EVALUATION)
    if not search.names:
        return Verdict(Status.PROVED, reason="It holds, by exact arithmetic.", method=_EVALUATION)
    reason = f"No proof was found. It holds at the {len(search.passed):,} values that were tried"
    if search.complete_to >= 0:
        reason += f", which include every case of {', '.join(search.names)} ≤ {search.complete_to}"
    return Verdict(
        Status.BOUNDED, reason=f"{reason}.", method=_EVALUATION, cases=len(search.passed)
    )


def _settle(search: Search) -> Attempt | None:
    """Alternate between proof and search, with more effort each time."""
    from relsub_verify.arithmetic.inequalities import induction

    proof = induction.first_proof(search, induction.FIRST_ATTEMPTS)
    if proof is None and search.failure is None:
        search.fill_box(Effort(75_000))
        search.probe(search.far_points(), Effort(150_000))
        proof = induction.first_proof(search, induction.LATER_ATTEMPTS)
    if proof is not None and not search.has_instance:
        search.probe(search.far_points(), Effort(30_000))
        if not search.has_instance:
            induction.look_for_instance(search)
    return proof


def _refuted(search: Search, point: Point) -> Verdict:
    values = search.values(point)
    effort = Effort(10**9)
    details = []
    condition = search.claim
    while condition.sign == "and":
        parts = (part for part in condition.parts if isinstance(part, Operation))
        condition = next(part for part in parts if not holds(part, values, effort))
    if condition.sign in COMPARISONS:
        left, right = (show_number(value_of(side, values, effort)) for side in condition.parts)
        details.append(f"There it would need {left} {condition.sign} {right}.")
    return Verdict(
        Status.REFUTED,
        reason=f"It fails at {show_values(values)}." if values else "It is false.",
        method=_EVALUATION,
        witness={"values": values},
        details=tuple(details),
    )


def _proved(search: Search, proof: Attempt, where: str) -> Verdict:
    names = ", ".join(search.names)
    restriction = restricted_to(where)
    details = []
    if proof.beyond_box:
        details.append(f"Every case of {names} ≤ {search.complete_to} was evaluated exactly.")
    if any(
        isinstance(term, Operation) and term.sign == "**" and isinstance(term.parts[1], str | tuple)
        for term in (*subterms(search.claim), *subterms(search.where))
    ):
        bounds = {0: "its sign", 1: "Bernoulli's inequality"}
        by = bounds.get(proof.order, f"its binomial expansion to order {proof.order}")
        details.append(f"Each power was replaced by an unknown, bounded by {by}.")
    if proof.induction:
        details.append("The claim was assumed one step lower in each variable, for induction.")
    arithmetic = "integer arithmetic" if proof.integers else "real arithmetic"
    return Verdict(
        Status.PROVED,
        reason=f"It holds for all natural {names}{restriction}.",
        method="induction" if proof.induction else arithmetic,
        basis=Basis.SOLVER,
        details=(
            *details,
            f"Z3 {'then ' * bool(details)}found that {arithmetic} allows no counterexample.",
        ),
    )
