"""Words that every typing of a regular language must send to different elements."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations, product

from relsub_verify.algebra.factor_classes import IDENTITY
from relsub_verify.languages.words import Word, shortlex
from relsub_verify.substitutability.regular.conflicts import Contexts

_CANDIDATES = 128
_CANDIDATES_TIMES_STATES = 50_000  # comparing two candidates takes a pass over the states


def distinct_words(classes: Contexts) -> list[Word]:
    """Short factors in pairwise conflict, chosen greedily, and if possible the empty word.

    A word w is not sent to the identity if some z conflicts with wz or zw.
    """
    open_to = _short_factors(classes)
    rivals: dict[Word, set[Word]] = {word: set() for word in open_to}
    for x, y in combinations(open_to, 2):
        if classes.conflict(x, y):
            rivals[x].add(y)
            rivals[y].add(x)
    chosen = []
    while open_to:
        best = max(open_to, key=lambda word: len(rivals[word].intersection(open_to)))
        chosen.append(best)
        open_to = [word for word in open_to if word in rivals[best]]
    if all(
        any(classes.conflict(z, w + z) or classes.conflict(z, z + w) for z in chosen)
        for w in chosen
    ):
        chosen.append(())
    return sorted(chosen, key=shortlex)


def short_conflicts(classes: Contexts) -> list[tuple[Word, Word]]:
    """The conflicts among the shortest factors, several of which may be in one class."""
    most = min(2 * _CANDIDATES, 2 + _CANDIDATES_TIMES_STATES // len(classes.moves))
    factors: list[tuple[int, Word]] = [(IDENTITY, ())]
    for element, word in factors:
        if len(factors) <= most:
            factors += [(n, (*word, a)) for a, n in classes.successors(element).items()]
    alike = defaultdict(list)
    for element, word in factors[1 : most + 1]:
        alike[element].append(word)
    groups = combinations(alike.values(), 2)
    return [pair for xs, ys in groups if classes.conflict(xs[0], ys[0]) for pair in product(xs, ys)]


def _short_factors(classes: Contexts) -> list[Word]:
    """One non-empty word from each of the first classes."""
    most = min(_CANDIDATES, 2 + _CANDIDATES_TIMES_STATES // len(classes.moves))
    words: dict[int, Word] = {}
    queue: list[tuple[int, Word]] = [(IDENTITY, ())]
    for element, word in queue:
        for letter, successor in classes.successors(element).items():
            if successor not in words:
                words[successor] = (*word, letter)
                queue.append((successor, words[successor]))
        if len(words) >= most:
            break
    return list(words.values())[:most]
