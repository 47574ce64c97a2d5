"""Families of instances for `all` and `any`, each member reachable by its number."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import comb
from typing import Generic, TypeVar, cast
from weakref import WeakValueDictionary

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.grammars.grammar import Grammar, GrammarBuilder, Symbol
from relsub_verify.languages.language import Language
from relsub_verify.languages.public import wrapped
from relsub_verify.languages.words import WordLike, as_alphabet
from relsub_verify.textfiles import current_folder, reading_from
from relsub_verify.training.reductions.formula import Formula

T = TypeVar("T", covariant=True)

# Lets Python's `relsub_verify.all` see that its generator drew from an infinite class.
open_families_drawn: ContextVar[list[Family[object]] | None] = ContextVar("drawn", default=None)
_open_members: WeakValueDictionary[int, object] = WeakValueDictionary()


class _Natural(int):
    """A number from `upto`. A plain one cannot be known again by its identity."""


def stands_for_more(value: object) -> bool:
    """Whether a Python program drew this very value from an infinite class."""
    return isinstance(value, _Natural) or id(value) in _open_members


@dataclass(frozen=True, eq=False)
class Family(Generic[T]):
    """`member(n)` for n below `size` is an instance, or None where it would repeat another."""

    size: int
    member: Callable[[int], T | None]
    open_ended: bool = True  # it stands for an infinite class, so it can prove no `all`
    label: Callable[[int], str] | None = None

    def __post_init__(self) -> None:
        limits.FAMILY_SIZE.enforce(self.size, "The family")

    def __iter__(self) -> Iterator[T]:
        if self.open_ended and (drawn := open_families_drawn.get()) is not None:
            drawn.append(self)
        for number in range(self.size):
            if isinstance(instance := wrapped(self.member(number)), int):
                yield cast(T, _Natural(instance))
            elif instance is not None:
                if self.open_ended:
                    _open_members[id(instance)] = instance
                yield instance

    def __contains__(self, instance: object) -> bool:
        raise InputError("`in` needs a language or a list after it, not a family of instances.")

    def __repr__(self) -> str:
        return "a family of instances, for all(...) or any(...)"


def at_least(least: int, **numbers: int) -> None:
    for name, number in numbers.items():
        if number < least:
            raise InputError(f"{name} must be at least {least}, not {number}.")


def upto(last: int) -> Family[int]:
    """0 to `last`, standing for all natural numbers."""
    at_least(0, last=last)
    return Family(last + 1, int)


def files(glob: str, format: str | None = None) -> Family[Language | Formula]:
    """The files that match a pattern, in order of name."""
    from relsub_verify.formats.files import file

    folder = current_folder()
    paths = folder.matching(glob)
    if not paths:
        raise InputError(f"No file matches {glob}.")

    def member(number: int) -> Language | Formula:
        with reading_from(folder):
            return file(paths[number], format)

    return Family(len(paths), member, open_ended=False, label=paths.__getitem__)


def formulas(variables: int) -> Family[Formula]:
    """Every non-empty set of clauses on three different variables out of `variables`."""
    at_least(0, variables=variables)
    count = 8 * comb(variables, 3)
    limits.FAMILY_SIZE.enforce(2 ** min(count, 64) - 1, f"formulas({variables})")
    clauses = [
        tuple(sign * variable for sign, variable in zip(signs, triple, strict=True))
        for triple in combinations(range(1, variables + 1), 3)
        for signs in product((1, -1), repeat=3)
    ]

    def member(number: int) -> Formula:
        chosen = (clause for bit, clause in enumerate(clauses) if (number + 1) >> bit & 1)
        return Formula(tuple(chosen), variables)

    return Family(2**count - 1, member)


def automata(states: int, alphabet: WordLike) -> Family[Automaton]:
    """Every regular language whose complete minimal automaton has at most `states` states."""
    from relsub_verify.languages.automata.minimise import minimise

    letters = as_alphabet(alphabet)
    at_least(1, states=states, letters=len(letters))
    total = 0
    for size in range(1, states + 1):
        total += _count_connected(size, len(letters)) << size
        limits.FAMILY_SIZE.enforce(total, f"The family of automata with {size} states")

    def member(number: int) -> Automaton | None:
        size = 1
        while number >= (block := len(_connected(size, len(letters))) << size):
            number, size = number - block, size + 1
        targets = _connected(size, len(letters))[number >> size]
        moves = [targets[at : at + len(letters)] for at in range(0, len(targets), len(letters))]
        accepting = frozenset(state for state in range(size) if number >> state & 1)
        automaton = minimise(letters, moves, accepting)
        return automaton if len(automaton.moves) == size else None

    return Family(total, member)


def _count_connected(states: int, letters: int) -> int:
    """The length of `_connected`, found without listing it."""
    ways = {1: 1}  # by the number of states met so far
    for place in range(states * letters):
        ways = {
            met: ways.get(met, 0) * met + ways.get(met - 1, 0) * (met - 1 > place // letters)
            for met in range(place // letters + 1, states + 1)
        }
    return ways.get(states, 0)


@cache
def _connected(states: int, letters: int) -> list[tuple[int, ...]]:
    """Transition tables, row after row, whose states are numbered in the order first reached."""
    tables: list[tuple[tuple[int, ...], int]] = [((), 1)]
    for place in range(states * letters):
        tables = [
            ((*targets, target), max(met, target + 1))
            for targets, met in tables
            if place // letters < met
            for target in range(min(met + 1, states))
        ]
    return [targets for targets, met in tables if met == states]


def grammars(
    nonterminals: int = 1, alphabet: WordLike = "ab", rules: int = 2, width: int = 2
) -> Family[Grammar]:
    """Every grammar of at most `rules` rules, with bodies of at most `width` symbols.

    Those with a useless symbol are left out, since a smaller one has the same language.
    """
    from relsub_verify.languages.grammars.dependencies import trimmed

    letters = as_alphabet(alphabet)
    at_least(1, nonterminals=nonterminals, rules=rules, letters=len(letters))
    at_least(0, width=width)
    limits.FAMILY_SIZE.enforce(
        nonterminals * (nonterminals + len(letters)) ** min(width, 64), "The family"
    )
    symbols: list[Symbol] = [*letters, *range(nonterminals)]
    bodies = [body for size in range(width + 1) for body in product(symbols, repeat=size)]
    choices = nonterminals * len(bodies)
    blocks = [comb(choices, size) for size in range(1, min(rules, choices, 64) + 1)]

    def member(number: int) -> Grammar | None:
        size = 1
        while number >= blocks[size - 1]:
            number, size = number - blocks[size - 1], size + 1
        builder = numbered_nonterminals(nonterminals)
        for choice in _combination(number, size):
            head, body = divmod(choice, len(bodies))
            builder.add(head, bodies[body])
        grammar = trimmed(builder.build(letters))
        return grammar if len(grammar.rules) == size else None

    return Family(sum(blocks), member)


def numbered_nonterminals(count: int) -> GrammarBuilder:
    builder = GrammarBuilder("S")
    for number in range(1, count):
        builder.nonterminal("ABCDEFGH"[number - 1] if number <= 8 else f"N{number}")
    return builder


def _combination(rank: int, size: int) -> list[int]:
    """The set of `size` naturals with that rank in the combinatorial number system."""
    chosen = []
    for place in range(size, 0, -1):
        top = place - 1
        while comb(top + 1, place) <= rank:
            top += 1
        rank -= comb(top, place)
        chosen.append(top)
    return chosen[::-1]
