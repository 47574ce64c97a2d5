"""The verdict of `all` and `any` over instances."""

from __future__ import annotations

from dataclasses import dataclass, replace

from relsub_verify.verdict import (
    Basis,
    Status,
    Verdict,
    conjunction,
    disjunction,
    most_trusting,
)


@dataclass
class Tally:
    """A quantifier part-way. Tallies of consecutive instances add up to the tally of them all."""

    universal: bool
    verdict: Verdict | None = None
    instances: int = 0
    open_ended: bool = False

    @property
    def settled(self) -> bool:
        decisive = Status.REFUTED if self.universal else Status.PROVED
        return self.verdict is not None and self.verdict.status is decisive

    def add(self, later: Tally) -> None:
        parts = [verdict for verdict in (self.verdict, later.verdict) if verdict is not None]
        if parts:
            self.verdict = conjunction(parts) if self.universal else disjunction(parts)
        self.instances += later.instances
        self.open_ended |= later.open_ended

    def conclusion(self) -> Verdict:
        verdict, number = self.verdict, self.instances
        if verdict is None:
            return Verdict(Status.UNKNOWN, reason="The quantifier has no instance to check.")
        rests_on_one = not self.universal and verdict.status is Status.BOUNDED
        if self.settled or rests_on_one or verdict.status is Status.UNKNOWN:
            return verdict
        verdict = replace(verdict if number == 1 else self._of_all(verdict), cases=number)
        if not self.open_ended:
            return verdict
        caveat = "Only part of an infinite class was tried"
        caveat += ", so this is no proof." if self.universal else ". Try a larger family."
        return replace(
            verdict,
            status=Status.BOUNDED if self.universal else Status.UNKNOWN,
            basis=most_trusting([verdict.basis, Basis.EXHAUSTIVE]),
            reason=f"{caveat} {verdict.reason}" if number == 1 else f"{verdict.reason} {caveat}",
        )

    def _of_all(self, verdict: Verdict) -> Verdict:
        """Reworded for all the instances together."""
        instances = "both instances" if self.instances == 2 else f"all {self.instances:,} instances"
        if not self.universal:
            return replace(verdict, reason=f"It fails in {instances}.")
        reason = f"It holds in {instances}"
        if verdict.status is Status.BOUNDED:
            up_to = "a bound" if verdict.bound is None else f"length {verdict.bound}"
            reason += f", in at least one only up to {up_to}"
        # One instance's witness, such as that for `not p`, would read as a counterexample.
        return replace(
            verdict, reason=f"{reason}.", instance={}, witness=None, details=(), figures=()
        )
