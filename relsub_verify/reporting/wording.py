"""What every format says about a claim, so that they all say the same."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from relsub_verify.phrases import counted
from relsub_verify.reporting import notation
from relsub_verify.theory.results.expectations import Outcome
from relsub_verify.theory.results.record import VERDICTS, ClaimResult, Results, TheoryInfo

MEANINGS = {
    "proved": "True as written, with no bound.",
    "bounded": "No counterexample within the stated bound or instances. Not a proof.",
    "refuted": "False, with a witness wherever one exists.",
    "unknown": "Undecided. The reason says which limit to raise.",
    "unchecked": "Recorded only: no machine can check it.",
}
SIGNS = {"proved": "✓", "bounded": "≤", "refuted": "✗", "unknown": "?", "unchecked": "–"}
_MOST_CAUSES = 12
_EXPECTATIONS = {"holds": "to hold", "proved": "to be proved", "refuted": "to be refuted"}
_OUTCOMES = {
    Outcome.EXPECTED: "as expected",
    Outcome.AGAINST: "failed",
    Outcome.UNDECIDED: "undecided",
    Outcome.BAD_INPUT: "in error",
    Outcome.INTERNAL_ERROR: "in error",
}


def outcome(claim: ClaimResult) -> str:
    """How the verdict compares with what the theory expected."""
    return _OUTCOMES[claim.outcome]


def qualifiers(claim: ClaimResult) -> list[str]:
    """What must be read together with the verdict."""
    found = []
    if claim.error:
        found.append(f"{claim.error} error")
    elif not claim.ok:
        found.append(f"expected {_EXPECTATIONS.get(claim.expect, claim.expect)}")
    elif claim.verdict == "refuted":
        found.append("as expected")
    if claim.verdict == "bounded":
        found.append(_extent(claim))
    if claim.vacuous:
        found.append("vacuous")
    if claim.standing not in (None, claim.verdict):
        found.append(f"standing: {claim.standing}")
    if claim.assumes:
        found.append(f"assuming {', '.join(claim.assumes)}")
    return found


def _extent(claim: ClaimResult) -> str:
    """What a bounded verdict covers. A search that ended in a counterexample sets no limit."""
    evidence = claim.evidence
    by_length = claim.bound is not None and (
        evidence is None
        or not evidence.complete
        or any(step.bound is not None and step.verdict != "refuted" for step in evidence.steps)
    )
    limits = [
        f"up to length {claim.bound}" if by_length else "",
        counted(claim.cases, "instance") if claim.instance is not None and claim.cases else "",
    ]
    return "; ".join(filter(None, limits)) or "on the stated instances"


def alphabet_text(alphabet: Iterable[str], most: int = 40) -> str:
    letters = list(alphabet)
    shown = [repr(a) if set(a) & set(", {}") else a for a in letters[:most]]
    rest = f", … ({len(letters):,} in all)" if len(letters) > most else ""
    return "{" + ", ".join(shown) + rest + "}"


def facts(claim: ClaimResult) -> list[tuple[str, str]]:
    """How the verdict was reached, as labelled values."""
    basis, has_standing = claim.basis or "", claim.standing and (claim.uses or claim.assumes)
    rows = [
        ("Method", claim.method),
        (
            "Bound",
            "" if claim.bound is None or claim.verdict == "proved" else f"length {claim.bound}",
        ),
        ("Cases", "" if claim.cases is None else f"{claim.cases:,}"),
        ("Vacuous", "no case met the premise" if claim.vacuous else ""),
        ("Convention", claim.convention or ""),
        ("Alphabet", "" if claim.alphabet is None else alphabet_text(claim.alphabet)),
        ("Basis", f"{basis} ({notation.BASES[basis]})" if basis in notation.BASES else basis),
        ("Standing", f"{claim.standing} ({notation.STANDING})" if has_standing else ""),
        ("Rests on", _causes(claim.rests_on)),
    ]
    return [(label, value) for label, value in rows if value]


def _causes(rests_on: list[str]) -> str:
    """The nearest few. Down a chain of claims, all of them would grow with its square."""
    rest = len(rests_on) - _MOST_CAUSES
    return "; ".join(rests_on[:_MOST_CAUSES]) + f"; and {rest:,} more in results.json" * (rest > 0)


def tally(claims: list[ClaimResult]) -> str:
    """Such as "3 proved, 2 refuted (1 as expected)"."""
    totals = Counter(claim.verdict for claim in claims)
    foreseen = sum(claim.verdict == "refuted" and claim.ok for claim in claims)
    remarks = {"refuted": f" ({foreseen:,} as expected)"}
    if foreseen in (0, totals["refuted"]):
        remarks = {"refuted": " as expected" if foreseen else ""}
    return ", ".join(f"{totals[v]:,} {v}{remarks.get(v, '')}" for v in VERDICTS if totals[v])


def by_theory(results: Results) -> list[tuple[TheoryInfo, list[ClaimResult]]]:
    groups = {theory.name: (theory, list[ClaimResult]()) for theory in results.theories}
    for claim in results.claims:
        groups.setdefault(claim.theory, (TheoryInfo(name=claim.theory), []))[1].append(claim)
    return [(theory, claims) for theory, claims in groups.values() if claims]


def summary(claims: list[ClaimResult], interrupted: bool = False) -> str:
    counts = f": {tally(claims)}" if claims else ""
    return f"{counted(len(claims), 'claim')}{counts}. {conclusion(claims, interrupted)}"


def conclusion(claims: list[ClaimResult], interrupted: bool = False) -> str:
    """Whether the run went as its theories expected, and how many findings it has."""
    totals = Counter(outcome(claim) for claim in claims if not claim.ok)
    troubles = [f"{count:,} {name}" for name, count in sorted(totals.items())]
    if interrupted:
        troubles.append("interrupted before the last claim")
    text = ", ".join(troubles) or ("all as expected" if claims else "nothing was checked")
    ending = f"{text[0].upper()}{text[1:]}."
    confirmed = [claim.ok for claim in claims if claim.finding]
    if not confirmed:
        return ending
    doubt = "" if all(confirmed) else f" ({confirmed.count(False):,} not confirmed)"
    found = f"{counted(len(confirmed), 'finding')}{doubt}."
    return f"{ending} {found}" if troubles else f"{found} Every verdict is as expected."
