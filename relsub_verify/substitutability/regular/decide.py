"""Substitutability of a regular language, decided exactly.

Theorem: the language is r-substitutable unless some class of r holds words of two conflicting
syntactic classes. So it is enough to list the pairs (class of r, syntactic class) that factors
reach. With n states, a class of r is in at most n² pairs before a conflict turns up.
"""

from __future__ import annotations

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.regular.conflict_search import ConflictSearch
from relsub_verify.substitutability.regular.few_words import search_for
from relsub_verify.substitutability.witness import convention, refutation
from relsub_verify.verdict import Json, Status, Verdict

METHOD = "syntactic monoid"


def decide_regular(automaton: Automaton, relation: Relation, empty: bool) -> Verdict:
    """Proved or refuted, whatever the bound."""
    classes = search_for(automaton)
    if (factors := conflicting_factors(classes, relation, empty)) is not None:
        return refutation(
            automaton, relation, classes.counterexample(*factors), empty, method=METHOD
        )
    return Verdict(
        Status.PROVED,
        reason="Related factors that share one context share all: they lie in one syntactic class "
        "of the language.",
        method=METHOD,
        convention=convention(empty),
        certificate=_by_symmetry(classes, empty),
    )


def _by_symmetry(classes: ConflictSearch, empty: bool) -> Json | None:
    """What spares the checker most states, where even the trivial relation works."""
    generators = classes.symmetries.generators
    is_entered = generators and any(0 in row for row in classes.automaton.moves)
    if generators and (is_entered or not empty) and not any(classes.conflicts(Window(0, 0), empty)):
        return {"symmetries": generators}
    return None


def conflicting_factors(
    classes: ConflictSearch, relation: Relation, empty: bool
) -> tuple[Word, Word] | None:
    """Two short related words that share one context but not all."""
    if isinstance(relation, Window):
        if relation.index:
            # The empty word is in a class of its own, so `empty` does not matter.
            failure = classes.window_failure(relation.k, relation.l)
            return None if failure is None else (failure.x, failure.y)
        return next(classes.conflicts(relation, empty), None)
    for letter in classes.automaton.alphabet:
        relation.letter(letter)  # a table that lacks one is refused, needed or not
    # What a coarser relation achieves, this one does, and it may have far more classes.
    if any(_is_syntactic_for(factor, classes.automaton) for factor in relation.factors):
        return None
    for coarser in [f for f in relation.factors if isinstance(f, Window)] or [Window(0, 0)]:
        factors = conflicting_factors(classes, coarser, empty)
        if factors is None or relation.image(factors[0]) == relation.image(factors[1]):
            return factors
    return next(classes.conflicts(relation, empty), None)


def _is_syntactic_for(relation: Relation, automaton: Automaton) -> bool:
    return isinstance(relation, Syntactic) and (
        (relation.alphabet, relation.automaton.moves) == (automaton.alphabet, automaton.moves)
    )
