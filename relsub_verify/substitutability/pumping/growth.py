"""Pumps for three words that are cut into pieces, chosen so that a piece grows alike in each."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import accumulate, count, product
from math import inf
from typing import NamedTuple

from relsub_verify.arithmetic.semilinear.constraints import Affine
from relsub_verify.arithmetic.semilinear.skeletons import primitive_root
from relsub_verify.arithmetic.word_families.patterns import (
    Block,
    Pattern,
    joined_runs,
    literal,
)
from relsub_verify.arithmetic.word_families.pumps import Pump
from relsub_verify.effort import Effort
from relsub_verify.languages.words import Word

# The shared context is (u, v) and the separating one (s, t). The last word is not in the language.
WORDS = tuple(map(tuple, ("uxv", "uyv", "sxt", "syt")))
_COMMON = (("uv", 0, 1), ("x", 0, 2))  # pieces, and the two of the first three words that have them
_MOST_GROWTHS = 100  # that are tried in one word


class _Slot(NamedTuple):
    """A place in a piece to insert copies of a word: the leftmost of those with that effect."""

    piece: str
    place: int
    root: Word


_Growth = Counter[_Slot]  # the copies that one word gains for each step of n
_Demand = tuple[int, _Slot]  # this word must gain copies in this slot


def grown(
    pieces: dict[str, Word], pumps: list[list[Pump]], k: float, l: float, effort: Effort
) -> Iterator[dict[str, Pattern]]:
    """The pieces as patterns in n, under sums of the pumps of the first three words.

    x and y grow alike at each end whose side is infinite.
    """
    options = [_growths(pieces, *pair, effort) for pair in zip(WORDS, pumps, strict=False)]
    for growth in _agreeing(options, _demands(pieces, options, k, l), effort):
        yield {name: _pattern(name, text, growth) for name, text in pieces.items()}


def _growths(
    pieces: dict[str, Word], names: tuple[str, ...], pumps: list[Pump], effort: Effort
) -> list[_Growth]:
    """What each pump of one word inserts, for each way to give its copies to the pieces."""
    word = tuple(letter for name in names for letter in pieces[name])
    cuts = [0, *accumulate(len(pieces[name]) for name in names)]

    def insertions(place: int, text: Word) -> list[_Growth]:
        if not text:
            return [Counter()]
        root = primitive_root(text)
        first = last = place  # the text can slide between these, turning as it goes
        while first and word[first - 1] == root[(first - 1 - place) % len(root)]:
            first -= 1
        while last < len(word) and word[last] == root[(last - place) % len(root)]:
            last += 1
        found = []
        for name, low, high in zip(names, cuts, cuts[1:], strict=False):
            if (at := max(low, first)) <= min(high, last):
                turn = (at - place) % len(root)
                slot = _Slot(name, at - low, root[turn:] + root[:turn])
                found.append(Counter({slot: len(text) // len(root)}))
        return found

    growths: list[_Growth] = []
    for node, left, right in pumps:
        for before, after in product(insertions(node.start, left), insertions(node.stop, right)):
            effort.spend(10 + len(growths) // 4)
            if not _is_multiple(growth := before + after, growths):
                growths.append(growth)
        if len(growths) >= _MOST_GROWTHS:
            break
    return growths


def _is_multiple(growth: _Growth, known: list[_Growth]) -> bool:
    return any(
        all(
            growth[slot] == turns * (growth.total() // other.total())
            for slot, turns in other.items()
        )
        for other in known
        if other.keys() == growth.keys()
    )


def _demands(
    pieces: dict[str, Word], options: list[list[_Growth]], k: float, l: float
) -> Iterator[list[_Demand]]:
    """For each infinite side, a slot of x and one of y whose copies give them the same end."""
    slots = [
        sorted({slot for growth in options[word] for slot in growth if slot.piece == name})
        for word, name in enumerate("xy")
    ]
    reach = 3 * max(len(text) for text in pieces.values())

    def end(slot: _Slot, direction: int) -> Word:
        text = pieces[slot.piece]
        return (text[: slot.place] + slot.root * reach + text[slot.place :])[::direction][:reach]

    sides = [
        [pair for pair in product(*slots) if end(pair[0], direction) == end(pair[1], direction)]
        for side, direction in ((k, 1), (l, -1))
        if side == inf
    ]
    for pairs in product(*sides):
        yield [demand for pair in pairs for demand in enumerate(pair)]


def _agreeing(
    options: list[list[_Growth]], demands: Iterator[list[_Demand]], effort: Effort
) -> Iterator[_Growth]:
    """Sums of pumps on which the words agree, fewest first: always mend the first shortfall."""
    queue: list[tuple[int, int, int, list[_Demand], list[_Growth]]] = []
    ticket, seen = count(), set()

    def offer(pumps: int, wanted: list[_Demand], sums: list[_Growth]) -> None:
        effort.spend(20)
        wanted = [(word, slot) for word, slot in wanted if not sums[word][slot]]
        if (key := (*wanted, *(frozenset(growth.items()) for growth in sums))) not in seen:
            seen.add(key)
            rank = pumps + len({*wanted, *_shortfalls(sums)})
            heappush(queue, (rank, next(ticket), pumps, wanted, sums))

    for wanted in demands:
        offer(0, wanted, [Counter() for _ in options])
    while queue:
        _, _, pumps, wanted, sums = heappop(queue)
        lacking = [*_shortfalls(sums), *wanted]
        if not lacking:
            yield sums[0] | sums[1] | sums[2]
        for word, growths in enumerate(options):
            for growth in growths:
                if not lacking or (word == lacking[0][0] and lacking[0][1] in growth):
                    offer(pumps + 1, wanted, [*sums[:word], sums[word] + growth, *sums[word + 1 :]])


def _shortfalls(sums: list[_Growth]) -> list[_Demand]:
    return [
        (behind, slot)
        for names, *words in _COMMON
        for ahead, behind in (words, words[::-1])
        for slot, turns in sums[ahead].items()
        if slot.piece in names and turns > sums[behind][slot]
    ]


def _pattern(name: str, text: Word, growth: _Growth) -> Pattern:
    blocks = list(literal(text))
    for slot in sorted((slot for slot in growth if slot.piece == name), reverse=True):
        blocks.insert(slot.place, Block(slot.root, Affine(0, (growth[slot],))))
    return joined_runs(tuple(blocks))
