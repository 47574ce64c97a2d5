"""Parse trees, drawn with their leaves in a row."""

from __future__ import annotations

import math
from dataclasses import replace

from relsub_verify.figures import ParseTree
from relsub_verify.languages.words import show
from relsub_verify.phrases import counted
from relsub_verify.reporting.pictures.shapes import (
    Box,
    Drawing,
    Label,
    Line,
    Picture,
    label_text,
    straight,
    text_width,
    too_large,
)

MOST_NODES = 150
_LEVEL = 38.0
_GAP = 12.0
_CLEARANCE = 9.0  # between a label's centre and its lines


def side_by_side(first: ParseTree, second: ParseTree) -> list[Picture]:
    """Two trees. If they are of one word, each shows the first node at which they part."""
    pair = (first, second)
    shapes = [_Constituents(tree) for tree in pair]
    node = next(
        (
            node
            for node in range(min(len(first.nodes), len(second.nodes)))
            if shapes[0].division(node) != shapes[1].division(node)
        ),
        None,
    )
    if node is None or shapes[0].word != shapes[1].word:
        return [*map(parse_tree, pair)]
    return [
        replace(parse_tree(tree, node), caption=f"{tree.caption.rstrip('.')}. {shape.told(node)}")
        for tree, shape in zip(pair, shapes, strict=True)
    ]


class _Constituents:
    """The stretch of the word that each node of a tree derives."""

    def __init__(self, tree: ParseTree) -> None:
        self._labels = [label for label, _ in tree.nodes]
        self._children, _ = _shape([arity for _, arity in tree.nodes])
        self.word: list[str] = []
        self._starts = []
        for label, arity in tree.nodes:
            self._starts.append(len(self.word))
            self.word += [label] * (not arity and label != "λ")
        self._ends = [*self._starts[1:], len(self.word)]
        for node, below in reversed(list(enumerate(self._children))):
            self._ends[node] = self._ends[below[-1] if below else node]

    def division(self, node: int) -> list[tuple[str, int]]:
        return [(self._labels[child], self._ends[child]) for child in self._children[node]]

    def told(self, node: int) -> str:
        below, letters = self._children[node], set(self.word)
        rule = f"{self._labels[node]} → {' '.join(self._labels[child] for child in below)}"
        pieces = [
            label_text(show(self.word[self._starts[child] : self._ends[child]], letters), 40)
            for child in below
        ]
        return label_text(
            f"The trees part where this one has {rule}, over {' · '.join(pieces)}.", 400
        )


def parse_tree(figure: ParseTree, marked: int | None = None) -> Picture:
    if len(figure.nodes) > MOST_NODES:
        return too_large(figure.caption, counted(len(figure.nodes), "node"))
    names = [label_text(name, 24) for name, _ in figure.nodes]
    children, depths = _shape([arity for _, arity in figure.nodes])
    xs, width = _places(names, children)
    bottom = max(depths)
    ys = [
        _GAP + _LEVEL * (depth if below else bottom)
        for depth, below in zip(depths, children, strict=True)
    ]
    plain, marks = Line([]), Line([], "marked")
    for node, below in enumerate(children):
        strokes = (marks if node == marked else plain).strokes
        for child in below:
            corner = (xs[child], ys[node] + _LEVEL - _CLEARANCE)
            strokes.append(straight((xs[node], ys[node] + _CLEARANCE), corner))
            if ys[child] > ys[node] + _LEVEL:
                strokes.append(straight(corner, (xs[child], ys[child] - _CLEARANCE)))
    return Drawing(
        figure.caption,
        width,
        2 * _GAP + _LEVEL * bottom,
        description=[_bracketed(names, children)],
        lines=[line for line in (plain, marks) if line.strokes],
        labels=[
            Label(xs[node], ys[node], name, style="" if children[node] else "strong")
            for node, name in enumerate(names)
        ],
        boxes=[
            Box(xs[node], ys[node], text_width(name) + 11, 2 * _CLEARANCE)
            for node, name in enumerate(names)
            if node == marked
        ],
    )


def _shape(arities: list[int]) -> tuple[list[list[int]], list[int]]:
    """The children and the depth of each node, from numbers of children in preorder."""
    children: list[list[int]] = [[] for _ in arities]
    depths = [0] * len(arities)
    vacancies: list[int] = []
    for node, arity in enumerate(arities):
        if vacancies:
            parent = vacancies.pop()
            children[parent].append(node)
            depths[node] = depths[parent] + 1
        vacancies += [node] * arity
    return children, depths


def _places(names: list[str], children: list[list[int]]) -> tuple[list[float], float]:
    """Each subtree gets a strip of its own, so no two labels meet."""
    strips = [text_width(name) + _GAP for name in names]
    for node in reversed(range(len(names))):
        strips[node] = max(strips[node], math.fsum(strips[child] for child in children[node]))
    xs = [strips[0] / 2] * len(names)
    for node, below in enumerate(children):
        left = xs[node] - math.fsum(strips[child] for child in below) / 2
        for child in below:
            xs[child] = left + strips[child] / 2
            left += strips[child]
    return xs, strips[0]


def _bracketed(names: list[str], children: list[list[int]]) -> str:
    texts = list(names)
    for node in reversed(range(len(names))):
        if children[node]:
            texts[node] = f"({names[node]} {' '.join(texts[child] for child in children[node])})"
    return texts[0]
