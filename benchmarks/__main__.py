"""Runs the `rows()` of the named benchmark modules, or of all, and prints Markdown tables."""

import compileall
import importlib
import sys
from pathlib import Path

import relsub_verify


def _figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _time(timing):
    if timing is None:
        return ""
    unit, scale = ("s", 1) if timing.seconds >= 0.1 else ("ms", 1000)
    return f"{'' if timing.finished else 'over '}{_figure(timing.seconds * scale)} {unit}"


def _ratio(ours, theirs):
    if theirs is None:
        return ""
    if ours.seconds > theirs.seconds:
        return f"{_figure(ours.seconds / theirs.seconds)}× as long"
    return f"{'' if theirs.finished else 'over '}{_figure(theirs.seconds / ours.seconds)}× as fast"


def _line(row):
    cells = [row.job, row.goal, _time(row.ours), f"{row.ours.megabytes:,.0f} MB", row.peer]
    cells += [_time(row.theirs), _ratio(row.ours, row.theirs), "met" if row.met else "**missed**"]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def main(names):
    # The peers were compiled when they were installed.
    compileall.compile_dir(Path(relsub_verify.__file__).parent, quiet=1)
    found = sorted(path.stem for path in Path(__file__).parent.glob("bench_*.py"))
    for name in [f"bench_{name}" for name in names] or found:
        module = importlib.import_module(f"benchmarks.{name}")
        print(f"\n## {module.__doc__.splitlines()[0].rstrip('.')}\n")
        print("| job | goal | time | peak memory | beside | its time | ratio | |")
        print("| --- " * 8 + "|", flush=True)
        for row in module.rows():
            print(_line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
