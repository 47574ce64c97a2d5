"""Two grammars and their auxiliary nonterminals as one, each symbol standing for non-empty words.

A symbol is held as one character and a form as a string, since the search spends its time slicing
and hashing them. Letters come first, then the nonterminals in the order of the certificate.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, product, starmap
from typing import NamedTuple

from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.grammar import Grammar, Rule, Symbol
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.graph_search import reachable
from relsub_verify.replay.certificates.inclusion import halved

Form = str

_LONGEST_NAME = 40  # of a tail; a longer one is cut short and numbered


class Cases(NamedTuple):
    cycle: str  # a nonterminal, and the others on a cycle of unit rules with it
    bodies: list[Form]  # their alternatives that leave the cycle


def named_apart(grammar: Grammar, other: Grammar) -> Grammar:
    """The grammar with a prime on each name, if the other has one of its names."""
    if set(grammar.names).isdisjoint(other.names):
        return grammar
    names = tuple(f"{name}′" for name in grammar.names)
    return named_apart(Grammar(names, grammar.rules, grammar.alphabet), other)


def _halved(grammar: Grammar) -> Grammar:
    """Each tail is named by its symbols."""
    size, rules = halved(len(grammar.names), grammar.rules)
    spelt = list(grammar.names)
    for _, pair in rules[len(grammar.rules) :]:
        spelt.append(" ".join(s if isinstance(s, str) else spelt[s] for s in pair)[:_LONGEST_NAME])
    tails = (
        f"⟨{spelt[n]}{f'…{n}' * (len(spelt[n]) == _LONGEST_NAME)}⟩"
        for n in range(len(grammar.names), size)
    )
    return Grammar((*grammar.names, *tails), tuple(starmap(Rule, rules)), grammar.alphabet)


class JointGrammar:
    def __init__(self, inner: Grammar, outer: Grammar, effort: Effort, halve: bool) -> None:
        self.effort, self.halved = effort, halve
        self.names = sorted({*inner.alphabet, *outer.alphabet})  # of all symbols
        self.letters = "".join(map(chr, range(len(self.names))))
        self._codes = dict(zip(self.names, self.letters, strict=True))
        self.alternatives: dict[str, dict[Form, None]] = {}
        self._nullable: set[str] = set()
        self.inner = self._add_grammar(inner)
        self.outer = self._add_grammar(named_apart(outer, inner))
        self.auxiliary = ""
        self.outlines: dict[str, str] = {}  # for inner nonterminals, a bound of a few forms
        self.folds: dict[Form, tuple[int, Form, str]] = {}  # a place, its factor, and its bound
        self._below: dict[str, dict[str, None]] = {}
        self._cases: dict[str, Cases] = {}

    def _add_grammar(self, grammar: Grammar) -> str:
        """Returns its nonterminals."""
        grammar = _halved(grammar) if self.halved else grammar
        heads = "".join(map(self._add_nonterminal, grammar.names))
        lengths = shortest_lengths(grammar)
        barren = {head for head, length in enumerate(lengths) if length is None}
        rules = [rule for rule in grammar.rules if barren.isdisjoint(rule.body)]
        users: dict[Symbol, list[int]] = {}
        for head, body in rules:
            for symbol in body:
                users.setdefault(symbol, []).append(head)
        letters: Sequence[Symbol] = grammar.alphabet
        live = set(reachable(letters, lambda symbol: users.get(symbol, ())))
        self._nullable.update(compress(heads, (length == 0 for length in lengths)))
        for head, body in rules:
            kept = [self._codes[s] if isinstance(s, str) else heads[s] for s in body if s in live]
            self.add_rules(heads[head], self.variants("".join(kept)))
        return heads

    def variants(self, body: Form) -> Iterator[Form]:
        """The body with any of its nullable symbols left out. The checker reads each rule so, and
        the bodies of an auxiliary nonterminal must be closed under it."""
        choices = ((symbol, "") if symbol in self._nullable else symbol for symbol in body)
        return map("".join, product(*choices))

    def add_auxiliary(self, name: str) -> str:
        self.auxiliary += self._add_nonterminal(name)
        return self.auxiliary[-1]

    def add_outline(self, head: str, forms: Iterable[Form]) -> str:
        self.outlines[head] = self.add_auxiliary(f"[{self.names[ord(head)]}]")
        self.add_rules(self.outlines[head], forms)
        return self.outlines[head]

    def _add_nonterminal(self, name: str) -> str:
        symbol = chr(len(self.names))
        self.names.append(name)
        self.alternatives[symbol] = {}
        return symbol

    def add_rules(self, head: str, bodies: Iterable[Form]) -> None:
        for body in bodies:
            self.effort.spend(5 + len(body))
            if body and body != head:
                self.alternatives[head][body] = None

    def below(self, head: str) -> dict[str, None]:
        """The nonterminal and the symbols that it derives by unit rules."""
        if head not in self._below:
            self._below[head] = dict.fromkeys(reachable([head], self._units))
        return self._below[head]

    def _units(self, symbol: str) -> list[str]:
        bodies = self.alternatives.get(symbol, {})
        self.effort.spend(2 + len(bodies) // 4)
        return [body for body in bodies if len(body) == 1]

    def cases(self, head: str) -> Cases:
        if head not in self._cases:
            cycle = dict.fromkeys(lower for lower in self.below(head) if head in self.below(lower))
            bodies = dict.fromkeys(body for lower in cycle for body in self.alternatives[lower])
            self._cases[head] = Cases("".join(cycle), [b for b in bodies if b not in cycle])
        return self._cases[head]

    def used_by(self, heads: Iterable[str]) -> list[str]:
        """These nonterminals and all that their derivations can use."""
        return reachable(
            heads, lambda head: filter(self.is_nonterminal, "".join(self.alternatives[head]))
        )

    def users(self, heads: Iterable[str]) -> dict[str, list[tuple[str, Form]]]:
        """For each symbol, the rules of these nonterminals that mention it."""
        users: dict[str, list[tuple[str, Form]]] = {}
        for head in heads:
            for body in self.alternatives[head]:
                for symbol in set(body):
                    users.setdefault(symbol, []).append((head, body))
        return users

    def is_nonterminal(self, form: Form) -> bool:
        return form in self.alternatives
