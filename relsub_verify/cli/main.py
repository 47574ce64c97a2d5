"""The `relsub` command. A subcommand's module is imported only when it runs."""

from __future__ import annotations

import atexit
import gc
import signal
from importlib import import_module
from typing import Any

import click

from relsub_verify.errors import InputError
from relsub_verify.limits import long_numbers
from relsub_verify.version import VERSION

_COMMANDS = {
    "check": "Check theory files; with none, the bundled ones.",
    "ask": "Decide one claim, or compute one value.",
    "init": "Write a small theory to start from.",
    "recheck": "Replay the evidence in a results.json.",
    "export": "Write the verdicts of a results.json as theorems for Lean.",
    "explore": "Describe a language: automaton, monoid, windows, typing.",
    "compare": "Prove two languages equal, or find a word that only one has.",
    "parse": "Parse sentences: membership, count and trees.",
    "learn": "Learn a grammar from a corpus by substitution.",
    "train": "Train a grammar's weights by Viterbi EM or EM.",
    "score": "Score a weighted grammar: perplexity and bracket F1.",
    "reduce": "Turn a formula into a grammar and a sentence.",
    "convert": "Write a language or formula in another format.",
}
_FOLDERS = dict.fromkeys(["train", "score", "reduce"], "training.")
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_EXIT_STATUS = """\b
Exit status: 0 all as expected; 1 a claim went against its expectation;
2 bad input; 3 undecided; 4 internal error; 130 interrupted."""


class _Relsub(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            from relsub_verify.errors import suggestion

            ctx.fail(f"No such command {cmd_name!r}.{suggestion(cmd_name, _COMMANDS)}")
        module = import_module(f"relsub_verify.cli.{_FOLDERS.get(cmd_name, '')}{cmd_name}")
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    @long_numbers()
    def invoke(self, ctx: click.Context) -> Any:
        try:
            status = super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (Exception, KeyboardInterrupt) as trouble:
            status = _report(trouble)
        ctx.exit(int(status or 0))


def _report(trouble: BaseException) -> int:
    from relsub_verify.cli.common import echo
    from relsub_verify.errors import describe_fault
    from relsub_verify.theory.results.expectations import Outcome
    from relsub_verify.verdict import Undecided

    match trouble:
        case KeyboardInterrupt() | click.Abort():
            message, status = "Interrupted.", Outcome.INTERRUPTED
        case InputError():
            message, status = f"Error: {trouble}", Outcome.BAD_INPUT
        case Undecided():
            message, status = repr(trouble.verdict), Outcome.UNDECIDED
        case MemoryError():
            message, status = "unknown: The memory ran out.", Outcome.UNDECIDED
        case _:
            message, status = describe_fault(trouble), Outcome.INTERNAL_ERROR
    echo(message, err=True)
    return status


@click.group(
    cls=_Relsub, epilog=_EXIT_STATUS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(VERSION, prog_name="relsub")
def relsub() -> None:
    """Prove, refute or check up to a bound: claims about formal languages and grammar learning."""


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # ends a run as Ctrl-C does
    # Collecting among freshly imported modules, and again at the exit, is a tenth of a small run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    relsub(prog_name="relsub")
