"""A claim's standing: its verdict, weakened by the claims and outside facts that it rests on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from relsub_verify.theory.results.record import ClaimResult

_WEAKEST_FIRST = ("unknown", "bounded", "conditional", "proved")


def cycle_in(uses: Mapping[str, Sequence[str]]) -> list[str] | None:
    """Ids that lead back to the first, which is repeated at the end."""
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return None


class Standings:
    """Settles the claims of one theory, each once, a few at a time."""

    def __init__(self) -> None:
        # By id, the caveats for a claim that uses it, each with the best standing that it allows.
        self.passed_on: dict[str, dict[str, str]] = {}

    def settle(self, claims: Sequence[ClaimResult]) -> None:
        """Fill in `standing` and `rests_on`. What they use is among them, or was settled before."""
        by_id = {claim.id: claim for claim in claims}
        order = TopologicalSorter({claim.id: claim.uses for claim in claims}).static_order()
        for claim in (by_id[name] for name in order if name in by_id):
            caveats = {f"assumes {fact}": "conditional" for fact in claim.assumes}
            for used in claim.uses:
                caveats |= self.passed_on[used]
            self.passed_on[claim.id] = _caveat_of(claim) | caveats
            claim.rests_on = list(caveats)
            claim.standing = claim.verdict
            if claim.verdict in _WEAKEST_FIRST:
                claim.standing = min({claim.verdict, *caveats.values()}, key=_WEAKEST_FIRST.index)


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
