"""A family of words decided within a search: with a share of its effort, and with a certificate."""

from __future__ import annotations

from relsub_verify.arithmetic.word_families.membership import Outcome, WordFamily, decide_family
from relsub_verify.arithmetic.word_families.needed_sets import decide_by_parsing
from relsub_verify.effort import Effort, TooHard, unless_too_hard
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.verdict import Json

_SMALL_IMAGE = 20_000  # past this, parsing is the quicker way to show that words are derived


def _certified(grammar: Grammar, family: WordFamily, inside: bool, effort: Effort) -> Outcome:
    """Failing values, or a certificate that needs no solver. Raises TooHard if there is neither."""
    with unless_too_hard(), effort.share(_SMALL_IMAGE if inside else effort.left) as share:
        outcome = decide_family(grammar, family, inside, share)
        if outcome != (None, None):
            return outcome
    if not inside:
        raise TooHard
    return decide_by_parsing(grammar, family, effort)


def certificates_for(
    grammar: Grammar, steps: list[tuple[WordFamily, bool]], effort: Effort
) -> list[Json] | None:
    """For each family, that it lies inside the language or outside, if all of that can be shown.

    One family may take half of the effort. The last is the likeliest to fail, so it goes first.
    """
    found: list[Json] = []
    for family, inside in reversed(steps):
        certificate = None
        with unless_too_hard(), effort.share(effort.left // 2) as share:
            certificate = _certified(grammar, family, inside, share).certificate
        if certificate is None:
            return None
        found.append(certificate)
    return found[::-1]
