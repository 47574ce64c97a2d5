"""The folder that `--report` writes."""

from __future__ import annotations

from pathlib import Path

from relsub_verify.reporting.outline import outline
from relsub_verify.reporting.typesetting.latex import latex
from relsub_verify.reporting.typesetting.markdown import markdown
from relsub_verify.reporting.typesetting.pages import page
from relsub_verify.textfiles import PathLike, write_files
from relsub_verify.theory.results.record import Results, to_json_text


def documents(results: Results) -> dict[str, str]:
    """The text of each file, by its name."""
    report = outline(results)
    return {
        "results.json": to_json_text(results),
        "report.md": markdown(report),
        "report.html": page("report.html", report=report),
        "report.tex": latex(report),
    }


def write_report(results: Results, folder: PathLike) -> None:
    texts = documents(results)
    write_files({Path(folder, name): text for name, text in texts.items()}, overwrite=True)
