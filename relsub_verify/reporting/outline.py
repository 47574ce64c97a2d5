"""What a report holds and in what order. Each format only sets this outline."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from relsub_verify.phrases import counted
from relsub_verify.reporting import derived, wording
from relsub_verify.reporting.claim_graph import claim_graph
from relsub_verify.reporting.exhibits import Exhibit, exhibit, picture
from relsub_verify.reporting.pictures import Picture
from relsub_verify.theory.results.record import (
    VERDICTS,
    ClaimResult,
    Evidence,
    Results,
    Step,
    TheoryInfo,
)
from relsub_verify.verdict import Json, instance_text

MOST_STEPS = 3
MOST_FIGURES = 4
MOST_LANGUAGES = 40
_MOST_INPUTS_OF_A_CLAIM = 8
_OPERATIONS = ("union", "intersection", "difference", "concat", "star")


class Link(NamedTuple):
    anchor: str
    text: str


@dataclass(frozen=True)
class Entry:
    claim: ClaimResult
    anchor: str
    outcome: str
    qualifiers: str
    facts: list[tuple[str, str]]
    finding: Exhibit
    definitions: list[str]
    steps: list[Exhibit]
    remark: str  # on where the other steps are
    uses: list[Link]
    languages: list[Link]

    @property
    def leads_with_a_step(self) -> bool:
        """Whether the picture that a reader wants is among the further evidence."""
        has_picture = bool(self.steps and self.steps[0].pictures)
        return has_picture and not self.finding.pictures and not _holds_throughout(self.claim)


@dataclass
class Section:
    anchor: str
    title: str
    theory: TheoryInfo
    tally: str
    claim_graph: Picture | None
    entries: list[Entry] = field(default_factory=list)
    languages: dict[str, tuple[Link, Picture]] = field(default_factory=dict)  # by input key


class Total(NamedTuple):
    verdict: str
    claims: int
    unexpected: int
    meaning: str


class Index(NamedTuple):
    title: str
    about: str
    groups: list[tuple[str, list[Entry]]]  # by theory, untitled if there is just one


@dataclass(frozen=True)
class Outline:
    title: str
    headline: str
    totals: list[Total]
    indexes: list[Index]
    sections: list[Section]
    colophon: str


def outline(results: Results) -> Outline:
    claims = results.claims
    theories = {theory.name: theory for theory in results.theories}
    claims_of: dict[str, list[ClaimResult]] = {name: [] for name in theories}
    for claim in claims:
        claims_of.setdefault(claim.theory, []).append(claim)
    anchors = _Anchors()
    sections = [
        _section(theories.get(name, TheoryInfo(name=name)), members, results.inputs, anchors)
        for name, members in claims_of.items()
        if members
    ]
    indexes = [
        _index(
            "Not as expected",
            "These claims failed, stayed undecided or could not be checked.",
            sections,
            lambda claim: not claim.ok,
        ),
        _index(
            "Refuted as expected",
            "These statements are false, and their theory says so.",
            sections,
            lambda claim: claim.ok and claim.verdict == "refuted",
        ),
    ]
    versions = ", ".join(f"{name} {version}" for name, version in results.versions.items())
    ending = wording.conclusion(claims, results.interrupted)
    return Outline(
        title=(sections[0].theory.title if len(sections) == 1 else "") or "Verification report",
        headline=f"{counted(len(claims), 'claim')}. {ending}",
        totals=[_total(verdict, claims) for verdict in VERDICTS],
        indexes=[index for index in indexes if index.groups],
        sections=sections,
        colophon=f"Made from results.json with {versions or 'relsub'}; seed {results.seed}.",
    )


class _Anchors:
    """Readable names for places in a document, each given out once."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, kind: str, name: str) -> str:
        anchor = "-".join([kind, *re.findall(r"[a-z0-9]+", name[:80].lower())])
        while anchor in self._taken:
            anchor = f"{anchor}-{len(self._taken)}"
        self._taken.add(anchor)
        return anchor


def _index(
    title: str, about: str, sections: list[Section], wanted: Callable[[ClaimResult], bool]
) -> Index:
    groups = [
        (section.title if len(sections) > 1 else "", entries)
        for section in sections
        if (entries := [entry for entry in section.entries if wanted(entry.claim)])
    ]
    return Index(title, about, groups)


def _total(verdict: str, claims: list[ClaimResult]) -> Total:
    oks = [claim.ok for claim in claims if claim.verdict == verdict]
    return Total(verdict, len(oks), oks.count(False), wording.MEANINGS[verdict])


def _section(
    theory: TheoryInfo, claims: list[ClaimResult], inputs: dict[str, Json], anchors: _Anchors
) -> Section:
    title = theory.title or theory.name or "Claims"
    section = Section(
        anchors.new("theory", theory.name),
        title,
        theory,
        wording.tally(claims),
        claim_graph(claims),
    )
    places = [anchors.new("claim", claim.id) for claim in claims]
    links = {claim.id: Link(place, claim.id) for claim, place in zip(claims, places, strict=True)}
    for claim, anchor in zip(claims, places, strict=True):
        evidence = claim.evidence or Evidence()
        finding, steps = _exhibits(claim, evidence.steps)
        which = "the" if evidence.complete else "the first"
        kept = counted(len(evidence.steps), "call")
        section.entries.append(
            Entry(
                claim=claim,
                anchor=anchor,
                outcome=wording.outcome(claim),
                qualifiers="; ".join(wording.qualifiers(claim)),
                facts=wording.facts(claim) + [("Note", note) for note in claim.notes],
                finding=finding,
                definitions=[f"{name} = {text}" for name, text in claim.definitions.items()],
                steps=steps,
                remark=f"results.json holds {which} {kept} made.",
                uses=[links.get(name, Link("", name)) for name in claim.uses],
                languages=_draw_languages(claim, inputs, section, anchors),
            )
        )
    return section


def _exhibits(claim: ClaimResult, steps: list[Step]) -> tuple[Exhibit, list[Exhibit]]:
    """The claim's own grounds, and the first few other calls with something to show."""
    telling = [step for step in steps if step.details or step.figures]
    grids = derived.window_grids(claim, steps)
    if _holds_throughout(claim):
        return exhibit(reason=claim.reason, shown=grids), _calls(telling)
    deciding = next((step for step in telling if _is_told_by(claim, step)), None)
    if len(telling) == 1 and not telling[0].details:
        deciding = telling[0]
    sentences = [
        "" if claim.value is None else f"The value is {claim.value}.",
        claim.reason,
        f"{instance_text(claim.instance)}." if claim.instance else "",
    ]
    finding = exhibit(
        reason=" ".join(filter(None, sentences)),
        details=claim.details,
        witness=claim.witness,
        denied="" if claim.verdict == "refuted" else deciding.text if deciding else "one part",
        shown=[*(deciding.figures[:MOST_FIGURES] if deciding else []), *grids],
    )
    return finding, _calls(step for step in telling if step is not deciding)


def _holds_throughout(claim: ClaimResult) -> bool:
    """If so, the instance on record is a mere example, and its evidence is not the claim's."""
    is_universal = (claim.check or "").lstrip().startswith("all(")
    return is_universal and bool(claim.instance) and claim.ok and claim.verdict != "refuted"


def _calls(steps: Iterable[Step]) -> list[Exhibit]:
    """Those with figures first, and only the first of any that say the same."""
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
        )
        for step in sorted(distinct.values(), key=lambda step: not step.figures)[:MOST_STEPS]
    ]


def _is_told_by(claim: ClaimResult, step: Step) -> bool:
    """Whether the claim's witness and details are those of this step."""
    return (
        bool(step.details)
        and step.witness in (None, claim.witness)
        and set(step.details) <= set(claim.details)
    )


def _draw_languages(
    claim: ClaimResult, inputs: dict[str, Json], section: Section, anchors: _Anchors
) -> list[Link]:
    """Links to pictures of the languages that a claim asks about. A section draws each once."""
    steps = claim.evidence.steps if claim.evidence else []
    names: dict[str, str | None] = {}
    for step in steps:
        if step.call in _OPERATIONS:
            continue
        for source in filter(None, (derived.origin(argument, steps) for argument in step.args)):
            if (key := derived.input_key(source)) in inputs and key not in names:
                names[key] = derived.name_of(source, claim)
        if len(names) > _MOST_INPUTS_OF_A_CLAIM:
            return []
    for key, name in names.items():
        if name is None or key in section.languages or len(section.languages) >= MOST_LANGUAGES:
            continue
        if (graph := derived.language_graph(inputs[key])) is not None:
            section.languages[key] = Link(anchors.new("language", name), name), picture(graph)
    drawn = section.languages
    return [drawn[key][0] for key, name in names.items() if name and key in drawn]
