"""What a grammar's rules show without parsing: useless symbols, lengths, the shortest word."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from operator import add
from typing import TYPE_CHECKING, cast

from relsub_verify import limits
from relsub_verify.languages.automaton import Automaton
from relsub_verify.languages.best_trees import Edge, best_trees
from relsub_verify.languages.collector import collector_paused
from relsub_verify.languages.grammar import START, Grammar, Rule
from relsub_verify.languages.graphs import reachable, strong_components
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import Word

if TYPE_CHECKING:
    import networkx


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


def children(grammar: Grammar, head: int) -> list[int]:
    """The nonterminals in the rules of `head`, with repeats."""
    rules = grammar.rules
    return [s for number in grammar.rules_of[head] for s in rules[number][1] if isinstance(s, int)]


def useful_rules(grammar: Grammar) -> list[int]:
    """The numbers of the rules that occur in the derivation of some word."""
    barren = {n for n, length in enumerate(shortest_lengths(grammar)) if length is None}
    useful: list[int] = []

    def visit(head: int) -> list[int]:
        numbers = [n for n in grammar.rules_of[head] if barren.isdisjoint(grammar.rules[n].body)]
        useful.extend(numbers)
        return [s for n in numbers for s in grammar.rules[n].body if isinstance(s, int)]

    reachable([START], visit)
    return sorted(useful)


def useless(grammar: Grammar) -> list[int]:
    """The nonterminals that occur in the derivation of no word."""
    used = {grammar.rules[number].head for number in useful_rules(grammar)}
    return [head for head in range(len(grammar.names)) if head not in used]


def trimmed(grammar: Grammar) -> Grammar:
    """The grammar without useless rules and nonterminals. The start and the order stay."""
    kept = useful_rules(grammar)
    heads = sorted({START, *(grammar.rules[number].head for number in kept)})
    if len(kept) == len(grammar.rules) and len(heads) == len(grammar.names):
        return grammar
    renumbered = {old: new for new, old in enumerate(heads)}
    rules = tuple(
        Rule(renumbered[head], tuple([s if isinstance(s, str) else renumbered[s] for s in body]))
        for head, body in map(grammar.rules.__getitem__, kept)
    )
    weights = grammar.weights and tuple(grammar.weights[number] for number in kept)
    names = tuple(grammar.names[head] for head in heads)
    return replace(grammar, names=names, rules=rules, weights=weights or None)


def recursive_components(grammar: Grammar) -> list[list[int]]:
    """The classes of mutually recursive nonterminals, children first."""
    return strong_components([children(grammar, head) for head in range(len(grammar.names))])


def longest_length(grammar: Grammar) -> int | None:
    """The length of the longest word: None if there are infinitely many, 0 if there is none.

    A trim grammar's language is infinite exactly when some A derives uAv with uv not empty.
    """
    grammar = trimmed(grammar)
    longest: dict[int, int] = {}
    for component in recursive_components(grammar):
        members = set(component)
        best, branches = 0, False
        for number in (n for head in component for n in grammar.rules_of[head]):
            outside = [s for s in grammar.rules[number].body if s not in members]
            inside = len(grammar.rules[number].body) - len(outside)
            length = sum(1 if isinstance(s, str) else longest[s] for s in outside)
            if inside and length:
                return None
            best, branches = max(best, length), branches or inside > 1
        if branches and best:
            return None
        longest.update(dict.fromkeys(component, best))
    return longest[START]


def shortest_word(language: Language) -> Word | None:
    """The least word in shortlex order, or None if the language is empty."""
    if isinstance(language, Automaton):
        return language.shortest_word()
    grammar = language.to_grammar()
    return least_words(grammar, [START]).get(START)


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


def dependency_graph(grammar: Grammar) -> networkx.DiGraph[int]:
    """An edge from each nonterminal's number to those in its rules."""
    import networkx

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_nodes_from(range(len(grammar.names)))
    for head in range(len(grammar.names)):
        graph.add_edges_from((head, child) for child in children(grammar, head))
    return graph
