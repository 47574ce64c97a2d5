"""Counterexamples that can be pumped, so that windows of every width fail.

Start from one counterexample to a narrow window. Three of its words are in the language, and stay
there under the pumps of their trees. Choose pumps that insert the same text into the pieces that
those words have in common, and that lengthen the common beginning or end of x and y. It remains
to show that the fourth word stays outside.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from relsub_verify.algebra.relations import Window
from relsub_verify.arithmetic.semilinear.constraints import Junction
from relsub_verify.arithmetic.word_families.certified import certificates_for
from relsub_verify.arithmetic.word_families.membership import WordFamily
from relsub_verify.arithmetic.word_families.patterns import (
    Pattern,
    show_pattern,
    word_at,
)
from relsub_verify.arithmetic.word_families.pumps import Pump, nodes_and_pumps, pumps_of_short_words
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import accepts
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.pumping.growth import WORDS, grown
from relsub_verify.substitutability.staircase import least
from relsub_verify.substitutability.witness import Counterexample
from relsub_verify.verdict import Json

METHOD = "pumped counterexample"

_EFFORT = 600_000
_MOST_KINDS = 12  # of pump for one nonterminal, beyond those that a word has
_ALWAYS = Junction("and", ())


class PumpedCounterexample(NamedTuple):
    """A counterexample at every n."""

    pieces: dict[str, Pattern]
    steps: list[Json]  # a certificate for each of the four words

    def at(self, n: int) -> Counterexample:
        return _instance(self.pieces, n)

    def first_within(self, k: int, l: int) -> int:
        """The least n at which window(k, l) relates x and y. The family must be made for it."""
        window = Window(k, l)
        return least(lambda n: len({window.image(factor) for factor in self.at(n)[:2]}) == 1)

    def shown(self, piece: str, alphabet: tuple[str, ...]) -> str:
        return show_pattern(self.pieces[piece], "n", alphabet)

    def to_json(self, alphabet: tuple[str, ...]) -> Json:
        x, y, u, v, s, t = (self.shown(piece, alphabet) for piece in "xyuvst")
        family = {"x": x, "y": y, "shared": [u, v], "separating": [s, t]}
        return {"family": family, "steps": self.steps}

    def argument(self, alphabet: tuple[str, ...]) -> list[str]:
        shown = {name: self.shown(name, alphabet) if p else "" for name, p in self.pieces.items()}
        words = [f"{shown[u]} [{shown[x]}] {shown[v]}".strip() for u, x, v in WORDS]
        return [
            f"Let x = {shown['x']} and y = {shown['y']}. For all n:",
            *(f"  ({n}) {word} is in the language;" for n, word in enumerate(words[:-1], 1)),
            f"  (4) {words[-1]} is not in the language.",
            "So x and y share the context of (1) and (2), but not that of (3) and (4).",
        ]


def pumped(
    grammar: Grammar, seed: Counterexample, k: float, l: float
) -> PumpedCounterexample | None:
    """A family in which window(k, l) relates x and y; an infinite side stands for every width."""
    pieces, effort = _widened(seed), Effort(_EFFORT)
    with unless_too_hard():
        for pumps in _pumps_to_try(grammar, pieces, effort):
            with unless_too_hard(), effort.share(_EFFORT // 2) as share:
                for patterns in grown(pieces, pumps, k, l, share):
                    if _stays_related(patterns, k, l) and (
                        steps := _proof(grammar, patterns, share)
                    ):
                        return PumpedCounterexample(patterns, steps)
    return None


def _widened(seed: Counterexample) -> dict[str, Word]:
    """The pieces, after the factors have taken over what the contexts agree on next to them."""
    x, y, (u, v), (s, t) = seed
    while u and u[-1:] == s[-1:]:
        x, y, u, s = u[-1:] + x, u[-1:] + y, u[:-1], s[:-1]
    while v and v[:1] == t[:1]:
        x, y, v, t = x + v[:1], y + v[:1], v[1:], t[1:]
    return dict(zip("xyuvst", (x, y, u, v, s, t), strict=True))


def _pumps_to_try(
    grammar: Grammar, pieces: dict[str, Word], effort: Effort
) -> Iterator[list[list[Pump]]]:
    """For each word, first the pumps that it has, then also others that its nodes can take."""
    words = [pieces[u] + pieces[x] + pieces[v] for u, x, v in WORDS[:-1]]
    parsed = [nodes_and_pumps(grammar, word, effort) for word in words]
    yield [own for _, own in parsed]
    others = [pump for _, own in parsed for pump in own]
    with unless_too_hard(), effort.share(_EFFORT // 40) as share:
        others.extend(pump for _, pump in pumps_of_short_words(grammar, share))
    sides: dict[int, dict[tuple[Word, Word], None]] = defaultdict(dict)
    for node, left, right in sorted(others, key=lambda pump: pump.size):
        sides[node.symbol][left, right] = None
    yield [
        sorted(
            (
                Pump(node, *pair)
                for node in nodes
                for pair in islice(sides[node.symbol], _MOST_KINDS)
            ),
            key=lambda pump: pump.size,
        )
        for nodes, _ in parsed
    ]


def _instance(pieces: dict[str, Pattern], n: int) -> Counterexample:
    x, y, u, v, s, t = (word_at(pieces[name], (n,)) for name in "xyuvst")
    return Counterexample(x, y, (u, v), (s, t))


def _stays_related(pieces: dict[str, Pattern], k: float, l: float) -> bool:
    """Two words p q q q … that agree for longer than both patterns agree for ever."""
    far = 1 + sum(len(word) for name in "xy" for word, _ in pieces[name])
    far += sum(len(word_at(pieces[name], (0,))) for name in "xy")
    far += sum(int(side) for side in (k, l) if side != inf)
    x, y = (word_at(pieces[name], (far,)) for name in "xy")
    first, last = (far if side == inf else int(side) for side in (k, l))
    return x[:first] == y[:first] and x[::-1][:last] == y[::-1][:last]


def _proof(grammar: Grammar, pieces: dict[str, Pattern], effort: Effort) -> list[Json] | None:
    """Certificates for the four families. Most attempts fail at a parse of the fourth."""
    for n in (1, 2):
        word = _instance(pieces, n).words()[-1]
        effort.spend(len(word) * (20 + len(word)))
        if accepts(grammar, word):
            return None
    families = [WordFamily(pieces[u] + pieces[x] + pieces[v], _ALWAYS, 1) for u, x, v in WORDS]
    return certificates_for(
        grammar, [*zip(families, (True, True, True, False), strict=True)], effort
    )
