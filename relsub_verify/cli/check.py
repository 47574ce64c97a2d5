"""`relsub check`: decide the claims of theory files."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from relsub_verify import settings
from relsub_verify.cli.common import echo, echo_bytes, json_option, limit_options, progress_display
from relsub_verify.reporting.terminal import claim_lines, summary_lines
from relsub_verify.textfiles import PathLike, write_files
from relsub_verify.theory.options import DEFAULT_MEMORY, Options
from relsub_verify.theory.results.record import ClaimResult, Results, to_json_text
from relsub_verify.theory.running import runner
from relsub_verify.theory.running.journal import Journal
from relsub_verify.theory.running.planning import Task, plan

if TYPE_CHECKING:
    from relsub_verify.theory.files.loading import Theory

_FOLDER = click.Path(file_okay=False, path_type=Path)


def run_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that `check` and `ask` share, as `run_and_report` takes them."""
    for option in (
        click.option(
            "--queries", type=_FOLDER, metavar="DIR", help="Export what Z3 was trusted on."
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run on this dask cluster."),
        click.option(
            "--jobs", "-j", type=click.IntRange(1, 512), metavar="N", help="Processes to use."
        ),
        click.option("--seed", type=int, metavar="N", help="For random families. Default: 0."),
        click.option(
            "--memory", type=int, metavar="MB", help=f"For each claim. Default: {DEFAULT_MEMORY}."
        ),
        limit_options,
        json_option,
        click.option(
            "--report", type=_FOLDER, metavar="DIR", help="Write results.json and the reports."
        ),
    ):
        command = option(command)
    return command


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@run_options
@click.option("--only", multiple=True, metavar="ID", help="Check this claim only; may be repeated.")
@click.option("--resume", is_flag=True, help="Keep the unchanged results in the --report folder.")
@click.option("--verbose", "-v", is_flag=True, help="Show the grounds of every verdict.")
def command(paths: tuple[Path, ...], verbose: bool, **options: Any) -> int:
    """Check the theory files in PATHS, which may be folders. With none, the bundled theories.

    An option given here overrides the same key in the files.
    """
    if options["resume"] and options["report"] is None:
        raise click.UsageError("--resume needs the --report folder of the run to continue.")
    theories = runner.load_theories(paths)
    printer = _Printer(verbose, headings=len(theories) > 1)
    results = run_and_report(theories, printer.show, **options)
    if not options["as_json"]:
        printer.show_rest(results)
        echo("\n".join(["", *summary_lines(results)]))
        if options["report"] is not None:
            echo(f"The report is in {options['report'] / 'report.html'}, .md and .tex.")
    return results.outcome


class _Printer:
    """Prints claims in the order of their files, each as soon as its standing is known."""

    def __init__(self, verbose: bool, headings: bool) -> None:
        self._verbose = verbose
        self._headings = headings
        self._theory: str | None = None
        self._printed: set[tuple[str, str]] = set()

    def show(self, result: ClaimResult) -> None:
        if result.error is not None or (result.theory, result.id) in self._printed:
            return
        self._printed.add((result.theory, result.id))
        if self._headings and result.theory != self._theory:
            echo(result.theory if self._theory is None else f"\n{result.theory}")
        self._theory = result.theory
        echo("\n".join(claim_lines(result, self._verbose)))

    def show_rest(self, results: Results) -> None:
        """After an interruption, those that finished out of turn."""
        for result in results.claims:
            if result.evidence is not None:
                self.show(result)


def run_and_report(
    theories: Sequence[Theory],
    show: Callable[[ClaimResult], None],
    *,
    report: Path | None,
    as_json: bool,
    jobs: int | None,
    scheduler: str | None,
    queries: Path | None,
    only: Sequence[str] = (),
    resume: bool = False,
    **overrides: Any,
) -> Results:
    options = Options(**overrides)
    tasks = plan(theories, only, options, wants_queries=queries is not None)
    journal = None if report is None else Journal(report)
    if journal is not None and resume and queries is None:
        journal.restore(tasks)
    in_order = runner.InOrder(tasks)
    with (
        suppress(KeyboardInterrupt),
        closing(runner.open_pool(jobs, scheduler)) as pool,
        progress_display(),
    ):
        done, total = 0, sum(task.listed for task in tasks)
        settings.progress("Checking claims", done, total)
        for task in runner.run(tasks, pool):
            done += task.listed
            if journal is not None:
                journal.append(task)
            for result in () if as_json else in_order.ready():
                show(result)
            settings.progress("Checking claims", done, total)
    results = runner.gather(theories, tasks, options.seed)
    for message in dict.fromkeys(claim.reason for claim in results.claims if claim.error):
        echo(f"Error: {message}", err=True)
    document = results
    if journal is not None and (results.interrupted or (resume and only)):
        document = journal.whole_record(theories, tasks, options)
        document.interrupted = results.interrupted
    if as_json:
        echo_bytes(to_json_text(document).encode())
    if queries is not None:
        _export(tasks, queries)
    if report is not None and journal is not None:
        from relsub_verify.reporting.documents import write_report

        write_report(document, report)
        journal.tidy(document)
    return results


def _export(tasks: Sequence[Task], folder: Path) -> None:
    texts: dict[PathLike, str] = {}
    for place, task in enumerate(tasks, 1):
        stem = re.sub(r"[^\w-]+", "_", task.job.claim.id)[:60]
        for number, (kind, text) in enumerate(
            task.conclusion.queries if task.conclusion else (), 1
        ):
            texts[folder / f"{place}-{stem}-{number}.{kind}"] = text
    write_files(texts, overwrite=True)
