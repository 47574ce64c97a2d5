"""The errors that a run found in its sources, each with the claims that mend it."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

from relsub_verify.phrases import counted
from relsub_verify.theory.results.record import ClaimResult, Results

# "Kuriyama 2014, section 7" cites a work, which ends at the first comma after a year, and a place.
_CITATION = re.compile(r"(.*?\b\d{4}[a-z]?\b[^,]*),?\s*(.*)", re.DOTALL)
_ROLES = {"refuted": "Witness", "unchecked": "Argued only"}

ClaimKey = tuple[str, str]  # the theory's name and the claim's id


class Slip(NamedTuple):
    claim: ClaimResult
    place: str  # in its source
    text: str
    repairs: list[ClaimResult]

    @property
    def roles(self) -> list[tuple[str, ClaimResult]]:
        """The claim and its repairs, each with what it does for the finding."""
        own = _ROLES.get(self.claim.verdict, "Evidence") if self.claim.ok else "Not confirmed"
        return [(own, self.claim), *(("Repair", repair) for repair in self.repairs)]


class Source(NamedTuple):
    name: str
    slips: list[Slip]

    @property
    def heading(self) -> str:
        return f"{counted(len(self.slips), 'finding')} in {self.name}"


def key_of(claim: ClaimResult) -> ClaimKey:
    return claim.theory, claim.id


def repairs_by_claim(claims: list[ClaimResult]) -> dict[ClaimKey, list[ClaimResult]]:
    repairs = defaultdict(list)
    for claim in claims:
        if claim.repairs:
            repairs[claim.theory, claim.repairs].append(claim)
    return dict(repairs)


def by_source(results: Results) -> list[Source]:
    """Most findings first. A claim that cites no work counts towards its theory's title."""
    titles = {theory.name: theory.title for theory in results.theories}
    repairs = repairs_by_claim(results.claims)
    slips = defaultdict(list)
    for claim in results.claims:
        if claim.finding:
            cited = _CITATION.fullmatch(claim.source)
            work, place = cited.groups() if cited else (titles.get(claim.theory), claim.source)
            slip = Slip(claim, place, claim.finding, repairs.get(key_of(claim), []))
            slips[work or "the source"].append(slip)
    return sorted(map(Source._make, slips.items()), key=lambda source: -len(source.slips))
