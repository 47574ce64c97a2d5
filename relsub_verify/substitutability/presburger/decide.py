"""Substitutability decided exactly for grammars whose language lies within w1*…wk*.

Such a language is a semilinear set of exponents (Ginsburg and Spanier), and a morphism onto a
finite monoid is ultimately periodic on each loop. So a counterexample is a solution of a formula
of Presburger arithmetic, which `presburger_query.py` writes with no quantifier.
"""

from __future__ import annotations

from contextlib import suppress

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window, trivial
from relsub_verify.arithmetic.semilinear.skeletons import skeletons
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.errors import LimitError
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.substitutability.witness import convention, refutation
from relsub_verify.verdict import Basis, Status, Verdict

METHOD = "Presburger arithmetic"

_MOST_RULES = 5_000
_EFFORT = 6_000_000


def decide_exactly(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    """None if the language is not of that shape, or the arithmetic is too large."""
    if len(grammar.rules) > _MOST_RULES:
        return None
    useful, effort = trimmed(grammar), Effort(_EFFORT)
    with unless_too_hard(), suppress(LimitError):
        if (shapes := skeletons(useful, effort)) is not None:
            from relsub_verify.substitutability.presburger.query import Query

            query = Query(useful, shapes, effort)
            for coarser in _coarsenings(relation):
                with unless_too_hard():
                    if query.counterexample(coarser, empty, Effort(_EFFORT), shorten=False) is None:
                        return _proved(empty)
            found = query.counterexample(relation, empty, Effort(_EFFORT), shorten=True)
            if found is None:
                return _proved(empty)
            return refutation(grammar, relation, found, empty, method=METHOD)
    return None


def _coarsenings(relation: Relation) -> list[Relation]:
    """Cheaper relations that relate more words: a proof for one of them will do."""
    windows = (part for part in relation.factors if isinstance(part, Window))
    narrow = [Window(min(part.k, 1), min(part.l, 1)) for part in windows]
    coarser = dict.fromkeys([trivial(), *narrow, *relation.factors])
    return [r for r in coarser if not r.is_spelt_as(relation)]


def _proved(empty: bool) -> Verdict:
    return Verdict(
        Status.PROVED,
        reason="Related factors that share one context share all, at every length: the language "
        "lies within some w1*…wk*, and no exponents give a counterexample.",
        method=METHOD,
        basis=Basis.SOLVER,
        convention=convention(empty),
        certificate={"trusts": "Z3"},
    )
