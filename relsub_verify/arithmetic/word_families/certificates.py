"""Parikh images as the evidence that `replay/certificates/word_families.py` checks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from relsub_verify.arithmetic.semilinear.parikh import Pumped, Tree
from relsub_verify.arithmetic.semilinear.product import Begun, Move, Product
from relsub_verify.verdict import Json


def pumping(grammar: Product, sets: Sequence[Pumped]) -> Json:
    """Trees as [rule, state, parts]; a part is an earlier tree, or the state after a letter."""
    trees: list[list[Any]] = []
    numbers: dict[Tree, int] = {}

    def numbered(root: Tree) -> int:
        waiting = [root]
        while waiting:
            tree = waiting.pop()
            parts: list[Tree | Move] = []
            begun = tree.before
            while begun is not None:
                if isinstance(node := grammar.nodes[begun.node], Begun):
                    rule = [node.rule, node.source]
                parts += filter(None, [begun.last])
                begun = begun.before
            if missing := [p for p in parts if isinstance(p, Tree) and p not in numbers]:
                waiting += [tree, *missing]
            elif tree not in numbers:
                numbers[tree] = len(trees)
                listed = [p.target if isinstance(p, Move) else numbers[p] for p in parts[::-1]]
                trees.append([*rule, listed])
        return numbers[root]

    pumped = [
        [numbered(one.tree), [list(map(numbered, pump)) for pump in one.pumps.values()]]
        for one in sets
    ]
    return {"trees": trees, "pumped": pumped}


def invariant(grammar: Product, image: dict[int, list[Pumped]]) -> list[Any]:
    """Rows [nonterminal, state, ends]. An end is [state, base, periods], or just [state]."""

    def ends(node: int) -> list[list[Any]]:
        target = grammar.nodes[node].target
        if node not in image:
            return [[target]]
        return [[target, list(one.tree.counts), list(map(list, one.pumps))] for one in image[node]]

    return [
        [*start, [end for node in nodes for end in ends(node)]]
        for start, nodes in grammar.spans.items()
    ]
