"""Which windows work: a pumped counterexample rules out every width at once."""

from fractions import Fraction
from itertools import pairwise
from typing import Any

from relsub_verify.replay.certificates.four_words import conflicting_factors, require_working
from relsub_verify.replay.certificates.linear_sets import form_of
from relsub_verify.replay.certificates.pigeonhole import require_no_typing
from relsub_verify.replay.certificates.word_families import CountedPattern
from relsub_verify.replay.kernel.arithmetic import Pattern, read, read_pattern
from relsub_verify.replay.kernel.outcome import Meter, Recorded, recorded_word, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Language
from relsub_verify.replay.recompute.automata import grammar_of
from relsub_verify.replay.recompute.relations import syntactic, window


def check_some_window(recorded: Recorded, language: Language) -> None:
    meter = recorded.meter
    if recorded.verdict == "proved":
        relation = window(meter, *(recorded.witness or {})["window"])
        require_working(recorded.certificate, language, relation, meter)
        return
    require(recorded.verdict == "refuted", "the verdict is neither proved nor refuted")
    _require_failing(None, None, recorded.witness, recorded.certificate, language, meter)


def check_least_windows(recorded: Recorded, language: Language) -> None:
    """Each listed window works, and each widest window that is above none of them fails."""
    recorded.stop_if_bounded()
    meter, steps = recorded.meter, [tuple(pair) for pair in recorded.value]
    relations = [window(meter, k, l) for k, l in steps]
    require(all(a[0] < b[0] and a[1] > b[1] for a, b in pairwise(steps)), "not sorted and minimal")
    ks, ls = [*(k - 1 for k, _ in steps), None], [None, *(l - 1 for _, l in steps)]
    corners = [corner for corner in zip(ks, ls, strict=True) if -1 not in corner]
    certificate = recorded.certificate or {}
    failures = certificate.get("failures", [] if steps else [(recorded.witness, certificate)])
    for (k, l), failure in zip(corners, failures, strict=True):
        _require_failing(k, l, failure[0], failure[1], language, meter)
    for relation, proof in zip(
        relations, certificate.get("proofs", [None] * len(steps)), strict=True
    ):
        require_working(proof, language, relation, meter)


def _require_failing(
    k: int | None, l: int | None, witness: Any, certificate: Any, language: Language, meter: Meter
) -> None:
    """window(k, l) fails, where None stands for every width."""
    if "factor" in witness:
        require_no_typing(witness, certificate, language, meter)
        return
    x, y = conflicting_factors(witness, language, meter)
    if "pumps" in (certificate or {}):
        _require_pumps(k, l, x, y, certificate, language, meter)
    elif k is None or l is None:
        _require_family(k, l, certificate, language, meter)
    else:
        image = window(meter, k, l).image
        require(image(x) == image(y), "x and y are not related")


def _require_family(
    k: int | None, l: int | None, certificate: Any, language: Language, meter: Meter
) -> None:
    """Four families of words in n, in which x and y come to agree at their ends.

    As n grows, a pattern begins with more and more of one word p q q q …. Two such words are equal
    if they agree for as long as both patterns are, at n = 0 and with each block once more.
    """
    family = certificate["family"]
    texts = [family["x"], family["y"], *family["shared"], *family["separating"]]
    x, y, u, v, s, t = (read_pattern(text, language.alphabet) for text in texts)
    words = [(u + x + v, True), (u + y + v, True), (s + x + t, True), (s + y + t, False)]
    for (word, inside), evidence in zip(words, certificate["steps"], strict=True):
        CountedPattern(word, read(""), ["n"], meter).check(grammar_of(language), evidence, inside)

    def at(pattern: Pattern, n: int) -> Word:
        spelt: Word = ()
        for block, exponent in pattern:
            start, step = (
                form_of(exponent, {"n": [Fraction(0), Fraction(1)]}, 1) if exponent else (1, 0)
            )
            require(min(start, step) >= 0, "an exponent is negative")
            meter.spend(len(spelt) + len(block) * int(start + step * n))
            spelt += block * int(start + step * n)
        return spelt

    far = 1 + (k or 0) + (l or 0) + len(at(x + y, 0)) + sum(len(block) for block, _ in x + y)
    ends = window(meter, far if k is None else k, far if l is None else l)
    first, second = at(x, 2 * far), at(y, 2 * far)
    require(min(len(first), len(second)) >= 2 * far, "x or y does not grow")
    require(ends.image(first) == ends.image(second), "x and y do not come to agree at their ends")


def _require_pumps(
    k: int | None,
    l: int | None,
    x: Word,
    y: Word,
    certificate: Any,
    language: Language,
    meter: Meter,
) -> None:
    """A pump that leaves the syntactic class alone lengthens the common prefix or suffix."""
    cut, (left, right) = certificate["prefix"], map(recorded_word, certificate["pumps"])
    require(type(cut) is int and 0 <= cut <= min(len(x), len(y)), "the prefix does not fit")
    require(x[:cut] == y[:cut], "x and y differ in the prefix")
    require((bool(left), bool(right)) == (k is None, l is None), "a pump is missing or stray")
    image = syntactic(meter, language).image
    require(image(x[:cut] + left) == image(x[:cut]), "the left pump changes the class")
    require(all(image(w + right) == image(w) for w in (x, y)), "the right pump changes the class")
    require(k is None or k <= cut, "the common prefix is too short")
    require(not l or (cut + l <= min(len(x), len(y)) and x[-l:] == y[-l:]), "no common suffix")
