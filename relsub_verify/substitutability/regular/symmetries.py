"""Symmetries of a reversible automaton, which let a few states stand for all.

If one state accepts and no letter takes two live states to the same one, then no two states have a
suffix in common. What a word does at one state, and the conflicts that show there, then recur
at each state that a symmetry of the moves takes it to. In a group language all states are alike.
"""

from __future__ import annotations

from typing import NamedTuple

from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.graph_search import reachable

_FEWEST_STATES = 16  # below this, looking at all of them is as quick
_PASSES = 40  # over the moves, that the search may cost

_Links = dict[int, dict[int, int]]  # for each state, its moves by column and, under ~column, back


class Symmetries(NamedTuple):
    base: list[int]  # a live state of each orbit
    generators: list[list[int]]  # the image of each state


def symmetries_of(automaton: Automaton) -> Symmetries:
    """Those that are found with little effort. A start that no move leads to stays in place."""
    states = range(len(automaton.moves))
    live = [state for state in states if state != automaton.dead_state]
    links = _links(automaton) if len(live) >= _FEWEST_STATES else None
    generators: list[list[int]] = []

    def orbit(state: int) -> list[int]:
        return reachable([state], lambda q: (image[q] for image in generators))

    if links:
        effort = Effort(_PASSES * sum(map(len, links.values())))
        first = min(links)
        alike = {first}
        with unless_too_hard():
            for other in links:
                if other not in alike and (image := _symmetry(links, first, other, effort)):
                    generators.append([image.get(state, state) for state in states])
                    alike = set(orbit(first))
    if not generators:
        return Symmetries(live, [])
    base, covered = [], set()
    for state in live:
        if state not in covered:
            base.append(state)
            covered.update(orbit(state))
    return Symmetries(base, generators)


def _links(automaton: Automaton) -> _Links | None:
    """Among the live states that some move leads to; None unless those are reversible."""
    entered = {target for row in automaton.moves for target in row} - {automaton.dead_state}
    if len(entered & automaton.accepting) != 1:
        return None
    links: _Links = {state: {} for state in sorted(entered)}
    for state in links:
        for column, target in enumerate(automaton.moves[state]):
            if target in links:
                links[state][column] = target
                if links[target].setdefault(~column, state) != state:
                    return None
    return links


def _symmetry(links: _Links, first: int, other: int, effort: Effort) -> dict[int, int] | None:
    """The one that takes `first` to `other`. The states are connected, so there is at most one."""
    image, queue = {first: other}, [first]
    for state in queue:
        ours, theirs = links[state], links[image[state]]
        effort.spend(len(ours))
        if ours.keys() != theirs.keys():
            return None
        for column, target in ours.items():
            if target not in image:
                queue.append(target)
            if image.setdefault(target, theirs[column]) != theirs[column]:
                return None
    return image
