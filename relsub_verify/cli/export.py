"""`relsub export`: the proved and refuted claims of a results record as theorems for Lean."""

from dataclasses import asdict
from pathlib import Path

import click

from relsub_verify.cli.common import echo, echo_json, force_option, json_option
from relsub_verify.cli.recheck import read_record
from relsub_verify.lean.document import export
from relsub_verify.textfiles import refuse_to_overwrite, write_text
from relsub_verify.theory.results.record import SCHEMA


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option(
    "--lean", metavar="FILE", required=True, type=click.Path(path_type=Path), help="Where to write."
)
@force_option
@json_option
def command(results: Path, lean: Path, force: bool, as_json: bool) -> None:
    """Write the verdicts in RESULTS as theorems, in one file that Lean 4 checks by itself.

    RESULTS is a results.json or the folder that holds one. Exporting does not need Lean.
    A claim that cannot be exported is listed with the reason, and is not stated.
    """
    if not force:
        refuse_to_overwrite(lean)
    exported = export(read_record(results / "results.json" if results.is_dir() else results))
    write_text(lean, exported.text, overwrite=force)
    if as_json:
        echo_json({"schema": SCHEMA, "claims": list(map(asdict, exported.entries))})
        return
    for entry in exported.entries:
        line = (
            f"{'exported' if entry.theorem else 'not exported':<12}  {entry.verdict:<9}  {entry.id}"
        )
        echo(line if entry.theorem else f"{line}  ({entry.reason})")
    count = sum(entry.theorem is not None for entry in exported.entries)
    echo(f"\n{count} of {len(exported.entries)} exported. To check them, run: lean {lean}")
