"""`no_typing`: proved by a pigeonhole argument, refuted by a relation that is proved to work."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import count, modulo, trivial, window
from relsub_verify.arithmetic.word_families.patterns import Pattern, over, parameters, read_pattern
from relsub_verify.effort import Effort
from relsub_verify.errors import InputError
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language
from relsub_verify.substitutability.presburger.decide import decide_exactly
from relsub_verify.substitutability.typings.pumping_argument import (
    METHOD,
    PARAMETERS,
    Argument,
    check_argument,
)
from relsub_verify.substitutability.typings.pumping_search import ArgumentSearch
from relsub_verify.substitutability.witness import convention
from relsub_verify.verdict import Status, Verdict

# Breadth, speed and effort of each search for an argument.
_SEARCHES = ((3, 1, 100_000), (12, 1, 1_500_000), (4, 2, 200_000), (4, 3, 200_000))
_MOST_REFINEMENTS = 8


def no_typing(
    language: Language,
    factor: str | None = None,
    shared: tuple[str, str] | None = None,
    separating: tuple[str, str] | None = None,
) -> Verdict:
    """No relation at all makes the language substitutable. The patterns give the argument."""
    if factor is None and shared is None and separating is None:
        return _unaided(language)
    if factor is None or shared is None or separating is None:
        raise InputError("Give `factor`, `shared` and `separating` together, or none of them.")

    def read(text: str, allowed: tuple[str, ...] = PARAMETERS) -> Pattern:
        written = read_pattern(text, language.alphabet)
        if others := [name for name in parameters(written) if name not in allowed]:
            raise InputError(
                f"The pattern {text!r} uses {others[0]}; the factor may use i, "
                "and the contexts i and j."
            )
        return over(written, PARAMETERS)

    contexts = [(read(left), read(right)) for left, right in (shared, separating)]
    return check_argument(language, Argument(read(factor, ("i",)), contexts[0], contexts[1]))


def _unaided(language: Language) -> Verdict:
    if proved_automaton(language) is not None:
        return Verdict(
            Status.REFUTED,
            reason="The language is regular, so its syntactic congruence has finitely many "
            "classes, and words in one class have the same contexts.",
            method="syntactic monoid",
            convention=convention(empty=False),
            witness={"relation": "syntactic"},
        )
    grammar = language.to_grammar()
    search = ArgumentSearch(grammar)
    for stage, (breadth, speed, units) in enumerate(_SEARCHES):
        if (argument := search.find(breadth, speed, Effort(units))) is not None:
            return check_argument(language, argument)
        if stage == 0 and (refuted := _by_a_typing(grammar)) is not None:
            return refuted
    return Verdict(
        Status.UNKNOWN,
        reason="Neither an argument nor a relation that works was found. "
        "Give `factor`, `shared` and `separating` to have an argument checked.",
        method=METHOD,
    )


def _by_a_typing(grammar: Grammar) -> Verdict | None:
    """Refine the relation by whatever first tells the last counterexample's factors apart."""
    relation = trivial()
    for refinements in range(_MOST_REFINEMENTS + 1):
        if (verdict := decide_exactly(grammar, relation, empty=False)) is None:
            return None
        if verdict.witness is None:
            return replace(
                verdict,
                status=Status.REFUTED,
                reason=f"The relation {relation!r} makes the language substitutable.",
                witness={"relation": repr(relation)},
            )
        x, y = verdict.witness["x"], verdict.witness["y"]
        telling = (r for r in _simple_relations(grammar.alphabet) if r.image(x) != r.image(y))
        if (finer := next(telling, None)) is None:
            return None
        relation = relation & finer if refinements else finer
    return None


def _simple_relations(alphabet: tuple[str, ...]) -> Iterator[Relation]:
    for size in range(5):
        yield from (count(letter, size) for letter in alphabet)
        yield window(size + 1, size + 1)
        yield from (modulo(letter, size + 2) for letter in alphabet)
