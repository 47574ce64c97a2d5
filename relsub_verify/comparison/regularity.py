"""Whether a language is regular."""

from __future__ import annotations

from relsub_verify.inclusion.argument import BY_LEMMAS, induction_table, lemma_lines
from relsub_verify.inclusion.regular import NO_AUTOMATON, proved_automaton, unmasked
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.phrases import counted
from relsub_verify.verdict import Status, Undecided, Verdict


def regular(language: Language) -> Verdict:
    """Whether some finite automaton has the same words."""
    if (automaton := proved_automaton(language)) is None:
        raise Undecided(NO_AUTOMATON)
    reason = f"An automaton with {counted(len(automaton.moves), 'state')} has the same words."
    if automaton_of(language) is not None or (found := unmasked(language.to_grammar())) is None:
        return Verdict(Status.PROVED, reason=reason, method="automaton")
    title = "The automaton's words ⊆ the language"
    return Verdict(
        Status.PROVED,
        reason=reason,
        method="induction",
        details=(f"{title}, {BY_LEMMAS}", *lemma_lines(found.proof)),
        figures=(induction_table(found.proof, title),),
    )
