"""relsub train: fit a grammar's weights to a corpus, and compare the starts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from relsub_verify.cli import common
from relsub_verify.cli.training.corpora import Corpora, corpus_options
from relsub_verify.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Callable
    from fractions import Fraction

    from relsub_verify.languages.words import Word
    from relsub_verify.training.em.runs import Trainer
    from relsub_verify.training.problem import Problem
    from relsub_verify.training.treebanks.treebank import Treebank

_OBJECTIVES = {"viterbi": "viterbi", "em": "marginal", "conditional": "conditional"}
_STARTS = ("weights", "uniform", "parse", "random")
_EFFORT = 3_000_000


@click.command("train")
@click.argument("files", nargs=-1, metavar="[GRAMMAR] CORPUS")
@click.option(
    "--nonterminals",
    type=click.IntRange(1),
    help="In place of GRAMMAR, take every binary rule on this many nonterminals.",
)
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
    "May be repeated.  [default: all of them, with any symmetry broken by the seed]",
)
@click.option(
    "--restarts", type=click.IntRange(0), default=0, help="Further runs from each drawn start."
)
@click.option(
    "--iterations", type=click.IntRange(0), default=100, show_default=True, help="For each run."
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--smoothing", default="0", metavar="X", help="Add X to each rule's count.")
@click.option("--exact", is_flag=True, help="Find the Viterbi optimum, however long that takes.")
@click.option(
    "--skip-unparsed", is_flag=True, help="Name and leave out sentences of probability 0."
)
@click.option("--threads", type=click.IntRange(1), help="[default: one for each core]")
@click.option("--held-out", metavar="FILE", help="Give each run's perplexity on this corpus.")
@click.option("--gold", metavar="TREES", help="Give each run's bracket F1 on this treebank.")
@click.option("--plot", metavar="FILE.svg", help="Draw likelihood against F1.")
@click.option("-o", "--output", metavar="FILE", help="Write the best grammar in NLTK's notation.")
@corpus_options
@common.start_option
@common.force_option
@common.json_option
def command(
    files: tuple[str, ...],
    nonterminals: int | None,
    method: str,
    starts: tuple[str, ...],
    restarts: int,
    iterations: int,
    seed: int,
    smoothing: str,
    exact: bool,
    skip_unparsed: bool,
    threads: int | None,
    held_out: str | None,
    gold: str | None,
    plot: str | None,
    output: str | None,
    corpora: Corpora,
    start_symbol: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Train the weights of GRAMMAR on CORPUS from several starts, and keep the best."""
    from relsub_verify import textfiles
    from relsub_verify.cli.training.train_report import Report
    from relsub_verify.formats.grammars.nltk import write_grammar
    from relsub_verify.training.em.runs import Trainer, best_run, with_restarts
    from relsub_verify.training.optimum.search import optimum
    from relsub_verify.training.treebanks.scoring import Evaluation

    if exact and method != "viterbi":
        raise InputError("--exact needs --method viterbi: only that optimum is computed exactly.")
    if plot is not None and (gold is None or not plot.lower().endswith(".svg") or plot == output):
        raise InputError("--plot draws F1, so it needs --gold, and a file of its own named *.svg.")
    for path in () if force else filter(None, (output, plot)):
        textfiles.refuse_to_overwrite(path)
    problem, added = _problem(files, nonterminals, corpora, start_symbol), _number(smoothing)
    rules = problem.grammar
    text = None if held_out is None else corpora.sentences(held_out, rules.alphabet)
    trees = None if gold is None else corpora.gold(gold)
    corpora.refuse_idle_filters()
    if trees is not None and text is None:
        text = trees = _own_sentences(trees, problem)
    kinds = with_restarts(starts or _STARTS[rules.weights is None :], restarts)
    with common.progress_display():
        evaluation = None if text is None else Evaluation(rules, text, trees, threads)
        trainer, left_out = _trainer(
            problem,
            lambda kept: Trainer(kept, _OBJECTIVES[method], threads, added),
            "weights" in kinds,
            skip_unparsed,
        )
        runs = trainer.runs(kinds, iterations, seed, perturb=not starts)
        trained = trainer.trained(best_run(runs))
        if output is not None:  # before the exact search, which may be long
            textfiles.write_text(output, write_grammar(trained), overwrite=force)
        scores = [evaluation.of(trainer.weights(run)) for run in runs] if evaluation else []
        top = optimum(trainer.scorer.problem).value if exact else trainer.optimum(_EFFORT)
    report = Report(trainer, problem.corpus, left_out, runs, scores, top)
    if as_json:
        files_written = {"output": output, "plot": plot}
        common.echo_json(
            report.to_json() | {"seed": seed, "grammar": trained.to_json()} | files_written
        )
    else:
        common.echo("\n".join(report.lines(None if output else trained)))
    if plot is not None:
        textfiles.write_text(plot, report.plot(), overwrite=force)
    for path in () if as_json else filter(None, (output, plot)):
        common.echo(f"Wrote {path}.")


def _problem(
    files: tuple[str, ...], nonterminals: int | None, corpora: Corpora, start_symbol: str | None
) -> Problem:
    from relsub_verify.training.problem import dense_grammar, problem

    if len(files) != (1 if nonterminals else 2):
        raise click.UsageError("Give GRAMMAR and CORPUS, or --nonterminals N and CORPUS.")
    if nonterminals is None:
        rules = corpora.grammar(files[0], start_symbol)
        return problem(rules, corpora.sentences(files[1], rules.alphabet))
    if corpora.grammar_format or start_symbol:
        raise InputError("With --nonterminals no grammar is read, so it has no format or start.")
    sample = corpora.sentences(files[0])
    return problem(dense_grammar(nonterminals, sample), sample)


def _number(smoothing: str) -> Fraction:
    from relsub_verify.languages.notation.assembly import read_weight

    try:
        return read_weight(smoothing)
    except (InputError, ValueError):
        raise InputError(f"--smoothing takes a number such as 0.1, not {smoothing!r}.") from None


def _own_sentences(gold: Treebank, problem: Problem) -> Treebank:
    """Gold trees without held-out text are read as the corpus is, if they are its trees."""
    try:
        return gold.matching(problem.corpus)
    except InputError:
        return gold.over(problem.grammar.alphabet)


def _trainer(
    problem: Problem, make: Callable[[Problem], Trainer], from_weights: bool, skip: bool
) -> tuple[Trainer, dict[Word, str]]:
    """A trainer on the sentences that every start can parse, and why each other is left out."""
    from relsub_verify.training.em.unparsed import summary, unparsed
    from relsub_verify.training.likelihood.numeric.scorer import logarithms
    from relsub_verify.training.problem import Problem, keeping
    from relsub_verify.training.weights import weights_of

    trainer = make(problem)
    logs = logarithms(weights_of(problem.grammar)) if from_weights else None
    if not (missing := unparsed(trainer.scorer, logs)):
        return trainer, missing
    if len(missing) == len(problem.corpus.distinct):
        raise InputError(f"{summary(missing)}\nNo sentence is left to train on.")
    if not skip:
        raise InputError(f"{summary(missing)}\nUse --skip-unparsed to train on the others.")
    for message in missing.values():
        common.echo(f"Left out: {message}", err=True)
    kept = keeping(problem.corpus, lambda word: word not in missing)
    return make(Problem(problem.grammar, kept)), missing
