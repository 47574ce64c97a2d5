"""`in_class`: each class is a test, and each refutation is a family of words that breaks a law."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from relsub_verify.algebra.subregular.automaton_laws import (
    Breach,
    piecewise_testable,
    strictly_local,
    strictly_piecewise,
)
from relsub_verify.algebra.subregular.semigroup_laws import Semigroup
from relsub_verify.algebra.subregular.witnesses import refutation
from relsub_verify.inclusion.regular import proved_automaton
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.verdict import Status, Undecided, Verdict

ClassName = Literal["SL", "TSL", "SP", "LT", "TLT", "LTT", "TLTT", "PT", "SF"]
_METHOD = "minimal automaton"
_Test = Callable[[Automaton], Breach | None]


class LanguageClass(NamedTuple):
    title: str
    test: _Test
    on_tier: bool = False
    shortcuts: tuple[_Test, ...] = ()  # for classes within it, which need no semigroup


def _of_semigroup(test: Callable[[Semigroup], Breach | None]) -> _Test:
    return lambda automaton: test(Semigroup(automaton))


_LT = _of_semigroup(Semigroup.locally_testable)
_LTT = _of_semigroup(Semigroup.locally_threshold_testable)
_SF = _of_semigroup(Semigroup.star_free)
CLASSES: dict[ClassName, LanguageClass] = {
    "SL": LanguageClass("strictly local", strictly_local),
    "TSL": LanguageClass("tier-based strictly local", strictly_local, True),
    "SP": LanguageClass("strictly piecewise", strictly_piecewise),
    "LT": LanguageClass("locally testable", _LT, False, (strictly_local,)),
    "TLT": LanguageClass("tier-based locally testable", _LT, True, (strictly_local,)),
    "LTT": LanguageClass("locally threshold testable", _LTT, False, (strictly_local,)),
    "TLTT": LanguageClass("tier-based locally threshold testable", _LTT, True, (strictly_local,)),
    "PT": LanguageClass("piecewise testable", piecewise_testable),
    "SF": LanguageClass("star-free", _SF, False, (piecewise_testable, strictly_local)),
}


def in_class(language: Language, name: ClassName) -> Verdict:
    """A regular language is in the subregular class of that name, over its own alphabet."""
    automaton, wanted = proved_automaton(language), CLASSES[name]
    if automaton is None:
        raise Undecided(
            "These classes hold regular languages only, and no automaton was found for this "
            "grammar. If it is regular, write it as a regex."
        )
    if wanted.on_tier:
        automaton = _on_tier(automaton)
    tier = {"tier": list(automaton.alphabet)} if wanted.on_tier else {}
    letters = f"{{{', '.join(automaton.alphabet)}}}"
    is_within = any(shortcut(automaton) is None for shortcut in wanted.shortcuts)
    if is_within or (breach := wanted.test(automaton)) is None:
        reason = f"The language is {wanted.title}{f', on the tier {letters}' * wanted.on_tier}."
        return Verdict(Status.PROVED, reason=reason, method=_METHOD, witness=tier or None)
    reason = f"The language is not {wanted.title}."
    if wanted.on_tier:
        reason += f" Any tier must hold {letters}, as none of these can be ignored."
    return replace(refutation(automaton, breach), reason=reason, method=_METHOD)


def _on_tier(automaton: Automaton) -> Automaton:
    """Without the letters that change no state. No other tier serves better."""
    moving = [
        place
        for place in range(len(automaton.alphabet))
        if any(row[place] != state for state, row in enumerate(automaton.moves))
    ]
    moves = tuple(tuple(row[place] for place in moving) for row in automaton.moves)
    return Automaton(tuple(automaton.alphabet[p] for p in moving), moves, automaton.accepting)
