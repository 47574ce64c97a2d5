"""Pictures as lines of text."""

from __future__ import annotations

from itertools import zip_longest

from relsub_verify.reporting.pictures.shapes import Cell, Drawing, Picture, columns_taken


def picture_lines(picture: Picture) -> list[str]:
    """The picture without its caption."""
    if isinstance(picture, Drawing):
        return picture.description
    if picture.kind == "eggs":
        return [line for table in picture.tables for line in _boxed(table)]
    return ["  ".join(row).rstrip() for table in picture.tables for row in _padded(table)]


def _padded(table: list[list[Cell]]) -> list[list[str]]:
    texts = [[f"[{c.text}]" if c.style in ("x", "y") else c.text for c in row] for row in table]
    widths = [max(map(columns_taken, column)) for column in zip_longest(*texts, fillvalue="")]

    def pad(text: str, cell: Cell, width: int) -> str:
        room = " " * (width - columns_taken(text))
        return room + text if cell.style == "before" else text + room

    return [list(map(pad, row, cells, widths)) for row, cells in zip(texts, table, strict=True)]


def _boxed(table: list[list[Cell]]) -> list[str]:
    rows = _padded(table)
    rule = "+" + "+".join("-" * (columns_taken(text) + 2) for text in rows[0]) + "+"
    return [rule, *(f"| {' | '.join(row)} |" for row in rows), rule]
