"""Classes that show on the minimal automaton. Each test gives words that break a law, or None."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import combinations

from relsub_verify import settings
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.graph_search import shortest_path, strong_components
from relsub_verify.languages.words import Word

Breach = tuple[str, dict[str, Word]]  # a law's name, and a word for each of its variables
States = tuple[int, ...]


def distinct_letters(automaton: Automaton) -> dict[str, States]:
    """The first letter with each action on the states."""
    first: dict[States, str] = {}
    for letter, column in zip(automaton.alphabet, zip(*automaton.moves, strict=True), strict=True):
        first.setdefault(column, letter)
    return {letter: column for column, letter in first.items()}


def path(
    automaton: Automaton, starts: Iterable[States], is_goal: Callable[[States], bool]
) -> tuple[States, Word] | None:
    """A start, and a shortest word that takes its states together to a goal."""
    columns = distinct_letters(automaton).items()

    def moves(states: States) -> list[tuple[str, States]]:
        return [(letter, tuple([column[state] for state in states])) for letter, column in columns]

    return shortest_path(starts, moves, is_goal)


def route(automaton: Automaton, start: States, is_goal: Callable[[States], bool]) -> Word:
    """A shortest word to a goal that is known to be within reach."""
    found = path(automaton, [start], is_goal)
    assert found is not None
    return found[1]


def access(automaton: Automaton, state: int, start: int = 0) -> Word:
    return route(automaton, (start,), (state,).__eq__)


def separator(automaton: Automaton, first: int, second: int) -> Word:
    """A shortest word that is accepted from just one of two different states."""
    accepting = automaton.accepting
    return route(automaton, (first, second), lambda p: (p[0] in accepting) != (p[1] in accepting))


def _component_of(automaton: Automaton) -> dict[int, int]:
    return {q: n for n, states in enumerate(strong_components(automaton.moves)) for q in states}


def strictly_local(automaton: Automaton) -> Breach | None:
    """SL: every long word leads all live states to one, so none loops on two."""
    if (found := _common_loop(automaton)) is None:
        return None
    (p, q), loop = found
    v = separator(automaton, p, q)
    if not automaton.accepts(access(automaton, p) + v):
        p, q = q, p
    t = route(automaton, (q,), lambda states: states[0] in automaton.accepting)
    words = {"u": access(automaton, q), "s": access(automaton, p), "e": loop, "t": t, "v": v}
    return "suffix substitution", words


def _common_loop(automaton: Automaton) -> tuple[States, Word] | None:
    """Depth first through the pairs of different live states, each kept within its component."""
    component, letters = _component_of(automaton), distinct_letters(automaton).items()
    inner = [
        {a: column[q] for a, column in letters if component[column[q]] == component[q]}
        for q in range(len(automaton.moves))
    ]
    cyclic = [state for state, moves in enumerate(inner) if moves and state != automaton.dead_state]
    finished: set[States] = set()
    for first in combinations(cyclic, 2):
        settings.checkpoint()
        trail = {first: iter(inner[first[0]].items())}
        word: list[str] = []
        while trail and first not in finished:
            pair = next(reversed(trail))
            for letter, p in trail[pair]:
                q = inner[pair[1]].get(letter, p)
                if p != q and (p, q) not in finished:
                    word.append(letter)
                    if (p, q) in trail:
                        return (p, q), tuple(word[list(trail).index((p, q)) :])
                    trail[p, q] = iter(inner[p].items())
                    break
            else:
                finished.add(trail.popitem()[0])
                del word[-1:]
    return None


def strictly_piecewise(automaton: Automaton) -> Breach | None:
    """SP: deleting a letter keeps a word in the language."""
    accepting = automaton.accepting
    skips = {
        (target, state): letter
        for letter, column in distinct_letters(automaton).items()
        for state, target in enumerate(column)
    }
    found = path(automaton, skips, lambda pair: pair[0] in accepting and pair[1] not in accepting)
    if found is None:
        return None
    (target, state), v = found
    return "deletion", {"u": access(automaton, state), "x": (skips[target, state],), "v": v}


def piecewise_testable(automaton: Automaton) -> Breach | None:
    """PT: no cycle but loops, and any two letters' moves meet again (after Simon)."""
    component, letters = _component_of(automaton), distinct_letters(automaton)
    for letter, column in letters.items():
        for state, target in enumerate(column):
            if target != state and component[target] == component[state]:
                return "alternation", {"x": (letter,), "y": access(automaton, state, target)}

    def settled(state: int, first: States, second: States) -> int:
        while state != (state := second[first[state]]):
            pass
        return state

    for (a, first), (b, second) in combinations(letters.items(), 2):
        settings.checkpoint()
        if any(settled(q, first, second) != settled(q, second, first) for q in component):
            return "alternation order", {"x": (a,), "y": (b,)}
    return None
