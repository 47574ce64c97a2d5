"""Whether a language has too many short words for a search up to the bound to be worth starting."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from relsub_verify import settings
from relsub_verify.languages.language import Language
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.substitutability.typings.past_the_bound import exact_automaton
from relsub_verify.verdict import Undecided

TOO_MANY = "The words within the bound are too many to search; lower `bound` or raise `timeout`."
_EDGES_TO_JUDGE_BY = 100_000  # for each second allowed; about a twentieth of what it can build
_HOPELESS = 1_000  # times as many


class Crowded(Undecided):
    """At the rate at which its slices grow, no search could reach the bound in the time allowed."""


def slices_in_reach(
    diagram: Diagram, language: Language, bound: int, seconds: float
) -> Iterator[int]:
    """The node of each length up to the bound, or until that proves hopeless."""
    slices, enough = diagram.slices(language), _EDGES_TO_JUDGE_BY * seconds
    edges = 1
    for length in range(bound + 1):
        known, before = len(diagram.edges), edges
        yield slices.at(length)
        edges += sum(map(len, diagram.edges[known:]))
        # One or two lengths of fast growth may be a large lexicon, and no more.
        growth = (edges / before) ** min(bound - length, settings.DEFAULT_BOUND)
        if length > 2 and edges > enough and edges * growth > _HOPELESS * enough:
            raise Crowded(TOO_MANY)


def is_out_of_reach(language: Language, seconds: float) -> bool:
    """Whether an answer would have to come from a bounded search that cannot end in time."""
    bound = settings.current().bound
    return exact_automaton(language) is None and _is_crowded(language, bound, seconds)


@lru_cache(maxsize=1)
def _is_crowded(language: Language, bound: int, seconds: float) -> bool:
    lengths = min(bound, settings.DEFAULT_BOUND)  # a higher bound only costs more
    try:
        list(slices_in_reach(Diagram(language.alphabet), language, lengths, seconds))
    except Crowded:
        return True
    return False
