"""That a language is not regular: infinitely many prefixes with pairwise different continuations.

Take a pump of the grammar, v x^m w y^n z. If the pairs (m, n) that give a word are not those of an
automaton, they have an edge: a slanted line, next to which the answer is always the other one.
Along that line, the prefixes v x^m are told apart by the suffixes w y^n z (Myhill and Nerode).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from math import gcd, lcm
from typing import NamedTuple

from relsub_verify.arithmetic.semilinear.constraints import Affine, constraint, in_piece, satisfied
from relsub_verify.arithmetic.semilinear.linear_sets import Vector, in_pieces, plus
from relsub_verify.arithmetic.semilinear.parikh import parikh_image
from relsub_verify.arithmetic.semilinear.product import Product
from relsub_verify.arithmetic.semilinear.skeletons import primitive_root
from relsub_verify.arithmetic.terms import read_where
from relsub_verify.arithmetic.word_families.certified import certificates_for
from relsub_verify.arithmetic.word_families.membership import WordFamily, counting_automaton
from relsub_verify.arithmetic.word_families.patterns import (
    Block,
    Pattern,
    joined_runs,
    literal,
    show_pattern,
)
from relsub_verify.arithmetic.word_families.pumps import pumps_of_short_words
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.words import Word
from relsub_verify.verdict import Status, Verdict

METHOD = "Myhill-Nerode"
PARAMETERS = ("i", "j")
I_BELOW_J = constraint(read_where("1 <= i < j"), PARAMETERS)

_EFFORT_FOR_A_PUMP = 150_000
_SAMPLES = ((1, 2), (1, 3), (2, 3), (5, 6), (3, 8), (2, 41), (40, 41))


class _Frame(NamedTuple):
    """The words v x^m w y^n z."""

    v: Word
    x: Word
    w: Word
    y: Word
    z: Word

    def prefix(self, turns: Affine) -> Pattern:
        return joined_runs((*literal(self.v), Block(self.x, turns)))

    def suffix(self, turns: Affine) -> Pattern:
        return joined_runs((*literal(self.w), Block(self.y, turns), *literal(self.z)))


class _Edge(NamedTuple):
    """The exponents at `start` + i·`step`."""

    start: Vector
    step: Vector
    suffix_at: str  # the parameter of the suffix that tells the prefixes at i and j apart
    fits: str  # the one of those prefixes that it completes

    def turns(self, loop: int, parameter: str) -> Affine:
        weights = tuple(self.step[loop] * (name == parameter) for name in PARAMETERS)
        return Affine(self.start[loop], weights)


def not_regular(grammar: Grammar, units: int) -> Verdict | None:
    """The verdict refuted, for the claim that the language is regular; None if none is found."""
    effort = Effort(units)
    with unless_too_hard():
        for frame in _frames(grammar, effort):
            with unless_too_hard(), effort.share(_EFFORT_FOR_A_PUMP) as share:
                for edge in _edges(grammar, frame, share):
                    if (verdict := _refutation(grammar, frame, edge, effort)) is not None:
                        return verdict
    return None


def _frames(grammar: Grammar, effort: Effort) -> Iterator[_Frame]:
    """Each frame once: loops are primitive, and absorb the copies that stand next to them."""
    seen = set()
    for word, ((_, start, stop), left, right) in pumps_of_short_words(grammar, effort):
        if not (left and right):
            continue
        v, w, z = word[:start], word[start:stop], word[stop:]
        x, y = primitive_root(left), primitive_root(right)
        while v[-1:] == x[-1:]:
            v, x, w = v[:-1], x[-1:] + x[:-1], x[-1:] + w
        while z[:1] == y[:1]:
            w, y, z = w + y[:1], y[1:] + y[:1], z[1:]
        while w[: len(x)] == x:
            w = w[len(x) :]
        while w[-len(y) :] == y:
            w = w[: -len(y)]
        if x + w != w + y and (frame := _Frame(v, x, w, y, z)) not in seen:
            seen.add(frame)
            yield frame


def _edges(grammar: Grammar, frame: _Frame, effort: Effort) -> Iterator[_Edge]:
    """Lines that look like edges at a few points. Each follows a period of the Parikh image."""
    axes = [Affine(0, (1, 0)), Affine(0, (0, 1))]
    v, x, w, y, z = frame
    pattern = (*literal(v), Block(x, axes[0]), *literal(w), Block(y, axes[1]), *literal(z))
    run = Product(grammar, counting_automaton(pattern, effort), effort)
    image = parikh_image(run, effort)
    sets = [one.linear_set() for root in run.roots for one in image[root]]
    pieces = [piece for one in sets for piece in in_pieces(one, effort)[1]]
    members = [in_piece(piece, axes, 2) for piece in pieces]

    @cache
    def derived(m: int, n: int) -> bool:
        effort.spend(len(members))
        return any(satisfied(member, (m, n)) for member in members)

    slanted = [period for one in sets for period in one.periods if all(period)]
    directions = sorted({(m // gcd(m, n), n // gcd(m, n)) for m, n in slanted})
    cycle = lcm(*(c.modulus for piece in pieces for c in piece.conditions if c.modulus))
    corners = sorted(
        {(0, 0), *(piece.base for piece in pieces)}, key=lambda base: (sum(base), base)
    )
    for speed in (divisor for divisor in range(1, cycle + 1) if cycle % divisor == 0):
        for corner, direction in product(corners, directions):
            for shift in product(range(speed + 1), repeat=2):
                effort.spend(4)
                yield from _seeming(plus(corner, shift), plus((0, 0), direction, speed), derived)


def _seeming(start: Vector, step: Vector, derived: Callable[[int, int], bool]) -> Iterator[_Edge]:
    def takes(edge: _Edge, prefix_at: str, point: Vector) -> bool:
        return derived(edge.turns(0, prefix_at).at(point), edge.turns(1, edge.suffix_at).at(point))

    for suffix_at, fits in (("i", "i"), ("j", "j"), ("i", "j"), ("j", "i")):
        edge = _Edge(start, step, suffix_at, fits)
        if all(takes(edge, p, point) == (p == fits) for point in _SAMPLES for p in PARAMETERS):
            yield edge


def _refutation(grammar: Grammar, frame: _Frame, edge: _Edge, effort: Effort) -> Verdict | None:
    def shown(pattern: Pattern) -> str:
        return show_pattern(pattern, PARAMETERS, grammar.alphabet)

    prefixes = {name: frame.prefix(edge.turns(0, name)) for name in PARAMETERS}
    suffix = frame.suffix(edge.turns(1, edge.suffix_at))
    steps = [
        (WordFamily(p + suffix, I_BELOW_J, 2), name == edge.fits) for name, p in prefixes.items()
    ]
    if (evidence := certificates_for(grammar, steps, effort)) is None:
        return None
    answers = {name: "is in" if name == edge.fits else "is not in" for name in PARAMETERS}
    first, second = (f"[{shown(prefixes[n])}] {shown(suffix)} {answers[n]}" for n in PARAMETERS)
    return Verdict(
        Status.REFUTED,
        reason=f"The language is not regular: the words {shown(prefixes['i'])}, for i ≥ 1, have "
        "pairwise different continuations.",
        method=METHOD,
        witness={"prefix": shown(prefixes["i"]), "suffix": shown(suffix), "fits": edge.fits},
        certificate={"steps": evidence},
        details=(
            "For all 1 ≤ i < j:",
            f"  (1) {first} the language;",
            f"  (2) {second} the language.",
            "So an automaton would need a different state for each i.",
        ),
    )
