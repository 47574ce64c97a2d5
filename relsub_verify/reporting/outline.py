"""What a report holds and in what order. Each format only sets this outline."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from relsub_verify.phrases import counted
from relsub_verify.reporting import derived, findings, wording
from relsub_verify.reporting.anchors import ClaimLinks, Link, anchor
from relsub_verify.reporting.entries import Entry, entry
from relsub_verify.reporting.exhibits import picture
from relsub_verify.reporting.findings import Slip, key_of
from relsub_verify.reporting.pictures.claim_graph import claim_graph
from relsub_verify.reporting.pictures.shapes import Picture
from relsub_verify.theory.results.record import VERDICTS, ClaimResult, Results, TheoryInfo
from relsub_verify.verdict import Json

MOST_LANGUAGES = 40
_MOST_INPUTS_OF_A_CLAIM = 8
_OPERATIONS = ("union", "intersection", "difference", "concat", "star")


@dataclass
class Section:
    anchor: str
    title: str
    theory: TheoryInfo
    summary: str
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


class Listed(NamedTuple):
    """A finding as the summary lists it."""

    anchor: str
    place: str
    text: str
    claims: list[tuple[str, Entry]]  # its own and its repairs, each with its role


@dataclass(frozen=True)
class Outline:
    title: str
    headline: str
    unexpected: Index
    findings: list[tuple[str, list[Listed]]]  # under a heading for each source
    totals: list[Total]
    other_refuted: Index
    sections: list[Section]
    colophon: str


def outline(results: Results) -> Outline:
    claims = results.claims
    links = ClaimLinks(claims)
    sections = _sections(results, links)
    entries = {key_of(entry.claim): entry for section in sections for entry in section.entries}

    def listed(slip: Slip) -> Listed:
        claim = slip.claim
        return Listed(
            links.to(claim.theory, claim.id, "finding").anchor,
            slip.place[:1].upper() + slip.place[1:] or claim.id,
            slip.text,
            [(role, entries[key_of(member)]) for role, member in slip.roles],
        )

    versions = ", ".join(f"{name} {version}" for name, version in results.versions.items())
    ending = wording.conclusion(claims, results.interrupted)
    return Outline(
        title=(sections[0].theory.title if len(sections) == 1 else "") or "Verification report",
        headline=f"{counted(len(claims), 'claim')}. {ending}",
        unexpected=_index(
            "Not as expected",
            "These claims failed, stayed undecided or could not be checked.",
            sections,
            lambda claim: not claim.ok,
        ),
        findings=[
            (source.heading, [*map(listed, source.slips)]) for source in findings.by_source(results)
        ],
        totals=[_total(verdict, claims) for verdict in VERDICTS],
        other_refuted=_index(
            "Refuted as expected, with no finding",
            "These statements are false, and their theory says so. No source is faulted.",
            sections,
            lambda claim: claim.ok and claim.verdict == "refuted" and not claim.finding,
        ),
        sections=sections,
        colophon=f"Made from results.json with {versions or 'relsub'}; seed {results.seed}.",
    )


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


def _sections(results: Results, links: ClaimLinks) -> list[Section]:
    repairs = findings.repairs_by_claim(results.claims)
    sections = []
    for theory, claims in wording.by_theory(results):
        section = Section(
            anchor("theory", theory.name),
            theory.title or theory.name or "Claims",
            theory,
            wording.summary(claims),
            claim_graph(claims),
        )
        for claim in claims:
            languages = _draw_languages(claim, results.inputs, section)
            section.entries.append(entry(claim, links, repairs.get(key_of(claim), []), languages))
        sections.append(section)
    return sections


def _draw_languages(claim: ClaimResult, inputs: dict[str, Json], section: Section) -> list[Link]:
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
    drawn = section.languages
    for key, name in names.items():
        if name is None or key in drawn or len(drawn) >= MOST_LANGUAGES:
            continue
        if (graph := derived.language_graph(inputs[key])) is not None:
            place = anchor("language", key, section.theory.name)
            drawn[key] = Link(place, name), picture(graph)
    return [drawn[key][0] for key, name in names.items() if name and key in drawn]
