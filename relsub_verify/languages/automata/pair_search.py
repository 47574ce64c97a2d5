"""Inclusion of automata, by a search over pairs of states."""

from __future__ import annotations

from relsub_verify import settings
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import over
from relsub_verify.languages.words import Word


def least_outside(inner: Automaton, outer: Automaton) -> Word | None:
    """The least word of `inner` that `outer` lacks. The search stops as soon as it is met."""
    inner, outer = over(inner, outer.alphabet), over(outer, inner.alphabet)
    pairs = [(0, 0)]
    came_by: dict[tuple[int, int], tuple[tuple[int, int], str]] = {(0, 0): ((0, 0), "")}
    for pair in pairs:  # grows as it is read
        settings.checkpoint()
        if pair[0] in inner.accepting and pair[1] not in outer.accepting:
            letters = []
            while pair != (0, 0):
                pair, letter = came_by[pair]
                letters.append(letter)
            return tuple(reversed(letters))
        targets = zip(inner.moves[pair[0]], outer.moves[pair[1]], strict=True)
        for letter, target in zip(inner.alphabet, targets, strict=True):
            if target not in came_by and target[0] != inner.dead_state:
                came_by[target] = pair, letter
                pairs.append(target)
    return None
