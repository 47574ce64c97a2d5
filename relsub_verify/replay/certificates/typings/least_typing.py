"""A smallest typing, from pairs of words that every typing keeps apart."""

from functools import cache, partial
from itertools import combinations, starmap
from typing import Any

from relsub_verify.replay.certificates.four_words import conflicting_factors, require_working
from relsub_verify.replay.kernel.outcome import Meter, Recorded, recorded_word, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Language, Relation
from relsub_verify.replay.recompute.relations import classes
from relsub_verify.replay.recompute.small_monoids import can_separate
from relsub_verify.replay.recompute.substitutability import RegularLanguage


def check_least_typing(recorded: Recorded, language: Language) -> None:
    meter, typing = recorded.meter, recorded.value
    require(isinstance(typing, Relation), "the value is no relation")
    require(set(typing.alphabet) == set(language.alphabet), "the typing has another alphabet")
    certificate = recorded.certificate or {}
    size = len(classes(typing, language.alphabet, meter))
    require_none_smaller(size, certificate, language, meter)
    recorded.stop_if_bounded()
    require_working(certificate.get("proof"), language, typing, meter)


def require_none_smaller(size: int, certificate: Any, language: Language, meter: Meter) -> None:
    witnesses = certificate["counterexamples"]
    pairs = [conflicting_factors(witness, language, meter) for witness in witnesses]
    distinct = [recorded_word(word) for word in certificate["distinct"]]
    if distinct:  # only a regular language has them
        regular = RegularLanguage(language, meter)
        apart = partial(_always_apart, regular, distinct)
        require(all(starmap(apart, combinations(distinct, 2))), "two of the words may be merged")
        if size > len(distinct):
            letters = sorted(set().union(*distinct, *(x + y for x, y in pairs)))
            longer = dict.fromkeys([*distinct, *((*x, a) for x in distinct for a in letters)])
            pairs += [(x, y) for x in longer for y in distinct if apart(x, y)]
            words = filter(None, map(recorded_word, certificate.get("words", ())))
            images = {word: regular.syntactic.image(word) for word in words}
            meter.spend(len(images) ** 2)
            in_conflict = cache(lambda *maps: regular.has_conflict(set(maps)))
            pairs += [
                (x, y) for x, y in combinations(images, 2) if in_conflict(images[x], images[y])
            ]
    if size > max(1, len(distinct)):
        branches = certificate.get("branches", ())
        require(not can_separate(pairs, size - 1, branches, meter), "a smaller monoid may do")


def _always_apart(regular: RegularLanguage, others: list[Word], x: Word, y: Word) -> bool:
    """No typing relates x and y. One that related w to the empty word would relate z, wz and zw."""
    if x and y:
        return regular.conflict(x, y)
    w = x + y
    return any(regular.conflict(z, w + z) or regular.conflict(z, z + w) for z in others if z)
