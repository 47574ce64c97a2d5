"""`some_window` and `least_windows`: where a language stands in the hierarchy of windows.

A wider window is a finer relation, so the windows that work are closed upwards. Their least
members form a finite staircase. The list of its steps is complete once each outer corner below it
fails, since every window that is above no step is below some such corner.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache
from math import inf

from relsub_verify import settings
from relsub_verify.algebra.relations import Window
from relsub_verify.errors import InternalError
from relsub_verify.figures import WindowGrid
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import show
from relsub_verify.substitutability import staircase
from relsub_verify.substitutability.regular.decide import METHOD
from relsub_verify.substitutability.regular.few_words import search_for
from relsub_verify.substitutability.staircase import Pair
from relsub_verify.substitutability.typings.grammar_windows import (
    PUMPED_AT_BOTH_ENDS,
    SMALL_SIDE,
    WIDEST_SIDE,
    GrammarWindows,
)
from relsub_verify.substitutability.typings.past_the_bound import exact_automaton
from relsub_verify.substitutability.witness import convention, refutation
from relsub_verify.verdict import Finding, Status, Undecided, Verdict, most_trusting

_Corner = tuple[float, float]


def some_window(language: Language) -> Verdict:
    """Some window(k, l) makes the language substitutable."""
    if (automaton := exact_automaton(language)) is not None:
        exact = _RegularWindows(automaton)
        if not exact.works(inf, inf):
            return replace(exact.refutation(inf, inf), reason=PUMPED_AT_BOTH_ENDS)
        side = staircase.least(lambda side: exact.works(side, side))
        return replace(_regular_proof(side, side), witness={"window": [side, side]})
    windows = GrammarWindows(language)
    try:
        if (failure := _failure_of_all(windows)) is not None:
            return failure
    except Undecided as stop:
        return stop.verdict
    [((k, l), verdict)] = windows.working.items()
    reason = f"Take window({k}, {l}). {verdict.reason}"
    return replace(verdict, reason=reason, witness={"window": [k, l]})


def least_windows(language: Language) -> Finding[list[tuple[int, int]]]:
    """The minimal pairs (k, l) for which window(k, l) makes the language substitutable, sorted."""
    if (automaton := exact_automaton(language)) is not None:
        exact = _RegularWindows(automaton)
        proofs = {step: _regular_proof(*step) for step in staircase.steps(exact.works)}
        return _staircase(proofs, {c: exact.refutation(*c) for c in _corners(list(proofs))})
    windows = GrammarWindows(language)
    if (failure := _failure_of_all(windows)) is not None:
        return _staircase({}, {(inf, inf): failure})
    while steps := list(staircase.steps(windows.works)):
        corners = {corner: windows.refutation(*corner) for corner in _corners(steps)}
        if not windows.drop_contradicted([v for v in corners.values() if v is not None]):
            working = {step: windows.working[step] for step in steps}
            return _staircase(working, corners, windows.failing)
    raise Undecided("Each window that passed on short words fails on longer ones.")


def _failure_of_all(windows: GrammarWindows) -> Verdict | None:
    """None if some window works, if only up to a bound."""
    try:
        works = windows.works(inf, inf)
    except Undecided:
        if windows.by_pigeonhole is None:
            raise
        return windows.by_pigeonhole
    if works:
        is_proved = any(verdict.status is Status.PROVED for verdict in windows.working.values())
        return None if is_proved else windows.by_pigeonhole
    if (failure := windows.refutation(inf, inf)) is None:
        side = windows.widest_failing
        raise Undecided(f"No window up to window({side}, {side}) works, and wider ones are open.")
    return failure


def _staircase(
    working: dict[Pair, Verdict],
    corners: Mapping[_Corner, Verdict | None],
    narrow: Iterable[Pair] = (),
) -> Finding[list[Pair]]:
    """Exact if every step is proved and every corner is refuted. The `narrow` windows fail too."""
    failing = {corner: verdict for corner, verdict in corners.items() if verdict is not None}
    proved = [step for step, verdict in working.items() if verdict.status is Status.PROVED]
    parts = [*working.values(), *failing.values()]
    lines = [
        f"{_named(*step)} is {verdict.status}. {verdict.reason}"
        for step, verdict in working.items()
        if verdict.method != METHOD
    ]
    for corner, verdict in failing.items():
        lines += [f"{_named(*corner)} fails. {verdict.reason}"] * bool(working)
        is_family = not working or "family" in (verdict.certificate or {})
        lines += [f"{'  ' * bool(working)}{line}" for line in verdict.details if is_family]
    if not working:
        reason = "Every window fails."
    elif still_open := [_named(*corner) for corner in corners if corner not in failing]:
        reason = f"{still_open[0]} that was tried fails, and wider ones are open."
    else:
        outcome = "work" if proved == [*working] else "have no short counterexample"
        reason = f"These windows {outcome}. Any other must be as wide as one of them at both ends."
    is_exact = proved == [*working] and len(failing) == len(corners)
    widest = min(max(map(max, [(SMALL_SIDE - 1, 0), *working])) + 1, WIDEST_SIDE)
    return Finding(
        list(working),
        reason=reason,
        method=", ".join(dict.fromkeys(verdict.method for verdict in parts)),
        basis=most_trusting(verdict.basis for verdict in parts),
        bound=None if is_exact else settings.current().bound,
        convention=convention(False),
        certificate={
            "proofs": [verdict.certificate for verdict in working.values()],
            "failures": [[verdict.witness, verdict.certificate] for verdict in failing.values()],
        },
        details=tuple(lines),
        figures=(_grid(working, proved, [*failing, *narrow], widest),),
    )


def _regular_proof(k: int, l: int) -> Verdict:
    reason = f"The language is substitutable under window({k}, {l})."
    return Verdict(Status.PROVED, reason=reason, method=METHOD, convention=convention(False))


class _RegularWindows:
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


def _corners(steps: list[Pair]) -> list[_Corner]:
    """The widest windows that are above no step."""
    ks, ls = [*(k for k, _ in steps), inf], [inf, *(l for _, l in steps)]
    return [(k - 1, l - 1) for k, l in zip(ks, ls, strict=True) if k and l]


def _above(k: int, l: int, steps: Iterable[Pair]) -> bool:
    return any(k >= low_k and l >= low_l for low_k, low_l in steps)


def _grid(
    working: Collection[Pair], proved: Collection[Pair], failing: Collection[_Corner], widest: int
) -> WindowGrid:
    def status(k: int, l: int) -> str:
        if not _above(k, l, working):
            return Status.REFUTED.value * any(k <= i and l <= j for i, j in failing)
        return (Status.PROVED if _above(k, l, proved) else Status.BOUNDED).value

    sides = range(widest + 1)
    caption = "Substitutability under each window"
    return WindowGrid(caption, [[status(k, l) for l in sides] for k in sides])


def _named(k: float, l: float) -> str:
    if inf in (k, l):
        return f"Every window({'k' if k == inf else k}, {'l' if l == inf else l})"
    return f"window({k}, {l})"
