"""Which claims use which, drawn as a list with wires at its side, since ids are long."""

from __future__ import annotations

from itertools import count

from relsub_verify.phrases import counted
from relsub_verify.reporting.pictures.shapes import (
    Drawing,
    Label,
    Line,
    Picture,
    arrow,
    label_text,
    straight,
    text_width,
    too_large,
)
from relsub_verify.reporting.wording import SIGNS
from relsub_verify.theory.results.record import ClaimResult

MOST_CLAIMS = 80
_ROW, _LANE, _OFFSET = 22.0, 11.0, 4.0
_CAPTION = "A claim, with the sign of its verdict, uses those that have a dot on its arrow."


def claim_graph(claims: list[ClaimResult]) -> Picture | None:
    """For the claims of one theory; None if none uses another."""
    by_id = {claim.id: claim for claim in claims}
    links = [(used, claim.id) for claim in claims for used in claim.uses if used in by_id]
    if not links:
        return None
    if (size := len({name for link in links for name in link})) > MOST_CLAIMS:
        return too_large("The graph of claims", counted(size, "claim"))
    import networkx

    graph = networkx.DiGraph(links)
    position = {name: number for number, name in enumerate(by_id)}
    order = [
        name
        for group in networkx.weakly_connected_components(graph)
        for name in networkx.lexicographical_topological_sort(graph.subgraph(group), position.get)
    ]
    row = {name: number for number, name in enumerate(order)}
    names = [f"{SIGNS[by_id[name].verdict]} {label_text(name, 48)}" for name in order]
    uses = {row[name]: sorted(row[used] for used in graph.predecessors(name)) for name in order}
    return _drawn(names, {user: used for user, used in uses.items() if used})


def _lanes(uses: dict[int, list[int]]) -> dict[int, int]:
    """A lane for each wire, the shortest nearest to the list, so that none meets another."""
    taken: set[tuple[int, int]] = set()
    lanes = {}
    for user in sorted(uses, key=lambda user: user - uses[user][0]):
        rows = range(uses[user][0], user)
        lanes[user] = next(n for n in count() if not any((n, row) in taken for row in rows))
        taken.update((lanes[user], row) for row in rows)
    return lanes


def _drawn(names: list[str], uses: dict[int, list[int]]) -> Drawing:
    lanes = _lanes(uses)
    edge = _LANE * (max(lanes.values()) + 2) + _OFFSET
    wires, leads, dots = [], [], []
    for user, used in uses.items():
        x, arrival = edge - _LANE * (lanes[user] + 1.7), _ROW * (user + 0.5) - _OFFSET
        departures = [_ROW * (row + 0.5) + _OFFSET for row in used]
        wires += [straight((x, departures[0]), (x, arrival))]
        wires += arrow(straight((x, arrival), (edge, arrival)))
        leads += [straight((edge, y), (x, y)) for y in departures]
        dots += [(x, y) for y in departures]
    return Drawing(
        _CAPTION,
        edge + 8 + max(map(text_width, names)),
        _ROW * len(names),
        [f"{names[user]} uses {', '.join(names[n] for n in used)}" for user, used in uses.items()],
        [Line(leads, "faint"), Line(wires)],
        [Label(edge + 6, _ROW * (row + 0.5), name, "start") for row, name in enumerate(names)],
        dots=dots,
    )
