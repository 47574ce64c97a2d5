"""Viterbi Train and its kin: whether some weights reach a threshold."""

from fractions import Fraction

from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.training.exact_values import ONE, show_value
from relsub_verify.training.optimum import evidence
from relsub_verify.training.optimum.count_values import Contest
from relsub_verify.training.optimum.incumbent import Incumbent
from relsub_verify.training.optimum.search import METHOD, SMALL_EFFORT, search, settled
from relsub_verify.training.optimum.value_one import unrivalled_trees, unsplit_trees
from relsub_verify.training.parses import NoParse, Parses
from relsub_verify.training.problem import OBJECTIVES, Problem, require_choice
from relsub_verify.training.thresholds.weight_search import reaches_by_weights
from relsub_verify.verdict import Basis, OutOfTime, Status, Undecided, Verdict, as_verdict

_METHOD_AT_ONE = "Z3 on the parse forest"
_LARGE_EFFORT = 5_000_000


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
        return Verdict(Status.REFUTED, method=METHOD, **failure.grounds)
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
    best = settled(problem, parses, alpha)
    if not best.reached:
        reason = f"No trees and weights reach {show_value(alpha)}."
        return Verdict(Status.REFUTED, reason=reason, method=METHOD, basis=best.basis)
    return _reached(problem, best)


def _reached(problem: Problem, best: Incumbent) -> Verdict:
    value = best.whole_value
    return Verdict(
        Status.PROVED,
        reason=f"These trees and weights reach the value {show_value(value)}.",
        method=METHOD,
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
    search(best, SMALL_EFFORT)
    counts = best.forest.rule_counts(best.chosen, best.repeats)
    try:
        return reaches_by_weights(problem, parses, alpha, objective, counts)
    except OutOfTime:
        raise
    except Undecided:
        if objective == "marginal":  # never below the Viterbi value, so a longer search may do
            search(best, _LARGE_EFFORT)
            if best.reached:
                return _reached(problem, best)
        raise
