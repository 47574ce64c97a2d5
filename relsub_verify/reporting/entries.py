"""What a report shows of one claim."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import structs

from relsub_verify.phrases import NEXT_PART, counted
from relsub_verify.reporting import derived, notation, wording
from relsub_verify.reporting.anchors import ClaimLinks, Link
from relsub_verify.reporting.exhibits import Exhibit, exhibit
from relsub_verify.reporting.pictures.grids import is_four_words
from relsub_verify.theory.results.record import ClaimResult, Evidence, Step
from relsub_verify.verdict import instance_text

MOST_STEPS = 3
MOST_FIGURES = 4


@dataclass(frozen=True)
class Entry:
    claim: ClaimResult
    anchor: str
    outcome: str
    qualifiers: str
    facts: list[tuple[str, str]]
    grounds: Exhibit
    definitions: list[str]
    steps: list[Exhibit]
    remark: str  # on what the steps are, and where the others are
    slip: list[tuple[str, list[Link]]]  # to the finding, its repairs, or what this claim repairs
    uses: list[Link]
    languages: list[Link]

    @property
    def leads_with_a_step(self) -> bool:
        """Whether the picture that a reader wants is among the further evidence."""
        has_picture = bool(self.steps and self.steps[0].pictures)
        return has_picture and not self.grounds.pictures and not _holds_throughout(self.claim)


def entry(
    claim: ClaimResult, links: ClaimLinks, repairs: list[ClaimResult], languages: list[Link]
) -> Entry:
    evidence = claim.evidence or Evidence()
    grounds, steps = _exhibits(claim, evidence.steps)
    which = "the" if evidence.complete else "the first"
    remark = f"results.json holds {which} {counted(len(evidence.steps), 'call')} made."
    if claim.verdict != "refuted" and any(step.verdict == "refuted" for step in steps):
        remark = f"Each verdict here is that of one call, not of the claim. {remark}"
    signs = notation.legend([claim.check or "", *claim.definitions.values(), *grounds.texts()])
    summary = links.to(claim.theory, claim.id, "finding")._replace(text="in the summary")
    slip = [
        ("Finding", [summary] if claim.finding else []),
        ("Repaired by", [links.to(claim.theory, repair.id) for repair in repairs]),
        ("Repairs", [links.to(claim.theory, claim.repairs)] if claim.repairs else []),
    ]
    return Entry(
        claim=claim,
        anchor=links.to(claim.theory, claim.id).anchor,
        outcome=wording.outcome(claim),
        qualifiers="; ".join(wording.qualifiers(claim)),
        facts=[
            *wording.facts(claim),
            *(("Note", note) for note in claim.notes),
            *(("Notation", sign) for sign in signs),
        ],
        grounds=grounds,
        definitions=[f"{name} = {text}" for name, text in claim.definitions.items()],
        steps=steps,
        remark=remark,
        slip=[(label, targets) for label, targets in slip if targets],
        uses=[links.to(claim.theory, name) for name in claim.uses],
        languages=languages,
    )


def _exhibits(claim: ClaimResult, steps: list[Step]) -> tuple[Exhibit, list[Exhibit]]:
    """The claim's own grounds, and the first few other calls with something to show."""
    telling = [step for step in steps if step.details or step.figures]
    grids = derived.window_grids(claim, steps)
    # A caret may be a symbol of a word; and an unchecked claim's reason is its author's text.
    powers = claim.check is not None and not any("^" in symbol for symbol in claim.alphabet or ())
    if _holds_throughout(claim):
        return exhibit(reason=claim.reason, shown=grids), _calls(telling, powers)
    has_parts = NEXT_PART in claim.reason
    if has_parts and claim.verdict != "refuted":
        # The witness on record is one part's, so it is shown under that part's call.
        claim = structs.replace(claim, details=[], witness=None)
    deciding = next((step for step in telling if _is_told_by(claim, step)), None)
    if len(telling) == 1 and not telling[0].details and not has_parts:
        deciding = telling[0]
    sentences = [
        "" if claim.value is None else f"The value is {claim.value}.",
        f"{instance_text(claim.instance)}." if claim.instance else "",
        claim.reason,
    ]
    grounds = exhibit(
        reason=" ".join(filter(None, sentences)),
        details=claim.details,
        witness=claim.witness,
        denied="" if claim.verdict == "refuted" else deciding.text if deciding else "one part",
        language=derived.language_name(claim, deciding, steps),
        shown=[*(deciding.figures[:MOST_FIGURES] if deciding else []), *grids],
        powers=powers,
    )
    return grounds, _calls((step for step in telling if step is not deciding), powers)


def _holds_throughout(claim: ClaimResult) -> bool:
    """If so, no one instance's evidence is the claim's."""
    is_universal = (claim.check or "").lstrip().startswith("all(")
    is_true = claim.verdict in ("proved", "bounded")
    is_swept = claim.instance is not None and claim.cases != 1 and NEXT_PART not in claim.reason
    return is_universal and is_true and is_swept


def _calls(steps: Iterable[Step], powers: bool) -> list[Exhibit]:
    """Those with pictures first, and only the first of any that say the same."""
    distinct: dict[tuple[str, ...], Step] = {}
    for step in steps:
        distinct.setdefault((step.text if step.figures else step.reason, *step.details), step)
    return [
        exhibit(
            title=step.text,
            verdict=step.verdict or "",
            reason=step.reason,
            details=step.details,
            witness=step.witness,
            shown=step.figures[:MOST_FIGURES],
            powers=powers,
        )
        for step in sorted(distinct.values(), key=_lacks_a_picture)[:MOST_STEPS]
    ]


def _lacks_a_picture(step: Step) -> bool:
    return not step.figures and not is_four_words(step.witness)


def _is_told_by(claim: ClaimResult, step: Step) -> bool:
    """Whether the claim's witness and details are those of this step."""
    return (
        bool(step.details)
        and step.witness in (None, claim.witness)
        and set(step.details) <= set(claim.details)
    )
