"""`report.md`, in the Markdown that code hosts show."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from relsub_verify.reporting.anchors import Link
from relsub_verify.reporting.entries import Entry
from relsub_verify.reporting.exhibits import Exhibit, listing
from relsub_verify.reporting.outline import Index, Listed, Outline, Section
from relsub_verify.reporting.pictures.plain import picture_lines
from relsub_verify.reporting.pictures.shapes import Grid, Picture
from relsub_verify.reporting.terminal import one_line, printable
from relsub_verify.reporting.wording import SIGNS

_ACTIVE = re.compile(r"[\\`*_\[\]|#~$@]|^[-+=]|(?<=\w):(?=\S)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown(report: Outline) -> str:
    return "\n\n".join(filter(None, _blocks(report))) + "\n"


def _text(text: str) -> str:
    escaped = _ACTIVE.sub(r"\\\g<0>", one_line(text).translate(_ENTITIES))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    line = one_line(text)
    return f"{_fence(line, 1)} {line} {_fence(line, 1)}"


def _listing(lines: Iterable[str]) -> str:
    text = printable("\n".join(lines))
    return text and f"{_fence(text, 3)}text\n{text}\n{_fence(text, 3)}"


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _link(link: Link) -> str:
    return f"[{_text(link.text)}](#{link.anchor})" if link.anchor else _text(link.text)


def _heading(level: int, anchor: str, text: str) -> str:
    return f'{"#" * level} <a id="{anchor}"></a>{text}'


def _verdict(verdict: str) -> str:
    return f"{SIGNS[verdict]} {verdict}"


def _blocks(report: Outline) -> Iterator[str]:
    yield f"# {_text(report.title)}"
    yield f"**{report.headline}**"
    yield from _listed_claims(report.unexpected)
    for heading, found in report.findings:
        yield f"## {_text(heading)}"
        yield "\n".join(_finding(number, listed) for number, listed in enumerate(found, 1))
    yield "## Verdicts"
    yield _table(
        ["Verdict", "Claims", "Not as expected", "Meaning"],
        (
            [_verdict(t.verdict), f"{t.claims:,}", f"{t.unexpected:,}", t.meaning]
            for t in report.totals
        ),
    )
    if len(report.sections) > 1:
        yield "\n".join(f"- {_link(Link(s.anchor, s.title))}: {s.summary}" for s in report.sections)
    yield from _listed_claims(report.other_refuted)
    for section in report.sections:
        yield from _section(section, "Claims" if len(report.sections) == 1 else section.title)
    yield "---"
    yield _text(report.colophon)


def _finding(number: int, listed: Listed) -> str:
    claims = " ".join(
        f"{role}: {_link(Link(entry.anchor, entry.claim.id))} ({entry.claim.verdict})."
        for role, entry in listed.claims
    )
    place = f'<a id="{listed.anchor}"></a><b>{_text(listed.place)}.</b>'
    return f"{number}. {place} {_text(listed.text)} {claims}"


def _listed_claims(index: Index) -> Iterator[str]:
    if index.groups:
        yield f"## {index.title}"
        yield index.about
    for theory, entries in index.groups:
        yield theory and f"### {_text(theory)}"
        yield _index(entries)


def _index(entries: list[Entry]) -> str:
    def row(entry: Entry) -> list[str]:
        claim = entry.claim
        verdict = _verdict(claim.verdict) + ("" if claim.ok else f" (**{entry.outcome}**)")
        return [
            _link(Link(entry.anchor, claim.id)),
            verdict,
            _text(claim.says),
            _text(claim.source),
        ]

    return _table(["Claim", "Verdict", "Statement", "Source"], map(row, entries))


def _section(section: Section, title: str) -> Iterator[str]:
    yield _heading(2, section.anchor, _text(title))
    yield from map(_text, section.theory.about.split("\n\n"))
    yield section.summary
    yield _index(section.entries)
    for entry in section.entries:
        yield from _entry(entry)
    if section.claim_graph:
        yield "### How the claims depend on each other"
        yield from _picture(section.claim_graph)
    if section.languages:
        yield "### Languages"
        for link, graph in section.languages.values():
            yield _heading(4, link.anchor, _code(link.text))
            yield from _picture(graph)


def _entry(entry: Entry) -> Iterator[str]:
    claim = entry.claim
    yield _heading(3, entry.anchor, _text(claim.id))
    verdict = _verdict(claim.verdict) + ("" if claim.ok else f", {entry.outcome.upper()}")
    remarks = f" ({_text(entry.qualifiers)})" if entry.qualifiers else ""
    yield f"**{verdict}**{remarks}. {_text(claim.says)}".rstrip()
    yield _listing(filter(None, [*listing(entry.definitions), claim.check]))
    yield from _exhibit(entry.grounds)
    facts = [
        ("Source", _text(claim.source)),
        *((label, ", ".join(map(_link, links))) for label, links in entry.slip),
        *((label, _text(value)) for label, value in entry.facts),
        ("Uses", ", ".join(map(_link, entry.uses))),
        ("Pictures", ", ".join(map(_link, entry.languages))),
        ("Reproduce", claim.command and _code(claim.command)),
    ]
    yield "\n".join(f"- {label}: {value}" for label, value in facts if value)
    if entry.steps:
        yield "<details><summary>Further evidence</summary>"
        for step in entry.steps:
            yield _code(step.title) + (step.verdict and f": **{_verdict(step.verdict)}**")
            yield from _exhibit(step)
        yield entry.remark
        yield "</details>"


def _exhibit(shown: Exhibit) -> Iterator[str]:
    yield _text(shown.reason)
    yield "\n".join(f"- {_text(part)}" for part in shown.parts)
    pictures = [block for picture in shown.pictures for block in _picture(picture)]
    lines = _listing(shown.lines)
    yield from [lines, *pictures] if shown.lines_come_first else [*pictures, lines]


def _picture(picture: Picture) -> Iterator[str]:
    yield _text(picture.caption)
    if isinstance(picture, Grid) and picture.kind not in ("words", "eggs"):
        for table in picture.tables:
            header, *rows = ([_text(cell.text) for cell in row] for row in table)
            yield _table(header, rows)
    else:
        yield _listing(picture_lines(picture))
