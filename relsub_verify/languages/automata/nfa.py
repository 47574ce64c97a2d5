"""Nondeterministic automata with empty moves, and Rabin and Scott's subset construction."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace

from relsub_verify import limits
from relsub_verify.effort import Effort
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import automaton_effort, explore, minimise
from relsub_verify.languages.graph_search import reachable

_Table = tuple[list[tuple[int, ...]], list[int]]  # moves, accepting states


class Nfa:
    """Add states and moves, then call `determinised`."""

    def __init__(self, effort: Effort | None = None) -> None:
        self.effort = effort or automaton_effort()
        self.letters: set[str] = set()
        self._moves: list[list[tuple[str, int]]] = []
        self._skips: list[list[int]] = []
        self._named: dict[Hashable, int] = {}

    def state(self) -> int:
        limits.AUTOMATON_STATES.enforce(len(self._moves) + 1, "The automaton")
        self._moves.append([])
        self._skips.append([])
        return len(self._moves) - 1

    def named(self, name: Hashable) -> int:
        """The state that a file calls `name`."""
        if name not in self._named:
            self._named[name] = self.state()
        return self._named[name]

    def move(self, source: int, letter: str, target: int) -> None:
        """The letter "" makes an empty move."""
        if letter:
            self._moves[source].append((letter, target))
            self.letters.add(letter)
        else:
            self._skips[source].append(target)

    def embed(self, source: int, automaton: Automaton, target: int) -> None:
        """Lead from `source` to `target` by the words of `automaton`."""
        self.effort.spend(len(automaton.moves) * (len(automaton.alphabet) + 1))
        self.letters.update(automaton.alphabet)
        copies = [self.state() for _ in automaton.moves]
        self.move(source, "", copies[0])
        dead = automaton.dead_state
        for copy, row in zip(copies, automaton.moves, strict=True):
            pairs = zip(automaton.alphabet, row, strict=True)
            self._moves[copy] = [(letter, copies[to]) for letter, to in pairs if to != dead]
        for state in automaton.accepting:
            self.move(copies[state], "", target)

    def determinised(self, starts: Iterable[int], accepting: Iterable[int]) -> Automaton:
        """The minimal automaton over `letters`."""
        alphabet, final = sorted(self.letters), frozenset(accepting)
        # Only a state that reads or accepts tells one subset from another.
        telling = [state for state, moves in enumerate(self._moves) if moves or state in final]
        small = len(self._moves) <= 1024 and len(telling) * len(alphabet) <= 2048
        subsets = self._bit_subsets if small else self._sparse_subsets
        return minimise(alphabet, *subsets(alphabet, telling, starts, final))

    def as_read(
        self, starts: Collection[int], accepting: Collection[int], notes: Iterable[str] = ()
    ) -> Automaton:
        """`determinised`, with a reader's notes and the reason if the language is empty."""
        automaton = self.determinised(starts, accepting)
        if not automaton.accepting:
            reason = "can be reached from the start" if accepting else "is marked"
            notes = [*notes, f"The language is empty: no accepting state {reason}."]
        return replace(automaton, notes=tuple(notes))

    def _closure(self, states: Iterable[int]) -> list[int]:
        closure = reachable(states, self._skips.__getitem__)
        self.effort.spend(4 * len(closure))
        return closure

    def _bit_subsets(
        self,
        alphabet: Sequence[str],
        telling: Sequence[int],
        starts: Iterable[int],
        final: frozenset[int],
    ) -> _Table:
        """A subset is an integer. One look-up a byte gives its successors under all letters."""
        bit = {state: 1 << place for place, state in enumerate(telling)}
        shift = {letter: place * len(telling) for place, letter in enumerate(alphabet)}
        shifts, everything = list(shift.values()), (1 << len(telling)) - 1

        def closed(states: Iterable[int]) -> int:
            return sum(bit.get(state, 0) for state in self._closure(states))

        targets = {target for state in telling for _, target in self._moves[state]}
        closures = {target: closed([target]) for target in targets}
        tables: list[list[int]] = []
        for place, state in enumerate(telling):
            packed = 0
            for letter, target in self._moves[state]:
                packed |= closures[target] << shift[letter]
            if place % 8 == 0:
                tables.append([0])
            tables[-1] += [packed | others for others in tables[-1]]

        def successors(subset: int) -> list[int]:
            packed = 0
            for table in tables:
                packed |= table[subset & 255]
                subset >>= 8
            return [packed >> shift & everything for shift in shifts]

        subsets, moves = explore(closed(starts), successors, self.effort)
        wanted = sum(bit[state] for state in final)
        return moves, [number for number, subset in enumerate(subsets) if subset & wanted]

    def _sparse_subsets(
        self,
        alphabet: Sequence[str],
        telling: Sequence[int],
        starts: Iterable[int],
        final: frozenset[int],
    ) -> _Table:
        """A subset is a sorted tuple, whose size does not grow with the automaton's."""
        column = {letter: place for place, letter in enumerate(alphabet)}
        tells = frozenset(telling)

        def closed(states: Iterable[int]) -> tuple[int, ...]:
            return tuple(sorted(tells.intersection(self._closure(states))))

        def successors(subset: tuple[int, ...]) -> list[tuple[int, ...]]:
            targets: dict[str, list[int]] = {}
            for state in subset:
                for letter, target in self._moves[state]:
                    targets.setdefault(letter, []).append(target)
            self.effort.spend(sum(map(len, targets.values())))
            row: list[tuple[int, ...]] = [()] * len(alphabet)
            closures: dict[tuple[int, ...], tuple[int, ...]] = {}
            for letter, states in targets.items():
                if (key := tuple(states)) not in closures:
                    closures[key] = closed(key)
                row[column[letter]] = closures[key]
            return row

        subsets, moves = explore(closed(starts), successors, self.effort)
        return moves, [n for n, subset in enumerate(subsets) if not final.isdisjoint(subset)]
