"""Substitutability: refuted by two factors in two contexts, proved by rewriting, or recomputed."""

from typing import Any

from relsub_verify.replay.certificates.rewriting.proof import check_rewriting
from relsub_verify.replay.certificates.symmetries import require_working_by_symmetry
from relsub_verify.replay.kernel.outcome import (
    Meter,
    NotReplayed,
    Outdated,
    Recorded,
    recorded_word,
    require,
)
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Language, Relation
from relsub_verify.replay.recompute.automata import automaton_of, grammar_of
from relsub_verify.replay.recompute.relations import window
from relsub_verify.replay.recompute.substitutability import RegularLanguage


def check_substitutable(
    recorded: Recorded, language: Language, relation: Relation, empty: bool = False
) -> None:
    if recorded.verdict == "proved" and "cuts" in (proof := recorded.certificate or {}):
        check_rewriting(proof, grammar_of(language), relation, empty, recorded.meter)
        return
    if recorded.verdict == "proved":
        if symmetries := (recorded.certificate or {}).get("symmetries"):
            automaton = automaton_of(language, recorded.meter)
            require_working_by_symmetry(symmetries, automaton, empty, recorded.meter)
            return
        try:
            RegularLanguage(language, recorded.meter).require_working(relation, empty)
        except NotReplayed:
            if recorded.certificate == {"trusts": "Z3"}:
                raise NotReplayed("Z3's proof that no exponents give a counterexample") from None
            raise
        return
    require(recorded.verdict == "refuted", "the verdict is neither proved nor refuted")
    x, y = conflicting_factors(recorded.witness, language, recorded.meter, empty)
    require(relation.image(x) == relation.image(y), "x and y are not related")


def require_working(proof: Any, language: Language, relation: Relation, meter: Meter) -> None:
    """`proof` is the certificate that `substitutable` would have."""
    check_substitutable(Recorded("proved", None, None, None, proof, meter), language, relation)


def check_kl_substitutable(
    recorded: Recorded, language: Language, k: int, l: int, empty: bool = False
) -> None:
    relation = window(recorded.meter, k, l)
    as_recorded = empty or recorded.convention == "factors may be empty"  # once the default
    check_substitutable(recorded, language, relation, as_recorded)
    in_doubt = as_recorded != empty and (recorded.verdict, k, l) == ("refuted", 0, 0)
    if in_doubt and RegularLanguage(language, recorded.meter).works(relation, empty):
        raise Outdated("it was refuted by an empty factor, which now needs empty=True")


def conflicting_factors(
    witness: Any, language: Language, meter: Meter, empty: bool = False
) -> tuple[Word, Word]:
    """The factors of a witness, once they are seen to share one context and not the other."""
    x, y = recorded_word(witness["x"]), recorded_word(witness["y"])
    require(empty or (x and y), "a factor is empty")
    for name, y_fits in [("shared", True), ("separating", False)]:
        left, right = map(recorded_word, witness[name])
        require(language.accepts(left + x + right, meter), f"x does not fit the {name} context")
        fits = language.accepts(left + y + right, meter)
        require(fits == y_fits, f"y {'fits' if fits else 'does not fit'} the {name} context")
    return x, y
