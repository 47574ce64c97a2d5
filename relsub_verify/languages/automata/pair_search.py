"""Inclusion of automata, by a search over pairs of states."""

from __future__ import annotations

from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import over
from relsub_verify.languages.graph_search import shortest_path
from relsub_verify.languages.words import Word


def least_outside(inner: Automaton, outer: Automaton) -> Word | None:
    """The least word of `inner` that `outer` lacks. The search stops as soon as it is met."""
    inner, outer = over(inner, outer.alphabet), over(outer, inner.alphabet)

    def moves(pair: tuple[int, int]) -> list[tuple[str, tuple[int, int]]]:
        steps = zip(inner.alphabet, inner.moves[pair[0]], outer.moves[pair[1]], strict=True)
        return [(letter, (p, q)) for letter, p, q in steps if p != inner.dead_state]

    def is_outside(pair: tuple[int, int]) -> bool:
        return pair[0] in inner.accepting and pair[1] not in outer.accepting

    found = shortest_path([(0, 0)], moves, is_outside)
    return None if found is None else found[1]
