import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify import figures
from relsub_verify.reporting.exhibits import exhibit, picture
from relsub_verify.reporting.pictures.claim_graph import claim_graph
from relsub_verify.reporting.pictures.plain import picture_lines
from relsub_verify.reporting.pictures.shapes import text_width
from relsub_verify.theory.results.record import ClaimResult
from tests.hits import hit, least_hits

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

    def node_at(point):
        def gap(box):
            across, down = abs(point[0] - box.x), abs(point[1] - box.y)
            return math.hypot(max(0, across - box.width / 2), max(0, down - box.height / 2))

        nearest = min(drawing.boxes, key=gap)
        return drawing.boxes.index(nearest) if gap(nearest) < 3 else None

    expected = {(s, t) for s, t, _ in graph.edges} | {(None, graph.start)} - {(None, None)}
    assert {(node_at(e[0].start), node_at(e[-1].end)) for e in edges_of(drawing)} == expected


def edges_of(drawing):
    """The strokes of each edge, without the two barbs that end at its tip."""
    edges, strokes = [[]], list(drawing.lines[0].strokes)
    while strokes:
        edges[-1].append(strokes.pop(0))
        if len(strokes) > 1 and edges[-1][-1].end == strokes[0].end == strokes[1].end:
            del strokes[:2]
            edges.append([])
    return edges[:-1]


def test_the_edges_of_an_automaton_do_not_merge():
    moves = [(1, 0), (1, 2), (3, 0), (1, 4), (3, 5), (1, 0)]  # of (a|b)*ababb
    edges = [(n, t, a) for n, row in enumerate(moves) for t, a in zip(row, "ab", strict=True)]
    drawing = picture(figures.Graph("", [*"012345"], edges, 0, [5]))
    for first, second in combinations(edges_of(drawing), 2):
        assert math.dist(first[-1].end, second[-1].end) > 3
        assert math.dist(first[len(first) // 2].start, second[len(second) // 2].start) > 8


def test_two_trees_of_one_word_show_where_they_part():
    def tree(text):
        return figures.ParseTree("Tree", [(node[0], int(node[1])) for node in text.split()])

    left, right = tree("T1 S2 S2 S1 a0 S1 b0 S1 c0"), tree("T1 S2 S1 a0 S2 S1 b0 S1 c0")
    drawings = exhibit(shown=[left, right]).pictures
    assert [drawing.caption.partition("has ")[2] for drawing in drawings] == [
        "S → S S, over ab · c.",
        "S → S S, over a · bc.",
    ]
    assert all(drawing.boxes[0][:2] == drawing.labels[1][:2] for drawing in drawings)
    assert [d.caption for d in exhibit(shown=[left, tree("T1 a0")]).pictures] == ["Tree", "Tree"]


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


@least_hits(drawn=20)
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
    hit("drawn")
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
