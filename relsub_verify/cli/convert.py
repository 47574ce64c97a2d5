"""`relsub convert`: write a language or a formula in another format."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING

import click

from relsub_verify.cli.common import echo, force_option, format_option, load_value, start_option
from relsub_verify.cli.training.corpora import Corpora, filter_options

if TYPE_CHECKING:
    from relsub_verify.training.treebanks.treebank import View


@click.command()
@click.argument("source")
@click.argument("output")
@format_option
@filter_options
@start_option
@click.option("--to", metavar="NAME", help="Write in this format, whatever OUTPUT's extension.")
@force_option
def command(
    source: str,
    output: str,
    format: str | None,
    view: View,
    start_symbol: str | None,
    to: str | None,
    force: bool,
) -> None:
    """Write a language or a formula in another format.

    SOURCE is a file, rules or an expression. The extension of OUTPUT chooses the format: .cfg or
    .pcfg (NLTK), .grammar, .att, .dot, .txt (a corpus) or .cnf (DIMACS). A treebank is written
    as its sentences, or as the grammar of its trees.
    """
    from relsub_verify.formats.files import write
    from relsub_verify.languages.sample import Sample

    value = load_value(source, format, start_symbol)
    for note in getattr(value, "notes", ()):
        echo(f"Note: {note}", err=True)
    corpora = Corpora(view)
    as_rules = (to or PurePath(output).suffix[1:]).lower() in ("cfg", "pcfg", "nltk", "grammar")
    if isinstance(value, Sample):
        value = corpora.rules(value) if as_rules else corpora.filtered(value)
    corpora.refuse_idle_filters()
    write(value, output, to, overwrite=force)
    echo(f"Wrote {output}.")
