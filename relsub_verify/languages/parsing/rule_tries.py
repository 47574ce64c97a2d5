"""A grammar's rules as the chart parser reads them: tries of their bodies, with look-ahead.

Everything is built on demand, so a sentence pays only for the part of the grammar that it touches.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import cast
from weakref import WeakKeyDictionary

from relsub_verify.languages.grammars.grammar import Grammar, Symbol
from relsub_verify.languages.grammars.shortest import nullable
from relsub_verify.languages.graph_search import reachable

END = None  # the look-ahead after the last symbol of a word

# The prefix after reading the look-ahead, and the nonterminals that may come next, with theirs.
Moves = tuple["Prefix | None", Sequence[tuple[int, "Prefix"]]]
_STUCK: Moves = None, ()


class Prefix:
    """The beginning of one or more rule bodies of one nonterminal."""

    __slots__ = (
        "anchor", "head", "last", "length", "longer", "moves", "rule", "shorter", "trail",
    )  # fmt: skip

    def __init__(self, head: int, shorter: Prefix | None = None, last: Symbol = "") -> None:
        self.head = head
        self.shorter = shorter or self
        self.last = last
        self.length: int = 0 if shorter is None else shorter.length + 1
        self.rule = -1  # the rule whose whole body this is
        # By next symbol: the longer prefix, or until it is needed the numbers of its rules.
        self.longer: dict[Symbol, Prefix | list[int]] = {}
        self.moves: dict[str | None, Moves] = {}
        # The prefix up to the last nonterminal, and the number of terminals after that.
        self.anchor: Prefix | None = None
        self.trail = 0
        if isinstance(last, int):
            self.anchor = self
        elif shorter is not None:
            self.anchor, self.trail = shorter.anchor, shorter.trail + 1


class Prefixes:
    def __init__(self, grammar: Grammar) -> None:
        # No reference to the grammar itself: it is the key under which this is cached.
        self._rules = grammar.rules
        self._rules_of = grammar.rules_of
        has_empty_rules = not all(body for _, body in grammar.rules)
        self.nullable = nullable(grammar) if has_empty_rules else frozenset()
        self.roots: list[Prefix | None] = [None] * len(grammar.names)  # until `root` makes them
        self._starters: dict[str | None, set[int]] = {}
        self._begun_by: defaultdict[Symbol | None, set[int]] = defaultdict(set)
        for head, body in grammar.rules:
            for symbol in body:
                self._begun_by[symbol].add(head)
                if symbol not in self.nullable:
                    break

    @cached_property
    def followed(self) -> set[Symbol]:
        """The symbols after which a word may go on. Any other can only end where the word does."""

        def last_symbols(head: Symbol) -> list[Symbol]:
            numbers = self._rules_of[head] if isinstance(head, int) else ()
            return [body[-1] for number in numbers if (body := self._rules[number].body)]

        inner = {symbol for _, body in self._rules for symbol in body[:-1]}
        return set(reachable(inner, last_symbols))

    def root(self, head: int) -> Prefix:
        root = self.roots[head] = self._filled(Prefix(head), self._rules_of[head])
        return root

    def _filled(self, prefix: Prefix, numbers: Iterable[int]) -> Prefix:
        rules, length = self._rules, prefix.length
        following = cast("dict[Symbol, list[int]]", prefix.longer)
        for number in numbers:
            body = rules[number].body
            if len(body) == length:
                prefix.rule = number
            elif body[length] in following:
                following[body[length]].append(number)
            else:
                following[body[length]] = [number]
        return prefix

    def _after(self, prefix: Prefix, symbol: Symbol) -> Prefix:
        longer = prefix.longer[symbol]
        if isinstance(longer, list):
            longer = self._filled(Prefix(prefix.head, prefix, symbol), longer)
            prefix.longer[symbol] = longer
        return longer

    def moves(self, prefix: Prefix, ahead: str | None) -> Moves:
        starters = self._starters.get(ahead)
        if starters is None:
            starters = self._find_starters(ahead)
        callees = starters.intersection(prefix.longer)
        calls = [(callee, self._after(prefix, callee)) for callee in callees] if callees else ()
        scanned = (
            self._after(prefix, ahead) if ahead is not None and ahead in prefix.longer else None
        )
        moves = prefix.moves[ahead] = (scanned, calls) if scanned or calls else _STUCK
        return moves

    def _find_starters(self, terminal: str | None) -> set[int]:
        """The nonterminals that derive the empty word or a word that begins with `terminal`."""
        found: set[int] = set()
        fresh = self._begun_by.get(terminal)
        while fresh:
            found |= fresh
            fresh = set().union(*map(self._begun_by.__getitem__, fresh)) - found
        found |= self.nullable
        self._starters[terminal] = found
        return found


_cache: WeakKeyDictionary[Grammar, Prefixes] = WeakKeyDictionary()


def prefixes_of(grammar: Grammar) -> Prefixes:
    if grammar not in _cache:
        _cache[grammar] = Prefixes(grammar)
    return _cache[grammar]
