"""`no_typing`: proved by a pigeonhole argument, refuted by a relation that is proved to work."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from relsub_verify import settings
from relsub_verify.algebra.listing import Listing
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import count, modulo, trivial, window
from relsub_verify.arithmetic.word_families.patterns import Pattern, over, parameters, read_pattern
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.errors import InputError
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.typings.least_typing import refuted_by
from relsub_verify.substitutability.typings.past_the_bound import STAGES, proof_of_no_typing
from relsub_verify.substitutability.typings.pumping_argument import (
    METHOD,
    PARAMETERS,
    Argument,
    check_argument,
)
from relsub_verify.substitutability.typings.typing_search import TypingSearch
from relsub_verify.substitutability.witness import convention
from relsub_verify.verdict import Status, Verdict

_FEW_RULES = 100
_SMALL_PRODUCT, _LARGEST_PRODUCT = 16, 500  # elements
_LARGEST_MONOID, _MONOID_EFFORT = 24, 2_000_000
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
    attempts = [partial(proof_of_no_typing, grammar, [stage]) for stage in STAGES]
    # On a large grammar, even the longer searches for an argument cost less than testing typings.
    attempts.insert(
        1 if len(grammar.rules) <= _FEW_RULES else len(attempts), partial(_by_a_typing, grammar)
    )
    with settings.using(engine="auto", on_bound=None):
        for attempt in attempts:
            if (verdict := attempt()) is not None:
                return verdict
    return Verdict(
        Status.UNKNOWN,
        reason="Neither an argument nor a relation that works was found. "
        "Give `factor`, `shared` and `separating` to have an argument checked.",
        method=METHOD,
    )


def _by_a_typing(grammar: Grammar) -> Verdict | None:
    for relation, verdict in _typings_tried(grammar):
        if verdict.status is Status.PROVED:
            return refuted_by(relation, verdict)
    return None


def _typings_tried(grammar: Grammar) -> Iterator[tuple[Relation, Verdict]]:
    """Small products, which are easy to read; then the smallest monoids; then larger products."""
    yield from _products(grammar, _SMALL_PRODUCT)
    with unless_too_hard():
        if found := TypingSearch(grammar, Effort(_MONOID_EFFORT)).smallest(_LARGEST_MONOID):
            yield found
            return
    yield from _products(grammar, _LARGEST_PRODUCT)


def _products(grammar: Grammar, most: int) -> Iterator[tuple[Relation, Verdict]]:
    """Each is the last one, refined by what first tells its counterexample's factors apart."""
    relation = trivial()
    for refinements in range(_MOST_REFINEMENTS + 1):
        if sum(1 for _ in islice(Listing(relation, grammar.alphabet), most + 1)) > most:
            return
        yield relation, (verdict := substitutable(grammar, relation))
        if verdict.witness is None:
            return
        x, y = verdict.witness["x"], verdict.witness["y"]
        telling = (r for r in _simple_relations(grammar.alphabet) if r.image(x) != r.image(y))
        if (finer := next(telling, None)) is None:
            return
        relation = relation & finer if refinements else finer


def _simple_relations(alphabet: tuple[str, ...]) -> Iterator[Relation]:
    for size in range(5):
        yield from (count(letter, size) for letter in alphabet)
        yield window(size + 1, size + 1)
        yield from (modulo(letter, size + 2) for letter in alphabet)
