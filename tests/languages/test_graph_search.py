import networkx
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify.languages.graph_search import reachable, strong_components


@given(st.lists(st.lists(st.integers(0, 6), max_size=3), min_size=7, max_size=7))
def test_the_searches_agree_with_networkx(below):
    graph = networkx.DiGraph(dict(enumerate(below)))
    assert set(reachable([0], below.__getitem__)) == networkx.descendants(graph, 0) | {0}
    components = strong_components(below)
    theirs = networkx.strongly_connected_components(graph)
    assert sorted(map(sorted, components)) == sorted(map(sorted, theirs))
    place = {head: number for number, members in enumerate(components) for head in members}
    assert all(place[child] <= place[head] for head, child in graph.edges)
