"""Breadth-first search and strong components, for inner loops, where networkx is too slow."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from relsub_verify import settings

Node = TypeVar("Node", bound=Hashable)


def reachable(roots: Iterable[Node], successors: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """The roots and all that they lead to, breadth first."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for node in found:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found


def shortest_path(
    starts: Iterable[Node],
    moves: Callable[[Node], Iterable[tuple[str, Node]]],
    is_goal: Callable[[Node], bool],
) -> tuple[Node, tuple[str, ...]] | None:
    """A start, and the letters of a shortest path from it to a goal. Earlier moves win ties."""
    before: dict[Node, tuple[Node, str] | None] = dict.fromkeys(starts)
    queue = list(before)
    for node in queue:  # grows as it is read
        if is_goal(node):
            letters = []
            while (step := before[node]) is not None:
                node, letter = step
                letters.append(letter)
            return node, tuple(reversed(letters))
        settings.checkpoint()
        for letter, target in moves(node):
            if target not in before:
                before[target] = node, letter
                queue.append(target)
    return None


def strong_components(successors: Sequence[Iterable[int]]) -> list[list[int]]:
    """Tarjan's components of a graph on 0..n-1. Each comes after all those that it reaches."""
    finished = len(successors) + 1
    low = [0] * len(successors)  # 0: not met; else the lowest place on the stack that it reaches
    stack: list[int] = []
    components = []
    for first in range(len(successors)):
        if low[first]:
            continue
        stack.append(first)
        low[first] = 1
        path = [(first, 1, iter(successors[first]))]
        while path:
            node, place, rest = path[-1]
            for target in rest:
                if not low[target]:
                    stack.append(target)
                    low[target] = len(stack)
                    path.append((target, len(stack), iter(successors[target])))
                    break
                if low[target] < low[node]:
                    low[node] = low[target]
            else:
                path.pop()
                if low[node] == place:
                    components.append(stack[place - 1 :])
                    del stack[place - 1 :]
                    for member in components[-1]:
                        low[member] = finished
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[node])
    return components
