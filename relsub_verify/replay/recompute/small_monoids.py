"""Whether any small monoid keeps given pairs of words apart, by cases.

A case holds classes of words that the monoid cannot tell apart, some of which are known to be its
different elements. Any word equals one of those elements or is a further one. A case is closed when
it joins a pair or has too many elements. The certificate says which word to take in each case.
"""

from collections.abc import Sequence
from copy import copy
from itertools import product
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, recorded_word, require
from relsub_verify.replay.kernel.parser import Word

_LONGEST_FACTOR = 16  # longer ones are kept only if they begin a word
_ELEMENT = 1  # a mark that two classes of one monoid's different elements both have and shun


class _Case:
    """Classes are numbers; 0 holds the empty word. `products` has them times a letter, on the left
    or not. A class holds marks, as bits, and shuns others."""

    def __init__(self, meter: Meter) -> None:
        self.meter = meter
        self.elements: tuple[Word, ...] = ()
        self.merged_into: dict[int, int] = {}
        self.products: list[dict[tuple[bool, str], int]] = [{}]
        self.marks = [(0, 0)]

    def branch(self) -> "_Case":
        self.meter.spend(1 + len(self.products) // 32)
        other = copy(self)
        other.merged_into = dict(self.merged_into)
        other.products, other.marks = self.products[:], self.marks[:]
        return other

    def find(self, number: int) -> int:
        while number in self.merged_into:
            number = self.merged_into[number]
        return number

    def times(self, number: int, letter: str, on_left: bool = False) -> int:
        self.meter.spend()
        if (on_left, letter) not in self.products[number]:
            self.products[number] = self.products[number] | {(on_left, letter): len(self.products)}
            self.products.append({})
            self.marks.append((0, 0))
        return self.find(self.products[number][on_left, letter])

    def class_of(self, word: Word) -> int:
        number = self.find(0)
        for letter in word:
            number = self.times(number, letter)
        return number

    def mark(self, word: Word, holds: int, shuns: int) -> None:
        held, shunned = self.marks[number := self.class_of(word)]
        self.marks[number] = held | holds, shunned | shuns

    def equate(self, pairs: list[tuple[int, int]]) -> bool:
        """False if that is impossible."""
        for pair in pairs:
            p, q = sorted(map(self.find, pair))
            self.meter.spend()
            if p != q:
                (holds, shuns), (also_holds, also_shuns) = self.marks[p], self.marks[q]
                if holds & also_shuns:
                    return False
                ours, theirs = self.products[p], self.products[q]
                pairs += [(ours[side], theirs[side]) for side in ours if side in theirs]
                self.merged_into[q], self.products[p] = p, ours | theirs
                self.marks[p] = holds | also_holds, shuns | also_shuns
        return True

    def add_element(self, word: Word, letters: Sequence[str]) -> bool:
        self.elements += (word,)
        self.mark(word, _ELEMENT, _ELEMENT)
        w, times = self.class_of(word), self.times
        ways = product(letters, repeat=2)
        return self.equate(
            [(times(times(w, a, True), b), times(times(w, b), a, True)) for a, b in ways]
        )


def can_separate(
    pairs: Sequence[tuple[Word, Word]], most: int, branches: Sequence[Any], meter: Meter
) -> bool:
    """`branches` has nodes [word, choices]; a choice is [element, the node to go on with].

    Where it is silent, the word is an element times a letter, until all of those are elements.
    """
    words = list(dict.fromkeys(word for pair in pairs for word in pair))
    letters, first = sorted(set().union(*words)), _Case(meter)
    bits = {word: 2 << place for place, word in enumerate(words)}
    for x, y in pairs:
        first.mark(x, bits[x], bits[y])
        first.mark(y, bits[y], bits[x])
    factors = {
        w[i:j] for w in words for j in range(len(w) + 1) for i in (0, *range(j)[-_LONGEST_FACTOR:])
    }
    linked = [w for w in sorted(factors) if w and w[1:] in factors]
    first.equate(
        [(first.times(first.class_of(w[1:]), w[0], True), first.class_of(w)) for w in linked]
    )
    waiting = [(first, 0 if branches else None)] if first.add_element((), letters) else []
    while waiting:
        case, node = waiting.pop()
        if node is None:
            longer = ((*element, a) for element in case.elements for a in letters)
            unmarked = (w for w in longer if not case.marks[case.class_of(w)][0] & _ELEMENT)
            if (word := next(unmarked, None)) is None:
                return True
            choices = {}
        else:
            word, choices = recorded_word(branches[node][0]), dict(branches[node][1])
            require(
                all(later > node for later in choices.values()), "the cases go round in a circle"
            )
        number = case.class_of(word)
        for choice, element in enumerate(case.elements):
            if (other := case.branch()).equate([(number, other.class_of(element))]):
                waiting.append((other, choices.get(choice)))
        if (size := len(case.elements)) < most and case.add_element(word, letters):
            waiting.append((case, choices.get(size)))
    return False
