"""A claim's standing: its verdict, weakened by the claims and outside facts that it rests on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from relsub_verify.theory.results.record import ClaimResult

if TYPE_CHECKING:
    from networkx import DiGraph

_WEAKEST_FIRST = ("unknown", "bounded", "conditional", "proved")


def _graph(uses: Mapping[str, Sequence[str]]) -> DiGraph[str]:
    import networkx

    graph: DiGraph[str] = networkx.DiGraph()
    graph.add_nodes_from(uses)
    graph.add_edges_from((claim, used) for claim in uses for used in uses[claim])
    return graph


def cycle_in(uses: Mapping[str, Sequence[str]]) -> list[str] | None:
    """Ids that lead back to the first, which is repeated at the end."""
    import networkx

    graph = _graph(uses)
    if networkx.is_directed_acyclic_graph(graph):
        return None
    edges = networkx.find_cycle(graph)
    return [edges[0][0], *(edge[1] for edge in edges)]


def settle_standing(claims: Sequence[ClaimResult]) -> None:
    """Fill in `standing` and `rests_on` for the claims of one theory."""
    by_id = {claim.id: claim for claim in claims}
    order = list(by_id)
    if any(claim.uses for claim in claims):
        import networkx

        order = [*networkx.topological_sort(_graph({c.id: c.uses for c in claims}))][::-1]
    beneath: dict[str, dict[str, str]] = {}  # each caveat, with the best standing that it allows
    for claim in map(by_id.__getitem__, order):
        caveats = {f"assumes {fact}": "conditional" for fact in claim.assumes}
        for used in claim.uses:
            caveats |= _caveat_of(by_id[used]) | beneath[used]
        beneath[claim.id] = caveats
        claim.rests_on = list(caveats)
        claim.standing = claim.verdict
        if claim.verdict in _WEAKEST_FIRST:
            claim.standing = min([claim.verdict, *caveats.values()], key=_WEAKEST_FIRST.index)


def _caveat_of(used: ClaimResult) -> dict[str, str]:
    match used.verdict:
        case "bounded" if used.expect != "refuted":
            return {f"{used.id} is only bounded": "bounded"}
        case "unchecked":
            return {f"{used.id} is unchecked": "conditional"}
        case "unknown":
            return {f"{used.id} is unknown": "unknown"}
    # A claim that was expected to fail serves as a counterexample.
    return {} if used.ok else {f"{used.id} is {used.verdict}, against expectation": "unknown"}
