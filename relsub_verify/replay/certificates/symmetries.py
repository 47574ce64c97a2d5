"""Substitutability under every relation, where an automaton looks alike from many states.

Suppose one state accepts and no letter takes two live states to the same one. Then factors share a
context only if they take some state to the same state. A symmetry of the moves carries that, and
all that a word does, from one state to another. So one state of each orbit is enough to look at.
A start that no move leads to is left out of this, as no factor of a word can end there.
"""

from collections.abc import Iterator

from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.values import Automaton
from relsub_verify.replay.recompute.automata import reachable

_Targets = tuple[int | None, ...]


def require_working_by_symmetry(
    symmetries: list[list[int]], automaton: Automaton, empty: bool, meter: Meter
) -> None:
    moves, columns = automaton.moves, range(len(automaton.alphabet))
    meter.spend(len(moves) * (1 + len(columns)) * (1 + len(symmetries)))
    dead = {q for q, row in enumerate(moves) if q not in automaton.accepting and set(row) <= {q}}
    core = {target for row in moves for target in row} - dead
    require(0 in core or not empty, "the empty factor ends at the start")
    arcs = [
        (column, moves[q][column]) for q in core for column in columns if moves[q][column] in core
    ]
    require(
        len(set(arcs)) == len(arcs) and len(core & automaton.accepting) <= 1, "it is not reversible"
    )
    for image in symmetries:
        require(sorted(image[q] for q in core) == sorted(core), "a symmetry is no permutation")
        require(all(image[q] == q for q in dead), "a symmetry moves a dead state")
        kept = (image[moves[q][c]] == moves[image[q]][c] for q in core for c in columns)
        require(all(kept), "a symmetry does not keep the moves")
    base, covered = [], set(dead)
    for state in range(len(moves)):
        if state not in covered:
            base.append(state)
            covered.update(
                reachable([state], lambda q: [s[q] for s in symmetries if q in core], meter)
            )

    def longer(targets: _Targets) -> Iterator[_Targets]:
        meter.spend(len(base) * len(columns))
        for letter in automaton.alphabet:
            after = (automaton.step(state, letter) for state in targets)
            yield tuple(state if state in core else None for state in after)

    start: _Targets = tuple(base)
    owners: dict[tuple[int, int | None], _Targets] = {}
    for targets in reachable([start] if empty else longer(start), longer, meter):
        ends = (end for end in enumerate(targets) if end[1] is not None)
        alone = all(owners.setdefault(end, targets) == targets for end in ends)
        require(alone, "two factors share some contexts but not all")
