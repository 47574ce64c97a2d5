"""The non-empty factors of a sample, and their classes under the learner's unit rules.

The rules [x] → [x′] for related factors that share a context come in pairs, so all factors that
a chain of such rules joins derive the same words, and can be one nonterminal.
"""

from __future__ import annotations

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from relsub_verify import limits, settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, shortlex

Ints = NDArray[np.int64]


def ranks(keys: Ints) -> tuple[Ints, Ints]:
    """Number the distinct keys in order: each key's number, and each number's first place."""
    shift = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + shift < 63:
        # Sorting values is several times faster than sorting indices.
        order = np.sort(keys << shift | np.arange(len(keys))) & (1 << shift) - 1
    else:
        order = np.argsort(keys, kind="stable")
    ordered = keys[order]
    fresh = np.ones(len(keys), dtype=bool)
    fresh[1:] = ordered[1:] != ordered[:-1]
    numbers = np.empty_like(keys)
    counted = fresh.astype(np.int64)  # summing booleans directly is several times slower
    counted[:1] = 0
    numbers[order] = counted.cumsum(out=counted)
    return numbers, order[fresh]


def runs(sizes: Ints) -> tuple[Ints, Ints]:
    """For runs of these sizes laid end to end: each place's run, and its offset in that run."""
    run = np.arange(len(sizes)).repeat(sizes)
    return run, np.arange(len(run)) - (sizes.cumsum() - sizes)[run]


class Factors:
    """Distinct factors are numbered in shortlex order. A class is named by its least member.

    A position is a place in the words laid end to end; an occurrence is a position with a length.
    """

    def __init__(self, sample: Sample, relation: Relation) -> None:
        """The sample has a non-empty word."""
        settings.progress("Finding factors that share a context", 0)
        words = [word for word in sample.distinct if word]
        total = sum(len(word) * (len(word) + 1) // 2 for word in words)
        limits.SAMPLE_FACTORS.enforce(total, "The sample")
        self._words = words
        self._text = [symbol for word in words for symbol in word]
        self.alphabet = sorted(set(self._text))
        numbers = {symbol: number for number, symbol in enumerate(self.alphabet)}
        self._letters = np.array([numbers[symbol] for symbol in self._text])
        sizes = np.array([len(word) for word in words])
        self._word_at, self._offset = runs(sizes)
        self._room = sizes[self._word_at] - self._offset
        self._first_occurrence = self._room.cumsum() - self._room
        self.factor_of = np.empty(total, dtype=np.int32)  # by occurrence; narrow, for the cache
        self._number_factors()
        self.of_words = self.at(sizes.cumsum() - sizes, sizes)
        self.group_of = self._groups(relation)  # by occurrence
        self.class_of = self._classes()

    def at(self, positions: Ints, lengths: Ints | int) -> Ints:
        occurrences = self._first_occurrence.take(positions) + (lengths - 1)
        factors: Ints = self.factor_of.take(occurrences).astype(np.int64)
        return factors

    def spell(self, factor: int) -> Word:
        start = self.position[factor]
        return tuple(self._text[start : start + self.length[factor]])

    def number(self, word: Word) -> int | None:
        """None if the word is no factor."""
        everything = range(len(self.length))
        place = bisect_left(everything, shortlex(word), key=lambda f: shortlex(self.spell(f)))
        return place if place in everything and self.spell(place) == word else None

    def context(self, occurrence: int) -> tuple[Word, Word]:
        position = np.searchsorted(self._first_occurrence, occurrence, side="right") - 1
        word, start = self._words[self._word_at[position]], self._offset[position]
        return word[:start], word[start + self.length[self.factor_of[occurrence]] :]

    def halves(self, wholes: Ints) -> tuple[Ints, Ints, Ints]:
        """Every way to cut these factors in two: the whole, its left half and its right half."""
        which, shorter = runs(self.length[wholes] - 1)
        wholes, cut = wholes[which], shorter + 1
        start = self.position[wholes]
        return wholes, self.at(start, cut), self.at(start + cut, self.length[wholes] - cut)

    def _number_factors(self) -> None:
        self.levels: list[slice] = []  # the factors of length 1, 2, ...
        firsts = []
        positions = np.arange(len(self._text))
        shorter = np.zeros_like(positions)
        count = 0
        for extra in range(int(self._room.max())):
            settings.checkpoint()
            fits = self._room[positions] > extra
            positions = positions[fits]
            keys = shorter[fits] * len(self.alphabet) + self._letters[positions + extra]
            shorter, first = ranks(keys)
            self.factor_of[self._first_occurrence[positions] + extra] = shorter + count
            firsts.append(positions[first])
            self.levels.append(slice(count, count + len(first)))
            count += len(first)
        self.position = np.concatenate(firsts)
        self.length = np.arange(1, len(firsts) + 1).repeat([len(first) for first in firsts])
        # Each factor without its last letter, and without its first; a letter stands for itself.
        longer = self.length > 1
        self.front = self.at(self.position, self.length - longer)
        self.back = self.at(self.position + longer, self.length - longer)

    def _types(self, relation: Relation, wanted: Ints) -> Ints:
        """A number for the image of each wanted factor, built up one letter at a time."""
        needed = np.zeros(len(self.length), dtype=bool)
        needed[wanted] = True
        steps = []
        for size in range(len(self.levels), 1, -1):
            level = self.levels[size - 1]
            wholes = level.start + np.flatnonzero(needed[level])
            # Take off the first letter if the rest is needed anyway, and else the last.
            start, cut = self.position[wholes], np.where(needed[self.back[wholes]], 1, size - 1)
            left, right = self.at(start, cut), self.at(start + cut, size - cut)
            needed[left] = needed[right] = True
            steps.append((wholes, left, right))
        numbers: dict[Element, int] = {}
        elements: list[Element] = []

        def number(element: Element) -> int:
            if (found := numbers.setdefault(element, len(elements))) == len(elements):
                elements.append(element)
            return found

        types = np.empty_like(self.length)
        types[self.levels[0]] = [number(relation.letter(letter)) for letter in self.alphabet]
        for wholes, left, right in reversed(steps):
            settings.checkpoint()
            pair, first = ranks(types[left] * len(elements) + types[right])
            pairs = zip(types[left[first]].tolist(), types[right[first]].tolist(), strict=True)
            products = [number(relation.multiply(elements[p], elements[q])) for p, q in pairs]
            types[wholes] = np.array(products)[pair]
        return types[wanted]

    def _groups(self, relation: Relation) -> Ints:
        """For each occurrence, the first that has the same context and a related factor."""
        everywhere = np.arange(len(self._text))
        before, _ = ranks(
            np.where(self._offset, self.at(everywhere - self._offset, self._offset.clip(1)) + 1, 0)
        )
        from_here, _ = ranks(self.at(everywhere, self._room))
        after = np.append(np.where(self._offset, from_here + 1, 0), 0)
        start, extra = runs(self._room)
        contexts, _ = ranks(before[start] * len(after) + after[start + extra + 1])
        # Most occurrences are alone in their context, and need no type.
        sharing = np.flatnonzero(np.bincount(contexts)[contexts] > 1)
        types = self._types(relation, self.factor_of[sharing].astype(np.int64))
        group, first = ranks(contexts[sharing] * (types.max(initial=0) + 1) + types)
        groups = np.arange(len(contexts))
        groups[sharing] = sharing[first][group]
        return groups

    def _classes(self) -> Ints:
        """Connected components, by hooking roots onto smaller roots and then flattening."""
        left, right = self.factor_of, self.factor_of[self.group_of]
        parent = np.arange(len(self.length))
        while (apart := left != right).any():
            settings.checkpoint()
            left, right = left[apart], right[apart]
            np.minimum.at(parent, np.maximum(left, right), np.minimum(left, right))
            while ((above := parent[parent]) != parent).any():
                parent = above
            left, right = parent[left], parent[right]
        return parent
