"""The two forms that every figure takes before a format sets it: grids of text, and drawings."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from relsub_verify.phrases import clipped
from relsub_verify.reporting.terminal import one_line

Point = tuple[float, float]  # in pixels from the top left corner

CHARACTER_WIDTH = 7.3  # of a label in a drawing


class Cell(NamedTuple):
    text: str
    style: str = ""  # "head", "before", "x", "y", "after", "idempotent", or a verdict


@dataclass(frozen=True)
class Grid:
    """Tables under one caption. With no table, the caption says what was left out."""

    caption: str
    kind: str = "plain"
    tables: list[list[list[Cell]]] = field(default_factory=list)


class Stroke(NamedTuple):
    """A quadratic Bézier curve."""

    start: Point
    control: Point
    end: Point


class Line(NamedTuple):
    strokes: list[Stroke]
    style: str = ""  # "faint", "dashed", "marked", or "series0" and so on


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: str = "middle"  # or "start", "end"
    style: str = ""  # "strong" or "faint"


class Box(NamedTuple):
    """A box with round ends, placed by its centre."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Drawing:
    caption: str
    width: float
    height: float
    description: list[str]  # the same content as lines of text
    lines: list[Line]
    labels: list[Label]
    boxes: list[Box] = field(default_factory=list)
    dots: list[Point] = field(default_factory=list)


Picture = Grid | Drawing


def straight(start: Point, end: Point) -> Stroke:
    return Stroke(start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), end)


def arrow(stroke: Stroke) -> list[Stroke]:
    x, y = stroke.end
    back = math.atan2(stroke.control[1] - y, stroke.control[0] - x)
    barbs = [(x + 7 * math.cos(a), y + 7 * math.sin(a)) for a in (back - 0.4, back + 0.4)]
    return [stroke, *(straight(barb, stroke.end) for barb in barbs)]


def too_large(caption: str, size: str) -> Grid:
    return Grid(f"{caption.rstrip('.')}: too large to show ({size}).")


def label_text(text: str, most: int) -> str:
    return clipped(one_line(text), most)


def columns_taken(text: str) -> int:
    """The width of a text in a fixed-width font."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def text_width(text: str) -> float:
    return columns_taken(text) * CHARACTER_WIDTH
