"""Whole theories, with one worker: the bundled ones, and how much of each census is settled."""

from collections import Counter

import relsub_verify as rv
from benchmarks.harness import SHARED_DATA, Row, measure

CENSUS = SHARED_DATA.parent / "census"
GOALS = {  # the share to settle, and the seconds for it
    "equal": (0.95, 60),
    "substitutable": (0.9, 120),
    "near-misses": (0, 120),
}


def verdicts(*paths):
    return lambda: Counter((c.verdict, c.ok) for c in rv.check(*paths, jobs=1).claims)


def theory_row(name, share, seconds, *paths):
    ours = measure(verdicts, *paths, limit=2 * seconds)
    found = ours.result or Counter()
    settled = found["proved", True] + found["refuted", True]
    as_expected = ours.finished and all(ok for _, ok in found)
    met = as_expected and settled >= share * found.total() and ours.seconds <= seconds
    job = f"{name}: {settled} of {found.total()} proved or refuted"
    return Row(job, f"{share:.0%} in {seconds} s" if share else f"{seconds} s", ours, met)


def rows():
    yield theory_row("The bundled theories", 0, 18)
    for name, goal in GOALS.items() if CENSUS.is_dir() else ():
        yield theory_row(f"census/{name}.toml", *goal, CENSUS / f"{name}.toml")
