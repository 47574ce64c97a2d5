"""A grammar run against an automaton whose moves count: Earley's chart, with states for places."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.grammar import START, Grammar


class Move(NamedTuple):
    target: int
    counter: int | None  # the counter that goes up by one


class CountingAutomaton(NamedTuple):
    """Nondeterministic, starting in state 0."""

    moves: Sequence[dict[str, list[Move]]]
    accepting: frozenset[int]
    counters: int


class Span(NamedTuple):
    """The words of a nonterminal that lead from one state to another."""

    nonterminal: int
    source: int
    target: int


class Begun(NamedTuple):
    """The same for the first symbols of a rule."""

    rule: int
    symbols: int
    source: int
    target: int


Edge = tuple[int | None, int | Move | None]  # the node before, and the node or move that follows it


class Product:
    """A binary grammar whose nodes are spans and begun rules. Each of them derives some word."""

    def __init__(self, grammar: Grammar, automaton: CountingAutomaton, effort: Effort) -> None:
        self.counters = automaton.counters
        self.nodes: list[Span | Begun] = []
        self.edges: list[list[Edge]] = []
        self.spans: dict[tuple[int, int], list[int]] = {}  # by nonterminal and source, if asked for
        self.numbers: dict[Span | Begun, int] = {}
        askers: dict[tuple[int, int], list[tuple[int, Begun]]] = defaultdict(list)

        def add(node: Span | Begun, edge: Edge) -> None:
            effort.spend(2)
            if node not in self.numbers:
                self.numbers[node] = len(self.nodes)
                self.nodes.append(node)
                self.edges.append([])
            self.edges[self.numbers[node]].append(edge)

        def ask(nonterminal: int, state: int) -> list[int]:
            if (nonterminal, state) not in self.spans:
                self.spans[nonterminal, state] = []
                for rule in grammar.rules_of[nonterminal]:
                    add(Begun(rule, 0, state, state), (None, None))
            return self.spans[nonterminal, state]

        def advance(number: int, begun: Begun, step: int | Move) -> None:
            target = (step if isinstance(step, Move) else self.nodes[step]).target
            add(Begun(begun.rule, begun.symbols + 1, begun.source, target), (number, step))

        ask(START, 0)
        for number, node in enumerate(self.nodes):
            if isinstance(node, Span):
                self.spans[node.nonterminal, node.source].append(number)
                for asker in askers[node.nonterminal, node.source]:
                    advance(*asker, number)
                continue
            head, body = grammar.rules[node.rule]
            if node.symbols == len(body):
                add(Span(head, node.source, node.target), (number, None))
            elif isinstance(symbol := body[node.symbols], str):
                for move in automaton.moves[node.target].get(symbol, ()):
                    advance(number, node, move)
            else:
                askers[symbol, node.target].append((number, node))
                for span in ask(symbol, node.target):
                    advance(number, node, span)
        self.roots = [
            n for n in self.spans[START, 0] if self.nodes[n].target in automaton.accepting
        ]

    def useful_children(self) -> list[list[int]]:
        """The children of each node that a root reaches, and nothing for the others."""
        children: list[list[int]] = [[] for _ in self.nodes]
        waiting = list(self.roots)
        while waiting:
            if not children[node := waiting.pop()]:
                children[node] = [
                    n for edge in self.edges[node] for n in edge if isinstance(n, int)
                ]
                waiting += children[node]
        return children
