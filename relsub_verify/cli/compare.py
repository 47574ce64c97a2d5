"""relsub compare: a verdict on two languages, or a row for each of several."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import click

from relsub_verify import settings
from relsub_verify.cli import common

if TYPE_CHECKING:
    from relsub_verify.languages.language import Language
    from relsub_verify.theory.options import Options


@click.command("compare")
@click.argument("reference")
@click.argument("others", metavar="OTHER...", nargs=-1, required=True)
@click.option("--subset", "one_way", is_flag=True, help="Ask only if REFERENCE is within OTHER.")
@common.format_option
@common.start_option
@common.limit_options
@common.json_option
def command(
    reference: str,
    others: tuple[str, ...],
    one_way: bool,
    format: str | None,
    start_symbol: str | None,
    bound: int | None,
    engine: str | None,
    timeout: float | None,
    as_json: bool,
) -> int:
    """Prove two languages equal, or find a word that only one has.

    Each language is a file or an expression. With several OTHERs, each gets a row: "same", or a
    missing and an extra word; the timeout is then for each. Exits with 1 if any differs.
    """
    from relsub_verify.theory.options import Options

    options = Options(bound, engine, timeout)
    load = partial(common.load_language, format=format, start=start_symbol, named=len(others) > 1)
    if len(others) > 1:
        return _compare_several(reference, others, load, options, one_way, as_json)
    with settings.using(**options.given()):
        return _compare_two({"left": reference, "right": others[0]}, load, one_way, as_json)


def _compare_two(
    arguments: dict[str, str], load: Callable[[str], Language], one_way: bool, as_json: bool
) -> int:
    from relsub_verify.cli.sentences import unknown_symbols
    from relsub_verify.theory.expressions.calling import invoke

    languages = {side: load(argument) for side, argument in arguments.items()}
    with common.progress_display():
        verdict = invoke("subset" if one_way else "equal", list(languages.values()), {})
    if as_json:
        common.echo_json(
            {
                "verdict": str(verdict.status),
                "reason": verdict.reason,
                "method": verdict.method,
                "bound": verdict.bound,
                "witness": verdict.witness,
                "details": verdict.details,
                "alphabets": {side: list(it.alphabet) for side, it in languages.items()},
                "notes": list(dict.fromkeys(n for it in languages.values() for n in it.notes)),
            }
        )
        return common.exit_status(verdict)
    for line in repr(verdict).splitlines():
        common.echo(line)
    if verdict.witness is not None:
        holder, other = ("left", "right") if verdict.witness["in"] == "left" else ("right", "left")
        common.echo(f"  in:     {arguments[holder]}")
        common.echo(f"  not in: {arguments[other]}")
        if note := unknown_symbols(verdict.witness["word"], languages[other].alphabet):
            common.echo(f"  {note}")
    return common.exit_status(verdict)


def _compare_several(
    reference: str,
    others: tuple[str, ...],
    load: Callable[[str], Language],
    options: Options,
    one_way: bool,
    as_json: bool,
) -> int:
    from relsub_verify.theory.marking import mark
    from relsub_verify.theory.results.expectations import worst

    with settings.using(**options.given()):
        model = load(reference)
    width, rows = max(map(len, others)), []
    for other in others:
        with settings.using(**options.given()), common.progress_display():
            rows.append(row := mark(model, other, load, one_way))
        if not as_json:
            common.echo(f"{other:<{width}}  {row.summary}")
    if as_json:
        documents = [row.to_json() for row in rows]
        common.echo_json({"reference": reference, "notes": model.notes, "rows": documents})
    return worst(row.outcome for row in rows)
