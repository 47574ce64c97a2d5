"""Claims about formulas, with an assignment as the witness."""

from collections.abc import Sequence

from relsub_verify.replay.kernel.outcome import Recorded, require
from relsub_verify.replay.kernel.values import Formula
from relsub_verify.replay.recompute.training.likelihoods import plain_search, some_assignment_passes


def check_satisfiable(recorded: Recorded, phi: Formula) -> None:
    if recorded.verdict == "proved":
        require(_false_clauses(recorded, phi) == 0, "the assignment leaves a clause false")
    else:
        plain_search(recorded, "assignment", lambda m: some_assignment_passes(phi.clauses, 0, m))


def check_least_false(recorded: Recorded, phi: Formula) -> None:
    least = _false_clauses(recorded, phi)
    require(least == recorded.value, "the assignment leaves another number of clauses false")
    plain_search(
        recorded, "assignment", lambda m: some_assignment_passes(phi.clauses, least - 1, m)
    )


def _false_clauses(recorded: Recorded, phi: Formula) -> int:
    literals = recorded.fields({"assignment"})["assignment"]
    recorded.meter.spend(len(phi.clauses) + len(literals))
    variables = sorted({abs(literal) for clause in phi.clauses for literal in clause})
    require(all(type(literal) is int for literal in literals), "not a literal")
    require(list(map(abs, literals)) == variables, "the assignment is not one of these variables")
    return sum(map(set(literals).isdisjoint, phi.clauses))


def check_satisfies(recorded: Recorded, assignment: Sequence[int], phi: Formula) -> None:
    consistent = not any(literal > 0 and -literal in assignment for literal in assignment)
    recorded.require_answer(consistent and all({*assignment} & {*clause} for clause in phi.clauses))
