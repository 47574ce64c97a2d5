"""Training runs as points: likelihood against bracket accuracy, beside the baselines."""

from __future__ import annotations

from relsub_verify.reporting.pictures.curves import ticks
from relsub_verify.reporting.pictures.shapes import (
    Drawing,
    Label,
    Line,
    Point,
    straight,
    text_width,
)
from relsub_verify.reporting.typesetting.pages import page

_LEFT, _TOP, _WIDTH, _HEIGHT = 50.0, 30.0, 420.0, 260.0
_LINE_HEIGHT = 14.0


def likelihood_against_f1(runs: dict[str, Point], baselines: dict[str, float]) -> str:
    """An SVG file, given each run's log-likelihood and F1. Names stand to the right."""
    logs, scores = zip(*runs.values(), strict=True)
    columns = ticks(min(logs), max(logs))
    levels = ticks(0, max(0.1, *scores, *baselines.values()))
    right, bottom = _LEFT + _WIDTH, _TOP + _HEIGHT

    def place(log: float, f1: float) -> Point:
        across = (log - columns[0]) / (columns[-1] - columns[0])
        return _LEFT + _WIDTH * across, bottom - _HEIGHT * f1 / levels[-1]

    def rule(f1: float, style: str) -> Line:
        return Line([straight(place(columns[0], f1), place(columns[-1], f1))], style)

    lines = [rule(level, "faint") for level in levels]
    lines += [rule(f1, "dashed") for f1 in baselines.values()]
    labels = [
        Label(0, 9, "bracket F1", "start", "faint"),
        Label(_LEFT + _WIDTH / 2, bottom + 34, "log-likelihood in training", style="faint"),
        *(Label(_LEFT - 8, place(0, f1)[1], f"{f1:g}", "end", "faint") for f1 in levels),
        *(Label(place(log, 0)[0], bottom + 14, f"{log:g}", style="faint") for log in columns),
    ]
    named = runs | {name: (columns[-1], f1) for name, f1 in baselines.items()}
    lowest = 0.0
    for name in sorted(named, key=lambda name: -named[name][1]):
        x, y = place(*named[name])
        lowest = max(y, lowest + _LINE_HEIGHT)
        leader = [straight((x, y), (right, y)), straight((right, y), (right + 18, lowest))]
        lines.insert(0, Line(leader, "faint"))
        labels.append(Label(right + 22, lowest, name, "start"))
    picture = Drawing(
        "Likelihood against bracket F1 for each start",
        right + 26 + max(map(text_width, named)),
        max(bottom + 44, lowest + 10),
        [f"{name}: log-likelihood {log:.6g}, F1 {f1:.3f}" for name, (log, f1) in runs.items()],
        lines,
        labels,
        dots=[place(*point) for point in runs.values()],
    )
    return page("picture.svg", picture=picture)
