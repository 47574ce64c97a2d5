"""Whether a language is regular."""

from __future__ import annotations

from relsub_verify.arithmetic.word_families.continuations import not_regular
from relsub_verify.inclusion.argument import BY_LEMMAS, induction_table, lemma_lines
from relsub_verify.inclusion.regular import NO_AUTOMATON, proved_automaton, unmasked
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.phrases import counted
from relsub_verify.verdict import Status, Undecided, Verdict

_FIRST_EFFORT, _EFFORT = (
    30_000,
    1_500_000,
)  # to refute, before and after seeking an automaton


def regular(language: Language) -> Verdict:
    """Whether some finite automaton has the same words."""
    if automaton_of(language) is None:
        refuted = not_regular(language.to_grammar(), _FIRST_EFFORT)
        if refuted is None and proved_automaton(language) is None:
            refuted = not_regular(language.to_grammar(), _EFFORT)
        if refuted is not None:
            return refuted
    if (automaton := proved_automaton(language)) is None:
        raise Undecided(f"No family of words was found to refute it. {NO_AUTOMATON}")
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
