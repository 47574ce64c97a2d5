"""The Viterbi optimum, found exactly. The searches see only grammar and corpus."""

import math
from fractions import Fraction

from relsub_verify import settings
from relsub_verify.training.exact_values import show_value
from relsub_verify.training.optimum import evidence
from relsub_verify.training.optimum.count_tables import search_tables
from relsub_verify.training.optimum.incumbent import Incumbent
from relsub_verify.training.optimum.split_search import search_splits
from relsub_verify.training.parses import NoParse, Parses
from relsub_verify.training.problem import Problem
from relsub_verify.verdict import Basis, Finding, OutOfTime, Undecided

METHOD = "search over rule counts"
SMALL_EFFORT = 200_000


def optimum(problem: Problem) -> Finding[Fraction]:
    """The greatest Viterbi likelihood that any weights give the corpus, as an exact fraction."""
    try:
        parses = Parses(problem.grammar, problem.corpus)
    except NoParse as failure:
        return Finding(Fraction(0), method=METHOD, **failure.grounds)
    best = settled(problem, parses, target=None)
    value = best.whole_value
    return Finding(
        value,
        reason=f"The best trees and weights have the value {show_value(value)}.",
        method=METHOD,
        basis=Basis.EXHAUSTIVE if value == 1 else best.basis,
        **evidence.of_trees(problem, parses, best.chosen, value, "viterbi"),
    )


def optimum_within(problem: Problem, effort: int = SMALL_EFFORT) -> Fraction | None:
    """The optimum if `effort` counted steps, of about a microsecond each, find it, else None."""
    try:
        best = Incumbent(Parses(problem.grammar, problem.corpus), target=None)
    except NoParse:
        return Fraction(0)
    search(best, effort)
    return best.whole_value if best.settled else None


def settled(problem: Problem, parses: Parses, target: Fraction | None) -> Incumbent:
    """Search to the end. If that fails, say what is known."""
    best = Incumbent(parses, target)
    try:
        search(best, math.inf)
        if best.settled:
            return best
        failure = Undecided("The search for the best trees outgrew its tables.")
    except OutOfTime as out_of_time:
        failure = out_of_time
    value, ceiling = best.whole_value, best.whole_ceiling
    with settings.using(deadline=None):
        grounds = evidence.of_trees(problem, parses, best.chosen, value, "viterbi")
    grounds["witness"]["upper_bound"] = str(ceiling)
    known = f"The best value found is {show_value(value)}, and none exceeds {show_value(ceiling)}."
    raise type(failure)(f"{known} {failure}", method=METHOD, **grounds)


def search(best: Incumbent, effort: float) -> None:
    """Run the searches by turns, so that each has done about the same counted work."""
    best.start()
    spent = {search_tables(best): 0, search_splits(best): 0, best.restarts(): 0}
    while spent and not best.settled and min(spent.values()) < effort:
        settings.checkpoint()
        turn = min(spent, key=spent.__getitem__)
        if (work := next(turn, None)) is None:
            del spent[turn]
        else:
            spent[turn] += work
