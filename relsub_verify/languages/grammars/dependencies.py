"""A grammar's dependency graph, and what it shows: useless symbols, recursion, finiteness."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.grammar import START, Grammar, Rule, Symbol
from relsub_verify.languages.grammars.shortest import shortest_lengths

if TYPE_CHECKING:
    import networkx

    NamedGraph = networkx.DiGraph[str]
else:
    NamedGraph = object  # calls are checked by their annotations, and networkx loads late


def dependency_graph(grammar: Grammar) -> NamedGraph:
    """An edge from each nonterminal's name to the name of each nonterminal in its rules."""
    import networkx

    names, graph = grammar.names, _graph(grammar, grammar.rules)
    uses: dict[str, Iterable[str]] = {names[a]: [names[b] for b in graph[a]] for a in graph}
    return networkx.DiGraph(uses)


def _graph(grammar: Grammar, rules: Iterable[Rule]) -> networkx.DiGraph[int]:
    """The dependency graph of these rules, on the numbers of the nonterminals."""
    import networkx

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_nodes_from(range(len(grammar.names)))
    edges = ((head, s) for head, body in rules for s in body if isinstance(s, int))
    graph.add_edges_from(dict.fromkeys(edges))
    return graph


@collector_paused()
def reached(grammar: Grammar, root: int, rules: Iterable[Rule]) -> set[int]:
    """The nonterminals that `root` leads to by these rules, itself included."""
    import networkx

    return {root, *networkx.descendants(_graph(grammar, rules), root)}


def above_the_start(grammar: Grammar) -> list[int]:
    """The nonterminals that lead to the start, which does not lead back; the topmost, if any is."""
    import networkx

    graph = _graph(grammar, grammar.rules)
    above = sorted(networkx.ancestors(graph, START) - networkx.descendants(graph, START))
    return [n for n in above if {n}.issuperset(graph.predecessors(n))] or above


@collector_paused()
def recursive_components(grammar: Grammar) -> list[list[int]]:
    """The classes of mutually recursive nonterminals, each after all those that it uses."""
    import networkx

    classes = networkx.condensation(_graph(grammar, grammar.rules))
    users_first = [sorted(classes.nodes[n]["members"]) for n in networkx.topological_sort(classes)]
    return users_first[::-1]


def useful_rules(grammar: Grammar) -> list[int]:
    """The numbers of the rules that occur in the derivation of some word."""
    barren = {n for n, length in enumerate(shortest_lengths(grammar)) if length is None}
    fertile = {n: rule for n, rule in enumerate(grammar.rules) if barren.isdisjoint(rule.body)}
    heads = reached(grammar, START, fertile.values())
    return [number for number, rule in fertile.items() if rule.head in heads]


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


class Recursion:
    """A trim grammar's classes of nonterminals, less those that derive only the empty word."""

    def __init__(self, grammar: Grammar) -> None:
        grammar = trimmed(grammar)
        self.bodies: dict[int, list[tuple[Symbol, ...]]] = {}
        self.classes: list[list[int]] = []
        self.letters: dict[int, set[str]] = {}  # enough to tell none, one and several apart
        silent: set[int | str] = set()
        for members in recursive_components(grammar):
            letters: set[str] = set()
            for head in members:
                bodies = [grammar.rules[number].body for number in grammar.rules_of[head]]
                if silent:
                    bodies = [tuple(s for s in body if s not in silent) for body in bodies]
                self.bodies[head] = list(bodies)
                for symbol in (symbol for body in bodies for symbol in body):
                    if len(letters) > 1:
                        break
                    found = [symbol] if isinstance(symbol, str) else self.letters.get(symbol, ())
                    letters.update(islice(found, 2))
            self.letters.update(dict.fromkeys(members, letters))
            if letters:
                self.classes.append(members)
            else:
                silent.update(members)
                self.bodies.update({head: [()] if grammar.rules else [] for head in members})

    def found_in(self, members: Sequence[int], part: slice) -> bool:
        """Whether a member occurs in this part of a member's rule."""
        inside = set(members)
        return any(not inside.isdisjoint(body[part]) for m in members for body in self.bodies[m])


BEFORE_LAST, AFTER_FIRST, MIDDLE = slice(-1), slice(1, None), slice(1, -1)


def is_self_embedding(grammar: Grammar) -> bool:
    """Whether some useful A derives uAv with words u and v that are both non-empty."""
    recursion = Recursion(grammar)
    return any(
        recursion.found_in(members, BEFORE_LAST) and recursion.found_in(members, AFTER_FIRST)
        for members in recursion.classes
    )
