"""Guesses the automaton of a grammar from its short words, and checks that it has them all.

Prefixes are taken for one state if they have the same short continuations (Trakhtenbrot and Barzdin
1973). In the diagram of slices that is a comparison of a few nodes.
"""

from __future__ import annotations

from contextlib import suppress

from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.errors import LimitError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.operations import difference
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.slices.diagram import EMPTY_WORD, NOTHING

_LENGTHS = (7, 10, 14, 18, 24, 32, 48, 64)  # at which a guess is made
_MOST_STATES = 60
_STEPS = 600_000


def covering_automaton(grammar: Grammar) -> Automaton | None:
    """An automaton with all of the grammar's words, and no others among the short ones."""
    effort = Effort(_STEPS)
    with unless_too_hard(), suppress(LimitError):
        effort.spend(500 * len(grammar.rules))
        diagram = Diagram(grammar.alphabet)
        slices = diagram.slices(grammar)
        nodes: list[int] = []
        for length in range(_LENGTHS[-1] + 1):
            known = len(diagram.edges)
            nodes.append(slices.at(length))
            effort.spend(40 * (sum(map(len, diagram.edges[known:])) + len(grammar.rules)))
            if length in _LENGTHS and (guess := _guess(diagram, nodes, effort)) is not None:
                earlier = _guess(diagram, nodes[:-1], effort)
                if earlier is None or earlier.moves != guess.moves:  # not worth the product yet
                    continue
                effort.spend(40 * len(grammar.rules) * len(guess.moves) ** 2)
                if shortest_word(difference(grammar, guess)) is None:
                    return guess
    return None


def _guess(diagram: Diagram, nodes: list[int], effort: Effort) -> Automaton | None:
    """A prefix is held as the nodes of its continuations, by length. It joins the first state that
    agrees with it as far as both are known; None if too little is known, or there are too many."""
    states = [nodes]
    moves = []
    for state in states:  # grows as it is read
        if len(state) <= len(nodes) // 3 or len(states) > _MOST_STATES:
            return None
        edges = [dict(diagram.edges[node]) for node in state[1:]]
        row = []
        for letter in range(len(diagram.alphabet)):
            effort.spend(len(states) + len(edges))
            after = [targets.get(letter, NOTHING) for targets in edges]
            alike = (n for n, other in enumerate(states) if other[: len(after)] == after)
            row.append(next(alike, len(states)))
            if row[-1] == len(states):
                states.append(after)
        moves.append(row)
    accepting = [number for number, state in enumerate(states) if state[0] == EMPTY_WORD]
    return minimise(diagram.alphabet, moves, accepting)
