"""Whether any case within the bound meets the premise of substitutability.

Related factors in one context make related words, and related words share the empty context. So
the premise is met exactly when two distinct words of the language are related.
"""

from collections.abc import Iterator
from itertools import chain

from relsub_verify import settings
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.languages.slices.by_length import Slices
from relsub_verify.languages.slices.diagram import EMPTY_WORD, NOTHING, Nodes
from relsub_verify.languages.words import Word

_MOST_SYMBOLS = 2_000_000  # in the words that are listed


def is_vacuous(slices: Slices, relation: Relation, empty: bool, bound: int) -> bool | None:
    """None if there are too many unrelated words to tell."""
    windows = [factor for factor in relation.factors if isinstance(factor, Window)]
    width = max((window.k + window.l for window in windows), default=0)
    if width and not any(slices.at(length) for length in range(width + 1, bound + 1)):
        return True  # distinct words that a window relates are not both within its width
    lengths = range(max(width, not empty), bound + 1)
    words = chain(
        *(_with_the_same_ends(slices, window, bound) for window in windows),
        chain.from_iterable(slices.diagram.words(slices.at(length)) for length in lengths),
    )
    first: dict[Element, Word] = {}
    symbols = 0
    for word in words:
        settings.checkpoint()
        if (symbols := symbols + len(word)) > _MOST_SYMBOLS:
            return None
        if first.setdefault(relation.image(word), word) != word:
            return False
    return True


def _with_the_same_ends(slices: Slices, window: Window, bound: int) -> Iterator[Word]:
    """Words that start and end like a longest one. Under a wide window they save a long listing."""
    if not window.k + window.l:
        return
    diagram = slices.diagram
    longest = _typical_word(diagram, next(filter(None, map(slices.at, range(bound, 0, -1)))))
    ending = _after(diagram, longest[len(longest) - window.l :], EMPTY_WORD)
    rests = NOTHING
    for _ in range(len(longest) - window.k - window.l + 1):
        any_letter = tuple((letter, rests) for letter in range(len(diagram.alphabet)) if rests)
        rests = diagram.union(ending, diagram.node(False, any_letter))
    same_ends = _after(diagram, longest[: window.k], rests)
    yield from diagram.words(diagram.intersection(slices.upto(bound), same_ends))


def _typical_word(diagram: Nodes, node: int) -> Word:
    """Takes the most common letter at each step. An extreme word may share its ends with none."""
    letters = []
    while diagram.edges[node]:
        letter, node = max(diagram.edges[node], key=lambda edge: diagram.count(edge[1]))
        letters.append(diagram.alphabet[letter])
    return tuple(letters)


def _after(diagram: Nodes, word: Word, node: int) -> int:
    for symbol in reversed(word):
        node = diagram.node(False, ((diagram.letter_numbers[symbol], node),))
    return node
