"""Which windows work: a pumped counterexample rules out every width at once."""

from itertools import pairwise
from typing import Any

from relsub_verify.replay.certificates.four_words import conflicting_factors
from relsub_verify.replay.certificates.no_typing import check_no_typing
from relsub_verify.replay.kernel.outcome import Meter, Recorded, recorded_word, require
from relsub_verify.replay.kernel.values import Language
from relsub_verify.replay.recompute.relations import syntactic, window
from relsub_verify.replay.recompute.substitutability import RegularLanguage


def check_some_window(recorded: Recorded, language: Language) -> None:
    meter = recorded.meter
    if recorded.verdict == "proved":
        relation = window(meter, *(recorded.witness or {})["window"])
        RegularLanguage(language, meter).require_working(relation)
        return
    require(recorded.verdict == "refuted", "the verdict is neither proved nor refuted")
    if "pumps" in (recorded.certificate or {}):
        _require_failing(None, None, recorded.witness, recorded.certificate, language, meter)
    else:
        _require_no_typing(recorded, language)


def check_least_windows(recorded: Recorded, language: Language) -> None:
    """Each listed window works, and each widest window that is above none of them fails."""
    recorded.stop_if_bounded()
    meter, steps = recorded.meter, [tuple(pair) for pair in recorded.value]
    relations = [window(meter, k, l) for k, l in steps]
    require(all(a[0] < b[0] and a[1] > b[1] for a, b in pairwise(steps)), "not sorted and minimal")
    if not steps and "failures" not in (recorded.certificate or {}):
        _require_no_typing(recorded, language)
        return
    ks, ls = [*(k - 1 for k, _ in steps), None], [None, *(l - 1 for _, l in steps)]
    corners = [corner for corner in zip(ks, ls, strict=True) if -1 not in corner]
    failures = (recorded.certificate or {}).get("failures", [])
    for (k, l), (witness, certificate) in zip(corners, failures, strict=True):
        _require_failing(k, l, witness, certificate, language, meter)
    regular = RegularLanguage(language, meter)
    for relation in relations:
        regular.require_working(relation)


def _require_failing(
    k: int | None, l: int | None, witness: Any, certificate: Any, language: Language, meter: Meter
) -> None:
    """window(k, l) fails, where None stands for every width.

    A pump that leaves the syntactic class alone lengthens the common prefix or suffix at will.
    """
    x, y = conflicting_factors(witness, language, meter)
    cut, (left, right) = certificate["prefix"], map(recorded_word, certificate["pumps"])
    require(type(cut) is int and 0 <= cut <= min(len(x), len(y)), "the prefix does not fit")
    require(x[:cut] == y[:cut], "x and y differ in the prefix")
    require((bool(left), bool(right)) == (k is None, l is None), "a pump is missing or stray")
    image = syntactic(meter, language).image
    require(image(x[:cut] + left) == image(x[:cut]), "the left pump changes the class")
    require(all(image(w + right) == image(w) for w in (x, y)), "the right pump changes the class")
    require(k is None or k <= cut, "the common prefix is too short")
    require(not l or (cut + l <= min(len(x), len(y)) and x[-l:] == y[-l:]), "no common suffix")


def _require_no_typing(recorded: Recorded, language: Language) -> None:
    check_no_typing(recorded.as_proof(), language)
