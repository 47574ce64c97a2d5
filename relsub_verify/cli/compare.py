"""relsub compare: the shortest word on which two languages differ."""

from __future__ import annotations

import click

from relsub_verify.cli import common


@click.command("compare")
@click.argument("left")
@click.argument("right")
@click.option("--subset", "one_way", is_flag=True, help="Ask only whether LEFT is within RIGHT.")
@common.format_option
@common.start_option
@common.search_options
@common.json_option
def command(
    left: str,
    right: str,
    one_way: bool,
    format: str | None,
    start_symbol: str | None,
    as_json: bool,
) -> int:
    """Find the shortest word on which two languages differ.

    Each language is a file or an expression. Regular languages are compared exactly, and others
    up to the bound. Exits with 1 if they differ.
    """
    from relsub_verify.cli.sentences import unknown_symbols
    from relsub_verify.comparison.decide import equal, subset
    from relsub_verify.verdict import Undecided

    languages = {"left": common.load_language(left, format, start_symbol)}
    languages["right"] = common.load_language(right, format, start_symbol)
    try:
        with common.progress_display():
            verdict = (subset if one_way else equal)(languages["left"], languages["right"])
    except Undecided as stop:
        verdict = stop.verdict
    if as_json:
        common.echo_json(
            {
                "verdict": str(verdict.status),
                "reason": verdict.reason,
                "method": verdict.method,
                "bound": verdict.bound,
                "witness": verdict.witness,
                "alphabets": {side: list(it.alphabet) for side, it in languages.items()},
            }
        )
        return common.exit_status(verdict)
    for line in repr(verdict).splitlines():
        common.echo(line)
    if verdict.witness is not None:
        holder, other = ("left", "right") if verdict.witness["in"] == "left" else ("right", "left")
        arguments = {"left": left, "right": right}
        common.echo(f"  in:     {arguments[holder]}")
        common.echo(f"  not in: {arguments[other]}")
        if note := unknown_symbols(verdict.witness["word"], languages[other].alphabet):
            common.echo(f"  {note}")
    return common.exit_status(verdict)
