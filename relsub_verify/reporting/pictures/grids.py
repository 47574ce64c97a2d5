"""Figures that are set as tables."""

from __future__ import annotations

from relsub_verify.figures import EggBox, MultiplicationTable, Table, WindowGrid
from relsub_verify.languages.words import separator, show
from relsub_verify.phrases import counted
from relsub_verify.reporting.pictures.shapes import Cell, Grid, label_text, too_large
from relsub_verify.reporting.wording import SIGNS
from relsub_verify.verdict import Json

MOST_ELEMENTS = 16  # in a multiplication table
MOST_EGGS = 120
MOST_ROWS = 30
MOST_COLUMNS = 16
_LONGEST_CELL = 500


def _cell(text: str, style: str = "") -> Cell:
    return Cell(label_text(text, _LONGEST_CELL), style)


def _heads(*texts: str) -> list[Cell]:
    return [_cell(text, "head") for text in texts]


def is_four_words(witness: Json | None) -> bool:
    return witness is not None and {"x", "y", "shared", "separating"} <= witness.keys()


def four_words(witness: Json, denied: str, language: str) -> Grid:
    """A counterexample to substitutability, aligned on its two factors."""
    parts = [witness["x"], witness["y"], *witness["shared"], *witness["separating"]]
    letters = {symbol for part in parts for symbol in part}
    between = separator(letters)

    def row(context: str, factor: str) -> list[Cell]:
        before, after = (between.join(side) for side in witness[context])
        outside = (context, factor) == ("separating", "y")
        return [
            _cell(f"{factor} in the {context} context", "head"),
            _cell(before, "before"),
            _cell(show(witness[factor], letters), factor),
            _cell(after, "after"),
            _cell(f"∉ {language}", "refuted") if outside else _cell(f"∈ {language}"),
        ]

    rows = [row(context, factor) for context in ("shared", "separating") for factor in "xy"]
    caption = f"A counterexample to {denied}" if denied else "The four words of the counterexample"
    return Grid(label_text(caption, 200), "words", [rows])


def window_grid(figure: WindowGrid) -> Grid:
    width = max(map(len, figure.verdicts), default=0)
    if width > MOST_COLUMNS or len(figure.verdicts) > MOST_ROWS:
        return too_large(figure.caption, f"{len(figure.verdicts)} by {width} windows")
    rows = [_heads("", *(f"l = {l}" for l in range(width)))]
    for k, verdicts in enumerate(figure.verdicts):
        padded = verdicts + [""] * (width - len(verdicts))
        cells = [Cell(f"{SIGNS[v]} {v}", v) if v else Cell("·") for v in padded]
        rows.append(_heads(f"k = {k}") + cells)
    return Grid(figure.caption, "windows", [rows])


def multiplication_table(figure: MultiplicationTable) -> Grid:
    if len(figure.names) > MOST_ELEMENTS:
        return too_large(figure.caption, counted(len(figure.names), "element"))
    rows = [_heads("·", *figure.names)]
    for name, products in zip(figure.names, figure.rows, strict=True):
        rows.append(_heads(name) + [_cell(figure.names[product]) for product in products])
    return Grid(figure.caption, "monoid", [rows])


def egg_box(figure: EggBox) -> Grid:
    size = sum(len(names) for box in figure.boxes for row in box for names in row)
    if size > MOST_EGGS:
        return too_large(figure.caption, counted(size, "element"))
    idempotents = set(figure.idempotents)

    def h_class(names: list[str]) -> Cell:
        text = ", ".join(f"*{name}" if name in idempotents else name for name in names)
        return _cell(text, "idempotent" if idempotents.intersection(names) else "")

    tables = [[[h_class(names) for names in row] for row in box] for box in figure.boxes]
    key = "Boxes are D-classes, rows R-classes and columns L-classes; * marks an idempotent."
    return Grid(f"{figure.caption.rstrip('.')}. {key}", "eggs", tables)


def table(figure: Table) -> Grid:
    if len(figure.header) > MOST_COLUMNS:
        return too_large(figure.caption, counted(len(figure.header), "column"))
    caption = figure.caption
    if len(figure.rows) > MOST_ROWS:
        caption = f"{caption.rstrip('.')} (the first {MOST_ROWS} of {len(figure.rows):,} rows)"
    rows = [[_cell(text) for text in row] for row in figure.rows[:MOST_ROWS]]
    return Grid(caption, "plain", [[_heads(*figure.header), *rows]])
