"""The two ways past the bound for questions about all windows or all monoids."""

from __future__ import annotations

from relsub_verify import settings
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.verdict import Status, Undecided, Verdict


def exact_automaton(language: Language) -> Automaton | None:
    """The automaton of a regular language, unless a named engine forces a bounded check."""
    return proved_automaton(language) if settings.current().engine == "auto" else None


def proof_of_no_typing(language: Language) -> Verdict | None:
    """A proof that no relation makes the language substitutable, if one is found."""
    if settings.current().engine != "auto":
        return None
    from relsub_verify.substitutability.typings.no_typing import no_typing

    try:
        verdict = no_typing(language)
    except Undecided:
        return None
    return verdict if verdict.status is Status.PROVED else None
