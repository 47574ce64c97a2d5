"""`relsub recheck`: replay the evidence in a results record, with no solver and no engine."""

from __future__ import annotations

import json
import os
from collections import Counter
from pathlib import Path
from typing import Any

import click

from relsub_verify.cli.common import echo, echo_json, json_option
from relsub_verify.cli.rereading import reread
from relsub_verify.errors import InputError
from relsub_verify.replay.claims import ReplayStatus, recheck_claim
from relsub_verify.textfiles import current_folder
from relsub_verify.theory.results.expectations import Outcome
from relsub_verify.theory.results.record import SCHEMA


@click.command()
@click.argument("results", type=click.Path(path_type=Path))
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Where the theory and its files are. By default beside or above RESULTS, or here.",
)
@json_option
def command(results: Path, folder: Path | None, as_json: bool) -> int:
    """Replay the evidence in RESULTS, a results.json or the folder that holds one.

    Exits with 1 if any evidence fails. What cannot be replayed is listed with the reason.
    """
    path = results / "results.json" if results.is_dir() else results
    document = read_record(path)
    inputs = document.get("inputs", {})
    rows = []
    for claim in document["claims"]:
        replay = recheck_claim(claim, inputs)
        if replay.status is not ReplayStatus.FAILED:
            replay = reread(replay, claim, inputs, _home(str(claim.get("theory")), path, folder))
        names = {key: claim.get(key) for key in ("id", "theory", "verdict", "basis")}
        rows.append(names | {"replay": replay.status, "remarks": replay.remarks})
        if not as_json:
            confirmed = f"steps confirmed: {replay.steps_confirmed}"
            partly = replay.status is ReplayStatus.NOT_REPLAYED and replay.steps_confirmed
            remarks = "; ".join([*replay.remarks, *([confirmed] if partly else [])])
            line = f"{replay.status:<12}  {claim.get('verdict')!s:<9}  {claim.get('id')}"
            echo(f"{line}  ({remarks})" if remarks else line)
    counts = Counter(row["replay"] for row in rows)
    if as_json:
        totals = {status.name.lower(): counts[status] for status in ReplayStatus}
        echo_json({"schema": SCHEMA, **totals, "claims": rows})
    else:
        echo("\n" + ", ".join(f"{counts[status]} {status}" for status in ReplayStatus) + ".")
    return Outcome.AGAINST if counts[ReplayStatus.FAILED] else Outcome.EXPECTED


def _home(theory: str, results: Path, given: Path | None) -> Path | None:
    """The folder that a claim's paths start from. The record names its theory, but no folder."""
    near = [*results.resolve().parents[:2], Path()]
    found = (base / theory for base in near if os.path.isfile(base / theory))
    if given is not None:
        return given if os.path.isfile(given / Path(theory).name) else (given / theory).parent
    return next((path.parent for path in found), None if theory else Path())


def read_record(path: Path) -> dict[str, Any]:
    data = current_folder().read_bytes(path)  # as it is: composing accents would change symbols
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        raise InputError(f"This is not JSON: {error.msg}.", str(path), error.lineno) from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"This is not JSON that can be read: {error}.", str(path)) from None
    match document:
        case {"schema": int(schema)} if schema != SCHEMA:
            raise InputError(f"It has schema {schema}, and this release reads {SCHEMA}.", str(path))
        case {"schema": int(), "claims": [dict(), *rest]} if all(isinstance(c, dict) for c in rest):
            return dict(document)
    raise InputError("This is not a results record with claims in it.", str(path))
