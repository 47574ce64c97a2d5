"""That no word has two trees.

Otherwise take a smallest pair of different trees with one root and one row of leaves, where a leaf
may be a nonterminal. Unless some A derives itself, they differ at the root: in its rule, or in how
its children divide the leaves. And they have no other node in common, for it could be made a leaf.

Two rules of a nonterminal are ruled out as those roots by weighing letters, or by walking both
trees leaf by leaf. The walk keeps the root's rule and the innermost few, and forgets what lies
between, so it has finitely many states and follows every true pair of trees.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import Any

from relsub_verify.replay.certificates.linear_sets import integers
from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import productive_bodies, reachable

_Symbol = int | str
_Frame = tuple[int, int]  # a rule, and how many of its children have been begun
_Stack = tuple[_Frame, ...]  # the root first
_Move = tuple[int | None, _Stack]  # the first rule that was finished on the way, and where it ends
_FORGOTTEN: _Frame = (-1, 0)  # any number of frames
_END = -1  # stands for a leaf after the last


class Trees:
    """The trees of a grammar's useful rules."""

    def __init__(self, grammar: Grammar, meter: Meter) -> None:
        self.rules, self.meter = grammar.rules, meter
        productive = productive_bodies(grammar, meter)
        self.rules_of: dict[_Symbol, list[int]] = defaultdict(list)
        for number, (head, body) in enumerate(self.rules):
            if all(isinstance(symbol, str) or symbol in productive for symbol in body):
                self.rules_of[head].append(number)
        self._below: dict[_Symbol, list[int]] = {}
        self._moves: dict[tuple[_Stack, int], dict[_Symbol, list[_Move]]] = {}

    def below(self, symbol: _Symbol) -> list[int]:
        """The rules that can occur in a tree of the symbol."""
        if symbol not in self._below:
            self._below[symbol] = reachable(self.rules_of[symbol], self.under, self.meter)
        return self._below[symbol]

    def under(self, rule: int) -> list[int]:
        return [number for symbol in self.rules[rule][1] for number in self.rules_of[symbol]]

    def root_pairs(self) -> Iterator[tuple[int, int]]:
        for head in dict.fromkeys(self.rules[number][0] for number in self.below(0)):
            yield from combinations_with_replacement(self.rules_of[head], 2)

    def has_cycle(self) -> bool:
        rules = [self.rules[number] for number in self.below(0)]
        nullable: set[_Symbol] = set()
        while nullable != (grown := {head for head, body in rules if nullable.issuperset(body)}):
            self.meter.spend(len(rules))
            nullable = {*grown}
        alone: dict[_Symbol, list[_Symbol]] = defaultdict(list)
        for head, body in rules:
            if len(solid := [symbol for symbol in body if symbol not in nullable]) <= 1:
                alone[head] += solid or body
        return any(a in reachable(alone[a], alone.__getitem__, self.meter) for a in list(alone))

    def walk_tells_apart(self, first: int, second: int, depth: int) -> bool:
        # Both stacks; whether their top nodes are alike so far; whether the roots have differed.
        start: tuple[_Stack, _Stack, bool, bool] = ((first, 0),), ((second, 0),), False, False
        states, seen = [start], {start}
        for left, right, alike, differ in states:
            ours, theirs = self._next_leaves(left, depth), self._next_leaves(right, depth)
            self.meter.spend(1 + len(ours))
            pairs = ((a, *moves) for a in ours for moves in product(ours[a], theirs.get(a, ())))
            for leaf, (done, one), (also_done, other) in pairs:
                self.meter.spend()
                if done is not None and done == also_done and (alike or not self.rules[done][1]):
                    continue  # a node in common
                if leaf == _END and (differ or first != second):
                    return False
                stays = alike and done is None and also_done is None
                twins = one[-1] == other[-1] and (one[-1][1] == 1 or stays)
                state = one, other, twins, differ or one[0] != other[0]
                if leaf != _END and state not in seen:
                    seen.add(state)
                    states.append(state)
        return True

    def _next_leaves(self, start: _Stack, depth: int) -> dict[_Symbol, list[_Move]]:
        """The ways to go on from one leaf to the next, by what that leaf is."""
        if (start, depth) in self._moves:
            return self._moves[start, depth]
        found: dict[_Symbol, list[_Move]] = defaultdict(list)

        def after(move: _Move) -> Iterator[_Move]:
            done, stack = move
            rule, begun = stack[-1]
            self.meter.spend(4)
            if begun < len(body := self.rules[rule][1]):
                stack = (*stack[:-1], (rule, begun + 1))
                found[body[begun]].append((done, stack))
                for inner in self.rules_of[body[begun]]:
                    kept = [frame for frame in (*stack[1:], (inner, 0)) if frame != _FORGOTTEN]
                    gap = [_FORGOTTEN] * (len(kept) > depth or _FORGOTTEN in stack)
                    yield done, (stack[0], *gap, *kept[-depth:])
            elif len(stack) == 1:
                found[_END].append(move)
            else:
                yield from product([rule if done is None else done], self._parents(stack))

        first: _Move = None, start
        reachable([first], after, self.meter)
        self._moves[start, depth] = found
        return found

    def _parents(self, stack: _Stack) -> Iterator[_Stack]:
        if stack[-2] != _FORGOTTEN:
            yield stack[:-1]
            return
        head, (root, begun) = self.rules[stack[-1][0]][0], stack[0]
        if (child := self.rules[root][1][begun - 1]) == head:
            yield stack[:1]
        for rule in self.below(child):
            self.meter.spend()
            places = (n for n, symbol in enumerate(self.rules[rule][1], 1) if symbol == head)
            yield from ((*stack[:-1], (rule, place)) for place in places)

    def require_weighed_apart(self, rules: Sequence[int], scale: dict[str, Any]) -> None:
        """Each word of the first rule is heavier than each of the second, or differs modulo m.

        The scale weighs letters, and gives each nonterminal a bound on its words' weights: a lower
        one under the first rule, and an upper one under the second. With a modulus they are exact.
        """
        modulus, letters = integers([scale["modulus"]])[0], scale["letters"]
        totals = []
        for root, sign, bounds in zip(rules, (1, -1), scale["bounds"], strict=True):

            def weight(rule: int, bounds: list[int] = bounds) -> int:
                body = self.rules[rule][1]
                return sum(integers(letters[s] if isinstance(s, str) else bounds[s] for s in body))

            for rule in reachable(self.under(root), self.under, self.meter):
                slack = weight(rule) - integers([bounds[self.rules[rule][0]]])[0]
                require(slack % modulus == 0 if modulus else sign * slack >= 0, "a false bound")
            totals.append(weight(root))
        gap = totals[0] - totals[1]
        require(gap % modulus if modulus else gap > 0, "the weights do not tell the rules apart")


def check_unambiguity(certificate: dict[str, Any], grammar: Grammar, meter: Meter) -> None:
    trees = Trees(grammar, meter)
    require(not trees.has_cycle(), "a nonterminal derives itself")
    depths = {(first, second): depth for first, second, depth in certificate["depths"]}
    scales = {tuple(scale["rules"]): scale for scale in certificate["scales"]}
    for pair in trees.root_pairs():
        if pair in scales:
            trees.require_weighed_apart(pair, scales[pair])
        else:
            require((depth := integers([depths.get(pair, 1)])[0]) > 0, "no frame is kept")
            require(trees.walk_tells_apart(*pair, depth), "two trees may have one word")
