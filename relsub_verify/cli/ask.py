"""`relsub ask`: one claim or value, with no file."""

from __future__ import annotations

from functools import partial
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
@click.option("--verbose", "-v", is_flag=True, help="Show all the grounds of the answer.")
def command(expression: str, verbose: bool, **options: Any) -> int:
    """Decide or compute EXPRESSION, such as 'substitutable(regex("a+"), trivial())'."""
    options["jobs"] = options["jobs"] or 1
    return run_and_report([asked(expression)], partial(_show, verbose), **options).outcome


def _show(verbose: bool, result: ClaimResult) -> None:
    if result.error is not None:
        return
    answer, *grounds = answer_lines(result, verbose)
    echo(answer)
    if grounds:  # a value stands alone on standard output, for scripts
        echo("\n".join(grounds), err=result.value is not None)
