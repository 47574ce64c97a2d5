"""What the subcommands share: options, arguments that name a language, output and progress."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click

from relsub_verify import settings
from relsub_verify.errors import InputError, NotAnExpression

if TYPE_CHECKING:
    from relsub_verify.algebra.relation import Relation
    from relsub_verify.languages.language import Language
    from relsub_verify.verdict import Verdict

F = TypeVar("F", bound=Callable[..., Any])

force_option = click.option("--force", is_flag=True, help="Replace a file that already exists.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
format_option = click.option("--format", metavar="NAME", help="Read the file in this format.")
start_option = click.option(
    "--start-symbol", metavar="NAME", help="Start a grammar from this nonterminal."
)

_FILE_NAME = re.compile(r"[^()'\"]*(/[^()'\"]*|\.\w+)")
_RULE_ARROW = re.compile(r"\s*[^\s()\"]+\s*(->|→|::=|\\to\b|\\rightarrow)")


def limit_options(command: F) -> F:
    """Passes `bound`, `engine` and `timeout`, each None if it was not given."""
    for option in (
        click.option("--timeout", type=float, metavar="S", help="Give up after S seconds."),
        click.option("--engine", type=click.Choice(settings.ENGINES), help="Default: auto."),
        click.option("--bound", type=int, metavar="N", help="Search words of up to N symbols."),
    ):
        command = option(command)
    return command


def load_value(argument: str, format: str | None = None, start: str | None = None) -> Any:
    """A file's content, a grammar written out, or the value of an expression."""
    from relsub_verify.theory.expressions.calling import invoke
    from relsub_verify.theory.expressions.evaluator import value_of

    if _RULE_ARROW.match(argument) and not os.path.exists(argument):
        return invoke("grammar", [argument, start], {})
    if os.path.exists(argument) or format is not None or _FILE_NAME.fullmatch(argument):
        return invoke("file", [argument, format, start], {})
    if start is not None:
        raise InputError("--start-symbol is for files and rules. In an expression, write start=.")
    return value_of(argument)


def load_language(
    argument: str, format: str | None = None, start: str | None = None, named: bool = False
) -> Language:
    """Prints the reader's notes, `named` if there are several files to tell apart."""
    from relsub_verify.languages.language import Language

    advice = (
        'Give a file, rules such as "S -> a S b | c", or an expression such as \'regex("a*")\'.'
    )
    language: Language = _load(
        argument, Language, "language", lambda: load_value(argument, format, start), advice
    )
    for note in language.notes:
        echo(f"Note: {argument}: {note}" if named else f"Note: {note}", err=True)
    return language


def load_relation(expression: str) -> Relation:
    from relsub_verify.algebra.relation import Relation
    from relsub_verify.theory.expressions.evaluator import value_of

    text = "trivial()" if expression == "trivial" else expression
    advice = "Give an expression such as 'window(1, 1)' or 'trivial()'."
    relation: Relation = _load(expression, Relation, "relation", lambda: value_of(text), advice)
    return relation


def _load(argument: str, kind: Any, name: str, load: Callable[[], Any], advice: str) -> Any:
    from relsub_verify.theory.expressions.argument_types import kind_of

    try:
        value = load()
    except NotAnExpression as error:
        raise InputError(f"{error} {advice}") from None
    if not isinstance(value, kind):
        raise InputError(f"{argument} is {kind_of(value)}, not a {name}. {advice}")
    return value


def echo(text: str, err: bool = False) -> None:
    """Print users' text as text, whatever the terminal's encoding."""
    from relsub_verify.reporting.terminal import printable

    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    with _writing(stream):
        shown = printable(text).encode(encoding, "backslashreplace").decode(encoding)
        print(shown, file=stream, flush=True)


def echo_json(document: object) -> None:
    import msgspec

    echo_bytes(msgspec.json.format(msgspec.json.encode(document)) + b"\n")


def echo_bytes(data: bytes) -> None:
    with _writing(sys.stdout):
        click.echo(data, nl=False)


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """A reader that leaves early, as `head` does, changes neither the work nor the exit status."""
    try:
        yield
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"Cannot write the output: {error.strerror}.") from None


def exit_status(verdict: Verdict) -> int:
    from relsub_verify.theory.results.expectations import judge

    return judge(verdict.status)


@contextmanager
def progress_display() -> Iterator[None]:
    """Shows `settings.progress` on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    from relsub_verify.reporting.terminal import one_line

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    display = Progress(
        *columns,
        TimeElapsedColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    bar = display.add_task("", total=None, visible=False)

    def move(stage: str, done: int, total: int | None) -> None:
        display.update(bar, description=one_line(stage), completed=done, total=total, visible=True)

    with display, settings.using(on_progress=move):
        yield
