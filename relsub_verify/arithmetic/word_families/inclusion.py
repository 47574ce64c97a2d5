"""Inclusion of grammars, decided where either language lies within some w1*…wk*.

The words of such a language are those of a few patterns, at exponents that form finitely many
linear sets (Ginsburg and Spanier). Each set is a family of words, which the other grammar derives
or does not. A language of no such shape is never inside one that has it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from relsub_verify import limits
from relsub_verify.arithmetic.semilinear.constraints import Affine, Junction
from relsub_verify.arithmetic.semilinear.linear_sets import LinearSet, unit
from relsub_verify.arithmetic.semilinear.parikh import parikh_image
from relsub_verify.arithmetic.semilinear.product import Product
from relsub_verify.arithmetic.semilinear.routes import automaton_of_skeletons
from relsub_verify.arithmetic.semilinear.skeletons import Skeleton, skeletons
from relsub_verify.arithmetic.word_families import certificates
from relsub_verify.arithmetic.word_families.membership import WordFamily, counting_automaton
from relsub_verify.arithmetic.word_families.needed_sets import DerivedSets
from relsub_verify.arithmetic.word_families.patterns import (
    Block,
    length_at,
    literal,
    show_pattern,
    word_at,
)
from relsub_verify.effort import Effort, TooHard, unless_too_hard
from relsub_verify.errors import LimitError
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.operations import difference
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.words import Word
from relsub_verify.verdict import Json

PARIKH_IMAGE = "Parikh image"

_MOST_RULES = 5_000
_EFFORT = 1_000_000


class Decided(NamedTuple):
    stray: Word | None  # a word of the inner language that the outer one lacks
    certificate: Json | None = None  # if there is none
    families: tuple[str, ...] = ()  # whose words are then exactly the inner language's


def decide_within_loops(inner: Grammar, outer: Grammar) -> Decided | None:
    """None if neither language has that shape, or the arithmetic is too large."""
    if len(inner.rules) + len(outer.rules) > _MOST_RULES:
        return None
    effort = Effort(_EFFORT)
    with unless_too_hard(), suppress(LimitError):
        if (shapes := skeletons(trimmed(inner), effort)) is not None:
            return _by_families(inner, outer, shapes, effort)
        if (shapes := skeletons(trimmed(outer), effort)) is not None:
            around = automaton_of_skeletons(shapes, effort)
            effort.spend(len(inner.rules) * len(around.moves) ** 2)
            if (stray := shortest_word(difference(inner, around))) is not None:
                return Decided(stray)
    return None


def _by_families(inner: Grammar, outer: Grammar, shapes: list[Skeleton], effort: Effort) -> Decided:
    entries = []
    shown: dict[str, None] = {}
    for shape in shapes:
        loops = sum(isinstance(part, tuple) for part in shape)
        free = _family(shape, LinearSet((0,) * loops, tuple(unit(n, loops) for n in range(loops))))
        run = Product(inner, counting_automaton(free.pattern, effort), effort)
        image = parikh_image(run, effort)
        derived, cases = DerivedSets(outer, free.pattern, effort), []
        for exponents in (one.linear_set() for root in run.roots for one in image[root]):
            family = _family(shape, exponents)
            failure, splits = derived.cover(family)
            if failure is not None:
                if length_at(family.pattern, failure) > limits.BOUND.most:
                    raise TooHard
                return Decided(word_at(family.pattern, failure))
            cases += splits
            shown[_shown(_tidied(family), inner)] = None
        entry = {"pattern": _shown(free, inner), "invariant": certificates.invariant(run, image)}
        entries.append(entry | derived.certificate() | {"cases": cases})
    return Decided(None, {"loops": entries}, tuple(shown))


def _family(shape: Skeleton, exponents: LinearSet) -> WordFamily:
    """The words whose loops turn as the set says, with a parameter for each of its periods."""
    columns: Iterator[tuple[int, ...]] = zip(exponents.base, *exponents.periods, strict=True)
    forms = (Affine(column[0], column[1:]) for column in columns)
    blocks = (Block((p,)) if isinstance(p, str) else Block(p, next(forms)) for p in shape)
    return WordFamily(tuple(blocks), Junction("and", ()), len(exponents.periods))


def _tidied(family: WordFamily) -> WordFamily:
    """Without the exponents 0 and 1."""
    blocks: list[Block] = []
    for word, exponent in family.pattern:
        if exponent is not None and exponent.constant <= 1 and not any(exponent.weights):
            blocks += literal(word * exponent.constant)
        else:
            blocks.append(Block(word, exponent))
    return family._replace(pattern=tuple(blocks))


def _shown(family: WordFamily, grammar: Grammar) -> str:
    names = "ijkmn" if family.width <= 5 else [f"n{place + 1}" for place in range(family.width)]
    return show_pattern(family.pattern, names[: family.width], grammar.alphabet)
