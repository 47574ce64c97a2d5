"""Counting and listing words."""

from __future__ import annotations

from functools import cache

from relsub_verify import limits, settings
from relsub_verify.errors import InputError
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.linear import is_settled_by_its_ends
from relsub_verify.languages.grammars.lr1 import is_deterministic
from relsub_verify.languages.language import Language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import Word

_SHORT = 12  # up to this length, slices cost less than a proof that trees may be counted instead
_ENDING = 10  # letters


def count_words(language: Language, n: int) -> int:
    """The number of words with exactly n symbols."""
    _check_length(n)
    if not isinstance(language, Grammar) or (
        n > _SHORT and (is_settled_by_its_ends(language) or is_deterministic(language))
    ):
        return _count_trees(BinaryGrammar(language.to_grammar()), n)
    diagram = Diagram(language.alphabet)
    return diagram.count(diagram.slices(language).at(n))


def _count_trees(grammar: BinaryGrammar, n: int) -> int:
    """For an unambiguous grammar. This stays polynomial where slices do not, as for palindromes."""
    sizes: dict[int, list[int]] = {symbol: [] for symbol in grammar.places}
    for stage in range(n + 1):
        settings.checkpoint()
        for (symbol,), _, _, width in grammar.blocks:
            if (length := stage - width) == 0:
                sizes[symbol].append(int(grammar.nullable(symbol)))
            elif length == 1 and symbol in grammar.letters:
                sizes[symbol].append(1)
            elif length > 0:
                sizes[symbol].append(grammar.ways(symbol, length, sizes))
    return sizes[START][n]


def words_upto(language: Language, n: int) -> Sample:
    """The words with at most n symbols, shortest first."""
    _check_length(n)
    diagram = Diagram(language.alphabet)
    slices = diagram.slices(language)
    total = 0
    for length in range(n + 1):
        total += diagram.count(slices.at(length))
        limits.FAMILY_SIZE.enforce(total, f"The list of words up to length {n}")
    return Sample(tuple(_listed(diagram, [slices.at(length) for length in range(n + 1)])))


@collector_paused()
def _listed(diagram: Diagram, by_length: list[int]) -> list[Word]:
    """Short endings are spelt once for each node, and joined to all beginnings that lead there."""
    letters = [(letter,) for letter in diagram.alphabet]

    @cache
    def endings(node: int) -> list[Word]:
        found = [letters[a] + end for a, child in diagram.edges[node] for end in endings(child)]
        return [()] if diagram.accepts[node] else found

    words = []
    for length, whole in enumerate(by_length):
        settings.checkpoint()
        starts: list[tuple[Word, int]] = [((), whole)]
        for _ in range(length - _ENDING if whole else 0):
            starts = [(u + letters[a], child) for u, at in starts for a, child in diagram.edges[at]]
        words += [start + end for start, node in starts for end in endings(node)]
    return words


def _check_length(n: int) -> None:
    if n < 0:
        raise InputError(f"A length must be a natural number, not {n}.")
    limits.BOUND.enforce(n, "The length")
