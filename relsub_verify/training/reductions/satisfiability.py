"""Questions about a formula itself, put to Z3 with no grammar in between."""

from collections.abc import Sequence

from relsub_verify.errors import InternalError
from relsub_verify.solver import queries
from relsub_verify.solver.cnf import Cnf
from relsub_verify.training.reductions.formula import Formula, show_assignment
from relsub_verify.verdict import Basis, Finding, Status, Verdict

_METHOD = "Z3 on the formula"


def satisfiable(phi: Formula) -> Verdict:
    """Some assignment makes every clause true."""
    model = queries.solve_cnf(phi.clauses, phi.variables)
    if model is None:
        reason = "No assignment makes every clause true."
        return Verdict(Status.REFUTED, reason=reason, method=_METHOD, basis=Basis.SOLVER)
    assignment = _assignment(phi, model)
    if _count_false(phi, assignment):
        raise InternalError("Z3's assignment leaves a clause false.")
    return Verdict(
        Status.PROVED,
        reason="An assignment makes every clause true.",
        method=_METHOD,
        witness={"assignment": assignment},
        details=(f"Assignment: {show_assignment(assignment)}",),
    )


def least_false(phi: Formula) -> Finding[int]:
    """The least number of clauses that an assignment leaves false."""
    least, model = 0, queries.solve_cnf(phi.clauses, phi.variables)
    while model is None:
        least += 1
        query = Cnf(phi.variables)
        excuses = [query.fresh() for _ in phi.clauses]
        query.clauses += [(*c, excuse) for c, excuse in zip(phi.clauses, excuses, strict=True)]
        model = query.solve(-query.at_least(least + 1, excuses))
    assignment = _assignment(phi, model)
    if _count_false(phi, assignment) != least:
        raise InternalError("Z3's assignment leaves another number of clauses false.")
    return Finding(
        least,
        reason=f"The best assignment leaves {least} of {len(phi.clauses)} clauses false.",
        method=_METHOD,
        basis=Basis.SOLVER if least else Basis.EXHAUSTIVE,
        witness={"assignment": assignment},
        details=(f"Assignment: {show_assignment(assignment)}",),
    )


def _assignment(phi: Formula, model: set[int]) -> list[int]:
    """The true literal of each variable that occurs."""
    occurring = sorted({abs(literal) for clause in phi.clauses for literal in clause})
    return [v if v in model else -v for v in occurring]


def _count_false(phi: Formula, assignment: Sequence[int]) -> int:
    return sum(map(set(assignment).isdisjoint, phi.clauses))
