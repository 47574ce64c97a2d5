"""Flat automata, in which no state lies on two cycles, and their words as finitely many routes.

A word read by a flat automaton follows one path that repeats no state, with some number of turns
round each cycle that the path meets. Running other deterministic readers beside it keeps it flat.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from relsub_verify.algebra.relation import Relation
from relsub_verify.arithmetic.semilinear.linear_sets import LinearSet, Vector
from relsub_verify.arithmetic.semilinear.product import CountingAutomaton, Move
from relsub_verify.arithmetic.semilinear.skeletons import Skeleton
from relsub_verify.effort import Effort
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.nfa import Nfa
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.words import Word

DEAD = -1

_Node = tuple[tuple[int, ...], Hashable]  # the state of each run, and the relation's element


class Route(NamedTuple):
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    element: Hashable
    skeleton: Skeleton
    counts: LinearSet  # the length, then each run's counters; one period for each loop

    def word(self, turns: Iterable[int]) -> Word:
        left = iter(turns)
        stretches = ((p,) if isinstance(p, str) else p * next(left) for p in self.skeleton)
        return tuple(letter for stretch in stretches for letter in stretch)


def automaton_of_skeletons(skeletons: Sequence[Skeleton], effort: Effort) -> Automaton:
    nfa = Nfa()
    start, ends = nfa.state(), []
    for skeleton in skeletons:
        state = start
        for part in skeleton:
            effort.spend(20 * len(part))
            source, state = state, nfa.state()
            nfa.move(source, part if isinstance(part, str) else "", state)
            if not isinstance(part, str):
                cycle = [state, *(nfa.state() for _ in part[1:]), state]
                for letter, (here, there) in zip(part, pairwise(cycle), strict=True):
                    nfa.move(here, letter, there)
        ends.append(state)
    return nfa.determinised([start], ends)


class FlatAutomaton:
    """Reads every word of the skeletons. The last state and the counters determine the word.

    That is because each move outside a spanning tree has a counter, which fixes how often every
    move is made, and in a flat automaton that leaves only one order.
    """

    def __init__(self, skeletons: Sequence[Skeleton], effort: Effort) -> None:
        automaton = automaton_of_skeletons(skeletons, effort)
        self._moves: list[dict[str, Move]] = [{} for _ in automaton.moves]
        in_tree, counters = {0}, 0
        for state, row in enumerate(automaton.moves):  # numbered breadth first
            effort.spend(len(row))
            for letter, target in zip(automaton.alphabet, row, strict=True):
                if target != automaton.dead_state:
                    self._moves[state][letter] = Move(
                        target, counters if target in in_tree else None
                    )
                    counters += target in in_tree
                    in_tree.add(target)
        self.states = sorted(in_tree)
        listed = [{letter: [move] for letter, move in row.items()} for row in self._moves]
        self.counting = CountingAutomaton(listed, automaton.accepting, counters)
        self._staying = {
            state: letter
            for group in strong_components([[m.target for m in r.values()] for r in self._moves])
            for members in [set(group)]
            for state in group
            for letter, move in self._moves[state].items()
            if move.target in members
        }

    def routes(
        self, starts: tuple[int, ...], relation: Relation, effort: Effort
    ) -> Iterator[Route]:
        """All words that can be read from the first of `starts`. The other runs may die."""
        width = 1 + len(starts) * self.counting.counters

        def step(node: _Node, letter: str, counts: Vector) -> tuple[_Node, Vector]:
            effort.spend(4 + width // 8)
            grown, targets = [counts[0] + 1, *counts[1:]], []
            for run, state in enumerate(node[0]):
                move = None if state == DEAD else self._moves[state].get(letter)
                targets.append(DEAD if move is None else move.target)
                if move is not None and move.counter is not None:
                    grown[1 + run * self.counting.counters + move.counter] += 1
            element = relation.multiply(node[1], relation.letter(letter))
            return (tuple(targets), element), tuple(grown)

        def cycle_at(first: _Node) -> tuple[Word, Vector] | None:
            letters: dict[_Node, str] = {}
            node, counts = first, (0,) * width
            while node not in letters and node[0][0] in self._staying:
                letter = letters[node] = self._staying[node[0][0]]
                node, counts = step(node, letter, counts)
            return (tuple(letters.values()), counts) if letters and node == first else None

        # `entry` is where the path came onto the cycle that it is following, if any.
        waiting: list[tuple[_Node, _Node | None, Skeleton, LinearSet]] = [
            ((starts, relation.identity), None, (), LinearSet((0,) * width, ()))
        ]
        while waiting:
            node, entry, skeleton, (base, periods) = waiting.pop()
            if entry is None and (cycle := cycle_at(node)) is not None:
                entry, skeleton, periods = node, (*skeleton, cycle[0]), (*periods, cycle[1])
            effort.spend(len(skeleton) // 16)
            yield Route(starts, *node, skeleton, LinearSet(base, periods))
            for letter in self._moves[node[0][0]]:
                following, counts = step(node, letter, base)
                if following != entry:
                    still = entry if letter == self._staying.get(node[0][0]) else None
                    waiting.append(
                        (following, still, (*skeleton, letter), LinearSet(counts, periods))
                    )
