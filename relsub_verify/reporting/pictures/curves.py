"""Training curves against the exact optimum. Each curve is named at its end."""

from __future__ import annotations

import math
from itertools import pairwise

from relsub_verify.figures import TrainingCurves
from relsub_verify.phrases import counted
from relsub_verify.reporting.pictures.shapes import (
    Drawing,
    Grid,
    Label,
    Line,
    Picture,
    Point,
    label_text,
    straight,
    text_width,
)

MOST_CURVES = 8
_MOST_POINTS = 60
_STYLES = 4
_WIDTH, _HEIGHT, _TOP = 320.0, 170.0, 30.0
_LINE_HEIGHT = 15.0


def training_curves(figure: TrainingCurves) -> Picture:
    curves = [
        (label_text(name, 30), points)
        for name, values in figure.curves.items()
        if (points := [(i, value) for i, value in enumerate(values) if math.isfinite(value)])
    ]
    caption = figure.caption
    if not curves:
        return Grid(f"{caption.rstrip('.')}: no start has a positive objective.")
    if len(curves) > MOST_CURVES:
        caption = f"{caption.rstrip('.')} (the best {MOST_CURVES} of {len(curves):,} starts)"
        curves = sorted(curves, key=lambda curve: -curve[1][-1][1])[:MOST_CURVES]
    optima = [value for value in [figure.optimum] if value is not None and math.isfinite(value)]
    values = [value for _, points in curves for _, value in points] + optima
    levels = ticks(min(values), max(values))
    last = max(1, *(points[-1][0] for _, points in curves))
    left = max(text_width(f"{level:g}") for level in levels) + 12
    right, bottom = left + _WIDTH, _TOP + _HEIGHT

    def place(iteration: float, value: float) -> Point:
        height = (value - levels[0]) / (levels[-1] - levels[0])
        return left + _WIDTH * iteration / last, bottom - _HEIGHT * height

    lines = []
    labels = [
        Label(0, 9, "ln objective", "start", "faint"),
        Label(left + _WIDTH / 2, bottom + 32, "iteration", style="faint"),
    ]
    for level in levels:
        lines.append(Line([straight(place(0, level), place(last, level))], "faint"))
        labels.append(Label(left - 8, place(0, level)[1], f"{level:g}", "end", "faint"))
    for iteration in ticks(0, last):
        if iteration <= last and iteration == int(iteration):
            x = place(iteration, 0)[0]
            labels.append(Label(x, bottom + 14, f"{iteration:g}", style="faint"))

    ends, description = [], []
    for optimum in optima:
        lines.append(Line([straight(place(0, optimum), place(last, optimum))], "dashed"))
        ends.append((place(last, optimum), "exact optimum"))
        description.append(f"exact optimum: ln objective {optimum:.6g}")
    for number, (name, points) in enumerate(curves):
        kept = [place(*p) for p in [*points[:: len(points) // _MOST_POINTS + 1], points[-1]]]
        x, y = kept[-1]
        strokes = [straight(a, b) for a, b in pairwise(kept) if a != b]
        lines.append(
            Line([*strokes, straight((x, y - 3), (x, y + 3))], f"series{number % _STYLES}")
        )
        ends.append((kept[-1], name))
        description.append(
            f"{name}: ln objective from {points[0][1]:.6g} to {points[-1][1]:.6g} "
            f"in {counted(points[-1][0], 'iteration')}"
        )

    lowest = -math.inf
    for (x, y), name in sorted(ends, key=lambda end: end[0][1]):
        lowest = max(y, lowest + _LINE_HEIGHT)
        leader = [straight((x, y), (right + 2, y)), straight((right + 2, y), (right + 18, lowest))]
        lines.insert(0, Line(leader, "faint"))
        labels.append(Label(right + 22, lowest, name, "start"))
    width = right + 26 + max(text_width(name) for _, name in ends)
    return Drawing(caption, width, max(bottom + 42, lowest + 10), description, lines, labels)


def ticks(low: float, high: float) -> list[float]:
    """A few round numbers that enclose the range."""
    if high - low < 1e-4 * max(1, abs(low)):
        margin = max(0.5, abs(low) / 100)
        low, high = low - margin, high + margin
    unit = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * 5 >= high - low)
    return [step * i for i in range(math.floor(low / step), math.ceil(high / step) + 1)]
