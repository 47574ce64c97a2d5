"""The search for a set of goals in which each follows from others, with no circle on one word.

This is a greatest fixed point, found locally (Liu and Smolka 1998). Every goal met is assumed, and
keeps its current move until a goal of that move fails; then it takes the next, or fails itself.
A pass from the root in which nothing fails leaves a proof.
"""

from __future__ import annotations

from collections.abc import Iterator

from relsub_verify.effort import Effort
from relsub_verify.inclusion.moves import Goal, Move, Moves
from relsub_verify.languages.graph_search import reachable

Strategy = dict[Goal, Move]


class Search:
    def __init__(self, moves: Moves, depth: int, proved: Strategy, effort: Effort) -> None:
        self._moves = moves
        self._depth = depth
        self._proved = proved
        self._effort = effort
        self._chosen: Strategy = {}
        self._untried: dict[Goal, Iterator[Move]] = {}
        self._failed: set[Goal] = set()

    def run(self, root: Goal) -> Iterator[None]:
        """Pauses at each goal. At the end, adds to `proved` every goal that has a proof."""
        failures = -1
        while root not in self._failed and failures < len(self._failed):
            failures = len(self._failed)
            yield from self._walk(root)
        self._keep_proved()

    def _walk(self, root: Goal) -> Iterator[None]:
        yield
        seen = {root}
        path = [(root, self._subgoals(root))]
        while path:
            goal = next(path[-1][1], None)
            self._effort.spend(8)
            if goal is None:
                path.pop()
            elif goal not in seen and goal not in self._proved:
                seen.add(goal)
                path.append((goal, self._subgoals(goal)))
                yield

    def _subgoals(self, goal: Goal) -> Iterator[Goal]:
        """The goals of its current move, going on to the next move whenever one has failed."""
        if goal not in self._untried:
            self._effort.spend(30)
            self._untried[goal] = self._moves.of(goal, self._depth, self._is_assumed)
        while move := self._chosen.get(goal) or self._choose(goal):
            for subgoal in move.goals:
                if subgoal not in self._failed:
                    yield subgoal
                if subgoal in self._failed:
                    del self._chosen[goal]
                    break
            else:
                return
        self._failed.add(goal)

    def _is_assumed(self, goal: Goal) -> bool:
        return goal in self._chosen or goal in self._proved

    def _choose(self, goal: Goal) -> Move | None:
        for move in self._untried[goal]:
            self._effort.spend(20)
            if self._failed.isdisjoint(move.goals) and goal not in self._on_same_word(move):
                self._chosen[goal] = move
                return move
        return None

    def _on_same_word(self, move: Move) -> list[Goal]:
        chosen = self._chosen
        goals = reachable(move.whole, lambda goal: chosen[goal].whole if goal in chosen else ())
        self._effort.spend(len(goals))
        return goals

    def _keep_proved(self) -> None:
        users: dict[Goal, list[Goal]] = {}
        for goal, move in self._chosen.items():
            for subgoal in move.goals:
                users.setdefault(subgoal, []).append(goal)
        unproved = [goal for goal in users if not self._is_assumed(goal)]
        lost = set(reachable(unproved, lambda goal: users.get(goal, ())))
        self._proved.update((goal, move) for goal, move in self._chosen.items() if goal not in lost)
