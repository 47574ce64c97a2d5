"""`relsub ask`: one claim or value, with no file."""

from __future__ import annotations

from typing import Any

import click

from relsub_verify.cli.check import run_and_report, run_options
from relsub_verify.cli.common import echo
from relsub_verify.reporting.terminal import answer_lines
from relsub_verify.theory.results.record import ClaimResult
from relsub_verify.theory.running.runner import asked


@click.command()
@click.argument("expression")
@run_options
def command(expression: str, **options: Any) -> int:
    """Decide or compute EXPRESSION, such as 'substitutable(regex("a+"), trivial())'."""
    options["jobs"] = options["jobs"] or 1
    return run_and_report([asked(expression)], _show, **options).outcome


def _show(result: ClaimResult) -> None:
    if result.error is not None:
        return
    answer, *grounds = answer_lines(result)
    echo(answer)
    if grounds:  # a value stands alone on standard output, for scripts
        echo("\n".join(grounds), err=result.value is not None)
