"""An exploration of one language, as terminal lines, a JSON document and a page."""

from __future__ import annotations

from pathlib import Path

import msgspec
from msgspec import Struct

from relsub_verify.reporting.exhibits import Exhibit, exhibit
from relsub_verify.reporting.notation import legend
from relsub_verify.reporting.pictures.plain import picture_lines
from relsub_verify.reporting.pictures.shapes import label_text
from relsub_verify.reporting.wording import alphabet_text
from relsub_verify.textfiles import write_files
from relsub_verify.theory.explore.sections import Part
from relsub_verify.theory.results.record import SCHEMA

PAGE = "explore.html"
_MOST_LETTERS = 200


class Exploration(Struct, kw_only=True):
    schema: int = SCHEMA
    language: str  # as it was given
    alphabet: list[str]
    notes: list[str]
    bound: int
    parts: list[Part] = []


def _exhibit(part: Part, powers: bool = False) -> Exhibit:
    return exhibit(reason=part.summary, details=part.details, shown=part.figures, powers=powers)


def heading_lines(exploration: Exploration) -> list[str]:
    return [
        label_text(exploration.language, 200),
        f"Alphabet: {alphabet_text(exploration.alphabet, _MOST_LETTERS)}",
    ]


def part_lines(part: Part) -> list[str]:
    shown = _exhibit(part)
    lines = [shown.reason]
    for picture in shown.pictures:
        lines += [picture.caption, *(f"  {line}" for line in picture_lines(picture))]
    signs = legend(shown.texts())
    title = part.title if part.status == "exact" else f"{part.title} ({part.status})"
    return ["", title, *(f"  {line}" for line in [*lines, *shown.lines, *signs])]


def write_page(exploration: Exploration, folder: Path) -> None:
    from relsub_verify.reporting.typesetting.pages import page

    powers = not any("^" in symbol for symbol in exploration.alphabet)
    exhibits = [(part, _exhibit(part, powers)) for part in exploration.parts]
    text = page(
        PAGE,
        name=label_text(exploration.language, 200),
        alphabet=alphabet_text(exploration.alphabet, _MOST_LETTERS),
        notes=exploration.notes,
        parts=[(part, shown, legend(shown.texts())) for part, shown in exhibits],
    )
    document = msgspec.json.encode(exploration).decode() + "\n"
    write_files({folder / PAGE: text, folder / "explore.json": document}, overwrite=True)
