"""A result laid out for a reader: its reason, its pictures and its lines of detail."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from relsub_verify import figures
from relsub_verify.phrases import NEXT_PART, clipped
from relsub_verify.reporting import notation
from relsub_verify.reporting.pictures import curves, graphs, grids, trees
from relsub_verify.reporting.pictures.shapes import Drawing, Grid, Picture
from relsub_verify.verdict import Json

MOST_LINES = 60
_LONGEST_LINE = 500
_FOUR_WORDS_AS_TEXT = ("shared, x:", "shared, y:", "separating, x:", "separating, y:")


@dataclass(frozen=True)
class Exhibit:
    title: str
    verdict: str
    reason: str
    parts: list[str]  # the reason for each part of a statement that has several
    lines: list[str]
    pictures: list[Picture]
    has_powers: bool  # its superscripts are ours

    @property
    def is_argued(self) -> bool:
        """Whether the lines are sentences, with no columns that need a fixed-width font."""
        has_columns = any("  " in line.strip() for line in self.lines)
        return not has_columns and any(line.endswith(".") for line in self.lines)

    @property
    def lines_come_first(self) -> bool:
        """They do if they open an argument, which the pictures then fill in."""
        return bool(self.lines) and self.lines[0].endswith(":")

    def texts(self) -> list[str]:
        """All that a reader has to read."""
        grids = [picture for picture in self.pictures if isinstance(picture, Grid)]
        cells = [cell.text for grid in grids for rows in grid.tables for r in rows for cell in r]
        captions = [picture.caption for picture in self.pictures]
        return [self.reason, *self.parts, *self.lines, *captions, *cells]


def exhibit(
    *,
    title: str = "",
    verdict: str = "",
    reason: str = "",
    details: Sequence[str] = (),
    witness: Json | None = None,
    denied: str = "",  # what the witness refutes, where that is not plain
    language: str = "L",  # that the witness is about
    shown: Sequence[figures.Figure] = (),
    powers: bool = False,  # whether a caret can only begin an exponent
) -> Exhibit:
    pictures = [picture(figure) for figure in shown]
    pair = {n: tree for n, tree in enumerate(shown) if isinstance(tree, figures.ParseTree)}
    if len(pair) == 2:
        for place, drawn in zip(pair, trees.side_by_side(*pair.values()), strict=True):
            pictures[place] = drawn
    trees_as_text = {
        line
        for figure, drawn in zip(shown, pictures, strict=True)
        if isinstance(figure, figures.ParseTree) and isinstance(drawn, Drawing)
        for line in drawn.description
    }
    details = [line for line in details if line not in trees_as_text]
    if witness is not None and grids.is_four_words(witness):
        pictures.insert(0, grids.four_words(witness, denied, language))
        details = [line for line in details if not line.startswith(_FOUR_WORDS_AS_TEXT)]
    if powers:
        reason, details = notation.raised(reason), [*map(notation.raised, details)]
        pictures = [*map(_with_powers, pictures)]
    head, *parts = reason.split(NEXT_PART)
    title = clipped(title, _LONGEST_LINE)
    return Exhibit(title, verdict, head, parts, listing(details), pictures, powers)


def _with_powers(picture: Picture) -> Picture:
    if not isinstance(picture, Grid):
        return picture
    tables = [
        [[cell._replace(text=notation.raised(cell.text)) for cell in row] for row in table]
        for table in picture.tables
    ]
    return replace(picture, tables=tables)


def listing(texts: Iterable[str]) -> list[str]:
    """The lines of these texts, cut to what a page can take."""
    lines = [line for text in texts for line in text.split("\n")]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"… and {len(lines) - MOST_LINES + 1:,} more lines"]
    return [clipped(line, _LONGEST_LINE) for line in lines]


def picture(figure: figures.Figure) -> Picture:
    match figure:
        case figures.WindowGrid():
            return grids.window_grid(figure)
        case figures.MultiplicationTable():
            return grids.multiplication_table(figure)
        case figures.EggBox():
            return grids.egg_box(figure)
        case figures.Table():
            return grids.table(figure)
        case figures.ParseTree():
            return trees.parse_tree(figure)
        case figures.Graph():
            return graphs.graph(figure)
        case figures.TrainingCurves():
            return curves.training_curves(figure)
        case _:
            assert_never(figure)
