"""Bounded substitutability on slices: the engine `slices`.

A factor y leaves room for contexts of at most bound - |y| letters. Call y redundant if an earlier
related factor, in shortlex order, fits exactly the same contexts within that room. That factor can
take y's place in any counterexample, since it is no longer. A factor that contains a redundant one
is redundant, since the relation is a congruence. In the same way, `cover.py` thins the contexts.

So if there is a counterexample, there is one whose factors are not redundant, and only such factors
are grown, by length. Each new one either shares no context with the earlier related ones, or is
redundant, or gives a counterexample. Hence every context belongs to at most one factor of each
class of the relation, and no pairs of factors are ever formed.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from relsub_verify import settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.slices.by_length import Slices
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.bounded.cover import prefixes, suffixes
from relsub_verify.substitutability.witness import Context, Counterexample

# For each prefix that a factor can follow: the prefix's number, and the state that both lead to.
Run = list[tuple[int, int]]


class _Contexts:
    """Contexts as numbers in order of length: a number for the prefix plus one for the suffix."""

    def __init__(self, slices: Slices, bound: int) -> None:
        self.alphabet = slices.diagram.alphabet
        self.before, accepting = prefixes(slices, bound)
        self.after, completed = suffixes(self.before, accepting, bound)
        self.width = len(completed)
        self.per_length = len(self.before.lengths) * self.width
        self.empty_run: Run = [
            (length * self.per_length + state * self.width, state)
            for state, length in enumerate(self.before.lengths)
        ]
        self.endings: list[list[int]] = [[] for _ in self.empty_run]
        for suffix, states in enumerate(completed):
            number = self.after.lengths[suffix] * self.per_length + suffix
            for state in states:
                self.endings[state].append(number)
        self.moves: dict[int, dict[int, int]] = defaultdict(dict)  # by letter, then state
        for state, row in enumerate(self.before.moves):
            for letter, target in row.items():
                self.moves[letter][state] = target

    def spell(self, number: int) -> Context:
        prefix, suffix = divmod(number % self.per_length, self.width)
        left = tuple(self.alphabet[letter] for letter in reversed(self.before.letters(prefix)))
        return left, tuple(self.alphabet[letter] for letter in self.after.letters(suffix))


@dataclass(slots=True, eq=False)
class Factor:
    word: Word
    contexts: list[int]
    longer: dict[int, Factor] = field(default_factory=dict)  # by added letter, if not redundant


@collector_paused()
def search(slices: Slices, relation: Relation, empty: bool, bound: int) -> Counterexample | None:
    """Some counterexample whose four words have at most `bound` symbols each."""
    if not slices.upto(bound):
        return None
    space = _Contexts(slices, bound)
    alphabet, moves, endings = space.alphabet, space.moves, space.endings
    letters = [relation.letter(symbol) for symbol in alphabet]
    owners: dict[Element, dict[int, Factor]] = defaultdict(dict)

    root = Factor((), [u + v for u, state in space.empty_run for v in endings[state]])
    if empty:
        owners[relation.identity] = dict.fromkeys(root.contexts, root)
    # A factor goes on only with letters that the factor without its first letter goes on with.
    anything = Factor((), [], dict.fromkeys(_unlike_letters(space, relation), root))
    level = [(root, anything, relation.identity, space.empty_run)]
    for length in range(1, bound):  # two different contexts need room for at least one letter
        limit = (bound - length + 1) * space.per_length
        shorter, level = level, []
        for stem, tail, stem_element, stem_run in shorter:
            settings.checkpoint()
            for letter, next_tail in tail.longer.items():
                targets = moves[letter]
                run = [
                    (u, target)
                    for u, state in stem_run
                    if state in targets and u + endings[target := targets[state]][0] < limit
                ]
                if not run:
                    continue
                contexts = [c for u, state in run for v in endings[state] if (c := u + v) < limit]
                factor = Factor((*stem.word, alphabet[letter]), contexts)
                element = relation.multiply(stem_element, letters[letter])
                owner = owners[element]
                if owner.keys().isdisjoint(contexts):
                    for context in contexts:  # quicker than building a dict to merge
                        owner[context] = factor
                    stem.longer[letter] = factor
                    level.append((factor, next_tail, element, run))
                    continue
                shared = min(owner.keys() & contexts)
                earlier = owner[shared]
                if differing := {c for c in earlier.contexts if c < limit} ^ set(contexts):
                    separating = min(differing)
                    x, y = (factor, earlier) if separating in contexts else (earlier, factor)
                    return Counterexample(
                        x.word, y.word, space.spell(shared), space.spell(separating)
                    )
    return None


def _unlike_letters(space: _Contexts, relation: Relation) -> list[int]:
    """One letter for each way of acting on the prefixes and under the relation.

    Windows need not tell letters apart here: words that they relate stay related when one letter
    is replaced by another throughout.
    """
    others = [factor for factor in relation.factors if not isinstance(factor, Window)]
    first: dict[object, int] = {}
    for letter in sorted(space.moves):
        images = tuple(factor.letter(space.alphabet[letter]) for factor in others)
        first.setdefault((images, tuple(space.moves[letter].items())), letter)
    return list(first.values())
