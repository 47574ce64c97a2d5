"""Context-free grammars, with or without weights."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from relsub_verify import limits
from relsub_verify.verdict import Json

Symbol = int | str  # a nonterminal's number, or a terminal
Derivation = tuple[int, ...]  # a tree as the rule numbers of its leftmost derivation
START = 0


class Rule(NamedTuple):
    head: int
    body: tuple[Symbol, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Grammar:
    """Nonterminal 0 is the start. No rule is listed twice; empty rules and cycles are legal."""

    names: tuple[str, ...]
    rules: tuple[Rule, ...]
    alphabet: tuple[str, ...]
    weights: tuple[Fraction, ...] | None = None
    notes: tuple[str, ...] = ()

    @cached_property
    def rules_of(self) -> tuple[tuple[int, ...], ...]:
        """The rule numbers of each nonterminal."""
        numbers: list[list[int]] = [[] for _ in self.names]
        for number, rule in enumerate(self.rules):
            numbers[rule.head].append(number)
        return tuple(map(tuple, numbers))

    def to_grammar(self) -> Grammar:
        return self

    def to_json(self) -> Json:
        return {
            "type": "grammar",
            "alphabet": list(self.alphabet),
            "names": list(self.names),
            "rules": [[head, list(body)] for head, body in self.rules],
            "weights": None if self.weights is None else [str(w) for w in self.weights],
        }


class GrammarBuilder:
    """Collects rules. A rule given twice is kept once, with the sum of its weights."""

    def __init__(self, start: Hashable, name: str | None = None) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._names: dict[str, None] = {}
        self._rules: dict[Rule, Fraction | None] = {}
        self.nonterminal(start, name)

    def nonterminal(self, key: Hashable, name: str | None = None) -> int:
        """The number of the nonterminal `key`. A new one is called `name`, made unique."""
        if key not in self._numbers:
            name = str(key) if name is None else name
            while name in self._names:
                name = f"{name}_{len(self._names)}"
            self._numbers[key] = len(self._names)
            self._names[name] = None
        return self._numbers[key]

    def add(self, head: int, body: Sequence[Symbol], weight: Fraction | None = None) -> None:
        rule = Rule(head, tuple(body))
        earlier = self._rules.get(rule)
        self._rules[rule] = weight if earlier is None else earlier + (weight or 0)
        limits.GRAMMAR_RULES.enforce(len(self._rules), "The grammar")

    def build(self, alphabet: Iterable[str] = ()) -> Grammar:
        """The grammar over its terminals and `alphabet`; weighted if every rule has a weight."""
        letters = {s for rule in self._rules for s in rule.body if isinstance(s, str)}
        weights = tuple(weight for weight in self._rules.values() if weight is not None)
        return Grammar(
            names=tuple(self._names),
            rules=tuple(self._rules),
            alphabet=tuple(sorted(letters.union(alphabet))),
            weights=weights if weights and len(weights) == len(self._rules) else None,
        )
