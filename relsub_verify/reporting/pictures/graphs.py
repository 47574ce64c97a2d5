"""Small directed graphs, laid out by Graphviz.

Graphviz is told only the size of each node and label. So no text is read as its markup, and the
layout does not depend on the fonts of a machine.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from relsub_verify.figures import Graph
from relsub_verify.phrases import counted
from relsub_verify.reporting.pictures.shapes import (
    Box,
    Drawing,
    Label,
    Line,
    Picture,
    Point,
    Stroke,
    arrow,
    label_text,
    straight,
    text_width,
    too_large,
)

MOST_NODES = 40
MOST_EDGES = 90
_WIDEST = 640  # a wider graph runs downwards instead, if that makes it narrower
_NODE_HEIGHT = 28.0
_LABEL_HEIGHT = 14
_MARGIN = 4
_INCH = 72

Edges = dict[tuple[int, int], str]


def graph(figure: Graph) -> Picture:
    parallel: dict[tuple[int, int], list[str]] = {}
    for source, target, label in figure.edges:
        parallel.setdefault((source, target), []).append(label)
    if len(figure.nodes) > MOST_NODES or len(parallel) > MOST_EDGES:
        size = f"{counted(len(figure.nodes), 'node')}, {counted(len(parallel), 'edge')}"
        return too_large(figure.caption, size)
    edges = {pair: ", ".join(filter(None, labels)) for pair, labels in parallel.items()}
    names = [label_text(name, 36) for name in figure.nodes]
    across = _laid_out(figure, names, edges, "LR")
    if across.width <= _WIDEST:
        return across
    return min(across, _laid_out(figure, names, edges, "TB"), key=lambda drawing: drawing.width)


def _laid_out(figure: Graph, names: list[str], edges: Edges, direction: str) -> Drawing:
    import pygraphviz

    widths = [max(_NODE_HEIGHT, text_width(name) + 18) for name in names]
    texts = {pair: label_text(label, 20) for pair, label in edges.items()}
    layout = pygraphviz.AGraph(
        directed=True, strict=False, rankdir=direction, nodesep=0.25, ranksep=0.35
    )
    layout.node_attr.update(label="", fixedsize=True, height=_NODE_HEIGHT / _INCH)
    layout.edge_attr.update(arrowsize=0.5)
    if figure.start is not None:
        layout.add_node("entry", shape="point", width=0.01, height=0.01)
        layout.add_subgraph(["entry"], rank="source")
        layout.add_edge("entry", figure.start)
    for node, width in enumerate(widths):
        layout.add_node(node, width=width / _INCH)
    for pair, text in texts.items():
        layout.add_edge(*pair, label=text and _room_for(text))
    layout.layout("dot")
    left, bottom, right, top = map(float, layout.graph_attr["bb"].split(","))

    def point(text: str) -> Point:
        x, y = map(float, text.removeprefix("e,").split(","))
        return x - left + _MARGIN, top - y + _MARGIN

    strokes = []
    for edge in layout.edges():
        tip, *spline = map(point, edge.attr["pos"].split())
        strokes += [*_quadratics(spline), *arrow(straight(spline[-1], tip))]
    nodes = [
        Box(*point(layout.get_node(node).attr["pos"]), width, _NODE_HEIGHT)
        for node, width in enumerate(widths)
    ]
    labels = [Label(box.x, box.y, name) for box, name in zip(nodes, names, strict=True)]
    labels += [
        Label(*point(layout.get_edge(*pair).attr["lp"]), text)
        for pair, text in texts.items()
        if text
    ]
    rings = [nodes[n]._replace(width=widths[n] - 6, height=_NODE_HEIGHT - 6) for n in figure.marked]
    return Drawing(
        figure.caption,
        right - left + 2 * _MARGIN,
        top - bottom + 2 * _MARGIN,
        _describe(figure, names, edges),
        [Line(strokes)],
        labels,
        nodes + rings,
    )


def _room_for(text: str) -> str:
    """An empty label of that text's size."""
    size = f'WIDTH="{round(text_width(text)) + 8}" HEIGHT="{_LABEL_HEIGHT}"'
    return f'<<TABLE BORDER="0" CELLSPACING="0"><TR><TD {size}></TD></TR></TABLE>>'


def _quadratics(spline: list[Point]) -> Iterator[Stroke]:
    """Two for each cubic piece, with its tangents at both ends. LaTeX has no cubic curve."""

    def between(start: Point, end: Point, share: float) -> Point:
        return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])

    for first, last in pairwise(range(0, len(spline), 3)):
        leaving = between(spline[first], spline[first + 1], 0.75)
        arriving = between(spline[last], spline[last - 1], 0.75)
        middle = between(leaving, arriving, 0.5)
        yield Stroke(spline[first], leaving, middle)
        yield Stroke(middle, arriving, spline[last])


def _describe(figure: Graph, names: list[str], edges: Edges) -> list[str]:
    lines = []
    for node, name in enumerate(names):
        roles = ["start"] * (node == figure.start) + ["accepting"] * (node in figure.marked)
        targets = [
            f"{names[target]} on {label_text(label, 80)}" if label else names[target]
            for (source, target), label in edges.items()
            if source == node
        ]
        head = f"{name} ({', '.join(roles)})" if roles else name
        if targets or roles:
            lines.append(f"{head} → {'; '.join(targets)}" if targets else head)
    return lines
