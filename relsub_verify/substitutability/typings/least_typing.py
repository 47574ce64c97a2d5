"""`least_typing` and `no_typing_below`: a smallest monoid that works, and bounds on its size."""

from __future__ import annotations

from dataclasses import replace
from math import inf

from relsub_verify import limits
from relsub_verify.algebra.monoid import monoid_of
from relsub_verify.algebra.pictures import multiplication_table
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Table
from relsub_verify.effort import StatedEffort
from relsub_verify.errors import LimitError
from relsub_verify.languages.language import Language
from relsub_verify.substitutability.typings.past_the_bound import STAGES, proof_of_no_typing
from relsub_verify.substitutability.typings.typing_search import TypingSearch
from relsub_verify.substitutability.witness import convention
from relsub_verify.verdict import Finding, Status, Undecided, Verdict

METHOD = "monoid search"

# Past each of these sizes, there is reason to look further for a proof that no typing exists.
_DOUBTS = ((3, STAGES[:1]), (12, STAGES[1:]))


def least_typing(language: Language) -> Finding[Relation]:
    """A relation on a smallest monoid that makes the language substitutable."""
    search = _search_for(language)
    found = _smallest(language, search, inf)
    if isinstance(found, Verdict):
        raise Undecided(
            "There is no least typing: no relation makes the language substitutable, "
            "as `no_typing` proves.",
            details=found.details,
        )
    if found is None or found[1].status is Status.UNKNOWN:
        raise Undecided(f"{_bounds(search)} {found[1].reason if found else ''}".strip())
    typing, verdict = found
    bounded = verdict.status is Status.BOUNDED
    scope = " so far; longer words may need a larger one, or leave none" if bounded else ""
    works = f"This monoid of size {search.size} works{scope}. {verdict.reason}"
    return Finding(
        typing,
        reason=f"{works} {_lower_bound(search.size)}".strip(),
        method=f"{METHOD}, {verdict.method}",
        basis=verdict.basis,
        bound=verdict.bound if bounded else None,
        convention=convention(False),
        certificate=search.lower_bound | {"proof": verdict.certificate},
        details=(*verdict.details, *search.why_no_smaller()),
        figures=(multiplication_table(monoid_of(typing, language.alphabet)),),
        is_floor=True,
    )


def no_typing_below(language: Language, n: int) -> Verdict:
    """No monoid of fewer than n elements makes the language substitutable."""
    search = _search_for(language)
    found = _smallest(language, search, n - 1)
    if isinstance(found, Verdict):
        return found
    if found is None:
        return Verdict(
            Status.PROVED,
            reason=_lower_bound(search.size) or "Every monoid has an identity.",
            method=METHOD,
            convention=convention(False),
            certificate=search.lower_bound,
            details=search.why_no_smaller(),
        )
    typing, verdict = found
    if verdict.status is not Status.PROVED:
        reason = f"{_lower_bound(search.size)} One of size {search.size} may. {verdict.reason}"
        return Verdict(Status.UNKNOWN, reason=reason.strip(), method=METHOD)
    return refuted_by(typing, verdict)


def refuted_by(relation: Relation, proof: Verdict) -> Verdict:
    """The refutation of a claim that such a relation cannot work."""
    return replace(
        proof,
        status=Status.REFUTED,
        reason=f"The relation {relation!r} makes the language substitutable.",
        witness={"relation": repr(relation)},
        certificate={"relation": relation.to_json(), "proof": proof.certificate},
        details=(proof.reason, *proof.details),
    )


def _search_for(language: Language) -> TypingSearch:
    return TypingSearch(language, StatedEffort(limits.TYPING_STEPS, "The search"))


def _smallest(
    language: Language, search: TypingSearch, most: float
) -> tuple[Table, Verdict] | Verdict | None:
    """What the search finds, or the proof that no relation at all works."""
    try:
        for size, stages in () if search.is_regular else _DOUBTS:
            found = search.smallest(min(size, most))
            is_settled = found[1].status is Status.PROVED if found else search.size > most
            if not is_settled and (proof := proof_of_no_typing(language, stages)) is not None:
                return proof
        return search.smallest(most)
    except (Undecided, LimitError) as stop:
        raise Undecided(f"{_bounds(search)} Size {search.size} is open. {stop}".strip()) from None


def _bounds(search: TypingSearch) -> str:
    if not search.is_regular:
        return _lower_bound(search.size)
    upper = search.upper_bound
    ceiling = f"One of {upper:,} elements works." if upper else "The syntactic monoid works."
    return f"{_lower_bound(search.size)} {ceiling}".strip()


def _lower_bound(size: int) -> str:
    return f"No monoid of fewer than {size} elements works." if size > 1 else ""
