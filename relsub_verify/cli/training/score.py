"""relsub score: a weighted grammar on a corpus, and against gold trees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from relsub_verify.cli import common
from relsub_verify.cli.training.corpora import Corpora, corpus_options
from relsub_verify.phrases import counted

if TYPE_CHECKING:
    from relsub_verify.training.treebanks.scoring import Score


@click.command("score")
@click.argument("grammar")
@click.argument("corpus")
@click.option("--gold", metavar="TREES", help="A treebank of the same sentences: adds bracket F1.")
@corpus_options
@common.start_option
@common.json_option
def command(
    grammar: str,
    corpus: str,
    gold: str | None,
    corpora: Corpora,
    start_symbol: str | None,
    as_json: bool,
) -> None:
    """Give each sentence's log-probability and best tree under GRAMMAR, and the perplexity."""
    from relsub_verify.training.treebanks.scoring import score

    rules = corpora.grammar(grammar, start_symbol)
    sample = corpora.sentences(corpus, rules.alphabet)
    trees = None if gold is None else corpora.gold(gold)
    corpora.refuse_idle_filters()
    with common.progress_display():
        result = score(rules, sample, trees)
    if not as_json:
        common.echo("\n".join([*_sentence_lines(result), "", *_total_lines(result)]))
        return
    lines = sample.lines or [None] * len(sample.entries)
    sentences = [
        {
            "line": line,
            "sentence": list(words),
            "log_probability": log,
            "tree": best and best.tree,
            "tree_log_probability": best and best.log_probability,
            "tied": bool(best and best.tied),
            "reason": result.reasons.get(words),
        }
        for line, (words, log, best) in zip(lines, result.sentences, strict=True)
    ]
    common.echo_json({"sentences": sentences} | result.totals())


def _sentence_lines(result: Score) -> Iterator[str]:
    for words, log, best in result.sentences:
        tree = result.reasons[words] if best is None else best.tree + "  (tied)" * best.tied
        yield f"{log:9.4f}  {tree}"


def _total_lines(result: Score) -> Iterator[str]:
    count = len(result.sentences)
    subject = counted(count, "sentence")
    if result.unparsed:
        yield f"Probability 0 for {result.unparsed:,} of {subject}, so the perplexity is infinite."
        subject = f"The other {count - result.unparsed:,}"
    if result.unparsed < count:
        log, perplexity = result.parsed_log_likelihood, result.parsed_perplexity
        yield f"{subject}: log-likelihood {log:.4f}, perplexity {perplexity:.4f}."
    if result.tied:
        yield f"The tie-break, which branches right, chose {counted(result.tied, 'best tree')}."
    if result.baselines:
        f1, precision, recall = map(share, (result.f1, result.precision, result.recall))
        yield f"Bracket F1 {f1} (precision {precision}, recall {recall})."
        yield baseline_line(result)


def share(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"


def baseline_line(result: Score) -> str:
    right, left = map(share, result.baselines.values())
    return f"Baselines: right-branching F1 {right}, left-branching F1 {left}."
