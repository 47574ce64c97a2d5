"""Results as plain lines for a terminal."""

from __future__ import annotations

import re
from textwrap import wrap

from relsub_verify.reporting import findings, wording
from relsub_verify.theory.results.expectations import Outcome
from relsub_verify.theory.results.record import ClaimResult, Results
from relsub_verify.verdict import instance_text

# Control codes other than tab and line feed, invisible spaces, overrides of the writing
# direction, lone surrogates and non-characters.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
_FLAGS = {
    Outcome.EXPECTED: "ok",
    Outcome.AGAINST: "FAILED",
    Outcome.UNDECIDED: "OPEN",
    Outcome.BAD_INPUT: "ERROR",
    Outcome.INTERNAL_ERROR: "ERROR",
}
_INDENT = " " * 7
_WIDTH = 100


def printable(text: str) -> str:
    r"""The text with each character that could steer or deceive a display spelt out, as \x1b."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def claim_lines(claim: ClaimResult, verbose: bool) -> list[str]:
    """One line, and beneath it the grounds if they are asked for or the reader will want them."""
    flag = "" if claim.verdict == "unchecked" else _FLAGS[claim.outcome]
    remarks = "; ".join(wording.qualifiers(claim))
    head = f"{flag:<6} {claim.verdict:<9} {one_line(claim.id)}"
    lines = [f"{head}  ({one_line(remarks)})" if remarks else head]
    if verbose or not claim.ok or claim.verdict in ("refuted", "unknown"):
        opening = [
            one_line(claim.says),
            f"Source: {claim.source}" if verbose and claim.source else "",
            f"Check: {one_line(claim.check)}" if verbose and claim.check else "",
            "" if claim.value is None else f"Value: {claim.value}",
            claim.reason,
        ]
        lines += _indented([*opening, *_grounds(claim, verbose, inset="  ")], _INDENT)
    else:
        lines += _indented([f"Note: {note}" for note in claim.notes], _INDENT)
    return lines


def answer_lines(claim: ClaimResult, verbose: bool = False) -> list[str]:
    """What `ask` prints: the value, or the verdict with its reason, and then the grounds."""
    grounds = _grounds(claim, verbose, inset="")
    if claim.value is not None:
        return [claim.value, *_indented([claim.reason, *grounds], "  ")]
    head = claim.verdict + (" (vacuous)" if claim.vacuous else "")
    reason, _, parts = claim.reason.partition("\n")
    return [f"{head}: {reason}" if reason else head, *_indented([parts, *grounds], "  ")]


def _grounds(claim: ClaimResult, verbose: bool, inset: str) -> list[str]:
    always = ("Convention", "Rests on", *(["Alphabet"] if claim.value is None else []))
    return [
        instance_text(claim.instance),
        *_indented(claim.details, inset),
        *(f"{label}: {text}" for label, text in wording.facts(claim) if verbose or label in always),
        *(f"Note: {note}" for note in claim.notes),
    ]


def _indented(texts: list[str], indent: str) -> list[str]:
    return [indent + line for line in printable("\n".join(texts)).split("\n") if line.strip()]


def summary_lines(results: Results) -> list[str]:
    """What was not as expected, the findings by source, each theory's count, and the total."""
    theories = wording.by_theory(results)
    several = len(theories) > 1
    lines = []
    if unexpected := [claim for claim in results.claims if not claim.ok]:
        lines.append("Not as expected:")
        for claim in unexpected:
            where = f" in {one_line(claim.theory)}" if several else ""
            lines.append(
                f"  {one_line(claim.id)}{where}: {claim.verdict}, {wording.outcome(claim)}"
            )
        lines.append("")
    for source in findings.by_source(results):
        lines.append(f"{one_line(source.heading)}:")
        lines += [*(line for slip in source.slips for line in _slip_lines(slip)), ""]
    if several:
        lines += [f"{one_line(info.name)}: {wording.summary(claims)}" for info, claims in theories]
    return [*lines, wording.summary(results.claims, results.interrupted)]


def _slip_lines(slip: findings.Slip) -> list[str]:
    text = wrap(one_line(slip.text), _WIDTH - 4, break_on_hyphens=False)
    links = " ".join(f"{role}: {claim.id} ({claim.verdict})." for role, claim in slip.roles)
    return [
        f"  {one_line(slip.place or slip.claim.id)}",
        *_indented([*text, one_line(links)], " " * 4),
    ]
