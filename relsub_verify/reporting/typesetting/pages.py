"""Web pages: each is one file that loads nothing else."""

from __future__ import annotations

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from itertools import zip_longest

import jinja2
from markupsafe import Markup

from relsub_verify.reporting.exhibits import listing
from relsub_verify.reporting.notation import exponents_apart
from relsub_verify.reporting.pictures.shapes import Cell, Drawing, Line, columns_taken
from relsub_verify.reporting.terminal import printable
from relsub_verify.reporting.wording import SIGNS

_LONG_WORD = re.compile(r"\S{25,}")  # the only kind that may break inside a table
_CELL_PADDING = 2.3  # in characters


def page(template: str, **values: object) -> str:
    return printable(_environment().get_template(template).render(values))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("relsub_verify.reporting.typesetting"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    folder = files("relsub_verify.reporting.typesetting") / "templates"
    script = (folder / "filters.js").read_text("utf-8")
    environment.globals |= {
        "signs": SIGNS,
        "style": Markup((folder / "style.css").read_text("utf-8")),
        "script": Markup(script),
        "script_hash": Markup(b64encode(sha256(script.encode()).digest()).decode()),
    }
    environment.filters |= {"path": _path, "listing": listing, "least_width": _least_width}
    environment.filters["exponents_apart"] = exponents_apart
    environment.tests["drawing"] = lambda picture: isinstance(picture, Drawing)
    environment.tests["long"] = lambda text: _LONG_WORD.search(text) is not None
    return environment


def _least_width(table: list[list[Cell]]) -> int:
    """In characters, with lines broken wherever they may be. The style shrinks a table to fit."""

    def widest_word(cell: Cell) -> int:
        return max(map(columns_taken, _LONG_WORD.sub("x" * 8, cell.text).split()), default=0)

    columns = zip_longest(*table, fillvalue=Cell(""))
    return round(sum(max(map(widest_word, column)) + _CELL_PADDING for column in columns))


def _path(line: Line) -> str:
    commands = []
    pen = None
    for start, control, end in line.strokes:
        if start != pen:
            commands.append(f"M{start[0]:.1f} {start[1]:.1f}")
        commands.append(f"Q{control[0]:.1f} {control[1]:.1f} {end[0]:.1f} {end[1]:.1f}")
        pen = end
    return "".join(commands)
