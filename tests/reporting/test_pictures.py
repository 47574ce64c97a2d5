import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify import figures
from relsub_verify.reporting.claim_graph import claim_graph
from relsub_verify.reporting.exhibits import picture
from relsub_verify.reporting.pictures import text_width
from relsub_verify.reporting.plain import picture_lines
from relsub_verify.theory.results.record import ClaimResult

names = st.text("abλ中", min_size=1, max_size=9)


@st.composite
def graphs(draw):
    nodes = draw(st.lists(names, min_size=1, max_size=7))
    node = st.integers(0, len(nodes) - 1)
    edges = draw(st.lists(st.tuples(node, node, st.sampled_from(["", "a"])), max_size=14))
    return figures.Graph("", nodes, edges, draw(st.none() | node))


def trees():
    def join(label, children):
        return [(label, len(children)), *(node for child in children for node in child)]

    leaves = names.map(lambda name: [(name, 0)])
    return st.recursive(leaves, lambda below: st.builds(join, names, st.lists(below, min_size=1)))


def assert_framed(drawing):
    ends = [p for line in drawing.lines for s in line.strokes for p in (s.start, s.end)]
    for x, y in ends + [label[:2] for label in drawing.labels]:
        assert 0 <= x <= drawing.width and 0 <= y <= drawing.height


@given(graphs())
def test_a_graph_has_an_arrow_into_each_target_and_no_nodes_overlap(graph):
    drawing = picture(graph)
    assert_framed(drawing)
    for a, b in combinations(drawing.boxes, 2):
        assert abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > a.height

    def touches(point, box):
        return abs(point[0] - box.x) < box.width / 2 + 2 and abs(point[1] - box.y) < box.height

    drawn = {
        (i, j)
        for stroke in drawing.lines[0].strokes
        for i, source in enumerate(drawing.boxes)
        for j, target in enumerate(drawing.boxes)
        if i != j and touches(stroke.start, source) and touches(stroke.end, target)
    }
    assert drawn >= {(s, t) for s, t, _ in graph.edges if s != t}


@given(trees().filter(lambda nodes: len(nodes) < 100))
def test_the_leaves_of_a_tree_read_in_order_along_one_row(nodes):
    drawing = picture(figures.ParseTree("", nodes))
    assert_framed(drawing)
    leaves = [label for label, (_, arity) in zip(drawing.labels, nodes, strict=True) if not arity]
    assert len({leaf.y for leaf in leaves}) == 1
    for a, b in combinations(leaves, 2):
        assert a.x + text_width(a.text) / 2 < b.x - text_width(b.text) / 2


scores = st.floats(-1e9, 0) | st.just(-math.inf)


@given(st.dictionaries(names, st.lists(scores), max_size=10), st.none() | scores)
def test_curves_stay_in_their_frame(curves, optimum):
    drawing = picture(figures.TrainingCurves("", {**curves, "flat": [-1.0]}, optimum))
    assert_framed(drawing)
    has_optimum = optimum is not None and math.isfinite(optimum)
    assert ("exact optimum" in [label.text for label in drawing.labels]) == has_optimum


@pytest.mark.parametrize(
    "figure",
    [
        figures.ParseTree("Big", [("S", 1)] * 10_000 + [("a", 0)]),
        figures.Graph("Big", ["q"] * 10_000, []),
        figures.MultiplicationTable("Big", ["e"] * 100, [[0] * 100] * 100),
        figures.EggBox("Big", [[[["e"] * 1000]]], []),
    ],
)
def test_a_figure_that_is_too_large_says_so(figure):
    assert picture(figure).caption.startswith("Big: too large to show")


def test_a_multiplication_table_has_the_left_factor_by_row():
    table = figures.MultiplicationTable("", ["λ", "a", "b"], [[0, 1, 2], [1, 1, 1], [2, 2, 2]])
    assert picture_lines(picture(table))[2].split() == ["a", "a", "a", "a"]


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 7)).filter(lambda e: e[0] > e[1])))
def test_the_claim_graph_can_be_read_back_from_its_dots(links):
    claims = [
        ClaimResult(
            id=str(n),
            verdict="proved",
            ok=True,
            uses=[str(a) for a, b in links if b == n] + ["gone"],
        )
        for n in range(8)
    ]
    drawing = claim_graph(claims)
    if not links:
        assert drawing is None
        return
    assert_framed(drawing)

    def claim_at(y):
        return int(min(drawing.labels, key=lambda label: abs(label.y - y)).text[-1])

    uprights = [s for s in drawing.lines[1].strokes if s.start[0] == s.end[0]]
    assert links == {
        (claim_at(y), claim_at(wire.end[1]))
        for x, y in drawing.dots
        for wire in uprights
        if x == wire.start[0] and wire.start[1] <= y <= wire.end[1]
    }
