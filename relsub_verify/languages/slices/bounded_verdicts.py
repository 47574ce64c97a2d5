"""What a bounded search may claim: how many words it met, if any, and how far it got."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from relsub_verify.languages.grammars.grammar import START
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.language import Language
from relsub_verify.verdict import Status, Undecided, Verdict


def out_of_reach(languages: Iterable[Language], bound: int, **grounds: Any) -> Verdict | None:
    """The verdict unknown if the languages have words, but none of at most `bound` symbols."""
    lengths = (shortest_lengths(language.to_grammar())[START] for language in languages)
    shortest = min((length for length in lengths if length is not None), default=None)
    if shortest is None or shortest <= bound:
        return None
    # Doubling rules give lengths with too many digits to print.
    length = str(shortest) if shortest < 10**30 else f"at least 2^{shortest.bit_length() - 1}"
    reason = (
        f"No word is within the bound {bound}: the shortest has length {length}. Raise `bound`."
    )
    return Verdict(Status.UNKNOWN, reason=reason, bound=bound, **grounds)


def cut_short(stop: Undecided, completed: int | None, **grounds: Any) -> Verdict:
    """The verdict unknown for a search that stopped with the lengths up to `completed` done."""
    done = "" if completed is None else f" There is no counterexample up to length {completed}."
    return replace(stop.verdict, reason=f"{stop.verdict.reason}{done}", bound=completed, **grounds)


def as_cases(words: int) -> int | None:
    """A count of words for a verdict, unless it is too large for readers of JSON."""
    return words if words < 2**63 else None
