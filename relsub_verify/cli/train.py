"""relsub train: fit a grammar's weights to a corpus, and compare the starts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from relsub_verify.cli import common
from relsub_verify.phrases import counted

if TYPE_CHECKING:
    from relsub_verify.languages.sample import Sample
    from relsub_verify.languages.words import Word
    from relsub_verify.verdict import Json

_OBJECTIVES = {"viterbi": "viterbi", "em": "marginal", "conditional": "conditional"}
_STARTS = ("weights", "uniform", "parse", "random")
_EFFORT = 3_000_000
_RULES_SHOWN = 60


@click.command("train")
@click.argument("grammar")
@click.argument("corpus")
@click.option(
    "--method",
    type=click.Choice(list(_OBJECTIVES)),
    default="viterbi",
    show_default=True,
    help="Viterbi EM, inside-outside EM, or conditional Viterbi EM.",
)
@click.option(
    "--start",
    "starts",
    type=click.Choice(_STARTS),
    multiple=True,
    help="The grammar's weights, uniform ones, a drawn parse of each sentence, or random weights. "
    "May be repeated.  [default: all of them]",
)
@click.option(
    "--restarts", type=click.IntRange(0), default=0, help="Further runs from each drawn start."
)
@click.option(
    "--iterations", type=click.IntRange(0), default=100, show_default=True, help="For each run."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--exact", is_flag=True, help="Find the Viterbi optimum, however long that takes.")
@click.option("--skip-unparsed", is_flag=True, help="Name and leave out sentences with no parse.")
@click.option("--threads", type=click.IntRange(1), help="[default: one for each core]")
@click.option(
    "--tokens",
    type=click.Choice(["letters", "words"]),
    help="How to cut a line into symbols.  [default: as the grammar's terminals are]",
)
@click.option("-o", "--output", metavar="FILE", help="Write the best grammar in NLTK's notation.")
@common.format_option
@common.start_option
@common.force_option
@common.json_option
def command(
    grammar: str,
    corpus: str,
    method: str,
    starts: tuple[str, ...],
    restarts: int,
    iterations: int,
    seed: int,
    exact: bool,
    skip_unparsed: bool,
    threads: int | None,
    tokens: str | None,
    output: str | None,
    format: str | None,
    start_symbol: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Train the weights of GRAMMAR on CORPUS from several starts, and keep the best."""
    from relsub_verify import textfiles
    from relsub_verify.cli.sentences import read_sentences
    from relsub_verify.errors import InputError
    from relsub_verify.formats.grammars.nltk import write_grammar
    from relsub_verify.training.em.runs import Trainer, best_run, log_of, with_restarts
    from relsub_verify.training.em.unparsed import summary, unparsed
    from relsub_verify.training.optimum.search import optimum
    from relsub_verify.training.problem import Problem

    if exact and method != "viterbi":
        raise InputError("--exact needs --method viterbi: only that optimum is computed exactly.")
    if output is not None and not force:
        textfiles.refuse_to_overwrite(output)
    rules = common.load_language(grammar, format, start_symbol).to_grammar()
    sample = read_sentences(corpus, rules.alphabet, None, tokens)
    kinds = with_restarts(starts or _STARTS[rules.weights is None :], restarts)
    with common.progress_display():
        trainer = Trainer(Problem(rules, sample), _OBJECTIVES[method], threads)
        missing = unparsed(trainer.scorer)
        if len(missing) == len(sample.distinct):
            raise InputError(f"{summary(missing)}\nNo sentence is left to train on.")
        if missing and not skip_unparsed:
            raise InputError(f"{summary(missing)}\nUse --skip-unparsed to train on the others.")
        for message in missing.values():
            common.echo(f"Left out: {message}", err=True)
        if missing:
            kept = Problem(rules, _without(sample, missing))
            trainer = Trainer(kept, _OBJECTIVES[method], threads)
        runs = trainer.runs(kinds, iterations, seed)
        trained = trainer.trained(best_run(runs))
        if output is not None:  # before the exact search, which may be long
            textfiles.write_text(output, write_grammar(trained), overwrite=force)
        top = optimum(trainer.scorer.problem).value if exact else trainer.optimum(_EFFORT)
    report: Json = {
        "method": trainer.method.title,
        "objective": _OBJECTIVES[method],
        "seed": seed,
        "sentences": len(trainer.scorer.problem.corpus.entries),
        "left_out": [
            {"line": sample.lines and sample.lines[place], "sentence": list(word)}
            for place, word in enumerate(sample.entries)
            if word in missing
        ],
        "runs": [run.to_json() | {"curve": run.curve} for run in runs],
        "best": best_run(runs).start,
        "optimum": None if top is None else {"value": str(top), "log_likelihood": log_of(top)},
        "output": output,
    }
    if as_json:
        common.echo_json(report | {"grammar": trained.to_json()})
        return
    for line in _lines(report):
        common.echo(line)
    if output is not None:
        common.echo(f"Wrote {output}.")
    elif len(trained.rules) > _RULES_SHOWN:
        common.echo(f"The grammar has {len(trained.rules):,} rules; write it with --output.")
    else:
        common.echo(f"\n{trained!r}")


def _without(sample: Sample, missing: dict[Word, str]) -> Sample:
    from dataclasses import replace
    from itertools import compress

    kept = [word not in missing for word in sample.entries]
    lines = sample.lines and tuple(compress(sample.lines, kept))
    return replace(sample, entries=tuple(compress(sample.entries, kept)), lines=lines)


def _lines(report: Json) -> Iterator[str]:
    from fractions import Fraction

    from relsub_verify.training.exact_values import show_value

    count, left_out, top = report["sentences"], len(report["left_out"]), report["optimum"]
    aside = f" ({left_out:,} more left out)" if left_out else ""
    yield f"{report['method']} on {counted(count, 'sentence')}{aside}.\n"
    goal = top["log_likelihood"] if top else max(run["log_likelihood"] for run in report["runs"])
    table = [("start", "log-likelihood", f"below {'optimum' if top else 'best'}", "iterations", "")]
    for run in report["runs"]:
        log, state = run["log_likelihood"], "converged" if run["converged"] else "stopped at limit"
        gap = f"{max(goal - log, 0):.4f}"
        table.append((run["start"], f"{log:.4f}", gap, f"{run['iterations']:,}", state))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for name, *numbers, state in table:
        cells = (cell.rjust(width) for cell, width in zip(numbers, widths[1:], strict=False))
        yield "  ".join([name.ljust(widths[0]), *cells, state]).rstrip()
    yield f"\nBest start: {report['best']}."
    if top:
        yield f"Exact optimum: {show_value(Fraction(top['value']))}, log-likelihood {goal:.4f}."
    elif report["objective"] == "viterbi":
        yield "A short search did not find the exact optimum; --exact searches to the end."
    if not all(run["converged"] for run in report["runs"]):
        yield "A run that stopped at the limit had not converged; raise --iterations."
