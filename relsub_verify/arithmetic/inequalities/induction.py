"""Proofs that a claim has no counterexample, by Z3 on the encoding of `encoding.py`.

If there is a counterexample there is a least one. It lies outside the values that were tried,
and the claim holds one step below it in each variable. An attempt may use either fact.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from sympy.polys.polyerrors import HeuristicGCDFailed

from relsub_verify.arithmetic.counterexamples import Search, points_near
from relsub_verify.arithmetic.inequalities.encoding import Encoding
from relsub_verify.arithmetic.inequalities.polynomials import Quotient, compared
from relsub_verify.arithmetic.terms import Operation
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.solver import queries, smt


class Attempt(NamedTuple):
    order: int = 1  # of Taylor's bounds on powers
    beyond_box: bool = True
    induction: bool = False
    ratios: bool = False
    split_bases: bool = False
    integers: bool = False
    # Z3's rlimit misses some work on algebraic numbers, so a high one can mean minutes.
    resources: int = 60_000


FIRST_ATTEMPTS = (
    Attempt(beyond_box=False),
    Attempt(),
    Attempt(order=0, induction=True),
    Attempt(order=0, integers=True, resources=300_000),
    Attempt(order=3),
    Attempt(induction=True, split_bases=True),
    Attempt(ratios=True),
    Attempt(order=0, induction=True, split_bases=True, integers=True, resources=300_000),
)
LATER_ATTEMPTS = (
    Attempt(induction=True),
    Attempt(order=0, beyond_box=False, resources=700_000),
    Attempt(order=3, ratios=True),
    Attempt(order=5),
    Attempt(order=2, induction=True, ratios=True),
    Attempt(order=9),
)


def first_proof(search: Search, attempts: tuple[Attempt, ...]) -> Attempt | None:
    """The attempt that succeeds. Z3's models on the way are tried as counterexamples."""
    asked = set()
    for attempt in attempts:
        if search.failure is not None or search.undefined is not None:
            break
        with unless_too_hard(), suppress(HeuristicGCDFailed):
            query = _query(search, attempt)
            if (query, attempt.resources) in asked:
                continue
            asked.add((query, attempt.resources))
            logic = None if attempt.integers else "QF_NRA"
            session = queries.Session(logic, {"rlimit": attempt.resources})
            session.add(query)
            session.push()  # over the integers, selects the one solver that ignores the clock
            if (model := session.check()) is None:
                return attempt
            near = points_near(list(_values(model, search, attempt.integers)))
            search.probe(near, Effort(30_000))
    return None


def look_for_instance(search: Search) -> None:
    """Let Z3 suggest values that satisfy `where`."""
    never = Search(Operation("or", ()), search.where)
    never.names = search.names
    first_proof(never, (Attempt(integers=True, resources=300_000), Attempt(order=3)))
    search.probe([] if never.failure is None else [never.failure], Effort(300_000))


def _query(search: Search, attempt: Attempt) -> str:
    encoding = Encoding(search.names, attempt.split_bases)
    variables = encoding.variables

    def is_fine(values: dict[str, Quotient]) -> str:
        where, claim = encoding.truth(search.where, values), encoding.truth(search.claim, values)
        return f"(or {where.false} (and {where.true} {claim.true}))"

    assertions = [f"(not {is_fine(variables)})"]
    if attempt.beyond_box:
        beyond = (compared(x, ">=", search.complete_to + 1) for x in variables.values())
        assertions.append(smt.any_of(beyond))
    if attempt.induction:
        for name, x in variables.items():
            assertions.append(f"(=> {compared(x, '>=', 1)} {is_fine({**variables, name: x - 1})})")
    assertions += encoding.power_facts(attempt.order, attempt.ratios)
    if attempt.beyond_box and not attempt.integers:
        assertions += encoding.gaps
    declarations = [
        f"(declare-const x{place} {'Int' if whole and attempt.integers else 'Real'})\n"
        for place, whole in enumerate(encoding.whole)
    ]
    return "".join(declarations) + smt.script([], "Real", [*assertions, *encoding.facts])


def _values(model: queries.Model, search: Search, integers: bool) -> Iterator[Fraction]:
    for place in range(len(search.names)):
        name = f"x{place}"
        yield Fraction(model.integer(name)) if integers else model.rational(name) or Fraction(0)
