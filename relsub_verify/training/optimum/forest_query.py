"""Clauses that say: a forest without cycles has a tree whose rules are all allowed.

"This node has such a tree" is a monotone formula in its rules and children. Where its shortest
clausal form is small, that form is used, so that a choice among many rules need not cost a variable
for each of them.
"""

from collections.abc import Callable, Container
from functools import lru_cache

from relsub_verify import settings
from relsub_verify.solver.cnf import Cnf
from relsub_verify.training.corpus_forest import CorpusForest

Term = tuple[int, ...]  # variables that must all hold
Permit = Callable[[int, int], int | None]  # the variable that allows a rule at a node, if any

_FEW_TERMS = 16
_SHORT_TERM = 4


def require_tree(cnf: Cnf, forest: CorpusForest, permit: Permit) -> None:
    ways: dict[int, list[Term]] = {}
    for node in forest.upwards:
        settings.checkpoint()
        terms: list[Term] = []
        for rule, children in forest.edges[node]:
            variable = permit(node, rule)
            found: list[Term] = [() if variable is None else (variable,)]
            for child in children:
                if len(found) > 1 and len(ways[child]) > 1:
                    ways[child] = _named(cnf, ways[child])
                found = [term + more for term in found for more in ways[child]]
            terms += found
        longest = max(map(len, terms))
        is_small_part = forest.symbols[node] < 0 and len(terms) <= 4 and longest <= _SHORT_TERM
        if not all(terms):
            ways[node] = [()]
        elif node in forest.unavoidable:
            _require_some(cnf, (), terms)
            ways[node] = [()]
        elif is_small_part or len(terms) == longest == 1:
            ways[node] = terms
        else:
            ways[node] = _named(cnf, terms)


def allowed_edges(forest: CorpusForest, permit: Permit, model: Container[int]) -> list[int]:
    """At each node, the first edge with a tree that the model allows, or -1."""
    chosen = [-1] * len(forest.edges)
    for node in forest.upwards:
        for index, (rule, children) in enumerate(forest.edges[node]):
            variable = permit(node, rule)
            if (variable is None or variable in model) and all(chosen[c] >= 0 for c in children):
                chosen[node] = index
                break
    return chosen


def _named(cnf: Cnf, terms: list[Term]) -> list[Term]:
    name = cnf.fresh()
    _require_some(cnf, (name,), terms)
    return [(name,)]


def _require_some(cnf: Cnf, premises: Term, terms: list[Term]) -> None:
    if len(terms) == 1:
        for variable in terms[0]:
            cnf.implies(premises, variable)
        return
    if len(terms) <= _FEW_TERMS:
        variables = list(dict.fromkeys(variable for term in terms for variable in term))
        shape = tuple(frozenset(map(variables.index, term)) for term in terms)
        if (clauses := _transversals(shape)) is not None:
            for clause in clauses:
                cnf.implies(premises, *(variables[place] for place in clause))
            return
    cnf.implies(premises, *[t[0] if len(t) == 1 else _named(cnf, [t])[0][0] for t in terms])


@lru_cache(maxsize=4096)
def _transversals(terms: tuple[frozenset[int], ...]) -> list[Term] | None:
    """The least sets that meet every term (Berge), or None if naming each term is shorter."""
    most = sum(len(term) for term in terms if len(term) > 1) + 1
    found: list[frozenset[int]] = [frozenset()]
    for term in terms:
        kept = [clause for clause in found if clause & term]
        grown = [clause | {v} for clause in found if not clause & term for v in sorted(term)]
        found = kept + [clause for clause in grown if not any(map(clause.issuperset, kept))]
        if len(found) > most:
            return None
    return [tuple(sorted(clause)) for clause in found]
