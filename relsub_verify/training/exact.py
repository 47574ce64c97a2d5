"""Viterbi Train, decided and optimised exactly. The searches see only grammar and corpus."""

from __future__ import annotations

import math
from fractions import Fraction

from relsub_verify import settings
from relsub_verify.languages.collector import collector_paused
from relsub_verify.training import evidence
from relsub_verify.training.corpus_forest import NoParse, Parses
from relsub_verify.training.count_tables import search_tables
from relsub_verify.training.exact_values import ONE, show_value
from relsub_verify.training.incumbent import Incumbent
from relsub_verify.training.problem import OBJECTIVES, Problem, require_choice
from relsub_verify.training.scoring import Contest
from relsub_verify.training.split_search import search_splits
from relsub_verify.training.thresholds import reaches_by_weights
from relsub_verify.training.value_one import unrivalled_trees, unsplit_trees
from relsub_verify.verdict import Basis, Finding, OutOfTime, Status, Undecided, Verdict, as_verdict

_METHOD = "search over rule counts"
_METHOD_AT_ONE = "Z3 on the parse forest"
_SMALL_EFFORT = 200_000
_LARGE_EFFORT = 5_000_000


def optimum(problem: Problem) -> Finding[Fraction]:
    """The greatest Viterbi likelihood that any weights give the corpus, as an exact fraction."""
    try:
        parses = Parses(problem.grammar, problem.corpus)
    except NoParse as failure:
        return Finding(Fraction(0), method=_METHOD, **failure.grounds)
    best = _settled(problem, parses, target=None)
    value = best.whole_value
    return Finding(
        value,
        reason=f"The best trees and weights have the value {show_value(value)}.",
        method=_METHOD,
        basis=Basis.EXHAUSTIVE if value == 1 else best.basis,
        **evidence.of_trees(problem, parses, best.chosen, value, "viterbi"),
    )


def optimum_within(problem: Problem, effort: int = _SMALL_EFFORT) -> Fraction | None:
    """The optimum if `effort` counted steps, of about a microsecond each, find it, else None."""
    try:
        best = Incumbent(Parses(problem.grammar, problem.corpus), target=None)
    except NoParse:
        return Fraction(0)
    _search(best, effort)
    return best.whole_value if best.settled else None


def reaches(problem: Problem, alpha: Fraction, objective: str = "viterbi") -> Verdict:
    """Some weights give the corpus a likelihood of at least `alpha`.

    The objectives are those of `likelihood`: "viterbi", "marginal" and "conditional".
    """
    require_choice("objective", objective, OBJECTIVES)
    if not 0 < alpha <= 1:
        reason = "Every likelihood lies between 0 and 1."
        return as_verdict(alpha <= 0, reason=reason, method="definition")
    try:
        if alpha == 1:
            with collector_paused():
                return _reaches_one(problem, Parses(problem.grammar, problem.corpus), objective)
        parses = Parses(problem.grammar, problem.corpus)
    except NoParse as failure:
        return Verdict(Status.REFUTED, method=_METHOD, **failure.grounds)
    if objective == "viterbi" or (objective == "marginal" and _one_tree_is_best(parses)):
        return _reaches_viterbi(problem, parses, alpha)
    return _reaches_below_one(problem, parses, alpha, objective)


def _reaches_one(problem: Problem, parses: Parses, objective: str) -> Verdict:
    if objective == "conditional":
        chosen = unrivalled_trees(parses)
        found = "The rules of these trees give no sentence a second tree, so the value is 1."
        missing = "Any rules that parse every sentence give some sentence a second tree."
    elif len(parses.words) > 1:
        reason = "Two different sentences cannot both have probability 1."
        return Verdict(Status.REFUTED, reason=reason, method="definition")
    else:
        chosen = unsplit_trees(parses.acyclic, Contest(parses.grammar, parses.acyclic))
        found = "In this tree each nonterminal uses one rule, so the value is 1."
        missing = "In every tree of the sentence some nonterminal uses two rules."
    if chosen is None:
        reason = f"{missing} So no weights give the {OBJECTIVES[objective]} value 1."
        return Verdict(Status.REFUTED, reason=reason, method=_METHOD_AT_ONE, basis=Basis.SOLVER)
    grounds = evidence.of_trees(problem, parses, chosen, ONE, objective)
    return Verdict(Status.PROVED, reason=found, method=_METHOD_AT_ONE, **grounds)


def _reaches_viterbi(problem: Problem, parses: Parses, alpha: Fraction) -> Verdict:
    best = _settled(problem, parses, alpha)
    if not best.reached:
        reason = f"No trees and weights reach {show_value(alpha)}."
        return Verdict(Status.REFUTED, reason=reason, method=_METHOD, basis=best.basis)
    return _reached(problem, best)


def _reached(problem: Problem, best: Incumbent) -> Verdict:
    value = best.whole_value
    return Verdict(
        Status.PROVED,
        reason=f"These trees and weights reach the value {show_value(value)}.",
        method=_METHOD,
        **evidence.of_trees(problem, best.parses, best.chosen, value, "viterbi"),
    )


def _one_tree_is_best(parses: Parses) -> bool:
    """A sufficient condition for the marginal optimum to be the Viterbi one.

    If a nonterminal occurs at most once in any trees of the distinct sentences, only one sentence
    depends on its weights, and linearly, so some single rule does best. If trees differ only by the
    rules of such nonterminals, that leaves one tree for each sentence.
    """
    forest = parses.shared
    if forest.cyclic:
        return False
    contested = Contest(parses.grammar, forest).head_of
    return all(
        len({rule for rule, _ in edges if rule >= 0 and rule not in contested}) == len(edges)
        for edges in forest.edges
        if len(edges) > 1
    )


def _reaches_below_one(
    problem: Problem, parses: Parses, alpha: Fraction, objective: str
) -> Verdict:
    if (at_one := _reaches_one(problem, parses, objective)).status is Status.PROVED:
        return at_one
    best = Incumbent(parses, alpha)
    _search(best, _SMALL_EFFORT)
    counts = best.forest.rule_counts(best.chosen, best.repeats)
    try:
        return reaches_by_weights(problem, parses, alpha, objective, counts)
    except OutOfTime:
        raise
    except Undecided:
        if objective == "marginal":  # never below the Viterbi value, so a longer search may do
            _search(best, _LARGE_EFFORT)
            if best.reached:
                return _reached(problem, best)
        raise


def _settled(problem: Problem, parses: Parses, target: Fraction | None) -> Incumbent:
    """Search to the end. If that fails, say what is known."""
    best = Incumbent(parses, target)
    try:
        _search(best, math.inf)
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
    raise type(failure)(f"{known} {failure}", method=_METHOD, **grounds)


def _search(best: Incumbent, effort: float) -> None:
    """Run the searches by turns, so that each has done about the same counted work."""
    best.start()
    spent = {search_tables(best): 0, search_splits(best): 0, best.restarts(): 0}
    while spent and not best.settled and min(spent.values()) < effort:
        settings.checkpoint()
        search = min(spent, key=spent.__getitem__)
        if (work := next(search, None)) is None:
            del spent[search]
        else:
            spent[search] += work
