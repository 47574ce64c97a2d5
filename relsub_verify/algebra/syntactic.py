"""The syntactic congruence of a regular language.

Two words have the same contexts exactly when they move the states of the minimal automaton alike.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from relsub_verify.algebra.relation import Relation
from relsub_verify.errors import InputError
from relsub_verify.inclusion.regular import NO_AUTOMATON, proved_automaton
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.verdict import Json

# The target of each state: bytes where they fit, since `translate` composes those fastest.
# The empty map is the zero of a language whose automaton has no dead state.
StateMap = bytes | tuple[int, ...]
_BYTE_VALUES = 256


@dataclass(frozen=True, eq=False, repr=False)
class StateMaps(Relation):
    """Words that move the states of an automaton alike."""

    automaton: Automaton

    def _state_map(self, targets: Iterable[int]) -> StateMap:
        return bytes(targets) if len(self.automaton.moves) <= _BYTE_VALUES else tuple(targets)

    @cached_property
    def identity(self) -> StateMap:
        return self._state_map(range(len(self.automaton.moves)))

    @cached_property
    def _letters(self) -> dict[str, StateMap]:
        columns = map(self._state_map, zip(*self.automaton.moves, strict=True))
        return dict(zip(self.alphabet, columns, strict=True))

    @property
    def alphabet(self) -> tuple[str, ...]:
        return self.automaton.alphabet

    @property
    def index(self) -> int:
        return len(self.automaton.moves)

    def multiply(self, left: StateMap, right: StateMap) -> StateMap:
        if not left or not right:
            return left[:0]
        if isinstance(left, bytes) and isinstance(right, bytes):
            return left.translate(right.ljust(_BYTE_VALUES))
        return tuple(itemgetter(*left)(right))


@dataclass(frozen=True, eq=False, repr=False)
class Syntactic(StateMaps):
    @cached_property
    def _zero(self) -> StateMap:
        dead = self.automaton.dead_state
        return self._state_map([] if dead is None else [dead] * len(self.automaton.moves))

    def letter(self, symbol: str) -> StateMap:
        return self._letters.get(symbol, self._zero)

    def to_json(self) -> Json:
        return {"type": "relation", "kind": "syntactic", "language": self.automaton.to_json()}

    def __repr__(self) -> str:
        return f"syntactic(<{len(self.automaton.moves)}-state automaton>)"


def syntactic(language: Language) -> Relation:
    """Words with the same contexts in a regular language. Letters that it lacks go to zero."""
    automaton = proved_automaton(language)
    if automaton is None:
        raise InputError(f"`syntactic` needs a regular language. {NO_AUTOMATON}")
    return Syntactic(automaton)
