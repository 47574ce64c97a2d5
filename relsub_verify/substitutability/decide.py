"""`substitutable`: an exact decision where there is one, and otherwise a bounded check."""

from __future__ import annotations

from dataclasses import replace

from relsub_verify import settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import LimitError
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.languages.slices.bounded_verdicts import cut_short
from relsub_verify.substitutability.bounded.search import check_bounded
from relsub_verify.verdict import OutOfTime, Status, Verdict

# A search this deep costs about as much as a proof, so a much deeper one waits for the proof.
_FIRST_BOUND = 100


def substitutable(language: Language, relation: Relation, empty: bool = False) -> Verdict:
    """Related factors that share one context share all. `empty` admits the empty factor."""
    if settings.current().engine != "auto":
        return check_bounded(language, relation, empty)
    if (automaton := proved_automaton(language)) is not None:
        return _regular(automaton, relation, empty)
    bound = settings.current().bound
    with settings.using(bound=_FIRST_BOUND if bound > 2 * _FIRST_BOUND else bound) as first:
        bounded = check_bounded(language, relation, empty)
    if bounded.status is Status.REFUTED:
        return replace(bounded, bound=bound)

    from relsub_verify.substitutability.presburger.decide import decide_exactly

    try:
        settings.checkpoint()
        exact = decide_exactly(language.to_grammar(), relation, empty)
    except OutOfTime as stop:
        if first.bound == bound or bounded.status is Status.UNKNOWN:
            return bounded
        return cut_short(stop, first.bound, method=bounded.method, convention=bounded.convention)
    if exact is not None:
        return exact
    return bounded if first.bound == bound else check_bounded(language, relation, empty)


def _regular(automaton: Automaton, relation: Relation, empty: bool) -> Verdict:
    from relsub_verify.substitutability.regular.decide import decide_regular

    try:
        return decide_regular(automaton, relation, empty)
    except LimitError as refusal:
        obstacle = refusal.message  # the search's memory is freed on leaving this block
    bounded = check_bounded(automaton, relation, empty)
    if bounded.status is Status.REFUTED:
        return bounded
    return replace(bounded, reason=f"{obstacle} {bounded.reason}")
