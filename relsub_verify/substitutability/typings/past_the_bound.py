"""The two ways past the bound for questions about all windows or all monoids."""

from __future__ import annotations

from collections.abc import Sequence

from relsub_verify import settings
from relsub_verify.effort import Effort
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.substitutability.typings.pumping_argument import check_argument
from relsub_verify.substitutability.typings.pumping_search import ArgumentSearch
from relsub_verify.verdict import Status, Verdict

# Breadth, speed and effort of each search for an argument.
STAGES = ((3, 1, 100_000), (12, 1, 1_500_000), (4, 2, 200_000), (4, 3, 200_000))


def exact_automaton(language: Language) -> Automaton | None:
    """The automaton of a regular language, unless a named engine forces a bounded check."""
    return proved_automaton(language) if settings.current().engine == "auto" else None


def proof_of_no_typing(
    language: Language, stages: Sequence[tuple[int, int, int]] = STAGES
) -> Verdict | None:
    """A proof that no relation makes the language substitutable, if one is found."""
    if settings.current().engine != "auto":
        return None
    search = ArgumentSearch(language.to_grammar())
    for breadth, speed, units in stages:
        argument = search.find(breadth, speed, Effort(units))
        if argument and (verdict := check_argument(language, argument)).status is Status.PROVED:
            return verdict
    return None
