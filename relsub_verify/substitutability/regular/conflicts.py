"""Conflicts among the syntactic classes of a regular language.

Two classes conflict if they differ and yet share a context: from some state of the minimal
automaton they lead to states that accept a common suffix. Nothing is computed in advance, so a
conflict comes to light early even where the syntactic monoid is too large to list.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from relsub_verify import limits, settings
from relsub_verify.algebra.factor_classes import BYTES_PER_ENTRY, IDENTITY, FactorClasses
from relsub_verify.errors import InternalError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.regular.symmetries import symmetries_of
from relsub_verify.substitutability.witness import Context, Counterexample


class Contexts(FactorClasses):
    """The classes of factors, with the contexts that they fit."""

    def __init__(self, automaton: Automaton) -> None:
        self.symmetries = symmetries_of(automaton)
        super().__init__(automaton, self.symmetries.base)
        self._apart: defaultdict[int, set[int]] = defaultdict(set)  # known to share no suffix

    @cached_property
    def kin(self) -> list[int | None]:
        """A number for each state, such that states with a common suffix have the same one.

        Accepting states are merged, and then any two that one letter takes to merged states.
        A state that stays alone gets None.
        """
        kin = list(range(len(self.moves)))
        groups = [[state] for state in kin]
        sources: list[dict[str, int]] = [{} for _ in kin]  # one for each letter, by group
        pending = list(pairwise(self.automaton.accepting))
        for state, moves in enumerate(self.moves):
            pending += [(state, sources[q].setdefault(a, state)) for a, q in moves.items()]
        while pending:
            small, large = sorted((kin[q] for q in pending.pop()), key=lambda n: len(groups[n]))
            if small != large:
                for state in groups[small]:
                    kin[state] = large
                groups[large] += groups[small]
                pending += [(q, sources[large].setdefault(a, q)) for a, q in sources[small].items()]
        return [number if len(groups[number]) > 1 else None for number in kin]

    def state_with_common_suffix(self, state: int, others: dict[int, int]) -> int | None:
        """The first of `others` that accepts some suffix that `state` accepts."""
        if state in others:
            return state
        if self.kin[state] is None or others.keys() <= self._apart[state]:
            return None
        return next((other for other in others if self._share_a_suffix(state, other)), None)

    def _share_a_suffix(self, first: int, second: int) -> bool:
        if second in self._apart[first]:
            return False
        accepting = self.automaton.accepting
        pairs, seen = [(first, second)], {(first, second)}
        for p, q in pairs:
            if p == q or (p in accepting and q in accepting):
                return True
            self.account(1)
            for letter in self.moves[p].keys() & self.moves[q].keys():
                pair = self.moves[p][letter], self.moves[q][letter]
                if pair not in seen and pair[1] not in self._apart[pair[0]]:
                    seen.add(pair)
                    pairs.append(pair)
        for p, q in pairs:
            self._apart[p].add(q)
            self._apart[q].add(p)
        return False

    def conflict(self, x: Word, y: Word) -> bool:
        """The words are spelt with the first of any letters that act alike."""
        first, second = self.times(IDENTITY, x), self.times(IDENTITY, y)
        if first is None or second is None or first == second:
            return False
        settings.checkpoint()
        rivals = Rivals(self)
        return rivals.add(first) is None and rivals.add(second) is not None

    def counterexample(self, x: Word, y: Word) -> Counterexample:
        """Words of conflicting classes, with the shortest contexts that show the conflict."""
        shared = self._shortest_context(x, y, lambda has_x, has_y: has_x and has_y)
        left, right = self._shortest_context(x, y, lambda has_x, has_y: has_x != has_y)
        if not self.automaton.accepts(left + x + right):
            x, y = y, x
        return Counterexample(x, y, shared, (left, right))

    def _shortest_context(self, x: Word, y: Word, wanted: Callable[[bool, bool], bool]) -> Context:
        """Breadth first, over single states before the gap and pairs of states after it."""
        automaton = self.automaton
        queue: list[tuple[int, ...]] = []
        routes: dict[tuple[int, ...], tuple[tuple[int, ...], str]] = {}

        def run(state: int, word: Word) -> int:
            for letter in word:
                if state == automaton.dead_state:
                    break
                state = automaton.moves[state][automaton.letter_numbers[letter]]
            return state

        def visit(node: tuple[int, ...], before: tuple[int, ...], letter: str) -> None:
            if node not in routes:
                routes[node] = before, letter
                queue.append(node)
                self.account(2)
                if len(node) == 1:
                    visit((run(node[0], x), run(node[0], y)), node, "")

        visit((0,), (), "")
        for node in queue:
            if len(node) == 2 and wanted(*(state in automaton.accepting for state in node)):
                sides: tuple[list[str], list[str]] = [], []
                while node != (0,):
                    before, letter = routes[node]
                    if len(before) == len(node):
                        sides[len(node) - 1].append(letter)
                    node = before
                return tuple(reversed(sides[0])), tuple(reversed(sides[1]))
            for letter in sorted({letter for state in node for letter in self.moves[state]}):
                visit(tuple(run(state, (letter,)) for state in node), node, letter)
        raise InternalError(f"The factors {x} and {y} were taken to conflict, and do not.")


class Rivals:
    """A growing set of classes with no conflict among them."""

    def __init__(self, classes: Contexts) -> None:
        self._classes = classes
        # By source and the target's kin, then by target.
        self._owners: defaultdict[tuple[int, int | None], dict[int, int]] = defaultdict(dict)
        self._bytes = 0

    def add(self, element: int) -> int | None:
        """Add a class that is not yet here; or return one that it conflicts with."""
        self._bytes += 3 * BYTES_PER_ENTRY * self._classes.domain_size(element)
        limits.MONOID_BYTES.enforce(self._bytes, "The syntactic monoid")
        kin = self._classes.kin
        for source, target in self._classes.arcs(element):
            owners = self._owners[source, kin[target]]
            if owners:
                other = self._classes.state_with_common_suffix(target, owners)
                if other is not None:
                    return owners[other]
            owners[target] = element
        return None
