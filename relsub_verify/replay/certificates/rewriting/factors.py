"""Which words occur within the words of a grammar.

That is seen in the product of the grammar with a small nondeterministic automaton, whose first and
last states take any letter (Bar-Hillel, Perles and Shamir 1961).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product

from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.parser import Body, Word
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import productive_bodies, reachable

State = Hashable  # a word stands for the state that has that word still to read
Moves = Mapping[State, Iterable[tuple[str, State]]]

DONE: State = ()


class Factors:
    """`bodies` has the useful rules, children before parents where that can be.

    `part` has the factors of a sublanguage with a smaller grammar, which is quicker to ask first.
    """

    def __init__(self, grammar: Grammar, meter: Meter, part: Factors | None = None) -> None:
        self.grammar, self.meter, self._part = grammar, meter, part
        bodies = productive_bodies(grammar, meter)
        useful = reachable([0], lambda head: _nonterminals(bodies.get(head, [])), meter)
        self.bodies = {head: bodies.get(head, []) for head in reversed(useful)}
        self._ends: dict[State, dict[int | str, set[State]]] = {}  # where a symbol's words lead
        self._solve({DONE: self._loops(DONE)})

    @cached_property
    def mirror(self) -> Factors:
        rules = tuple((head, body[::-1]) for head, body in self.grammar.rules)
        return Factors(
            replace(self.grammar, rules=rules), self.meter, self._part and self._part.mirror
        )

    def __contains__(self, word: Word) -> bool:
        if self._part is not None and word in self._part:
            return True
        if len(word) > 2 and not all(pair in self for pair in pairwise(word)):
            return False
        return DONE in self._ends[self._before(word)][0]

    def places(self, word: Word, start: int, symbol: int | str) -> list[int]:
        """The places in a non-empty word to which the symbol's words lead from `start`. Any
        letters may come before the first place and after the last."""
        first = self._before(word)
        ends = self._ends[word[start:] if start else first][symbol]
        return sorted(len(word) - len(end) if isinstance(end, tuple) else 0 for end in ends)

    def meet(self, start: State, moves: Moves) -> bool:
        """Whether some factor leads from `start` to DONE. No other state may be a word."""
        self._solve({**moves, start: [*moves[start], *self._loops(start)]})
        return DONE in self._ends[start][0]

    def _before(self, word: Word) -> State:
        """The state that reads anything, then the word. Words share the work on their ends."""
        if (state := _Before(word)) not in self._ends:
            for rest in (word[cut:] for cut in range(len(word) - 1, 0, -1)):
                self.meter.spend(1 + len(rest) // 4)
                if rest not in self._ends:
                    self._solve({rest: [(rest[0], rest[1:])]})
            self.meet(state, {state: [(letter, word[1:]) for letter in word[:1]]})
        return state if word else DONE

    def _loops(self, state: State) -> list[tuple[str, State]]:
        return [(letter, state) for letter in self.grammar.alphabet]

    def _solve(self, moves: Moves) -> None:
        """The least fixed point for these states. Any others that they lead to are solved."""
        for state, arcs in moves.items():
            self._ends[state] = defaultdict(set)
            for letter, target in arcs:
                self.meter.spend()
                self._ends[state][letter].add(target)
        changed = True
        while changed:
            changed = False
            for origin, (head, bodies) in product(reversed(list(moves)), self.bodies.items()):
                known = self._ends[origin][head]
                for body in bodies:
                    if not (ends := self._after(origin, body)) <= known:
                        known |= ends
                        changed = True

    def _after(self, origin: State, body: Body) -> set[State]:
        states, work = {origin}, 1
        for symbol in body:
            work += len(states)
            if not (states := {end for state in states for end in self._ends[state][symbol]}):
                break
        self.meter.spend(work)
        return states


@dataclass(frozen=True)
class _Before:
    word: Word


def _nonterminals(bodies: Iterable[Body]) -> list[int]:
    return [symbol for body in bodies for symbol in body if isinstance(symbol, int)]
