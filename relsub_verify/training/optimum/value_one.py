"""Whether an objective can reach 1, as one query to Z3 about the parse forests.

Viterbi: the value is 1 exactly when each nonterminal of the trees uses a single rule.

Marginal: the same. Probabilities sum to at most 1, so the corpus repeats one sentence, which has
all the mass, perhaps spread over many trees. Then every nonterminal that rules of positive weight
reach derives exactly one word by such rules. Keep for each the rule that finishes soonest: that is
a tree of the sentence with one rule for each nonterminal.

Conditional: the value is 1 exactly when the rules of positive weight give each sentence one tree
and no more. How the weight is spread among those rules does not matter.
"""

from __future__ import annotations

from relsub_verify import settings
from relsub_verify.solver.cnf import Cnf
from relsub_verify.training.corpus_forest import CorpusForest
from relsub_verify.training.optimum.count_values import Contest
from relsub_verify.training.optimum.equivalences import solve_merged
from relsub_verify.training.optimum.forest_query import allowed_edges, require_tree
from relsub_verify.training.parses import Parses


def unsplit_trees(forest: CorpusForest, contest: Contest, effort: int = 0) -> list[int] | None:
    """An edge for each node, such that no nonterminal of the trees uses two rules."""
    cnf = Cnf()
    allows = {rule: cnf.fresh() for rule in contest.head_of}
    for rules in contest.rules_of.values():
        cnf.at_most_one([allows[rule] for rule in rules])
    return _trees(cnf, forest, allows, effort)


def unrivalled_trees(parses: Parses) -> list[int] | None:
    """An edge for each acyclic node, such that the rules of the trees give no other tree."""
    forest, cnf = parses.shared, Cnf()  # with its cycles, since going round one makes a rival
    allows = {rule: cnf.fresh() for rule in sorted(forest.rules)}
    # Forced upwards only: a node has a tree of allowed rules, and it has several.
    some, several = ([cnf.fresh() for _ in forest.edges] for _ in range(2))
    for node, edges in enumerate(forest.edges):
        settings.checkpoint()
        live = [cnf.fresh() for _ in edges] if len(edges) > 1 else [some[node]]
        for (rule, children), edge in zip(edges, live, strict=True):
            cnf.implies(
                [*(some[c] for c in children), *([allows[rule]] if rule >= 0 else [])], edge
            )
            for child in children:
                cnf.implies([edge, several[child]], several[node])
        if len(edges) > 1:
            for edge in live:
                cnf.implies([edge], some[node])
            cnf.implies([cnf.at_least(2, live)], several[node])
    for node in sorted(forest.unavoidable):
        cnf.implies([], some[node])
    cnf.implies([several[forest.root]])
    return _trees(cnf, parses.acyclic, allows, effort=0)


def _trees(cnf: Cnf, forest: CorpusForest, allows: dict[int, int], effort: int) -> list[int] | None:
    def permit(_: int, rule: int) -> int | None:
        return allows.get(rule)

    require_tree(cnf, forest, permit)
    model = solve_merged(cnf, effort)
    return None if model is None else allowed_edges(forest, permit, model)
