"""`relsub explore`: one page about a language."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import Any

import click

from relsub_verify.cli import common
from relsub_verify.theory.options import DEFAULT_MEMORY, Options

_SECONDS_FOR_A_PART = 5


@click.command()
@click.argument("language")
@click.option(
    "--report",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write explore.html and explore.json.",
)
@click.option(
    "--widest",
    type=click.IntRange(0, 4),
    default=2,
    show_default=True,
    help="The longest side of a window in the grid.",
)
@common.json_option
@common.format_option
@common.start_option
@common.limit_options
@click.option("--memory", type=int, metavar="MB", help=f"For each part. Default: {DEFAULT_MEMORY}.")
def command(
    language: str,
    report: Path | None,
    widest: int,
    as_json: bool,
    format: str | None,
    start_symbol: str | None,
    **given: Any,
) -> None:
    """Describe LANGUAGE: a file, rules such as "S -> a S b | c", or an expression.

    Shows its alphabet, useless symbols, shortest words, minimal automaton, syntactic monoid,
    subregular classes, windows and smallest typing. Each part has --timeout seconds, by default 5.
    """
    from relsub_verify.reporting import exploration as shown
    from relsub_verify.theory.explore.exploration import explore

    options = Options(**given).over(Options(timeout=_SECONDS_FOR_A_PART))
    subject = common.load_language(language, format, start_symbol)
    found = shown.Exploration(
        language=language,
        alphabet=list(subject.alphabet),
        notes=list(subject.notes),
        bound=options.search_settings().bound,
    )
    if not as_json:
        common.echo("\n".join(shown.heading_lines(found)))
    with common.progress_display(), closing(explore(subject, options, widest)) as parts:
        for part in parts:
            found.parts.append(part)
            if not as_json:
                common.echo("\n".join(shown.part_lines(part)))
    if report is not None:
        shown.write_page(found, report)
    if as_json:
        common.echo_json(found)
    elif report is not None:
        common.echo(f"\nThe page is in {report / shown.PAGE}.")
