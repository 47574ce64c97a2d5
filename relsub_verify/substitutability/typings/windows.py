"""`some_window` and `least_windows`: where a language stands in the hierarchy of windows.

A wider window is a finer relation, so the windows that work are closed upwards. Their least
members form a finite staircase. The list of its steps is complete once each outer corner below it
fails, since every window that is above no step is below some such corner.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, replace
from functools import cache
from itertools import product
from math import inf

from relsub_verify import limits, settings
from relsub_verify.algebra.relations import Window, window
from relsub_verify.errors import InternalError
from relsub_verify.figures import WindowGrid
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import show
from relsub_verify.substitutability import staircase
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.regular.decide import METHOD
from relsub_verify.substitutability.regular.few_words import search_for
from relsub_verify.substitutability.staircase import Pair
from relsub_verify.substitutability.typings.past_the_bound import (
    exact_automaton,
    proof_of_no_typing,
)
from relsub_verify.substitutability.witness import Counterexample, convention, refutation
from relsub_verify.verdict import Finding, Grounds, Status, Undecided, Verdict, most_trusting

_SMALL_SIDE, _WIDEST_SIDE = 3, 8
_NO_RELATION = "No window works."


def some_window(language: Language) -> Verdict:
    """Some window(k, l) makes the language substitutable."""
    if (automaton := exact_automaton(language)) is not None:
        exact = _ExactWindows(automaton)
        if not exact.works(inf, inf):
            reason = "Every window fails: a counterexample can be pumped at both ends."
            return replace(exact.refutation(inf, inf), reason=reason)
        side = staircase.least(lambda side: exact.works(side, side))
        return Verdict(
            Status.PROVED,
            reason=f"The language is substitutable under window({side}, {side}).",
            method=METHOD,
            convention=convention(False),
            witness={"window": [side, side]},
        )
    widest = _widest_tried()
    failing: dict[Pair, Verdict] = {}
    for side in range(widest + 1):
        verdict = _deep_check(language, side, side, failing)
        if verdict.status is not Status.REFUTED:
            break
        failing[side, side] = verdict
    if verdict.status is not Status.PROVED and (proof := proof_of_no_typing(language)) is not None:
        return replace(~proof, reason=f"{_NO_RELATION} {proof.reason}")
    if verdict.status is Status.REFUTED:
        return Verdict(Status.UNKNOWN, reason=_none_tried_works(widest), method=verdict.method)
    if verdict.status is Status.UNKNOWN:
        return verdict
    reason = f"Take window({side}, {side}). {verdict.reason}"
    return replace(verdict, reason=reason, witness={"window": [side, side]})


def least_windows(language: Language) -> Finding[list[tuple[int, int]]]:
    """The minimal pairs (k, l) for which window(k, l) makes the language substitutable, sorted."""
    automaton = exact_automaton(language)
    if automaton is None:
        return _least_small_windows(language)
    exact = _ExactWindows(automaton)
    steps = list(staircase.steps(exact.works))
    corners = {corner: exact.refutation(*corner) for corner in _corners(steps)}
    widest = max(map(max, [(_SMALL_SIDE - 1, 0), *steps]))
    failing = [f"{_named(*corner)} fails. {verdict.reason}" for corner, verdict in corners.items()]
    return Finding(
        steps,
        reason="These windows work, and each window that is not at least as wide as one of them "
        "lies within one that fails."
        if steps
        else "Every window fails.",
        method=METHOD,
        convention=convention(False),
        certificate={"failures": [[v.witness, v.certificate] for v in corners.values()]},
        details=tuple(failing) if steps else corners[inf, inf].details,
        figures=(_grid(steps, steps, min(widest + 1, _WIDEST_SIDE)),),
    )


class _ExactWindows:
    """Windows on a regular language. An infinite side stands for a wide enough one."""

    def __init__(self, automaton: Automaton) -> None:
        self._classes = search_for(automaton)
        self._failure = cache(self._classes.window_failure)

    def works(self, k: float, l: float) -> bool:
        return self._failure(k, l) is None

    def refutation(self, k: float, l: float) -> Verdict:
        """The counterexample to a window that fails, with its pumps."""
        if (failure := self._failure(k, l)) is None:
            raise InternalError(f"{_named(k, l)} was taken to fail, and does not.")
        x, y, prefix, left_pump, right_pump = failure
        automaton = self._classes.automaton
        places = [(left_pump, f"that ends at symbol {prefix}"), (right_pump, "at the end")]
        pumps = [f"the {show(pump, automaton.alphabet)} {where}" for pump, where in places if pump]
        note = f"The same holds with {' and '.join(pumps)} repeated any number of times in x and y."
        return refutation(
            automaton,
            Window(len(left_pump) or int(k), len(right_pump) or int(l)),
            self._classes.counterexample(x, y),
            empty=False,
            method=METHOD,
            details=(note,) if pumps else (),
            certificate={"prefix": prefix, "pumps": [list(left_pump), list(right_pump)]},
        )


def _corners(steps: list[Pair]) -> list[tuple[float, float]]:
    """The widest windows that are above no step."""
    ks, ls = [*(k for k, _ in steps), inf], [inf, *(l for _, l in steps)]
    return [(k - 1, l - 1) for k, l in zip(ks, ls, strict=True) if k and l]


def _least_small_windows(language: Language) -> Finding[list[Pair]]:
    widest, bound = _widest_tried(), settings.current().bound
    working: dict[Pair, Verdict] = {}
    failing: dict[Pair, Verdict] = {}
    doubt = None
    for k, l in product(range(widest + 1), repeat=2):
        if _above(k, l, working):
            continue
        verdict = _deep_check(language, k, l, failing)
        if verdict.status is Status.UNKNOWN:
            doubt = f"{_named(k, l)} is undecided. {verdict.reason}"
            break
        (failing if verdict.status is Status.REFUTED else working)[k, l] = verdict
    proved = [pair for pair, verdict in working.items() if verdict.status is Status.PROVED]
    if not proved and (proof := proof_of_no_typing(language)) is not None:
        grounds = {field.name: getattr(proof, field.name) for field in fields(Grounds)}
        return replace(Finding([], **grounds), reason=f"{_NO_RELATION} {proof.reason}")
    if doubt or not working:
        raise Undecided(doubt or _none_tried_works(widest))
    settled = proved == [(0, 0)]
    return Finding(
        list(working),
        reason="No window is needed." if settled else f"Sides up to {widest} were tried.",
        method=", ".join(dict.fromkeys(verdict.method for verdict in working.values())),
        basis=most_trusting(verdict.basis for verdict in working.values()),
        bound=None if settled else bound,
        convention=convention(False),
        details=(
            *(f"{_named(*w)} is {v.status}. {v.reason}" for w, v in working.items()),
            *(f"{_named(*w)} fails. {v.reason}" for w, v in failing.items()),
        ),
        figures=(_grid(working, proved, widest),),
    )


def _widest_tried() -> int:
    return max(_SMALL_SIDE, min(settings.current().bound // 4, _WIDEST_SIDE))


def _none_tried_works(widest: int) -> str:
    advice = " Raise `bound` to try wider ones." if widest < _WIDEST_SIDE else ""
    return f"No window up to window({widest}, {widest}) works, and wider ones are open.{advice}"


def _deep_check(language: Language, k: int, l: int, failing: Mapping[Pair, Verdict]) -> Verdict:
    """Any window looks good on words too short for it, so the bound grows with the window.

    It also stays well beyond the lengths at which narrower windows failed.
    """
    bound = settings.current().bound
    narrower = [v.witness for w, v in failing.items() if v.witness and _above(k, l, [w])]
    lengths = [Counterexample(**witness).longest for witness in narrower]
    depth = max(bound + 2 * (k + l), max(lengths, default=0) + bound // 2)
    with settings.using(bound=min(depth, limits.BOUND.most)):
        verdict = substitutable(language, window(k, l))
    if verdict.vacuous and (k or l):
        reason = (
            f"Narrower windows fail, and no two words of at most {verdict.bound} symbols "
            f"put {_named(k, l)} to the test. Raise `bound`."
        )
        return replace(verdict, status=Status.UNKNOWN, vacuous=False, reason=reason)
    return verdict


def _above(k: int, l: int, steps: Iterable[Pair]) -> bool:
    return any(k >= low_k and l >= low_l for low_k, low_l in steps)


def _grid(working: Collection[Pair], proved: Collection[Pair], widest: int) -> WindowGrid:
    def status(k: int, l: int) -> str:
        if not _above(k, l, working):
            return Status.REFUTED.value
        return (Status.PROVED if _above(k, l, proved) else Status.BOUNDED).value

    sides = range(widest + 1)
    caption = "Substitutability under each window"
    return WindowGrid(caption, [[status(k, l) for l in sides] for k in sides])


def _named(k: float, l: float) -> str:
    if inf in (k, l):
        return f"Every window({'k' if k == inf else k}, {'l' if l == inf else l})"
    return f"window({k}, {l})"
