"""Names for the places of a report. None depends on the order of claims, so links stay good."""

from __future__ import annotations

import re
from collections import Counter
from hashlib import sha256
from typing import NamedTuple

from relsub_verify.reporting.findings import ClaimKey, key_of
from relsub_verify.theory.results.record import ClaimResult


class Link(NamedTuple):
    anchor: str  # empty if the report does not hold the target
    text: str


def anchor(kind: str, name: str, scope: str = "") -> str:
    """Readable, and followed by a digest unless the name alone spells it."""
    spelt = "-".join(re.findall(r"[a-z0-9]+", name[:80].lower()))
    if spelt == name and not scope:
        return f"{kind}-{spelt}"
    return f"{kind}-{spelt}--{sha256(ascii((scope, name)).encode()).hexdigest()[:8]}"


class ClaimLinks:
    """An id that two theories share is told apart by the theory's name, in both."""

    def __init__(self, claims: list[ClaimResult]) -> None:
        uses = Counter(claim.id for claim in claims)
        self._scopes: dict[ClaimKey, str] = {
            key_of(claim): claim.theory if uses[claim.id] > 1 else "" for claim in claims
        }

    def to(self, theory: str, name: str, kind: str = "claim") -> Link:
        scope = self._scopes.get((theory, name))
        return Link("" if scope is None else anchor(kind, name, scope), name)
