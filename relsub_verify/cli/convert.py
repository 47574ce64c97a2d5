"""`relsub convert`: write a language or a formula in another format."""

from __future__ import annotations

import click

from relsub_verify.cli.common import echo, force_option, format_option, load_value, start_option


@click.command()
@click.argument("source")
@click.argument("output")
@format_option
@start_option
@click.option("--to", metavar="NAME", help="Write in this format, whatever OUTPUT's extension.")
@force_option
def command(
    source: str,
    output: str,
    format: str | None,
    start_symbol: str | None,
    to: str | None,
    force: bool,
) -> None:
    """Write a language or a formula in another format.

    SOURCE is a file, rules or an expression. The extension of OUTPUT chooses the format: .cfg or
    .pcfg (NLTK), .grammar, .att, .dot, .txt (a corpus) or .cnf (DIMACS).
    """
    from relsub_verify.formats.files import write

    value = load_value(source, format, start_symbol)
    for note in getattr(value, "notes", ()):
        echo(f"Note: {note}", err=True)
    write(value, output, to, overwrite=force)
    echo(f"Wrote {output}.")
