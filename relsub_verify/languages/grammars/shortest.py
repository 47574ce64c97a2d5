"""The shortest words of a grammar's nonterminals."""

from __future__ import annotations

from collections.abc import Iterable
from operator import add
from typing import cast

from relsub_verify import limits
from relsub_verify.languages.best_trees import Edge, best_trees
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.graph_search import reachable, strong_components
from relsub_verify.languages.words import Word


@collector_paused()
def shortest_lengths(grammar: Grammar) -> list[int | None]:
    """The length of each nonterminal's shortest word, or None if it derives no word."""
    edges: list[list[Edge]] = [[] for _ in grammar.names]  # labelled by their number of terminals
    for head, body in grammar.rules:
        below = tuple([symbol for symbol in body if isinstance(symbol, int)])
        edges[head].append((len(body) - len(below), below))
    return best_trees(edges, [range(len(edges))], int, add)[0]


def nullable(grammar: Grammar) -> frozenset[int]:
    """The nonterminals that derive the empty word."""
    return frozenset(n for n, length in enumerate(shortest_lengths(grammar)) if length == 0)


def least_words(grammar: Grammar, heads: Iterable[int]) -> dict[int, Word]:
    """The shortlex least word of each of these nonterminals that derives any."""
    lengths = shortest_lengths(grammar)
    roots = {head: length for head in heads if (length := lengths[head]) is not None}
    limits.WORD_LENGTH.enforce(max(roots.values(), default=0), "The shortest word")

    def tight_bodies(head: int) -> list[tuple[int | str, ...]]:
        """The bodies that give a word of the least length."""
        bodies = []
        for number in grammar.rules_of[head]:
            parts = [1 if isinstance(s, str) else lengths[s] for s in grammar.rules[number].body]
            if None not in parts and sum(cast(list[int], parts)) == lengths[head]:
                bodies.append(grammar.rules[number].body)
        return bodies

    def needed(head: int) -> list[int]:
        return [s for body in tight_bodies(head) for s in body if isinstance(s, int)]

    # Words are held as strings of letter numbers, which are compact and compare in the same order.
    least: dict[int | str, str] = {letter: chr(n) for n, letter in enumerate(grammar.alphabet)}
    wanted = set(reachable(roots, needed))
    graph = [needed(head) if head in wanted else [] for head in range(len(grammar.names))]
    for component in filter(wanted.issuperset, strong_components(graph)):
        # A cycle of tight rules adds no letter, so its members share their least word.
        bodies = [body for head in component for body in tight_bodies(head)]
        words = ["".join(map(least.__getitem__, b)) for b in bodies if all(s in least for s in b)]
        least.update(dict.fromkeys(component, min(words)))
    return {head: tuple(grammar.alphabet[ord(code)] for code in least[head]) for head in roots}
