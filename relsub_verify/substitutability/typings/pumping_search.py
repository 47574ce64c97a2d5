"""The search for a pigeonhole argument: cut pumped words into a factor and its context.

A few parses sort the contexts into those that seem to take both factors and those that seem to
take one. Only then is each decided for all values.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations_with_replacement, groupby, product

from relsub_verify.arithmetic.semilinear.constraints import Affine
from relsub_verify.arithmetic.semilinear.skeletons import Skeleton
from relsub_verify.arithmetic.word_families.membership import (
    WordFamily,
    decide_family,
    first_derived,
)
from relsub_verify.arithmetic.word_families.needed_sets import decide_by_parsing
from relsub_verify.arithmetic.word_families.patterns import Block, Pattern, word_at
from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import accepts
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.typings.pumping_argument import (
    PARAMETERS,
    Argument,
    Context,
    at,
    placed,
)
from relsub_verify.substitutability.typings.pumping_words import loops_of, pumped_skeletons, size_of

_SAMPLE = (2, 5)
_IMAGE_EFFORT = 50_000

_Cut = tuple[Skeleton, Skeleton]


class ArgumentSearch:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = trimmed(grammar)
        self._parsed: dict[Word, bool] = {}

    def find(self, breadth: int, speed: int, effort: Effort) -> Argument | None:
        """Among `breadth` words of each shape, whose loops turn `speed` times for each step."""
        with unless_too_hard():
            for factor, cuts in _candidates(pumped_skeletons(self._grammar, breadth, effort)):
                contexts = dict.fromkeys(
                    (at(_pattern(left, speed), parameter), at(_pattern(right, speed), parameter))
                    for left, right in cuts
                    for parameter in PARAMETERS
                )
                if found := self._completed(_pattern(factor, speed), list(contexts), effort):
                    return found
        return None

    def _completed(
        self, factor: Pattern, contexts: list[Context], effort: Effort
    ) -> Argument | None:
        seeming: dict[tuple[bool, ...], list[Context]] = defaultdict(list)
        for context in contexts:
            words = [word_at(placed(factor, p, context).pattern, _SAMPLE) for p in PARAMETERS]
            seeming[tuple(self._accepts(word, effort) for word in words)].append(context)

        def confirmed(*takes: bool) -> Context | None:
            for context in seeming[takes]:
                families = [placed(factor, parameter, context) for parameter in PARAMETERS]
                if all(
                    self._holds(family, inside, effort)
                    for family, inside in zip(families, takes, strict=True)
                ):
                    return context
            return None

        if (seeming[True, False] or seeming[False, True]) and (shared := confirmed(True, True)):
            for fits in PARAMETERS:
                if separating := confirmed(*(parameter == fits for parameter in PARAMETERS)):
                    return Argument(factor, shared, separating, fits)
        return None

    def _holds(self, family: WordFamily, inside: bool, effort: Effort) -> bool:
        share = Effort(_IMAGE_EFFORT)
        with unless_too_hard():
            failure = decide_family(self._grammar, family, inside, share).failure
            effort.spend(share.spent)
            return failure is None
        effort.spend(_IMAGE_EFFORT)
        if inside:
            return decide_by_parsing(self._grammar, family, effort).failure is None
        return first_derived(self._grammar, family, effort) is None

    def _accepts(self, word: Word, effort: Effort) -> bool:
        effort.spend(4)
        if word not in self._parsed:
            effort.spend(len(word) * (1 + len(word) // 40 + len(self._grammar.rules) // 50))
            self._parsed[word] = accepts(self._grammar, word)
        return self._parsed[word]


def _candidates(skeletons: list[Skeleton]) -> Iterator[tuple[Skeleton, list[_Cut]]]:
    """Factors, shortest first, with the contexts seen round any factor that has the same loops.

    A factor begins and ends with a loop: letters at its ends could as well be in the contexts.
    Each of the three parts is also tried with its loops alone.
    """
    factors: dict[Skeleton, None] = {}
    cuts: dict[Skeleton, dict[_Cut, None]] = defaultdict(dict)
    for skeleton in skeletons:
        places = [place for place, part in enumerate(skeleton) if isinstance(part, tuple)]
        for first, last in combinations_with_replacement(places, 2):
            left, factor, right = skeleton[:first], skeleton[first : last + 1], skeleton[last + 1 :]
            factors |= dict.fromkeys([factor, loops_of(factor)])
            sides = product((left, loops_of(left)), (right, loops_of(right)))
            cuts[loops_of(factor)] |= dict.fromkeys(sides)
    for factor in sorted(factors, key=size_of):
        yield factor, sorted(cuts[loops_of(factor)], key=lambda cut: size_of(cut[0] + cut[1]))


def _pattern(skeleton: Skeleton, speed: int) -> Pattern:
    """The skeleton with its loops as powers of i, and runs of one word joined."""

    def spelling(part: str | Word) -> Word:
        return (part,) if isinstance(part, str) else part

    blocks = []
    for word, run in groupby(skeleton, spelling):
        parts = list(run)
        letters = sum(isinstance(part, str) for part in parts)
        turns = speed * (len(parts) - letters)
        blocks += [Block(word, Affine(letters, (turns, 0)))] if turns else [Block(word)] * letters
    return tuple(blocks)
