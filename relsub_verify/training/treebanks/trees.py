"""Labelled trees as flat tuples, so that no depth is too great for them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from relsub_verify.languages.grammars.grammar import START, Derivation, Grammar, Symbol

Node = tuple[str, int]  # a label and its number of children
Tree = tuple[str | Node, ...]  # leaves and nodes, each node after its children
Span = tuple[int, int]
T = TypeVar("T")


def fold(tree: Tree, leaf: Callable[[str], T], node: Callable[[str, list[T]], T]) -> T:
    done: list[T] = []
    for item in tree:
        if isinstance(item, str):
            done.append(leaf(item))
        else:
            first = len(done) - item[1]
            done[first:] = [node(item[0], done[first:])]
    return done[0]


def leaves(tree: Tree) -> tuple[str, ...]:
    return tuple([item for item in tree if isinstance(item, str)])


def brackets(tree: Tree) -> set[Span]:
    """The distinct spans of two or more leaves, the whole sentence left out."""
    spans, starts, end = set(), [], 0
    for item in tree:
        if isinstance(item, str):
            starts.append(end)
            end += 1
        elif item[1]:
            del starts[len(starts) - item[1] + 1 :]
            spans.add((starts[-1], end))
        else:
            starts.append(end)
    return {(i, j) for i, j in spans if 1 < j - i < end}


def tree_of(grammar: Grammar, derivation: Derivation) -> Tree:
    numbers, items = iter(derivation), list[str | Node]()
    pending: list[Symbol | Node] = [START]
    while pending:
        if isinstance(item := pending.pop(), int):
            body = grammar.rules[next(numbers)].body
            pending += [(grammar.names[item], len(body)), *reversed(body)]
        else:
            items.append(item)
    return tuple(items)
