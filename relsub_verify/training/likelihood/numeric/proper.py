"""A grammar without empty rules or unit cycles, whose weights derive from the original's.

Every sentence keeps its weight, as a sum and as a maximum, and counts and trees translate back.
A grammar that has neither is left as it is.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from relsub_verify import limits
from relsub_verify.languages.grammars.grammar import START, Derivation, Grammar, Rule, Symbol
from relsub_verify.languages.grammars.shortest import nullable
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.training.likelihood.numeric.equations import Equations, Monomial, Solution

Items = tuple[int, ...]


def _unit_cycles(symbols: int, rules: Iterable[Rule]) -> tuple[list[list[int]], list[list[int]]]:
    """The unit rules as a graph, and its components that have a cycle."""
    below: list[list[int]] = [[] for _ in range(symbols)]
    for head, body in rules:
        if len(body) == 1 and isinstance(body[0], int):
            below[head].append(body[0])
    return below, [g for g in strong_components(below) if len(g) > 1 or g[0] in below[g[0]]]


class ProperForm:
    def __init__(self, original: Grammar) -> None:
        self.equations = Equations(len(original.rules))
        self._symbols = len(original.names)
        self._rules: dict[Rule, list[Monomial]] = {}
        # For each nullable symbol, the unknown that is its weight of the empty word.
        self._empty: dict[Symbol, int] = {
            symbol: self.equations.unknown() for symbol in sorted(nullable(original))
        }
        for number, rule in enumerate(original.rules):
            if rule.body and self._empty.keys().isdisjoint(rule.body):
                self._rules[rule] = [*self._rules.get(rule, ()), Monomial((number,))]
            else:
                self._remove_empty(number, *rule)
        self._remove_cycles()
        self.empty_word = self._empty.get(START)
        self.variables = np.array([self._variable(sum_) for sum_ in self._rules.values()], np.int64)
        self.grammar = original
        self._changed = bool(self._empty) or self._symbols > len(original.names)
        if self._changed:
            names = tuple(map(str, range(self._symbols)))
            self.grammar = Grammar(names, tuple(self._rules), original.alphabet)
            sizes = -self.smallest.logs
            limits.TREE_NODES.enforce(
                int(min(sizes[np.isfinite(sizes)].max(), 2.0**63)), "A tree of the empty word"
            )

    @cached_property
    def smallest(self) -> Solution:
        """The way round each cycle, and to each empty word, that takes the fewest rules."""
        return Solution(self.equations, np.full(self.equations.given, -1.0), maximise=True)

    def _new_symbol(self) -> int:
        self._symbols += 1
        return self._symbols - 1

    def _add(self, head: int, body: tuple[Symbol, ...], before: Items, after: Items = ()) -> None:
        self._rules.setdefault(Rule(head, body), []).append(Monomial(before, after))

    def _variable(self, monomials: list[Monomial]) -> int:
        before, after = monomials[0]
        if len(monomials) == len(before) == 1 and not after and before[0] < self.equations.given:
            return before[0]
        return self.equations.unknown(monomials)

    def _vanishing(self, body: tuple[Symbol, ...], backwards: bool = False) -> list[Items]:
        """At place k, the weight of the first (or last) k symbols being empty, while they can."""
        found: list[Items] = [()]
        for symbol in reversed(body) if backwards else body:
            if symbol not in self._empty:
                break
            so_far = found[-1]
            if len(so_far) > 1:  # so that a long rule costs linear space
                so_far = (self.equations.unknown([Monomial(so_far)]),)
            own = (self._empty[symbol],)
            found.append(own + so_far if backwards else so_far + own)
        return found

    def _remove_empty(self, number: int, head: int, body: tuple[Symbol, ...]) -> None:
        """Split a rule by whether none, one or several of its symbols derive a non-empty word."""
        fronts, backs = self._vanishing(body), self._vanishing(body, backwards=True)
        if len(fronts) > len(body):
            self.equations.sums[self._empty[head]].append(Monomial((number, *fronts[-1])))
        for place in range(max(len(body) - len(backs), 0), min(len(fronts), len(body))):
            self._add(head, (body[place],), (number, *fronts[place]), backs[len(body) - place - 1])
        # For the body so far: a symbol for when some of it is non-empty, and one for several.
        some: Symbol = body[0] if body else START
        several: int | None = None
        for place, symbol in enumerate(body[1:], 1):
            last = place == len(body) - 1
            longer, own = (head, (number,)) if last else (self._new_symbol(), ())
            self._add(longer, (some, symbol), own)
            if several is not None and symbol in self._empty:
                self._add(longer, (several,), own, (self._empty[symbol],))
            shorter, some, several = some, longer, longer
            if not last and (symbol in self._empty or place < len(fronts)):
                some = self._new_symbol()
                self._add(some, (shorter, symbol), ())
                if symbol in self._empty:
                    self._add(some, (shorter,), (), (self._empty[symbol],))
                if place < len(fronts):
                    self._add(some, (symbol,), fronts[place])

    def _remove_cycles(self) -> None:
        """On a cycle, A → B' stands for all unit paths from A to B, and B' has B's other rules."""
        below, cycles = _unit_cycles(self._symbols, self._rules)
        limits.GRAMMAR_RULES.enforce(sum(len(g) ** 2 for g in cycles), "Removing the unit cycles")
        exits = {symbol: self._new_symbol() for group in cycles for symbol in group}
        inner: dict[int, list[tuple[int, int]]] = {symbol: [] for symbol in exits}
        for group in cycles:
            members = set(group)
            for symbol in group:
                for child in sorted(members.intersection(below[symbol])):
                    weight = self._variable(self._rules.pop(Rule(symbol, (child,))))
                    inner[symbol].append((child, weight))
        if not cycles:
            return
        self._rules = {
            Rule(exits.get(head, head), body): sum_ for (head, body), sum_ in self._rules.items()
        }
        productive = {head for head, _ in self._rules}
        for group in cycles:
            for goal in (symbol for symbol in group if exits[symbol] in productive):
                paths = {symbol: self.equations.unknown() for symbol in group}
                self.equations.sums[paths[goal]].append(Monomial(()))
                for symbol, path in paths.items():
                    self.equations.sums[path] += [
                        Monomial((unit, paths[child]), (~paths[child], ~unit))
                        for child, unit in inner[symbol]
                    ]
                    self._add(symbol, (exits[goal],), (path,), (~path,))

    def original_tree(self, tree: list[int], solution: Solution) -> Derivation:
        """The tree of the original grammar behind a tree of this one, in a maximising solution."""
        if not self._changed:
            return tuple(tree)
        items: list[int] = []
        unfinished: list[list[int]] = []  # a variable, and how many subtrees it still lacks
        for number in tree:
            items.append(int(self.variables[number]))
            body = self.grammar.rules[number].body
            unfinished.append([items[-1], sum(isinstance(symbol, int) for symbol in body)])
            while unfinished and not unfinished[-1][1]:
                items.append(~unfinished.pop()[0])
                if unfinished:
                    unfinished[-1][1] -= 1
        return tuple(solution.spell(items))
