"""Inclusions that hold tree by tree, as between a grammar and its normal or typed form.

With all bodies halved, an inner nonterminal lies within each outer symbol that derives all its
alternatives, once their own symbols are bounded likewise. That is a greatest fixed point, so it
takes no search. If it is too coarse, each inner nonterminal is first cut into pieces, by the outer
symbols that have a tree of the same shape (Paull and Unger 1968).
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache, reduce
from itertools import product

from relsub_verify.effort import TooHard
from relsub_verify.inclusion.joint import Form, JointGrammar
from relsub_verify.inclusion.moves import Goal, Move, matched, split
from relsub_verify.inclusion.sampling import Parser, members
from relsub_verify.inclusion.search import Strategy
from relsub_verify.languages.graph_search import reachable


def simulated(grammar: JointGrammar, root: Goal) -> Strategy:
    """A move for the root and each goal that it needs, or TooHard. The grammar must be halved."""
    simulation = _Simulation(grammar)
    strategy: Strategy = {}
    if not simulation.holds(root):
        simulation.cut_into_pieces(root)
        strategy[root] = matched([root[0]], grammar.outlines[root[0]], root[1])

    def needed(goal: Goal) -> list[Goal]:
        grammar.effort.spend(10)
        if goal not in strategy:
            strategy[goal] = simulation.move(goal)
        return strategy[goal].goals

    reachable([root], needed)
    return strategy


class _Simulation:
    """`_bounds` has, as a mask, the letters and outer nonterminals that hold each symbol."""

    def __init__(self, grammar: JointGrammar) -> None:
        self._grammar, self._parser = grammar, Parser(grammar)
        self._users = grammar.users(grammar.used_by(grammar.inner[0]))
        self._outer_bodies = {body for head in grammar.outer for body in grammar.alternatives[head]}
        self._unions: set[str] = set()
        self._heads, self._around = cache(self._heads_below), cache(self._bodies_around)
        wanted = sum(1 << ord(symbol) for symbol in grammar.letters + grammar.outer)
        self._bounds = bounds = {a: self._parser.deriving(a) & wanted for a in grammar.letters}
        pending = dict.fromkeys(grammar.letters)
        while pending:
            del pending[symbol := next(iter(pending))]
            for head, body in self._users.get(symbol, ()):
                if body[0] in bounds and body[-1] in bounds:
                    narrowed = bounds.get(head, wanted) & self._bound(body)
                    if narrowed != bounds.get(head):
                        bounds[head], pending[head] = narrowed, None

    def _bound(self, form: Form) -> int:
        self._grammar.effort.spend(4)
        return reduce(self._parser.joined, map(self._bounds.__getitem__, form))

    def holds(self, goal: Goal) -> bool:
        return bool(self._bound(goal[0]) >> ord(goal[1]) & 1)

    def cut_into_pieces(self, root: Goal) -> None:
        """Adds the pieces of each inner nonterminal, and their union as its outline."""
        grammar = self._grammar
        by_bound: dict[str, dict[int, str]] = defaultdict(dict)
        met: dict[str, str] = defaultdict(str)
        found = [(letter, letter) for letter in grammar.letters]
        for symbol, piece in found:  # grows as it is read
            met[symbol] += piece
            for head, body in self._users.get(symbol, ()):
                pieces, options = by_bound[head], [met[part] for part in body]
                places = (n for n, part in enumerate(body) if part == symbol)
                choices = (product(*options[:n], piece, *options[n + 1 :]) for n in places)
                for form in ("".join(parts) for choice in choices for parts in choice):
                    bound = self._bound(form)
                    if not bound or (head == root[0] and not self.holds((form, root[1]))):
                        raise TooHard
                    if bound not in pieces:
                        name = f"{grammar.names[ord(head)]}.{len(pieces) + 1}"
                        pieces[bound] = grammar.add_auxiliary(name)
                        self._bounds[pieces[bound]] = bound
                        found.append((head, pieces[bound]))
                    grammar.add_rules(pieces[bound], [form])
        for head, pieces in by_bound.items():
            self._unions.add(grammar.add_outline(head, pieces.values()))

    def move(self, goal: Goal) -> Move:
        (form, symbol), grammar = goal, self._grammar
        if form == symbol or (head := self._heads(symbol).get(form)) == symbol:
            return Move(())
        if head is not None:
            return matched([form], head, symbol)
        if symbol in self._unions:
            outlined = "".join(grammar.outlines.get(part, part) for part in form)
            if outlined not in (form, symbol):
                return matched(list(form), outlined, symbol)
        elif len(form) > 1:
            body = next(filter(self._heads(symbol).__contains__, self._around(form)))
            return matched(list(form), body, symbol)
        return split(grammar, goal, 0 if form[0] in self._unions else len(form) - 1)

    def _heads_below(self, symbol: str) -> dict[Form, str]:
        """For each alternative, its head that is the fewest unit rules away."""
        lowers = filter(self._grammar.is_nonterminal, reversed(self._grammar.below(symbol)))
        heads = {body: head for head in lowers for body in self._grammar.alternatives[head]}
        self._grammar.effort.spend(len(heads) // 2)
        return heads

    def _bodies_around(self, form: Form) -> list[Form]:
        """The outer bodies that hold it symbol by symbol, the tightest first."""
        pairs = product(*(map(chr, members(self._bounds[symbol])) for symbol in form))
        bodies = list(map("".join, pairs))
        self._grammar.effort.spend(len(bodies))
        return sorted(
            self._outer_bodies.intersection(bodies),
            key=lambda body: (-sum(self._parser.deriving(s).bit_count() for s in body), body),
        )
