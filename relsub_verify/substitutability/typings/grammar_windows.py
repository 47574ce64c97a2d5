"""Which windows work for a language that is not known to be regular.

Windows are tried from narrow to wide. Each counterexample is pumped if it can be, and the family
then rules out every width on one side or on both.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from math import inf

from relsub_verify import limits, settings
from relsub_verify.algebra.relations import Window
from relsub_verify.languages.language import Language
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.pumping.counterexamples import METHOD, pumped
from relsub_verify.substitutability.staircase import Pair
from relsub_verify.substitutability.typings.past_the_bound import proof_of_no_typing
from relsub_verify.substitutability.witness import Counterexample, refutation
from relsub_verify.verdict import Status, Undecided, Verdict

SMALL_SIDE, WIDEST_SIDE = 3, 8
PUMPED_AT_BOTH_ENDS = "Every window fails: a counterexample can be pumped at both ends."
_FEW_WORDS = 200_000  # up to the length that a window needs, for it to be tried unasked


class GrammarWindows:
    """An infinite side stands for a wide enough one."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._slices = Diagram(language.alphabet).slices(language)
        self.working: dict[Pair, Verdict] = {}  # proved, or bounded
        self.widest_failing = 0  # of the windows with equal sides
        self.failing: dict[Pair, Verdict] = {}
        self._failure = cache(self._find_failure)

    def works(self, k: float, l: float) -> bool:
        """False also where that is open: `refutation` then has nothing to give."""
        if not self._is_above_working(k, l):
            self._failure(k, l)
        return self._is_above_working(k, l)

    def refutation(self, k: float, l: float) -> Verdict | None:
        return self._failure(k, l)

    @cached_property
    def by_pigeonhole(self) -> Verdict | None:
        """Every window refuted, if no relation at all works."""
        if (proof := proof_of_no_typing(self._language)) is None:
            return None
        return replace(~proof, reason=f"No window works. {proof.reason}")

    def _is_above_working(self, k: float, l: float) -> bool:
        return any(k >= low_k and l >= low_l for low_k, low_l in self.working)

    def _find_failure(self, k: float, l: float) -> Verdict | None:
        if inf not in (k, l):
            return self._counterexample(int(k), int(l))
        for side in self._sides(k, l):
            if (seed := self._counterexample(*_narrowed(k, l, side))) is None:
                return None
            if side and (family := self._family(seed, k, l)) is not None:
                return family
            if k == l:
                self.widest_failing = side
                if side == SMALL_SIDE and self.by_pigeonhole is not None:
                    return self.by_pigeonhole
        return None

    def _sides(self, k: float, l: float) -> Iterator[int]:
        """Small sides, then more as far as the bound asks for them or the words stay few."""
        bound = settings.current().bound
        for side in range(WIDEST_SIDE + 1):
            if side > max(SMALL_SIDE, bound // 4):
                lengths = range(self._depth(*_narrowed(k, l, side)) + 1)
                if any(self._slices.count_upto(length) > _FEW_WORDS for length in lengths):
                    return
            yield side

    def _depth(self, k: int, l: int) -> int:
        """Any window looks good on words too short for it, so the bound grows with the window.

        It also stays well beyond the lengths at which narrower windows failed.
        """
        bound = settings.current().bound
        narrower = [v for (i, j), v in self.failing.items() if i <= k and j <= l]
        lengths = [_witness(verdict).longest for verdict in narrower]
        depth = max(bound + 2 * (k + l), max(lengths, default=0) + bound // 2)
        return min(depth, limits.BOUND.most)

    def _counterexample(self, k: int, l: int) -> Verdict | None:
        """None if the window works."""
        if (k, l) not in self.failing and (k, l) not in self.working:
            with settings.using(bound=self._depth(k, l)):
                verdict = substitutable(self._language, Window(k, l))
            if verdict.vacuous and (k or l):
                raise Undecided(
                    f"Narrower windows fail, and no two words of at most {verdict.bound} symbols "
                    f"put window({k}, {l}) to the test.",
                    method=verdict.method,
                )
            if verdict.status is Status.UNKNOWN:
                raise Undecided(f"window({k}, {l}) is undecided. {verdict.reason}")
            (self.failing if verdict.status is Status.REFUTED else self.working)[k, l] = verdict
        return self.failing.get((k, l))

    def _family(self, seed: Verdict, k: float, l: float) -> Verdict | None:
        if settings.current().engine != "auto":
            return None
        grammar = self._language.to_grammar()
        if (family := pumped(grammar, _witness(seed), k, l)) is None:
            return None
        sides = _narrowed(k, l, 1)
        first = family.at(family.first_within(*sides))
        return replace(
            refutation(grammar, Window(*sides), first, empty=False, method=METHOD),
            reason=PUMPED_AT_BOTH_ENDS
            if k == l
            else "A counterexample can be pumped to any width.",
            details=tuple(family.argument(grammar.alphabet)),
            certificate=family.to_json(grammar.alphabet),
        )

    def drop_contradicted(self, refutations: list[Verdict]) -> bool:
        """Forget each window that passed up to a bound, but fails on a longer counterexample."""
        contradicted = {
            pair: verdict
            for verdict in (*self.failing.values(), *refutations)
            for x, y, _, _ in [_witness(verdict)]
            for pair in self.working
            if Window(*pair).image(x) == Window(*pair).image(y)
        }
        for pair, verdict in contradicted.items():
            del self.working[pair]
            self.failing[pair] = verdict
            self._failure.cache_clear()
        return bool(contradicted)


def _narrowed(k: float, l: float, side: int) -> Pair:
    return side if k == inf else int(k), side if l == inf else int(l)


def _witness(refuted: Verdict) -> Counterexample:
    return Counterexample.from_json(refuted.witness or {})
