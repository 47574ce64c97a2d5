"""A sufficient test for unambiguity of linear grammars, such as that of the palindromes.

If the length and the two ends of a word settle its first rule, and that rule has at most one
nonterminal, they settle what the nonterminal derives too. By induction the word has one tree.
"""

from __future__ import annotations

from itertools import combinations

from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.grammars.lr1 import Body
from relsub_verify.languages.grammars.shortest import shortest_lengths

_MOST_RULES = 500  # rules are compared in pairs


def is_settled_by_its_ends(grammar: Grammar) -> bool:
    """True only if the useful rules are linear and no two of one head derive the same word."""
    useful = trimmed(grammar)
    if len(useful.rules) > _MOST_RULES or any(_holes(body) > 1 for _, body in useful.rules):
        return False
    shortest = shortest_lengths(useful)

    def too_short(word: Body, other: Body) -> bool:
        least = sum(1 if isinstance(symbol, str) else shortest[symbol] or 0 for symbol in other)
        return not _holes(word) and len(word) < least

    return all(
        _clash(x, y) or _clash(x[::-1], y[::-1]) or too_short(x, y) or too_short(y, x)
        for (head, x), (other_head, y) in combinations(useful.rules, 2)
        if head == other_head
    )


def _holes(body: Body) -> int:
    return sum(isinstance(symbol, int) for symbol in body)


def _clash(first: Body, second: Body) -> bool:
    """Whether the bodies differ in a letter that comes before any nonterminal."""
    for x, y in zip(first, second, strict=False):
        if isinstance(x, int) or isinstance(y, int):
            return False
        if x != y:
            return True
    return False
